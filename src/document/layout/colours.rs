//! Text saved from a terminal keeps codes such as ESC `[1;32m`.

use std::borrow::Cow;
use std::ops::Range;

/// The codes that lie within `range`, in order.
pub fn colour_codes(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = &text.as_bytes()[..range.end];
    memchr::memchr_iter(0x1B, &bytes[range.start..]).filter_map(move |offset| {
        let at = range.start + offset;
        let code = bytes[at + 1..].strip_prefix(b"[")?;
        let length = code.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b';').count();
        matches!(code.get(length), Some(b'm' | b'K')).then_some(at..at + length + 3)
    })
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for code in colour_codes(text, 0..text.len()) {
        plain.push_str(&text[copied..code.start]);
        copied = code.end;
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(plain + &text[copied..]) }
}
