//! How much each sentence deserves a place, before any other is chosen.

pub(super) mod cues;
mod evidence;
mod surface;

use super::weights::{SALIENCE, weight};
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::engine::Pace;
pub(super) use cues::Cue;
pub use evidence::Evidence;
pub use surface::Surface;

/// Below that of any candidate.
const UNQUOTABLE: f32 = -6.0;
/// A longer strand is weighed in equal blocks, which bounds the time between checkpoints.
const BLOCK_SENTENCES: usize = 10_000;

/// What a selection weighs besides salience, by how much depends on its budget.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signals {
    /// A z-score: how much of the text's own wording the sentence carries.
    pub centrality: f32,
    /// Near 1 for the first sentences of an article.
    pub opening: f32,
    pub claim: Option<Claim>,
    /// It stands in the author's own summary.
    pub in_summary: bool,
    /// It is background, method or back matter.
    pub is_aside: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Claim {
    Finding,
    Recommendation,
}

/// Each sentence's salience and signals. Every strand is weighed by itself, and centred on 0.
pub(super) async fn weigh(
    document: &Document,
    strands: &[&[SentenceId]],
    surfaces: &[Surface],
    pace: &Pace<'_>,
) -> Result<(Vec<f32>, Vec<Signals>)> {
    let count = document.sentences.len();
    let (mut salience, mut signals) = (vec![UNQUOTABLE; count], vec![Signals::default(); count]);
    for block in
        strands.iter().flat_map(|strand| strand.chunks(strand.len().div_ceil(strand.len().div_ceil(BLOCK_SENTENCES))))
    {
        pace.steps(block.len()).await?;
        let evidence = Evidence::new(document, block, surfaces);
        let mut scores = vec![0.0; block.len()];
        for (name, column) in &evidence.columns {
            let weight = weight(SALIENCE, name);
            scores.iter_mut().zip(column).for_each(|(score, value)| *score += weight * value);
        }
        let mean = scores.iter().sum::<f32>() / scores.len() as f32;
        let (centrality, opening) = (evidence.centrality(), evidence.opening());
        for (row, &id) in block.iter().enumerate() {
            salience[id] = (scores[row] - mean).max(UNQUOTABLE + 1.0);
            signals[id] = Signals {
                centrality: centrality[row],
                opening: opening[row],
                claim: evidence.claim(id),
                in_summary: evidence.is_under(id, Cue::SummaryHeading),
                is_aside: evidence.is_aside(id),
            };
        }
    }
    Ok((salience, signals))
}
