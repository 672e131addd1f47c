//! The sentences of the final pass. The choice depends on the text alone, never on a budget or the clock.

use super::backbone::LEAST_THEME_SENTENCES;
use super::first_pass::FirstPass;
use super::order::{best, best_few};
use crate::document::{Document, SentenceId};
use crate::engine::Job;

/// Bounds the final graph, and with it the homology and what is drawn.
pub const MAX_SENTENCES: usize = 600;
/// `auto` encodes a text of so many tokens whole.
const SHORT_TEXT_TOKENS: usize = 2_000;
const MAX_TOKENS: usize = 16_000;
/// The allowance grows with the square root of the words: 2,300 tokens for a long report, 9,000 for a novel.
const TOKENS_PER_ROOT_WORD: f32 = 23.0;
const TYPICAL_SENTENCE_TOKENS: usize = 36;
/// In salience, for the best sentence of a stretch of text and for the peak of a cluster.
const STRETCH_BONUS: f32 = 2.0;
const PEAK_BONUS: f32 = 0.5;

pub fn is_short(document: &Document, candidates: &[SentenceId], job: Job<'_>) -> bool {
    let mut tokens = 0;
    candidates.iter().all(|&id| {
        tokens += job.token_count(document, id);
        tokens <= SHORT_TEXT_TOKENS
    })
}

/// In order. With an `encoder` to pay, the list is held to an allowance of tokens.
pub fn shortlist(
    document: &Document,
    candidates: &[SentenceId],
    salience: &[f32],
    first_pass: &FirstPass,
    encoder: Option<Job<'_>>,
) -> Vec<SentenceId> {
    let words: usize = candidates.iter().map(|&id| document.sentences[id].words).sum();
    let mut allowance = match encoder {
        Some(_) => ((TOKENS_PER_ROOT_WORD * (words as f32).sqrt()) as usize).clamp(SHORT_TEXT_TOKENS, MAX_TOKENS),
        None => MAX_SENTENCES * TYPICAL_SENTENCE_TOKENS,
    };
    let mut priority = salience.to_vec();
    for (peak, cluster) in first_pass.peaks().filter(|(_, cluster)| cluster.size >= LEAST_THEME_SENTENCES) {
        priority[peak] += PEAK_BONUS * cluster.bar.persistence().min(1.0);
    }
    for stretch in stretches(document, candidates, allowance / TYPICAL_SENTENCE_TOKENS / 3) {
        if let Some(best) = best(stretch.iter().copied(), salience) {
            priority[best] += STRETCH_BONUS;
        }
    }

    let mut order = best_few(candidates.iter().copied(), &priority, MAX_SENTENCES);
    if let Some(job) = encoder {
        let affordable = order.iter().take_while(|&&id| {
            let had_room = allowance > 0;
            allowance = allowance.saturating_sub(job.token_count(document, id));
            had_room
        });
        order.truncate(affordable.count());
    }
    order.sort_unstable();
    order
}

/// About `count` runs of like length, which end at a section's end where one is near.
fn stretches<'a>(document: &Document, candidates: &'a [SentenceId], count: usize) -> Vec<&'a [SentenceId]> {
    let length = candidates.len().div_ceil(count);
    let section = |index: usize| document.block_of(candidates[index]).section;
    let mut stretches = Vec::new();
    let mut start = 0;
    for end in 1..=candidates.len() {
        let held = end - start;
        if end == candidates.len() || 2 * held >= 3 * length || (2 * held >= length && section(end) != section(end - 1))
        {
            stretches.push(&candidates[start..end]);
            start = end;
        }
    }
    stretches
}
