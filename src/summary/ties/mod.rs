//! What each sentence needs beside it, if it is to make sense and not mislead.

mod appeal;
mod corrections;
mod cues;
mod decisions;
pub mod english;
pub mod headings;
mod languages;
mod motions;
mod openings;
mod reversal;
mod rulings;
mod thread;

use std::cell::OnceCell;
use std::ops::Range;

use crate::Result;
use crate::analysis::lists::{self, Lists, Style};
use crate::document::{BlockKind, Document, SentenceId, TextKind};
use crate::engine::Pace;
use cues::{Cue, Cues};
use decisions::{Decisions, is_talk};
use headings::Headings;
pub use reversal::Doubt;
use thread::Threads;

/// What another sentence is to the one that needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// What its opening words refer to.
    Antecedent,
    /// What it goes on from, with a word such as "moreover". It makes sense without.
    Preceding,
    /// The sentence that introduces its list.
    LeadIn,
    /// The start of what it announces.
    Sequel,
    Reply,
    /// What reverses or limits it.
    Correction,
    /// The last word on what it proposes or plans.
    Outcome,
    /// How its motion ended, in minutes.
    Verdict,
    /// What it decides on, where it does not say.
    Subject,
    /// A turn that led to its decision.
    Grounds,
}

impl Tie {
    /// A sentence gives way rather than appear without these.
    pub fn is_binding(self) -> bool {
        !matches!(self, Self::Antecedent | Self::Preceding | Self::Grounds)
    }

    /// Without these, its opening hangs in the air.
    pub fn looks_back(self) -> bool {
        matches!(self, Self::Antecedent | Self::Preceding | Self::LeadIn | Self::Subject)
    }
}

type Needs = Box<[(SentenceId, Tie)]>;

pub struct Ties {
    /// Filled on demand: a summary of a book looks at few of its sentences.
    needs: Vec<OnceCell<Needs>>,
    appeals: Vec<OnceCell<f32>>,
    pub lists: Lists,
    headings: Headings,
    threads: Threads,
    cues: Cues,
    decisions: OnceCell<Decisions>,
}

impl Ties {
    pub fn new(document: &Document) -> Self {
        Self {
            needs: vec![OnceCell::new(); document.sentences.len()],
            appeals: vec![OnceCell::new(); document.sentences.len()],
            lists: Lists::new(document),
            headings: Headings::new(document),
            threads: Threads::new(document),
            cues: Cues::new(document),
            decisions: OnceCell::new(),
        }
    }

    /// Finding decisions reads every sentence. Done here, once, a long text does so with pauses.
    pub async fn prepare(&self, document: &Document, pace: &Pace<'_>) -> Result<()> {
        const READ_AT_ONCE: usize = 2048;
        let total = document.sentences.len();
        if total > READ_AT_ONCE && document.kind != TextKind::Narrative && self.decisions.get().is_none() {
            let mut decisions = Decisions::new(document);
            for id in 0..total {
                decisions.read(document, &self.cues, id);
                pace.step().await?;
            }
            self.decisions.get_or_init(|| decisions);
        }
        Ok(())
    }

    pub fn of(&self, document: &Document, id: SentenceId) -> &[(SentenceId, Tie)] {
        self.needs[id].get_or_init(|| self.find(document, id))
    }

    pub fn needed_as(&self, document: &Document, id: SentenceId, tie: Tie) -> Option<SentenceId> {
        self.of(document, id).iter().find(|need| need.1 == tie).map(|need| need.0)
    }

    /// The later sentence that settles this one's matter.
    pub fn last_word(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        let outcome = self.needed_as(document, id, Tie::Outcome);
        outcome.filter(|&outcome| self.decisions(document).ruling(outcome).is_some())
    }

    /// The later sentence that overturns this one's plan or decision.
    pub fn overturned_by(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        let overturns = |&it: &SentenceId| self.decisions(document).ruling(it).is_some_and(|ruling| ruling.overturns);
        self.last_word(document, id).filter(overturns).or_else(|| self.threads.overturning(document, &self.cues, id))
    }

    /// The motion of which the sentence is the verdict.
    pub fn motion(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        motions::motion(document, &self.cues, id)
    }

    /// The question to which the sentence is a bare reply. One that is a heading is shown as a heading instead.
    pub fn question(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        openings::question(document, &self.cues, id).filter(|&question| document.is_prose(question))
    }

    /// It stands below what overturns it, where a reader would take it for the last word.
    pub fn is_superseded_mail(&self, document: &Document, id: SentenceId) -> bool {
        self.threads.overturning(document, &self.cues, id).is_some()
    }

    pub fn negates(&self, document: &Document, id: SentenceId) -> bool {
        self.cues.of(document, id).has(Cue::Negates)
    }

    /// The list that the sentence is in. One that nothing introduces is a part of the list around it.
    pub fn list_of(&self, document: &Document, id: SentenceId) -> Option<usize> {
        let all = &self.lists.all;
        let own = self.lists.of_block[document.sentences[id].block];
        let own = own.filter(|_| self.is_entry(document, document.sentences[id].block));
        let outward = std::iter::successors(own, |&list| all[list].parent.filter(|_| all[list].lead_in.is_none()));
        outward.last().filter(|&list| all[list].lead_in.is_some() || all[list].entries.len() > 1)
    }

