//! Sets captions, table rows, references and furniture apart from prose, by their words and their neighbours.

use super::headings::is_chapter_line;
use super::{Draft, Layout, Marker};
use crate::document::BlockKind;
use crate::document::vocabulary::WordList;
use crate::document::characters::{is_finished, is_wide};

/// A longer block is prose, whatever it starts with.
pub const MAX_APPARATUS_BYTES: usize = 1500;

const FIGURES: &[&str] = &[
    "figure",
    "fig.",
    "fig",
    "table",
    "exhibit",
    "chart",
    "plate",
    "listing",
    "algorithm",
    "scheme",
    "рисунок",
    "рис.",
    "таблица",
    "табл.",
    "abbildung",
    "abb.",
    "tabelle",
    "tableau",
    "figura",
    "tabla",
    "tabella",
    "图",
    "表",
    "図",
];
const SOURCES: &[&str] = &["source:", "sources:", "источник:", "quelle:", "fuente:", "资料来源", "来源：", "出典"];
const CREDITS: &[&str] = &[
    "photo:",
    "photo by ",
    "photo credit",
    "photograph:",
    "image:",
    "image credit",
    "image source",
    "image caption",
    "credit:",
    "фото:",
];
const NOTICES: &[&str] = &[
    "©",
    "copyright ©",
    "copyright (c)",
    "copyright 19",
    "copyright 20",
    "isbn",
    "issn",
    "удк ",
    "doi:",
    "keywords:",
    "key words:",
    "ключевые слова:",
    "sent from my ",
];
const MAIL_FIELDS: &[&str] = &["from:", "to:", "cc:", "bcc:", "sent:", "date:", "reply-to:"];
static CONTROLS: WordList = WordList::new(
    "advertisement|back to top|skip to content|skip to main content|read more|share|share this|share this article|\
     sign in|log in|sign up|subscribe|menu|print|next|previous|accept all cookies|privacy policy|terms of use|\
     this page intentionally left blank|<media omitted>|image omitted|this message was deleted",
);
static REFERENCE_HEADINGS: WordList = WordList::new(
    "references|bibliography|works cited|literature cited|references and notes|footnotes|endnotes|further reading|\
     external links|see also|литература|список литературы|библиография|библиографический список|\
     список использованных источников|literaturverzeichnis|literatur|einzelnachweise|références|bibliographie|\
     referencias|bibliografía|bibliografia|referências|参考文献|参考资料|المراجع",
);
static CONTENTS_HEADINGS: WordList = WordList::new(
    "contents|table of contents|list of figures|list of tables|list of illustrations|содержание|оглавление|inhalt|\
     inhaltsverzeichnis|table des matières|sommaire|índice|目录|目次",
);

/// `text` after `prefix`, which is in lower case, whatever the case of `text`.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    let same = head.eq_ignore_ascii_case(prefix) || (head.starts_with(|c| matches!(c, 'А'..='я')) && head.chars().flat_map(char::to_lowercase).eq(prefix.chars()));
    same.then_some(rest)
}

fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| after(text, prefix).is_some())
}

/// Whether `text`, without a number before it or a colon after it, is one of the names.
fn is_one_of(text: &str, names: &WordList) -> bool {
    let name = text
        .trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ' '))
        .trim_end_matches([':', '.', '：']);
    names.contains(name)
}

pub fn is_apparatus_heading(text: &str) -> bool {
    is_one_of(text, &REFERENCE_HEADINGS) || is_one_of(text, &CONTENTS_HEADINGS)
}

/// What a block is by its own words.
fn role(text: &str) -> Option<BlockKind> {
    let short = text.len() <= 200;
    if is_caption(text) || (text.len() <= 400 && (starts_with_any(text, SOURCES) || starts_with_any(text, CREDITS))) {
        Some(BlockKind::Caption)
    } else if short && is_furniture(text) {
        Some(BlockKind::Furniture)
    } else if is_citation(text) {
        Some(BlockKind::Reference)
    } else {
        is_data(text).then_some(BlockKind::Table)
    }
}

