//! The method as published.

use super::relevance::Relevance;
use super::selection::Selection;
use crate::Result;
use crate::analysis::{Analysis, Loop, Theme};
use crate::engine::Job;

pub async fn select(
    _analysis: &Analysis,
    _selection: &mut Selection<'_>,
    _relevance: Option<&Relevance>,
    _job: Job<'_>,
) -> Result<(Vec<Theme>, Vec<Loop>)> {
    todo!()
}
