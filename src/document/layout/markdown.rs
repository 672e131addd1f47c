//! Markdown: blocks that point into the text as written, with its syntax noted as markup.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::lines::line_ranges;
use super::plain::heading_marks;
use super::{Draft, Layout};
use crate::Result;
use crate::document::characters::{is_blank, is_finished, raised, trim};
use crate::document::clean::{Markup, clean, without_markup};
use crate::document::steps::Pause;
use crate::document::{BlockKind, SourceBlock};

/// The parser takes 64 bytes for each mark and cannot pause, so it is given this much at a time.
const WINDOW_BYTES: usize = 1 << 20;

/// Headings and lists alone prove nothing, as plain text has them too; nor does one link in a whole book.
pub fn is_markdown(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(64 << 10)];
    let (mut sure, mut likely, mut headed) = (0, 0, false);
    for line in line_ranges(sample, 0..sample.len()).map(|line| sample[line].trim_start_matches(is_blank)) {
        let paired = |mark: &str| {
            let inner = line.split(mark).skip(1).step_by(2).next().filter(|_| line.matches(mark).nth(1).is_some());
            inner.is_some_and(|inner| inner.starts_with(char::is_alphanumeric) && !inner.ends_with(' '))
        };
        let link = line.split_once("](").is_some_and(|(label, target)| {
            label.contains('[') && target.split_once(')').is_some_and(|(target, _)| target.contains(['/', '.', '#']))
        });
        let table = line.contains("---") && line.contains('|') && line.chars().all(|c| "|-: ".contains(c));
        headed |= heading_marks(line).is_some();
        sure += usize::from(line.starts_with("```") || link || table || paired("**"));
        likely += usize::from(
            line.starts_with("> ") || line.starts_with("<!--") || line.starts_with("~~~") || paired("`") || paired("*"),
        );
    }
    front_matter(text).is_some() || (sure + if headed { likely } else { 0 }) * 8000 > sample.len()
}

/// The range of the YAML or TOML header, with its fences.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let mut lines = line_ranges(text, 0..text.len()).map(|line| trim(text, line));
    let first = lines.next()?;
    let fence = Some(&text[first.clone()]).filter(|fence| matches!(*fence, "---" | "+++"))?;
    let (key, _) = text[lines.next()?].split_once([':', '='])?;
    let last = lines.take(500).find(|line| text[line.clone()] == *fence)?;
    (!key.trim().contains(' ')).then_some(first.start..last.end)
}

/// `text`, byte for byte as long, with the lone CRs and the non-breaking spaces after markers that the parser would not know.
async fn regular(text: &str, steps: &mut impl Pause) -> Result<String> {
    let mut regular = String::with_capacity(text.len());
    let mut after_blank = true;
    for line in line_ranges(text, 0..text.len()) {
        let (content, ending) = (&text[line.clone()], &text[line.end..]);
        let words = content.trim_start_matches(|c: char| c.is_ascii_digit() || "#*+->.) \u{A0}".contains(c));
        steps.after(content.len()).await?;
        // reStructuredText draws a line above a title too.
        let overline = after_blank && content.len() > 3 && content.bytes().all(|byte| byte == b'=');
        after_blank = content.is_empty();
        match if overline { Some("") } else { stand_in(content) } {
            Some(stand_in) => regular.extend([stand_in, &" ".repeat(content.len() - stand_in.len())]),
            None => regular.extend([&content[..content.len() - words.len()].replace('\u{A0}', "  "), words]),
        }
        regular.push_str(if ending.starts_with("\r\n") { "\r\n" } else { &"\n"[..ending.len().min(1)] });
    }
    Ok(regular)
}

