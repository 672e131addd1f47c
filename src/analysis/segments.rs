//! Topic segments: the cuts that leave each run of sentences most alike, found by dynamic programming.

use std::collections::VecDeque;
use std::ops::Range;

use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::engine::Pace;
use crate::simd::dot;

/// The longest segment. With `MAX_UNITS`, it bounds the work for each sentence, which keeps a book linear.
const MAX_SENTENCES: usize = 300;
const MAX_UNITS: usize = 100;
/// A sentence with this many content words has a full vote.
const FULL_TERMS: f32 = 5.0;
/// A longer block is rarely one thought, so it may be cut inside.
const MAX_WHOLE_BLOCK: usize = 7;
const MAX_UNIT_SENTENCES: usize = 30;
/// Terms are hashed into this many dimensions.
const TERM_DIMENSIONS: usize = 256;
/// The part of two sentences' likeness that their shared words make; the rest is meaning.
const TERM_SHARE: f32 = 0.45;

/// Runs of sentences on one topic, in order and without gaps. None crosses a heading or a source.
pub async fn segments(document: &Document, vectors: &Vectors, pace: &Pace<'_>) -> Result<Vec<Range<SentenceId>>> {
    let weights: Vec<f32> = (0..document.sentences.len())
        .map(|id| if document.is_prose(id) { (document.terms.of(id).len() as f32 / FULL_TERMS).min(1.0) } else { 0.0 })
        .collect();
    let evidence = Evidence::new(document, vectors, &weights, pace).await?;
    let mut segments = Vec::new();
    for section in &document.sections {
        pace.step().await?;
        let ids = section.sentences.clone();
        let weight: f32 = weights[ids.clone()].iter().sum();
        let units = pool(document, ids.clone(), &weights, (weight / 200.0).clamp(0.1, 2.0));
        if units.len() < 2 {
            segments.extend(units);
            continue;
        }
        let prose = ids.filter(|&id| document.is_prose(id)).count();
        let sums = units.iter().map(|unit| evidence.centred_sum(unit.clone(), &weights));
        segments.extend(best_runs(&units, sums, &weights, cut_cost(weight, prose), pace).await?);
    }
    Ok(segments)
}

/// What a cut must gain. Readers expect broader topics of a long text, and of talk, which has many empty sentences.
fn cut_cost(weight: f32, sentences: usize) -> f32 {
    let length = (weight / 80.0).clamp(1.0, 2.5);
    let wordiness = (sentences as f32 / weight.max(1.0)).clamp(1.0, 3.0);
    1.33 * (length * wordiness).powf(0.75)
}

/// The runs that no cut may split: short paragraphs, and enough sentences to reach `min_weight`.
fn pool(document: &Document, ids: Range<SentenceId>, weights: &[f32], min_weight: f32) -> Vec<Range<SentenceId>> {
    let mut units: Vec<Range<SentenceId>> = Vec::new();
    let mut weight = 0.0;
    for id in ids {
        let block = &document.block_of(id).sentences;
        let may_cut = weight >= min_weight && (block.start == id || block.len() > MAX_WHOLE_BLOCK);
        match units.last_mut() {
            Some(unit) if !may_cut && unit.len() < MAX_UNIT_SENTENCES => unit.end = id + 1,
            _ => {
                units.push(id..id + 1);
                weight = 0.0;
            }
        }
        weight += weights[id];
    }
    units
}

/// Each sentence's vector with its terms beside it: a name that recurs holds a topic together, and a vector blurs it.
struct Evidence<'a> {
    document: &'a Document,
    vectors: &'a Vectors,
    mean: Vec<f32>,
}

impl<'a> Evidence<'a> {
    async fn new(document: &'a Document, vectors: &'a Vectors, weights: &[f32], pace: &Pace<'_>) -> Result<Self> {
        let mut evidence = Self { document, vectors, mean: vec![0.0; vectors.dimensions() + TERM_DIMENSIONS] };
        let total = weights.iter().sum::<f32>().max(f32::EPSILON);
        for (id, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            let (row, share) = (evidence.row(id), weight / total);
            evidence.mean.iter_mut().zip(row).for_each(|(sum, value)| *sum += share * value);
            pace.step().await?;
        }
        Ok(evidence)
    }

