//! Sets figures, contents, reference lists and licences apart from prose, with the help of their neighbours.

use super::headings::is_chapter_line;
use super::lines::line_ranges;
use super::roles::{
    after, has_year, is_caption, is_chat_notice, is_contents_entry, is_contents_heading, is_mail_field,
    is_reference_heading, is_source_line, role,
};
use super::{Draft, Layout, Marker};
use crate::Result;
use crate::document::BlockKind;
use crate::document::characters::is_finished;
use crate::document::clean::clean;
use crate::document::steps::Pause;

fn is_text(block: &Draft) -> bool {
    matches!(block.kind, BlockKind::Paragraph | BlockKind::ListItem)
}

impl Layout {
    /// Runs before headings are inferred, as a caption or a line of contents looks like one.
    pub(super) async fn find_apparatus(&mut self, steps: &mut impl Pause) -> Result<()> {
        let mut caption = None;
        let mut index = 0;
        while index < self.blocks.len() {
            let (block, shown) = (&self.blocks[index], self.shown(index));
            let Some(text) = shown.as_deref() else {
                index += 1;
                continue;
            };
            steps.after(text.len()).await?;
            let contents = is_contents_heading(text) && block.kind != BlockKind::Turn;
            let (opens_figure, closes_figure) = (is_caption(text), is_source_line(text));
            let kind = match block.kind {
                BlockKind::Paragraph if is_mail_field(text) && self.is_in_mail_header(index) => {
                    Some(BlockKind::Furniture)
                }
                // An exhibit is also a part of a contract.
                BlockKind::Heading if opens_figure && index > 0 && after(text, "exhibit").is_none() => {
                    Some(BlockKind::Caption)
                }
                BlockKind::Paragraph | BlockKind::ListItem => role(text),
                BlockKind::Table if is_contents_entry(text) => Some(BlockKind::Furniture),
                // WhatsApp puts a direction mark before its own words, in every language.
                BlockKind::Turn
                    if is_chat_notice(text)
                        || (text.len() <= 200 && self.text[..block.bytes.start].ends_with(": \u{200E}")) =>
                {
                    Some(BlockKind::Furniture)
                }
                _ => None,
            };
            self.blocks[index].kind = kind.unwrap_or(self.blocks[index].kind);
            if opens_figure {
                caption = Some(index);
            } else if closes_figure && let Some(start) = caption.take() {
                self.mark_figure_body(start + 1..index);
            }
            index = if contents { self.mark_contents(index + 1, steps).await? } else { index + 1 };
        }
        self.mark_licence();
        self.mark_mime_header();
        Ok(())
    }

    /// A thread repeats the header before each earlier message.
    fn is_in_mail_header(&self, index: usize) -> bool {
        let text = |index: usize| self.blocks.get(index).map_or("", |block| &self.text[block.bytes.clone()]);
        let opens_text = index < 8 && after(text(index), "subject:").is_none();
        opens_text || is_mail_field(text(index + 1)) || is_mail_field(text(index.wrapping_sub(1)))
    }

    /// A saved e-mail has dozens of fields before its first empty line.
    fn mark_mime_header(&mut self) {
        let head = &self.text[..self.text.floor_char_boundary(64 << 10)];
        let end = line_ranges(head, 0..head.len()).find(|line| line.is_empty()).map_or(0, |line| line.start);
        if head[..end].lines().any(|line| after(line, "mime-version:").is_some()) {
            let header = self.blocks.iter_mut().take_while(|block| block.bytes.end <= end);
            header.for_each(|block| block.kind = BlockKind::Furniture);
        }
    }

