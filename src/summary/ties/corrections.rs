//! Statements that the text goes on to reverse or limit.

use std::ops::Range;

use super::cues::{Cue, CueSet, Cues};
use super::openings::refers;
use crate::document::{BlockKind, Document, SentenceId, TextKind};

/// A belief may be spelled out for a sentence or two before it is put right.
const REACH: usize = 3;
const EXCEPTION_REACH: usize = 8;
const MOST_TERMS: usize = 64;

pub fn correction(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let believed = cues.of(document, id).has(Cue::Belief);
    let section = document.block_of(id).section;
    let later = (id + 1..document.sentences.len()).take(REACH);
    let mut later = later.take_while(|&other| document.block_of(other).section == section && document.is_prose(other));
    if believed {
        return later.find(|&other| corrects_belief(document, cues, id, other));
    }
    later.next().filter(|&next| corrects(document, cues, id, next))
}

/// An exception to a whole passage, in it or straight after it: "This section does not apply to annual plans."
pub fn exception(document: &Document, cues: &Cues, id: SentenceId, passage: Range<SentenceId>) -> Option<SentenceId> {
    let within = (id + 1..passage.end).take(EXCEPTION_REACH);
    let after = (passage.end < document.sentences.len())
        .then_some(passage.end)
        .filter(|&after| document.block_of(after).kind == BlockKind::Paragraph);
    within.chain(after).find(|&other| {
        document.block_of(other).section == document.block_of(id).section && excepts(document, cues.of(document, other))
    })
}

pub fn excepts(document: &Document, found: CueSet) -> bool {
    is_exposition(document) && found.has(Cue::Surveys) && found.has(Cue::Limits)
}

fn is_exposition(document: &Document) -> bool {
    !matches!(document.kind, TextKind::Conversation | TextKind::Narrative)
}

fn corrects_belief(document: &Document, cues: &Cues, belief: SentenceId, other: SentenceId) -> bool {
    let found = cues.of(document, other);
    let turns = found.has_any(&[Cue::Contrasts, Cue::But, Cue::Denies, Cue::Update]);
    let negates = found.has(Cue::Negates) && !cues.of(document, belief).has(Cue::Negates);
    let (adjacent, related) = (other == belief + 1, || same_subject(document, cues, belief, other));
    found.has(Cue::Refutes)
        || (adjacent && (limits(document, found) || undoes(document, found, other)))
        || (turns && (adjacent || related()))
        || (negates && adjacent && related())
}

fn corrects(document: &Document, cues: &Cues, id: SentenceId, next: SentenceId) -> bool {
    let found = cues.of(document, next);
    if found.has(Cue::Refutes) || limits(document, found) || undoes(document, found, next) {
        return true;
    }
    let together = document.sentences[id].block == document.sentences[next].block;
    let negates = found.has(Cue::Negates);
    if !found.has_any(&[Cue::Denies, Cue::Contrasts, Cue::But]) {
        // The same words again, with a "not".
        let terms = document.terms.of(id);
        let repeated = || terms.iter().take(MOST_TERMS).filter(|term| document.terms.of(next).contains(term)).count();
        return negates
            && together
            && !cues.of(document, id).has(Cue::Negates)
            && 3 * repeated() >= 2 * terms.len().max(3);
    }
    let related = same_subject(document, cues, id, next);
    if found.has(Cue::Denies) {
        related || found.has_any(&[Cue::Contrasts, Cue::But])
    } else if found.has(Cue::Contrasts) {
        (related && together) || (negates && (related || together))
    } else {
        // Speech and fiction turn on "but" at every other breath.
        negates && related && is_exposition(document)
    }
}

/// "This right ends after thirty days."
pub fn limits(document: &Document, found: CueSet) -> bool {
    is_exposition(document) && found.has(Cue::Resumes) && found.has(Cue::Limits) && !found.has(Cue::Stands)
}

/// "It has been moved to May."
fn undoes(document: &Document, found: CueSet, id: SentenceId) -> bool {
    is_exposition(document) && found.has(Cue::Undoes) && points_back(document, id)
}

fn points_back(document: &Document, id: SentenceId) -> bool {
    let text = document.clean_text(id).to_lowercase();
    let mut opening = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(4);
    opening.any(|word| matches!(word, "it" | "they" | "that" | "this" | "these" | "he" | "she"))
}

fn same_subject(document: &Document, cues: &Cues, id: SentenceId, other: SentenceId) -> bool {
    let terms = document.terms.of(id);
    document.terms.of(other).iter().take(MOST_TERMS).any(|term| terms.contains(term))
        || refers(document, other, cues.of(document, other))
        || points_back(document, other)
}
