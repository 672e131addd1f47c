//! Reading text: what becomes a block, a sentence and a term.
#![cfg(feature = "analysis")]

mod languages;
mod layout;
mod properties;
mod sentences;
mod sources;
mod transcripts;

use glosa::document::{BlockKind, Document, Source};

fn source(text: &str) -> Source {
    Source { text: text.into(), ..Source::default() }
}

fn read(text: &str) -> Document {
    Document::read(vec![source(text)], None).unwrap()
}

fn read_file(name: &str, text: &str) -> Document {
    Document::read(vec![Source { name: Some(name.into()), ..source(text) }], None).unwrap()
}

fn shown(document: &Document) -> Vec<String> {
    (0..document.sentences.len()).map(|id| document.clean_text(id).into_owned()).collect()
}

/// Each block's kind and its clean sentences, with " | " between them.
fn blocks(document: &Document) -> Vec<(BlockKind, String)> {
    let shown = shown(document);
    document.blocks.iter().map(|block| (block.kind, shown[block.sentences.clone()].join(" | "))).collect()
}

#[track_caller]
fn assert_blocks(document: &Document, expected: &[(BlockKind, &str)]) {
    let found = blocks(document);
    assert_eq!(found.iter().map(|(kind, text)| (*kind, text.as_str())).collect::<Vec<_>>(), expected);
}
