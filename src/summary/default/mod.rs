//! The default method: the sentences that say the most that is new, with room reserved for every strand, for the
//! themes that they miss and for loops.

mod contenders;
mod coverage;

use std::ops::Range;

use super::selection::{Selection, Why};
use super::{Ablation, Role};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::order::best_first;
use crate::document::SentenceId;
use crate::engine::Pace;
use contenders::Contenders;
use coverage::{Coverage, Queue};

/// The share of the budget that is reserved for themes and loops. What they leave goes back to coverage.
const POOL_SHARE: f32 = 0.3;
/// Loops are offered when the summary reaches this many words, and each time it has grown by √2. As these lengths do
/// not depend on the budget, a loop that a short summary keeps is in every longer one.
const FIRST_LOOP_OFFER_WORDS: f32 = 70.0;
/// A theme's sentence must gain this share of what the best other sentence would.
const LEAST_THEME_GAIN: f32 = 0.75;
/// The same for the sentences that a loop lacks.
const LEAST_LOOP_GAIN: f32 = 0.55;
/// A strand's first sentence may take this many times an even share of what is left.
const STRAND_ALLOWANCE: f32 = 1.3;
/// The last of the budget is left unspent rather than given to a sentence with less than this share of the last gain.
const LEAST_FINAL_GAIN: f32 = 0.68;
const LEAST_SPENT: f32 = 0.7;
const MOST_UNSPENT_WORDS: f32 = 20.0;

/// What all of a text's summaries share.
pub struct Ranking {
    sentences: Range<SentenceId>,
    contenders: Contenders,
}

impl Ranking {
    pub async fn new(analysis: &Analysis, sentences: Range<SentenceId>, pace: &Pace<'_>) -> Result<Self> {
        Ok(Self { contenders: Contenders::new(analysis, &sentences, pace).await?, sentences })
    }

    pub async fn select(&self, analysis: &Analysis, selection: &mut Selection<'_>, without: &[Ablation]) -> Result<()> {
        let contenders = &self.contenders;
        for &id in &analysis.main_terms {
            selection.add_sparely(id, Why::Term);
        }
        let uses = |part| !without.contains(&part);
        let mut coverage =
            Coverage::new(analysis, contenders, selection, uses(Ablation::Coverage), uses(Ablation::Themes));
        coverage.note(selection);
        // What was reserved may leave nothing to choose by gain, and then this is the measure for themes and leftovers.
        let last_gain = match selection.kept().len() {
            0 => 0.0,
            _ => coverage.good_gain(selection),
        };
        let mut picker = Picker { analysis, contenders, coverage, selection, last_gain };
        if contenders.strands.len() > 1 {
            picker.open_strands().await?;
        }
        let mut queue = picker.coverage.queue(0..contenders.ids.len());
        let limit = picker.selection.limit() as f32;
        if uses(Ablation::Loops) {
            picker.fill_with_loops(&mut queue, (1.0 - POOL_SHARE) * limit).await?;
        }
        picker.fill(&mut queue, (1.0 - POOL_SHARE) * limit).await?;
        picker.protect_themes().await?;
        picker.fill(&mut queue, limit).await?;
        if uses(Ablation::Loops) {
            picker.protect_loops(usize::MAX);
        }

        let candidates = analysis.candidates_in(&self.sentences);
        if candidates.len() > contenders.ids.len() && picker.unspent_words() > 2.0 * MOST_UNSPENT_WORDS {
            for id in best_first(candidates.iter().copied(), &analysis.salience) {
                selection.step().await?;
                selection.add(id, Role::Detail, Why::Central);
            }
        }
        Ok(())
    }
}

struct Picker<'a, 's> {
    analysis: &'a Analysis,
    contenders: &'a Contenders,
    coverage: Coverage<'a>,
    selection: &'a mut Selection<'s>,
    last_gain: f32,
}

impl Picker<'_, '_> {
    fn unspent_words(&self) -> f32 {
        self.selection.remaining() as f32 * self.coverage.words_per_unit
    }

