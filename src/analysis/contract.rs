//! The main terms of a contract. They are long, and in words that the rest of it does not use, so no ranking finds them.

use super::salience::{Cue, Surface};
use crate::document::SentenceId;

/// A contract names itself in one sentence of so many. An article about one does so only now and then.
const SENTENCES_PER_MENTION: usize = 15;
const LEAST_MENTIONS: usize = 3;
/// What a party gets, what it pays, how it ends, and who bears a loss.
const TERMS: [Cue; 4] = [Cue::Grant, Cue::Payment, Cue::Termination, Cue::Liability];

/// The sentence that first lays down each term, as those after it qualify it. Empty for any other kind of text.
pub fn main_terms(candidates: &[SentenceId], surfaces: &[Surface]) -> Vec<SentenceId> {
    let with = |cue| candidates.iter().copied().filter(move |&id| surfaces[id].has(cue));
    if with(Cue::Contract).count() < LEAST_MENTIONS.max(candidates.len() / SENTENCES_PER_MENTION) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for term in TERMS {
        found.extend(with(term).find(|id| !surfaces[*id].has(Cue::Definition) && !found.contains(id)));
    }
    found
}
