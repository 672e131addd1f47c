//! The steps of a text that is mostly instructions. They are of use only all together.

use std::ops::Range;

use super::Role;
use super::selection::{Selection, Why};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::lists::{List, Lists, Style};
use crate::analysis::order::best;
use crate::analysis::phrasebook::plain_words;
use crate::analysis::phrases::is_imperative;
use crate::document::{BlockKind, Document, SentenceId, count_words};

/// With more, the text is a manual, and no summary could be followed.
const STEPS: Range<usize> = 3..31;
/// Of the text's words, from the first step to the last.
const LEAST_SHARE: f32 = 0.3;
/// "Step 2." says nothing.
const LABEL_WORDS: usize = 2;

#[derive(Default)]
pub struct Steps {
    /// The sentence that opens each.
    pub sentences: Vec<SentenceId>,
    /// The best sentence before them, which says what they are for.
    introduction: Option<SentenceId>,
    /// The sections whose headings name a step.
    pub sections: Vec<usize>,
}

impl Steps {
    pub fn new(analysis: &Analysis, lists: &Lists) -> Self {
        let document = &*analysis.document;
        let may_be_all = |list: &&List| list.parent.is_none() && STEPS.contains(&list.entries.len());
        let found = lists.all.iter().filter(may_be_all).filter(|list| instructs(document, list));
        let found: Vec<&List> = found.take(STEPS.end).collect();
        let words =
            |ids: Range<SentenceId>| document.sentences[ids].iter().map(|sentence| sentence.words).sum::<usize>();
        let spanned: usize =
            found.iter().map(|list| words(list.entries[0].start..list.entries[list.entries.len() - 1].end)).sum();
        let entries = || found.iter().flat_map(|list| &list.entries);
        let all_words = words(0..document.sentences.len());
        if !STEPS.contains(&entries().count()) || (spanned as f32) < LEAST_SHARE * all_words as f32 {
            return Self::default();
        }
        let mut sentences: Vec<_> = entries().filter_map(|entry| opening(document, entry)).collect();
        sentences.dedup();
        let is_headed = |&section: &usize| {
            let heading = document.sentences[document.sections[section].sentences.start].block;
            lists.of_block[heading].is_some() && document.blocks[heading].kind == BlockKind::Heading
        };
        let sections = sentences.iter().map(|&id| document.block_of(id).section).filter(is_headed).collect();
        let before = analysis.candidates_in(&(0..found[0].entries[0].start));
        Self { sentences, introduction: best(before.iter().copied(), &analysis.salience), sections }
    }

    pub async fn select(&self, selection: &mut Selection<'_>) -> Result<()> {
        selection.insist_on_all_or_none(&self.sentences, Why::Step).await?;
        if let Some(id) = self.introduction {
            selection.add(id, Role::Detail, Why::Opening);
        }
        Ok(())
    }

    pub fn words(&self, document: &Document) -> usize {
        let titles = self.sections.iter().filter_map(|&section| document.sections[section].title.as_deref());
        let quoted = self.sentences.iter().chain(&self.introduction);
        quoted.map(|&id| document.sentences[id].words).chain(titles.map(count_words)).sum()
    }
}

fn instructs(document: &Document, list: &List) -> bool {
    let commands = |entry: &&Range<SentenceId>| {
        let words = plain_words(&document.clean_text(entry.start));
        is_imperative(words.split_whitespace().skip_while(|word| !word.starts_with(char::is_alphabetic)))
    };
    // The lexicon lacks many verbs, and a list of clauses or findings has no commands at all.
    list.style == Style::Steps
        || (list.style == Style::Numbers && 3 * list.entries.iter().filter(commands).count() >= list.entries.len())
}

fn opening(document: &Document, entry: &Range<SentenceId>) -> Option<SentenceId> {
    let block = document.block_of(entry.start);
    let within = if block.kind == BlockKind::Heading { &document.sections[block.section].sentences } else { entry };
    let mut prose = within.clone().filter(|&id| document.is_prose(id));
    prose.clone().find(|&id| document.sentences[id].words > LABEL_WORDS).or_else(|| prose.next_back())
}
