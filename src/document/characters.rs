//! Classes of characters, with short cuts for the common scripts.

use unicode_normalization::char::is_combining_mark;

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}' | '々' | '〇')
}

pub fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{3096}' | 'ゝ'..='ゟ')
}

pub fn is_katakana(c: char) -> bool {
    matches!(c, '\u{30A1}'..='\u{30FA}' | 'ー'..='ヿ' | '\u{31F0}'..='\u{31FF}' | '\u{FF66}'..='\u{FF9F}')
}

pub fn is_han_or_kana(c: char) -> bool {
    c >= '\u{3005}' && (is_han(c) || is_hiragana(c) || is_katakana(c))
}

/// Chinese or Japanese writing or punctuation, which takes no spaces and two columns.
pub fn is_wide(c: char) -> bool {
    is_han_or_kana(c) || matches!(c, '\u{3001}'..='\u{303F}' | '・' | '\u{FF01}'..='\u{FF65}')
}

pub fn is_mark(c: char) -> bool {
    !is_never_composed(c) && is_combining_mark(c)
}

/// Common characters that Unicode's tables need not be asked about.
pub fn is_never_composed(c: char) -> bool {
    matches!(c, '\0'..='\u{2FF}' | 'Ѐ'..='џ' | '\u{4E00}'..='\u{9FFF}') || is_common_punctuation(c)
}

pub fn is_letter_or_digit(c: char) -> bool {
    match c {
        '\0'..='\u{7F}' => c.is_ascii_alphanumeric(),
        'А'..='я' | '\u{4E00}'..='\u{9FFF}' => true,
        _ => !is_common_punctuation(c) && c.is_alphanumeric(),
    }
}

fn is_common_punctuation(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2027}' | '、' | '。' | '〈'..='】' | '！'..='／' | '：'..='？')
}

/// Takes no room and means nothing: a byte-order mark, a soft hyphen, a direction mark, a control code.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
        || (c.is_control() && !c.is_whitespace())
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub fn is_bullet(c: char) -> bool {
    !c.is_ascii() && "•●○◦▪■□▫‣⁃·∙►▶➢➤✓✔❖◆◇\u{F0B7}".contains(c)
}

/// The raised form of a digit or a minus sign; any other character as it is.
pub fn raised(c: char) -> char {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    match c {
        '-' | '−' => '⁻',
        _ => c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize]),
    }
}

/// `range` without the blanks at its ends.
pub fn trim(text: &str, range: std::ops::Range<usize>) -> std::ops::Range<usize> {
    let rest = text[range.clone()].trim_start_matches(is_blank);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(is_blank).len()
}

pub fn utf16_len(text: &str) -> usize {
    // A unit for each first byte, and another where that byte starts a character of four.
    sum_bytes(text, |byte| u8::from(byte & 0xC0 != 0x80) + u8::from(byte >= 0xF0))
}

/// Adds up a weight of at most 2 for each byte, in narrow sums that compile to SIMD.
pub fn sum_bytes(text: &str, weight: impl Fn(u8) -> u8) -> usize {
    text.as_bytes().chunks(96).map(|chunk| usize::from(chunk.iter().map(|&byte| weight(byte)).sum::<u8>())).sum()
}

/// A mark that can end a sentence.
pub fn is_stop(c: char) -> bool {
    matches!(c, '.' | '?' | '!' | '…' | '。' | '！' | '？' | '．' | '｡' | '‼' | '⁇'..='⁉' | '؟' | '۔' | '।' | '॥')
        || matches!(c, '።' | '፧' | '။' | '។' | '։' | '\u{37E}')
}

/// A mark that can follow a stop within the same sentence.
pub fn is_closer(c: char) -> bool {
    matches!(
        c,
        '"' | '\''
            | ')'
            | ']'
            | '*'
            | '_'
            | '”'
            | '’'
            | '“'
            | '‘'
            | '»'
            | '«'
            | '›'
            | '」'
            | '』'
            | '）'
            | '】'
            | '》'
    )
}

/// Whether `text` ends as a sentence does, perhaps with a closing quote or a note's number after its stop.
pub fn is_finished(text: &str) -> bool {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(48))..];
    let noted = text.strip_suffix(']').and_then(|text| text.rfind('[').map(|open| &text[..open]));
    let ends = |text: &str| text.trim_end_matches(|c| is_closer(c) || is_blank(c)).ends_with(is_stop);
    ends(text) || noted.is_some_and(ends)
}
