//! The lists of a text, however they were typed: bullets, numbered paragraphs, or blocks headed "Step 2".

use std::ops::Range;

use super::rules::line::without_enumerator;
use crate::document::{BlockKind, Document, SentenceId};

/// So many blocks may stand between one numbered entry and the next.
const MAX_INTERRUPTION: usize = 12;
const MAX_STEP_SENTENCES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Bullets,
    Letters,
    Numbers,
    Steps,
}

pub struct List {
    /// The sentence or heading before its first entry.
    pub before: Option<SentenceId>,
    pub entries: Vec<Range<SentenceId>>,
    pub style: Style,
    level: u8,
    last_number: Option<u32>,
    last_block: usize,
}

pub struct Lists {
    pub all: Vec<List>,
    /// For each block, the list of which it is an entry.
    pub of_block: Vec<Option<usize>>,
}

impl Lists {
    pub fn new(document: &Document) -> Self {
        let mut lists = Self { all: Vec::new(), of_block: vec![None; document.blocks.len()] };
        // The lists that enclose the current block, and the numbered ones that may yet go on.
        let (mut open, mut interrupted): (Vec<usize>, Vec<usize>) = (Vec::new(), Vec::new());
        for (index, block) in document.blocks.iter().enumerate() {
            let opens_source = index == 0 || document.blocks[index - 1].source != block.source;
            if opens_source {
                open.clear();
                interrupted.clear();
            }
            let Some((style, number)) = marking(document, index) else {
                if block.kind.is_prose() || block.kind == BlockKind::Heading {
                    interrupted.append(&mut open);
                }
                continue;
            };
            let level = if style == Style::Steps { 0 } else { block.level };
            let is_alike = |list: &usize| (lists.all[*list].style, lists.all[*list].level) == (style, level);
            interrupted.retain(|&list| index - lists.all[list].last_block <= MAX_INTERRUPTION);
            let goes_on = |list: &usize| {
                is_alike(list) && number.is_some() && lists.all[*list].last_number.map(|last| last + 1) == number
            };
            let sibling = open.iter().position(is_alike).and_then(|depth| open.drain(depth..).next());
            let resumed = interrupted.iter().copied().rfind(goes_on).filter(|_| !sibling.as_ref().is_some_and(goes_on));
            // Markdown lets every entry be number 1.
            let list = resumed.or(sibling.filter(|&list| number != Some(1) || lists.all[list].last_number == Some(1)));
            let list = list.unwrap_or_else(|| {
                let before = (!opens_source).then(|| block.sentences.start - 1);
                lists.all.push(List { before, entries: Vec::new(), style, level, last_number: None, last_block: 0 });
                lists.all.len() - 1
            });
            open.push(list);
            lists.of_block[index] = Some(list);
            let list = &mut lists.all[list];
            list.entries.push(if style == Style::Steps { step(document, index) } else { block.sentences.clone() });
            (list.last_number, list.last_block) = (number, index);
        }
        lists
    }
}

fn marking(document: &Document, index: usize) -> Option<(Style, Option<u32>)> {
    let block = &document.blocks[index];
    let text = document.sentence_text(block.sentences.start).trim_start_matches(['#', '*', ' ']);
    if let Some(number) = step_number(text) {
        return Some((Style::Steps, Some(number)));
    }
    let marker = text[..text.len() - without_enumerator(text).len()].trim_matches(['(', ')', '.', ' ']);
    match block.kind {
        BlockKind::ListItem | BlockKind::Paragraph => match marker.parse() {
            _ if !text.contains(char::is_lowercase) && block.kind == BlockKind::Paragraph => None,
            Ok(number) => Some((Style::Numbers, Some(number))),
            _ if marker.starts_with(char::is_lowercase) => Some((Style::Letters, letter_number(marker))),
            _ if document.is_numbered(block.sentences.start) => Some((Style::Numbers, None)),
            _ => (block.kind == BlockKind::ListItem).then_some((Style::Bullets, None)),
        },
        _ => None,
    }
}

fn letter_number(marker: &str) -> Option<u32> {
    marker.parse::<char>().ok().map(|letter| letter as u32 - 'a' as u32 + 1)
}

fn step_number(text: &str) -> Option<u32> {
    let rest = ["Step ", "STEP ", "Stage ", "Phase "].iter().find_map(|label| text.strip_prefix(label))?;
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    // "Phase 2 trials showed" is no label.
    digits.parse().ok().filter(|_| !rest.trim_start().starts_with(char::is_lowercase))
}

/// A step's label says it all, or else is followed by the paragraph that does.
fn step(document: &Document, index: usize) -> Range<SentenceId> {
    let label = &document.blocks[index].sentences;
    let is_bare = label.len() == 1 && document.sentences[label.start].words <= 2;
    let next = document.blocks[index + 1..].iter().take(3).find(|block| block.kind.is_prose());
    let sentences = next.filter(|_| is_bare).map_or(label, |block| &block.sentences);
    sentences.start..sentences.end.min(sentences.start + MAX_STEP_SENTENCES)
}

/// Whether a sentence breaks off, or says that a list follows.
pub fn announces(sentence: &str) -> bool {
    let sentence = sentence.trim_end();
    let joins_entries = [" and", " or", " and:", " or:"].iter().any(|end| sentence.ends_with(end));
    !joins_entries && sentence.ends_with(|c: char| c.is_lowercase() || matches!(c, ':' | '：' | '—'))
        || ["the following", "as follows", "these steps"].iter().any(|phrase| sentence.contains(phrase))
}
