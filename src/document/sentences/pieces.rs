//! Cuts what punctuation leaves too long to read or to encode.

use crate::document::characters::{is_blank, is_han_or_kana, is_letter_or_digit, is_mark, sum_bytes};
use crate::document::clean::transcription_mark;

const PIECE_WORDS: usize = 50;
/// This many words without so much as a comma are speech or notes that nobody punctuated.
const MAX_UNPUNCTUATED_WORDS: usize = 75;
const MAX_WORDS: usize = 150;
const MAX_BYTES: usize = 3000;

/// The length of the first piece of `sentence`: all of it, unless it is too long.
pub fn first_length(sentence: &str, prose: bool) -> usize {
    if sentence.len() <= 2 * MAX_UNPUNCTUATED_WORDS {
        return sentence.len();
    }
    let window = &sentence[..sentence.floor_char_boundary(MAX_BYTES)];
    if prose && let Some(cut) = cut_at_thai_space(window) {
        return cut;
    }
    if prose
        && may_be_long(window)
        && let Some(cut) = cut_between_words(window, window.len() < sentence.len())
    {
        return cut;
    }
    if window.len() == sentence.len() {
        return window.len();
    }
    let late = |at: &usize| *at > MAX_BYTES / 2;
    window.rfind('\n').filter(late).or_else(|| window.rfind(is_blank).filter(late)).unwrap_or(window.len())
}

/// Thai and Lao have no stop, and put a space only after a clause or a sentence.
fn cut_at_thai_space(text: &str) -> Option<usize> {
    const SHORTEST_BYTES: usize = 240;
    let is_thai = |c: char| matches!(c, '\u{E01}'..='\u{EFF}');
    let middle =
        text.get(text.ceil_char_boundary(SHORTEST_BYTES)..text.floor_char_boundary(text.len() - SHORTEST_BYTES / 2))?;
    memchr::memchr(0xE0, middle.as_bytes())?;
    let mut spaces = middle.match_indices(char::is_whitespace);
    let (at, _) =
        spaces.find(|&(at, _)| middle[..at].ends_with(is_thai) && middle[at..].trim_start().starts_with(is_thai))?;
    Some(text.ceil_char_boundary(SHORTEST_BYTES) + at)
}

/// Counts the bytes after which a word can start, which is much quicker than counting words.
fn may_be_long(text: &str) -> bool {
    sum_bytes(text, |byte| u8::from((byte <= b' ') | (byte == 0xC2) | (byte >= 0xE1))) >= MAX_UNPUNCTUATED_WORDS
}

/// The best break near [`PIECE_WORDS`], if the text has too many words or is only the start of something longer.
fn cut_between_words(text: &str, truncated: bool) -> Option<usize> {
    let (mut words, mut punctuated) = (0, false);
    let mut best: Option<(isize, usize)> = None;
    // Where the next word's token starts, and how good a break the punctuation before it makes.
    let (mut token, mut pause) = (Some(0), 0);
    let mut skip_to = 0;
    for (at, c) in text.char_indices() {
        if at < skip_to {
            continue;
        }
        if c.is_whitespace() {
            token = Some(at + c.len_utf8());
            pause = pause.max(4);
        } else if is_letter_or_digit(c) {
            let han = is_han_or_kana(c);
            if let Some(start) = token.or(han.then_some(at)) {
                punctuated |= pause > 4;
                if words >= PIECE_WORDS / 3 {
                    let opens = if words < MAX_WORDS && opens_clause(&text[at..]) { 12 } else { 0 };
                    let score = pause + opens - words.abs_diff(PIECE_WORDS) as isize;
                    if best.is_none_or(|(top, _)| score > top) {
                        best = Some((score, start));
                    }
                }
                words += 1;
                if words > if punctuated { MAX_WORDS } else { MAX_UNPUNCTUATED_WORDS } {
                    return best.map(|(_, cut)| cut);
                }
            }
            (token, pause) = (han.then_some(at + c.len_utf8()), 0);
        } else if let Some(length) = transcription_mark(&text[at..]) {
            skip_to = at + length;
        } else if !is_mark(c) {
            pause = pause.max(match c {
                ';' | '；' | '؛' | '.' | '!' | '?' => 70,
                ':' | '：' | '—' => 45,
                ',' | '，' | '、' | '،' => 25,
                _ => 0,
            });
            // Such punctuation stays with the word before it.
            if token == Some(at) && pause > 4 && !c.is_ascii() {
                token = Some(at + c.len_utf8());
            }
        }
    }
    best.filter(|_| truncated).map(|(_, cut)| cut)
}

fn opens_clause(text: &str) -> bool {
    let length = text.bytes().take(8).take_while(u8::is_ascii_alphabetic).count();
    matches!(&text[..length], "so" | "but" | "now" | "okay" | "because" | "then" | "and" | "anyway" | "however" | "I")
}
