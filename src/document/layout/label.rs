//! The name and time that open a turn, in the forms that meeting and chat programs write.

use crate::document::characters::{is_blank, is_mark, is_wide};
use crate::document::vocabulary::WordList;

/// No name with its titles and time is longer.
const MAX_LABEL_BYTES: usize = 240;

#[derive(Debug, Default, PartialEq)]
pub struct Label<'a> {
    pub name: Option<&'a str>,
    pub stamp: Option<&'a str>,
    /// Where the words start in the line: at its end when they follow on the next.
    pub length: usize,
}

/// Labels of forms and notes, which nobody is called.
static FIELDS: WordList = WordList::new(
    "abstract|action|address|agenda|aim|answer|attendees|author|background|bcc|caution|cc|chapter|conclusion|\
     conclusions|cons|date|deadline|decision|default|definition|description|due|email|error|example|exercise|fig|\
     figure|from|goal|hint|important|ingredients|input|issue|item|keywords|location|method|methods|name|nb|note|\
     notes|objective|option|output|owner|page|parameters|part|phone|present|price|problem|pros|ps|question|reason|\
     recommendation|result|results|returns|risk|section|see|sent|solution|source|sources|status|step|subject|\
     summary|table|task|time|tip|title|to|topic|total|type|update|usage|version|warning|примечание|пример|\
     источник|注|注意",
);

fn is_padding(c: char) -> bool {
    is_blank(c) || c == '*'
}

impl<'a> Label<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let head = &line[..line.floor_char_boundary(MAX_LABEL_BYTES)];
        if !head.contains([':', '：']) && !head.starts_with('<') {
            return None;
        }
        let whole = head.len() == line.len();
        let label = |name, stamp, rest: &str| {
            let words = line[head.len() - rest.len()..].trim_start_matches(is_blank);
            Some(Self { name, stamp, length: line.len() - words.len() })
        };
        let start = head.trim_start_matches(is_padding);
        // The time on a line of its own, after the speaker's status.
        if let Some((_, stamp)) = trailing_stamp(start).filter(|(before, _)| whole && is_status(before.trim())) {
            return label(None, Some(stamp), "");
        }
        let (stamp, rest) = leading_stamp(start).map_or((None, start), |(stamp, rest)| (Some(stamp), rest));

        // "<ana> words"
        if let Some((name, words)) = rest.strip_prefix('<').and_then(|rest| rest.split_once("> ")) {
            return label(Some(as_name(name.trim_start_matches(['@', '+']), false)?), stamp, words);
        }
        // "Ana: words", "Ana (10:05): words", "From Ana to Everyone: words"
        let colon = rest.match_indices([':', '：']).find_map(|(at, colon)| {
            let words = rest[at + colon.len()..].trim_start_matches('*');
            (colon.len() > 1 || words.is_empty() || words.starts_with(is_blank)).then_some((&rest[..at], words))
        });
        if let Some((before, words)) = colon {
            let (name, after) = trailing_stamp(before).map_or((before, None), |(name, stamp)| (name, Some(stamp)));
            let name = match name.strip_prefix("From ").filter(|_| stamp.is_some()) {
                Some(name) => name.split(" to ").next().unwrap_or(name),
                None => name,
            };
            if let Some(name) = as_name(name, stamp.is_some_and(is_dated)) {
                return label(Some(name), stamp.or(after), words);
            }
        }
        match stamp {
            // "[10:05] Ana", with the words below.
            Some(_)
                if whole
                    && rest.starts_with(char::is_uppercase)
                    && start.starts_with('[')
                    && as_name(rest, false).is_some()
                    && !rest.ends_with('.') =>
            {
                label(as_name(rest, false), stamp, "")
            }
            // A time alone, or before words of nobody in particular.
            Some(time) if rest.is_empty() || start.starts_with(['[', '(']) || is_dated(time) => {
                label(None, stamp, rest)
            }
            // "Ana  10:05 AM" or "[Ana] 10:05:11", with the words below.
            None if whole => {
                let (name, stamp) = trailing_stamp(rest)?;
                let name = name.trim_end_matches("Today at").trim_end_matches("Yesterday at");
                let name = name.trim_end_matches(is_separator);
                let name =
                    name.rsplit_once(is_blank).filter(|(_, last)| is_status(last)).map_or(name, |(name, _)| name);
                label(Some(as_name(name, false)?), Some(stamp), "")
            }
            _ => None,
        }
    }
}

pub fn is_dated(stamp: &str) -> bool {
    stamp.split(':').next().is_some_and(|start| start.contains(['/', '.', '-']))
}

