//! Greedy coverage: the best next sentence is the one that adds the most likely wording for its length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::contenders::{Contenders, Facet};
use crate::analysis::{Analysis, Claim};
use crate::summary::selection::Selection;

/// Added to every length, so that a fragment does not win on one lucky word.
const OVERHEAD_WORDS: f32 = 3.0;
/// Between these shares of the text, a summary turns from an abstract into an abridgement.
const ABSTRACT_SHARE: f32 = 0.15;
const ABRIDGEMENT_SHARE: f32 = 0.4;
// These add to the logarithm of a sentence's gain.
const SALIENCE_WEIGHT: f32 = 0.1;
const OPENING_WEIGHT: f32 = 1.1;
const CENTRALITY_WEIGHT: f32 = 1.2;
const THEME_BONUS: f32 = 0.05;
const CHAPTER_BONUS: f32 = 0.08;
const FINDING_BONUS: f32 = 0.15;
const RECOMMENDATION_BONUS: f32 = 0.5;
const STRETCH_BONUS: f32 = 0.25;

/// Rows by an upper bound on their gain. Gains only fall, so a row whose fresh gain still leads is the best.
pub struct Queue(BinaryHeap<(u32, Reverse<usize>)>);

impl Queue {
    pub fn push(&mut self, row: usize, gain: f32) {
        self.0.push((gain.to_bits(), Reverse(row)));
    }
}

pub struct Coverage<'a> {
    analysis: &'a Analysis,
    contenders: &'a Contenders,
    /// What each gram's next mention is worth.
    worth: Vec<f32>,
    touched: FxHashSet<Facet>,
    /// How many of the selection's sentences are accounted for.
    noted: usize,
    /// From 0 for an abstract to 1 for an abridgement.
    pub generosity: f32,
    /// Without it, sentences go by their own merit, whatever has been said.
    discounts: bool,
    follows_themes: bool,
    pub words_per_unit: f32,
    by_sentences: bool,
}

impl<'a> Coverage<'a> {
    pub fn new(
        analysis: &'a Analysis,
        contenders: &'a Contenders,
        selection: &Selection,
        discounts: bool,
        follows_themes: bool,
    ) -> Self {
        let words = selection.expected_words().max(1) as f32;
        let share = words / contenders.words.max(1) as f32;
        Self {
            analysis,
            contenders,
            worth: contenders.chances.clone(),
            touched: FxHashSet::default(),
            noted: 0,
            generosity: ((share - ABSTRACT_SHARE) / (ABRIDGEMENT_SHARE - ABSTRACT_SHARE)).clamp(0.0, 1.0),
            discounts,
            follows_themes,
            words_per_unit: words / selection.limit() as f32,
            by_sentences: selection.counts_sentences(),
        }
    }

    /// Accounts for the sentences that have entered since the last call.
    pub fn note(&mut self, selection: &Selection) {
        let contenders = self.contenders;
        for row in selection.kept().skip(self.noted).filter_map(|id| contenders.row(id)) {
            self.touched.extend(contenders.facets(self.analysis, row));
            for &gram in contenders.wording.row(row).iter().filter(|_| self.discounts) {
                self.worth[gram as usize] *= contenders.chances[gram as usize];
            }
        }
        self.noted = selection.kept().len();
    }

    /// Whether a sentence on this theme would be the first.
    pub fn opens(&self, theme: usize) -> bool {
        self.follows_themes && !self.touches(Facet::Theme(theme))
    }

    fn touches(&self, facet: Facet) -> bool {
        self.touched.contains(&facet)
    }

    pub fn queue(&self, rows: impl Iterator<Item = usize>) -> Queue {
        Queue(rows.map(|row| (self.bound(row).to_bits(), Reverse(row))).collect())
    }

    /// No less than the row's gain, unless what it brings along is better than itself.
    pub fn bound(&self, row: usize) -> f32 {
        const HIGHEST_APPEAL: f32 = 1.3;
        let words = self.analysis.document.sentences[self.contenders.ids[row]].words as f32;
        HIGHEST_APPEAL * self.value(row) / self.length(words, 1)
    }

    /// Takes from the queue the row with the highest gain among those that cost at most `most`.
    pub fn best(&self, queue: &mut Queue, selection: &Selection, most: usize) -> Option<(usize, f32)> {
        while let Some((_, Reverse(row))) = queue.0.pop() {
            let id = self.contenders.ids[row];
            let Some(cost) = selection.cost(id).filter(|&cost| cost <= most) else { continue };
            let bundle = selection.bundle(id);
            let value: f32 = bundle.iter().filter_map(|&id| self.contenders.row(id)).map(|row| self.value(row)).sum();
            let words = match self.by_sentences {
                true => bundle.iter().map(|&id| self.analysis.document.sentences[id].words as f32).sum(),
                false => cost as f32 * self.words_per_unit,
            };
            let gain = selection.appeal(id) * value / self.length(words, bundle.len());
            if queue.0.peek().is_none_or(|&next| next <= (gain.to_bits(), Reverse(row))) {
                return Some((row, gain));
            }
            queue.push(row, gain);
        }
        None
    }

    /// Under a count of sentences, words cost the reader's time but not the budget, so they count for half.
    fn length(&self, words: f32, sentences: usize) -> f32 {
        let sentences = sentences as f32;
        words + sentences * if self.by_sentences { self.words_per_unit } else { OVERHEAD_WORDS }
    }

    fn value(&self, row: usize) -> f32 {
        let mut wording = 1e-4;
        for mentions in self.contenders.wording.row(row).chunk_by(|a, b| a == b) {
            let gram = mentions[0] as usize;
            let mut worth = self.worth[gram];
            for _ in mentions {
                wording += worth;
                worth *= self.contenders.chances[gram];
            }
        }
        let id = self.contenders.ids[row];
        let signals = self.analysis.signals[id];
        let in_abstract = SALIENCE_WEIGHT * self.analysis.salience[id] + OPENING_WEIGHT * signals.opening;
        let merit = in_abstract + self.generosity * (CENTRALITY_WEIGHT * signals.centrality - in_abstract);
        let untouched = self.contenders.facets(self.analysis, row).filter(|&facet| !self.touches(facet));
        wording * (merit + untouched.map(|facet| self.bonus(facet)).sum::<f32>()).exp()
    }

    fn bonus(&self, facet: Facet) -> f32 {
        match facet {
            Facet::Theme(theme) => THEME_BONUS * f32::from(self.opens(theme)),
            _ if !self.discounts => 0.0,
            Facet::Chapter(_) => CHAPTER_BONUS,
            Facet::Claim(Claim::Finding) => FINDING_BONUS,
            Facet::Claim(Claim::Recommendation) => RECOMMENDATION_BONUS,
            Facet::Stretch(_) => STRETCH_BONUS * self.contenders.breadth,
        }
    }
}
