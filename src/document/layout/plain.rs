//! Plain text: which lines belong together, and which are list items, table rows or marked headings.

use std::ops::Range;

use super::colours::colour_codes;
use super::lines::{Line, Lines, width};
use super::roles::is_contents_entry;
use super::{Draft, Layout, Marker};
use crate::Result;
use crate::document::BlockKind;
use crate::document::characters::{is_letter_or_digit, is_wide};
use crate::document::clean::Markup;
use crate::document::steps::Pause;

pub async fn lay_out(text: String, steps: &mut impl Pause) -> Result<Layout> {
    let lines = Lines::of(&text, steps).await?;
    let flow = Flow { text: &text, lines: &lines };
    let (mut blocks, mut markup) = (Vec::<Draft>::new(), Vec::new());
    let mut indents = Vec::new();
    let mut index = 0;
    while let Some(line) = lines.all.get(index) {
        steps.after(line.bytes.len()).await?;
        let (mut block, hidden) = flow.open(index);
        let marker = Marker::at(flow.line(index)).filter(|_| block.kind == BlockKind::ListItem);
        block.level = block.level.max(list_depth(&mut indents, marker.map(|_| line.indent)));
        index += 1;
        if block.kind == BlockKind::Paragraph && flow.is_underlined(index - 1) {
            block.kind = BlockKind::Heading;
            block.level = if flow.line(index).starts_with('=') { 1 } else { 2 };
        }
        let first = markup.len();
        while block.kind.is_prose() && index < lines.all.len() && flow.continues(index, marker) {
            let next = &lines.all[index].bytes;
            let quote_marks = text[block.bytes.end..next.start].find('>');
            markup.extend(quote_marks.map(|at| Markup::hidden(block.bytes.end + at..next.start)));
            block.bytes.end = next.end;
            steps.after(next.len()).await?;
            index += 1;
        }
        markup.extend((hidden > 0).then(|| Markup::hidden(block.bytes.start..block.bytes.start + hidden)));
        hide_underscores(&text, block.bytes.start + hidden..block.bytes.end, &mut markup);
        // At a block's start, a code's ESC counted as a blank.
        let codes = colour_codes(&text, block.bytes.start.saturating_sub(1)..block.bytes.end);
        markup.extend(codes.map(|code| Markup::hidden(code.start.max(block.bytes.start)..code.end)));
        markup[first..].sort_unstable_by_key(|item| item.bytes.start);
        blocks.push(block);
    }
    Ok(Layout { text, blocks, markup, ..Layout::default() })
}

/// `indents` holds those of the lists that are open; any block but an item closes them.
fn list_depth(indents: &mut Vec<u16>, item_indent: Option<u16>) -> u8 {
    indents.retain(|&outer| item_indent.is_some_and(|indent| outer + 1 < indent));
    indents.extend(item_indent);
    indents.len().min(u8::MAX.into()) as u8
}

/// Plain-text books write italics as `_word_`.
fn hide_underscores(text: &str, block: Range<usize>, markup: &mut Vec<Markup>) {
    const LONGEST: usize = 300;
    let mut open = None;
    for at in memchr::memchr_iter(b'_', &text.as_bytes()[block.clone()]).map(|at| block.start + at) {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let in_word = |c: char| is_letter_or_digit(c) || c == '_';
        if !before.ends_with(in_word) && after.starts_with(char::is_alphabetic) {
            open = Some(at);
        } else if let Some(start) = open.take().filter(|start| at - start < LONGEST && !after.starts_with(in_word)) {
            markup.extend([start, at].map(|at| Markup::hidden(at..at + 1)));
        }
    }
}

/// The rank and the length of the "## " that opens a marked heading.
pub fn heading_marks(line: &str) -> Option<(u8, usize)> {
    let level = line.bytes().take(7).take_while(|&byte| byte == b'#').count();
    let title = line[level..].strip_prefix(char::is_whitespace).filter(|_| matches!(level, 1..=6))?;
    Some((level as u8, line.len() - title.trim_start().len()))
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| matches!(c, '-' | '=' | '*' | '_' | '~' | '+' | '|' | ':' | '─' | ' '))
}

/// Cells set apart by bars, tabs or runs of spaces.
fn is_row(line: &Line, text: &str) -> bool {
    let text = &text[line.bytes.clone()];
    if text.len() > 600 {
        return false;
    }
    let twice = |separator: u8| memchr::memchr_iter(separator, text.as_bytes()).nth(1).is_some();
    let spaced = || text.contains("   ") && text.split("   ").filter(|cell| !cell.trim().is_empty()).nth(2).is_some();
    let barred = || twice(b'|') && (text.starts_with('|') || text.contains(" | "));
    (!line.finished && (twice(b'\t') || spaced() || barred())) || is_contents_entry(text)
}

struct Flow<'a> {
    text: &'a str,
    lines: &'a Lines,
}

