//! The shape of a document, for a view that shows its text.

use serde::Serialize;

use super::{BlockKind, Document, Locator, TextKind};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outline {
    pub kind: TextKind,
    /// ISO 639-1.
    pub language: String,
    pub blocks: Vec<OutlineBlock>,
    /// A sentence's id is its index.
    pub sentences: Vec<OutlineSentence>,
    pub sections: Vec<OutlineSection>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OutlineBlock {
    pub kind: BlockKind,
    /// A heading's rank or a list item's depth, from 1; 1 for a row that is marked as a table's header; otherwise 0.
    pub level: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Of its first sentence, when anything is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locator: Option<Locator>,
    pub first_sentence: usize,
    /// The id after its last sentence.
    pub end_sentence: usize,
}

/// `start` and `end` are offsets into the document's text, in UTF-16 units.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OutlineSentence {
    pub start: usize,
    pub end: usize,
    pub block: usize,
    /// The sentence without markup or transcription marks, when that changes more than its white space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
}

/// `start` and `end` are offsets into the document's text, in UTF-16 units, and leave out subsections.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OutlineSection {
    pub id: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub level: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    pub start: usize,
    pub end: usize,
}

impl Document {
    pub fn outline(&self) -> Outline {
        let blocks = self.blocks.iter().map(|block| OutlineBlock {
            kind: block.kind,
            level: block.level,
            speaker: block.speaker.clone(),
            locator: Some(self.locator(block.sentences.start)).filter(|locator| *locator != Locator::default()),
            first_sentence: block.sentences.start,
            end_sentence: block.sentences.end,
        });
        let sentences = self.sentences.iter().enumerate().map(|(id, sentence)| OutlineSentence {
            start: sentence.utf16.start,
            end: sentence.utf16.end,
            block: sentence.block,
            display: Some(self.clean_text(id))
                .filter(|shown| !shown.split_whitespace().eq(self.sentence_text(id).split_whitespace()))
                .map(String::from),
        });
        let sections = self.sections.iter().enumerate().map(|(id, section)| OutlineSection {
            id,
            title: section.title.clone(),
            level: section.level,
            parent: section.parent,
            start: self.sentences[section.sentences.start].utf16.start,
            end: self.sentences[section.sentences.end - 1].utf16.end,
        });
        Outline {
            kind: self.kind,
            language: self.language.code().to_owned(),
            blocks: blocks.collect(),
            sentences: sentences.collect(),
            sections: sections.collect(),
        }
    }
}
