//! Finds the source sentences that a written one rests on.

use std::rc::Rc;

use super::reader::Reader;
use super::statement::{Kind, Mention, Statement, Token};
use crate::Result;
use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::embed::{TextRole, Vectors};
use crate::engine::Job;
use crate::summary::relevance::rarity;

const SHORTLIST: usize = 12;
const MOST_SUPPORT: usize = 4;
/// The weight of words that a further sentence must account for: more than one rare word, which may be chance.
const LEAST_GAIN: f32 = 1.15;
/// How far back a pronoun may point.
const PRECEDING: usize = 4;

#[derive(Clone)]
pub struct Source {
    pub id: SentenceId,
    pub statement: Rc<Statement>,
}

pub struct Evidence {
    /// The closest first.
    pub support: Vec<Source>,
    /// The rest of the shortlist, and the sentences around the support.
    pub nearby: Vec<Source>,
}

impl Evidence {
    pub async fn gather(analysis: &Analysis, claim: &Statement, reader: &mut Reader<'_>, job: Job<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let mut nearby = Vec::new();
        for id in shortlist(analysis, claim, job).await? {
            nearby.push(Source { id, statement: reader.source(id).await? });
        }
        let mut cosines = vec![0.0; nearby.len()];
        if job.can_encode(document) {
            let texts = nearby.iter().map(|source| &*source.statement).chain([claim]);
            let vectors = vectors(analysis, &texts.map(|it| it.text.as_str()).collect::<Vec<_>>(), job).await?;
            cosines = (0..nearby.len()).map(|row| vectors.cosine(row, nearby.len())).collect();
        }
        let support = choose(claim, &nearby, &cosines);
        for source in &support {
            let heading = document.sections[document.block_of(source.id).section].sentences.start;
            let around = source.id.saturating_sub(PRECEDING)..(source.id + 2).min(document.sentences.len());
            for id in around.chain([heading]) {
                if nearby.iter().all(|known| known.id != id) {
                    nearby.push(Source { id, statement: reader.source(id).await? });
                }
            }
        }
        nearby.retain(|source| support.iter().all(|chosen| chosen.id != source.id));
        Ok(Self { support, nearby })
    }

    /// Every token of the support.
    pub fn mentions(&self) -> impl Iterator<Item = Mention<'_>> + Clone {
        self.support.iter().flat_map(|source| Mention::all(&source.statement))
    }

    pub fn nearby_mentions(&self) -> impl Iterator<Item = Mention<'_>> + Clone {
        self.nearby.iter().flat_map(|source| Mention::all(&source.statement))
    }

    /// How near the support's nearest word comes to `token`.
    pub fn holds(&self, token: &Token) -> f32 {
        self.support.iter().map(|source| source.statement.holds(token)).fold(0.0, f32::max)
    }
}

/// The encoder's, unless the analysis has done without it.
pub async fn vectors(analysis: &Analysis, texts: &[&str], job: Job<'_>) -> Result<Vectors> {
    if analysis.encoded_share > 0.0 {
        return job.encode(texts, TextRole::Passage).await;
    }
    let mut vectors = Vectors::with_capacity(analysis.vectors.dimensions(), texts.len());
    for text in texts {
        let vector = job.skim_query(&analysis.document, text).await?;
        vectors.push(&vector.unwrap_or_else(|| vec![0.0; analysis.vectors.dimensions()]));
    }
    Ok(vectors)
}

