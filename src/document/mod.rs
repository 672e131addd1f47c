//! A document: its text, and the blocks, sentences, sections and terms that point into it.

mod source;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Result;
pub use source::{BlockKind, Mark, Reading, Source, SourceBlock, TextFormat};

/// An index into [`Document::sentences`].
pub type SentenceId = usize;
pub type TermId = u32;

pub struct Document {
    pub text: String,
    pub title: Option<String>,
    pub sources: Vec<SourceInfo>,
    pub blocks: Vec<Block>,
    /// Every block has at least one; a heading, a code block or a table row is a single one.
    pub sentences: Vec<Sentence>,
    /// In order and without gaps: a new one starts at each heading and each source.
    pub sections: Vec<Section>,
    pub kind: TextKind,
    pub language: Language,
    pub terms: Terms,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceInfo {
    pub name: Option<String>,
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

/// Where a sentence stands in its source.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Locator {
    /// The source's name, when the document has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Seconds from the start of a recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// A time as the source writes it, such as "10:05".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<String>,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language;

impl Language {
    /// ISO 639-1.
    pub fn code(self) -> &'static str {
        todo!()
    }

    pub fn is_english(self) -> bool {
        todo!()
    }
}

/// A word of some text; `term` is `None` for a stop word or one that the document lacks.
pub struct Word {
    pub bytes: Range<usize>,
    pub stop: bool,
    pub term: Option<TermId>,
}

/// Stemmed content words (character bigrams for Han), without speakers' names.
pub struct Terms;

impl Terms {
    /// A sentence's terms, in order and with repeats.
    pub fn of(&self, _sentence: SentenceId) -> &[TermId] {
        todo!()
    }

    /// The number of distinct terms.
    pub fn count(&self) -> usize {
        todo!()
    }

    /// The number of sentences that hold the term.
    pub fn sentence_frequency(&self, _term: TermId) -> usize {
        todo!()
    }

    /// The words of any text, such as a query, read in the document's language.
    pub fn words(&self, _text: &str) -> Vec<Word> {
        todo!()
    }
}

impl Document {
    pub fn read(_sources: Vec<Source>, _kind: Option<TextKind>) -> Result<Self> {
        todo!()
    }

    pub fn sentence_text(&self, id: SentenceId) -> &str {
        &self.text[self.sentences[id].bytes.clone()]
    }

    /// The sentence as it is shown and encoded: on one line, composed, without markup or transcription marks.
    pub fn clean_text(&self, _id: SentenceId) -> std::borrow::Cow<'_, str> {
        todo!()
    }

    pub fn block_of(&self, id: SentenceId) -> &Block {
        &self.blocks[self.sentences[id].block]
    }

    pub fn is_prose(&self, id: SentenceId) -> bool {
        self.block_of(id).kind.is_prose()
    }

    pub fn passage(&self, _id: SentenceId) -> Passage {
        todo!()
    }
}

/// A word is a whitespace-separated run that holds a letter or digit; each Han or kana character is one.
pub fn count_words(_text: &str) -> usize {
    todo!()
}
