//! Greedy coverage: the best next sentence is the one that adds the most likely wording for its length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::contenders::{Contenders, Facet};
use crate::Result;
use crate::analysis::{Analysis, Claim, Signals};
use crate::document::{SentenceId, TextKind};
use crate::summary::selection::Selection;

/// Added to every length, so that a fragment does not win on one lucky word.
const OVERHEAD_WORDS: f32 = 2.0;
const OVERHEAD_WORDS_IN_TALK: f32 = 12.0;
/// A reader notices a phrase that is said again sooner than a word.
const REPEATED_PHRASE: f32 = 0.6;
/// Between these shares of the text, a summary turns from an abstract into an abridgement.
const ABSTRACT_SHARE: f32 = 0.28;
const ABRIDGEMENT_SHARE: f32 = 0.44;

// These add to the logarithm of a sentence's gain.
const SALIENCE_WEIGHT: f32 = 0.22;
/// Speech repeats its words in fragments that say nothing, so its wording is trusted less.
const SALIENCE_WEIGHT_IN_TALK: f32 = 0.6;
const OPENING_WEIGHT: f32 = 1.1;
const CENTRALITY_WEIGHT: f32 = 5.0;
const ASIDE_PENALTY: f32 = 0.3;

const CHAPTER_BONUS: f32 = 0.35;
/// More for a chapter's first sentence, which tends to state its point.
const CHAPTER_OPENING_BONUS: f32 = 0.2;
/// What is left of both where the author's own summary already speaks for the chapters.
const SUMMED_UP_SHARE: f32 = 0.2;
const FINDING_BONUS: f32 = 0.35;
const RECOMMENDATION_BONUS: f32 = 0.5;
const STRETCH_BONUS: f32 = 0.25;

/// The most that a selection raises a sentence by, which it does only in talk.
const DECISION_APPEAL: f32 = 1.3;

