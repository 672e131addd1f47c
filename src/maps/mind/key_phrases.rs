//! The document's key phrases: ranked by shape, place and frequency, then the best of them by meaning.

use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::phrases::{Phrase, PhraseId, Phrases, shorten};
use crate::document::SentenceId;
use crate::embed::TextRole;
use crate::engine::{Job, Pace};

const RETURNED: usize = 20;
const SHORTLIST: usize = 36;
const GIST_CHARS: usize = 600;
/// A phrase that means much the same as these names no subject.
const EMPTY_PHRASES: [&str; 6] =
    ["important result", "general approach", "good example", "main advantage", "practical aspects", "various things"];

/// Best first. Without an `encoder`, meaning is left out.
pub async fn rank(
    analysis: &Analysis,
    sentences: &[SentenceId],
    phrases: &Phrases,
    encoder: Option<Job<'_>>,
    pace: &Pace<'_>,
) -> Result<Vec<PhraseId>> {
    let document = &*analysis.document;
    // In an abstract nearly every phrase stands once; in a report, what matters recurs.
    let recurrence = (0.35 * (sentences.len() as f32 / 4.0).ln()).clamp(0.2, 1.0);
    let title = document.terms.of_text(document.title.as_deref().unwrap_or(""));
    let score = |phrase: &Phrase| {
        let place = sentences.partition_point(|&id| id < phrase.first) as f32;
        let titular = phrase.terms.iter().all(|term| title.contains(term));
        let frequency = recurrence * (phrase.count as f32).ln();
        phrase.shape() + frequency + 0.4 * (-place / 3.0).exp() + 0.6 * f32::from(titular)
    };
    let mut ranked: Vec<(f32, PhraseId)> = Vec::new();
    for (id, phrase) in phrases.all().iter().enumerate() {
        pace.step().await?;
        let score = score(phrase);
        ranked.insert(ranked.partition_point(|better| better.0 >= score), (score, id));
        ranked.truncate(SHORTLIST);
    }
    if let Some(job) = encoder.filter(|_| ranked.len() > 1) {
        weigh_by_meaning(analysis, sentences, phrases, &mut ranked, job).await?;
    }

    let mut chosen = Vec::new();
    while chosen.len() < RETURNED && !ranked.is_empty() {
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (_, id) = ranked.remove(0);
        chosen.push(id);
        let best = &phrases.all()[id];
        for (score, other) in &mut ranked {
            let other = &phrases.all()[*other];
            if other.nests(best) {
                *score -= if other.is_whole() && best.is_whole() { 0.2 } else { 1.0 };
            }
        }
    }
    Ok(chosen)
}

async fn weigh_by_meaning(
    analysis: &Analysis,
    sentences: &[SentenceId],
    phrases: &Phrases,
    ranked: &mut [(f32, PhraseId)],
    job: Job<'_>,
) -> Result<()> {
    let gist = gist(analysis, sentences);
    let mut texts: Vec<&str> = ranked.iter().map(|&(_, id)| phrases.all()[id].text.as_str()).collect();
    texts.push(&gist);
    texts.extend(EMPTY_PHRASES);
    let vectors = job.encode(&texts, TextRole::Passage).await?;
    let (gist_row, backbone) = (ranked.len(), &analysis.backbone);
    let emptiness = vectors.centroid(gist_row + 1..vectors.len());
    for (row, (score, id)) in ranked.iter_mut().enumerate() {
        // A key phrase is the point of some sentence.
        let nearest = (0..backbone.vectors.len())
            .map(|member| backbone.vectors.dot(member, vectors.row(row)))
            .fold(0.0, f32::max);
        // More words raise any cosine.
        let length = 0.35 * phrases.all()[*id].words.saturating_sub(3) as f32;
        *score += 1.4 * vectors.cosine(row, gist_row) + 0.9 * nearest - 5.0 * vectors.dot(row, &emptiness) - length;
    }
    Ok(())
}

/// The title and the most salient sentences, as one text.
fn gist(analysis: &Analysis, sentences: &[SentenceId]) -> String {
    let document = &*analysis.document;
    let mut best = sentences.to_vec();
    best.select_nth_unstable_by(3.min(sentences.len() - 1), |&a, &b| {
        analysis.salience[b].total_cmp(&analysis.salience[a]).then(a.cmp(&b))
    });
    best.truncate(4);
    best.sort_unstable();
    let mut parts: Vec<String> = document.title.iter().cloned().collect();
    parts.extend(best.into_iter().map(|id| shorten(&document.clean_text(id), GIST_CHARS)));
    shorten(&parts.join(" "), GIST_CHARS)
}
