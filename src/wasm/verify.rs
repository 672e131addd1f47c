//! The check of any sentences against a document.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::analysis::CoreAnalysis;
use super::error::present;
use super::host::CallHost;
use crate::Result;
use crate::rewrite::verify::{VerifiedSentence, verify};

#[derive(Serialize, Tsify)]
pub struct VerifiedSentences(Vec<VerifiedSentence>);

#[wasm_bindgen]
impl CoreAnalysis {
    pub async fn verify(&self, host: CallHost, sentences: Vec<String>) -> Result<Ts<VerifiedSentences>> {
        let sentences: Vec<&str> = sentences.iter().map(String::as_str).collect();
        present(&VerifiedSentences(verify(&self.analysis, self.summarizer.ties(), &sentences, self.job(&host)).await?))
    }
}