/// A soft step from 0 to 1 at the centrality that about a third of the sentences reach.
fn is_central(signals: Signals) -> f32 {
    const MIDPOINT: f32 = 0.55;
    const STEEPNESS: f32 = 3.0;
    const LEAD_BONUS: f32 = 0.15;
    const ASIDE_CENTRALITY: f32 = -0.5;
    let centrality = match signals.is_aside {
        true => signals.centrality.min(ASIDE_CENTRALITY),
        false => signals.centrality + LEAD_BONUS * f32::from(signals.opening > 0.9),
    };
    1.0 / (1.0 + (STEEPNESS * (MIDPOINT - centrality)).exp())
}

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
        let generosity = ((share - ABSTRACT_SHARE) / (ABRIDGEMENT_SHARE - ABSTRACT_SHARE)).clamp(0.0, 1.0);
        Self {
            analysis,
            contenders,
            worth: contenders.chances.clone(),
            touched: FxHashSet::default(),
            noted: 0,
            generosity: generosity * contenders.unity(),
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
                let is_phrase = contenders.wording.grams[gram as usize].is_phrase();
                self.worth[gram as usize] *=
                    contenders.chances[gram as usize] * if is_phrase { REPEATED_PHRASE } else { 1.0 };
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

    /// What a quarter of the rows that are not kept would gain, whether or not they fit.
    pub fn good_gain(&self, selection: &Selection) -> f32 {
        let unkept = self.contenders.ids.iter().filter(|&&id| !selection.is_kept(id));
        let mut gains: Vec<f32> = unkept.map(|&id| self.gain(&[id], 0)).collect();
        gains.sort_unstable_by(f32::total_cmp);
        gains.get(gains.len() * 3 / 4).copied().unwrap_or(0.0)
    }

    /// No less than the row's gain, unless what it brings along is better than itself.
    pub fn bound(&self, row: usize) -> f32 {
        let highest_appeal = if self.analysis.document.kind == TextKind::Conversation { DECISION_APPEAL } else { 1.0 };
        highest_appeal * self.gain(&[self.contenders.ids[row]], 0)
    }

    /// Takes from the queue the row with the highest gain among those that cost at most `most`.
    pub async fn best(
        &self,
        queue: &mut Queue,
        selection: &Selection<'_>,
        most: usize,
    ) -> Result<Option<(usize, f32)>> {
        while let Some((known, Reverse(row))) = queue.0.pop() {
            selection.step().await?;
            let id = self.contenders.ids[row];
            if !self.by_sentences
                && self.analysis.document.sentences[id].words as f32 > 2.0 * most as f32 * self.words_per_unit
            {
                continue;
            }
            // The bound is far cheaper than the bundle, and mostly settles it.
            let bound = self.bound(row);
            if bound.to_bits() < known && queue.0.peek().is_some_and(|next| next.0 > bound.to_bits()) {
                queue.push(row, bound);
                continue;
            }
            let Some(cost) = selection.cost(id).filter(|&cost| cost <= most) else { continue };
            let gain = selection.appeal(id) * self.gain(&selection.bundle(id), cost);
            if queue.0.peek().is_none_or(|&next| next <= (gain.to_bits(), Reverse(row))) {
                return Ok(Some((row, gain)));
            }
            queue.push(row, gain);
        }
        Ok(None)
    }

    /// The worth of some sentences' wording for each word, raised by their mean merit and by what they are first to touch.
    pub fn gain(&self, ids: &[SentenceId], cost: usize) -> f32 {
        let (mut wording, mut merit, mut central, mut bonus, mut words) = (1e-4, 0.0, 1e-4, 0.0f32, 1e-4);
        for &id in ids {
            let row = self.contenders.row(id);
            // A formula or an address is few words to the budget and many to the reader.
            let tokens = row.map_or(0, |row| self.contenders.wording.row(row).len().div_ceil(2));
            let length = self.analysis.document.sentences[id].words.max(tokens).max(1) as f32;
            words += length;
            if let Some(row) = row {
                wording += self.wording(row);
                merit += length * self.merit(id);
                central += length * is_central(self.analysis.signals[id]);
                let facets = self.contenders.facets(self.analysis, row);
                bonus =
                    bonus.max(facets.filter(|&facet| !self.touches(facet)).map(|facet| self.bonus(facet, row)).sum());
            }
        }
        // Under a count of sentences, words cost the reader's time but not the budget, so they count for half.
        let length = match self.by_sentences {
            true => words + ids.len() as f32 * self.words_per_unit,
            false => {
                words.max(cost as f32 * self.words_per_unit)
                    + ids.len() as f32 * if self.is_talk_or_story() { OVERHEAD_WORDS_IN_TALK } else { OVERHEAD_WORDS }
            }
        };
        let (in_abstract, in_abridgement) = (merit / words, CENTRALITY_WEIGHT * (central / words).ln());
        wording / length * (in_abstract + self.generosity * (in_abridgement - in_abstract) + bonus).exp()
    }

    fn wording(&self, row: usize) -> f32 {
        let mut total = 0.0;
        for mentions in self.contenders.wording.row(row).chunk_by(|a, b| a == b) {
            let gram = mentions[0] as usize;
            let mut worth = self.worth[gram];
            for _ in mentions {
                total += worth;
                worth *= self.contenders.chances[gram];
            }
        }
        total
    }

    fn merit(&self, id: SentenceId) -> f32 {
        let weight = if self.is_talk_or_story() { SALIENCE_WEIGHT_IN_TALK } else { SALIENCE_WEIGHT };
        let signals = self.analysis.signals[id];
        weight * self.analysis.salience[id] + OPENING_WEIGHT * signals.opening
            - ASIDE_PENALTY * f32::from(signals.is_aside)
    }

    /// Fiction counts too: it repeats its names as speech does its words.
    fn is_talk_or_story(&self) -> bool {
        matches!(self.analysis.document.kind, TextKind::Conversation | TextKind::Narrative)
    }

    fn bonus(&self, facet: Facet, row: usize) -> f32 {
        match facet {
            _ if !self.discounts => 0.0,
            // Themes have a reserve of their own.
            Facet::Theme(_) => 0.0,
            Facet::Chapter(start) => {
                let opens = row == start && self.contenders.breadth == 0.0;
                let share = if self.contenders.is_summed_up { SUMMED_UP_SHARE } else { 1.0 };
                share * (CHAPTER_BONUS + CHAPTER_OPENING_BONUS * f32::from(opens))
            }
            Facet::Claim(Claim::Finding) => FINDING_BONUS,
            Facet::Claim(Claim::Recommendation) => RECOMMENDATION_BONUS,
            Facet::Stretch(_) => STRETCH_BONUS * self.contenders.breadth,
        }
    }
}
