//! The author's headings, fit to be shown.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::analysis::phrases::{sample, shorten};
use crate::document::Document;

const MAX_CHARS: usize = 140;
/// Enough sentences to meet the acronyms that a text uses in its headings.
const SAMPLED_SENTENCES: usize = 10_000;
pub const ENGLISH_DIVISIONS: [&str; 9] =
    ["chapter", "part", "volume", "book", "section", "act", "scene", "article", "letter"];
const OTHER_DIVISIONS: [&str; 9] =
    ["appendix", "глава", "часть", "том", "kapitel", "teil", "chapitre", "partie", "capítulo"];

pub struct Titles<'a> {
    document: &'a Document,
    /// The words that the running text writes only in capitals.
    acronyms: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Titles<'a> {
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
            let prose =
                sample(0..self.document.sentences.len(), SAMPLED_SENTENCES).map(|id| self.document.sentence_text(id));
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

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '\'' | '’')
}

/// All in capitals.
pub fn is_shouted(text: &str) -> bool {
    text.contains(char::is_uppercase) && text.chars().all(|c| c.is_uppercase() || !c.is_alphabetic())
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