/// What the parser is given for a line that opens or closes a documentation site's call-out. MkDocs indents the text
/// below it, which would be code if an item that shows nothing did not hold it.
fn stand_in(line: &str) -> Option<&'static str> {
    const EMPTY_ITEM: &str = "- []()";
    let indents = ["!!! ", "??? ", "???+ "].iter().filter_map(|sign| line.strip_prefix(sign)).any(|rest| {
        let (kind, title) = rest.split_once(' ').unwrap_or((rest, ""));
        kind.len() > 2
            && kind.bytes().all(|byte| byte.is_ascii_alphabetic())
            && (title.is_empty() || title.starts_with('"'))
    });
    if indents {
        Some(EMPTY_ITEM)
    } else {
        (line.starts_with(":::") && line.len() <= 80 && !is_finished(line)).then_some("")
    }
}

/// A formula, an MDX import or a site generator's tag, alone in its paragraph.
fn is_notation(text: &str) -> bool {
    let pairs = [("$$", "$$"), ("{{<", ">}}"), ("{{%", "%}}"), ("{%", "%}")];
    let alone = |(open, close): &(&str, &str)| {
        text.strip_prefix(open).and_then(|text| text.strip_suffix(close)).is_some_and(|inside| !inside.contains(close))
    };
    pairs.iter().any(alone) || (text.starts_with("import ") && text.trim_end_matches(';').ends_with(['"', '\'']))
}

pub async fn lay_out(written: String, steps: &mut impl Pause) -> Result<Layout> {
    let text = regular(&written, steps).await?;
    let header = front_matter(&text);
    let mut walker = Walker { text: &text, ..Walker::default() };
    if let Some(header) = header.clone() {
        let value = text[header.clone()]
            .lines()
            .find_map(|line| line.strip_prefix("title")?.trim_start().strip_prefix([':', '=']));
        walker.layout.title = value
            .map(|value| clean(value.trim().trim_matches(['"', '\''])).into_owned())
            .filter(|title| title.len() > 1);
        walker.push_whole(BlockKind::Furniture, header);
    }
    let mut start = header.map_or(text.len() - text.trim_start_matches('\u{FEFF}').len(), |header| header.end);
    while start < text.len() {
        let end = walker.walk(start, WINDOW_BYTES);
        steps.after(end - start).await?;
        start = end;
    }
    let layout = walker.layout;
    Ok(Layout { text: written, ..layout })
}

/// At the start of a line, if one is near.
fn window_end(text: &str, start: usize, length: usize) -> usize {
    if text.len() - start <= length {
        return text.len();
    }
    let (middle, end) = (text.ceil_char_boundary(start + length / 2), text.floor_char_boundary(start + length));
    let late = &text[middle..end];
    late.rfind('\n').or_else(|| late.rfind(' ')).map_or(end, |at| middle + at + 1)
}

/// The same blocks in a text of their own, without the syntax.
pub async fn rebuild(written: Layout, steps: &mut impl Pause) -> Result<Layout> {
    let mut layout = Layout { title: written.title, ..Layout::default() };
    for Draft { kind, level, bytes, .. } in written.blocks {
        steps.after(bytes.len()).await?;
        let numbered = written.places.numbered.at(bytes.start).is_some();
        let shown = without_markup(&written.text, bytes, &written.markup);
        let text = shown.trim_matches(is_blank).replace("\r\n", "\n");
        if !text.is_empty() {
            layout.push_block(SourceBlock { kind, level, numbered, text, ..SourceBlock::default() });
        }
    }
    Ok(layout)
}

#[derive(PartialEq)]
enum Inside {
    Visited,
    Skipped,
}

struct OpenBlock {
    draft: Draft,
    /// The end of the last text that shows.
    shown: usize,
    has_unlinked_words: bool,
}

#[derive(Default)]
struct Walker<'a> {
    text: &'a str,
    layout: Layout,
    open: Option<OpenBlock>,
    /// The kind and level that text takes in each enclosing heading, item or footnote.
    containers: Vec<(BlockKind, u8)>,
    /// How many images and deletions, and how many links, enclose the current text.
    hidden: usize,
    links: usize,
    /// The last thing passed was a `<sup>`.
    raised: bool,
}

