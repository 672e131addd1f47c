//! Motions in minutes, and their verdicts, which name no matter: "Carried.", "Motion defeated, 1 to 3."

use super::cues::{Cue, Cues, plain_words};
use super::decisions::is_talk;
use crate::document::{BlockKind, Document, SentenceId, TextKind};

/// How many sentences of debate may be minuted between the two.
const REACH: usize = 16;
/// A longer sentence that opens on "Approved" or "Lost" goes on to say something else.
const MOST_WORDS: usize = 16;
const LEAST_MOTION_WORDS: usize = 4;
const MOST_WORDS_OF_NAMES: usize = 8;

pub fn verdict(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    if !is_motion(document, cues, id) {
        return None;
    }
    let section = document.block_of(id).section;
    // A verdict in capitals is read as a heading.
    let on_the_item = |&other: &SentenceId| {
        document.block_of(other).section == section
            || (motion(document, cues, other).is_some() && document.block_of(other - 1).section == section)
    };
    let later = (id + 1..document.sentences.len()).take(REACH).take_while(on_the_item);
    let verdicts = later.filter(|&other| is_verdict(document, cues, other));
    // Of several, the first may be on an amendment. With only one, all that was proposed shares it.
    let own = verdicts.clone().find(|&verdict| motion(document, cues, verdict) == Some(id));
    own.or_else(|| verdicts.clone().next())
}

/// The motion that was made "instead" of a defeated one.
pub fn replacement(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let defeat = verdict(document, cues, id).filter(|&verdict| cues.of(document, verdict).has(Cue::Fails))?;
    let next = Some(defeat + 1).filter(|&next| next < document.sentences.len() && is_motion(document, cues, next))?;
    cues.of(document, next).has(Cue::Drops).then_some(next)
}

/// What a verdict is on: the nearest motion that has none yet, or else the sentence before it.
pub fn motion(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    if !is_verdict(document, cues, id) {
        return None;
    }
    let before =
        id.checked_sub(1).filter(|&before| document.block_of(before).source == document.block_of(id).source)?;
    let section = document.block_of(before).section;
    let earlier = (id.saturating_sub(REACH)..id).rev().take_while(|&other| document.block_of(other).section == section);
    let mut settled = 0;
    for other in earlier.clone() {
        if is_verdict(document, cues, other) {
            settled += 1;
        } else if is_motion(document, cues, other) {
            if settled == 0 {
                return Some(other);
            }
            settled -= 1;
        }
    }
    earlier.clone().find(|&other| is_motion(document, cues, other)).or(document.is_prose(before).then_some(before))
}

fn is_verdict(document: &Document, cues: &Cues, id: SentenceId) -> bool {
    // "If the motion fails" is no verdict, and "deferred until May" is.
    let is_supposed = || {
        let words = plain_words(document, id);
        let marks = cues.find(&words).filter(|found| matches!(found.0, Cue::Hedges | Cue::Verdict));
        marks.min_by_key(|found| found.1.start).is_some_and(|found| found.0 == Cue::Hedges)
    };
    is_minuted(document, id)
        && document.sentences[id].words <= MOST_WORDS
        && cues.of(document, id).has(Cue::Verdict)
        && !is_supposed()
        && (document.is_prose(id) || !document.clean_text(id).contains(char::is_lowercase))
}

fn is_motion(document: &Document, cues: &Cues, id: SentenceId) -> bool {
    is_minuted(document, id)
        && document.is_prose(id)
        && document.sentences[id].words >= LEAST_MOTION_WORDS
        && cues.of(document, id).has(Cue::Moves)
        && !is_verdict(document, cues, id)
        && !names_mover(document, cues, id)
}

/// "Proposed by Ada Lee, seconded by Bo Ek."
pub fn names_mover(document: &Document, cues: &Cues, id: SentenceId) -> bool {
    is_minuted(document, id)
        && document.sentences[id].words <= MOST_WORDS_OF_NAMES
        && cues.of(document, id).has(Cue::Seconds)
        && !cues.of(document, id).has(Cue::Verdict)
}

/// What people say to one another is settled by [`super::decisions`].
fn is_minuted(document: &Document, id: SentenceId) -> bool {
    let spoken = is_talk(document) && document.block_of(id).kind == BlockKind::Turn;
    !spoken && document.kind != TextKind::Narrative
}
