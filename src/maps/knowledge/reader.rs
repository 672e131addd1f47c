//! What the finders share: each sentence's wording and setting.

use super::promises::{Promise, Promises};
use super::rules::Voice;
use super::rules::cues::{Cue, PHRASES};
use super::rules::line::Line;
use super::{Chunk, Items};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::lists::{self, List, Lists};
use crate::analysis::phrasebook::Phrasebook;
use crate::document::{Document, Language, SentenceId};
use crate::engine::Pace;
use crate::summary::{Tie, Ties};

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
    pub items: Items<'a>,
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
        Ok(Self {
            analysis,
            document,
            lists,
            voices,
            items: Items { document, ties, chunks },
            phrasebook,
            promises,
            headings,
        })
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

    /// The lead-in of its list, or else a heading that governs it.
    pub fn governor(&self, id: SentenceId) -> Option<SentenceId> {
        self.list_of(id).and_then(|list| list.lead_in).or_else(|| self.items.ties.governor(self.document, id))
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

    /// Whether it says how a motion ended.
    pub fn is_verdict(&self, id: SentenceId) -> bool {
        self.items.ties.motion(self.document, id).is_some()
    }

    /// Whether it is a motion that a later sentence settles.
    pub fn is_put_to_the_vote(&self, id: SentenceId) -> bool {
        self.items.ties.needed_as(self.document, id, Tie::Verdict).is_some()
    }
}
