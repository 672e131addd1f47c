//! Cuts a block into sentences. No character but blanks falls between two of them, and time is linear in the text.

mod abbreviations;
mod boundary;
mod pieces;

use std::ops::Range;

use super::characters::{is_blank, trim};
use super::clean::{Markup, markup_within};
use super::layout::Marker;
use super::legal::{is_bare_citation, may_open_citation};

const MAX_CITATION_BYTES: usize = 300;
/// A run without a stop is cut into pieces anyway, and looking further for its end would hold up a pause.
const MAX_SEARCH_BYTES: usize = 64 << 10;

pub struct Splitter {
    block: Range<usize>,
    /// The block with a `*` for each byte of markup, which then reads as emphasis does.
    masked: Option<String>,
    /// From the start of the block: how much is handed out, and where the sentence being handed out ends.
    done: usize,
    boundary: usize,
    prose: bool,
    in_list: bool,
}

impl Splitter {
    pub fn of_prose(text: &str, block: Range<usize>, markup: &[Markup]) -> Self {
        let markup = markup_within(markup, &block);
        let masked = (!markup.is_empty()).then(|| {
            let mut masked = String::with_capacity(block.len());
            for item in markup {
                let at = block.start + masked.len();
                let start = item.bytes.start.max(at);
                masked.push_str(&text[at..start]);
                masked.extend(std::iter::repeat_n('*', item.bytes.end.min(block.end) - start));
            }
            let at = block.start + masked.len();
            masked + &text[at..block.end]
        });
        Self { block, masked, done: 0, boundary: 0, prose: true, in_list: false }
    }

    /// The block as one sentence, or as few as its length allows.
    pub fn of_whole(block: Range<usize>) -> Self {
        Self { boundary: block.len(), block, masked: None, done: 0, prose: false, in_list: false }
    }

    /// The next sentence of the block in `text`, which is passed each time so that its owner can change in between.
    pub fn next(&mut self, text: &str) -> Option<Range<usize>> {
        let original = &text[self.block.clone()];
        let block = self.masked.as_deref().unwrap_or(original);
        let start = self.done + original[self.done..].find(|c| !is_blank(c))?;
        let marker = Marker::at(&block[start..]).filter(|marker| self.in_list || marker.is_first());
        // A boundary just after an item's number was taken for the end of the item before.
        if self.prose && self.boundary <= start + marker.as_ref().map_or(0, |marker| marker.length) {
            let near = &block[start..block.floor_char_boundary(start + MAX_SEARCH_BYTES)];
            let length = length_with_citations(near);
            let is_cut = length == near.len() && start + length < block.len();
            self.boundary = start + is_cut.then(|| near.rfind(is_blank)).flatten().unwrap_or(length);
        }
        let sentence = &block[start..self.boundary];
        let item = marker.filter(|_| self.prose).and_then(|marker| marker.successor_in(sentence));
        self.in_list = item.is_some();
        let length = item.unwrap_or_else(|| pieces::first_length(sentence, self.prose));
        self.done = original.ceil_char_boundary(start + length);
        Some(trim(text, self.block.start + start..self.block.start + self.done))
    }
}

/// A legal citation says nothing without the sentence that it supports, so it stays with it.
fn length_with_citations(text: &str) -> usize {
    let mut end = boundary::sentence_length(text);
    loop {
        let rest = text[end..].trim_start_matches(|c| is_blank(c) || c == '*');
        let near = &rest[..rest.floor_char_boundary(MAX_CITATION_BYTES)];
        let length = may_open_citation(near).then(|| boundary::sentence_length(near));
        let is_whole = |length: usize| length < near.len() || length == rest.len();
        match length.filter(|&length| is_whole(length) && is_bare_citation(&near[..length])) {
            Some(length) => end = text.len() - rest.len() + length,
            None => return end,
        }
    }
}
