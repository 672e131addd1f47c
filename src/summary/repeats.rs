//! Finds the sentences that say again what a summary already holds.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::ties::Ties;
use crate::analysis::{Analysis, Claim};
use crate::document::{SentenceId, TermId};

/// A sentence is compared with those that share one of its rarest terms, the latest few for each.
const PROBES: usize = 4;
const DEPTH: usize = 24;
/// Only so many words of each are compared for names and figures.
const MOST_WORDS: usize = 100;
const REPEAT: u32 = u32::MAX;

pub struct Repeats<'a> {
    analysis: &'a Analysis,
    ties: &'a Ties,
    kept: Vec<(SentenceId, Vec<TermId>)>,
    /// For each term, the places in `kept` that hold it.
    holders: FxHashMap<TermId, Vec<u32>>,
    texts: FxHashMap<&'a str, SentenceId>,
    /// For each sentence, how many of `kept` it is known to differ from, or `REPEAT`.
    cleared: Vec<Cell<u32>>,
}

impl<'a> Repeats<'a> {
    pub fn new(analysis: &'a Analysis, ties: &'a Ties) -> Self {
        let cleared = vec![Cell::new(0); analysis.document.sentences.len()];
        Self { analysis, ties, kept: Vec::new(), holders: FxHashMap::default(), texts: FxHashMap::default(), cleared }
    }

    pub fn insert(&mut self, id: SentenceId) {
        let terms = self.distinct_terms(id);
        for &term in &terms {
            self.holders.entry(term).or_default().push(self.kept.len() as u32);
        }
        self.texts.insert(self.analysis.document.sentence_text(id), id);
        self.kept.push((id, terms));
    }

    pub fn contains(&self, id: SentenceId) -> bool {
        let cleared = &self.cleared[id];
        if cleared.get() < self.kept.len() as u32 {
            cleared.set(if self.repeats_any(id, cleared.get()) { REPEAT } else { self.kept.len() as u32 });
        }
        cleared.get() == REPEAT
    }

    /// Whether two of these say the same, as those of a loop through a passage and its copy do.
    pub fn among(&self, ids: &[SentenceId]) -> bool {
        let document = &self.analysis.document;
        let same = |a, b| {
            document.sentence_text(a) == document.sentence_text(b)
                || (self.alike((a, &self.distinct_terms(a)), (b, &self.distinct_terms(b))) && !self.disagree(a, b))
        };
        ids.iter().enumerate().any(|(place, &id)| ids[..place].iter().any(|&earlier| same(id, earlier)))
    }

    fn repeats_any(&self, id: SentenceId, first: u32) -> bool {
        let document = &self.analysis.document;
        if self.texts.get(document.sentence_text(id)).is_some_and(|&kept| !self.governed_apart(id, kept)) {
            return true;
        }
        let terms = self.distinct_terms(id);
        let mut probes: Vec<_> = terms.iter().filter_map(|term| Some((*term, self.holders.get(term)?))).collect();
        probes.sort_unstable_by_key(|&(term, _)| (document.terms.sentence_frequency(term), term));
        let mut places = Vec::new();
        for (_, holders) in probes.iter().take(PROBES) {
            places.extend(holders.iter().rev().take(DEPTH).take_while(|&&place| place >= first));
        }
        places.sort_unstable();
        places.dedup();
        places
            .into_iter()
            .map(|place: u32| &self.kept[place as usize])
            .any(|(kept, kept_terms)| self.alike((id, &terms), (*kept, kept_terms)) && !self.disagree(id, *kept))
    }

    fn alike(&self, (id, terms): (SentenceId, &[TermId]), (kept, kept_terms): (SentenceId, &[TermId])) -> bool {
        let document = &self.analysis.document;
        let shared = terms.iter().filter(|term| kept_terms.binary_search(term).is_ok()).count() as f32;
        let overlap = 2.0 * shared / (terms.len() + kept_terms.len()) as f32;
        if overlap >= 0.8 || (shared >= 8.0 && overlap >= 0.6) || (shared >= 4.0 && shared >= 0.85 * terms.len() as f32)
        {
            return true;
        }
        // A report words its recommendation anew for the highlights, the overview and the close.
        if shared >= 8.0 && overlap >= 0.5 && self.both_recommend(id, kept) {
            return true;
        }
        // Two accounts of one event share less wording than an author who repeats a point.
        let apart = document.block_of(id).source != document.block_of(kept).source;
        let (least_overlap, least_cosine) = if apart { (0.4, 0.8) } else { (0.5, 0.88) };
        overlap >= least_overlap && self.analysis.vectors.cosine(id, kept) >= least_cosine
    }

    /// Whether two sentences of like wording differ in a figure, a name or a "not".
    fn disagree(&self, a: SentenceId, b: SentenceId) -> bool {
        let document = &self.analysis.document;
        let (one, other) = (document.sentence_text(a), document.sentence_text(b));
        let differ_in_names = || {
            let (ours, theirs) = (own_names(one, other), own_names(other, one));
            // Reworded, a recommendation spells a name out or drops it. Only another name in the same place counts.
            let stands_in = |name: &Name| theirs.iter().any(|it| it.before == name.before || it.after == name.after);
            if self.both_recommend(a, b) { ours.iter().any(stands_in) } else { !ours.is_empty() && !theirs.is_empty() }
        };
        (has_own_figure(one, other) && has_own_figure(other, one))
            || self.ties.negates(document, a) != self.ties.negates(document, b)
            || self.governed_apart(a, b)
            || differ_in_names()
    }

    /// The same item under "Added" and under "Removed". Longer lead-ins differ by mere rewording.
    fn governed_apart(&self, a: SentenceId, b: SentenceId) -> bool {
        const MOST_WORDS: usize = 5;
        let document = &self.analysis.document;
        let label = |id| {
            let governor = self.ties.governor(document, id).filter(|&it| document.sentences[it].words <= MOST_WORDS);
            governor.map(|governor| document.sentence_text(governor))
        };
        label(a).zip(label(b)).is_some_and(|(a, b)| a != b)
    }

    fn both_recommend(&self, a: SentenceId, b: SentenceId) -> bool {
        [a, b].iter().all(|&id| self.analysis.signals[id].claim == Some(Claim::Recommendation))
    }

    fn distinct_terms(&self, id: SentenceId) -> Vec<TermId> {
        let mut terms = self.analysis.document.terms.of(id).to_vec();
        terms.sort_unstable();
        terms.dedup();
        terms
    }
}

fn has_own_figure(text: &str, other: &str) -> bool {
    fn figures(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).take(MOST_WORDS)
    }
    figures(text).any(|own| figures(other).all(|figure| figure != own))
}

/// A capitalized word, known by its neighbours.
struct Name<'a> {
    before: &'a str,
    after: &'a str,
}

/// The names in `text` that `other` lacks.
fn own_names<'a>(text: &'a str, other: &str) -> Vec<Name<'a>> {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(MOST_WORDS)
    }
    let is_own =
        |word: &str| word.starts_with(char::is_uppercase) && !words(other).any(|it| it.eq_ignore_ascii_case(word));
    let all: Vec<&str> = words(text).chain([""]).collect();
    all.windows(3)
        .filter(|around| is_own(around[1]))
        .map(|around| Name { before: around[0], after: around[2] })
        .collect()
}
