//! How well each sentence matches a query: by meaning (cosine) and by wording (BM25).

use crate::Result;
use crate::analysis::{Analysis, Effort};
use crate::document::{Document, SentenceId, TermId};
use crate::embed::TextRole;
use crate::engine::Job;

/// How many sentences the encoder re-scores, when it has not seen them all.
const SHORTLIST: usize = 64;
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// One value a sentence, each from 0 to 1.
pub struct Relevance {
    pub cosine: Vec<f32>,
    pub bm25: Vec<f32>,
    /// Half of each.
    pub score: Vec<f32>,
}

impl Relevance {
    pub async fn new(analysis: &Analysis, query: &str, job: Job<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let mut terms: Vec<_> = document.terms.words(query).iter().filter_map(|word| word.term).collect();
        terms.sort_unstable();
        terms.dedup();
        let bm25 = scaled(bm25(document, &terms));
        let mut cosine = vec![0.0; bm25.len()];
        if analysis.effort != Effort::Fast && job.can_encode(document) {
            let mut shortlist: Vec<SentenceId> = analysis.candidates.clone();
            shortlist.sort_by(|&a, &b| bm25[b].total_cmp(&bm25[a]));
            shortlist.truncate(SHORTLIST);
            let texts: Vec<_> = shortlist.iter().map(|&id| document.clean_text(id)).collect();
            let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
            let asked = job.encode(&[query], TextRole::Query).await?;
            let passages = job.encode(&texts, TextRole::Passage).await?;
            for (row, &id) in shortlist.iter().enumerate() {
                cosine[id] = passages.dot(row, asked.row(0)).max(0.0);
            }
        }
        let cosine = scaled(cosine);
        let score = cosine.iter().zip(&bm25).map(|(cosine, bm25)| (cosine + bm25) / 2.0).collect();
        Ok(Self { cosine, bm25, score })
    }
}

fn bm25(document: &Document, query: &[TermId]) -> Vec<f32> {
    let count = document.sentences.len();
    let mean_length = (0..count).map(|id| document.terms.of(id).len()).sum::<usize>().max(1) as f32 / count as f32;
    let weight = |term: TermId| {
        let holders = document.terms.sentence_frequency(term) as f32;
        (1.0 + (count as f32 - holders + 0.5) / (holders + 0.5)).ln()
    };
    let score = |id: SentenceId| {
        let terms = document.terms.of(id);
        let damping = K1 * (1.0 - B + B * terms.len() as f32 / mean_length);
        let mut hits: Vec<_> = terms.iter().filter(|term| query.binary_search(term).is_ok()).collect();
        hits.sort_unstable();
        let runs = hits.chunk_by(|a, b| a == b);
        runs.map(|run| weight(*run[0]) * run.len() as f32 * (K1 + 1.0) / (run.len() as f32 + damping)).sum()
    };
    (0..count).map(score).collect()
}

fn scaled(mut values: Vec<f32>) -> Vec<f32> {
    let largest = values.iter().copied().fold(0.0, f32::max);
    if largest > 0.0 {
        values.iter_mut().for_each(|value| *value /= largest);
    }
    values
}
