//! The author's headings as labels.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{MindNode, MindNodeKind};
use crate::analysis::phrases::shorten;
use crate::document::Document;

const MAX_CHARS: usize = 140;
const MAX_JOINED_COLUMNS: usize = 66;
const ENGLISH_DIVISIONS: [&str; 9] =
    ["chapter", "part", "volume", "book", "section", "act", "scene", "article", "letter"];
const OTHER_DIVISIONS: [&str; 9] =
    ["appendix", "глава", "часть", "том", "kapitel", "teil", "chapitre", "partie", "capítulo"];

/// Turns headings into labels.
pub struct Headings<'a> {
    document: &'a Document,
    /// The words that the running text writes only in capitals.
    acronyms: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Headings<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, acronyms: OnceCell::new() }
    }

    /// On one line, of bounded length, and not shouted.
    pub fn tidy(&self, title: &str) -> String {
        let title = shorten(&title.split_whitespace().collect::<Vec<_>>().join(" "), MAX_CHARS);
        let title = title.trim_end_matches([':', '.', ' ']);
        if !is_shouted(title) {
            return title.to_owned();
        }
        let mut label = String::new();
        for piece in title.split_inclusive(|c: char| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            let lower = piece.to_lowercase();
            let follows_word = label.trim_end().ends_with(|c: char| c.is_lowercase() || c == ',');
            let is_minor =
                word.len() > 1 && word.len() < 5 && self.document.terms.words(&lower).iter().all(|word| word.stop);
            if word.chars().all(|c| "IVX".contains(c))
                || numbering(title).is_some_and(|both| both.1 == word)
                || self.is_acronym(word)
            {
                label += piece;
            } else if follows_word && is_minor {
                label += &lower;
            } else {
                label.extend(piece.chars().take(1).chain(lower.chars().skip(1)));
            }
        }
        label
    }

    fn is_acronym(&self, word: &str) -> bool {
        let find = || {
            let prose = (0..self.document.sentences.len()).map(|id| self.document.sentence_text(id));
            let words: FxHashSet<&str> =
                prose.filter(|text| !is_shouted(text)).flat_map(|text| text.split(|c| !is_in_word(c))).collect();
            let is_usual = |word: &str| {
                let lower = word.to_lowercase();
                let capitalized: String = word.chars().take(1).chain(lower.chars().skip(1)).collect();
                words.contains(lower.as_str()) || words.contains(capitalized.as_str())
            };
            words
                .iter()
                .copied()
                .filter(|word| is_shouted(word) && (matches!(*word, "US" | "IT") || !is_usual(word)))
                .collect()
        };
        self.acronyms.get_or_init(find).contains(word)
    }
}

/// Whether a section under this title is about the document rather than its subject.
pub fn is_courtesy(title: &str) -> bool {
    const OPENINGS: [&str; 5] =
        ["acknowledgment", "acknowledgement", "about the author", "competing interests", "author contributions"];
    let title = without_number(title).to_lowercase();
    OPENINGS.iter().any(|opening| title.strip_prefix(opening).is_some_and(|rest| rest.len() <= 2))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '\'' | '’')
}

/// All in capitals.
pub fn is_shouted(text: &str) -> bool {
    text.contains(char::is_uppercase) && text.chars().all(|c| c.is_uppercase() || !c.is_alphabetic())
}

/// The label of a heading whose only content is the heading `inner`, or no heading if that is empty.
pub fn nest(outer: String, inner: &str) -> String {
    let fits = columns(&outer) + columns(inner) <= MAX_JOINED_COLUMNS;
    if inner.is_empty() || outer == inner || !(fits || numbering(&outer).is_some()) {
        outer
    } else {
        format!("{outer}: {inner}")
    }
}

/// The division and the number of a heading that has nothing else, such as "CHAPTER IV" or "12".
pub fn numbering(title: &str) -> Option<(&str, &str)> {
    let (division, number) = title.split_once(' ').unwrap_or(("", title));
    let is_number = !number.is_empty()
        && number.chars().all(|c| c.is_ascii_digit() || ".IVXLC–第一二三四五六七八九十百零〇回章节卷".contains(c));
    let lower = division.to_lowercase();
    let is_division =
        ENGLISH_DIVISIONS.contains(&lower.trim_end_matches('s')) || OTHER_DIVISIONS.contains(&lower.as_str());
    // A bare "CV" or "XL" is a word more often than a numeral.
    let stands_alone = division.is_empty() && !number.contains(['L', 'C']);
    (is_number && (stands_alone || is_division)).then_some((division, number))
}

/// What the headings under a merged topic say of it: the main ones if they are short, or else their range of numbers.
pub fn of_group(children: &[MindNode]) -> Option<String> {
    main_headings(children).or_else(|| number_range(children))
}

fn main_headings(children: &[MindNode]) -> Option<String> {
    let mut by_size: Vec<usize> = (0..children.len()).collect();
    by_size.sort_by_key(|&at| std::cmp::Reverse(children[at].sentences.len()));
    let is_heading =
        |at: &usize| children[*at].kind == MindNodeKind::Section && numbering(&children[*at].label).is_none();
    (2..=by_size.iter().copied().take_while(is_heading).count()).rev().find_map(|count| {
        let mut main = by_size[..count].to_vec();
        main.sort_unstable();
        let joined = main.iter().map(|&at| without_number(&children[at].label)).collect::<Vec<_>>().join(" · ");
        let more = if count < children.len() { " …" } else { "" };
        (columns(&joined) <= MAX_JOINED_COLUMNS).then(|| joined + more)
    })
}

fn number_range(children: &[MindNode]) -> Option<String> {
    let ((division, first), (other, last)) =
        (opening_number(&children.first()?.label)?, opening_number(&children.last()?.label)?);
    let (first, last, division) = (first.split('–').next()?, last.rsplit('–').next()?, division.trim_end_matches('s'));
    let plural = if ENGLISH_DIVISIONS.iter().any(|word| word.eq_ignore_ascii_case(division)) { "s" } else { "" };
    let range = format!("{division}{plural} {first}–{last}");
    (division == other.trim_end_matches('s') && first != last).then(|| range.trim_start().to_owned())
}

fn without_number(title: &str) -> &str {
    if let [b'A'..=b'Z', b'.', b' ', ..] = title.as_bytes() {
        return &title[3..];
    }
    match opening_number(title).and_then(|(_, number)| title.split_once(number)) {
        Some((_, rest)) if !title.starts_with("I ") => rest.trim_start_matches([' ', '.', ':', '-', '–', '—']),
        _ => title,
    }
}

fn opening_number(title: &str) -> Option<(&str, &str)> {
    let mut word_ends = title.match_indices(' ').map(|(at, _)| at).chain([title.len()]).take(2);
    word_ends.find_map(|end| numbering(title[..end].trim_end_matches([':', '.'])))
}

/// A Han character is as wide as two letters.
fn columns(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{3000}' { 2 } else { 1 }).sum()
}
