//! A summary in the making. The methods decide what to offer it; it sees that the budget holds, that nothing is
//! said twice, and that no sentence enters without those it needs.

mod bundle;

use rustc_hash::FxHashSet;

use super::Role;
use super::budget::{Meter, Unit};
use super::layout::{Label, Layout};
use super::repeats::Repeats;
use super::ties::{Tie, Ties};
use crate::Result;
use crate::analysis::Analysis;
use crate::document::{SentenceId, TextKind};
use crate::engine::Pace;
use bundle::{Bundle, Company};

/// Why a sentence was kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// It is the best of the theme with this index.
    Theme(usize),
    /// It is a step of the loop with this index.
    Loop(usize),
    Opening,
    Finding,
    /// It lays down a main term of a contract.
    Term,
    Step,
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

pub struct Selection<'a> {
    analysis: &'a Analysis,
    ties: &'a Ties,
    meter: &'a Meter<'a>,
    layout: &'a Layout<'a>,
    pace: &'a Pace<'a>,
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
        pace: &'a Pace<'a>,
        status: Vec<Status>,
        bundles: bool,
    ) -> Self {
        let repeats = bundles.then(|| Repeats::new(analysis, ties));
        let spent = layout.preface().map_or(0, |preface| meter.label(preface));
        Self {
            analysis,
            ties,
            meter,
            layout,
            pace,
            status,
            repeats,
            picks: Vec::new(),
            paid: FxHashSet::default(),
            spent,
        }
    }

    /// To be awaited for each sentence that a method weighs.
    pub async fn step(&self) -> Result<()> {
        self.pace.step().await
    }

    /// In the budget's unit: words, sentences or tokens.
    pub fn limit(&self) -> usize {
        self.meter.limit()
    }

    pub fn remaining(&self) -> usize {
        self.limit().saturating_sub(self.spent)
    }

    pub fn counts_sentences(&self) -> bool {
        self.meter.unit == Unit::Sentences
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

    fn is_repeat(&self, id: SentenceId) -> bool {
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
        (self.status[id] == Status::Open).then(|| self.cost_of_all(&[id])).flatten()
    }

    /// As [`Self::cost`], for several at once. Those already kept are free.
    pub fn cost_of_all(&self, ids: &[SentenceId]) -> Option<usize> {
        self.admit(ids, Company::Full).map(|(_, cost)| cost)
    }

    /// The sentence and all that it would bring, less what is already kept.
    pub fn bundle(&self, id: SentenceId) -> Vec<SentenceId> {
        let admitted = self.admit(&[id], Company::Full).map(|(bundle, _)| bundle);
        admitted
            .unwrap_or_else(|| self.gather(&[id], Company::Full))
            .members
            .into_iter()
            .map(|member| member.0)
            .collect()
    }

    /// A factor on the sentence's worth, below 1 where it would read badly or has been overtaken.
    pub fn appeal(&self, id: SentenceId) -> f32 {
        if self.repeats.is_none() {
            return 1.0;
        }
        self.ties.appeal(&self.analysis.document, id) * self.gather(&[id], Company::Context).readability
    }

    /// Adds the sentence with its bundle, if that fits.
    pub fn add(&mut self, id: SentenceId, role: Role, why: Why) -> bool {
        self.add_all(&[id], role, why)
    }

    /// Adds all or none. A sentence that was kept for a lesser reason takes the new role.
    pub fn add_all(&mut self, ids: &[SentenceId], role: Role, why: Why) -> bool {
        let Some((bundle, cost)) = self.admit(ids, Company::Full) else { return false };
        if role != Role::Detail && ids.iter().any(|&id| self.is_kept(id)) {
            let lesser = |pick: &&mut Pick| matches!(pick.role, Role::Detail | Role::Context) && ids.contains(&pick.id);
            for pick in self.picks.iter_mut().filter(lesser) {
                (pick.role, pick.why) = (role, if pick.why == Why::Pinned { Why::Pinned } else { why });
            }
        }
        self.take(&bundle, cost, role, why);
        true
    }

    /// Adds the sentence with only what it would mislead without.
    pub fn add_sparely(&mut self, id: SentenceId, why: Why) -> bool {
        self.admit(&[id], Company::Binding).is_some_and(|(bundle, _)| self.take_if_it_fits(&bundle, why))
    }

    /// Adds the sentence alone if it fits, whatever its status and whatever it needs.
    pub fn force(&mut self, id: SentenceId, why: Why) -> bool {
        let members = (!self.is_kept(id)).then_some(id);
        self.take_if_it_fits(&Bundle::of(members), why)
    }

    /// Adds as many of the sentences as fit, in the order given, and then what they need.
    pub async fn insist_on(&mut self, ids: &[SentenceId], why: Why) -> Result<()> {
        let mut kept = Vec::new();
        for &id in ids {
            self.step().await?;
            kept.extend(self.force(id, why).then_some(id));
        }
        self.complete(&kept).await
    }

    /// As [`Self::insist_on`], but only if all fit that are not excluded.
    pub async fn insist_on_all_or_none(&mut self, ids: &[SentenceId], why: Why) -> Result<()> {
        let wanted = ids.iter().copied().filter(|&id| matches!(self.status[id], Status::Open | Status::Barred));
        if self.take_if_it_fits(&Bundle::of(wanted), why) {
            self.complete(&ids.iter().copied().filter(|&id| self.is_kept(id)).collect::<Vec<_>>()).await?;
        }
        Ok(())
    }

    /// As [`Self::insist_on`], but the budget grows to hold them all.
    pub async fn make_room_for(&mut self, ids: &[SentenceId], why: Why) -> Result<()> {
        let asked = self.limit();
        self.meter.set_limit(usize::MAX);
        self.insist_on(ids, why).await?;
        self.meter.set_limit(asked.max(self.spent));
        Ok(())
    }

    /// Adds as much as fits of what some kept sentences still need.
    pub async fn complete(&mut self, ids: &[SentenceId]) -> Result<()> {
        for &id in ids {
            self.step().await?;
            self.complete_one(id);
        }
        Ok(())
    }

    fn complete_one(&mut self, id: SentenceId) {
        for company in [Company::Binding, Company::Context, Company::Full] {
            let mut bundle = Bundle::of([id]);
            self.extend(&mut bundle, company);
            bundle.members.remove(0);
            if !bundle.broken {
                self.take_if_it_fits(&bundle, Why::Pinned);
            }
        }
        // A correction that must itself go without what it needs is still better than none.
        for &(other, tie) in self.ties.of(&self.analysis.document, id) {
            if matches!(tie, Tie::Correction | Tie::Outcome | Tie::Verdict)
                && matches!(self.status[other], Status::Open | Status::Barred)
            {
                self.take_if_it_fits(&Bundle { members: vec![(other, Some(tie))], ..Bundle::of([]) }, Why::Pinned);
            }
        }
    }

    /// Whether the sentence would mislead if it were forced in alone.
    pub fn would_mislead(&self, id: SentenceId) -> bool {
        let document = &self.analysis.document;
        // Beside its speaker and time, "let's drop it" is only unclear.
        let is_excused = |tie: Tie| tie == Tie::Subject && document.kind == TextKind::Conversation;
        self.ties
            .of(document, id)
            .iter()
            .any(|&(other, tie)| tie.is_binding() && !is_excused(tie) && !self.is_kept(other))
    }

    pub fn into_picks(self) -> Vec<Pick> {
        self.picks
    }

    fn admit(&self, ids: &[SentenceId], company: Company) -> Option<(Bundle, usize)> {
        // The price comes first: once the budget is nearly spent, it settles most cases, and at the least cost.
        let available =
            |&id: &SentenceId| self.is_kept(id) || (self.meter.sentence(id) <= self.remaining() && self.is_open(id));
        if !ids.iter().all(available) || self.repeats.as_ref().is_some_and(|repeats| repeats.among(ids)) {
            return None;
        }
        let bundle = self.gather(ids, company);
        let cost = self.price(&bundle);
        if !bundle.broken && cost <= self.remaining() {
            return Some((bundle, cost));
        }
        // A decision without its grounds is better than no decision.
        bundle.has_grounds().then(|| self.admit(ids, Company::Context)).flatten()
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
