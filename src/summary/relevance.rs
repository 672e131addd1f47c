//! How well each sentence matches a query: by meaning (cosine) and by wording (BM25).

use crate::Result;
use crate::analysis::{Analysis, Effort};
use crate::document::{Document, SentenceId, TermId};
use crate::embed::TextRole;
use crate::engine::Job;

/// How many sentences the encoder re-scores, when it has not seen them all.
const SHORTLIST: usize = 48;
const K1: f32 = 1.2;
const B: f32 = 0.5;

/// One value a sentence, each from 0 to 1.
pub struct Relevance {
    pub cosine: Vec<f32>,
    pub bm25: Vec<f32>,
    /// Half of each.
    pub score: Vec<f32>,
    /// The encoder's highest cosine, before scaling, if the encoder was asked.
    pub closest: Option<f32>,
}

impl Relevance {
    /// `terms` are the query's, in ascending order.
    pub async fn new(analysis: &Analysis, query: &str, terms: &[TermId], job: Job<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let bm25 = scaled(bm25(document, terms));
        let cosines = |query: &[f32]| (0..bm25.len()).map(|id| analysis.vectors.dot(id, query)).collect::<Vec<f32>>();
        let encoded = analysis.encoded_share >= 1.0;
        let (cosine, closest) = if encoded {
            let cosine = cosines(job.encode(&[query], TextRole::Query).await?.row(0));
            let closest = largest(&cosine);
            (cosine, Some(closest))
        } else {
            let skimmed = job.skim_query(document, query).await?;
            let mut cosine = skimmed.map_or_else(|| vec![0.0; bm25.len()], |query| cosines(&query));
            let encodes = analysis.effort != Effort::Fast && job.can_encode(document);
            let closest = if encodes { Some(rescore(document, query, &bm25, &mut cosine, job).await?) } else { None };
            (cosine, closest)
        };
        let cosine = scaled(cosine);
        Ok(Self { score: halves(&cosine, &bm25), cosine, bm25, closest })
    }
}

/// Puts the encoder's cosines in place of the first pass's for the likeliest sentences, brings the others to the
/// same scale, and returns the highest.
async fn rescore(document: &Document, query: &str, bm25: &[f32], cosine: &mut [f32], job: Job<'_>) -> Result<f32> {
    let first_pass = with_neighbors(document, &halves(&scaled(cosine.to_vec()), bm25));
    let mut shortlist: Vec<SentenceId> = (0..cosine.len()).filter(|&id| document.is_prose(id)).collect();
    if shortlist.len() > SHORTLIST {
        shortlist.select_nth_unstable_by(SHORTLIST, |&a, &b| first_pass[b].total_cmp(&first_pass[a]).then(a.cmp(&b)));
        shortlist.truncate(SHORTLIST);
        shortlist.sort_unstable();
    }
    let texts: Vec<_> = shortlist.iter().map(|&id| document.clean_text(id)).collect();
    let asked = job.encode(&[query], TextRole::Query).await?;
    let passages = job.encode(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>(), TextRole::Passage).await?;
    let exact: Vec<f32> = (0..shortlist.len()).map(|row| passages.dot(row, asked.row(0)).max(0.0)).collect();
    let rough: f32 = shortlist.iter().map(|&id| cosine[id].max(0.0)).sum();
    let scale = exact.iter().sum::<f32>() / rough.max(f32::EPSILON);
    let closest = largest(&exact);
    cosine.iter_mut().for_each(|value| *value = (*value * scale).min(closest));
    shortlist.iter().zip(exact).for_each(|(&id, value)| cosine[id] = value);
    Ok(closest)
}

/// An answer often repeats little of the question, which the sentence beside it does.
pub fn with_neighbors(document: &Document, scores: &[f32]) -> Vec<f32> {
    let beside = |id: SentenceId, other: SentenceId| {
        let near = other < scores.len() && document.block_of(other).section == document.block_of(id).section;
        let together = near && document.sentences[other].block == document.sentences[id].block;
        let spoken = document.kind == crate::document::TextKind::Conversation;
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
    values.iter_mut().for_each(|value| *value = value.max(0.0) / largest);
    values
}
