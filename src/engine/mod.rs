//! What outlives a document (the model's tables, the GPU, the vector cache) and what one call may use.

mod cache;
mod pace;
mod skim;

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::{TextRole, Vectors};
use crate::neighbors::{GpuChoice, NeighborBackend, NeighborSearch, Neighbors};
use cache::VectorCache;
pub use pace::Pace;
pub use skim::FirstPassModel;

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
    /// Without one, the encoder sees every sentence.
    first_pass: Option<FirstPassModel>,
    multilingual: bool,
    neighbors: NeighborSearch,
    last_backend: Cell<NeighborBackend>,
    cache: RefCell<VectorCache>,
}

impl Engine {
    /// `multilingual` says whether the model reads more than English.
    pub fn new(first_pass: Option<FirstPassModel>, multilingual: bool, gpu: GpuChoice) -> Self {
        Self {
            first_pass,
            multilingual,
            neighbors: NeighborSearch::new(gpu),
            last_backend: Cell::new(NeighborBackend::Simd),
            cache: RefCell::default(),
        }
    }

    /// The GPU if any search since the last call of this ran there.
    pub fn take_backend(&self) -> NeighborBackend {
        self.last_backend.replace(NeighborBackend::Simd)
    }
}

/// One call's access to the engine and the host.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub engine: &'a Engine,
    pub host: &'a dyn Host,
}

impl Job<'_> {
    /// Encoder vectors. Only texts that are not in the cache reach the host, each once.
    pub async fn encode(&self, texts: &[&str], role: TextRole) -> Result<Vectors> {
        let mut known: FxHashMap<&str, Option<Rc<[f32]>>> = FxHashMap::default();
        let mut missing = Vec::new();
        for &text in texts {
            known.entry(text).or_insert_with(|| {
                let cached = self.engine.cache.borrow_mut().get(role, text);
                missing.extend(cached.is_none().then_some(text));
                cached
            });
        }
        if !missing.is_empty() {
            let encoded = self.host.encode(&missing, role).await?;
            for (text, row) in missing.iter().zip(encoded.rows()) {
                let vector = Rc::<[f32]>::from(row);
                self.engine.cache.borrow_mut().insert(role, text, vector.clone());
                known.insert(text, Some(vector));
            }
        }
        let rows: Vec<&[f32]> = texts.iter().filter_map(|text| known[text].as_deref()).collect();
        Ok(Vectors::from_unit_rows(rows.first().map_or(0, |row| row.len()), rows.concat()))
    }

    /// Whether the encoder's vectors mean anything in this document's language.
    pub fn can_encode(&self, document: &Document) -> bool {
        self.engine.multilingual || document.language.suits_english_model()
    }

    /// The encoder tokens that a sentence costs; its words, for a model that has no first pass to spare them.
    pub fn token_count(&self, document: &Document, id: SentenceId) -> usize {
        let mut tokens = Vec::new();
        let count = |model: &FirstPassModel| model.tokenizer.ids(&document.clean_text(id), &mut tokens).ok();
        self.engine.first_pass.as_ref().and_then(count).map_or(document.sentences[id].words, |()| tokens.len())
    }

    pub async fn top_k(&self, vectors: &Vectors, k: usize) -> Result<Neighbors> {
        self.top_k_of_part(vectors, k, 0, 1).await
    }

    /// One of several like searches, whose progress is reported as a whole.
    pub async fn top_k_of_part(&self, vectors: &Vectors, k: usize, part: usize, parts: usize) -> Result<Neighbors> {
        let report = async |done, total| self.checkpoint(Stage::Neighbors, part * total + done, parts * total).await;
        let neighbors = self.engine.neighbors.top_k(vectors, k, report).await?;
        if neighbors.backend == NeighborBackend::Webgpu {
            self.engine.last_backend.set(neighbors.backend);
        }
        Ok(neighbors)
    }

    pub async fn checkpoint(&self, stage: Stage, done: usize, total: usize) -> Result<()> {
        self.host.checkpoint(Progress { stage, done, total }).await
    }
}
