//! Groups the lines of a column into paragraphs.

use super::commonest;
use super::lines::Line;
use super::signs::{
    after_bullet, ends_sentence, has_leader, is_enumerated, is_page_number, labels_figure, section_depth,
    starts_lowercase,
};
use crate::document::BlockKind;
use crate::document::characters::is_wide;

/// How the document's running text is set.
pub struct Body {
    pub size: f32,
    pub font: u32,
    pub fixed_pitch: bool,
    /// The distance between baselines, in ems.
    leading: f32,
}

pub fn usual_size<'a>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    commonest(lines.map(|line| ((line.size * 4.0).round() as i32, line.text.len())))
        .map_or(10.0, |size| size as f32 / 4.0)
}

impl Body {
    pub fn of(columns: &[Vec<Line>], size: f32) -> Self {
        let lines = || columns.iter().flatten().filter(|line| line.is_sized_like(size));
        let wrapped = columns.iter().flat_map(|column| column.windows(2));
        let steps = wrapped
            .filter(|pair| pair[0].is_sized_like(size) && !ends_sentence(&pair[0].text))
            .map(|pair| (((pair[1].baseline - pair[0].baseline) / size * 20.0).round() as i32, pair[0].text.len()));
        let leading =
            commonest(steps.filter(|(step, _)| (18..=56).contains(step))).map_or(1.2, |step| step as f32 / 20.0);
        let fixed: usize = lines().filter(|line| line.fixed_pitch).map(|line| line.text.len()).sum();
        let fixed_pitch = 2 * fixed > lines().map(|line| line.text.len()).sum();
        Self { size, font: usual_font(lines()), fixed_pitch, leading }
    }

    pub fn is_larger(&self, line: &Line) -> bool {
        line.size > 1.12 * self.size
    }

    pub fn is_smaller(&self, line: &Line) -> bool {
        line.size < 0.93 * self.size
    }

    /// Whether no more than the usual space lies between the two.
    pub fn is_next_line(&self, above: &Line, line: &Line) -> bool {
        let leading = self.leading.max(if self.is_larger(line) { 1.35 } else { 1.15 });
        (0.3..1.15 * leading + 0.05).contains(&((line.baseline - above.baseline) / line.size))
    }

    pub fn is_code(&self, line: &Line) -> bool {
        line.fixed_pitch && !self.fixed_pitch
    }
}

pub fn usual_font<'a>(lines: impl Iterator<Item = &'a Line>) -> u32 {
    commonest(lines.map(|line| (line.font as i32, line.text.len()))).unwrap_or(0) as u32
}

pub struct Paragraph {
    /// Never empty.
    pub lines: Vec<Line>,
    pub kind: BlockKind,
    pub level: u8,
    /// Its last line is full, so it may go on elsewhere.
    pub runs_on: bool,
    pub opens_column: bool,
}

impl Paragraph {
    pub fn first(&self) -> &Line {
        &self.lines[0]
    }

    pub fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.lines.iter().flat_map(|line| line.text.chars())
    }

    pub fn page(&self) -> u32 {
        self.first().page
    }

    /// The depth of its section number, or 0.
    pub fn depth(&self) -> usize {
        let numbered = self.first().text.split_once(' ').filter(|(_, rest)| !starts_lowercase(rest));
        numbered.and_then(|(number, _)| section_depth(number)).unwrap_or(0)
    }

    /// Prose that ends as a sentence does.
    pub fn is_text(&self) -> bool {
        self.kind.is_prose() && ends_sentence(&self.last().text)
    }
}

pub fn split(column: Vec<Line>, body: &Body) -> Vec<Paragraph> {
    let rooms: Vec<f32> = (0..column.len()).map(|index| room_after(&column, index)).collect();
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    for (index, mut line) in column.into_iter().enumerate() {
        let runs_on = rooms[index] < 0.25 * line.width() && line.width() > 8.0 * line.size;
        match paragraphs.last_mut() {
            Some(open) if !starts_paragraph(open, rooms[index - 1], &line, body) => {
                open.lines.push(line);
                open.runs_on = runs_on;
            }
            _ => {
                let (kind, opens_column) = (BlockKind::Paragraph, index == 0);
                if let Some(heading) = take_run_in(&mut line, body) {
                    paragraphs.push(Paragraph { lines: vec![heading], kind, level: 0, runs_on: false, opens_column });
                }
                paragraphs.push(Paragraph { lines: vec![line], kind, level: 0, runs_on, opens_column });
            }
        }
    }
    paragraphs
}

