//! Decides which stops end a sentence. Each decision looks only a few words to either side.

use super::abbreviations::{
    Abbreviation, abbreviation, is_ordinal_between, is_place_before_subject, is_starter, is_verb_of_speech,
};
use crate::document::characters::{is_blank, is_closer, is_invisible, is_letter_or_digit, is_mark, is_stop, is_wide};
use crate::document::clean::{clean, transcription_mark};

/// No abbreviation, citation or run of opening marks is longer.
const REACH: usize = 48;
/// A longer parenthesis holds sentences of its own.
const MAX_ASIDE_BYTES: usize = 240;

/// The length of the first sentence of `text`, which starts with no blank.
pub fn sentence_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let first_word = skip(text, 0, usize::MAX, |c| !is_letter_or_digit(c));
    let lower_case = text[first_word..].starts_with(char::is_lowercase);
    let mut at = first_word;
    while let Some(offset) = bytes[at..].iter().position(|&byte| MAY_STOP[usize::from(byte)]) {
        at += offset;
        let Some(c) = text[at..].chars().next() else { break };
        let previous = || text[..at].chars().next_back().unwrap_or(' ');
        let question = || matches!((c, previous()), (';', 'Ά'..='ώ') | (':', 'Ա'..='և'));
        if matches!(c, '(' | '[') {
            at = inside_end_of_aside(text, at);
        } else if c == '「' {
            at = end_of_embedded_quotation(text, at);
        } else if matches!(c, '•' | '⁃' | '▪' | '●') && previous().is_whitespace() {
            return at;
        } else if is_stop(c) || question() {
            let stop = Stop::at(text, at, c);
            if let Some(end) = stop.sentence_end(first_word, lower_case) {
                return end;
            }
            at = stop.marks_end;
        } else {
            at += c.len_utf8();
        }
    }
    text.len()
}

/// The first bytes of every character that [`sentence_length`] looks at.
const MAY_STOP: [bool; 256] = {
    let mut table = [false; 256];
    let firsts = b".?!([;:\xCD\xD6\xD8\xDB\xE0\xE1\xE2\xE3\xEF";
    let mut index = 0;
    while index < firsts.len() {
        table[firsts[index] as usize] = true;
        index += 1;
    }
    table
};

/// Passes over a short parenthesis, up to its last character, which may still be a stop.
fn inside_end_of_aside(text: &str, open: usize) -> usize {
    let inside = &text.as_bytes()[open + 1..text.len().min(open + MAX_ASIDE_BYTES)];
    let (opener, closer) = if text[open..].starts_with('(') { (b'(', b')') } else { (b'[', b']') };
    match memchr::memchr2(opener, closer, inside) {
        Some(length) if length > 0 && inside[length] == closer => text.floor_char_boundary(open + length),
        _ => open + 1,
    }
}

/// Passes over a short Japanese quotation after which its sentence goes on, as in 「行くよ。待って。」と言った。
fn end_of_embedded_quotation(text: &str, open: usize) -> usize {
    let near = &text[open..text.floor_char_boundary(open + MAX_ASIDE_BYTES)];
    let inside = &near['「'.len_utf8()..];
    let close = inside.find(['「', '」']).filter(|&close| inside[close..].starts_with("」と"));
    open + '「'.len_utf8() + close.unwrap_or(0)
}

/// Passes over transcription marks and the characters that match, `limit` bytes at most.
fn skip(text: &str, from: usize, limit: usize, matches: impl Fn(char) -> bool) -> usize {
    let mut at = from;
    while at - from < limit
        && let Some(c) = text[at..].chars().next()
    {
        match transcription_mark(&text[at..]) {
            Some(length) => at += length,
            None if matches(c) => at += c.len_utf8(),
            None => break,
        }
    }
    at
}

fn run_end(text: &str, from: usize, matches: impl Fn(char) -> bool) -> usize {
    text[from..].find(|c| !matches(c)).map_or(text.len(), |length| from + length)
}

/// The last token of `text`, and what stands before that token.
fn last_token(text: &str) -> (&str, &str) {
    let near = text.ceil_char_boundary(text.len().saturating_sub(REACH));
    let start = text[near..].trim_end_matches(|c: char| !c.is_whitespace()).len() + near;
    let before = &text[near..start];
    (&text[start..], &text[..near + before.trim_end().len()])
}

fn first_word(text: &str) -> &str {
    let near = &text[..text.floor_char_boundary(REACH)];
    &near[..run_end(near, 0, |c| is_letter_or_digit(c) || is_mark(c) || is_invisible(c))]
}

/// A run of stops, with the quotes, brackets and citations that close the sentence after it.
struct Stop<'a> {
    text: &'a str,
    start: usize,
    marks_end: usize,
    end: usize,
    /// Full stops in the run, three for "…"; none if it holds any other mark.
    dots: usize,
    quoted: bool,
}

