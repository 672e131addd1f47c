//! A sentence together with those that it brings along.

use super::{Selection, Status};
use crate::document::SentenceId;
use crate::summary::layout::Label;
use crate::summary::ties::Tie;

/// How many sentences a dangling opening may bring; a longer chain is not worth its words.
const LONGEST_CHAIN: usize = 2;
const MOST_BROUGHT: usize = 8;
const MOST_TERMS_OF_A_BARE_VERDICT: usize = 4;
const READABILITY_WHEN_DANGLING: f32 = 0.3;
const READABILITY_WHEN_ABRUPT: f32 = 0.75;

/// How much a sentence brings along. Each step includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    /// What it would mislead without.
    Binding,
    /// What its opening refers to.
    Context,
    /// The turns that led to its decision.
    Full,
}

pub struct Bundle {
    /// The sentences asked for, then those that they bring and why.
    pub members: Vec<(SentenceId, Option<Tie>)>,
    /// Below 1 when an opening is left without what it leans on.
    pub readability: f32,
    /// Something that it must not appear without cannot be had.
    pub broken: bool,
}

impl Bundle {
    pub fn of(ids: impl IntoIterator<Item = SentenceId>) -> Self {
        Self { members: ids.into_iter().map(|id| (id, None)).collect(), readability: 1.0, broken: false }
    }

    pub fn has_grounds(&self) -> bool {
        self.members.iter().any(|member| member.1 == Some(Tie::Grounds))
    }
}

impl Selection<'_> {
    pub(super) fn gather(&self, ids: &[SentenceId], company: Company) -> Bundle {
        let mut bundle = Bundle::of([]);
        for &id in ids {
            if !self.has(&bundle, id) {
                bundle.members.push((id, None));
            }
        }
        self.extend(&mut bundle, company);
        bundle
    }

    pub(super) fn extend(&self, bundle: &mut Bundle, company: Company) {
        if self.repeats.is_none() {
            return;
        }
        let largest = bundle.members.len() + MOST_BROUGHT;
        let mut next = 0;
        while let Some(&(id, brought_as)) = bundle.members.get(next) {
            next += 1;
            for &(other, tie) in self.ties.of(&self.analysis.document, id) {
                if self.has(bundle, other) || (tie == Tie::Sequel && self.has_item_of(bundle, other)) {
                    continue;
                }
                let wanted = match tie {
                    Tie::Preceding => false,
                    Tie::Antecedent => company >= Company::Context && self.chain_ends(bundle, other, LONGEST_CHAIN),
                    Tie::Grounds => company == Company::Full && brought_as.is_none() && !self.is_repeat(other),
                    Tie::Correction | Tie::Outcome => !self.says_again(other),
                    _ => true,
                };
                // A verdict in capitals is set like a heading.
                let may_bring =
                    self.may_bring(other) || (tie == Tie::Verdict && self.status[other] != Status::Excluded);
                if wanted && may_bring && bundle.members.len() < largest {
                    bundle.members.push((other, Some(tie)));
                    continue;
                }
                bundle.broken |= tie.is_binding();
                bundle.readability = bundle.readability.min(match tie {
                    Tie::Antecedent => READABILITY_WHEN_DANGLING,
                    Tie::Preceding => READABILITY_WHEN_ABRUPT,
                    _ => 1.0,
                });
            }
        }
    }

    fn has(&self, bundle: &Bundle, id: SentenceId) -> bool {
        self.is_kept(id) || bundle.members.iter().any(|member| member.0 == id)
    }

    /// A bare "Agreed." or "That is not so." belongs to its place, however often it is said.
    fn says_again(&self, id: SentenceId) -> bool {
        self.analysis.document.terms.of(id).len() > MOST_TERMS_OF_A_BARE_VERDICT && self.is_repeat(id)
    }

    fn may_bring(&self, id: SentenceId) -> bool {
        self.status[id] != Status::Excluded && self.analysis.document.is_prose(id)
    }

    /// A lead-in is content with any item of its list.
    fn has_item_of(&self, bundle: &Bundle, first_item: SentenceId) -> bool {
        let list_of = |id| self.ties.list_of(&self.analysis.document, id);
        list_of(first_item).is_some_and(|list| {
            self.paid.contains(&Label::List(list))
                || bundle.members.iter().any(|member| list_of(member.0) == Some(list))
        })
    }

    /// Whether going back from `id` reaches, within `steps`, a sentence that stands alone or is there already.
    fn chain_ends(&self, bundle: &Bundle, id: SentenceId, steps: usize) -> bool {
        let earlier = || self.ties.needed_as(&self.analysis.document, id, Tie::Antecedent);
        self.has(bundle, id)
            || (steps > 0
                && self.may_bring(id)
                && !self.is_repeat(id)
                && earlier().is_none_or(|earlier| self.chain_ends(bundle, earlier, steps - 1)))
    }
}
