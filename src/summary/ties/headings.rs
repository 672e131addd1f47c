//! The headings without which a sentence says something else: "Do not", "Myths", "Removed".

use std::cell::OnceCell;
use std::ops::Range;

use super::Ties;
use super::appeal::is_fragment;
use super::cues::Cue;
use super::openings::question;
use crate::analysis::lists::announces;
use crate::document::{BlockKind, Document, SentenceId, TextKind};

/// A longer heading is a statement of its own, which the text below bears out.
const LONGEST_REVERSING: usize = 8;
const LONGEST_LABEL: usize = 2;
const LONGEST_OF_ANSWER: usize = 5;
const LONGEST_OVER_A_LIST: usize = 30;

pub struct Headings {
    /// For each source, how many of its headings stand under no other.
    outermost: Vec<usize>,
    /// For each section, those that govern its prose, and those that govern a list straight under its heading.
    governing: Vec<[OnceCell<Box<[usize]>>; 2]>,
    /// For each section, the sentence at which its headings stop governing.
    reaches: Vec<OnceCell<SentenceId>>,
}

impl Headings {
    pub fn new(document: &Document) -> Self {
        let mut outermost = vec![0; document.sources.len()];
        for section in &document.sections {
            outermost[section.source] += usize::from(section.title.is_some() && section.parent.is_none());
        }
        let count = document.sections.len();
        Self { outermost, governing: vec![Default::default(); count], reaches: vec![OnceCell::new(); count] }
    }
}

impl Ties {
    /// The sections whose headings must be shown with the sentence, outermost first.
    pub fn headings(&self, document: &Document, id: SentenceId) -> &[usize] {
        if !document.is_prose(id) {
            return &[];
        }
        let section = document.block_of(id).section;
        let reach = || *self.headings.reaches[section].get_or_init(|| self.reach(document, section));
        let list = self.outermost_list(document, id);
        let listed = list.is_some_and(|list| self.lists.is_under_heading(document, list, section))
            || (self.is_under_label(document, id) && id < reach())
            || (id == document.sections[section].sentences.start + 1 && question(document, &self.cues, id).is_some());
        let governing = &self.headings.governing[section][usize::from(listed)];
        let governing = governing.get_or_init(|| self.governing(document, section, listed));
        if governing.is_empty() || listed || id < reach() { governing } else { &[] }
    }

    /// Those, and its own if that is short: only "Windows" tells whether a passage is the answer for macOS.
    pub fn headings_of_answer(&self, document: &Document, id: SentenceId) -> impl Iterator<Item = usize> {
        let (governing, own) = (self.headings(document, id), document.block_of(id).section);
        let section = &document.sections[own];
        let is_telling = move || {
            section.title.is_some()
            && section.title != document.title
            && document.block_of(id).kind != BlockKind::Heading
            && document.sentences[section.sentences.start].words <= LONGEST_OF_ANSWER
            && !governing.contains(&own)
            && is_in_first_passage(document, id)
            // Past its reach, "Do not" would turn the wrong sentence round.
            && !self.reverses(document, section.sentences.start, section.title.as_deref().unwrap_or_default())
        };
        governing.iter().copied().chain(std::iter::once(own).filter(move |_| is_telling()))
    }

    /// The lead-in of its list, or else its nearest governing heading.
    pub fn governor(&self, document: &Document, id: SentenceId) -> Option<SentenceId> {
        let heading = || self.headings(document, id).last().map(|&section| document.sections[section].sentences.start);
        self.lead_in(document, id).or_else(heading)
    }

    /// "Pros" says no more than its items do of whose they are.
    fn is_under_label(&self, document: &Document, id: SentenceId) -> bool {
        let leads = || (id + 1 < document.sentences.len()).then(|| self.lead_in(document, id + 1)).flatten();
        let lead_in = self.lead_in(document, id).or_else(|| leads().filter(|&lead_in| lead_in == id));
        lead_in.is_some_and(|lead_in| {
            let block = document.sentences[lead_in].block;
            document.sentences[lead_in].words <= LONGEST_LABEL
                && document.blocks[block].sentences.len() == 1
                && !self.is_entry(document, block)
                && !self.cues.of(document, lead_in).has_any(&[Cue::Negates, Cue::Reverses])
        })
    }

