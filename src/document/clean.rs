//! Text as it is shown and compared: on one line, composed, without markup or transcription marks.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::characters::{is_invisible, is_never_composed, is_wide, sum_bytes};
use super::vocabulary::WordList;

/// Bytes of the text that are syntax, and the character that they stand for, if any.
#[derive(Debug, Clone)]
pub struct Markup {
    pub bytes: Range<usize>,
    pub shows: Option<char>,
}

impl Markup {
    pub fn hidden(bytes: Range<usize>) -> Self {
        Self { bytes, shows: None }
    }
}

/// The part of `markup`, which is in order, that overlaps `range`.
pub fn markup_within<'a>(markup: &'a [Markup], range: &Range<usize>) -> &'a [Markup] {
    let rest = &markup[markup.partition_point(|item| item.bytes.end <= range.start)..];
    &rest[..rest.partition_point(|item| item.bytes.start < range.end)]
}

pub fn without_markup<'a>(text: &'a str, range: Range<usize>, markup: &[Markup]) -> Cow<'a, str> {
    let markup = markup_within(markup, &range);
    if markup.is_empty() {
        return Cow::Borrowed(&text[range]);
    }
    let mut shown = String::with_capacity(range.len());
    let mut at = range.start;
    for item in markup {
        shown.push_str(&text[at..item.bytes.start.max(at)]);
        shown.extend(item.shows);
        at = item.bytes.end.min(range.end);
    }
    shown.push_str(&text[at..range.end]);
    Cow::Owned(shown)
}

pub fn clean_range<'a>(text: &'a str, range: Range<usize>, markup: &[Markup]) -> Cow<'a, str> {
    match without_markup(text, range, markup) {
        Cow::Borrowed(shown) => clean(shown),
        Cow::Owned(shown) => Cow::Owned(clean(&shown).into_owned()),
    }
}

pub fn clean(text: &str) -> Cow<'_, str> {
    let tidy = join_spelled_letters(tidy(text));
    let rare = sum_bytes(&tidy, |byte| u8::from((byte >= 0xCC) & (byte & 0xFE != 0xD0)));
    if rare == 0 || is_nfc_quick(tidy.chars().filter(|&c| !is_never_composed(c))) == IsNormalized::Yes {
        return tidy;
    }
    let composed: String = tidy.nfc().collect();
    if composed == tidy { tidy } else { Cow::Owned(composed) }
}

/// Transcribers write an acronym that was spoken letter by letter as "L_C_D_".
fn join_spelled_letters(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'_', text.as_bytes()).is_none() {
        return text;
    }
    let joined = |word: &str| {
        let is_spelled = |pair: &&[u8]| matches!(pair, [b'A'..=b'Z', b'_']);
        let length = 2 * word.as_bytes().chunks(2).take_while(is_spelled).count();
        let (letters, rest) = word.split_at(length);
        let ends_there = rest.trim_start_matches('s').chars().next().is_none_or(|c| !c.is_alphanumeric());
        if length >= 4 && ends_there { letters.replace('_', "") + rest } else { word.to_owned() }
    };
    Cow::Owned(text.split(' ').map(joined).collect::<Vec<_>>().join(" "))
}

/// The first place at or after `from` that may need tidying. Most text has none, so blocks of it are passed at once.
fn next_doubt(bytes: &[u8], from: usize) -> Option<usize> {
    const BLOCK: usize = 16;
    // Control codes, opening brackets, and the first bytes of Unicode's spaces, format characters and ligatures.
    let odd = |byte: u8| {
        let bracket = (byte | 0x20 == b'{') | (byte == b'(') | (byte == b'<');
        (byte < b' ') | bracket | (byte == 0x7F) | (byte == 0xC2) | (byte.wrapping_sub(0xE1) < 3) | (byte == 0xEF)
    };
    let doubtful = |byte: u8, next: u8| odd(byte) | ((byte == b' ') & ((next == b' ') | odd(next)));
    if from == 0 && bytes.starts_with(b" ") {
        return Some(0);
    }
    let mut at = from;
    while let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 1 }>()
        && (0..BLOCK).fold(0, |any, index| any | u8::from(doubtful(block[index], block[index + 1]))) == 0
    {
        at += BLOCK;
    }
    (at..bytes.len()).find(|&at| doubtful(bytes[at], bytes.get(at + 1).copied().unwrap_or(b' ')))
}

