//! Writes paragraphs out as blocks, each whole even where a column, a page, a figure or a footnote cut it.

use super::hyphens::{HYPHENS, Spelling};
use super::paragraphs::{Body, Paragraph};
use super::signs::{after_bullet, ends_sentence, starts_lowercase};
use crate::document::characters::{is_wide, utf16_len};
use crate::document::clean::follows_suspended_hyphen;
use crate::document::{BlockKind, Mark, SourceBlock};

/// How many notes, captions and rows may stand within a paragraph.
const LONGEST_INTERRUPTION: usize = 150;

pub fn write(paragraphs: Vec<Paragraph>, body: &Body) -> Vec<SourceBlock> {
    let lines = paragraphs.iter().flat_map(|paragraph| &paragraph.lines);
    let lowercase = lines.flat_map(|line| [line.text.as_str(), "\n"]).collect::<String>().to_lowercase();
    let spelling = Spelling::of(&lowercase);
    rejoin(paragraphs, body)
        .iter()
        .map(|paragraph| block(paragraph, &spelling))
        .filter(|block| !block.text.is_empty())
        .collect()
}

fn rejoin(paragraphs: Vec<Paragraph>, body: &Body) -> Vec<Paragraph> {
    let mut whole: Vec<Paragraph> = Vec::new();
    // The paragraph whose last sentence is unfinished, and whether its column has ended since.
    let mut open: Option<usize> = None;
    let mut column_ended = false;
    for paragraph in paragraphs {
        column_ended |= paragraph.opens_column;
        open = open.filter(|&index| whole.len() - index <= LONGEST_INTERRUPTION);
        if let Some(numbers) = whole.last_mut().filter(|last| is_chart_scale(last) && is_chart_scale(&paragraph)) {
            numbers.lines.extend(paragraph.lines);
            continue;
        }
        if let Some(earlier) = open.map(|index| &mut whole[index]) {
            if continues(earlier, &paragraph, column_ended) {
                earlier.runs_on = paragraph.runs_on;
                earlier.lines.extend(paragraph.lines);
                open = open.filter(|_| !ends_sentence(&earlier.last().text) || earlier.runs_on);
                column_ended = false;
                continue;
            }
            let is_cut = earlier.runs_on && !ends_sentence(&earlier.last().text) && !body.is_smaller(earlier.last());
            let is_aside = match paragraph.kind {
                BlockKind::Caption | BlockKind::Table | BlockKind::Reference => true,
                BlockKind::Heading | BlockKind::Code => false,
                // The labels and notes of a figure.
                _ => is_cut && body.is_smaller(paragraph.first()),
            };
            if is_aside {
                whole.push(paragraph);
                continue;
            }
        }
        let may_go_on = paragraph.kind.is_prose() && (paragraph.runs_on || !ends_sentence(&paragraph.last().text));
        (open, column_ended) = (may_go_on.then_some(whole.len()), false);
        whole.push(paragraph);
    }
    whole
}

fn is_chart_scale(paragraph: &Paragraph) -> bool {
    let line = paragraph.last();
    paragraph.kind == BlockKind::Table && !line.text.contains(|c: char| c == '\t' || c.is_alphabetic())
}

fn continues(earlier: &Paragraph, next: &Paragraph, column_ended: bool) -> bool {
    let (last, first) = (earlier.last(), next.first());
    if next.kind != BlockKind::Paragraph || first.page > last.page + 3 {
        return false;
    }
    let is_cut = earlier.runs_on && column_ended && last.is_sized_like(first.size);
    if ends_sentence(&last.text) {
        // The stop was an abbreviation's.
        return is_cut && starts_lowercase(&first.text);
    }
    let is_indented = next.lines.get(1).is_some_and(|second| first.left - second.left > 0.7 * first.size);
    // The sizes in a recognized scan vary from line to line.
    let is_alike = (0.87..1.15).contains(&(first.size / last.size));
    (is_cut && !is_indented) || (is_alike && starts_lowercase(&first.text) && (earlier.runs_on || column_ended))
}

fn block(paragraph: &Paragraph, spelling: &Spelling) -> SourceBlock {
    let Paragraph { kind, level, .. } = *paragraph;
    let mut text = String::new();
    let mut marks: Vec<Mark> = Vec::new();
    let (mut previous, mut counted) = ("", 0);
    for line in &paragraph.lines {
        let is_bulleted = kind == BlockKind::ListItem && text.is_empty();
        let own = after_bullet(&line.text).filter(|_| is_bulleted).unwrap_or(&line.text);
        let is_hyphenated = previous.strip_suffix(HYPHENS).is_some_and(|word| word.ends_with(char::is_alphanumeric));
        if text.is_empty() {
        } else if kind == BlockKind::Code {
            text.push('\n');
        } else if is_hyphenated && follows_suspended_hyphen(own) {
            text.push(' ');
        } else if is_hyphenated && !spelling.keeps_hyphen(previous, own) {
            text.pop();
        } else if !is_hyphenated && !is_closed_up(previous, own) {
            text.push(' ');
        }
        if marks.last().is_none_or(|mark| mark.page != Some(line.page)) {
            let offset = marks.last().map_or(0, |mark| mark.offset) + utf16_len(text.get(counted..).unwrap_or(""));
            marks.push(Mark { offset, page: Some(line.page), time: None });
            counted = text.len();
        }
        text.push_str(own);
        previous = own;
    }
    SourceBlock { kind, level, text, marks, ..SourceBlock::default() }
}

/// Lines meet without a space in Chinese and Japanese, at an unspaced dash, and within an address.
fn is_closed_up(line: &str, next: &str) -> bool {
    let at_dash = line.strip_suffix(['—', '–', '/', '-']).is_some_and(|before| !before.ends_with(' '));
    (line.ends_with(is_wide) && next.starts_with(is_wide)) || at_dash || (line.ends_with('-') && next.starts_with('-'))
}
