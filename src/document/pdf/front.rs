//! The pages before the text: the title, and the covers, bylines and contents that only look like headings.

use rustc_hash::FxHashSet;

use super::paragraphs::{Body, Paragraph};
use super::signs::{has_leader, is_page_number};
use crate::document::BlockKind;
use crate::document::layout::is_chapter_line;

/// A half-title, a summary sheet or a letterhead repeats the cover within this many pages.
pub const FRONT_PAGES: u32 = 8;
const MOST_BYLINES: usize = 12;

fn is_heading(paragraph: &Paragraph) -> bool {
    paragraph.kind == BlockKind::Heading
}

/// The largest heading of the first page that has text, where a long one counts double: logos are large and short.
pub fn find_title(paragraphs: &[Paragraph], body: &Body) -> Option<usize> {
    let page = paragraphs.first()?.page();
    let opening = &paragraphs[..paragraphs.partition_point(|paragraph| paragraph.page() == page)];
    let size = |at: usize| opening[at].first().size;
    let headings = (0..opening.len())
        .filter(|&at| is_heading(&opening[at]) && opening[at].depth() == 0 && body.is_larger(opening[at].first()));
    // Below text, type no larger than what stands above that text opens a section.
    let text = opening.iter().position(Paragraph::is_text).unwrap_or(opening.len());
    let above = headings.clone().take_while(|&at| at < text).map(size).fold(0.0, f32::max);
    headings
        .filter(|&at| at < text || size(at) > above)
        .min_by_key(|&at| -(size(at) * (30 + opening[at].chars().take(30).count()) as f32) as i32)
}

/// Makes furniture of all of it but the title.
pub fn set_apart(paragraphs: &mut [Paragraph], title: Option<usize>) {
    set_covers_apart(paragraphs);
    if let Some(title) = title {
        paragraphs[title].kind = BlockKind::Heading;
        set_bylines_apart(paragraphs, title);
        set_repeats_apart(paragraphs, title);
    }
}

/// A cover or a table of contents has large type but no sections.
fn set_covers_apart(paragraphs: &mut [Paragraph]) {
    let mut text_pages = paragraphs.iter().filter(|paragraph| paragraph.is_text()).map(Paragraph::page);
    let text_pages = text_pages.next().map(|first| first..=text_pages.next_back().unwrap_or(first));
    for page in paragraphs.chunk_by_mut(|a, b| a.page() == b.page()) {
        let count = |kind| page.iter().filter(|paragraph| paragraph.kind == kind).count();
        let is_outside = text_pages.as_ref().is_some_and(|pages| !pages.contains(&page[0].page()));
        let is_cover = is_outside && count(BlockKind::Heading) > 2;
        let entries = page.iter().filter(|paragraph| is_entry(paragraph)).count();
        let is_contents = entries >= 5 && 2 * entries > page.len();
        if (is_cover || is_contents) && count(BlockKind::ListItem) == 0 && !page.iter().any(Paragraph::is_text) {
            let words = page.iter_mut().filter(|own| is_heading(own) || own.kind.is_prose());
            words.for_each(|own| own.kind = BlockKind::Furniture);
        }
    }
}

/// Words, then a page number.
fn is_entry(paragraph: &Paragraph) -> bool {
    let text = &paragraph.last().text;
    has_leader(text) || text.split_once('\t').is_some_and(|(_, page)| is_page_number(page))
}

/// A few lines of mostly capitalized words or of e-mail addresses, and no sentence, though it may end in "Inc."
fn is_names(paragraph: &Paragraph) -> bool {
    let words = || paragraph.lines.iter().flat_map(|line| line.text.split(' '));
    let count = |case: fn(char) -> bool| words().filter(|word| word.starts_with(case)).count();
    paragraph.lines.len() <= 4
        && (count(char::is_uppercase) > count(char::is_lowercase) || paragraph.chars().any(|c| c == '@'))
        && (!paragraph.is_text() || paragraph.chars().count() <= 25)
}

/// Authors, their addresses and dates stand between the title and the heading of the first text.
fn set_bylines_apart(paragraphs: &mut [Paragraph], title: usize) {
    let is_text = |paragraph: &Paragraph| paragraph.kind.is_prose() && !is_names(paragraph);
    let Some(text) = (title..paragraphs.len()).find(|&at| is_text(&paragraphs[at])) else { return };
    let (page, text_page) = (paragraphs[title].page(), paragraphs[text].page());
    let end = (title..text).rfind(|&at| is_heading(&paragraphs[at]) && paragraphs[at].page() == text_page);
    let (front, rest) = paragraphs.split_at_mut(end.unwrap_or(text));
    let style = |heading: &Paragraph| (heading.first().size.round() as i32, heading.first().font);
    let used: FxHashSet<_> = rest.iter().filter(|paragraph| is_heading(paragraph)).map(style).collect();
    // A section may open with a subsection or with notes. Authors are often set in a section's type, but with commas.
    let opens_section = |line: &Paragraph| {
        let is_usual = used.contains(&style(line)) && !line.chars().any(|c| c == ',');
        let is_section = is_usual && (line.depth() > 0 || line.first().size >= rest[0].first().size);
        is_heading(line) && page == text_page && (is_section || is_chapter_line(&line.first().text))
    };
    let below = front.iter_mut().skip(title + 1).take_while(|line| line.page() == page && !opens_section(line));
    for line in below.take(MOST_BYLINES) {
        if is_heading(line) || line.kind == BlockKind::Paragraph {
            line.kind = BlockKind::Furniture;
        }
    }
}

/// Headings that only say again what the cover does.
fn set_repeats_apart(paragraphs: &mut [Paragraph], title: usize) {
    let page = paragraphs[title].page();
    let (cover, rest) = paragraphs.split_at_mut(paragraphs.partition_point(|paragraph| paragraph.page() <= page));
    if cover.iter().any(Paragraph::is_text) {
        return;
    }
    let letters = |text: &mut dyn Iterator<Item = char>| text.filter(|c| c.is_alphanumeric()).collect::<String>();
    let said: FxHashSet<String> = cover.iter().map(|paragraph| letters(&mut paragraph.chars())).collect();
    for heading in rest.iter_mut().take_while(|own| own.page() <= page + FRONT_PAGES).filter(|own| is_heading(own)) {
        if said.contains(&letters(&mut heading.chars())) || said.contains(&letters(&mut heading.first().text.chars())) {
            heading.kind = BlockKind::Furniture;
        }
    }
}