impl<'a> Stop<'a> {
    fn at(text: &'a str, start: usize, first: char) -> Self {
        let mut marks_end = run_end(text, start + first.len_utf8(), is_stop);
        // ". . ." and "? ?" are one run, but " .5" and " ...and" start something.
        loop {
            let next = run_end(text, marks_end, char::is_whitespace);
            let after = run_end(text, next, is_stop);
            if after == next || text[after..].starts_with(is_letter_or_digit) {
                break;
            }
            marks_end = after;
        }
        let weight = |c: char| match c {
            '.' => Some(1),
            '…' => Some(3),
            _ => c.is_whitespace().then_some(0),
        };
        let dots = text[start..marks_end].chars().map(weight).sum::<Option<usize>>().unwrap_or(0);
        // In Chinese, “ opens the next sentence; in German it closes this one.
        let mut end = run_end(text, marks_end, |c| {
            is_closer(c) && !(is_wide(first) && matches!(c, '“' | '‘')) || is_invisible(c)
        });
        end = detached_closer_end(text, end).unwrap_or(end);
        let quoted = text[marks_end..end].contains(|c| !matches!(c, '*' | '_') && !is_blank(c));
        while let Some(after) = citation_end(text, end) {
            end = run_end(text, after, is_closer);
        }
        Self { text, start, marks_end, end, dots, quoted }
    }

    fn sentence_end(&self, first_word_at: usize, lower_case: bool) -> Option<usize> {
        let Self { text, start, dots, .. } = *self;
        let end = run_end(text, self.end, |c| matches!(c, '-' | '—'));
        let next = skip(text, end, usize::MAX, is_blank);
        let Some(following) = text[next..].chars().next() else { return Some(text.len()) };
        if matches!(following, ',' | ';' | ':' | '，' | '、' | '；' | ')' | ']') {
            return None;
        }
        let mark = text[start..].chars().next()?;
        let before = &text[first_word_at..start];
        if !mark.is_ascii() && mark != '…' {
            let decimal = mark == '．' && before.ends_with(char::is_numeric);
            let quotation_goes_on =
                self.quoted && matches!(following, 'と' | 'っ' | 'の' | 'を' | 'が' | 'は' | 'に' | '的');
            return (!decimal && !quotation_goes_on).then_some(self.end);
        }
        if end == self.end && next == end {
            return self.end_without_space(before);
        }

        let word_at = skip(text, next, REACH, |c| !is_letter_or_digit(c) && !matches!(c, '.' | '@'));
        let after = &text[word_at..];
        let small = after.starts_with(char::is_lowercase);
        if following == '('
            && text[inside_end_of_aside(text, next)..].get(1..3) == Some(").")
            && (self.quoted || dots != 1)
        {
            return None;
        }
        let ends = match dots {
            0 if small => !self.quoted && following != '—' && (lower_case || before.ends_with(char::is_whitespace)),
            0 => {
                let second = first_word(after[first_word(after).len()..].trim_start());
                let attributed = self.quoted && word_at == next && is_verb_of_speech(second);
                !attributed && !before.ends_with("Yahoo")
            }
            1 => self.full_stop_ends(before, after, lower_case),
            _ => return self.end_at_ellipsis(before, after, end),
        };
        ends.then_some(end)
    }

    fn end_at_ellipsis(&self, before: &str, after: &str, end: usize) -> Option<usize> {
        let spaced = self.text[self.start..self.marks_end].contains(char::is_whitespace);
        let omission = before.ends_with(['[', '(']) || (spaced && self.dots == 3);
        if omission || after.starts_with(char::is_lowercase) || (self.dots == 3 && first_word(after) == "I") {
            return (spaced && self.dots == 2).then_some(end);
        }
        // In "done. . . . Next", the ellipsis opens the next sentence.
        let opens_next = spaced && self.dots == 4 && end == self.marks_end && !before.ends_with(char::is_whitespace);
        Some(if opens_next && self.text[self.start..].starts_with('.') { self.start + 1 } else { end })
    }

    /// Addresses, code and numbers hold stops too, so the words on both sides must vouch for a boundary.
    fn end_without_space(&self, before: &str) -> Option<usize> {
        let after = &self.text[self.end..];
        if after.starts_with(is_wide) {
            return (self.dots <= 1 && before.ends_with(is_wide)).then_some(self.end);
        }
        if self.dots > 1 || (before.ends_with(|c: char| c.is_ascii_digit()) && !after.starts_with(char::is_uppercase)) {
            return None;
        }
        let note = after.bytes().take(12).take_while(|byte| matches!(byte, b'0'..=b'9' | b',' | b'-')).count();
        let word = first_word(after);
        let rest = &after[note.max(word.len())..];
        let boundary = if note > 0 {
            note >= word.len()
                && rest.starts_with(char::is_whitespace)
                && rest.trim_start().starts_with(char::is_uppercase)
        } else {
            let title_case = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
            let opens = || is_starter(word) && rest.starts_with([' ', ',', '\'', '’', '\n', '\r', '\u{A0}']);
            title_case && (opens() || (rest.starts_with(". ") && abbreviation(word) == Some(Abbreviation::Leading)))
        };
        let (token, _) = last_token(before);
        let plain = || token.len() > 2 && !token.contains(['/', '@', '.', '_', '=']) && abbreviation(token).is_none();
        (boundary && plain()).then_some(self.end + note)
    }

