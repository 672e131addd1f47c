//! Finds the blocks of one source.

mod apparatus;
mod colours;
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

use super::characters::sum_bytes;
use super::clean::{Markup, clean, clean_range};
use super::locator::Places;
use super::steps::Pause;
use super::{BlockKind, Source, SourceBlock, TextFormat, count_words};
use crate::{Error, Result};
use colours::without_colours;
pub use headings::{is_chapter_line, is_number_word};
pub use lines::line_breaks;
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

/// A few stray control codes are common in real text; one character in twenty is not.
fn refuse_binary(text: &str) -> Result<()> {
    let controls =
        sum_bytes(text, |byte| u8::from(byte < b' ') & u8::from(!(9..=13).contains(&byte)) & u8::from(byte != 0x1B));
    let undecoded = memchr::memmem::find_iter(text.as_bytes(), "\u{FFFD}").count();
    if controls + undecoded < 4 || (controls + undecoded) * 20 < text.chars().count() {
        return Ok(());
    }
    let cause =
        if controls * 20 > undecoded { "it is binary or UTF-16" } else { "it was decoded in the wrong encoding" };
    Err(Error::Unreadable {
        format: "text",
        cause: cause.into(),
        remedy: "Save it as UTF-8 text, HTML, PDF, DOCX or EPUB.",
    })
}

impl Layout {
    pub async fn of(source: Source, steps: &mut impl Pause) -> Result<Self> {
        let mut layout = if source.blocks.is_empty() {
            Self::of_text(source, steps).await?
        } else {
            Self::of_blocks(source.blocks)?
        };
        for block in layout.blocks.iter_mut().filter(|block| block.kind == BlockKind::Heading) {
            if is_prose_in_disguise(&layout.text[block.bytes.clone()]) {
                block.kind = BlockKind::Paragraph;
            }
        }
        turns::find_turns(&mut layout, steps).await?;
        let kinds: Vec<BlockKind> = layout.blocks.iter().map(|block| block.kind).collect();
        layout.find_apparatus(steps).await?;
        layout.find_headings(steps).await?;
        layout.find_reference_lists(steps).await?;
        // Guesses that leave nothing to summarize were wrong.
        if !layout.blocks.iter().any(|block| block.kind.is_prose()) {
            layout.blocks.iter_mut().zip(kinds).for_each(|(block, kind)| block.kind = kind);
        }
        layout.find_title();
        if layout.places.chapters.is_empty() {
            layout.find_chapters(steps).await?;
        }
        Ok(layout)
    }

    fn of_blocks(blocks: Vec<SourceBlock>) -> Result<Self> {
        let mut layout = Self::default();
        blocks.into_iter().for_each(|block| layout.push_block(block));
        refuse_binary(&layout.text)?;
        Ok(layout)
    }

    async fn of_text(Source { name, text, format, .. }: Source, steps: &mut impl Pause) -> Result<Self> {
        refuse_binary(&text)?;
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
            TextFormat::Markdown if named_markdown => {
                let written = markdown::lay_out(without_colours(&text).into_owned(), steps).await?;
                markdown::rebuild(written, steps).await
            }
            TextFormat::Markdown => markdown::lay_out(text, steps).await,
            TextFormat::Subtitles if !text.trim().is_empty() => {
                subtitles::lay_out(&without_colours(&text), steps).await
            }
            _ => plain::lay_out(text, steps).await,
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
        if block.kind == BlockKind::Paragraph {
            self.split_off_typed_list();
        }
    }

    /// A page's paragraph may hold a list that was typed with line breaks: "as follows:<br>1. Finland<br>2. Norway".
    fn split_off_typed_list(&mut self) {
        let Some(paragraph) = self.blocks.last().cloned() else { return };
        let lines = || lines::line_ranges(&self.text, paragraph.bytes.clone()).filter(|line| !line.is_empty());
        let marker = |line: &Range<usize>| Marker::at(self.text[line.clone()].trim_end());
        let mut items = lines().skip_while(|line| marker(line).is_none()).map(|line| marker(&line)).take(2);
        let (Some(Some(first)), Some(Some(second))) = (items.next(), items.next()) else { return };
        // A dash opens a speech as often.
        if !first.is_first() || !first.has_style_of(&second) {
            return;
        }
        let goes_on = |line: &Range<usize>| self.text[line.clone()].trim_start().starts_with(char::is_lowercase);
        let mut parts: Vec<Draft> = Vec::new();
        for line in lines() {
            match (marker(&line), parts.last_mut()) {
                (Some(marker), _) => {
                    self.markup.push(Markup::hidden(line.start..line.start + marker.length));
                    parts.push(Draft { kind: BlockKind::ListItem, level: 1, bytes: line, ..paragraph.clone() });
                }
                (None, Some(last)) if last.kind == BlockKind::Paragraph || goes_on(&line) => last.bytes.end = line.end,
                (None, _) => parts.push(Draft { bytes: line, ..paragraph.clone() }),
            }
        }
        self.blocks.pop();
        self.blocks.append(&mut parts);
    }
}