    /// Gives each strand a sentence, the larger ones first if not all can have one.
    async fn open_strands(&mut self) -> Result<()> {
        const SHORT_SENTENCE_WORDS: f32 = 30.0;
        let strands = &self.contenders.strands;
        let least = (SHORT_SENTENCE_WORDS / self.coverage.words_per_unit).ceil() as usize;
        for (index, rows) in strands.iter().enumerate() {
            if self.contenders.ids[rows.clone()].iter().any(|&id| self.selection.is_kept(id)) {
                continue;
            }
            let remaining = self.selection.remaining();
            let allowance = (STRAND_ALLOWANCE * remaining as f32 / (strands.len() - index) as f32) as usize;
            for most in [allowance, least] {
                let mut queue = self.coverage.queue(rows.clone());
                if let Some((row, _)) = self.coverage.best(&mut queue, self.selection, most).await? {
                    self.add(row, Why::Section);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Fills up to the last offer within `until`. Loops never hold more than the pool of a summary that ends there.
    async fn fill_with_loops(&mut self, queue: &mut Queue, until: f32) -> Result<()> {
        let (mut offer, mut spent_on_loops) = (FIRST_LOOP_OFFER_WORDS / self.coverage.words_per_unit, 0);
        while offer <= until {
            self.fill(queue, offer).await?;
            let pool = (offer * POOL_SHARE / (1.0 - POOL_SHARE)) as usize;
            spent_on_loops += self.protect_loops(pool.saturating_sub(spent_on_loops));
            offer *= std::f32::consts::SQRT_2;
        }
        Ok(())
    }

    /// Adds the best sentences until `until` of the budget's units are spent.
    async fn fill(&mut self, queue: &mut Queue, until: f32) -> Result<()> {
        let limit = self.selection.limit() as f32;
        while self.selection.remaining() as f32 > limit - until {
            let remaining = self.selection.remaining();
            let Some((row, gain)) = self.coverage.best(queue, self.selection, remaining).await? else { break };
            let nearly_full = remaining as f32 <= (1.0 - LEAST_SPENT) * limit
                && self.unspent_words() <= MOST_UNSPENT_WORDS
                && !self.selection.counts_sentences();
            if nearly_full && gain < LEAST_FINAL_GAIN * (1.0 - self.coverage.generosity) * self.last_gain {
                break;
            }
            self.add(row, Why::Coverage);
            self.last_gain = gain;
            // The next sentence may have leaned on this one, and now comes cheaper.
            if row + 1 < self.contenders.ids.len() {
                queue.push(row + 1, self.coverage.bound(row + 1));
            }
        }
        Ok(())
    }

    async fn protect_themes(&mut self) -> Result<()> {
        let contenders = self.contenders;
        for theme in 0..self.analysis.backbone.themes.len() {
            if !self.coverage.opens(theme) {
                continue;
            }
            let mut queue =
                self.coverage.queue((0..contenders.ids.len()).filter(|&row| contenders.theme(row) == Some(theme)));
            let best = self.coverage.best(&mut queue, self.selection, self.selection.remaining()).await?;
            if let Some((row, _)) = best.filter(|&(_, gain)| gain >= LEAST_THEME_GAIN * self.last_gain) {
                self.add(row, Why::Coverage);
            }
        }
        Ok(())
    }

    /// A loop is kept whole or not at all. Returns what the loops took of `most`.
    fn protect_loops(&mut self, most: usize) -> usize {
        let mut spent = 0;
        for (index, cycle) in self.analysis.backbone.loops.iter().enumerate() {
            let cost = self.selection.cost_of_all(&cycle.sentences);
            let Some(cost) = cost.filter(|&cost| cost <= most - spent) else { continue };
            let missing: Vec<_> = cycle.sentences.iter().copied().filter(|&id| !self.selection.is_kept(id)).collect();
            let appeal = missing.iter().map(|&id| self.selection.appeal(id)).fold(1.0, f32::min);
            if missing.is_empty() || appeal * self.coverage.gain(&missing, cost) >= LEAST_LOOP_GAIN * self.last_gain {
                self.selection.add_all(&cycle.sentences, Role::Loop, Why::Loop(index));
                self.coverage.note(self.selection);
                spent += cost;
            }
        }
        spent
    }

    /// The first sentence on a theme stands for it. Any other is kept for the most telling reason that holds.
    fn add(&mut self, row: usize, why: Why) {
        let id = self.contenders.ids[row];
        let signals = self.analysis.signals[id];
        let theme = self.contenders.theme(row).filter(|&theme| self.coverage.opens(theme));
        let (role, why) = match theme {
            Some(theme) => (Role::Theme, Why::Theme(theme)),
            None if signals.claim.is_some() => (Role::Detail, Why::Finding),
            None if signals.opening > 0.7 => (Role::Detail, Why::Opening),
            None => (Role::Detail, why),
        };
        self.selection.add(id, role, why);
        self.coverage.note(self.selection);
    }
}
