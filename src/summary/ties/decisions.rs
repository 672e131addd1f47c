//! What was proposed, what became of it, and what led there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cues::{Cue, Cues, plain_words};
use super::english::{EMPTY_WORDS, NUMBERED};
use super::openings::asks;
use crate::document::{Document, SentenceId, TermId, TextKind, Word};

/// How many terms around its cue name what a ruling is about.
const MATTER_TERMS: usize = 4;
/// How far back a ruling looks for its subject, and for its grounds.
const SUBJECT_REACH: usize = 4;
const GROUNDS_REACH: usize = 12;
const DEBATE_REACH: usize = 400;
/// Within this many sentences, fewer shared words show that two speak of one matter.
const NEAR: usize = 40;
/// How far from its cue, in bytes, a ruling names its matter.
const MATTER_REACH: usize = 60;
/// Only so many of the latest rulings on a term are weighed.
const DEPTH: usize = 32;

/// A sentence that settles a matter.
pub struct Ruling {
    pub id: SentenceId,
    /// It gives something up or replaces it.
    pub overturns: bool,
    /// The sentence that names the matter, where the ruling only says "let's drop it".
    pub subject: Option<SentenceId>,
    matter: Vec<TermId>,
    /// The matter is a word and its number, such as "amendment 3".
    pub numbered: bool,
}

impl Ruling {
    fn may_concern(&self, terms: &[TermId]) -> bool {
        !self.numbered || self.matter.iter().all(|term| terms.contains(term))
    }
}

pub struct Decisions {
    /// In the document's order.
    rulings: Vec<Ruling>,
    /// For each term, the rulings about it.
    about: FxHashMap<TermId, Vec<usize>>,
    empty: FxHashSet<TermId>,
    numbered: Vec<TermId>,
}

impl Decisions {
    pub fn new(document: &Document, cues: &Cues) -> Self {
        let terms = |words: &str| document.terms.words(words).into_iter().filter_map(|word| word.term);
        let mut decisions = Self {
            rulings: Vec::new(),
            about: FxHashMap::default(),
            empty: terms(EMPTY_WORDS).collect(),
            numbered: terms(NUMBERED).collect(),
        };
        for id in (0..document.sentences.len()).filter(|&id| document.is_prose(id)) {
            let Some(ruling) = decisions.read_ruling(document, cues, id) else { continue };
            for &term in &ruling.matter {
                decisions.about.entry(term).or_default().push(decisions.rulings.len());
            }
            decisions.rulings.push(ruling);
        }
        decisions
    }

    pub fn ruling(&self, id: SentenceId) -> Option<&Ruling> {
        self.rulings.binary_search_by_key(&id, |ruling| ruling.id).ok().map(|place| &self.rulings[place])
    }

    /// The last word on the sentence's matter, if that comes later.
    pub fn outcome(&self, document: &Document, cues: &Cues, id: SentenceId) -> Option<&Ruling> {
        let found = cues.of(document, id);
        let own = self.ruling(id);
        let mut terms = document.terms.of(id).to_vec();
        terms.extend(own.iter().flat_map(|ruling| &ruling.matter));
        terms.sort_unstable();
        terms.dedup();
        let written = !is_talk(document);
        let least_match = |later: &Ruling| {
            let drops = cues.of(document, later.id).has_any(&[Cue::Drops, Cue::Revokes]);
            let near = later.id - id <= NEAR;
            match own {
                _ if written => 0.5,
                // A decision that is only restated has not been overtaken.
                Some(own) if own.overturns == later.overturns => 0.5,
                _ if own.is_some() || found.has(Cue::Proposes) => {
                    if near {
                        0.3
                    } else {
                        0.5
                    }
                }
                _ if found.has(Cue::Commits) && later.overturns => {
                    if near {
                        0.3
                    } else {
                        0.5
                    }
                }
                _ if found.has(Cue::Commits) && near => 0.6,
                _ if drops => 0.75,
                _ => f32::INFINITY,
            }
        };
        let places = terms.iter().filter_map(|term| self.about.get(term));
        let later = places.flat_map(|places| places.iter().rev().take(DEPTH)).map(|&place| &self.rulings[place]);
        let matches: Vec<(&Ruling, f32)> = later
            .filter(|ruling| ruling.id > id && ruling.may_concern(&terms))
            .map(|ruling| (ruling, share_held(document, &ruling.matter, &terms)))
            .filter(|&(ruling, share)| share >= least_match(ruling))
            .filter(|(ruling, _)| !written || speaks_of_the_same(document, id, ruling, &terms))
            .collect();
        let best = matches.iter().map(|found| found.1).fold(0.0, f32::max);
        matches.into_iter().filter(|found| found.1 >= 0.6 * best).map(|found| found.0).max_by_key(|ruling| ruling.id)
    }

