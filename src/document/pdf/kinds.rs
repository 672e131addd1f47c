//! Tells headings, footnotes, captions, tables and lists from running text.

use super::paragraphs::{Body, Paragraph, usual_font};
use super::signs::{after_bullet, ends_sentence, has_leader, is_enumerated, labels_figure, starts_lowercase};
use crate::document::characters::is_wide;
use crate::document::{BlockKind, count_words};

const LONGEST_HEADING: usize = 200;
const LONGEST_PLAIN_HEADING: usize = 100;

/// Sets the kinds of one column's paragraphs.
pub fn assign(paragraphs: &mut [Paragraph], body: &Body) {
    // Merged files, and some printers, embed the same font again for each page.
    let font = usual_font(paragraphs.iter().flat_map(|paragraph| &paragraph.lines));
    for paragraph in paragraphs.iter_mut() {
        paragraph.kind = kind_of(paragraph, body, font);
    }
    // A label that spans several rows stands on none of them.
    for index in 1..paragraphs.len() {
        let own = &paragraphs[index];
        let is_label = own.kind == BlockKind::Paragraph && own.chars().count() < 25 && !ends_sentence(&own.last().text);
        let rows = [index - 1, index + 1].map(|at| paragraphs.get(at).is_some_and(|other| other.first().tabular));
        // Type of the text's size is a heading only where something sets it off: this is the end of an address.
        let above = &paragraphs[index - 1];
        let is_attached = own.kind == BlockKind::Heading
            && own.depth() == 0
            && above.kind == BlockKind::Paragraph
            && !ends_sentence(&above.last().text)
            && above.last().is_sized_like(own.first().size)
            && body.is_next_line(above.last(), own.first())
            && (own.first().left - above.last().left).abs() < own.first().size
            && paragraphs.get(index + 1).is_some_and(|below| !body.is_next_line(own.last(), below.first()));
        if is_label && rows.contains(&true) {
            paragraphs[index].kind = BlockKind::Table;
        } else if is_attached {
            paragraphs[index].kind = BlockKind::Paragraph;
        }
    }
    let text_end =
        paragraphs.iter().rposition(|paragraph| !body.is_smaller(paragraph.first())).map_or(0, |last| last + 1);
    let is_note = |paragraph: &Paragraph| {
        let first = paragraph.first();
        first.noted || (text_end > 0 && first.text.starts_with(|c: char| c.is_ascii_digit() || "*∗†‡".contains(c)))
    };
    let foot = &mut paragraphs[text_end..];
    if let Some(first) = foot.iter().position(|paragraph| !paragraph.first().tabular && is_note(paragraph)) {
        // A note from the page before may end above the first one of this page.
        let carried = first > 0 && text_end > 0 && starts_lowercase(&foot[first - 1].first().text);
        foot[first - usize::from(carried)..].iter_mut().for_each(|note| note.kind = BlockKind::Reference);
    }
}

fn kind_of(paragraph: &Paragraph, body: &Body, column_font: u32) -> BlockKind {
    let (first, last) = (paragraph.first(), paragraph.last());
    let length = paragraph.chars().count();
    let letters = paragraph.chars().filter(|c| c.is_alphabetic()).count();
    let is_ended = ends_sentence(&last.text);
    if has_leader(&last.text) {
        BlockKind::Furniture
    } else if labels_figure(&first.text) || (first.text.starts_with("Note") && body.is_smaller(first)) {
        BlockKind::Caption
    } else if first.tabular || last.tabular {
        BlockKind::Table
    } else if paragraph.lines.iter().all(|line| body.is_code(line)) {
        BlockKind::Code
    } else if after_bullet(&first.text).is_some() {
        BlockKind::ListItem
    } else if letters >= 2 && 5 * letters >= 2 * length && is_heading(paragraph, length, body, column_font) {
        BlockKind::Heading
    } else if first.noted && body.is_smaller(first) {
        BlockKind::Reference
    } else if letters < 2 || (5 * letters < 2 * length && !is_ended) {
        // A formula, or the numbers on a chart.
        BlockKind::Table
    } else if is_enumerated(&first.text) {
        BlockKind::ListItem
    } else if body.is_smaller(first)
        && !is_ended
        && !last.text.ends_with(',')
        && paragraph.lines.iter().all(|line| count_words(&line.text) <= 5)
    {
        BlockKind::Caption
    } else {
        BlockKind::Paragraph
    }
}

fn is_heading(paragraph: &Paragraph, length: usize, body: &Body, column_font: u32) -> bool {
    let (first, last) = (paragraph.first(), paragraph.last());
    let is_clause = last.text.ends_with(['.', ',', ';', '。', '，']) || starts_lowercase(&first.text);
    if paragraph.chars().any(|c| c == '=' || c == '@') {
        return false;
    }
    if body.is_larger(first) {
        return length <= LONGEST_HEADING && (!is_clause || (length < 40 && first.size > 1.3 * body.size));
    }
    if is_clause || length > LONGEST_PLAIN_HEADING || first.size < 0.85 * body.size {
        return false;
    }
    let has_own_font =
        paragraph.lines.iter().all(|line| line.one_font && line.font != body.font && line.font != column_font);
    let is_capitals =
        paragraph.chars().filter(|c| c.is_uppercase()).count() >= 4 && !paragraph.chars().any(char::is_lowercase);
    let is_lone = paragraph.lines.len() == 1 && !paragraph.runs_on && !last.text.ends_with(':');
    let is_numbered = paragraph.depth() > 1 || (paragraph.depth() == 1 && !is_enumerated(&first.text));
    has_own_font
        || first.size > 1.06 * body.size
        || (is_lone && (is_numbered || (is_capitals && !first.text.contains(is_wide))))
}