fn take_run_in(line: &mut Line, body: &Body) -> Option<Line> {
    let (length, font) = line.run_in.filter(|&(_, font)| font != body.font && !line.tabular)?;
    let (heading, rest) = line.text.split_at_checked(length)?;
    let text = heading.trim_end_matches(['.', ':']).to_owned();
    if text.is_empty() || labels_figure(heading) || after_bullet(heading).is_some() {
        return None;
    }
    line.text = rest.trim_start().to_owned();
    Some(Line { text, font, one_font: true, ..line.clone() })
}

/// The space between a line's end and the right edge of the lines around it.
fn room_after(column: &[Line], index: usize) -> f32 {
    let line = &column[index];
    let nearby = &column[index.saturating_sub(4)..(index + 5).min(column.len())];
    let alike = nearby.iter().filter(|other| other.is_sized_like(line.size) && other.left < line.right);
    alike.map(|other| other.right - line.right).fold(0.0, f32::max)
}

fn starts_paragraph(open: &Paragraph, room: f32, line: &Line, body: &Body) -> bool {
    let last = open.last();
    let indent = (line.left - last.left) / line.size;
    // A line that is mostly a name in another typeface takes that typeface's size.
    let is_wrapped = !ends_sentence(&last.text)
        && indent.abs() < 0.1
        && room < first_word_width(line)
        && last.width() > 20.0 * last.size;
    let is_alike =
        last.is_sized_like(line.size) || (is_wrapped && (0.84..1.19).contains(&(line.size / last.size)) && !line.noted);
    if !is_alike || !body.is_next_line(last, line) || has_leader(&last.text) {
        return true;
    }
    if line.tabular && !open.first().tabular {
        // The second line of an entry in a table of contents.
        let ends_in_page = line.text.split_once('\t').is_some_and(|(_, page)| is_page_number(page));
        return !ends_in_page || open.lines.len() > 2 || last.tabular || last.width() < 15.0 * last.size;
    }
    if open.first().tabular || last.tabular {
        // A row takes the further lines of its cells.
        let is_wrapped_cell = line.tabular || line.left - open.first().left > 3.0 * line.size;
        return !open.first().tabular || line.text.contains('\t') || !is_wrapped_cell;
    }
    let is_ended = ends_sentence(&last.text);
    if body.is_code(open.first()) {
        return !body.is_code(line);
    }
    if line.noted
        || (after_bullet(&line.text).is_some() && (is_ended || !line.text.starts_with(['-', '–']) || is_item(open)))
    {
        return true;
    }
    let is_short = room > first_word_width(line) + line.size;
    if !is_ended && continues_enumeration(open, line) {
        return false;
    }
    if is_enumerated(&line.text) && (is_ended || room > 0.4 * last.width() || (is_item(open) && indent < 0.5)) {
        return true;
    }
    if is_ended {
        // A first line is indented or hangs; after any other, a shift opens a paragraph.
        let is_hanging = open.lines.len() == 1;
        return is_short
            || (indent.abs() > 0.7 && !is_hanging)
            || labels_figure(&line.text)
            || body.is_code(line)
            || line.run_in.is_some();
    }
    if starts_lowercase(&line.text) || body.is_larger(line) {
        return false;
    }
    let changes_font = last.one_font && last.font != line.font;
    is_short && (changes_font || room > 0.5 * last.width())
}

/// Wrapping, or a typesetter's care, has brought the "(2)" of "we (1) asked and (2) counted" to the start of a line.
fn continues_enumeration(open: &Paragraph, line: &Line) -> bool {
    let has_first = |line: &Line| [" (1) ", " (a) ", " (i) "].iter().any(|first| line.text.contains(first));
    line.text.starts_with('(')
        && is_enumerated(&line.text)
        && !is_item(open)
        && open.lines.iter().rev().take(20).any(has_first)
}

fn is_item(paragraph: &Paragraph) -> bool {
    after_bullet(&paragraph.first().text).is_some() || is_enumerated(&paragraph.first().text)
}

fn first_word_width(line: &Line) -> f32 {
    let letters = line.text.chars().take_while(|&c| c != ' ' && !is_wide(c)).count() + 1;
    line.width() * letters as f32 / line.text.chars().count() as f32
}
