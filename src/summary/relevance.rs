//! How well each sentence matches a query: by meaning (cosine) and by wording (BM25).

use super::Method;
use crate::Result;
use crate::analysis::order::best_few;
use crate::analysis::{Analysis, Effort, exhibits};
use crate::document::{Document, SentenceId, TermId, TextKind};
use crate::embed::{TextRole, Vectors};
use crate::engine::{Job, Stage};
use crate::simd::dot;

/// How many sentences the encoder re-scores, when it has not seen them all.
const SHORTLIST: usize = 48;
const K1: f32 = 1.2;
const B: f32 = 0.5;

/// How much of what a query shares with the whole document is taken out of it. In a life of Tesla, the word
/// "Tesla" tells no sentence from another.
const FOCUS: f32 = 0.8;

pub struct Relevance {
    /// One a sentence, from 0 to 1: half cosine and half BM25, each as a share of the highest.
    pub score: Vec<f32>,
    /// The encoder's highest cosine, if the encoder was asked.
    pub closest: Option<f32>,
}

impl Relevance {
    /// `terms` are the query's, in ascending order.
    pub async fn new(analysis: &Analysis, query: &str, terms: &[TermId], method: Method, job: Job<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let bm25 = scaled(bm25(document, terms));
        job.pace(Stage::Select).steps(bm25.len()).await?;
        let focus = if method == Method::Default { FOCUS } else { 0.0 };
        let focused = |query: &[f32], whole: &Vectors| {
            let centroid = whole.centroid(0..whole.len());
            let shared = focus * dot(query, &centroid);
            query.iter().zip(centroid).map(|(value, common)| value - shared * common).collect::<Vec<f32>>()
        };
        let all = &analysis.vectors;
        if analysis.encoded_share >= 1.0 {
            let asked = job.encode(&[query], TextRole::Query).await?;
            let score = halves(&scaled(cosines(all, &focused(asked.row(0), all))), &bm25);
            return Ok(Self { score, closest: Some(largest(&cosines(all, asked.row(0)))) });
        }
        let skimmed = job.skim_query(document, query).await?;
        let mut cosine = skimmed.map_or_else(|| vec![0.0; bm25.len()], |query| cosines(all, &focused(&query, all)));
        let score = halves(&scaled(cosine.clone()), &bm25);
        if analysis.effort == Effort::Fast || !job.can_encode(document) {
            return Ok(Self { score, closest: None });
        }

        let shortlist = best_quotable(document, &with_neighbors(document, &score), SHORTLIST);
        let texts: Vec<_> = shortlist.iter().map(|&id| exhibits::shown(document, id)).collect();
        let asked = job.encode(&[query], TextRole::Query).await?;
        let passages = job.encode(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>(), TextRole::Passage).await?;
        // The backbone's vectors are the encoder's, and stand for the whole.
        let exact = cosines(&passages, &focused(asked.row(0), &analysis.backbone.vectors));
        let rough: f32 = shortlist.iter().map(|&id| cosine[id]).sum();
        let (scale, ceiling) = (exact.iter().sum::<f32>() / rough.max(f32::EPSILON), largest(&exact));
        cosine.iter_mut().for_each(|value| *value = (*value * scale).min(ceiling));
        shortlist.iter().zip(exact).for_each(|(&id, value)| cosine[id] = value);
        Ok(Self { score: halves(&scaled(cosine), &bm25), closest: Some(largest(&cosines(&passages, asked.row(0)))) })
    }
}

fn cosines(vectors: &Vectors, query: &[f32]) -> Vec<f32> {
    vectors.rows().map(|row| dot(row, query).max(0.0)).collect()
}

pub fn best_quotable(document: &Document, scores: &[f32], count: usize) -> Vec<SentenceId> {
    best_few((0..scores.len()).filter(|&id| exhibits::is_quotable(document, id)), scores, count)
}

/// An answer often repeats little of the question, which the sentence beside it does.
pub fn with_neighbors(document: &Document, scores: &[f32]) -> Vec<f32> {
    let beside = |id: SentenceId, other: SentenceId| {
        let near = other < scores.len() && document.block_of(other).section == document.block_of(id).section;
        let together = near && document.sentences[other].block == document.sentences[id].block;
        let spoken = document.kind == TextKind::Conversation;
        if together || (near && spoken) {
            scores[other]
        } else if near {
            0.6 * scores[other]
        } else {
            0.0
        }
    };
    let lift = |id: SentenceId| beside(id, id.wrapping_sub(1)).max(0.7 * beside(id, id + 1));
    (0..scores.len()).map(|id| scores[id] + 0.25 * lift(id)).collect()
}

/// The weight of a term that `holders` of the document's sentences hold.
pub fn rarity(document: &Document, holders: usize) -> f32 {
    (1.0 + (document.sentences.len() as f32 - holders as f32 + 0.5) / (holders as f32 + 0.5)).ln()
}

fn bm25(document: &Document, query: &[TermId]) -> Vec<f32> {
    let count = document.sentences.len();
    let mean_length = (0..count).map(|id| document.terms.of(id).len()).sum::<usize>().max(1) as f32 / count as f32;
    let score = |id: SentenceId| {
        let terms = document.terms.of(id);
        let damping = K1 * (1.0 - B + B * terms.len() as f32 / mean_length);
        let mut hits: Vec<TermId> = terms.iter().copied().filter(|term| query.binary_search(term).is_ok()).collect();
        hits.sort_unstable();
        let weigh = |run: &[TermId]| {
            let times = run.len() as f32;
            rarity(document, document.terms.sentence_frequency(run[0])) * times * (K1 + 1.0) / (times + damping)
        };
        hits.chunk_by(|a, b| a == b).map(weigh).sum()
    };
    (0..count).map(score).collect()
}

fn halves(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| (a + b) / 2.0).collect()
}

fn largest(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}

fn scaled(mut values: Vec<f32>) -> Vec<f32> {
    let largest = largest(&values).max(f32::EPSILON);
    values.iter_mut().for_each(|value| *value /= largest);
    values
}
