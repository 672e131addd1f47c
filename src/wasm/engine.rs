//! The engine, and the derivation of its token table.

use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::analysis::CoreAnalysis;
use super::document::{CoreDocument, DocumentOptions};
use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::analysis::Analysis;
use crate::embed::{TokenTable, Vectors};
use crate::engine::{Engine, FirstPassModel, Job};
use crate::neighbors::NeighborBackend;

#[wasm_bindgen]
pub struct CoreEngine {
    engine: Rc<Engine>,
}

#[wasm_bindgen]
impl CoreEngine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        tokenizer_json: Option<String>,
        table: Option<Vec<u8>>,
        multilingual: bool,
        gpu: Option<bool>,
    ) -> Result<CoreEngine> {
        let first_pass = tokenizer_json.zip(table).map(|(json, table)| FirstPassModel::new(&json, &table));
        Ok(Self { engine: Rc::new(Engine::new(first_pass.transpose()?, multilingual, gpu.into())) })
    }

    pub async fn analyze(
        &self,
        host: CallHost,
        read: &CoreDocument,
        options: Ts<DocumentOptions>,
    ) -> Result<CoreAnalysis> {
        let job = Job { engine: &self.engine, host: &host };
        let analysis = Analysis::new(read.document.clone(), parse(&options)?.effort, job).await?;
        Ok(CoreAnalysis::new(self.engine.clone(), analysis))
    }

    #[wasm_bindgen(js_name = takeBackend)]
    pub fn take_backend(&self) -> Result<Ts<NeighborBackend>> {
        present(&self.engine.take_backend())
    }
}

/// The bytes of table.bin, from the encoder's vector of each vocabulary token.
#[wasm_bindgen(js_name = deriveTable)]
pub fn derive_table(tokens: Vec<f32>, dimensions: usize) -> Vec<u8> {
    TokenTable::derive(&Vectors::from_unit_rows(dimensions, tokens)).to_bytes()
}
