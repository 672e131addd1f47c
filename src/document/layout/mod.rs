//! Finds the blocks of one source.

use std::ops::Range;

use super::clean::{Markup, clean};
use super::locator::Places;
use super::{BlockKind, Source, SourceBlock};
use crate::Result;

/// A block whose sentences are still to be found.
#[derive(Debug, Clone)]
pub struct Draft {
    pub kind: BlockKind,
    pub level: u8,
    pub bytes: Range<usize>,
    pub speaker: Option<String>,
}

/// One source's text and what points into it, all in order.
#[derive(Default)]
pub struct Layout {
    pub text: String,
    pub title: Option<String>,
    pub blocks: Vec<Draft>,
    pub markup: Vec<Markup>,
    pub places: Places,
}

impl Layout {
    pub fn of(source: Source) -> Result<Self> {
        let mut layout = Self::default();
        if source.blocks.is_empty() {
            let mut at = 0;
            for part in source.text.split("\n\n") {
                let hashes = part.bytes().take_while(|&byte| byte == b'#').count();
                let kind = if hashes > 0 { BlockKind::Heading } else { BlockKind::Paragraph };
                layout.blocks.push(Draft {
                    kind,
                    level: hashes as u8,
                    bytes: at + hashes..at + part.len(),
                    speaker: None,
                });
                at += part.len() + 2;
            }
            layout.text = source.text;
        }
        for block in source.blocks {
            layout.push_block(block);
        }
        layout.title = layout.title.filter(|_| layout.places.chapters.is_empty());
        Ok(layout)
    }

    /// Appends a reader's block, text and all.
    fn push_block(&mut self, mut block: SourceBlock) {
        if !self.blocks.is_empty() {
            self.text.push_str("\n\n");
        }
        let start = self.text.len();
        self.text.push_str(&block.text);
        self.places.chapters.set(start, block.chapter);
        block.marks.sort_by_key(|mark| mark.offset);
        let (mut characters, mut units) = (block.text.chars(), 0);
        for mark in block.marks {
            while units < mark.offset
                && let Some(c) = characters.next()
            {
                units += c.len_utf16();
            }
            let at = self.text.len() - characters.as_str().len();
            if mark.page.is_some() {
                self.places.pages.set(at, mark.page);
            }
            if mark.time.is_some_and(f64::is_finite) {
                self.places.times.set(at, mark.time);
            }
        }
        let speaker = block.speaker.map(|speaker| clean(&speaker).into_owned());
        self.blocks.push(Draft { kind: block.kind, level: block.level, bytes: start..self.text.len(), speaker });
    }
}
