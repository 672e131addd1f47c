//! What outlives a document (the model's tables, the GPU, the vector cache) and what one call may use.

use std::pin::Pin;

use serde::Serialize;

use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::{TextRole, Vectors};
use crate::neighbors::{NeighborSearch, Neighbors};

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// The program around the core: it runs the encoder, shows progress and may abort.
pub trait Host {
    fn encode<'a>(&'a self, texts: &'a [&'a str], role: TextRole) -> Pending<'a, Vectors>;
    /// Cheap enough to call every millisecond. Fails with `Error::Aborted` once the caller gives up.
    fn checkpoint(&self, progress: Progress) -> Pending<'_, ()>;
    /// The caller's own count of LLM tokens for each text, if the caller brought a counter.
    fn count_tokens<'a>(&'a self, texts: &'a [&'a str]) -> Pending<'a, Option<Vec<usize>>>;
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Download,
    Read,
    Skim,
    Neighbors,
    Encode,
    Select,
    Map,
    Rewrite,
}

pub struct Engine {
    pub neighbors: NeighborSearch,
}

/// One call's access to the engine and the host.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub engine: &'a Engine,
    pub host: &'a dyn Host,
}

impl Job<'_> {
    /// Encoder vectors, from the cache where it has them.
    pub async fn encode(&self, texts: &[&str], role: TextRole) -> Result<Vectors> {
        self.host.encode(texts, role).await
    }

    /// Whether the encoder's vectors mean anything in this document's language.
    pub fn can_encode(&self, _document: &Document) -> bool {
        todo!()
    }

    /// First-pass vectors, one a sentence, at no inference: from the token table, or lexical where the model
    /// cannot represent the text. `None` when the model could, but has no table.
    pub async fn skim(&self, _document: &Document) -> Result<Option<Vectors>> {
        todo!()
    }

    /// The encoder tokens that a sentence costs.
    pub fn token_count(&self, _document: &Document, _id: SentenceId) -> usize {
        todo!()
    }

    pub async fn top_k(&self, vectors: &Vectors, k: usize) -> Result<Neighbors> {
        let report = async |done, total| self.checkpoint(Stage::Neighbors, done, total).await;
        self.engine.neighbors.top_k(vectors, k, report).await
    }

    pub async fn checkpoint(&self, stage: Stage, done: usize, total: usize) -> Result<()> {
        self.host.checkpoint(Progress { stage, done, total }).await
    }
}
