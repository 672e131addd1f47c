//! Summaries of an [`Analysis`], at any length.

mod types;

use crate::Result;
use crate::analysis::Analysis;
use crate::engine::Job;
pub use types::*;

/// Holds what all of a document's summaries share, so that another length costs little.
pub struct Summarizer;

impl Summarizer {
    pub fn new(_analysis: &Analysis) -> Self {
        Self
    }

    pub async fn summarize(&self, _analysis: &Analysis, _options: &SummaryOptions, _job: Job<'_>) -> Result<Summary> {
        todo!()
    }
}

pub fn export(_analysis: &Analysis, _summary: &Summary, _format: SummaryFormat) -> String {
    todo!()
}