    /// The nearest proposal and the nearest reason that came before a ruling and share its matter.
    pub fn grounds(&self, document: &Document, cues: &Cues, ruling: &Ruling) -> Vec<SentenceId> {
        if ruling.numbered {
            // A number tells the reader nothing: the first sentence to describe the matter does.
            let describes = |&id: &SentenceId| {
                let terms = document.terms.of(id);
                terms.len() >= 7
                    && terms.windows(2).any(|pair| pair == ruling.matter)
                    && !cues.of(document, id).has(Cue::Aside)
            };
            let mut described = (ruling.id.saturating_sub(DEBATE_REACH)..ruling.id).filter(describes);
            let effect = described.clone().find(|&id| cues.of(document, id).has(Cue::Commits));
            return Vec::from_iter(effect.or_else(|| described.next()));
        }
        let nearest = |cue: Cue| {
            (ruling.id.saturating_sub(GROUNDS_REACH)..ruling.id).rev().find(|&id| {
                let terms = document.terms.of(id);
                document.is_prose(id)
                    && cues.of(document, id).has(cue)
                    && terms.len() >= 2
                    && (share_held(document, &ruling.matter, terms) >= 0.3
                        || (cue == Cue::GivesReason && id + 1 == ruling.id))
            })
        };
        [Cue::GivesReason, Cue::Proposes].into_iter().filter_map(nearest).collect()
    }

    fn read_ruling(&self, document: &Document, cues: &Cues, id: SentenceId) -> Option<Ruling> {
        let settling: &[Cue] =
            if is_talk(document) { &[Cue::Decides, Cue::Drops, Cue::Revokes] } else { &[Cue::Revokes] };
        let found = cues.of(document, id);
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
        if named.is_empty() || (matter.is_empty() && points_back(&words[cue.start..])) {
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
        let overturns = found.has_any(&[Cue::Drops, Cue::Revokes]) || found.has(Cue::Negates);
        Some(Ruling { id, overturns, subject, matter, numbered: number.is_some() })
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

/// Another speaker's yes or no to a proposal.
pub fn response(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let block = document.sentences[id].block;
    let later = (id + 1..document.sentences.len()).take(SUBJECT_REACH);
    let mut later = later.take_while(|&other| document.sentences[other].block <= block + 2);
    later.find(|&other| {
        document.block_of(other).speaker != document.blocks[block].speaker
            && cues.of(document, other).has_any(&[Cue::Agrees, Cue::Objects])
            && document.clean_text(other).ends_with(['.', '!'])
    })
}

/// Meetings and threads, where people settle things as they go.
pub fn is_talk(document: &Document) -> bool {
    document.kind == TextKind::Conversation
}

/// The share of a matter's weight that `terms` hold. A rarer term weighs more.
fn share_held(document: &Document, matter: &[TermId], terms: &[TermId]) -> f32 {
    let weight = |&term: &TermId| {
        (1.0 + document.sentences.len() as f32 / document.terms.sentence_frequency(term).max(1) as f32).ln()
    };
    let held: f32 = matter.iter().filter(|term| terms.contains(term)).map(weight).sum();
    held / matter.iter().map(weight).sum::<f32>().max(f32::EPSILON)
}

/// In a long written text, one shared word is chance unless it is rare or near.
fn speaks_of_the_same(document: &Document, id: SentenceId, ruling: &Ruling, terms: &[TermId]) -> bool {
    let shared = || ruling.matter.iter().filter(|term| terms.contains(term));
    let least = if ruling.id - id <= NEAR { 1 } else { 3 };
    shared().count() > least || (least == 1 && shared().any(|&term| document.terms.sentence_frequency(term) <= 4))
}

fn points_back(words: &str) -> bool {
    words.split(' ').take(6).any(|word| matches!(word, "it" | "that" | "this" | "them"))
}
