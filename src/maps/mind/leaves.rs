//! What a leaf says. It may stand far from its sentence's neighbours, so it takes along the few words that it needs.

use crate::analysis::phrases::shorten;
use crate::analysis::{Analysis, exhibits, lists};
use crate::document::{Document, SentenceId};
use crate::summary::{Tie, Ties};

const MAX_SENTENCE_CHARS: usize = 400;
/// A longer lead-in or correction has a leaf of its own.
const MOST_WORDS_TAKEN_ALONG: usize = 8;

pub fn label(analysis: &Analysis, ties: &Ties, id: SentenceId) -> String {
    let document = &*analysis.document;
    let text = |id| shorten(&exhibits::shown(document, id), MAX_SENTENCE_CHARS);
    // A heading that turns the sentence round is a node above it.
    let by_lead_in = ties.reversal(document, id).is_some_and(|reversal| !reversal.is_heading);
    let reversal = ties.reversing_words(document, id).filter(|_| by_lead_in);
    let opening = reversal.or_else(|| opening(document, ties, id).map(text));
    let speaker = document.block_of(id).speaker.as_ref().map(|name| format!("{name}:"));
    let mut label = Vec::from_iter([opening, speaker, Some(text(id))].into_iter().flatten());
    match last_word(analysis, ties, id) {
        Some(last) => label.push(text(last)),
        None => label.extend(slight_sequel(analysis, ties, id)),
    }
    label.join(" ")
}

/// Whether the sentence is part of another's leaf, and so needs none of its own.
pub fn is_taken_along(analysis: &Analysis, ties: &Ties, id: SentenceId) -> bool {
    let document = &*analysis.document;
    let settles = |earlier| {
        is_mapped(analysis, earlier)
            && opening(document, ties, id) != Some(earlier)
            && last_word(analysis, ties, earlier) == Some(id)
    };
    (is_mapped(analysis, id + 1) && opening(document, ties, id + 1) == Some(id))
        || ties.motion(document, id).or(id.checked_sub(1)).is_some_and(settles)
}

fn is_mapped(analysis: &Analysis, id: SentenceId) -> bool {
    analysis.candidates.binary_search(&id).is_ok()
}

/// The verdict on its motion, or the few words that answer it or take it back at once: "It was unrelated."
fn last_word(analysis: &Analysis, ties: &Ties, id: SentenceId) -> Option<SentenceId> {
    let document = &*analysis.document;
    let is_brief = |&next: &SentenceId| next == id + 1 && document.sentences[next].words <= MOST_WORDS_TAKEN_ALONG;
    let reply = || ties.needed_as(document, id, Tie::Reply).filter(|&reply| !is_mapped(analysis, reply));
    let correction = || ties.needed_as(document, id, Tie::Correction).or_else(reply).filter(is_brief);
    let is_last = |&other: &SentenceId| {
        document.block_of(other).speaker.is_none() && ties.of(document, other).iter().all(|need| need.0 < other)
    };
    ties.needed_as(document, id, Tie::Verdict).or_else(|| correction().filter(is_last))
}

/// The items that it announces, where those are too slight for leaves: "Finland, Norway, Australia".
fn slight_sequel(analysis: &Analysis, ties: &Ties, id: SentenceId) -> Option<String> {
    let document = &*analysis.document;
    let items = (id + 1..document.sentences.len()).take_while(|&item| ties.lead_in(document, item) == Some(id));
    let items = items.take(MAX_SENTENCE_CHARS).filter(|&item| !is_mapped(analysis, item));
    let items = Vec::from_iter(items.map(|item| document.clean_text(item))).join(", ");
    (!items.is_empty()).then(|| shorten(&items, MAX_SENTENCE_CHARS))
}

/// The short lead-in of an item, or the question to which it says yes or no.
fn opening(document: &Document, ties: &Ties, id: SentenceId) -> Option<SentenceId> {
    let is_short = |&other: &SentenceId| document.sentences[other].words <= MOST_WORDS_TAKEN_ALONG;
    let announces = |&other: &SentenceId| lists::announces(&document.clean_text(other));
    let opens_block = document.block_of(id).sentences.start == id;
    let lead_in = ties.lead_in(document, id).filter(|_| opens_block).filter(is_short).filter(announces);
    lead_in.or_else(|| ties.question(document, id))
}
