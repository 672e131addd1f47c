//! What was proposed, what became of it, and what led there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cues::{Cue, Cues, plain_words};
use super::rulings::{Ruling, RulingReader};
use crate::document::{Document, SentenceId, TermId, TextKind};

const RESPONSE_REACH: usize = 4;
/// How far back a ruling looks for its grounds, and a vote for the debate on it.
const GROUNDS_REACH: usize = 12;
const DEBATE_REACH: usize = 400;
/// Within this many sentences, fewer shared words show that two speak of one matter.
const NEAR: usize = 40;
/// Only so many of the latest rulings on a term are weighed.
const DEPTH: usize = 32;

pub struct Decisions {
    reader: RulingReader,
    /// In the document's order.
    rulings: Vec<Ruling>,
    /// For each term, the rulings about it.
    about: FxHashMap<TermId, Vec<usize>>,
}

impl Decisions {
    /// Holds none until the sentences are read.
    pub fn new(document: &Document) -> Self {
        Self { reader: RulingReader::new(document), rulings: Vec::new(), about: FxHashMap::default() }
    }

    /// To be called for each sentence, in order.
    pub fn read(&mut self, document: &Document, cues: &Cues, id: SentenceId) {
        let Some(ruling) = document.is_prose(id).then(|| self.reader.read(document, cues, id)).flatten() else {
            return;
        };
        for &term in &ruling.matter {
            self.about.entry(term).or_default().push(self.rulings.len());
        }
        self.rulings.push(ruling);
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
            let (low, high) = if near { (0.3, 0.5) } else { (0.5, f32::INFINITY) };
            match own {
                _ if written => 0.5,
                _ if later.only_schedules && figures_differ(document, cues, id, later.id) => high,
                _ if later.only_schedules => f32::INFINITY,
                // A decision that is only restated has not been overtaken.
                Some(own) if own.overturns == later.overturns => 0.5,
                _ if own.is_some() || found.has(Cue::Proposes) => low,
                _ if found.has(Cue::Commits) && later.overturns => low,
                _ if found.has(Cue::Commits) && near => high,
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
}

/// Another speaker's yes or no to a proposal.
pub fn response(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let block = document.sentences[id].block;
    let later = (id + 1..document.sentences.len()).take(RESPONSE_REACH);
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

/// Whether each of two sentences has a figure or a date that the other lacks.
fn figures_differ(document: &Document, cues: &Cues, a: SentenceId, b: SentenceId) -> bool {
    let figures = |id| {
        let words = plain_words(document, id);
        let dates = cues.find(&words).filter(|found| found.0 == Cue::Date).map(|found| &words[found.1]);
        let numbers = words.split(' ').filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        dates.chain(numbers).map(str::to_owned).collect::<FxHashSet<_>>()
    };
    let (a, b) = (figures(a), figures(b));
    !a.is_subset(&b) && !b.is_subset(&a)
}

/// In a long written text, one shared word is chance unless it is rare or near.
fn speaks_of_the_same(document: &Document, id: SentenceId, ruling: &Ruling, terms: &[TermId]) -> bool {
    let shared = || ruling.matter.iter().filter(|term| terms.contains(term));
    let least = if ruling.id - id <= NEAR { 1 } else { 3 };
    shared().count() > least || (least == 1 && shared().any(|&term| document.terms.sentence_frequency(term) <= 4))
}
