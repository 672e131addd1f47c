//! The text of a PDF, from the positioned pieces that pdf.js finds on its pages.
//!
//! Pieces become `lines`; running heads go (`margins`); the rest is put in reading `order`, grouped into `paragraphs`,
//! given `kinds` and `ranks` once the `front` pages are set apart, and written out as `blocks`.

mod blocks;
mod front;
mod hyphens;
mod kinds;
mod lines;
mod margins;
mod order;
mod paragraphs;
mod pitch;
mod ranks;
mod runs;
mod signs;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::{BlockKind, MAX_TEXT_BYTES, Reading, Source, SourceBlock};
use crate::{Error, Result};
use lines::Line;
use paragraphs::Body;
pub use runs::TextItem;

/// Collects a PDF's pages, in order.
#[derive(Default)]
pub struct PdfPages {
    pages: Vec<Vec<Line>>,
    bytes: usize,
    damaged: Vec<u32>,
    garbled: Vec<u32>,
    pitches: pitch::Pitches,
}

impl PdfPages {
    pub fn add(&mut self, items: &[TextItem]) -> Result<()> {
        self.bytes += items.iter().map(|item| item.text.len()).sum::<usize>();
        if self.bytes > MAX_TEXT_BYTES {
            return Err(Error::TooLarge {
                what: "This PDF's text".into(),
                limit: format!("{} MB", MAX_TEXT_BYTES >> 20),
            });
        }
        let number = self.pages.len() as u32 + 1;
        let mut texts: BTreeMap<u32, String> = BTreeMap::new();
        items.iter().for_each(|item| texts.entry(item.font).or_default().push_str(item.text));
        let fonts = texts.len();
        texts.retain(|_, text| !signs::is_garbled(text.chars()));
        if texts.len() < fonts {
            self.garbled.push(number);
        }
        let mut legible: Vec<TextItem> = items.iter().filter(|item| texts.contains_key(&item.font)).copied().collect();
        self.pitches.mark_fixed(&mut legible);
        self.pages.push(lines::find(runs::upright(&legible), number));
        Ok(())
    }

    pub fn add_damaged(&mut self) {
        self.pages.push(Vec::new());
        self.damaged.push(self.pages.len() as u32);
    }

    pub fn finish(mut self, declared_title: Option<&str>) -> Result<Source> {
        let count = self.pages.len() as u32;
        let size = paragraphs::usual_size(self.pages.iter().flatten());
        margins::remove(&mut self.pages, size);
        let empty: Vec<u32> =
            (1..).zip(&self.pages).filter(|(_, lines)| lines.is_empty()).map(|(page, _)| page).collect();
        if empty.len() == self.pages.len() {
            return Err(self.why_empty());
        }
        let columns: Vec<Vec<Line>> = self.pages.into_iter().flat_map(order::columns).collect();
        let body = Body::of(&columns, size);
        let mut paragraphs = Vec::new();
        for column in columns {
            let mut own = paragraphs::split(column, &body);
            kinds::assign(&mut own, &body);
            paragraphs.append(&mut own);
        }
        ranks::join_chapter_labels(&mut paragraphs);
        let title = front::find_title(&paragraphs, &body);
        let largest = title.map(|at| paragraphs[at].lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join(" "));
        front::set_apart(&mut paragraphs, title);
        ranks::demote_labels(&mut paragraphs, &body);
        ranks::rank(&mut paragraphs);
        let blocks = blocks::write(paragraphs, &body);

        let problems =
            [(&self.damaged, "the page is damaged"), (&self.garbled, "a font does not say which letters it draws")];
        let warn = |(pages, problem): &(&Vec<u32>, &str)| {
            let first = pages.first()?;
            Some(format!("Text on {} of {count} pages, from page {first}, was not read: {problem}.", pages.len()))
        };
        let warnings = problems.iter().filter_map(warn).collect();
        let reading = Reading { pages: Some(count), pages_without_text: empty, warnings, share: None };
        let title = declared_title.filter(|title| is_printed(title, &blocks)).map(str::to_owned).or(largest);
        Ok(Source { title, blocks, reading, ..Source::default() })
    }

    fn why_empty(&self) -> Error {
        let unreadable = |cause: &str, remedy| Error::Unreadable { format: "PDF", cause: cause.into(), remedy };
        if !self.garbled.is_empty() {
            unreadable("its fonts do not say which letters they draw", "Run text recognition (OCR) on it first.")
        } else if !self.damaged.is_empty() || self.pages.is_empty() {
            unreadable("its pages are damaged", "Download or save it again.")
        } else {
            Error::Scan
        }
    }
}

/// A declared title is often a file name or a template's. A true one also stands at the start of the text.
fn is_printed(title: &str, blocks: &[SourceBlock]) -> bool {
    let opening = blocks.iter().filter(|block| block.kind != BlockKind::Table).take(40);
    let opening = opening.flat_map(|block| block.text.chars().take(300)).collect::<String>().to_lowercase();
    let words: Vec<String> = title.split_whitespace().take(50).map(str::to_lowercase).collect();
    let printed = words.iter().filter(|word| opening.contains(word.trim_matches(|c: char| !c.is_alphanumeric())));
    words.len() > 1 && printed.count() * 5 >= words.len() * 4
}

/// The value with the most weight; the least such value on a tie.
fn commonest<T: Ord + Copy>(weighted: impl Iterator<Item = (T, usize)>) -> Option<T> {
    let mut weights = BTreeMap::new();
    for (value, weight) in weighted {
        *weights.entry(value).or_insert(0) += weight;
    }
    weights.into_iter().rev().max_by_key(|&(_, weight)| weight).map(|(value, _)| value)
}

/// Sorts by a coordinate. Keys are compared as integers so that every caller shares one compiled sort.
fn sort_by_place<T>(items: &mut Vec<T>, place: impl Fn(&T) -> f32) {
    let mut keys: Vec<(i64, usize)> = items.iter().map(|item| (place(item) * 64.0) as i64).zip(0..).collect();
    if keys.is_sorted() {
        return;
    }
    keys.sort_unstable();
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(keys.into_iter().filter_map(|(_, index)| unsorted[index].take()));
}

/// Groups items into rows from the top, each from the left. `place` gives an item's x, its y and its tolerance in y.
fn into_rows<T>(mut items: Vec<T>, place: impl Fn(&T) -> (f32, f32, f32)) -> Vec<Vec<T>> {
    sort_by_place(&mut items, |item| place(item).1);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for item in items {
        let (_, y, tolerance) = place(&item);
        match rows.last_mut() {
            Some(row) if y - place(&row[0]).1 <= tolerance => row.push(item),
            _ => rows.push(vec![item]),
        }
    }
    rows.iter_mut().filter(|row| row.len() > 1).for_each(|row| sort_by_place(row, |item| place(item).0));
    rows
}