/// "Figure 3: …" or "Table 2 Costs", but not "Figure 3 shows".
fn is_caption(text: &str) -> bool {
    FIGURES.iter().filter_map(|word| after(text, word)).any(|rest| {
        let rest = rest.trim_start();
        let length = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase() || b".-".contains(byte))
            .count();
        let (number, title) = (&rest[..length], rest[length..].trim_start_matches(['a', 'b', 'c']));
        let numbered =
            number.contains(|c: char| c.is_ascii_digit()) || (length > 0 && number.chars().all(|c| "IVX.".contains(c)));
        let set_off = number.ends_with('.') || title.trim_start().starts_with([':', '：', '|', '–', '—', '-']);
        let titled = title.strip_prefix(' ').is_some_and(|title| {
            title.starts_with(char::is_uppercase) || (title.starts_with(is_wide) && !is_finished(title))
        });
        numbered && (title.is_empty() || set_off || titled)
    })
}

fn is_furniture(text: &str) -> bool {
    let bracketed = text.starts_with('[') && text.find(']') == Some(text.len() - 1);
    let address = !text.contains(' ') && (text.contains("://") || text.starts_with("www.") || text.contains('@'));
    let page = after(text, "page ")
        .is_some_and(|rest| rest.split(' ').all(|word| word == "of" || word.parse::<u32>().is_ok()));
    let leader = || text.ends_with(char::is_numeric) && (text.contains("....") || text.contains(". . . ."));
    let trail = || {
        !is_finished(text)
            && [" | ", " > ", " › ", " » ", " · ", " • "]
                .iter()
                .any(|separator| text.matches(separator).nth(1).is_some())
    };
    let byline = || {
        let name = text.strip_prefix("By ").filter(|name| name.split(' ').count() <= 5 && !is_finished(name));
        name.is_some_and(|name| name.split(' ').all(|word| word.starts_with(char::is_uppercase) || word == "and"))
    };
    !text.contains(char::is_alphabetic)
        || bracketed
        || address
        || page
        || leader()
        || trail()
        || byline()
        || starts_with_any(text, NOTICES)
        || text.trim_end_matches('.').ends_with("ights reserved")
        || (!text.ends_with('.') && is_one_of(text, &CONTROLS))
}

fn has_year(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4 && ("1500".."2100").contains(&number))
}

/// "Doe, J. (2004). …", "[3] J. Doe, …" or "Doe JR, Roe A. …", with a year.
fn is_citation(text: &str) -> bool {
    let numbered =
        text.strip_prefix('[').and_then(|rest| rest.split_once("] ")).filter(|(number, _)| number.len() <= 8);
    let mut words = numbered.map_or(text, |(_, entry)| entry).split(' ');
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let initials = |word: &str| {
        word.ends_with(['.', ','])
            && word.len() <= 10
            && word.starts_with(char::is_uppercase)
            && !word.contains(char::is_lowercase)
    };
    let surname = first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase);
    let by_surname = surname && initials(second) && {
        let rest = words.next().unwrap_or_default();
        let more_authors = second.ends_with(',') && words.next().is_some_and(initials);
        more_authors
            || (first.ends_with(',')
                && second.ends_with('.')
                && (rest.starts_with('(') || text.contains(" (19") || text.contains(" (20")))
    };
    let by_number = numbered.is_some() && (initials(first) || initials(second));
    (by_surname || by_number || text.contains(" // ") && initials(second)) && has_year(text)
}

/// Mostly numbers, or a record such as "Site: Leeds; Staff: 12; Cost: 40".
fn is_data(text: &str) -> bool {
    let field = |part: &&str| part.starts_with(char::is_uppercase) && part.split_once(": ").is_some_and(|(name, _)| name.len() < 40 && !name.contains('('));
    if text.contains(';') && field(&text) && text.split("; ").filter(field).count() >= 3 {
        return true;
    }
    let numeric = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic);
    !is_finished(text) && {
        let numbers = text.split(' ').filter(numeric).count();
        numbers >= 3 && numbers * 2 > text.split(' ').count()
    }
}

fn is_text(block: &Draft) -> bool {
    matches!(block.kind, BlockKind::Paragraph | BlockKind::ListItem)
}

