//! What a line's own characters say about it.

use crate::document::characters::{is_bullet, is_finished};
use crate::document::layout::{is_caption, is_source_line};

/// Or leads into a list.
pub fn ends_sentence(text: &str) -> bool {
    is_finished(text) || text.ends_with([':', '：'])
}

pub fn starts_lowercase(text: &str) -> bool {
    text.trim_start_matches(['(', '"', '“']).starts_with(char::is_lowercase)
}

/// Symbol fonts keep their bullets in the private use area.
pub fn is_private(c: char) -> bool {
    matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..)
}

/// A font without a map to Unicode yields its glyph numbers: many different control codes or private characters.
pub fn is_garbled(text: impl Iterator<Item = char>) -> bool {
    let (mut all, mut bad, mut kinds) = (0, 0, 0u64);
    for c in text.filter(|&c| c != ' ') {
        all += 1;
        if c.is_control() || is_private(c) || c == '\u{FFFD}' {
            bad += 1;
            kinds |= 1 << (c as u32 % 64);
        }
    }
    (kinds.count_ones() >= 6 || bad > 100) && bad * 6 > all
}

pub fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{65F}' | '\u{66E}'..='\u{6EF}' | '\u{6FA}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

/// The text after a leading bullet.
pub fn after_bullet(text: &str) -> Option<&str> {
    let dash = || text.strip_prefix(['-', '–', '*']).filter(|rest| rest.starts_with(' '));
    text.strip_prefix(is_bullet).or_else(dash).map(str::trim_start)
}

/// "3.", "(b)", "iv)" or "[12]".
fn is_enumerator(word: &str) -> bool {
    let Some(inner) = word.strip_suffix(['.', ')', ']']) else { return false };
    let inner = inner.trim_start_matches(['(', '[']);
    let all = |test: fn(&u8) -> bool| (1..=3).contains(&inner.len()) && inner.as_bytes().iter().all(test);
    all(u8::is_ascii_digit) || all(|byte| b"ivx".contains(byte)) || (inner.len() == 1 && all(u8::is_ascii_lowercase))
}

pub fn is_enumerated(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(word, _)| is_enumerator(word))
}

/// How many parts a section number has: 2 for "3.1" or "A.1".
pub fn section_depth(word: &str) -> Option<usize> {
    let is_part = |part: &str| {
        let all = |test: fn(&u8) -> bool| !part.is_empty() && part.as_bytes().iter().all(test);
        (part.len() <= 2 && all(u8::is_ascii_digit))
            || (word.contains('.')
                && (all(|byte| b"IVX".contains(byte)) || (part.len() == 1 && all(u8::is_ascii_uppercase))))
    };
    let parts = || word.trim_end_matches('.').split('.');
    parts().all(is_part).then(|| parts().count())
}

/// A bullet or a number that stands apart from the text it introduces.
pub fn is_marker(text: &str) -> bool {
    is_enumerator(text)
        || section_depth(text).is_some()
        || after_bullet(text) == Some("")
        || ["-", "–", "*"].contains(&text)
}

/// "7", "vii", "- 7 -", "Page 7 of 9" or "7/9".
pub fn is_page_number(text: &str) -> bool {
    let is_number = |word: &str| word.len() <= 5 && word.bytes().all(|b| b.is_ascii_digit() || b"ivx".contains(&b));
    let is_label = |word: &str| {
        ["page", "p", "of", "seite", "von", "página", "de", "sur", "стр", "из", "第", "页"].contains(&word)
    };
    let text = if text.len() <= 24 { text.to_lowercase() } else { return false };
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words().any(is_number) && words().all(|word| is_number(word) || is_label(word))
}

/// An entry of a table of contents or an index, with dots that lead to its page.
pub fn has_leader(text: &str) -> bool {
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || "ivx,-– \t".contains(c));
    let dots = before.chars().rev().take_while(|c| ". \t…·".contains(*c)).filter(|c| !c.is_whitespace());
    before.len() < text.len() && dots.count() >= 4
}

/// A figure's title, or the line below it that names its source.
pub fn labels_figure(text: &str) -> bool {
    is_caption(text) || is_source_line(text)
}
