//! Makes items of sentences: each with its place, and with what must be read beside it.

use std::ops::Range;

use super::rules::line::without_enumerator;
use super::{Chunk, KnowledgeItem, chunk_of};
use crate::analysis::exhibits;
use crate::analysis::phrases::shorten;
use crate::document::{Document, SentenceId, WordList};
use crate::summary::{Tie, Ties};

const MAX_SECTION_CHARS: usize = 100;
const MAX_CONTEXT_CHARS: usize = 600;

impl KnowledgeItem {
    /// `sentences` must not be empty.
    pub fn new(document: &Document, sentences: Range<SentenceId>, chunk: usize) -> Self {
        let id = sentences.start;
        let (first, last) = (&document.sentences[id], &document.sentences[sentences.end - 1]);
        let text = &document.text[first.bytes.start..last.bytes.end];
        let display = sentences.map(|id| exhibits::shown(document, id)).collect::<Vec<_>>().join(" ");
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

#[derive(Clone, Copy)]
pub struct Items<'a> {
    pub document: &'a Document,
    pub ties: &'a Ties,
    pub chunks: &'a [Chunk],
}

impl Items<'_> {
    pub fn bare(self, sentences: Range<SentenceId>) -> KnowledgeItem {
        KnowledgeItem::new(self.document, sentences.clone(), chunk_of(self.chunks, sentences.start))
    }

    /// With the words that turn it round, if there are any.
    pub fn framed(self, id: SentenceId) -> KnowledgeItem {
        KnowledgeItem { context: self.ties.reversing_words(self.document, id), ..self.bare(id..id + 1) }
    }

    /// With all that must be read before it.
    pub fn in_context(self, sentences: Range<SentenceId>) -> KnowledgeItem {
        let (Self { document, ties, .. }, id) = (self, sentences.start);
        let tied = |tie| ties.needed_as(document, id, tie).filter(|&other| other < id && document.is_prose(other));
        let nearer = (ties.motion(document, id))
            .or_else(|| ties.lists.opened_by(document, id)?.lead_in)
            .or_else(|| tied(Tie::Subject))
            .or_else(|| points_back(&document.clean_text(id)).then(|| tied(Tie::Antecedent)).flatten());
        let nearer = nearer.map(|other| shorten(&document.clean_text(other), MAX_CONTEXT_CHARS));
        let context = match (ties.reversing_words(document, id), nearer) {
            (Some(words), Some(nearer)) if !nearer.contains(words.trim_matches([':', '…'])) => {
                Some(format!("{words} {nearer}"))
            }
            (words, nearer) => nearer.or(words),
        };
        KnowledgeItem { context, ..self.bare(sentences) }
    }

    /// Whether it is listed as something not to do.
    pub fn is_banned(self, id: SentenceId) -> bool {
        self.ties.reversal(self.document, id).is_some_and(|reversal| reversal.bans)
    }

    /// The later sentence of the same source that takes back a plan or a decision.
    pub fn overturning(self, id: SentenceId) -> Option<Box<KnowledgeItem>> {
        let source = |id| self.document.block_of(id).source;
        let later = self.ties.overturned_by(self.document, id).filter(|&later| source(later) == source(id))?;
        Some(Box::new(self.bare(later..later + 1)))
    }
}

/// After "however" or "therefore" an item can stand alone; after "this" or "he" it cannot.
fn points_back(sentence: &str) -> bool {
    static POINTERS: WordList = WordList::new("this|these|that|those|such|he|she|they|his|her|their|its|it|both|so");
    sentence.split([' ', ',']).take(4).any(|word| POINTERS.contains(word))
}