    fn row(&self, id: SentenceId) -> Vec<f32> {
        let Document { terms, sentences, .. } = self.document;
        let mut hashed = [0.0; TERM_DIMENSIONS];
        for &term in terms.of(id) {
            let rarity = (sentences.len() as f32 / terms.sentence_frequency(term) as f32).ln();
            // Terms are numbered as they first occur, so those of one passage never collide.
            let sign = if term.wrapping_mul(0x9E37_79B9) >> 31 == 0 { 1.0 } else { -1.0 };
            hashed[term as usize % TERM_DIMENSIONS] = sign * rarity;
        }
        let scale = (TERM_SHARE / (1.0 - TERM_SHARE) / dot(&hashed, &hashed).max(f32::EPSILON)).sqrt();
        self.vectors.row(id).iter().copied().chain(hashed.map(|value| scale * value)).collect()
    }

    /// Taking the mean away leaves what sets a sentence apart from the document's own subject.
    fn centred_sum(&self, ids: Range<SentenceId>, weights: &[f32]) -> Vec<f32> {
        let mut sum = vec![0.0; self.mean.len()];
        for id in ids.filter(|&id| weights[id] > 0.0) {
            let mut row = self.row(id);
            row.iter_mut().zip(&self.mean).for_each(|(value, mean)| *value -= mean);
            let length = dot(&row, &row).sqrt();
            // Below this, what is left of a sentence is rounding error.
            if length > 0.02 {
                let scale = weights[id] / length;
                sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += scale * value);
            }
        }
        sum
    }
}

/// Maximizes the total, over runs, of `length^1.5 / sqrt(weight) - cost`, where `length` is that of the run's sum.
async fn best_runs(
    units: &[Range<SentenceId>],
    sums: impl Iterator<Item = Vec<f32>>,
    weights: &[f32],
    cost: f32,
    pace: &Pace<'_>,
) -> Result<Vec<Range<SentenceId>>> {
    struct OpenRun {
        first: usize,
        first_sum: Vec<f32>,
        square: f32,
        weight: f32,
    }
    let mut open: VecDeque<OpenRun> = VecDeque::new();
    // For each number of units: the best total, and where its last run starts.
    let mut best = vec![(0.0_f64, 0)];
    for (last, sum) in sums.enumerate() {
        while open.front().is_some_and(|run| units[last].end - units[run.first].start > MAX_SENTENCES)
            || open.len() >= MAX_UNITS
        {
            open.pop_front();
        }
        let weight: f32 = weights[units[last].clone()].iter().sum();
        open.push_back(OpenRun { first: last, first_sum: sum.clone(), square: 0.0, weight: 0.0 });
        let mut growth = -dot(&sum, &sum);
        let mut choice = (f64::MIN, last);
        for run in open.iter_mut().rev() {
            growth += 2.0 * dot(&run.first_sum, &sum);
            run.square += growth;
            run.weight += weight;
            let length = run.square.max(0.0).sqrt();
            let total = best[run.first].0 + f64::from(length * (length / run.weight.max(0.01)).sqrt() - cost);
            if total >= choice.0 {
                choice = (total, run.first);
            }
        }
        best.push(choice);
        pace.steps(units[last].len()).await?;
    }
    let mut runs = Vec::new();
    let mut end = units.len();
    while end > 0 {
        let first = best[end].1;
        runs.push(units[first].start..units[end - 1].end);
        end = first;
    }
    runs.reverse();
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    const SENTENCE: &str = "Farmers planted barley beside northern rivers. ";

    /// The segments of `text` when sentence `id` is a noisy copy of the axis `topic(id)`.
    fn segments_of(text: String, topic: impl Fn(usize) -> usize) -> Vec<Range<usize>> {
        let document = Document::read(vec![Source { text, ..Source::default() }], None).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut vectors = Vectors::with_capacity(64, document.sentences.len());
        for id in 0..document.sentences.len() {
            let mut row: Vec<f32> = (0..64).map(|_| 0.4 * (random.f32() - 0.5)).collect();
            row[topic(id)] += 1.0;
            vectors.push(&row);
        }
        pollster::block_on(segments(&document, &vectors, &Pace::unwatched())).unwrap()
    }

    #[test]
    fn cuts_where_the_topic_changes() {
        let topic = |id| usize::from(id >= 6) + usize::from(id >= 21);
        assert_eq!(segments_of(SENTENCE.repeat(30), topic), [0..6, 6..21, 21..30]);
    }

    #[test]
    fn cuts_at_every_heading() {
        let text = format!("# One\n\n{0}\n\n# Two\n\n{0}", SENTENCE.repeat(4));
        assert_eq!(segments_of(text, |_| 0), [0..5, 5..10]);
    }

    #[test]
    fn caps_a_text_that_never_changes_topic() {
        let found = segments_of(SENTENCE.repeat(1000), |_| 0);
        assert!(found.iter().all(|segment| segment.len() <= MAX_SENTENCES));
        assert!(found.into_iter().flatten().eq(0..1000));
    }
}