impl<'a> Flow<'a> {
    fn line(&self, index: usize) -> &'a str {
        self.lines.all.get(index).map_or("", |line| &self.text[line.bytes.clone()])
    }

    /// The block that a line opens, and how many of its first bytes are a marker.
    fn open(&self, index: usize) -> (Draft, usize) {
        let (line, text) = (&self.lines.all[index], self.line(index));
        let draft = |kind, level| Draft { kind, level, bytes: line.bytes.clone(), speaker: None };
        if let Some((level, length)) = heading_marks(text) {
            (draft(BlockKind::Heading, level), length)
        } else if is_rule(text) {
            (draft(BlockKind::Furniture, 0), 0)
        } else if is_row(line, self.text) {
            (draft(BlockKind::Table, 0), 0)
        } else if let Some(marker) = Marker::at(text)
            && !(marker.is_first() && marker.successor_in(text).is_some() && Marker::at(self.line(index + 1)).is_none())
        {
            (draft(BlockKind::ListItem, 1), marker.length)
        } else {
            (draft(BlockKind::Paragraph, 0), 0)
        }
    }

    fn is_underlined(&self, index: usize) -> bool {
        let (title, rule) = (self.line(index), self.line(index + 1));
        let underline = rule.len() >= 3 && ["=", "-", "~"].iter().any(|sign| rule.trim_start_matches(sign).is_empty());
        underline
            && self.lines.all[index + 1].blanks_before == 0
            && !self.lines.all[index].finished
            && width(title) <= 100
    }

    /// Whether the first word of the line at `index` had no room on the line before.
    fn was_wrapped(&self, index: usize) -> bool {
        let previous = &self.lines.all[index - 1];
        let next = self.line(index);
        let breaks_anywhere = self.line(index - 1).ends_with(is_wide);
        let word = || {
            width(
                &next
                    [..next.find(|c: char| c.is_whitespace() || (breaks_anywhere && is_wide(c))).unwrap_or(next.len())],
            )
        };
        let least = if previous.finished { 88 } else { 72 };
        let used = usize::from(previous.width);
        self.lines.wrap.is_some_and(|wrap| (used + 1 + word()) * 100 > wrap * least && used * 4 <= wrap * 5)
    }

    /// Whether the line at `index` continues the block before it, which `marker` opened if it is a list item.
    fn continues(&self, index: usize, marker: Option<Marker>) -> bool {
        let (previous, line) = (&self.lines.all[index - 1], &self.lines.all[index]);
        let (before, text) = (self.line(index - 1), self.line(index));
        let open = !previous.finished && !before.ends_with([':', ';', '：', '；']);
        let small = text.starts_with(char::is_lowercase);
        if line.blanks_before > 0 {
            // A page break in mid-sentence.
            return open
                && small
                && previous.width >= 40
                && Marker::at(text).is_none()
                && self.sentence_ends_soon(index);
        }
        if heading_marks(text).is_some() || is_rule(text) || is_row(line, self.text) {
            return false;
        }
        let wrapped = self.was_wrapped(index);
        if let Some(next) = Marker::at(text) {
            // Wrapping can bring "(2)" or a dash to the start of a line.
            let listed = marker.is_some_and(|marker| marker.has_style_of(&next) || line.indent > previous.indent);
            let set_off = before.ends_with([':', '：'])
                || (previous.finished && (marker.is_some() || next.is_bullet() || next.is_first()))
                || (next.is_bullet() && !text.starts_with(['-', '–', '+']));
            // "two steps: (1) assert it, and (2) offer it" is one sentence, wherever it was wrapped.
            let inline = || text.starts_with("(1)") && (index..index + 3).any(|near| self.line(near).contains(" (2) "));
            return wrapped && !listed && (!set_off || (marker.is_none() && inline()));
        }
        if wrapped {
            return !(previous.finished && marker.is_none() && line.indent > previous.indent);
        }
        if marker.is_some() && line.indent > previous.indent {
            return true;
        }
        let mid_sentence = open
            && previous.width >= 30
            && (before.ends_with([',', '-', '，', '、']) || before.starts_with(char::is_lowercase));
        let wide_mid_sentence =
            before.ends_with(['の', 'を', 'に', 'が', 'は', 'で']) || (open && before.contains('，'));
        // A line that ends in "e.g." only looks finished.
        let abbreviated = small && previous.width >= 45 && !before.starts_with(char::is_lowercase);
        (abbreviated || (!previous.finished && (small || mid_sentence || wide_mid_sentence)))
            && self.sentence_ends_soon(index)
    }

    /// Lines that never reach a stop are notes, not a sentence that was broken up.
    fn sentence_ends_soon(&self, index: usize) -> bool {
        let ahead = self.lines.all[index..].iter().take(10).enumerate();
        let mut paragraph = ahead.take_while(|(offset, line)| *offset == 0 || line.blanks_before == 0);
        paragraph.any(|(offset, line)| {
            let text = self.line(index + offset);
            line.finished
                || text.ends_with([':', ';'])
                || text.contains('。')
                || text.split_whitespace().any(|word| word.ends_with('.'))
        })
    }
}
