//! Greedy coverage: each step takes the sentence whose terms are worth the most for its length.

use std::collections::BinaryHeap;
use std::ops::Range;

use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::summary::Role;
use crate::summary::selection::{Selection, Why};

/// What a term is still worth each time that it has been said.
const REPEAT_WORTH: f32 = 0.3;

pub struct Coverage {
    sentences: Range<SentenceId>,
    worth: Vec<f32>,
}

impl Coverage {
    pub fn new(analysis: &Analysis, sentences: Range<SentenceId>) -> Self {
        let terms = &analysis.document.terms;
        let mut worth = vec![0.0f32; terms.count()];
        for &id in analysis.candidates_in(&sentences) {
            terms.of(id).iter().for_each(|&term| worth[term as usize] += analysis.salience[id].exp());
        }
        worth.iter_mut().for_each(|worth| *worth = worth.powf(0.7));
        Self { sentences, worth }
    }

    pub fn fill(&self, analysis: &Analysis, selection: &mut Selection) {
        let document = &*analysis.document;
        let mut worth = self.worth.clone();
        let gain = |id: SentenceId, worth: &[f32]| {
            let total: f32 = document.terms.of(id).iter().map(|&term| worth[term as usize]).sum();
            (total + 1e-3) / (document.sentences[id].words.max(8) as f32).powf(0.85)
                * (analysis.salience[id] / 4.0).exp()
        };
        let entry = |id, gain: f32| (gain.to_bits(), std::cmp::Reverse(id));
        let mut queue: BinaryHeap<_> =
            analysis.candidates_in(&self.sentences).iter().map(|&id| entry(id, gain(id, &worth))).collect();
        let mut seen = 0;
        while let Some((_, std::cmp::Reverse(id))) = queue.pop() {
            for kept in selection.kept().skip(seen) {
                document.terms.of(kept).iter().for_each(|&term| worth[term as usize] *= REPEAT_WORTH);
            }
            seen = selection.kept().len();
            if selection.cost(id).is_none() {
                continue;
            }
            let fresh = entry(id, gain(id, &worth) * selection.appeal(id));
            if queue.peek().is_some_and(|next| *next > fresh) {
                queue.push(fresh);
            } else {
                selection.add(id, Role::Detail, Why::Coverage);
            }
        }
    }
}
