//! Reads the sentences that settle something, and what each is about.

use rustc_hash::FxHashSet;

use super::cues::{Cue, Cues, plain_words};
use super::decisions::is_talk;
use super::english::{EMPTY_WORDS, NUMBERED};
use super::openings::asks;
use crate::document::{Document, SentenceId, TermId, Word};

/// How many terms around its cue name what a ruling is about.
const MATTER_TERMS: usize = 4;
/// How far from its cue, in bytes, a ruling names its matter.
const MATTER_REACH: usize = 60;
/// How far back a ruling looks for its subject.
const SUBJECT_REACH: usize = 4;

/// A sentence that settles a matter.
pub struct Ruling {
    pub id: SentenceId,
    /// It gives something up or replaces it.
    pub overturns: bool,
    /// It merely says when or how much something will be, which overtakes only another date or sum.
    pub only_schedules: bool,
    /// The sentence that names the matter, where the ruling only says "let's drop it".
    pub subject: Option<SentenceId>,
    pub matter: Vec<TermId>,
    /// The matter is a word and its number, such as "amendment 3".
    pub numbered: bool,
}

impl Ruling {
    pub fn may_concern(&self, terms: &[TermId]) -> bool {
        !self.numbered || self.matter.iter().all(|term| terms.contains(term))
    }
}

pub struct RulingReader {
    empty: FxHashSet<TermId>,
    numbered: Vec<TermId>,
}

impl RulingReader {
    pub fn new(document: &Document) -> Self {
        let terms = |words: &str| document.terms.words(words).into_iter().filter_map(|word| word.term);
        Self { empty: terms(EMPTY_WORDS).collect(), numbered: terms(NUMBERED).collect() }
    }

    pub fn read(&self, document: &Document, cues: &Cues, id: SentenceId) -> Option<Ruling> {
        let found = cues.of(document, id);
        let mut settling: &[Cue] =
            if is_talk(document) { &[Cue::Decides, Cue::Drops, Cue::Revokes] } else { &[Cue::Revokes] };
        let has_figure = || found.has(Cue::Date) || document.clean_text(id).contains(|c: char| c.is_ascii_digit());
        let only_schedules = is_talk(document) && !found.has_any(settling) && found.has(Cue::Commits) && has_figure();
        if only_schedules {
            settling = &[Cue::Commits];
        }
        if !found.has_any(settling) || asks(document, id) {
            return None;
        }
        let words = plain_words(document, id);
        let places: Vec<_> = cues.find(&words).collect();
        let (_, cue) = places.iter().find(|(cue, _)| settling.contains(cue))?;
        if places.iter().any(|(other, place)| *other == Cue::Hedges && place.start <= cue.start) {
            return None;
        }
        let is_cue = |at: usize| places.iter().any(|(cue, place)| settling.contains(cue) && place.contains(&at));
        let all = document.terms.words(&words);
        let is_numbered = |pair: &&[Word]| {
            pair[0].term.is_some_and(|term| self.numbered.contains(&term))
                && words[pair[1].bytes.clone()].starts_with(|c: char| c.is_ascii_digit())
        };
        let number = all.windows(2).find(is_numbered).and_then(|pair| Some([pair[0].term?, pair[1].term?]));
        let named = all.iter().filter(|word| !is_cue(word.bytes.start));
        let mut named: Vec<_> = named.filter_map(|word| Some((word.bytes.start, word.term?))).collect();
        named.retain(|(_, term)| !self.empty.contains(term));
        // The object of a verb follows it more often than not.
        let distance = |at: usize| if at >= cue.start { at.saturating_sub(cue.end) } else { 3 * (cue.start - at) / 2 };
        named.retain(|&(at, _)| distance(at) <= MATTER_REACH);
        named.sort_by_key(|&(at, _)| distance(at));
        let mut matter = self.matter(document, named.iter().map(|&(_, term)| term));
        let mut subject = None;
        let leans = found.has(Cue::Decides) || points_back(&words[cue.start..]);
        if !only_schedules && matter.is_empty() && leans {
            let earlier = (id.saturating_sub(SUBJECT_REACH)..id).rev().filter(|&other| document.is_prose(other));
            let names = |other: SentenceId| self.matter(document, document.terms.of(other).iter().copied());
            let mut earlier =
                earlier.filter(|&other| document.terms.of(other).iter().any(|term| !self.empty.contains(term)));
            let proposal = earlier.clone().find(|&other| cues.of(document, other).has(Cue::Proposes));
            subject = proposal.or_else(|| earlier.next());
            matter = names(subject?);
        }
        if let Some(number) = number {
            matter = number.to_vec();
        }
        let overturns = only_schedules || found.has_any(&[Cue::Drops, Cue::Revokes, Cue::Negates]);
        Some(Ruling { id, overturns, only_schedules, subject, matter, numbered: number.is_some() })
    }

    /// The first few terms that could tell one matter from another: said elsewhere too, but not everywhere.
    fn matter(&self, document: &Document, terms: impl Iterator<Item = TermId>) -> Vec<TermId> {
        let telling = 2..=(document.sentences.len() / 25).max(10);
        let mut matter = Vec::new();
        for term in terms.filter(|term| !self.empty.contains(term)).take(2 * MATTER_TERMS) {
            let tells = telling.contains(&document.terms.sentence_frequency(term));
            if tells && matter.len() < MATTER_TERMS && !matter.contains(&term) {
                matter.push(term);
            }
        }
        matter
    }
}

fn points_back(words: &str) -> bool {
    words.split(' ').take(6).any(|word| matches!(word, "it" | "that" | "this" | "them"))
}
