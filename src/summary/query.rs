//! The selection that a query leads.

use super::Role;
use super::relevance::Relevance;
use super::selection::{Selection, Why};
use crate::document::SentenceId;

pub fn select(relevance: &Relevance, selection: &mut Selection) {
    let mut order: Vec<SentenceId> = (0..relevance.score.len()).filter(|&id| relevance.score[id] > 0.0).collect();
    order.sort_by(|&a, &b| relevance.score[b].total_cmp(&relevance.score[a]));
    for id in order {
        selection.add(id, Role::Detail, Why::Match);
    }
}