/// The sentences that come nearest by their terms and by the vectors that the analysis already has.
async fn shortlist(analysis: &Analysis, claim: &Statement, job: Job<'_>) -> Result<Vec<usize>> {
    let document = &*analysis.document;
    let vector = match analysis.encoded_share >= 1.0 {
        true => Some(job.encode(&[&claim.text], TextRole::Passage).await?.row(0).to_vec()),
        false => job.skim_query(document, &claim.text).await?,
    };
    let cosine = |id| vector.as_ref().map_or(0.0, |vector| analysis.vectors.dot(id, vector).max(0.0));
    let mut scores: Vec<f32> = (0..document.sentences.len()).map(cosine).collect();

    let mut weights = vec![0.0; document.terms.count()];
    for term in document.terms.of_text(&claim.text) {
        weights[term as usize] = rarity(document, document.terms.sentence_frequency(term));
    }
    let held = |id: SentenceId, weights: &[f32]| -> f32 {
        let terms = document.terms.of(id);
        let firsts =
            (0..terms.len()).filter(|&at| weights[terms[at] as usize] > 0.0 && !terms[..at].contains(&terms[at]));
        firsts.map(|at| weights[terms[at] as usize]).sum()
    };
    let total = weights.iter().sum::<f32>().max(f32::EPSILON);
    scores.iter_mut().enumerate().for_each(|(id, score)| *score += held(id, &weights) / total);
    let mut best = highest(&scores, SHORTLIST);

    // In a long document, sentences like the first part of a merged sentence would crowd out those of its second.
    if let Some(&first) = best.first() {
        document.terms.of(first).iter().for_each(|&term| weights[term as usize] = 0.0);
        scores.iter_mut().enumerate().for_each(|(id, score)| *score = held(id, &weights) * (1.0 + *score));
        let further: Vec<_> = highest(&scores, MOST_SUPPORT).into_iter().filter(|id| !best.contains(id)).collect();
        best.extend(further);
    }
    Ok(best)
}

/// The places of the highest scores above 0, the highest first.
fn highest(scores: &[f32], count: usize) -> Vec<usize> {
    let order = |&a: &usize, &b: &usize| scores[b].total_cmp(&scores[a]).then(a.cmp(&b));
    let mut places: Vec<usize> = (0..scores.len()).filter(|&at| scores[at] > 0.0).collect();
    if places.len() > count {
        places.select_nth_unstable_by(count, order);
        places.truncate(count);
    }
    places.sort_unstable_by(order);
    places
}

/// The closest sentence, then those that account for words which it leaves over. A name or a figure alone brings in
/// no further sentence: one that was taken from the wrong place would vouch for itself.
fn choose(claim: &Statement, shortlist: &[Source], cosines: &[f32]) -> Vec<Source> {
    let tokens: Vec<&Token> = claim.tokens.iter().filter(|token| token.kind != Kind::Function).collect();
    let held: Vec<Vec<f32>> =
        shortlist.iter().map(|source| tokens.iter().map(|token| source.statement.holds(token)).collect()).collect();
    let mut covered = vec![0.0; tokens.len()];
    let gain = |row: usize, covered: &[f32], facts: f32| -> f32 {
        let gains = tokens.iter().zip(&held[row]).zip(covered);
        let weight = |token: &Token| token.weight * if token.kind == Kind::Content { 1.0 } else { facts };
        gains.map(|((token, held), covered)| weight(token) * (held - covered).max(0.0)).sum()
    };
    let total: f32 = tokens.iter().map(|token| token.weight).sum();
    let closeness = |row: usize| {
        let is_quoted = shortlist[row].statement.has_words_of(claim);
        f32::from(is_quoted) + 0.6 * cosines[row] + gain(row, &covered, 0.5) / total.max(f32::EPSILON)
    };
    let mut scores: Vec<f32> = (0..shortlist.len()).map(closeness).collect();
    let mut support = Vec::new();
    while let Some(&row) = highest(&scores, 1).first().filter(|_| support.len() < MOST_SUPPORT) {
        support.push(shortlist[row].clone());
        covered.iter_mut().zip(&held[row]).for_each(|(covered, held)| *covered = held.max(*covered));
        for (row, score) in scores.iter_mut().enumerate() {
            let (words, all) = (gain(row, &covered, 0.0), gain(row, &covered, 0.5));
            *score = if words >= 0.7 * LEAST_GAIN && all >= LEAST_GAIN { all } else { 0.0 };
        }
    }
    support
}
