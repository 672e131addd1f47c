//! A summary in the making. The methods decide what to offer it; it sees that the budget holds, that nothing is
//! said twice, and that no sentence enters without those it needs.

use rustc_hash::FxHashSet;

use super::Role;
use super::budget::{Meter, Unit};
use super::layout::{Label, Layout};
use super::repeats::Repeats;
use super::ties::{Tie, Ties};
use crate::analysis::Analysis;
use crate::document::SentenceId;

/// Why a sentence was kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// It is the best of the theme with this index.
    Theme(usize),
    /// It is a step of the loop with this index.
    Loop(usize),
    Opening,
    Finding,
    /// Its section or topic would otherwise give nothing.
    Section,
    Central,
    /// It says the most that the rest of the summary does not.
    Coverage,
    /// It lies close to the themes and loops.
    Connected,
    Match,
    Pinned,
    /// Another sentence needs it.
    Needed(Tie),
}

#[derive(Debug, Clone, Copy)]
pub struct Pick {
    pub id: SentenceId,
    pub role: Role,
    pub why: Why,
    /// Picks that entered together share a number, and leave together.
    pub group: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    /// No candidate, though another sentence may bring it along.
    Barred,
    Excluded,
    Kept,
}

/// How many sentences a dangling opening may bring; a longer chain is not worth its words.
const LONGEST_CHAIN: usize = 2;
const LARGEST_BUNDLE: usize = 8;

#[derive(Default)]
struct Bundle {
    /// The sentences asked for, then those that they bring and why.
    members: Vec<(SentenceId, Option<Tie>)>,
    dangles: bool,
    /// Something that it must not appear without cannot be had.
    broken: bool,
}

impl Bundle {
    fn holds(&self, id: SentenceId) -> bool {
        self.members.iter().any(|member| member.0 == id)
    }
}

pub struct Selection<'a> {
    analysis: &'a Analysis,
    ties: &'a Ties,
    meter: &'a Meter<'a>,
    layout: &'a Layout<'a>,
    status: Vec<Status>,
    /// Absent when sentences are taken as they come, with no bundles and no test for repeats.
    repeats: Option<Repeats<'a>>,
    picks: Vec<Pick>,
    paid: FxHashSet<Label>,
    spent: usize,
}

impl<'a> Selection<'a> {
    pub fn new(
        analysis: &'a Analysis,
        ties: &'a Ties,
        meter: &'a Meter<'a>,
        layout: &'a Layout<'a>,
        status: Vec<Status>,
        bundles: bool,
    ) -> Self {
        let repeats = bundles.then(|| Repeats::new(analysis, ties));
        let spent = layout.preface().map_or(0, |preface| meter.label(preface));
        Self { analysis, ties, meter, layout, status, repeats, picks: Vec::new(), paid: FxHashSet::default(), spent }
    }

    /// In the budget's unit: words, sentences or tokens.
    pub fn limit(&self) -> usize {
        self.meter.budget.limit
    }

    pub fn remaining(&self) -> usize {
        self.limit().saturating_sub(self.spent)
    }

    pub fn counts_sentences(&self) -> bool {
        self.meter.budget.unit == Unit::Sentences
    }

    /// About how many words the budget amounts to.
    pub fn expected_words(&self) -> usize {
        self.meter.expected_words()
    }

    pub fn status(&self, id: SentenceId) -> Status {
        self.status[id]
    }

    pub fn is_kept(&self, id: SentenceId) -> bool {
        self.status[id] == Status::Kept
    }

    /// Whether it is a candidate that is not kept, not excluded and no repeat.
    pub fn is_open(&self, id: SentenceId) -> bool {
        self.status[id] == Status::Open && !self.is_repeat(id)
    }

    pub fn is_repeat(&self, id: SentenceId) -> bool {
        self.repeats.as_ref().is_some_and(|repeats| repeats.contains(id))
    }

    /// In the order in which they entered.
    pub fn kept(&self) -> impl ExactSizeIterator<Item = SentenceId> + Clone {
        self.picks.iter().map(|pick| pick.id)
    }

    /// What the sentence costs with no bundle, were it the only one kept.
    pub fn size(&self, id: SentenceId) -> usize {
        let labels = self.layout.labels(id).map(|label| self.layout.price(label, self.meter));
        self.meter.sentence(id) + self.layout.joint(true) + labels.sum::<usize>()
    }

    /// What adding the sentence would take from the budget, or `None` if it cannot be added.
    pub fn cost(&self, id: SentenceId) -> Option<usize> {
        if self.status[id] != Status::Open || self.meter.sentence(id) > self.remaining() {
            return None;
        }
        self.cost_of_all(&[id])
    }

    /// As [`Self::cost`], for several at once. Those already kept are free.
    pub fn cost_of_all(&self, ids: &[SentenceId]) -> Option<usize> {
        self.admit(ids).map(|(_, cost)| cost)
    }

    /// The sentence and all that it would bring, less what is already kept.
    pub fn bundle(&self, id: SentenceId) -> Vec<SentenceId> {
        self.gather(&[id]).members.into_iter().map(|member| member.0).collect()
    }

    /// A factor on the sentence's worth, below 1 where it would read badly or has been overtaken.
    pub fn appeal(&self, id: SentenceId) -> f32 {
        let dangles = self.gather(&[id]).dangles;
        self.ties.appeal(&self.analysis.document, id) * if dangles { 0.3 } else { 1.0 }
    }

    /// Adds the sentence with its bundle, if that fits.
    pub fn add(&mut self, id: SentenceId, role: Role, why: Why) -> bool {
        self.add_all(&[id], role, why)
    }

