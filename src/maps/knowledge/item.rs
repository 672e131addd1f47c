//! Ties sentences to their place.

use std::ops::Range;

use super::KnowledgeItem;
use super::rules::line::without_enumerator;
use crate::analysis::phrases::shorten;
use crate::document::{Document, SentenceId};

const MAX_SECTION_CHARS: usize = 100;

impl KnowledgeItem {
    /// `sentences` must not be empty.
    pub fn new(document: &Document, sentences: Range<SentenceId>, chunk: usize) -> Self {
        let id = sentences.start;
        let (first, last) = (&document.sentences[id], &document.sentences[sentences.end - 1]);
        let text = &document.text[first.bytes.start..last.bytes.end];
        let display = sentences.map(|id| document.clean_text(id)).collect::<Vec<_>>().join(" ");
        let section = &document.sections[document.block_of(id).section];
        Self {
            text: text.to_owned(),
            display: (display != text).then_some(display),
            generated: false,
            context: None,
            owner: None,
            due: None,
            condition: None,
            forbids: false,
            values: Vec::new(),
            overturned_by: None,
            sentence: id,
            start: first.utf16.start,
            end: last.utf16.end,
            chunk,
            section: section.title.as_ref().map(|title| shorten(title, MAX_SECTION_CHARS)),
            locator: document.locator(id),
        }
    }

    /// A step is numbered by its place, so it shows no number of its own.
    pub fn into_step(self) -> Self {
        let shown = without_enumerator(self.shown());
        Self { display: (shown != self.text).then(|| shown.to_owned()), ..self }
    }
}
