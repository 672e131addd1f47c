//! Strands: the texts within a document that have nothing to do with each other, such as its sources or the stories of
//! a digest. Each has its own opening and its own centre, so each is weighed by itself.

use std::ops::Range;

use super::tfidf::TfIdf;
use crate::document::{Document, SentenceId, TextKind};
use crate::simd::dot;

const LEAST_SENTENCES: usize = 4;
/// The first cuts are made with runs up to this long; like runs are then joined.
const LONGEST_RUN: usize = 60;
/// A longer text is a work of its own, whose spread a selection sees to in other ways.
const MOST_SENTENCES: usize = 1_500;
const CUT_COST: f32 = 0.1;
/// Kinship is the mean cosine between two runs over that within them: about 1 for one topic, under 0.2 for two stories.
const KINSHIP_OF_NEIGHBOURS: f32 = 0.3;
const KINSHIP_OF_A_WHOLE: f32 = 0.25;
/// What stands beside a strand with more of the text than this is an aside.
const LARGEST_SHARE: f32 = 0.75;

/// The candidates, in runs.
pub fn strands<'a>(document: &Document, candidates: &'a [SentenceId]) -> Vec<&'a [SentenceId]> {
    let same_source = |&a: &SentenceId, &b: &SentenceId| document.block_of(a).source == document.block_of(b).source;
    let may_be_digest = !document.has_several_sources()
        && (2 * LEAST_SENTENCES..=MOST_SENTENCES).contains(&candidates.len())
        && document.kind != TextKind::Conversation;
    match may_be_digest.then(|| stories(&TfIdf::new(document, candidates))).flatten() {
        Some(stories) => stories.into_iter().map(|story| &candidates[story]).collect(),
        None => candidates.chunk_by(same_source).collect(),
    }
}

/// A run of rows with their sum, from which mean cosines follow without comparing any two rows.
struct Run {
    rows: Range<usize>,
    sum: Vec<f32>,
    /// The sum of the cosines between its rows, each pair counted both ways.
    within: f32,
}

impl Run {
    fn new(matrix: &TfIdf, rows: Range<usize>) -> Self {
        let sum = matrix.sum(rows.clone());
        let own = rows.clone().filter(|&row| !matrix.row(row).is_empty()).count() as f32;
        Self { within: (dot(&sum, &sum) - own).max(0.0), rows, sum }
    }

    fn pairs(&self) -> f32 {
        (self.rows.len() * (self.rows.len() - 1)) as f32
    }

    fn kinship(&self, other: &Self) -> f32 {
        let between = dot(&self.sum, &other.sum) / (self.rows.len() * other.rows.len()) as f32;
        (between + 1e-5) / ((self.within / self.pairs() + 1e-5) * (other.within / other.pairs() + 1e-5)).sqrt()
    }
}

fn stories(matrix: &TfIdf) -> Option<Vec<Range<usize>>> {
    let mut runs: Vec<Run> = cohesive_runs(matrix).into_iter().map(|rows| Run::new(matrix, rows)).collect();
    let mut kinships: Vec<f32> = runs.windows(2).map(|pair| pair[0].kinship(&pair[1])).collect();
    while let Some(left) = (0..kinships.len()).min_by(|&a, &b| kinships[b].total_cmp(&kinships[a])) {
        if kinships[left] < KINSHIP_OF_NEIGHBOURS {
            break;
        }
        let right = runs.remove(left + 1);
        runs[left] = Run::new(matrix, runs[left].rows.start..right.rows.end);
        kinships.remove(left);
        for pair in left.saturating_sub(1)..kinships.len().min(left + 1) {
            kinships[pair] = runs[pair].kinship(&runs[pair + 1]);
        }
    }
    if runs.iter().any(|run| run.rows.len() as f32 > LARGEST_SHARE * matrix.rows() as f32) {
        return None;
    }
    let whole = Run::new(matrix, 0..matrix.rows());
    let (within, pairs) =
        runs.iter().fold((0.0, 0.0), |(within, pairs), run| (within + run.within, pairs + run.pairs()));
    let between = (whole.within - within) / (whole.pairs() - pairs);
    (between < KINSHIP_OF_A_WHOLE * within / pairs).then(|| runs.into_iter().map(|run| run.rows).collect())
}

/// The cuts that leave the most cosine within runs for each of their rows, by dynamic programming.
fn cohesive_runs(matrix: &TfIdf) -> Vec<Range<usize>> {
    let count = matrix.rows();
    let mut best = vec![(f32::MIN, 0); count + 1];
    best[0].0 = 0.0;
    let mut within = vec![0.0; count];
    let mut dense = vec![0.0; matrix.holders.len()];
    for last in 0..count {
        matrix.row(last).iter().for_each(|&(term, weight)| dense[term as usize] = weight);
        let mut added = 0.0;
        for start in (last.saturating_sub(LONGEST_RUN - 1)..last).rev() {
            added += 2.0 * matrix.dot(start, &dense);
            within[start] += added;
            let length = last + 1 - start;
            let score = best[start].0 + within[start] / length as f32 - CUT_COST;
            if length >= LEAST_SENTENCES && score > best[last + 1].0 {
                best[last + 1] = (score, start);
            }
        }
        matrix.row(last).iter().for_each(|&(term, _)| dense[term as usize] = 0.0);
    }
    let ends = std::iter::successors(Some(count), |&end| Some(best[end].1).filter(|&start| start > 0));
    let mut runs: Vec<_> = ends.map(|end| best[end].1..end).collect();
    runs.reverse();
    runs
}
