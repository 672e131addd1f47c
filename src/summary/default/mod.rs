//! The default method: a protected pool of themes and loops, then the sentences that say the most that is new.

mod coverage;

use std::ops::Range;

use super::Role;
use super::selection::{Selection, Why};
use crate::analysis::Analysis;
use crate::document::SentenceId;
use coverage::Coverage;

/// The share of the budget that the pool may take.
const POOL_SHARE: f32 = 1.0 / 3.0;

pub struct Ranking {
    coverage: Coverage,
}

impl Ranking {
    pub fn new(analysis: &Analysis) -> Self {
        Self::of_part(analysis, 0..analysis.salience.len())
    }

    pub fn of_part(analysis: &Analysis, sentences: Range<SentenceId>) -> Self {
        Self { coverage: Coverage::new(analysis, sentences) }
    }

    pub fn select(&self, analysis: &Analysis, selection: &mut Selection) {
        let reserve = ((1.0 - POOL_SHARE) * selection.limit() as f32) as usize;
        let fits = |selection: &Selection, cost: Option<usize>| {
            cost.is_some_and(|cost| cost + reserve <= selection.remaining())
        };
        for (index, theme) in analysis.backbone.themes.iter().enumerate() {
            if index == 0 || fits(selection, selection.cost(theme.peak)) {
                selection.add(theme.peak, Role::Theme, Why::Theme(index));
            }
        }
        for (index, cycle) in analysis.backbone.loops.iter().enumerate() {
            if fits(selection, selection.cost_of_all(&cycle.sentences)) {
                selection.add_all(&cycle.sentences, Role::Loop, Why::Loop(index));
            }
        }
        self.coverage.fill(analysis, selection);
    }
}
