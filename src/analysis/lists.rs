//! The lists of a text, however they were typed: bullets, numbered paragraphs, bare lines, or blocks headed "Step 2".

use std::ops::Range;

use crate::document::{Block, BlockKind, Document, Marker, SentenceId, TextKind, line_breaks};

/// So many blocks may stand between one numbered entry and the next.
const MAX_INTERRUPTION: usize = 12;
const MAX_STEP_SENTENCES: usize = 6;
/// An entry of fewer words that lacks a stop is an item like the rest, and announces nothing.
const LEAST_ANNOUNCING_WORDS: usize = 9;
const MOST_LINE_WORDS: usize = 20;
const MOST_LABEL_WORDS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Bullets,
    Letters,
    /// Short lines with no marker, under a line that says what they are.
    Lines,
    Numbers,
    Steps,
}

pub struct List {
    /// The sentence that introduces it.
    pub lead_in: Option<SentenceId>,
    /// The list within whose entry it stands.
    pub parent: Option<usize>,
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
        let mut lines_end = 0;
        for (index, block) in document.blocks.iter().enumerate() {
            let opens_source = index == 0 || document.blocks[index - 1].source != block.source;
            if opens_source {
                open.clear();
                interrupted.clear();
            }
            let is_line = index < lines_end;
            lines_end = if is_line { lines_end } else { index + 1 + lines_under(document, index) };
            let Some((style, number)) = marking(document, index).or(is_line.then_some((Style::Lines, None))) else {
                // Footnotes, captions and running heads come between entries where a page ends.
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
                let parent = open.last().copied().filter(|&outer| lists.all[outer].level < level);
                let lead_in = lists.lead_in(document, index, parent.is_some() || is_line);
                let (entries, last_number, last_block) = Default::default();
                lists.all.push(List { lead_in, parent, entries, style, level, last_number, last_block });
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

    /// The list of which the sentence opens an entry.
    pub fn opened_by(&self, document: &Document, id: SentenceId) -> Option<&List> {
        let list = self.of_block[document.sentences.get(id)?.block]?;
        (document.block_of(id).sentences.start == id).then(|| &self.all[list])
    }

    /// Where the list starts, or goes on, in the section: numbers may run on under a new heading.
    pub fn start_in(&self, document: &Document, list: usize, section: usize) -> SentenceId {
        let entries = &self.all[list].entries;
        let earlier = entries.partition_point(|entry| document.block_of(entry.start).section < section);
        entries[earlier.min(entries.len() - 1)].start
    }

    /// Whether the section's heading stands straight over the list, and so says what its entries are.
    pub fn is_under_heading(&self, document: &Document, list: usize, section: usize) -> bool {
        let before = block_before(document, document.sentences[self.start_in(document, list, section)].block);
        before.is_some_and(|before| before.kind == BlockKind::Heading && before.section == section)
    }

    fn lead_in(&self, document: &Document, first_entry: usize, is_subordinate: bool) -> Option<SentenceId> {
        let before = block_before(document, first_entry)?;
        let id = before.sentences.end - 1;
        let text = document.clean_text(id);
        let is_item = self.opened_by(document, id).is_some() && document.sentences[id].words < LEAST_ANNOUNCING_WORDS;
        let is_label = before.sentences.len() == 1
            && document.sentences[id].words < LEAST_ANNOUNCING_WORDS
            && text.ends_with(char::is_alphanumeric);
        let leads = if is_item && !is_subordinate { announces(&text) } else { is_label || introduces(&text) };
        (is_statement(document, id) && before.kind != BlockKind::Table && leads).then_some(id)
    }
}

fn block_before(document: &Document, index: usize) -> Option<&Block> {
    let earlier = document.blocks[..index].iter().rev().take(MAX_INTERRUPTION);
    let mut earlier = earlier.take_while(|block| block.source == document.blocks[index].source);
    earlier.find(|block| !matches!(block.kind, BlockKind::Reference | BlockKind::Furniture))
}

/// How many of the blocks after this one are lines that it governs, as "Foods to avoid:" does.
fn lines_under(document: &Document, index: usize) -> usize {
    let blocks = &document.blocks;
    let text = |index: usize| document.clean_text(blocks[index].sentences.end - 1);
    let words = |index: usize| document.sentences[blocks[index].sentences.clone()].iter().map(|it| it.words).sum();
    let is_tight = |index: usize| {
        let first = blocks[index].sentences.start;
        let gap = document.text.get(document.sentences[first - 1].bytes.end..document.sentences[first].bytes.start);
        gap.is_some_and(|gap| line_breaks(gap) < 2)
    };
    let is_line = |line: usize| {
        blocks[line].kind == BlockKind::Paragraph
            && blocks[line].source == blocks[index].source
            && (1..=MOST_LINE_WORDS).contains(&words(line))
            && !announces(&text(line))
            && !document.sentence_text(blocks[line].sentences.start).starts_with(['"', '“', '\'', '‘', '«', '„'])
            && marking(document, line).is_none()
    };
    let may_lead = matches!(blocks[index].kind, BlockKind::Paragraph | BlockKind::ListItem | BlockKind::Heading);
    if !may_lead || document.kind == TextKind::Narrative || index + 1 == blocks.len() || !is_line(index + 1) {
        return 0;
    }
    if blocks[index].kind == BlockKind::Heading {
        let is_bare = |&line: &usize| is_line(line) && is_tight(line) && !text(line).ends_with(['.', '!', '?', '。']);
        // The lines under a title are its authors and date.
        return if index == 0 { 0 } else { (index + 1..blocks.len()).take_while(is_bare).count() };
    }
    let label = text(index);
    let has_colon = announces(&label);
    // With no colon, only its place at the head of a group of lines shows a label.
    let is_label = index > 0
        && words(index) <= MOST_LABEL_WORDS
        && label.chars().all(|c| c.is_alphabetic() || c == ' ')
        && !is_tight(index)
        && is_tight(index + 1);
    if !has_colon && !is_label {
        return 0;
    }
    let lines = (index + 1..blocks.len()).take_while(|&line| is_line(line));
    let count = if is_tight(index + 1) || (index + 2 < blocks.len() && is_tight(index + 2)) {
        lines.take_while(|&line| line == index + 1 || is_tight(line)).count()
    } else {
        // No blank line marks the end, so a change of form must.
        let has_stop = |line: usize| text(line).ends_with(['.', '。']);
        lines.take_while(|&line| blocks[line].sentences.len() == 1 && has_stop(line) == has_stop(index + 1)).count()
    };
    if has_colon || count > 1 { count } else { 0 }
}

fn marking(document: &Document, index: usize) -> Option<(Style, Option<u32>)> {
    let block = &document.blocks[index];
    let text = document.sentence_text(block.sentences.start).trim_start_matches(['#', '*', ' ']);
    if let Some(number) = step_number(text) {
        return Some((Style::Steps, Some(number)));
    }
    let marker = Marker::at(text).map_or("", |marker| marker.number);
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

/// Whether it can say anything of its own. A long "heading" is a sentence that was set like one.
pub fn is_statement(document: &Document, id: SentenceId) -> bool {
    const SENTENCE_WORDS: usize = 14;
    match document.block_of(id).kind {
        BlockKind::Heading => document.sentences[id].words >= SENTENCE_WORDS,
        kind => kind.is_prose() || kind == BlockKind::Table,
    }
}

fn joins_entries(sentence: &str) -> bool {
    [" and", " or"].iter().any(|end| sentence.trim_end_matches(':').ends_with(end))
}

/// Whether a sentence ends in a colon that promises more.
pub fn announces(sentence: &str) -> bool {
    sentence.ends_with([':', '：']) && !joins_entries(sentence)
}

/// Whether a sentence breaks off, or says that a list follows.
pub fn introduces(sentence: &str) -> bool {
    (sentence.ends_with(|c: char| c.is_lowercase() || ":：—,".contains(c)) && !joins_entries(sentence))
        || ["the following", "as follows", "these steps"].iter().any(|phrase| sentence.contains(phrase))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    #[test]
    fn what_stands_at_the_end_of_a_page_parts_no_list_from_itself_or_its_lead_in() {
        for kind in [BlockKind::Reference, BlockKind::Furniture] {
            for place in 1..=3 {
                let text = "We advise three things:\n\n- Dredge it.\n- Light it.\n- Fence it.\n- Guard it.".into();
                let mut document = Document::read(vec![Source { text, ..Source::default() }], None).unwrap();
                document.blocks[place].kind = kind;
                let lists = Lists::new(&document).all;
                assert_eq!(Vec::from_iter(lists.iter().map(|list| (list.lead_in, list.entries.len()))), [(Some(0), 3)]);
            }
        }
    }
}