impl Walker<'_> {
    /// Reads the blocks that end within `length` bytes, or else a part of the first. Returns where it stopped.
    fn walk(&mut self, start: usize, length: usize) -> usize {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_HEADING_ATTRIBUTES
            | Options::ENABLE_GFM;
        let (text, end) = (self.text, window_end(self.text, start, length));
        let last_word_end = start + text[start..end].trim_end().len();
        let (mut skipped, mut is_last) = (0..0, false);
        for (event, range) in Parser::new_ext(&text[start..end], options).into_offset_iter() {
            let range = start + range.start..start + range.end;
            if end < text.len() && range.end >= last_word_end && !std::mem::replace(&mut is_last, true) {
                if let Some(line) = text[start..range.start].rfind('\n') {
                    return start + line + 1;
                }
                // Cut in two, its closing fence would open another.
                if matches!(event, Event::Start(Tag::CodeBlock(_))) {
                    return self.walk(start, 2 * length);
                }
            }
            // The end of an item or footnote spans all of it, so it starts before any code in it.
            if !skipped.contains(&range.start) && self.visit(event, range.clone()) == Inside::Skipped {
                skipped = range;
            }
        }
        self.close();
        end
    }

    fn visit(&mut self, event: Event, range: Range<usize>) -> Inside {
        let is_raised =
            std::mem::replace(&mut self.raised, matches!(&event, Event::InlineHtml(tag) if &**tag == "<sup>"));
        match event {
            Event::Start(tag) => return self.start(tag, range),
            Event::End(TagEnd::Image | TagEnd::Strikethrough) => self.hidden = self.hidden.saturating_sub(1),
            Event::End(TagEnd::Link) => self.links = self.links.saturating_sub(1),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            // Without its box, a task that is still to do would read like one that is done.
            Event::TaskListMarker(_) => {
                self.show(range.start..range.end + usize::from(self.text[range.end..].starts_with(' ')), None)
            }
            Event::End(end) => {
                self.close();
                if matches!(end, TagEnd::Heading(_) | TagEnd::Item | TagEnd::FootnoteDefinition) {
                    self.containers.pop();
                }
            }
            Event::Text(_) if is_raised && self.text[range.clone()].chars().all(|c| raised(c) != c) => {
                for (at, c) in self.text[range.clone()].char_indices() {
                    self.show(range.start + at..range.start + at + c.len_utf8(), Some(raised(c)));
                }
            }
            Event::Text(shown) if *shown == self.text[range.clone()] => self.show(range, None),
            Event::Text(entity) => self.show(range, entity.chars().next()),
            Event::Code(_) => {
                let ticks = self.text[range.clone()].bytes().take_while(|&byte| byte == b'`').count();
                self.cover(range.clone());
                self.show(range.start + ticks..range.end - ticks, None);
            }
            Event::SoftBreak | Event::HardBreak => {
                self.show(self.text.floor_char_boundary(range.end - 1)..range.end, None)
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.show(range, Some(' ')),
            Event::Rule => self.close(),
            _ => self.cover(range),
        }
        Inside::Visited
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) -> Inside {
        self.hidden += usize::from(matches!(tag, Tag::Image { .. } | Tag::Strikethrough));
        self.links += usize::from(matches!(tag, Tag::Link { .. }));
        if matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }) {
            self.cover(range);
            return Inside::Visited;
        }
        self.close();
        match tag {
            Tag::Heading { level, .. } => self.containers.push((BlockKind::Heading, level as u8)),
            Tag::FootnoteDefinition(_) => self.containers.push((BlockKind::Reference, 0)),
            Tag::Item => {
                let numbered = self.text[range.clone()].trim_start().starts_with(|c: char| c.is_ascii_digit());
                self.layout.places.numbered.set(range.start, numbered.then_some(()));
                let outer = self.containers.last().filter(|(kind, _)| *kind == BlockKind::ListItem);
                self.containers.push((BlockKind::ListItem, outer.map_or(1, |(_, depth)| depth.saturating_add(1))));
            }
            Tag::CodeBlock(_) => return self.push_whole(BlockKind::Code, range),
            Tag::TableHead => {
                self.layout.blocks.push(Draft { kind: BlockKind::Table, level: 1, bytes: range, speaker: None });
                return Inside::Skipped;
            }
            Tag::TableRow => return self.push_whole(BlockKind::Table, range),
            Tag::HtmlBlock => return self.push_html(range),
            _ => {}
        }
        Inside::Visited
    }

    fn push_whole(&mut self, kind: BlockKind, bytes: Range<usize>) -> Inside {
        self.layout.blocks.push(Draft { kind, level: 0, bytes, speaker: None });
        Inside::Skipped
    }

    /// The words between a block's tags are prose, unless the block is of a kind that holds none.
    fn push_html(&mut self, range: Range<usize>) -> Inside {
        let text = self.text;
        let html = text[range.clone()].trim_start();
        if ["<!", "<?", "<script", "<style", "<pre", "<table", "<svg"].iter().any(|tag| html.starts_with(tag)) {
            return self.push_whole(BlockKind::Code, range);
        }
        let (mut at, outer) = (range.start, self.containers.len());
        for part in text[range].split_inclusive('>') {
            let (words, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
            self.show(at..at + words.len(), None);
            self.cover(at..at + part.len());
            at += part.len();
            if let [b'<', b'h', rank @ b'1'..=b'6', ..] | [b'<', b'/', b'h', rank @ b'1'..=b'6', ..] = *tag.as_bytes() {
                self.close();
                self.containers.truncate(outer);
                self.containers.extend((!tag.starts_with("</")).then_some((BlockKind::Heading, rank - b'0')));
            }
        }
        self.close();
        self.containers.truncate(outer);
        Inside::Skipped
    }

    /// Makes `range` part of the open block, or opens one with it.
    fn cover(&mut self, range: Range<usize>) {
        let (kind, level) = self.containers.last().copied().unwrap_or_default();
        let draft = Draft { kind, level, bytes: range.clone(), speaker: None };
        let block = self.open.get_or_insert(OpenBlock { draft, shown: range.start, has_unlinked_words: false });
        block.draft.bytes.end = block.draft.bytes.end.max(range.end);
    }

    /// Shows `range`, as it is or as `instead`, and hides what was passed over since the last text.
    fn show(&mut self, range: Range<usize>, instead: Option<char>) {
        self.cover(range.clone());
        let Some(block) =
            self.open.as_mut().filter(|block| self.hidden == 0 && range.start >= block.shown && !range.is_empty())
        else {
            return;
        };
        if range.start > block.shown {
            self.layout.markup.push(Markup::hidden(block.shown..range.start));
        }
        block.shown = range.end;
        block.has_unlinked_words |= self.links == 0 && self.text[range.clone()].contains(char::is_alphabetic);
        self.layout.markup.extend(instead.map(|c| Markup { bytes: range, shows: Some(c) }));
    }

    fn close(&mut self) {
        let Some(OpenBlock { mut draft, shown, has_unlinked_words }) = self.open.take() else { return };
        if shown < draft.bytes.end {
            self.layout.markup.push(Markup::hidden(shown..draft.bytes.end));
        }
        let written = self.text[draft.bytes.clone()].trim();
        if draft.kind == BlockKind::Paragraph && written.starts_with('|') && written.ends_with('|') {
            // Rows without their header.
            draft.kind = BlockKind::Table;
        } else if draft.kind.is_prose() && !has_unlinked_words {
            // Nothing but links and images: badges, or a table of contents.
            draft.kind = BlockKind::Furniture;
        } else if is_notation(written) {
            draft.kind = BlockKind::Code;
        }
        self.layout.blocks.push(draft);
    }
}