    fn governing(&self, document: &Document, own: usize, listed: bool) -> Box<[usize]> {
        let mut found = Vec::new();
        let mut child_governs = false;
        for id in std::iter::successors(Some(own), |&id| document.sections[id].parent) {
            let section = &document.sections[id];
            let Some(title) = &section.title else { continue };
            let is_title = section.parent.is_none() && self.headings.outermost[section.source] == 1;
            let is_empty = section.sentences.len() == 1;
            let over_list = id == own && listed;
            let governs = (over_list && document.sentences[section.sentences.start].words <= LONGEST_OVER_A_LIST)
                || (!is_title && (id == own || is_empty) && self.reverses(document, section.sentences.start, title));
            // "Removed" is true of one version only.
            let qualifies = child_governs && !is_title && (is_empty || has_version(title));
            found.extend((governs || qualifies).then_some(id));
            child_governs = governs;
        }
        found.into_iter().rev().collect()
    }

    /// "Do not" before the wrong sentence misleads as much as its absence. So a heading is spent on a list that it
    /// stands straight over, and ends at a line that looks like another heading.
    fn reach(&self, document: &Document, section: usize) -> SentenceId {
        let Range { start, end } = document.sections[section].sentences;
        let stop = (start + 1..end).find(|&id| {
            let list = self.outermost_list(document, id);
            let is_label = || {
                id > start + 1
                    && document.block_of(id).kind == BlockKind::Paragraph
                    && is_fragment(document, id, &document.clean_text(id))
                    && (id + 1 == end || self.lead_in(document, id + 1) != Some(id))
            };
            list.map_or_else(is_label, |list| self.lists.is_under_heading(document, list, section))
        });
        stop.unwrap_or(end)
    }

    fn reverses(&self, document: &Document, heading: SentenceId, title: &str) -> bool {
        if document.kind == TextKind::Narrative || document.sentences[heading].words > LONGEST_REVERSING {
            return false;
        }
        let found = self.cues.of(document, heading);
        // "Myth: bats are blind" is about its own words, and "Myths and facts" about half of what follows.
        let is_mixed = title.contains(": ") || found.has(Cue::Affirms);
        announces(title) || (!is_mixed && found.has_any(&[Cue::Reverses, Cue::Negates]))
    }
}

/// The paragraph under a heading, and the list, table or code that follows. Plain text does not mark a section's end, so
/// later paragraphs may be about anything.
fn is_in_first_passage(document: &Document, id: SentenceId) -> bool {
    const MOST_BLOCKS: usize = 64;
    let heading = document.sentences[document.sections[document.block_of(id).section].sentences.start].block;
    let later = document.blocks.get(heading + 2..=document.sentences[id].block).unwrap_or_default();
    later.len() <= MOST_BLOCKS && later.iter().all(|block| block.kind != BlockKind::Paragraph)
}

fn has_version(title: &str) -> bool {
    let is_version = |word: &str| word.contains('.') && word.split('.').all(|part| part.parse::<u32>().is_ok());
    title.split(' ').next_back().is_some_and(|word| is_version(word.trim_matches(['[', ']', 'v'])))
}

/// "3.0 › Removed".
pub fn path(document: &Document, sections: impl Iterator<Item = usize>) -> Option<String> {
    let titles = sections.filter_map(|section| document.sections[section].title.as_deref());
    let titles: Vec<_> = titles.map(|title| title.trim_end_matches([':', '：'])).collect();
    (!titles.is_empty()).then(|| titles.join(" › "))
}

/// What a path of headings looks like in front of a sentence or a list.
pub fn as_lead(path: &str) -> String {
    if path.ends_with(['?', '.', '!', '？', '。']) { path.to_owned() } else { format!("{path}:") }
}