    /// Whether the block is set as an item of a list.
    pub fn is_entry(&self, document: &Document, block: usize) -> bool {
        document.blocks[block].kind == BlockKind::ListItem
            || self.lists.of_block[block].is_some_and(|list| self.lists.all[list].style == Style::Lines)
    }

    pub fn outermost_list(&self, document: &Document, id: SentenceId) -> Option<usize> {
        let block = document.sentences[id].block;
        let own = self.lists.of_block[block].filter(|_| self.is_entry(document, block));
        std::iter::successors(own, |&list| self.lists.all[list].parent).last()
    }

    pub fn lead_in(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        let lead_in = self.lists.all[self.list_of(document, id)?].lead_in?;
        (document.is_prose(lead_in) && document.block_of(lead_in).section == document.block_of(id).section)
            .then_some(lead_in)
    }

    pub fn list_note(&self, list: usize, kept: usize) -> String {
        format!("{kept} of {} items", self.lists.all[list].entries.len())
    }

    fn decisions(&self, document: &Document) -> &Decisions {
        self.decisions.get_or_init(|| {
            let mut decisions = Decisions::new(document);
            (0..document.sentences.len()).for_each(|id| decisions.read(document, &self.cues, id));
            decisions
        })
    }

    fn find(&self, document: &Document, id: SentenceId) -> Needs {
        if !document.is_prose(id) {
            return Needs::default();
        }
        let cues = &self.cues;
        let disclaimer = || openings::disclaimer(document, cues, id).filter(|&label| label < id);
        let lead_in = self.lead_in(document, id).or_else(disclaimer);
        let opens_item = lead_in.is_some() && document.block_of(id).sentences.start == id;
        let mut needs = Vec::from_iter(lead_in.map(|other| (other, Tie::LeadIn)));
        needs.extend(motions::verdict(document, cues, id).map(|other| (other, Tie::Verdict)));
        needs.extend(motions::motion(document, cues, id).map(|other| (other, Tie::Subject)));
        needs.extend(motions::replacement(document, cues, id).map(|other| (other, Tie::Outcome)));
        needs.extend(self.question(document, id).map(|other| (other, Tie::Subject)));
        needs.extend(self.settlement(document, id));
        if let Some(newer) = self.threads.overturning(document, cues, id) {
            let instead = Some(newer + 1).filter(|&next| cues.of(document, next).has(Cue::Decides));
            needs.extend([newer].into_iter().chain(instead).map(|other| (other, Tie::Correction)));
        }
        let correction = corrections::correction(document, cues, id);
        let exception = corrections::exception(document, cues, id, self.passage(document, id));
        let limits = [correction, exception.filter(|_| exception != correction)];
        needs.extend(limits.into_iter().flatten().map(|other| (other, Tie::Correction)));
        needs.extend(openings::antecedent(document, cues, id).filter(|_| !opens_item));
        if !needs.iter().any(|need| need.1 == Tie::Outcome) {
            let opens_list = |list: usize| self.lists.all[list].lead_in == Some(id);
            let leads = id + 1 < document.sentences.len() && self.list_of(document, id + 1).is_some_and(opens_list);
            // An item that has items of its own is whole without them, unless it promises them.
            let is_entry = self.is_entry(document, document.sentences[id].block);
            let leads = leads && (!is_entry || lists::introduces(&document.clean_text(id)));
            needs.extend(if leads { Some((id + 1, Tie::Sequel)) } else { openings::sequel(document, id) });
        }
        needs.into()
    }

    /// The sentence's paragraph, or the rest of the list that a lead-in makes one statement.
    fn passage(&self, document: &Document, id: SentenceId) -> Range<SentenceId> {
        let own = document.block_of(id).sentences.clone();
        let list =
            self.list_of(document, id).map(|list| &self.lists.all[list]).filter(|list| list.style != Style::Numbers);
        own.start..list.and_then(|list| list.entries.last()).map_or(own.end, |last| last.end.max(own.end))
    }

    /// How a proposal ended, and how a decision came about.
    fn settlement(&self, document: &Document, id: SentenceId) -> Vec<(SentenceId, Tie)> {
        let cues = &self.cues;
        let found = cues.of(document, id);
        let plans = found.has_any(&[Cue::Proposes, Cue::Decides, Cue::Commits]) && document.kind != TextKind::Narrative;
        if !is_talk(document) && !plans {
            return Vec::new();
        }
        let decisions = self.decisions(document);
        let responds = is_talk(document) && found.has(Cue::Proposes);
        let outcome = decisions.outcome(document, cues, id).map(|ruling| ruling.id);
        let outcome = outcome.or_else(|| responds.then(|| decisions::response(document, cues, id)).flatten());
        let mut needs = Vec::from_iter(outcome.map(|outcome| (outcome, Tie::Outcome)));
        if let Some(ruling) = decisions.ruling(id).filter(|_| is_talk(document)) {
            needs.extend(ruling.subject.map(|subject| (subject, Tie::Subject)));
            needs.extend(decisions.grounds(document, cues, ruling).into_iter().map(|turn| (turn, Tie::Grounds)));
        }
        needs
    }
}
