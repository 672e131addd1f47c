//! Topic segments: the cuts that leave each run of sentences most alike, found by dynamic programming.

use std::ops::Range;

use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::simd::dot;

/// Bounds the work for each sentence, which keeps a book linear.
const MAX_SENTENCES: usize = 120;
/// What a cut must gain. Cutting unrelated unit vectors anywhere gains about 1.
const CUT_COST: f32 = 1.5;

/// Runs of sentences on one topic, in order and without gaps. None crosses a heading or a source.
pub fn segments(document: &Document, vectors: &Vectors) -> Vec<Range<SentenceId>> {
    let mut mean = vec![0.0; vectors.dimensions()];
    for row in vectors.rows() {
        mean.iter_mut().zip(row).for_each(|(total, value)| *total += value / vectors.len() as f32);
    }
    let mut segments = Vec::new();
    for section in &document.sections {
        let mut centred = Vectors::with_capacity(vectors.dimensions(), section.sentences.len());
        for id in section.sentences.clone() {
            let scale = if document.is_prose(id) { 1.0 } else { 0.0 };
            let row: Vec<f32> = vectors.row(id).iter().zip(&mean).map(|(value, mean)| scale * (value - mean)).collect();
            centred.push(&row);
        }
        let first = section.sentences.start;
        segments.extend(best_runs(&centred).into_iter().map(|run| first + run.start..first + run.end));
    }
    segments
}

fn best_runs(vectors: &Vectors) -> Vec<Range<usize>> {
    let count = vectors.len();
    let mut best = vec![(0.0, 0); count + 1];
    let mut squared_sums = vec![0.0; count];
    for last in 0..count {
        let row = vectors.row(last);
        let mut overlap = -dot(row, row);
        best[last + 1].0 = f32::MIN;
        for start in (last.saturating_sub(MAX_SENTENCES - 1)..=last).rev() {
            overlap += 2.0 * vectors.dot(start, row);
            squared_sums[start] += overlap;
            let score = best[start].0 + squared_sums[start] / (last + 1 - start) as f32 - CUT_COST;
            if score >= best[last + 1].0 {
                best[last + 1] = (score, start);
            }
        }
    }
    let mut runs = Vec::new();
    let mut end = count;
    while end > 0 {
        runs.push(best[end].1..end);
        end = best[end].1;
    }
    runs.reverse();
    runs
}
