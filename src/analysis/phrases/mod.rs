//! Key phrases, and labels made of them, without the encoder.

use rustc_hash::FxHashMap;

use crate::document::{Document, SentenceId, TermId};

/// A short label for each group of sentences; no two are alike.
pub fn label_groups(document: &Document, groups: &[&[SentenceId]]) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for group in groups {
        let mut scores: FxHashMap<String, f32> = FxHashMap::default();
        for &id in *group {
            let text = document.clean_text(id);
            let words = document.terms.words(&text);
            for run in words.split(|word| word.stop).filter(|run| (1..=4).contains(&run.len())) {
                let rarity = |term: TermId| {
                    (1.0 + document.sentences.len() as f32 / document.terms.sentence_frequency(term) as f32).ln()
                };
                let phrase = &text[run[0].bytes.start..run[run.len() - 1].bytes.end];
                let score: f32 = run.iter().filter_map(|word| word.term).map(rarity).sum();
                *scores.entry(phrase.to_owned()).or_default() += score.sqrt();
            }
        }
        let unused = scores.into_iter().filter(|(phrase, _)| !labels.contains(phrase));
        let best = unused.max_by(|a, b| a.1.total_cmp(&b.1).then_with(|| b.0.cmp(&a.0)));
        labels.push(best.map_or_else(|| format!("Theme {}", labels.len() + 1), |(phrase, _)| phrase));
    }
    labels
}
