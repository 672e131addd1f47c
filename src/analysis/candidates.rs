//! The sentences that a summary may quote.

use crate::document::{Document, SentenceId, TextKind};

/// Prose that says something. The bar drops by steps, so that any text has a candidate.
pub fn candidates(document: &Document) -> Vec<SentenceId> {
    let least_terms = if document.kind == TextKind::Conversation { 3 } else { 2 };
    let has_words = |id: SentenceId| document.sentences[id].words > 0;
    let bars: [&dyn Fn(SentenceId) -> bool; 4] = [
        &|id| document.is_prose(id) && document.terms.of(id).len() >= least_terms,
        &|id| document.is_prose(id) && has_words(id),
        &has_words,
        &|_| true,
    ];
    let passing = |bar: &&dyn Fn(SentenceId) -> bool| (0..document.sentences.len()).filter(|&id| bar(id)).collect();
    bars.iter().map(passing).find(|found: &Vec<SentenceId>| !found.is_empty()).unwrap_or_default()
}
