//! The evidence of a sentence's terms: how it resembles the rest of the text.

use rustc_hash::FxHashMap;

use super::{Cue, Evidence, z_scores};
use crate::document::{TermId, TextKind};

impl Evidence<'_> {
    /// How much of the text's own wording each sentence carries, as a z-score.
    pub fn centrality(&self) -> Vec<f32> {
        let matrix = &self.matrix;
        let ranks = z_scores(matrix.pagerank().iter().map(|rank| rank.ln()).collect());
        let shared =
            |row: usize| matrix.row(row).iter().map(|&(term, _)| matrix.holders[term as usize] - 1).sum::<u32>();
        let echoes = z_scores(self.each(|row, _| (shared(row) as f32).ln_1p()));
        ranks.iter().zip(echoes).map(|(rank, echo)| (rank + echo) / 2.0).collect()
    }

    pub(super) fn add_content(&mut self) {
        let (matrix, count) = (&self.matrix, self.sentences.len());
        let log_holders = |term: u32| (matrix.holders[term as usize] as f32).ln();
        let commonness = self.each(|row, _| {
            let terms = matrix.row(row);
            terms.iter().map(|&(term, _)| log_holders(term)).sum::<f32>() / terms.len().max(1) as f32
        });
        let mut met = vec![false; matrix.holders.len()];
        let introduces = self.each(|row, _| {
            let new = matrix.row(row).iter().filter(|(term, _)| !std::mem::replace(&mut met[*term as usize], true));
            (new.map(|&(term, _)| log_holders(term)).sum::<f32>() / (matrix.row(row).len() + 5) as f32).sqrt()
        });
        let lead = (0.03 * count as f32).max(2.0);
        let like_opening = matrix.spread(&self.each(|row, _| (-(row as f32) / lead).exp()));
        let like_claims = matrix.spread(&self.each(|_, id| {
            let stated = [Cue::Aim, Cue::Conclusion].iter().filter(|&&cue| self.surfaces[id].has(cue)).count();
            stated as f32 + 0.5 * self.under(id, Cue::SummaryHeading) + 0.3 * self.under(id, Cue::ClosingHeading)
        }));
        let title = self.document.title.as_deref().map(|title| self.document.terms.words(title)).unwrap_or_default();
        let title: Vec<TermId> = title.iter().filter_map(|word| word.term).take(32).collect();
        let like_title = self.each(|_, id| {
            let terms = self.document.terms.of(id);
            (title.iter().filter(|term| terms.contains(term)).count() as f32).sqrt()
        });
        let like_opening = z_scores(like_opening);
        let in_paper = if self.document.kind == TextKind::Conversation { 0.0 } else { 1.0 - self.article };
        let columns = [
            ("like_distant_text", z_scores(matrix.distant_similarity(count / 10))),
            ("common_terms", z_scores(commonness)),
            ("recurring_phrases", z_scores(self.recurring_phrases())),
            ("introduces_terms", z_scores(introduces)),
            ("like_opening_of_paper", like_opening.iter().map(|value| value * in_paper).collect()),
            ("like_claims", z_scores(like_claims)),
            ("like_title", z_scores(like_title)),
        ];
        self.columns.extend(columns);
    }

    /// How often each sentence's pairs of neighbouring terms occur in the strand.
    fn recurring_phrases(&self) -> Vec<f32> {
        let pairs = |id| self.document.terms.of(id).windows(2).map(|pair| (pair[0], pair[1]));
        let mut counts = FxHashMap::<_, f32>::default();
        self.sentences.iter().flat_map(|&id| pairs(id)).for_each(|pair| *counts.entry(pair).or_default() += 1.0);
        self.each(|_, id| pairs(id).map(|pair| counts[&pair].ln()).sum::<f32>() / (pairs(id).len() + 3) as f32)
    }
}
