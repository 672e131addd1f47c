//! Words: how they are counted, and how text is cut into the tokens that become terms.

use std::ops::Range;

use super::characters::{is_han, is_han_or_kana, is_hiragana, is_invisible, is_katakana, is_letter_or_digit, is_mark};

/// 1 for a letter or digit, 2 for white space, 0 for the rest.
const ASCII_CLASSES: [u8; 128] = {
    let mut classes = [0; 128];
    let mut byte = 0_u8;
    while byte < 128 {
        classes[byte as usize] = byte.is_ascii_alphanumeric() as u8 + 2 * (byte as char).is_whitespace() as u8;
        byte += 1;
    }
    classes
};

/// A word is a whitespace-separated run that holds a letter or digit; each Han or kana character is one.
pub fn count_words(text: &str) -> usize {
    let (mut count, mut counted) = (0, false);
    for c in text.chars() {
        if c.is_ascii() {
            // Without a branch, as the ends of words cannot be predicted.
            let class = ASCII_CLASSES[c as usize];
            count += usize::from((class == 1) & !counted);
            counted = (class == 1) | (counted & (class == 0));
        } else if c.is_whitespace() {
            counted = false;
        } else if is_han_or_kana(c) {
            count += 1;
            counted = false;
        } else if !counted && is_letter_or_digit(c) {
            count += 1;
            counted = true;
        }
    }
    count
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Separator,
    Letter,
    Hiragana,
    Katakana,
    /// Han, Hangul and the scripts of South-East Asia, where spaces do not set stems apart.
    Paired,
}

fn class(c: char) -> Class {
    match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' | 'А'..='я' => Class::Letter,
        '\0'..='\u{7F}' => Class::Separator,
        '\u{AC00}'..='\u{D7A3}' | '\u{E01}'..='\u{EFF}' | '\u{1000}'..='\u{1049}' | '\u{1780}'..='\u{17D3}' => {
            Class::Paired
        }
        _ if is_han(c) => Class::Paired,
        _ if is_hiragana(c) => Class::Hiragana,
        _ if is_katakana(c) => Class::Katakana,
        _ if is_letter_or_digit(c) => Class::Letter,
        _ => Class::Separator,
    }
}

/// Visits each word of `text`, or each pair of neighbouring characters in scripts without spaces.
/// With `contractions`, an apostrophe between letters is part of the word.
pub fn for_each_token(text: &str, contractions: bool, mut visit: impl FnMut(Range<usize>)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (start, kind) = (at, class(first));
        at += first.len_utf8();
        if kind == Class::Separator {
            continue;
        }
        let mut previous = start;
        loop {
            while kind == Class::Letter
                && bytes.get(at).and_then(|&byte| ASCII_CLASSES.get(usize::from(byte))) == Some(&1)
            {
                at += 1;
            }
            let mut rest = text[at..].chars();
            let Some(c) = rest.next() else { break };
            let continues = match c {
                ' ' => false,
                '\'' | '’' => {
                    contractions && kind == Class::Letter && rest.next().is_some_and(|c| c.is_ascii_alphabetic())
                }
                '.' | ',' => bytes[at - 1].is_ascii_digit() && rest.next().is_some_and(|c| c.is_ascii_digit()),
                _ if class(c) == kind => true,
                _ => kind != Class::Paired && (is_mark(c) || is_invisible(c) || c == '\u{200C}'),
            };
            if !continues {
                break;
            }
            if kind == Class::Paired {
                visit(previous..at + c.len_utf8());
                previous = at;
            }
            at += c.len_utf8();
        }
        if previous == start {
            visit(start..at);
        }
    }
}