    /// What stands between a caption and its "Source:" line is the figure or table written out, unless it reads as prose.
    fn mark_figure_body(&mut self, body: std::ops::Range<usize>) {
        let is_prose = |block: &&Draft| {
            let text = clean(&self.text[block.bytes.clone()]);
            block.kind == BlockKind::Paragraph
                && text.len() > 200
                && !text[..text.floor_char_boundary(120)].contains(':')
        };
        if body.len() <= 200 && self.blocks[body.clone()].iter().filter(is_prose).count() * 4 <= body.len() {
            let written_out =
                self.blocks[body].iter_mut().filter(|block| is_text(block) || block.kind == BlockKind::Heading);
            written_out.for_each(|block| block.kind = BlockKind::Table);
        }
    }

    /// Marks the entries from `start` on, and returns the block after them.
    async fn mark_contents(&mut self, start: usize, steps: &mut impl Pause) -> Result<usize> {
        let first = self.blocks.get(start).and_then(|_| self.shown(start)).map(|text| text.to_lowercase());
        let is_paged = |index: usize| {
            self.blocks.get(index).is_some_and(|block| self.text[block.bytes.clone()].ends_with(char::is_numeric))
        };
        let is_entry = |index: usize| {
            let text = self
                .blocks
                .get(index)
                .filter(|block| block.kind != BlockKind::Heading || is_paged(index + 1))
                .and_then(|_| self.shown(index));
            text.is_some_and(|text| {
                let repeats = index > start
                    && first
                        .as_ref()
                        .is_some_and(|first| first.trim_end_matches('.') == text.trim_end_matches('.').to_lowercase());
                !repeats && (is_chapter_line(&text) || (text.len() <= 200 && !is_finished(&text)))
            })
        };
        // Among entries with page numbers, any short line is one too.
        let is_among_entries = |index: usize| {
            let short = |index: usize| self.blocks.get(index).is_some_and(|block| block.bytes.len() <= 200);
            (index..index + 4).all(short) && (index..index + 4).filter(|&near| is_paged(near)).count() >= 2
        };
        let mut end = start;
        while is_entry(end) || is_among_entries(end) {
            steps.after(self.blocks[end].bytes.len()).await?;
            end += 1;
        }
        // The last short line before prose is that prose's heading.
        let prose_follows =
            self.blocks.get(end).is_some_and(|block| is_text(block) && is_finished(&self.text[block.bytes.clone()]));
        end -= usize::from(end > start && prose_follows && !is_paged(end - 1));
        self.blocks[start..end].iter_mut().for_each(|block| block.kind = BlockKind::Furniture);
        Ok(end)
    }

    /// Project Gutenberg wraps each book in its own header and licence.
    fn mark_licence(&mut self) {
        let position = |sign: &str| {
            self.blocks.iter().position(|block| {
                let text = self.text[block.bytes.clone()].strip_prefix("***").map(str::trim_start);
                text.is_some_and(|text| text.starts_with(sign) && text.contains("GUTENBERG"))
            })
        };
        let (start, end) = (position("START OF").map_or(0, |line| line + 1), position("END OF").unwrap_or(usize::MAX));
        let outside = self.blocks.iter_mut().enumerate().filter(|(index, _)| !(start..end).contains(index));
        outside.for_each(|(_, block)| block.kind = BlockKind::Furniture);
    }

    /// Marks the entries under a heading such as "References", up to the next heading.
    pub(super) async fn find_reference_lists(&mut self, steps: &mut impl Pause) -> Result<()> {
        let mut in_list = false;
        for index in 0..self.blocks.len() {
            let block = &self.blocks[index];
            let text = &self.text[block.bytes.clone()];
            steps.after(0).await?;
            if block.kind == BlockKind::Heading {
                in_list = self.shown(index).is_some_and(|title| is_reference_heading(&title));
            } else if in_list && is_text(block) {
                // A manual may have a chapter on references, and explain them in sentences.
                let listed = block.kind == BlockKind::ListItem
                    || text.starts_with(['[', '^', '↑'])
                    || Marker::at(text).is_some();
                if listed || has_year(text) || text.contains("://") || !is_finished(text) {
                    self.blocks[index].kind = BlockKind::Reference;
                }
            }
        }
        Ok(())
    }
}
