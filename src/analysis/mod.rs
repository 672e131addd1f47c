//! Everything that is computed once for a document. Every view reads from it.

pub mod phrases;
pub mod segments;

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::engine::Job;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// Encodes a short text whole, and a shortlist of a long one.
    #[default]
    Auto,
    /// The first pass alone.
    Fast,
    /// Encodes every sentence.
    Full,
}

pub struct Analysis {
    pub document: Rc<Document>,
    pub effort: Effort,
    /// One row a sentence, all of one kind: the encoder's when it saw them all, else the first pass's.
    pub vectors: Vectors,
    /// The sentences that a summary may quote, in order. Never empty.
    pub candidates: Vec<SentenceId>,
    /// One score a sentence, on the scale of a z-score.
    pub salience: Vec<f32>,
    /// Runs of sentences on one topic, in order and without gaps.
    pub segments: Vec<Range<SentenceId>>,
    pub backbone: Backbone,
    /// The share of the candidates that the encoder saw.
    pub encoded_share: f32,
}

/// The final pass: its sentences, and the themes and loops among them.
pub struct Backbone {
    pub members: Vec<SentenceId>,
    /// One row a member. Never compare these with [`Analysis::vectors`].
    pub vectors: Vectors,
    /// Most persistent first.
    pub themes: Vec<Theme>,
    pub loops: Vec<Loop>,
}

pub struct Theme {
    pub peak: SentenceId,
    pub sentences: Vec<SentenceId>,
    pub label: String,
    pub birth: f32,
    pub death: f32,
}

pub struct Loop {
    /// In the order of the cycle.
    pub sentences: Vec<SentenceId>,
    pub birth: f32,
    pub death: f32,
}

impl Analysis {
    pub async fn new(_document: Rc<Document>, _effort: Effort, _job: Job<'_>) -> Result<Self> {
        todo!()
    }
}
