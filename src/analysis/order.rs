//! Sentences by their scores. Of equals, the earlier comes first.

use crate::document::SentenceId;

pub fn best_first(ids: impl IntoIterator<Item = SentenceId>, scores: &[f32]) -> Vec<SentenceId> {
    sorted(ids.into_iter().map(|id| (scores[id], id)).collect(), usize::MAX)
}

/// The first `count` of [`best_first`], without sorting the rest.
pub fn best_few(ids: impl IntoIterator<Item = SentenceId>, scores: &[f32], count: usize) -> Vec<SentenceId> {
    sorted(ids.into_iter().map(|id| (scores[id], id)).collect(), count)
}

pub fn best(ids: impl IntoIterator<Item = SentenceId>, scores: &[f32]) -> Option<SentenceId> {
    ids.into_iter().min_by(|&a, &b| scores[b].total_cmp(&scores[a]))
}

fn sorted(mut scored: Vec<(f32, SentenceId)>, count: usize) -> Vec<SentenceId> {
    let order = |a: &(f32, SentenceId), b: &(f32, SentenceId)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if count < scored.len() {
        scored.select_nth_unstable_by(count, order);
        scored.truncate(count);
    }
    scored.sort_unstable_by(order);
    scored.into_iter().map(|(_, id)| id).collect()
}
