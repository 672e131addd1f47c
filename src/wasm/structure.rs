//! The views of a document's shape: its backbone and its levels.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::analysis::CoreAnalysis;
use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::analysis::Structure;
use crate::summary::{Level, LevelOptions};

#[wasm_bindgen]
impl CoreAnalysis {
    pub fn structure(&self, _host: CallHost) -> Result<Ts<Structure>> {
        present(&self.analysis.structure())
    }

    pub async fn levels(&self, host: CallHost, options: Ts<LevelOptions>) -> Result<Ts<Level>> {
        present(&self.summarizer.levels(&self.analysis, &parse(&options)?, self.job(&host)).await?)
    }
}
