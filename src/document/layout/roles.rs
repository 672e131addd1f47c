//! Tells a caption, a table row, a reference or furniture from prose by its own words.

use crate::document::BlockKind;
use crate::document::characters::{is_finished, is_wide};
use crate::document::legal::is_bare_citation;
use crate::document::vocabulary::WordList;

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
const MAIL_FIELDS: &[&str] = &["from:", "to:", "cc:", "bcc:", "sent:", "date:", "reply-to:", "subject:"];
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
    let same = head.eq_ignore_ascii_case(prefix)
        || (head.starts_with(|c| matches!(c, 'А'..='я'))
            && head.chars().flat_map(char::to_lowercase).eq(prefix.chars()));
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
    is_reference_heading(text) || is_contents_heading(text)
}

pub fn is_reference_heading(text: &str) -> bool {
    is_one_of(text, &REFERENCE_HEADINGS)
}

pub fn is_contents_heading(text: &str) -> bool {
    is_one_of(text, &CONTENTS_HEADINGS)
}

pub fn is_source_line(text: &str) -> bool {
    starts_with_any(text, SOURCES)
}

pub fn is_mail_field(text: &str) -> bool {
    text.len() < 300 && starts_with_any(text, MAIL_FIELDS)
}

/// What a chat or meeting program writes among the messages: "<Media omitted>", "3 replies", ":eyes:".
pub fn is_chat_notice(text: &str) -> bool {
    let enclosed = |open, close| text.strip_prefix(open).and_then(|text: &str| text.strip_suffix(close));
    let counts_replies = || {
        let (count, word) = text.split_once(' ').unwrap_or_default();
        count.parse::<u32>().is_ok() && matches!(word, "reply" | "replies")
    };
    text.len() <= 120
        && (enclosed('<', '>').is_some_and(|inside| inside.contains(' ') && !inside.contains('<'))
            || enclosed(':', ':').is_some_and(|inside| !inside.contains(' '))
            || text.starts_with("Reacted to \"")
            || ["View thread", " started transcription", " stopped transcription"]
                .iter()
                .any(|end| text.ends_with(end))
            || counts_replies()
            || ((text.contains("omitted") || text.contains("deleted")) && is_control(text)))
}

/// A button or a program's stock phrase, such as "Read more".
pub fn is_control(text: &str) -> bool {
    is_one_of(text, &CONTROLS)
}

/// "Findings ........ 12"
pub fn is_contents_entry(text: &str) -> bool {
    text.ends_with(char::is_numeric) && (text.contains("....") || text.contains(". . . ."))
}

/// What a block is by its own words.
pub fn role(text: &str) -> Option<BlockKind> {
    let short = text.len() <= 200;
    if is_caption(text) || (text.len() <= 400 && (is_source_line(text) || starts_with_any(text, CREDITS))) {
        Some(BlockKind::Caption)
    } else if short && is_furniture(text) {
        Some(BlockKind::Furniture)
    } else if is_citation(text) || (short && is_statute(text)) {
        Some(BlockKind::Reference)
    } else {
        is_data(text).then_some(BlockKind::Table)
    }
}

/// "Figure 3: …" or "Table 2 Costs", but not "Figure 3 shows".
pub fn is_caption(text: &str) -> bool {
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
    let bracketed = text.starts_with('[')
        && text.find(']') == Some(text.len() - 1)
        && (!is_finished(text) || text.split(' ').count() <= 5);
    let address = !text.contains(' ') && (text.contains("://") || text.starts_with("www.") || text.contains('@'));
    let page = after(text, "page ")
        .is_some_and(|rest| rest.split(' ').all(|word| word == "of" || word.parse::<u32>().is_ok()));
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
    let opens_earlier_mail = (text.starts_with("---") && text.ends_with("---") && text.contains("essage"))
        || (text.starts_with("On ") && text.ends_with(" wrote:") && text.contains('@'));
    !text.contains(char::is_alphabetic)
        || opens_earlier_mail
        || bracketed
        || address
        || page
        || is_contents_entry(text)
        || trail()
        || byline()
        || starts_with_any(text, NOTICES)
        || text.trim_end_matches('.').ends_with("ights reserved")
        || (!text.ends_with('.') && is_control(text))
}

pub fn has_year(text: &str) -> bool {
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

/// "11 U.S.C. § 1326 Plan Payments". One that starts with "§" or a party's name may well be a heading.
fn is_statute(text: &str) -> bool {
    let code = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (code.starts_with(" U.S.C.") || code.starts_with(" C.F.R.")) && is_bare_citation(text)
}

/// Mostly numbers, or a record such as "Site: Leeds; Staff: 12; Cost: 40".
fn is_data(text: &str) -> bool {
    let field = |part: &&str| {
        part.starts_with(char::is_uppercase)
            && part.split_once(": ").is_some_and(|(name, _)| name.len() < 40 && !name.contains('('))
    };
    if text.contains(';') && field(&text) && text.split("; ").filter(field).count() >= 3 {
        return true;
    }
    let numeric = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic);
    !is_finished(text) && {
        let numbers = text.split(' ').filter(numeric).count();
        numbers >= 3 && numbers * 2 > text.split(' ').count()
    }
}
