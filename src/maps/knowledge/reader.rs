//! What the finders share: each sentence's wording and setting, and the making of an item.

use std::ops::Range;

use super::promises::{Promise, Promises};
use super::rules::Voice;
use super::rules::cues::{Cue, PHRASES};
use super::rules::line::Line;
use super::{Chunk, KnowledgeItem, chunk_of};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::lists::{self, List, Lists};
use crate::analysis::phrasebook::Phrasebook;
use crate::analysis::phrases::shorten;
use crate::document::{Document, Language, SentenceId, WordList};
use crate::engine::Pace;
use crate::summary::{Tie, Ties};

const MAX_CONTEXT_CHARS: usize = 600;
/// A heading speaks for a list that starts within so many blocks of it.
const HEADING_REACH: usize = 4;
/// So many sentences at the foot of a page may part a list from its lead-in.
const MAX_FOOTNOTES: usize = 24;

pub struct Reader<'a> {
    pub analysis: &'a Analysis,
    pub document: &'a Document,
    pub lists: &'a Lists,
    /// One a source.
    pub voices: Vec<Voice>,
    ties: &'a Ties,
    chunks: &'a [Chunk],
    phrasebook: Phrasebook<Cue>,
    promises: Promises,
    /// One a section.
    headings: Vec<Option<Promise>>,
}

impl<'a> Reader<'a> {
    pub async fn new(analysis: &'a Analysis, ties: &'a Ties, chunks: &'a [Chunk], pace: &Pace<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let runs = chunks.chunk_by(|a, b| a.source == b.source);
        let sources: Vec<_> = runs.map(|run| run[0].sentences.start..run[run.len() - 1].sentences.end).collect();
        // A source without text has no chunk, and nothing asks for its voice.
        let mut voices = Vec::new();
        for (source, kind) in sources.iter().zip(document.kinds_of(&sources)) {
            pace.steps(source.len()).await?;
            let voice = Voice::new(document, source, kind, sources.len() == 1);
            voices.resize(document.block_of(source.start).source + 1, voice);
        }
        let promises = Promises::new(Language::ENGLISH);
        let mut headings = Vec::new();
        for section in &document.sections {
            pace.step().await?;
            headings.push(section.title.as_ref().and_then(|title| promises.of_heading(title)));
        }
        let (lists, phrasebook) = (&ties.lists, Phrasebook::new(Language::ENGLISH, PHRASES));
        Ok(Self { analysis, document, lists, voices, ties, chunks, phrasebook, promises, headings })
    }

    pub fn voice(&self, id: SentenceId) -> Voice {
        self.voices[self.document.block_of(id).source]
    }

    pub fn line(&self, id: SentenceId) -> Line {
        Line::new(&self.document.clean_text(id), self.voice(id), &self.phrasebook)
    }

    pub fn is_statement(&self, id: SentenceId) -> bool {
        lists::is_statement(self.document, id)
    }

    pub fn list_of(&self, id: SentenceId) -> Option<&List> {
        self.lists.opened_by(self.document, id)
    }

    /// The list that follows the sentence, which introduces it.
    pub fn list_after(&self, id: SentenceId) -> Option<&List> {
        let next = (id + 1..self.document.sentences.len()).take(MAX_FOOTNOTES).find(|&id| self.document.is_prose(id));
        self.list_of(next?).filter(|list| list.lead_in == Some(id))
    }

    pub fn heading_promise(&self, id: SentenceId) -> Option<Promise> {
        self.headings[self.document.block_of(id).section]
    }

    /// What a list's lead-in, or else its heading, says that its entries are.
    pub fn list_promise(&self, list: &List) -> Option<Promise> {
        let own = list.lead_in.and_then(|id| {
            let text = self.document.clean_text(id);
            let is_of_steps = |promise: &Promise| matches!(promise, Promise::Steps | Promise::Materials);
            self.promises.of_heading(&text).or_else(|| self.promises.of_lead_in(&text).filter(is_of_steps))
        });
        let (first, block) = (list.entries[0].start, |id: SentenceId| self.document.sentences[id].block);
        let heading = self.document.sections[self.document.block_of(first).section].sentences.start;
        own.or_else(|| self.heading_promise(first).filter(|_| block(first) - block(heading) <= HEADING_REACH))
    }

    pub fn chunk(&self, id: SentenceId) -> usize {
        chunk_of(self.chunks, id)
    }

    pub fn bare_item(&self, sentences: Range<SentenceId>) -> KnowledgeItem {
        KnowledgeItem::new(self.document, sentences.clone(), self.chunk(sentences.start))
    }

    /// With what must be read before it.
    pub fn item(&self, sentences: Range<SentenceId>) -> KnowledgeItem {
        let id = sentences.start;
        let lead_in = self.list_of(id).and_then(|list| list.lead_in);
        let tied = |tie| {
            self.ties.needed_as(self.document, id, tie).filter(|&other| other < id && self.document.is_prose(other))
        };
        let context = lead_in
            .or_else(|| tied(Tie::Subject))
            .or_else(|| points_back(&self.document.clean_text(id)).then(|| tied(Tie::Antecedent)).flatten());
        let context = context.map(|other| shorten(&self.document.clean_text(other), MAX_CONTEXT_CHARS));
        KnowledgeItem { context, ..self.bare_item(sentences) }
    }

    /// The later sentence of the same source that takes back a plan or a decision.
    pub fn overturning(&self, id: SentenceId) -> Option<Box<KnowledgeItem>> {
        let source = |id| self.document.block_of(id).source;
        let later = self.ties.overturned_by(self.document, id).filter(|&later| source(later) == source(id))?;
        Some(Box::new(self.bare_item(later..later + 1)))
    }
}

/// After "however" or "therefore" an item can stand alone; after "this" or "he" it cannot.
fn points_back(sentence: &str) -> bool {
    static POINTERS: WordList = WordList::new("this|these|that|those|such|he|she|they|his|her|their|its|it|both|so");
    sentence.split([' ', ',']).take(4).any(|word| POINTERS.contains(word))
}
