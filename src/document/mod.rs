//! A document: its text, and the blocks, sentences, sections and terms that point into it.

mod characters;
mod clean;
mod kind;
mod language;
mod layout;
mod legal;
mod locator;
mod outline;
pub mod pdf;
mod read;
mod sentences;
mod source;
mod steps;
mod terms;
mod vocabulary;
mod words;

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use characters::is_han;
pub use language::Language;
pub use layout::{Marker, line_breaks};
pub use locator::Locator;
pub use outline::{Outline, OutlineBlock, OutlineSection, OutlineSentence};
pub use read::MAX_TEXT_BYTES;
pub use source::{BlockKind, Mark, Reading, Source, SourceBlock, TextFormat};
pub use terms::{Terms, Word};
pub use vocabulary::WordList;
pub use words::count_words;

/// An index into [`Document::sentences`].
pub type SentenceId = usize;
pub type TermId = u32;

pub struct Document {
    pub text: String,
    pub title: Option<String>,
    pub sources: Vec<SourceInfo>,
    pub blocks: Vec<Block>,
    /// Every block has at least one; a heading, a code block or a table row is a single one, unless it is very long.
    pub sentences: Vec<Sentence>,
    /// In order and without gaps: a new one starts at each heading and each source.
    pub sections: Vec<Section>,
    pub kind: TextKind,
    pub language: Language,
    pub terms: Terms,
    markup: Vec<clean::Markup>,
    places: locator::Places,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceInfo {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Where this source stands in the document's text, in UTF-16 units.
    pub start: usize,
    pub end: usize,
    pub reading: Reading,
}

pub struct Block {
    pub kind: BlockKind,
    pub level: u8,
    pub sentences: Range<SentenceId>,
    pub section: usize,
    pub source: usize,
    pub speaker: Option<String>,
}

pub struct Sentence {
    pub bytes: Range<usize>,
    pub utf16: Range<usize>,
    pub block: usize,
    pub words: usize,
}

pub struct Section {
    pub title: Option<String>,
    /// The heading's rank from 1, or 0 for text under no heading.
    pub level: u8,
    /// Its heading and its own text, without its subsections.
    pub sentences: Range<SentenceId>,
    pub parent: Option<usize>,
    pub source: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TextKind {
    /// Reports, papers, articles.
    Structured,
    /// Meetings, chats, talks.
    Conversation,
    /// Fiction.
    Narrative,
    /// Notes, threads, lists.
    Loose,
}

/// A sentence as every view quotes it: `text` is the document's text from `start` to `end`, in UTF-16 units.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Passage {
    pub id: usize,
    pub text: String,
    pub start: usize,
    pub end: usize,
    pub locator: Locator,
}

impl Document {
    pub fn sentence_text(&self, id: SentenceId) -> &str {
        &self.text[self.sentences[id].bytes.clone()]
    }

    /// The sentence as it is shown and encoded: on one line, composed, without markup or transcription marks.
    pub fn clean_text(&self, id: SentenceId) -> Cow<'_, str> {
        clean::clean_range(&self.text, self.sentences[id].bytes.clone(), &self.markup)
    }

    /// As [`Self::clean_text`], for the sentence's first `length` bytes.
    pub fn clean_start(&self, id: SentenceId, length: usize) -> Cow<'_, str> {
        let start = self.sentences[id].bytes.start;
        clean::clean_range(&self.text, start..start + length, &self.markup)
    }

    /// Whether more than one source holds text, so that a reader must be told which is quoted.
    pub fn has_several_sources(&self) -> bool {
        self.blocks.first().map(|block| block.source) != self.blocks.last().map(|block| block.source)
    }

    pub fn source_name(&self, source: usize) -> String {
        let info = &self.sources[source];
        let name = info.name.as_deref().or(info.title.as_deref());
        name.map_or_else(|| format!("Document {}", source + 1), |name| clean::clean(name).into_owned())
    }

    pub fn block_of(&self, id: SentenceId) -> &Block {
        &self.blocks[self.sentences[id].block]
    }

    pub fn is_prose(&self, id: SentenceId) -> bool {
        self.block_of(id).kind.is_prose()
    }

    pub fn passage(&self, id: SentenceId) -> Passage {
        let Range { start, end } = self.sentences[id].utf16;
        Passage { id, text: self.sentence_text(id).to_owned(), start, end, locator: self.locator(id) }
    }
}