/// Copies nothing until the first change.
fn tidy(text: &str) -> Cow<'_, str> {
    let mut output = String::new();
    let (mut copied, mut at) = (0, 0);
    while let Some(doubt) = next_doubt(text.as_bytes(), at) {
        at = doubt;
        let Some(c) = text[at..].chars().next() else { break };
        let (end, replacement) = match ligature(c) {
            Some(letters) => (at + c.len_utf8(), letters),
            None => gap(text, at),
        };
        if end > at && text[at..end] != *replacement {
            output.reserve(text.len().saturating_sub(output.len()));
            output.push_str(&text[copied..at]);
            output.push_str(replacement);
            copied = end;
        }
        at = end.max(at + c.len_utf8());
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(output + &text[copied..]) }
}

fn ligature(c: char) -> Option<&'static str> {
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"].get((c as usize).checked_sub(0xFB00)?).copied()
}

/// The end of the run of spaces, invisible characters and transcription marks at `start`, and what stands for it.
fn gap(text: &str, start: usize) -> (usize, &'static str) {
    let (mut end, mut spaced, mut wrapped, mut marked) = (start, false, false, false);
    while let Some(c) = text[end..].chars().next() {
        if c.is_whitespace() || is_invisible(c) {
            spaced |= c.is_whitespace();
            wrapped |= matches!(c, '\n' | '\r');
            end += c.len_utf8();
        } else if let Some(length) = transcription_mark(&text[end..]) {
            marked = true;
            end += length;
        } else {
            break;
        }
    }
    if !spaced && !marked {
        return (end, "");
    }
    let (Some(before), Some(after)) = (text[..start].chars().next_back(), text[end..].chars().next()) else {
        return (end, "");
    };
    let hyphenated = || {
        let broken = text[..start].strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
        let closed = |side: Option<&str>| side.is_some_and(|side| side.ends_with(char::is_alphanumeric));
        let dashed = after.is_alphanumeric() && ["--", "—"].iter().any(|dash| closed(text[..start].strip_suffix(dash)));
        let suspended = follows_suspended_hyphen(&text[end..]);
        text[start..].starts_with('\u{AD}') || (broken && after.is_alphanumeric() && !suspended) || dashed
    };
    let joined = (wrapped && hyphenated())
        || ((wrapped || marked) && is_wide(before) && is_wide(after))
        || (marked && !text[..end].ends_with(char::is_whitespace) && !after.is_alphanumeric());
    (end, if joined { "" } else { " " })
}

/// The rest of "short- and long-term", before which the hyphen keeps its space.
pub fn follows_suspended_hyphen(text: &str) -> bool {
    ["and ", "and/", "or ", "to ", "und ", "oder "].iter().any(|word| text.starts_with(word))
}

static MARKS: WordList = WordList::new(
    "applause|background noise|blank_audio|cheering|cheers|chuckles|clears throat|comment|cough|coughing|coughs|\
     citation needed|cross talk|crosstalk|disfmarker|edited|this message was edited|gap|inaudible|indiscernible|indistinct|laugh|laughing|laughs|\
     laughter|music|music playing|noise|nonvocalsound|pause|phonetic|sighs|silence|unintelligible|upbeat music|\
     vocalsound|аплодисменты|музыка|неразборчиво|смех|掌声|音乐|音楽",
);

/// The length of a mark such as `{vocalsound}` or `[inaudible 00:12:05]` at the start of `text`.
pub fn transcription_mark(text: &str) -> Option<usize> {
    let close = match text.as_bytes().first()? {
        b'[' => b']',
        b'{' => b'}',
        b'(' => b')',
        b'<' => b'>',
        _ => return None,
    };
    let end = text.bytes().take(40).position(|byte| byte == close)?;
    let name = text[1..end].trim_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || c == ':' || c == '.');
    let name = &*if name.is_ascii() && !name.contains(['\n', '\r']) {
        Cow::Borrowed(name)
    } else {
        Cow::Owned(name.replace(is_invisible, "").split_whitespace().collect::<Vec<_>>().join(" "))
    };
    // In round or angle brackets, these are ordinary words of a text.
    let ordinary = || {
        matches!(close, b')' | b'>')
            && ["gap", "comment", "noise", "music", "pause", "cough", "coughing", "phonetic", "silence"]
                .iter()
                .any(|word| name.eq_ignore_ascii_case(word))
    };

    (MARKS.contains(name) && !ordinary()).then_some(end + 1)
}
