//! Turns the chosen sentences into a [`Summary`].

use rustc_hash::FxHashMap;

use super::layout::{EARLIER_MAIL, Layout};
use super::selection::{Pick, Status, Why};
use super::speech::fluent;
use super::ties::{Tie, Ties, headings};
use super::{OmittedSection, SummaryLoop, SummarySentence, SummaryTheme};
use crate::Result;
use crate::analysis::exhibits;
use crate::analysis::order::best;
use crate::analysis::{Analysis, Loop, Theme};
use crate::document::SentenceId;
use crate::engine::Pace;

pub struct Composer<'a> {
    pub analysis: &'a Analysis,
    pub ties: &'a Ties,
    pub layout: &'a Layout<'a>,
    pub themes: &'a [Theme],
    pub loops: &'a [Loop],
    pub answered: bool,
    pub pace: &'a Pace<'a>,
}

impl Composer<'_> {
    /// In the document's order.
    pub async fn sentences(&self, picks: &[Pick]) -> Result<Vec<SummarySentence>> {
        let document = &*self.analysis.document;
        let mut picks = picks.to_vec();
        picks.sort_unstable_by_key(|pick| pick.id);
        let is_kept = |id: SentenceId| picks.binary_search_by_key(&id, |pick| pick.id).is_ok();
        let mut sentences: Vec<SummarySentence> = Vec::with_capacity(picks.len());
        for pick in &picks {
            self.pace.step().await?;
            let needs = self.ties.of(document, pick.id);
            let mut kept_needs: Vec<_> = needs.iter().map(|need| need.0).filter(|&id| is_kept(id)).collect();
            kept_needs.sort_unstable();
            kept_needs.dedup();
            sentences.push(SummarySentence {
                passage: document.passage(pick.id),
                display: fluent(document, exhibits::shown(document, pick.id)),
                role: pick.role,
                reason: self.reason(pick.why),
                section: document.block_of(pick.id).section,
                block: document.sentences[pick.id].block,
                gap_before: sentences.last().is_some_and(|last| self.layout.has_gap(last.passage.id, pick.id)),
                dangling: needs.iter().any(|&(id, tie)| tie.looks_back() && !is_kept(id)),
                needs: kept_needs,
                note: self.ties.is_superseded_mail(document, pick.id).then(|| EARLIER_MAIL.to_owned()),
                heading: headings::path(document, self.layout.headings(pick.id)),
            });
        }
        self.note_cut_lists(&mut sentences);
        Ok(sentences)
    }

    /// The last sentence kept of each list that is not whole says how much of the list is there.
    fn note_cut_lists(&self, sentences: &mut [SummarySentence]) {
        let mut lists: FxHashMap<usize, (usize, usize)> = FxHashMap::default();
        for (place, sentence) in sentences.iter().enumerate() {
            let Some(list) = self.ties.list_of(&self.analysis.document, sentence.passage.id) else { continue };
            let new_block = place == 0 || sentences[place - 1].block != sentence.block;
            let (kept, last) = lists.entry(list).or_default();
            *kept += usize::from(new_block && self.ties.lists.of_block[sentence.block] == Some(list));
            *last = place;
        }
        for (list, (kept, last)) in lists {
            // After an item that leads a list of its own, the count would seem to be of that one.
            let lead_in = |next: &SummarySentence| self.ties.lead_in(&self.analysis.document, next.passage.id);
            let leads = sentences.get(last + 1).and_then(lead_in) == Some(sentences[last].passage.id);
            if !leads && kept.max(1) < self.ties.lists.all[list].entries.len() {
                sentences[last].note = Some(self.ties.list_note(list, kept.max(1)));
            }
        }
    }

    fn reason(&self, why: Why) -> String {
        let reason = match why {
            Why::Theme(index) => match self.themes.get(index).filter(|theme| !theme.label.is_empty()) {
                Some(theme) => return format!("The best sentence on the theme “{}”", theme.label),
                None => "The best sentence on one of the themes",
            },
            Why::Loop(_) => "A step in a line of thought that the text comes back to",
            Why::Opening => "Opens the text and says what it is about",
            Why::Finding => "States a finding, conclusion or decision",
            Why::Term => "States one of the main terms of the contract",
            Why::Step => "One of the steps, all of which are needed",
            Why::Section => "Stands for a part that would otherwise be left out",
            Why::Central => "Says what much of the text is about",
            Why::Coverage => "Adds the most that the other sentences do not say",
            Why::Connected => "Closely tied to the main themes",
            Why::Match if self.answered => "Matches your question",
            Why::Match => "Among the closest to your question, but may not answer it",
            Why::Pinned => "You pinned it",
            Why::Needed(Tie::Antecedent | Tie::Preceding) => "A sentence after it refers to it",
            Why::Needed(Tie::Reply) => "Answers the question before it",
            Why::Needed(Tie::Correction) => "Corrects or limits what comes before it",
            Why::Needed(Tie::Outcome) => "The last word on an earlier proposal or plan",
            Why::Needed(Tie::Verdict) => "Says how the motion before it ended",
            Why::Needed(Tie::Subject) => "Names what the decision after it is about",
            Why::Needed(Tie::Grounds) => "Led to the decision after it",
            Why::Needed(Tie::LeadIn) => "Introduces the list that follows",
            Why::Needed(Tie::Sequel) => "Completes the sentence before it",
        };
        reason.to_owned()
    }

    pub fn themes(&self, sentences: &[SummarySentence]) -> Vec<SummaryTheme> {
        let theme = |theme: &Theme| SummaryTheme {
            label: theme.label.clone(),
            peak: theme.peak,
            sentences: theme.sentences.clone(),
            persistence: (theme.birth - theme.death).abs(),
            kept: theme.sentences.iter().any(|&id| holds(sentences, id)),
        };
        self.themes.iter().map(theme).collect()
    }

    pub fn loops(&self, sentences: &[SummarySentence]) -> Vec<SummaryLoop> {
        let cycle = |cycle: &Loop| SummaryLoop {
            sentences: cycle.sentences.clone(),
            persistence: (cycle.death - cycle.birth).abs(),
            kept: cycle.sentences.iter().all(|&id| holds(sentences, id)),
        };
        self.loops.iter().map(cycle).collect()
    }

    /// The outermost titled sections, and the sources, that hold candidates and gave none.
    pub async fn omitted_sections(
        &self,
        sentences: &[SummarySentence],
        status: &[Status],
    ) -> Result<Vec<OmittedSection>> {
        let (document, salience) = (&*self.analysis.document, &self.analysis.salience);
        let sections = &document.sections;
        let mut heard = vec![false; sections.len()];
        let mut ends: Vec<SentenceId> = sections.iter().map(|section| section.sentences.end).collect();
        sentences.iter().for_each(|sentence| heard[sentence.section] = true);
        for (id, section) in sections.iter().enumerate().rev() {
            if let Some(parent) = section.parent {
                heard[parent] |= heard[id];
                ends[parent] = ends[parent].max(ends[id]);
            }
        }
        let mut source_heard = vec![false; document.sources.len()];
        sentences.iter().for_each(|sentence| source_heard[sections[sentence.section].source] = true);
        let omitted = |id: usize| {
            let section = &sections[id];
            if heard[id] || section.parent.is_some_and(|parent| !heard[parent]) {
                return None;
            }
            let silent_source = document.has_several_sources() && !source_heard[section.source];
            let source_name = || silent_source.then(|| document.source_name(section.source));
            let title = section.title.clone().or_else(source_name)?;
            let range = section.sentences.start..ends[id];
            let open = range.clone().filter(|&id| status[id] == Status::Open);
            let best = best(open, salience)?;
            Some(OmittedSection {
                id,
                title,
                start: document.sentences[range.start].utf16.start,
                end: document.sentences[range.end - 1].utf16.end,
                words: document.sentences[range].iter().map(|sentence| sentence.words).sum(),
                best: document.passage(best),
            })
        };
        let mut found = Vec::new();
        for id in 0..sections.len() {
            self.pace.step().await?;
            found.extend(omitted(id));
        }
        Ok(found)
    }
}

pub fn holds(sentences: &[SummarySentence], id: SentenceId) -> bool {
    sentences.binary_search_by_key(&id, |sentence| sentence.passage.id).is_ok()
}
