//! Tells headings, footnotes, captions, tables and lists from running text.

use std::collections::BTreeMap;

use super::paragraphs::{Body, Paragraph, usual_font};
use super::signs::{
    after_bullet, ends_sentence, has_leader, is_enumerated, is_page_number, labels_figure, section_depth,
    starts_lowercase,
};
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
        if is_label && rows.contains(&true) {
            paragraphs[index].kind = BlockKind::Table;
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
    let is_numbered = depth(paragraph) > 1 || (depth(paragraph) == 1 && !is_enumerated(&first.text));
    has_own_font
        || first.size > 1.06 * body.size
        || (is_lone && (is_numbered || (is_capitals && !first.text.contains(is_wide))))
}

/// The depth of a heading's section number, or 0.
fn depth(heading: &Paragraph) -> usize {
    let numbered = heading.first().text.split_once(' ').filter(|(_, rest)| !starts_lowercase(rest));
    numbered.and_then(|(number, _)| section_depth(number)).unwrap_or(0)
}

/// A cover or a table of contents has large type but no sections. Its title stays a heading.
pub fn set_covers_apart(paragraphs: &mut [Paragraph], title: Option<&str>) {
    let is_text = |paragraph: &Paragraph| paragraph.kind.is_prose() && ends_sentence(&paragraph.last().text);
    let texts = paragraphs.iter().filter(|paragraph| is_text(paragraph));
    let pages = texts
        .map(|paragraph| paragraph.first().page)
        .fold((u32::MAX, 0), |(first, last), page| (first.min(page), last.max(page)));
    for page in paragraphs.chunk_by_mut(|a, b| a.first().page == b.first().page) {
        let count = |kind| page.iter().filter(|paragraph| paragraph.kind == kind).count();
        let is_cover =
            pages.1 > 0 && !(pages.0..=pages.1).contains(&page[0].first().page) && count(BlockKind::Heading) > 2;
        let entries = page.iter().filter(|paragraph| is_entry(paragraph)).count();
        let is_contents = entries >= 5 && 2 * entries > page.len();
        if (is_cover || is_contents) && count(BlockKind::ListItem) == 0 && !page.iter().any(is_text) {
            let is_title =
                |paragraph: &Paragraph| title.is_some_and(|title| title.starts_with(&paragraph.first().text));
            let goes = |paragraph: &Paragraph| paragraph.kind == BlockKind::Heading || paragraph.kind.is_prose();
            page.iter_mut().filter(|own| goes(own) && !is_title(own)).for_each(|own| own.kind = BlockKind::Furniture);
        }
    }
}

/// Words, then a page number.
fn is_entry(paragraph: &Paragraph) -> bool {
    let text = &paragraph.last().text;
    has_leader(text) || text.split_once('\t').is_some_and(|(_, page)| is_page_number(page))
}

/// Ranks headings by size, then by the depth of their numbers. Those that head no text are labels.
pub fn rank_headings(paragraphs: &mut [Paragraph], body: &Body) {
    let mut heads_text = false;
    let mut below: Option<(f32, usize)> = None;
    for paragraph in paragraphs.iter_mut().rev() {
        let (size, own_depth) = (paragraph.first().size, depth(paragraph));
        if paragraph.kind == BlockKind::Heading {
            let is_outranked = below.is_some_and(|(next, next_depth)| next >= size && next_depth <= own_depth);
            if !body.is_larger(paragraph.first()) && own_depth == 0 && (!heads_text || is_outranked) {
                paragraph.kind = BlockKind::Caption;
            } else {
                below = Some((size, own_depth));
            }
        } else if paragraph.kind != BlockKind::Caption {
            heads_text = paragraph.kind.is_prose() || paragraph.kind == BlockKind::Code;
            below = None;
        }
    }

    let size = |heading: &Paragraph| -heading.first().size.round() as i32;
    let numbered = paragraphs.iter().filter(|paragraph| paragraph.kind == BlockKind::Heading && depth(paragraph) > 0);
    let mut shallowest: BTreeMap<i32, usize> = BTreeMap::new();
    for heading in numbered {
        let least = shallowest.entry(size(heading)).or_insert(usize::MAX);
        *least = depth(heading).min(*least);
    }
    // Without a number, "References" ranks with "8", but a heading of the size of "3.1" ranks below it.
    let style = |heading: &Paragraph| match (depth(heading), shallowest.get(&size(heading))) {
        (0, Some(2..)) => (size(heading), usize::MAX),
        (depth, _) => (size(heading), depth.max(1)),
    };
    let mut styles: BTreeMap<(i32, usize), u8> = BTreeMap::new();
    let is_heading = |paragraph: &&mut Paragraph| paragraph.kind == BlockKind::Heading;
    for heading in paragraphs.iter_mut().filter(is_heading) {
        let uses = styles.entry(style(heading)).or_default();
        *uses = uses.saturating_add(u8::from(heading.first().page > 1) + 3 * u8::from(depth(heading) > 0));
    }
    // Covers and figures use many sizes, which are no ranks.
    let fewest_uses = if styles.len() > 4 { 3 } else { 0 };
    let mut level = 1;
    for entry in styles.values_mut() {
        let is_rank = *entry >= fewest_uses;
        *entry = level;
        level = (level + u8::from(is_rank)).min(6);
    }
    for heading in paragraphs.iter_mut().filter(is_heading) {
        heading.level = styles[&style(heading)];
    }
}

/// The largest heading of the first page that has text, where a long one counts double: logos are large and short.
pub fn title(paragraphs: &[Paragraph], body: &Body) -> Option<String> {
    let page = paragraphs.first()?.first().page;
    let opening = paragraphs.iter().take_while(|paragraph| paragraph.first().page == page);
    let headings = opening.filter(|paragraph| {
        paragraph.kind == BlockKind::Heading && depth(paragraph) == 0 && body.is_larger(paragraph.first())
    });
    let largest = headings
        .min_by_key(|heading| -(heading.first().size * (30 + heading.chars().take(30).count()) as f32) as i32)?;
    Some(largest.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "))
}