    /// Adds all or none. A sentence that was kept for a lesser reason takes the new role.
    pub fn add_all(&mut self, ids: &[SentenceId], role: Role, why: Why) -> bool {
        let Some((bundle, cost)) = self.admit(ids) else { return false };
        if role != Role::Detail && ids.iter().any(|&id| self.is_kept(id)) {
            let lesser = |pick: &&mut Pick| matches!(pick.role, Role::Detail | Role::Context) && ids.contains(&pick.id);
            for pick in self.picks.iter_mut().filter(lesser) {
                (pick.role, pick.why) = (role, if pick.why == Why::Pinned { Why::Pinned } else { why });
            }
        }
        self.take(&bundle, cost, role, why);
        true
    }

    /// Adds the sentence alone if it fits, whatever its status and whatever it needs.
    pub fn force(&mut self, id: SentenceId, why: Why) -> bool {
        let members = if self.is_kept(id) { Vec::new() } else { vec![(id, None)] };
        self.take_if_it_fits(&Bundle { members, ..Bundle::default() }, why)
    }

    /// Adds what a forced sentence needs, if that fits.
    pub fn complete(&mut self, id: SentenceId) {
        let mut bundle = Bundle { members: vec![(id, None)], ..Bundle::default() };
        self.extend(&mut bundle);
        bundle.members.remove(0);
        self.take_if_it_fits(&bundle, Why::Pinned);
    }

    /// Whether the sentence would mislead if it were forced in alone.
    pub fn would_mislead(&self, id: SentenceId) -> bool {
        self.ties.of(self.analysis, id).iter().any(|&(other, tie)| tie.is_binding() && !self.is_kept(other))
    }

    pub fn into_picks(self) -> Vec<Pick> {
        self.picks
    }

    fn admit(&self, ids: &[SentenceId]) -> Option<(Bundle, usize)> {
        if !ids.iter().all(|&id| self.is_kept(id) || self.is_open(id)) {
            return None;
        }
        let bundle = self.gather(ids);
        let cost = self.price(&bundle);
        (!bundle.broken && cost <= self.remaining()).then_some((bundle, cost))
    }

    fn gather(&self, ids: &[SentenceId]) -> Bundle {
        let mut bundle = Bundle::default();
        for &id in ids {
            if !self.is_kept(id) && !bundle.holds(id) {
                bundle.members.push((id, None));
            }
        }
        self.extend(&mut bundle);
        bundle
    }

    fn extend(&self, bundle: &mut Bundle) {
        if self.repeats.is_none() {
            return;
        }
        let largest = bundle.members.len() + LARGEST_BUNDLE;
        let mut next = 0;
        while let Some(&(id, _)) = bundle.members.get(next) {
            next += 1;
            for &(other, tie) in self.ties.of(self.analysis, id) {
                if self.has(bundle, other) || (tie == Tie::Sequel && self.has_item_of(bundle, other)) {
                    continue;
                }
                let available = self.status[other] != Status::Excluded && bundle.members.len() < largest;
                if available && (tie.is_binding() || self.chain_ends(other, LONGEST_CHAIN)) {
                    bundle.members.push((other, Some(tie)));
                } else {
                    bundle.broken |= tie.is_binding();
                    bundle.dangles |= tie == Tie::Antecedent;
                }
            }
        }
    }

    fn has(&self, bundle: &Bundle, id: SentenceId) -> bool {
        self.is_kept(id) || bundle.holds(id)
    }

    /// A lead-in is content with any item of its list.
    fn has_item_of(&self, bundle: &Bundle, first_item: SentenceId) -> bool {
        let list_of = |id| self.ties.list_of(&self.analysis.document, id);
        list_of(first_item).is_some_and(|list| {
            self.paid.contains(&Label::List(list))
                || bundle.members.iter().any(|member| list_of(member.0) == Some(list))
        })
    }

    /// Whether going back from `id` reaches, within `steps`, a sentence that stands alone or is kept.
    fn chain_ends(&self, id: SentenceId, steps: usize) -> bool {
        self.is_kept(id)
            || (steps > 0
                && self.status[id] != Status::Excluded
                && !self.is_repeat(id)
                && self.ties.antecedent(self.analysis, id).is_none_or(|earlier| self.chain_ends(earlier, steps - 1)))
    }

    fn price(&self, bundle: &Bundle) -> usize {
        let mut labels = Vec::new();
        let mut cost = 0;
        for (place, &(id, _)) in bundle.members.iter().enumerate() {
            let present = |other: SentenceId| {
                self.status.get(other) == Some(&Status::Kept) || bundle.members[..place].iter().any(|m| m.0 == other)
            };
            let opens_gap = !present(id + 1) && !present(id.wrapping_sub(1));
            cost += self.meter.sentence(id) + self.layout.joint(opens_gap);
            for label in self.layout.labels(id) {
                if !self.paid.contains(&label) && !labels.contains(&label) {
                    labels.push(label);
                    cost += self.layout.price(label, self.meter);
                }
            }
        }
        cost
    }

    fn take_if_it_fits(&mut self, bundle: &Bundle, why: Why) -> bool {
        let cost = self.price(bundle);
        let fits = cost <= self.remaining();
        if fits {
            self.take(bundle, cost, Role::Detail, why);
        }
        fits
    }

    fn take(&mut self, bundle: &Bundle, cost: usize, role: Role, why: Why) {
        let group = self.picks.len();
        self.spent += cost;
        for &(id, tie) in &bundle.members {
            let (role, why) = tie.map_or((role, why), |tie| (Role::Context, Why::Needed(tie)));
            self.picks.push(Pick { id, role, why, group });
            self.status[id] = Status::Kept;
            self.paid.extend(self.layout.labels(id));
            if let Some(repeats) = &mut self.repeats {
                repeats.insert(id);
            }
        }
    }
}
