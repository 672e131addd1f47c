//! The lines of a text, and the width at which they were wrapped, if they were.

use std::ops::Range;

use crate::Result;
use crate::document::characters::{is_blank, is_finished, is_invisible, is_mark, is_wide, trim};
use crate::document::steps::Pause;

/// The range of each line, whichever of LF, CRLF and CR ends it.
pub fn line_ranges(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &text.as_bytes()[..within.end];
    let mut start = within.start;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        start = line.end + if bytes[line.end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// How many lines end within `gap`, with LF, CRLF or CR.
pub fn line_breaks(gap: &str) -> usize {
    gap.matches('\n').count().max(gap.matches('\r').count())
}

/// A line that is not blank.
pub struct Line {
    /// Without the blanks at its ends, and without the ">" of a quoted e-mail.
    pub bytes: Range<usize>,
    pub indent: u16,
    /// In columns, with the indent.
    pub width: u16,
    pub blanks_before: u8,
    pub finished: bool,
}

pub struct Lines {
    pub all: Vec<Line>,
    pub wrap: Option<usize>,
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.chars().filter(|&c| !is_mark(c) && !is_invisible(c)).map(|c| 1 + usize::from(is_wide(c))).sum()
}

impl Lines {
    pub async fn of(text: &str, steps: &mut impl Pause) -> Result<Self> {
        let mut all = Vec::<Line>::new();
        let (mut blanks_before, mut depth) = (0_u8, 0);
        for line in line_ranges(text, 0..text.len()) {
            steps.after(line.len()).await?;
            let words = text[line.clone()].trim_start_matches(|c| c == '>' || is_blank(c));
            let marks = text[line.start..line.end - words.len()].matches('>').count();
            // Wrapping can bring "greater than" to the start of a line.
            let may_open = |last: &Line| blanks_before > 0 || last.finished || text[..last.bytes.end].ends_with(':');
            let quoted = marks > 0
                && (depth > 0
                    || (!words.starts_with(|c: char| c.is_numeric() || c == '=') && all.last().is_none_or(may_open)));
            let (bytes, own_depth) = if quoted { (line.end - words.len()..line.end, marks) } else { (line.clone(), 0) };
            let bytes = trim(text, bytes);
            if std::mem::replace(&mut depth, own_depth) != own_depth {
                blanks_before = blanks_before.max(1);
            }
            if bytes.is_empty() {
                blanks_before = blanks_before.saturating_add(1);
                continue;
            }
            let columns = |range: Range<usize>| {
                width(&text[range.start..text.floor_char_boundary(range.end.min(range.start + 4096))]) as u16
            };
            let indent = columns(line.start..bytes.start) + 3 * u16::from(text[line].starts_with('\t'));
            let (width, finished) = (indent + columns(bytes.clone()), is_finished(&text[bytes.clone()]));
            all.push(Line { bytes, indent, width, blanks_before, finished });
            blanks_before = 0;
        }
        let mut lines = Self { all, wrap: None };
        // Text copied from a PDF often has an empty line after every line.
        if lines.broken_off(text, 1, char::is_lowercase).count() * 4 > lines.all.len().max(12) {
            lines.all.iter_mut().for_each(|line| line.blanks_before = line.blanks_before.saturating_sub(1));
        }
        lines.wrap = lines.wrap_width(text);
        Ok(lines)
    }

    /// The lines that break off in mid-sentence, going by how the next one starts.
    fn broken_off(&self, text: &str, blanks: u8, continues: fn(char) -> bool) -> impl Iterator<Item = &Line> {
        let pairs = self.all.iter().zip(self.all.iter().skip(1));
        pairs
            .filter(move |(line, next)| {
                next.blanks_before == blanks && !line.finished && text[next.bytes.clone()].starts_with(continues)
            })
            .map(|(line, _)| line)
    }

    /// Wrapped text has many lines that break off near one width, and few that pass it.
    fn wrap_width(&self, text: &str) -> Option<usize> {
        let broken = self.broken_off(text, 0, |c| c.is_alphabetic() && !c.is_uppercase());
        let mut widths: Vec<usize> = broken.map(|line| line.width.into()).collect();
        widths.sort_unstable();
        let wrap = *widths.get(widths.len() * 9 / 10)?;
        let near = widths.len() - widths.partition_point(|&width| width * 10 < wrap * 7);
        let tight = || self.all.windows(2).filter(|pair| pair[1].blanks_before == 0);
        let over = tight().filter(|pair| pair.iter().any(|line| usize::from(line.width) * 4 > wrap * 5)).count();
        let (count, narrowest) = (tight().count(), if near >= 4 { 28 } else { 45 });
        let regular = near * 10 >= widths.len() * 7 && near * 6 >= count && over * 5 <= count;
        (regular && (narrowest..=200).contains(&wrap)).then_some(wrap)
    }
}
