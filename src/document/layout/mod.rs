//! Finds the blocks of one source.

mod apparatus;
mod headings;
mod label;
mod lines;
mod markdown;
mod marker;
mod plain;
mod roles;
mod subtitles;
mod turns;

use std::borrow::Cow;
use std::ops::Range;

use super::clean::{Markup, clean, clean_range};
use super::locator::Places;
use super::{BlockKind, Source, SourceBlock, TextFormat, count_words};
use crate::{Error, Result};
pub use marker::Marker;
pub use roles::{is_caption, is_source_line};

/// Each line can be a block, and a block takes far more memory than a short line does.
const MAX_LINES: usize = 2_000_000;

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
    pub warnings: Vec<String>,
}

/// A standfirst, or a paragraph that was given a heading's style.
fn is_prose_in_disguise(heading: &str) -> bool {
    heading.len() > 2000 || count_words(heading) > if heading.trim_end().ends_with('.') { 18 } else { 80 }
}

impl Layout {
    /// Awaits `pause` between its passes over the text.
    pub async fn of(source: Source, mut pause: impl AsyncFnMut() -> Result<()>) -> Result<Self> {
        let mut layout = if source.blocks.is_empty() { Self::of_text(source)? } else { Self::of_blocks(source.blocks) };
        for block in &mut layout.blocks {
            if block.kind == BlockKind::Heading && is_prose_in_disguise(&layout.text[block.bytes.clone()]) {
                block.kind = BlockKind::Paragraph;
            }
        }
        pause().await?;
        turns::find_turns(&mut layout);
        pause().await?;
        let kinds: Vec<BlockKind> = layout.blocks.iter().map(|block| block.kind).collect();
        layout.find_apparatus();
        pause().await?;
        layout.find_headings();
        pause().await?;
        layout.find_reference_lists();
        // Guesses that leave nothing to summarize were wrong.
        if !layout.blocks.iter().any(|block| block.kind.is_prose()) {
            layout.blocks.iter_mut().zip(kinds).for_each(|(block, kind)| block.kind = kind);
        }
        layout.find_title();
        if layout.places.chapters.is_empty() {
            layout.find_chapters();
        }
        Ok(layout)
    }

    fn of_blocks(blocks: Vec<SourceBlock>) -> Self {
        let mut layout = Self::default();
        blocks.into_iter().for_each(|block| layout.push_block(block));
        layout
    }

    fn of_text(Source { name, text, format, .. }: Source) -> Result<Self> {
        let mut written = lines::line_ranges(&text, 0..text.len()).filter(|line| !line.is_empty());
        if text.len() > 2 * MAX_LINES && written.nth(MAX_LINES).is_some() {
            return Err(Error::TooLarge { what: "This text".into(), limit: "2 million lines".into() });
        }
        drop(written);
        let ending =
            name.as_deref().and_then(|name| name.rsplit_once('.')).map(|(_, ending)| ending.to_ascii_lowercase());
        let named_markdown = matches!(ending.as_deref(), Some("md" | "markdown" | "mdx"));
        let format = match format {
            TextFormat::Auto if named_markdown => TextFormat::Markdown,
            TextFormat::Auto if matches!(ending.as_deref(), Some("srt" | "vtt")) => TextFormat::Subtitles,
            TextFormat::Auto if subtitles::is_subtitles(&text) => TextFormat::Subtitles,
            TextFormat::Auto if markdown::is_markdown(&text) => TextFormat::Markdown,
            format => format,
        };
        match format {
            TextFormat::Markdown if named_markdown => Ok(markdown::rebuild(markdown::lay_out(text))),
            TextFormat::Markdown => Ok(markdown::lay_out(text)),
            TextFormat::Subtitles if !text.trim().is_empty() => subtitles::lay_out(&text).ok_or(Error::Unreadable {
                format: "subtitle file",
                cause: "it has no line of times such as \"00:01:02,000 --> 00:01:05,000\"".into(),
                remedy: "If it is ordinary text, give it the format \"plain\" or the ending .txt.",
            }),
            _ => Ok(plain::lay_out(text)),
        }
    }

    /// The clean text of a block that is short enough to be anything but prose.
    fn shown(&self, index: usize) -> Option<Cow<'_, str>> {
        let bytes = self.blocks[index].bytes.clone();
        (bytes.len() <= roles::MAX_APPARATUS_BYTES).then(|| clean_range(&self.text, bytes, &self.markup))
    }

    /// Appends a reader's block, text and all.
    fn push_block(&mut self, mut block: SourceBlock) {
        if !self.blocks.is_empty() {
            self.text.push_str("\n\n");
        }
        let start = self.text.len();
        self.text.push_str(&block.text);
        self.places.chapters.set(start, block.chapter);
        self.places.numbered.set(start, block.numbered.then_some(()));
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
