//! Table rows and one-line commands: no part of a summary's prose, but often the very answer to a question.

use std::borrow::Cow;

use super::lists::announces;
use crate::document::{BlockKind, Document, SentenceId, count_words};

const MOST_WORDS: usize = 60;
const MOST_BYTES: usize = 1000;
const MOST_HEADER_WORDS: usize = 5;
/// Further down a table, a row goes without its header.
const HEADER_REACH: usize = 500;

/// Whether an answer may quote it.
pub fn is_quotable(document: &Document, id: SentenceId) -> bool {
    match document.block_of(id).kind {
        BlockKind::Table => cells(document, id).len() > 1 && !is_header(document, id),
        BlockKind::Code => command(document, id).is_some() && announced(document, id.wrapping_sub(1)).is_none(),
        kind => kind.is_prose(),
    }
}

/// On one line and without markup. A row names its columns: "Plan: Basic; Price: £25". "Run this:" has its command.
pub fn shown(document: &Document, id: SentenceId) -> Cow<'_, str> {
    if let Some(command) = command(document, id) {
        return command.into();
    }
    if let Some(code) = announced(document, id) {
        return format!("{} {}", document.clean_text(id), command(document, code).unwrap_or_default()).into();
    }
    let cells = cells(document, id);
    if cells.len() < 2 {
        return document.clean_text(id);
    }
    let named = columns(document, id);
    if named.is_empty() {
        return cells.join(" | ").into();
    }
    let parts = named.into_iter().map(|(name, cell)| if name.is_empty() { cell } else { format!("{name}: {cell}") });
    Vec::from_iter(parts).join("; ").into()
}

/// The command that follows the sentence's colon.
pub fn announced(document: &Document, id: SentenceId) -> Option<SentenceId> {
    let next = id.checked_add(1).filter(|&next| next < document.sentences.len())?;
    let is_command =
        command(document, next).is_some() && document.block_of(next).source == document.block_of(id).source;
    (is_command && document.is_prose(id) && announces(&document.clean_text(id))).then_some(next)
}

/// The filled cells of a row, each after the name of its column. Empty if the table has no header.
pub fn columns(document: &Document, id: SentenceId) -> Vec<(String, String)> {
    let (names, cells) = (header(document, id).map(|it| cells(document, it)).unwrap_or_default(), cells(document, id));
    let fits = names.len() == cells.len();
    names.into_iter().zip(cells).filter(|(_, cell)| fits && !cell.is_empty()).collect()
}

/// The row that names the columns of this one.
pub fn header(document: &Document, id: SentenceId) -> Option<SentenceId> {
    let first = (0..=id).rev().take(HEADER_REACH).find(|&row| !goes_on_with_table(document, row))?;
    Some(first).filter(|&first| first < id && is_header(document, first))
}

fn goes_on_with_table(document: &Document, id: SentenceId) -> bool {
    (1..document.sentences.len()).contains(&id) && {
        let (block, before) = (document.block_of(id), document.block_of(id - 1));
        [block.kind, before.kind] == [BlockKind::Table; 2] && block.source == before.source && block.level == 0
    }
}

fn is_header(document: &Document, id: SentenceId) -> bool {
    if goes_on_with_table(document, id) || !goes_on_with_table(document, id + 1) {
        return false;
    }
    let cells = cells(document, id);
    let is_name = |cell: &String| {
        let is_year = cell.len() == 4 && cell.parse::<u16>().is_ok();
        count_words(cell) <= MOST_HEADER_WORDS && (is_year || !cell.contains(|c: char| c.is_ascii_digit()))
    };
    // Where the source does not mark its header, two columns are as often a name and its value.
    document.block_of(id).level == 1 || (cells.len() > 2 && cells.iter().all(is_name))
}

fn cells(document: &Document, id: SentenceId) -> Vec<String> {
    if document.block_of(id).kind != BlockKind::Table || !is_short(document, id) {
        return Vec::new();
    }
    let row = document.sentence_text(id);
    let cells: Vec<&str> = if row.contains('\t') {
        row.split('\t').collect()
    } else if row.contains('|') {
        let inner = row.strip_prefix('|').unwrap_or(row);
        inner.strip_suffix('|').unwrap_or(inner).split('|').collect()
    } else {
        row.split("   ").filter(|cell| !cell.trim().is_empty()).collect()
    };
    let plain = |cell: &str| Vec::from_iter(cell.split_whitespace()).join(" ").replace("**", "").replace('`', "");
    cells.into_iter().map(plain).collect()
}

/// Lines of code that were joined would say something else.
fn command(document: &Document, id: SentenceId) -> Option<&str> {
    let block = document.block_of(id);
    if block.kind != BlockKind::Code || block.sentences.len() > 1 || !is_short(document, id) {
        return None;
    }
    let lines = document.sentence_text(id).lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with("```") && !line.starts_with("~~~"));
    lines
        .next()
        .filter(|line| lines.next().is_none() && line.starts_with(|c: char| c.is_alphabetic() || "$./".contains(c)))
}

fn is_short(document: &Document, id: SentenceId) -> bool {
    let sentence = &document.sentences[id];
    (1..=MOST_WORDS).contains(&sentence.words) && sentence.bytes.len() <= MOST_BYTES
}
