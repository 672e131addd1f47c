//! Gives headings their levels.

use std::collections::BTreeMap;

use super::commonest;
use super::front::FRONT_PAGES;
use super::paragraphs::{Body, Paragraph};
use crate::document::BlockKind;
use crate::document::layout::{is_chapter_line, is_number_word};

const DEEPEST: u8 = 6;

/// Books set "Chapter 2" on a line of its own, above the chapter's name.
pub fn join_chapter_labels(paragraphs: &mut Vec<Paragraph>) {
    paragraphs.dedup_by(|name, label| {
        let is_pair = [&name, &label].iter().all(|own| own.kind == BlockKind::Heading) && name.page() == label.page();
        let joins = is_pair
            && label.lines.len() == 1
            && is_label(&label.first().text)
            && name.depth() == 0
            && !is_chapter(name);
        if joins {
            label.lines[0].size = label.first().size.max(name.first().size);
            label.lines.append(&mut name.lines);
        }
        joins
    });
}

fn is_label(text: &str) -> bool {
    is_number_word(text) || (is_chapter_line(text) && text.split(' ').count() <= 2)
}

fn is_chapter(heading: &Paragraph) -> bool {
    is_chapter_line(&heading.first().text) || is_number_word(&heading.first().text)
}

/// Plain headings that head no text are the labels of a figure or a form.
pub fn demote_labels(paragraphs: &mut [Paragraph], body: &Body) {
    let mut heads_text = false;
    let mut below: Option<(f32, usize)> = None;
    for paragraph in paragraphs.iter_mut().rev() {
        if paragraph.kind == BlockKind::Heading {
            let (size, depth) = (paragraph.first().size, paragraph.depth());
            let is_outranked = below.is_some_and(|(next, next_depth)| next >= size && next_depth <= depth);
            if !body.is_larger(paragraph.first()) && depth == 0 && (!heads_text || is_outranked) {
                paragraph.kind = BlockKind::Caption;
            } else {
                below = Some((size, depth));
            }
        } else if paragraph.kind != BlockKind::Caption {
            heads_text = paragraph.kind.is_prose() || paragraph.kind == BlockKind::Code;
            below = None;
        }
    }
}

/// Ranks headings by size, then by the depth of their numbers.
pub fn rank(paragraphs: &mut [Paragraph]) {
    let mut headings: Vec<_> = paragraphs.iter_mut().filter(|own| own.kind == BlockKind::Heading).collect();
    // "5.2" ranks with "5.1" even where a word in another typeface gives it another size.
    let points = |heading: &Paragraph| heading.first().size.round() as i32;
    let usual = [2, 3, 4].map(|depth| {
        commonest(headings.iter().filter(|heading| heading.depth() == depth).map(|heading| (points(heading), 1)))
    });
    let size = |heading: &Paragraph| {
        let usual = usual.get(heading.depth().wrapping_sub(2)).copied().flatten();
        -usual.filter(|usual| 4 * (usual - points(heading)).abs() <= *usual).unwrap_or(points(heading))
    };
    let mut shallowest: BTreeMap<i32, usize> = BTreeMap::new();
    for heading in headings.iter().filter(|heading| heading.depth() > 0) {
        let least = shallowest.entry(size(heading)).or_insert(usize::MAX);
        *least = heading.depth().min(*least);
    }
    // Without a number, "References" ranks with "8", but a heading of the size of "3.1" ranks below it.
    let style = |heading: &Paragraph| match (heading.depth(), shallowest.get(&size(heading))) {
        (0, Some(_)) if is_chapter(heading) => (size(heading), 0),
        (0, Some(2..)) => (size(heading), usize::MAX),
        (depth, _) => (size(heading), depth.max(1)),
    };
    let mut uses: BTreeMap<(i32, usize), usize> = BTreeMap::new();
    for heading in &headings {
        let is_numbered = heading.depth() > 0 || is_chapter(heading);
        *uses.entry(style(heading)).or_default() += usize::from(heading.page() > 1) + 3 * usize::from(is_numbered);
    }
    // Covers and figures use many sizes, which are no ranks.
    let fewest_uses = if uses.len() > 4 { 3 } else { 0 };
    let ranks: Vec<_> = uses.iter().filter(|&(_, &uses)| uses >= fewest_uses).map(|(&style, _)| style).collect();
    // The levels of the ranked headings that follow, each higher than the one before it; the nearest is last.
    let mut ahead: Vec<u8> = Vec::new();
    for heading in headings.iter_mut().rev() {
        let found = ranks.binary_search(&style(heading));
        let level = (1 + found.unwrap_or_else(|next| next)).min(DEEPEST.into()) as u8;
        heading.level = level;
        if found.is_ok() {
            ahead.retain(|&later| later < level);
            ahead.push(level);
        } else if heading.page() <= FRONT_PAGES {
            // A banner on a front page stands beside the sections after it, however large it is.
            heading.level = ahead.iter().copied().find(|&later| later > level).unwrap_or(level);
        }
    }
}
