//! Sparse TF-IDF rows, and the similarities that can be had from them without an n x n matrix.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::document::{Document, SentenceId};

const DAMPING: f32 = 0.85;
const PAGERANK_STEPS: usize = 12;

/// One unit row a sentence, over terms numbered from 0 in order of appearance.
pub struct TfIdf {
    entries: Vec<(u32, f32)>,
    bounds: Vec<usize>,
    /// For each term, the number of rows that hold it.
    pub holders: Vec<u32>,
}

impl TfIdf {
    pub fn new(document: &Document, sentences: &[SentenceId]) -> Self {
        let mut numbers = FxHashMap::default();
        let mut matrix = Self { entries: Vec::new(), bounds: vec![0], holders: Vec::new() };
        let mut terms = Vec::new();
        for &id in sentences {
            terms.clear();
            for &term in document.terms.of(id) {
                let next = numbers.len() as u32;
                terms.push(*numbers.entry(term).or_insert(next));
            }
            terms.sort_unstable();
            matrix.holders.resize(numbers.len(), 0);
            for run in terms.chunk_by(|a, b| a == b) {
                matrix.holders[run[0] as usize] += 1;
                matrix.entries.push((run[0], 1.0 + (run.len() as f32).ln()));
            }
            matrix.bounds.push(matrix.entries.len());
        }
        let rarities: Vec<f32> = matrix.holders.iter().map(|&n| (sentences.len() as f32 / n as f32).ln_1p()).collect();
        for bound in matrix.bounds.windows(2) {
            let row = &mut matrix.entries[bound[0]..bound[1]];
            row.iter_mut().for_each(|(term, weight)| *weight *= rarities[*term as usize]);
            let length = row.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            row.iter_mut().for_each(|(_, weight)| *weight /= length);
        }
        matrix
    }

    pub fn rows(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn row(&self, index: usize) -> &[(u32, f32)] {
        &self.entries[self.bounds[index]..self.bounds[index + 1]]
    }

    /// Stationary weights of a walk on the cosine graph, with a mean of about 1.
    pub fn pagerank(&self) -> Vec<f32> {
        let degrees = self.spread(&vec![1.0; self.rows()]);
        let mut ranks = vec![1.0; self.rows()];
        for _ in 0..PAGERANK_STEPS {
            let shares: Vec<f32> = ranks
                .iter()
                .zip(&degrees)
                .map(|(rank, &degree)| if degree > 1e-4 { rank / degree } else { 0.0 })
                .collect();
            ranks = self.spread(&shares).iter().map(|flow| 1.0 - DAMPING + DAMPING * flow).collect();
        }
        ranks
    }

    /// Each row's mean cosine to the rows more than `reach` away.
    pub fn distant_similarity(&self, reach: usize) -> Vec<f32> {
        let count = self.rows();
        let mut distant = self.sum(0..count);
        let mut near = 0..0;
        (0..count)
            .map(|index| {
                while near.end < count.min(index + reach + 1) {
                    self.accumulate(near.end, -1.0, &mut distant);
                    near.end += 1;
                }
                while near.start + reach < index {
                    self.accumulate(near.start, 1.0, &mut distant);
                    near.start += 1;
                }
                self.dot(index, &distant).max(0.0) / (count - near.len()).max(1) as f32
            })
            .collect()
    }

    pub fn sum(&self, rows: Range<usize>) -> Vec<f32> {
        let mut sum = vec![0.0; self.holders.len()];
        rows.for_each(|index| self.accumulate(index, 1.0, &mut sum));
        sum
    }

    pub fn dot(&self, index: usize, dense: &[f32]) -> f32 {
        self.row(index).iter().map(|&(term, weight)| weight * dense[term as usize]).sum()
    }

    fn accumulate(&self, index: usize, scale: f32, dense: &mut [f32]) {
        self.row(index).iter().for_each(|&(term, weight)| dense[term as usize] += scale * weight);
    }

    /// The cosine matrix, less its diagonal, times `values`: X(Xᵀv) - v.
    pub fn spread(&self, values: &[f32]) -> Vec<f32> {
        let mut columns = vec![0.0; self.holders.len()];
        values.iter().enumerate().for_each(|(index, &value)| self.accumulate(index, value, &mut columns));
        let from_others = |(index, value): (usize, &f32)| {
            let parts =
                self.row(index).iter().map(|&(term, weight)| weight * (columns[term as usize] - weight * value));
            parts.sum::<f32>().max(0.0)
        };
        values.iter().enumerate().map(from_others).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    #[test]
    fn running_sums_agree_with_comparing_every_pair() {
        let words = ["harbour", "crane", "ferry", "quay", "cargo", "tide", "pilot"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = || words[random.usize(..words.len())];
        let text = (0..30).map(|_| format!("The {} and the {} of the {}. ", word(), word(), word())).collect();
        let document = Document::read(vec![Source { text, ..Source::default() }], None).unwrap();
        let matrix = TfIdf::new(&document, &(0..30).collect::<Vec<_>>());
        let cosine = |a: usize, b: usize| matrix.dot(a, &matrix.sum(b..b + 1));

        let values: Vec<f32> = (0..30).map(|row| row as f32).collect();
        let (distant, spread) = (matrix.distant_similarity(3), matrix.spread(&values));
        for a in 0..30usize {
            let far: Vec<f32> = (0..30).filter(|&b| a.abs_diff(b) > 3).map(|b| cosine(a, b)).collect();
            assert!((distant[a] - far.iter().sum::<f32>() / far.len() as f32).abs() < 1e-4);
            let expected: f32 = (0..30).filter(|&b| b != a).map(|b| cosine(a, b) * values[b]).sum();
            assert!((spread[a] - expected).abs() < 1e-2);
        }
    }
}
