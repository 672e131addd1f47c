//! The words over a sentence that turn it round: "must not:", "Myths", "Removed". Every view that shows or reads a
//! sentence by itself takes them along.

use super::cues::{Cue, plain_words};
use super::headings::as_lead;
use super::{Tie, Ties, openings};
use crate::analysis::exhibits;
use crate::analysis::phrases::ending;
use crate::document::{BlockKind, Document, SentenceId};

const MOST_CHARACTERS: usize = 160;
/// In a longer lead-in, "removed" or "mistakes" may be about anything.
const LONGEST_LABEL: usize = 12;

pub struct Reversal {
    /// Ready to stand before the sentence.
    pub words: String,
    /// The sentence that they come from.
    pub source: SentenceId,
    pub is_heading: bool,
    /// The sentence is an entry of a list, all of which is turned round. Prose may go on to other things.
    pub is_certain: bool,
    /// What it governs is not to be done.
    pub bans: bool,
}

/// Why the text does not stand behind one of its sentences.
#[derive(Clone, Copy)]
pub enum Doubt {
    Asked,
    /// It is a rumour, or the error that a correction names.
    Disowned,
    TakenBack(SentenceId),
    /// It is a motion, and this is its verdict.
    Defeated(SentenceId),
}

impl Ties {
    pub fn doubt(&self, document: &Document, id: SentenceId) -> Option<Doubt> {
        let has = |id, cue| self.cues.of(document, id).has(cue);
        let takes_back = |&later: &SentenceId| has(id, Cue::Belief) || has(later, Cue::Undoes);
        let correction = || self.needed_as(document, id, Tie::Correction).filter(takes_back);
        let defeat = self.needed_as(document, id, Tie::Verdict).filter(|&verdict| has(verdict, Cue::Fails));
        (defeat.map(Doubt::Defeated))
            .or_else(|| self.overturned_by(document, id).or_else(correction).map(Doubt::TakenBack))
            .or_else(|| openings::asks(document, id).then_some(Doubt::Asked))
            .or_else(|| has(id, Cue::Disowns).then_some(Doubt::Disowned))
    }

    pub fn reversal(&self, document: &Document, id: SentenceId) -> Option<Reversal> {
        let is_entry = self.is_entry(document, document.sentences[id].block);
        let lead_ins = std::iter::successors(self.lead_in(document, id), |&inner| self.lead_in(document, inner));
        let headings = self.headings(document, id).iter().rev().map(|&at| document.sections[at].sentences.start);
        let Some(governor) = lead_ins.chain(headings).find(|&it| self.turns_round(document, it, is_entry)) else {
            let source = openings::disclaimer(document, &self.cues, id)?;
            let words = document.clean_text(source).split_inclusive(':').next()?.to_owned();
            return Some(Reversal { words, source, is_heading: false, is_certain: false, bans: false });
        };
        let (block, text) = (document.block_of(governor), document.clean_text(governor));
        let is_heading = block.kind == BlockKind::Heading;
        let title = document.sections[block.section].title.as_deref().filter(|_| is_heading);
        let words = as_lead(&ending(title.unwrap_or(&text).trim_end_matches([':', '：']), MOST_CHARACTERS));
        let bans = is_entry && self.cues.of(document, governor).has(Cue::Bans);
        Some(Reversal { words, source: governor, is_heading, is_certain: is_entry, bans })
    }

    /// Unless the sentence holds them itself.
    pub fn reversing_words(&self, document: &Document, id: SentenceId) -> Option<String> {
        self.reversal(document, id).map(|it| it.words).filter(|words| !document.clean_text(id).starts_with(words))
    }

    /// The sentence as it must read by itself: after what turns it round, unless that is `excluded`, and after its speaker.
    pub fn standalone(&self, document: &Document, id: SentenceId, excluded: &[bool]) -> String {
        let reversal = self.reversing_words(document, id).filter(|_| !self.loses_reversal(document, id, excluded));
        let text = exhibits::shown(document, id);
        let speaker = document.block_of(id).speaker.as_ref().map(|name| format!("{name}:"));
        Vec::from_iter([reversal, speaker, Some(text.into_owned())].into_iter().flatten()).join(" ")
    }

    /// Whether the words that turn the sentence round are among the `excluded` ones.
    pub fn loses_reversal(&self, document: &Document, id: SentenceId, excluded: &[bool]) -> bool {
        self.reversal(document, id).is_some_and(|reversal| excluded.get(reversal.source) == Some(&true))
    }

    fn turns_round(&self, document: &Document, governor: SentenceId, is_entry: bool) -> bool {
        let found = self.cues.of(document, governor);
        if found.has(Cue::Affirms) || !found.has_any(&[Cue::Reverses, Cue::Bans, Cue::Negates]) {
            return false;
        }
        let words = plain_words(document, governor);
        let clause = words.rfind(',').unwrap_or(0);
        let marks = || self.cues.find(&words).filter(|(_, place)| place.start >= clause);
        let first = |wanted: Cue| marks().filter(|(cue, _)| *cue == wanted).map(|(_, place)| place.start).min();
        // "If your card is rejected:" only says when, unlike "If in doubt do not:".
        let ends_in_denial = marks().any(|(cue, place)| cue == Cue::Negates && &words[place.end..] == "$ ");
        let turns = [Cue::Reverses, Cue::Bans, Cue::Negates].into_iter().filter_map(first).min();
        if first(Cue::Hedges).zip(turns).is_some_and(|(hedge, turn)| hedge < turn) && !ends_in_denial {
            return false;
        }
        let labels = found.has(Cue::Reverses) && document.sentences[governor].words <= LONGEST_LABEL;
        labels || (is_entry && (found.has(Cue::Bans) || first(Cue::Negates).is_some()))
    }
}
