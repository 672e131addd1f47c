//! The sentences that a summary may quote.

use super::salience::{Cue, Surface};
use crate::document::{Document, SentenceId, TextKind};

/// Prose that says something. The bar drops by steps, so that any text has a candidate.
pub fn candidates(document: &Document, surfaces: &[Surface]) -> Vec<SentenceId> {
    let says_something = |id: SentenceId| {
        let (terms, words) = (document.terms.of(id).len(), document.sentences[id].words);
        if document.kind == TextKind::Conversation {
            let content = terms.saturating_sub(surfaces[id].count(Cue::Filler) + surfaces[id].count(Cue::Courtesy));
            words >= 3 && (content >= 2 || (content == 1 && words <= 6 && terms <= 2))
        } else {
            terms >= 2 || (terms == 1 && words >= 4)
        }
    };
    let has_words = |id: SentenceId| document.sentences[id].words > 0;
    let bars: [&dyn Fn(SentenceId) -> bool; 4] = [
        &|id| document.is_prose(id) && says_something(id),
        &|id| document.is_prose(id) && has_words(id),
        &has_words,
        &|_| true,
    ];
    let passing = |bar: &&dyn Fn(SentenceId) -> bool| (0..document.sentences.len()).filter(|&id| bar(id)).collect();
    bars.iter().map(passing).find(|found: &Vec<SentenceId>| !found.is_empty()).unwrap_or_default()
}