    fn full_stop_ends(&self, before: &str, after: &str, lower_case: bool) -> bool {
        // Tokenized text sets its stops apart: "as shown . the next".
        let detached = before.ends_with(char::is_whitespace);
        let (token, earlier) = last_token(before.trim_end());
        let token = clean(token);
        let in_word = |c: char| is_letter_or_digit(c) || is_mark(c) || matches!(c, '.' | '°' | '\'' | '’');
        let word = token[token.trim_end_matches(in_word).len()..].trim_start_matches(['\'', '’', '.']);
        let next = first_word(after);
        let next_is_initial = after[next.len()..].starts_with('.');
        let next = clean(next);
        let small = next.starts_with(char::is_lowercase);
        let number =
            next.starts_with(char::is_numeric) || (next.len() > 1 && next.bytes().all(|byte| b"IVX".contains(&byte)));
        let starter = || !next_is_initial && is_starter(&next);

        if is_item_number(word) && !detached {
            let ordinal = || word.len() <= 2 && is_ordinal_between(last_token(earlier).0, &next);
            let opens_item =
                (earlier.is_empty() && word.len() == token.len()) || (earlier.ends_with(':') && word.len() == 1);
            if opens_item || (ordinal() && !starter()) {
                return false;
            }
        }
        let letter = word.chars().count() == 1;
        // "m/s." and "°C." are units, not initials.
        let unit = letter && (detached || token[..token.len() - word.len()].ends_with('/'));
        match abbreviation(word).filter(|_| !unit) {
            Some(Abbreviation::Leading) => self.quoted && !small,
            Some(Abbreviation::BeforeNumber)
                if number
                    || (word.eq_ignore_ascii_case("id") && next == "at")
                    || self.text[self.end..].trim_start().starts_with(['[', '@', '§']) =>
            {
                false
            }
            Some(Abbreviation::Inner | Abbreviation::Trailing) if small => {
                lower_case && !letter && matches!(&*next, "we" | "however" | "this" | "these" | "it" | "they")
            }
            Some(Abbreviation::Trailing) => !number,
            Some(Abbreviation::Inner) => {
                let year =
                    matches!(word, "г" | "в") && earlier.ends_with(|c: char| c.is_ascii_digit() || "IVX".contains(c));
                let time = word.eq_ignore_ascii_case("a.m") || word.eq_ignore_ascii_case("p.m");
                let title = || {
                    abbreviation(&next) == Some(Abbreviation::Leading) && earlier.split_whitespace().nth(2).is_some()
                };
                let opens_quote = || self.text[self.end..].trim_start().starts_with(['"', '“']) && word != "al";
                let place = || is_place_before_subject(earlier, word, after);
                !number && (starter() || year || place() || (time && title()) || (!letter && opens_quote()))
            }
            _ if small && !detached => {
                let abbreviated = word.chars().count() <= 5 && !starter();
                !self.quoted
                    && (lower_case || !abbreviated)
                    && !self.text[self.end..].trim_start().starts_with(['—', '('])
            }
            _ => true,
        }
    }
}

/// "7", "2.1", "IV" or "b".
fn is_item_number(word: &str) -> bool {
    let numeric =
        word.split('.').all(|part| matches!(part.len(), 1..=3) && part.bytes().all(|byte| byte.is_ascii_digit()));
    let roman = word.len() > 1
        && (word.bytes().all(|byte| b"IVX".contains(&byte)) || word.bytes().all(|byte| b"ivx".contains(&byte)));
    numeric || roman || (word.len() == 1 && word != "I")
}

/// French and tokenized text put a space before a closing mark.
fn detached_closer_end(text: &str, from: usize) -> Option<usize> {
    let start = run_end(text, from, char::is_whitespace);
    let end = run_end(text, start, |c| matches!(c, '»' | '”' | '’' | ')' | '\''));
    (end > start && text[end..].chars().next().is_none_or(|c| c.is_whitespace() || c == ',')).then_some(end)
}

/// The end of a note such as "[1]" or "²" that stands at `from`.
fn citation_end(text: &str, from: usize) -> Option<usize> {
    let raised = run_end(text, from, |c| matches!(c, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹' | '†'));
    if raised > from {
        return Some(raised);
    }
    let start = run_end(text, from, char::is_whitespace);
    let length = text[start..].strip_prefix('[')?.bytes().take(REACH).position(|byte| byte == b']')?;
    let (inside, end) = (&text[start + 1..start + 1 + length], start + length + 2);
    let numbers = || length < 12 && inside.chars().all(|c| c.is_ascii_digit() || ", -–".contains(c));
    (start == from || (numbers() && !text[end..].trim_start().starts_with(char::is_lowercase))).then_some(end)
}