impl Layout {
    /// Runs before headings are inferred, as a caption or a line of contents looks like one.
    pub(super) fn find_apparatus(&mut self) {
        let mut caption = None;
        let mut index = 0;
        while index < self.blocks.len() {
            let (block, shown) = (&self.blocks[index], self.shown(index));
            let Some(text) = shown.as_deref() else {
                index += 1;
                continue;
            };
            let contents = is_one_of(text, &CONTENTS_HEADINGS) && block.kind != BlockKind::Turn;
            let (opens_figure, closes_figure) = (is_caption(text), starts_with_any(text, SOURCES));
            let kind = match block.kind {
                BlockKind::Paragraph if index < 8 && text.len() < 300 && starts_with_any(text, MAIL_FIELDS) => {
                    Some(BlockKind::Furniture)
                }
                BlockKind::Paragraph | BlockKind::ListItem => role(text),
                BlockKind::Table => {
                    is_furniture(text).then_some(BlockKind::Furniture).filter(|_| text.contains("...."))
                }
                BlockKind::Turn => (text.contains("omitted") || text.contains("deleted"))
                    .then_some(BlockKind::Furniture)
                    .filter(|_| is_one_of(text, &CONTROLS)),
                _ => None,
            };
            self.blocks[index].kind = kind.unwrap_or(self.blocks[index].kind);
            if opens_figure {
                caption = Some(index);
            } else if closes_figure && let Some(start) = caption.take() {
                self.mark_figure_body(start + 1..index);
            }
            index = if contents { self.mark_contents(index + 1) } else { index + 1 };
        }
        self.mark_licence();
    }

    /// What stands between a caption and its "Source:" line is the figure or table written out, unless it reads as prose.
    fn mark_figure_body(&mut self, body: std::ops::Range<usize>) {
        let is_prose = |block: &&Draft| {
            let text = &self.text[block.bytes.clone()];
            block.kind == BlockKind::Paragraph
                && text.len() > 200
                && !text[..text.floor_char_boundary(120)].contains(':')
        };
        if body.len() <= 200 && self.blocks[body.clone()].iter().filter(is_prose).count() * 4 <= body.len() {
            let written_out =
                self.blocks[body].iter_mut().filter(|block| is_text(block) || block.kind == BlockKind::Heading);
            written_out.for_each(|block| block.kind = BlockKind::Table);
        }
    }

    /// Marks the entries from `start` on, and returns the block after them.
    fn mark_contents(&mut self, start: usize) -> usize {
        let first = self.blocks.get(start).and_then(|_| self.shown(start)).map(|text| text.to_lowercase());
        let is_entry = |index: usize| {
            let text =
                self.blocks.get(index).filter(|block| block.kind != BlockKind::Heading).and_then(|_| self.shown(index));
            text.is_some_and(|text| {
                let repeats = index > start
                    && first
                        .as_ref()
                        .is_some_and(|first| first.trim_end_matches('.') == text.trim_end_matches('.').to_lowercase());
                !repeats && (is_chapter_line(&text) || (text.len() <= 200 && !is_finished(&text)))
            })
        };
        let mut end = (start..).find(|&index| !is_entry(index)).unwrap_or(start);
        // The last short line before prose is that prose's heading.
        let prose_follows =
            self.blocks.get(end).is_some_and(|block| is_text(block) && is_finished(&self.text[block.bytes.clone()]));
        end -= usize::from(
            end > start && prose_follows && !self.text[self.blocks[end - 1].bytes.clone()].ends_with(char::is_numeric),
        );
        self.blocks[start..end].iter_mut().for_each(|block| block.kind = BlockKind::Furniture);
        end
    }

    /// Project Gutenberg wraps each book in its own header and licence.
    fn mark_licence(&mut self) {
        let position = |sign: &str| {
            self.blocks.iter().position(|block| {
                let text = self.text[block.bytes.clone()].strip_prefix("***").map(str::trim_start);
                text.is_some_and(|text| text.starts_with(sign) && text.contains("GUTENBERG"))
            })
        };
        let (start, end) = (position("START OF").map_or(0, |line| line + 1), position("END OF").unwrap_or(usize::MAX));
        let outside = self.blocks.iter_mut().enumerate().filter(|(index, _)| !(start..end).contains(index));
        outside.for_each(|(_, block)| block.kind = BlockKind::Furniture);
    }

    /// Marks the entries under a heading such as "References", up to the next heading.
    pub(super) fn find_reference_lists(&mut self) {
        let mut in_list = false;
        for index in 0..self.blocks.len() {
            let block = &self.blocks[index];
            let text = &self.text[block.bytes.clone()];
            if block.kind == BlockKind::Heading {
                in_list = self.shown(index).is_some_and(|title| is_one_of(&title, &REFERENCE_HEADINGS));
            } else if in_list && is_text(block) {
                // A manual may have a chapter on references, and explain them in sentences.
                let listed = block.kind == BlockKind::ListItem
                    || text.starts_with(['[', '^', '↑'])
                    || Marker::at(text).is_some();
                if listed || has_year(text) || text.contains("://") || !is_finished(text) {
                    self.blocks[index].kind = BlockKind::Reference;
                }
            }
        }
    }
}
