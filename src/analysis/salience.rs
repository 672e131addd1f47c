//! How much each sentence deserves a place, before any other is chosen.

use super::tfidf::TfIdf;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;

/// Below that of any candidate.
const UNQUOTABLE: f32 = -6.0;

pub fn salience(document: &Document, candidates: &[SentenceId], vectors: &Vectors) -> Vec<f32> {
    let matrix = TfIdf::new(document, candidates);
    let pagerank = z_scores(matrix.pagerank().iter().map(|rank| rank.ln()).collect());
    let distant = z_scores(matrix.distant_similarity(candidates.len() / 10));
    let centroid = vectors.centroid(candidates.iter().copied());
    let central = z_scores(candidates.iter().map(|&id| vectors.dot(id, &centroid)).collect());
    let count = candidates.len() as f32;
    let mut salience = vec![UNQUOTABLE; document.sentences.len()];
    for (index, &id) in candidates.iter().enumerate() {
        let (before, after) = (index as f32, count - 1.0 - index as f32);
        let place = 1.2 * (-before / 3.0).exp()
            + 0.5 * (-before / (0.15 * count)).exp()
            + 0.5 * (-after / (0.08 * count)).exp();
        let short = f32::from(document.sentences[id].words < 8);
        salience[id] = 0.5 * pagerank[index] + 0.3 * central[index] + 0.3 * distant[index] + place - short;
    }
    salience
}

fn z_scores(mut values: Vec<f32>) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt().max(1e-6);
    values.iter_mut().for_each(|value| *value = ((*value - mean) / deviation).clamp(-3.0, 3.0));
    values
}
