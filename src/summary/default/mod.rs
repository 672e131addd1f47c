//! The default method.

use super::Role;
use super::selection::{Selection, Why};
use crate::analysis::Analysis;
use crate::document::SentenceId;

pub struct Ranking {
    order: Vec<SentenceId>,
}

impl Ranking {
    pub fn new(analysis: &Analysis) -> Self {
        let mut order = analysis.candidates.clone();
        order.sort_by(|&a, &b| analysis.salience[b].total_cmp(&analysis.salience[a]));
        Self { order }
    }

    pub fn select(&self, _analysis: &Analysis, selection: &mut Selection) {
        for &id in &self.order {
            selection.add(id, Role::Detail, Why::Central);
        }
    }
}