/// What a chat program shows between a name and the time: an emoji, its `:name:`, or a bot's badge.
fn is_status(word: &str) -> bool {
    let named = word.len() > 2 && word.starts_with(':') && word.ends_with(':') && !word.contains(is_blank);
    let drawn = word.starts_with(|c| matches!(c, '\u{2600}'..='\u{27BF}' | '\u{1F000}'..='\u{1FAFF}'));
    named || (drawn && !word.contains(char::is_alphanumeric)) || matches!(word, "APP" | "BOT")
}

fn is_separator(c: char) -> bool {
    is_padding(c) || matches!(c, '-' | '–' | '—' | '|' | '·' | ',')
}

/// `text` as a speaker's name, without the role in brackets after it. Chats let people call themselves `anything`.
pub fn as_name(text: &str, anything: bool) -> Option<&str> {
    let text = text.trim_matches(|c| is_padding(c) || matches!(c, '[' | ']' | '~'));
    let name =
        text.split_once(['(', '（']).filter(|_| text.ends_with([')', '）'])).map_or(text, |(name, _)| name.trim_end());
    let words = || name.split_whitespace();
    let first = words().next()?;
    if name.len() > 80 || words().count() > 7 {
        return None;
    }
    let particle = |word: &str| {
        matches!(word, "de" | "del" | "da" | "di" | "van" | "von" | "der" | "la" | "le" | "bin" | "al" | "of" | "the")
    };
    let capitalized = words()
        .all(|word| !word.starts_with(char::is_lowercase) || particle(word) || word.contains(char::is_uppercase));
    let spelled = name.chars().all(|c| c.is_alphanumeric() || is_mark(c) || is_blank(c) || ".,'’-_@#&/·".contains(c));
    // "某某说：" tells of speech; it does not label it.
    let narrated = name.contains(is_wide)
        && (name.chars().count() > 8 || name.ends_with(['曰', '道', '说', '說', '问', '云', '是', '下']));
    let field = || FIELDS.contains(first.trim_end_matches('.'));
    (anything
        || (name.starts_with(char::is_alphabetic)
            && (capitalized || first == name)
            && spelled
            && !narrated
            && !field()))
    .then_some(name)
}

/// The length of "10:05", "1:02:03.5", "10:05 PM" or "31/12/23, 10:05" at the start of `text`.
fn stamp_length(text: &str) -> Option<usize> {
    let run = |from: usize, signs: &[u8]| {
        let length =
            text[from..].bytes().take(24).take_while(|byte| byte.is_ascii_digit() || signs.contains(byte)).count();
        from + text[from..from + length].trim_end_matches(|c: char| !c.is_ascii_digit()).len()
    };
    let date = run(0, b"/.-");
    let start = if date >= 6 { text.len() - text[date..].trim_start_matches([',', ' ', 'T']).len() } else { 0 };
    let clock = run(start, b":");
    let (hours, minutes) = text[start..clock].split_once(':')?;
    if !matches!(hours.len(), 1..=3) || (minutes.len() < 2 && !minutes.contains(':')) {
        return None;
    }
    let end = if text[clock..].starts_with(['.', ',']) { run(clock, b".,") } else { clock };
    let rest = text[end..].trim_start();
    let half = ["AM", "PM", "am", "pm", "a.m.", "p.m."].iter().find_map(|half| rest.strip_prefix(half));
    Some(half.filter(|rest| !rest.starts_with(char::is_alphanumeric)).map_or(end, |rest| text.len() - rest.len()))
}

/// A time, or the start of a range of times, and what follows it.
fn leading_stamp(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start_matches(['[', '(']);
    let (stamp, mut rest) = inside.split_at(stamp_length(inside)?);
    let until = rest.trim_start_matches([' ', '-', '–', '>']);
    if let Some(length) = stamp_length(until) {
        rest = &until[length..];
    }
    Some((stamp, rest.trim_start_matches([']', ')']).trim_start_matches(is_separator)))
}

/// What stands before a closing time, and that time.
fn trailing_stamp(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches(|c| is_padding(c) || matches!(c, ']' | ')'));
    let mut starts =
        text.match_indices(|c: char| c.is_whitespace() || matches!(c, '[' | '(')).map(|(at, gap)| at + gap.len());
    let start = starts.find(|&start| stamp_length(&text[start..]) == Some(text.len() - start))?;
    Some((text[..start].trim_end_matches(['[', '(']).trim_end(), &text[start..]))
}
