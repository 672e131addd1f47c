//! A count of LLM tokens that errs on the high side, for callers who bring no counter.

/// Costs are kept in twentieths of a token, and each run of letters is rounded up.
const WHOLE: usize = 20;

/// Vocabularies favour English, so the same letters cost more in any other language.
pub fn estimate_tokens(text: &str, english: bool) -> usize {
    let (mut tokens, mut run) = (0, 0usize);
    let mut previous = ' ';
    for c in text.chars() {
        if c.is_alphabetic() {
            run += match c {
                // Capitals inside a word mark acronyms and identifiers, which split finely.
                'A'..='Z' if run > 0 => 12,
                'A'..='Z' => 8,
                'a'..='z' if english => 4,
                'a'..='z' => 8,
                'А'..='я' => 13,
                '\u{3040}'..='\u{30ff}' => 25,
                '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => 33,
                '\u{370}'..='\u{6ff}' => 25,
                _ => WHOLE * c.len_utf8().saturating_sub(1).max(1),
            };
        } else {
            tokens += std::mem::take(&mut run).div_ceil(WHOLE);
            tokens += match c {
                ' ' => 0,
                // A number does not absorb the space before it.
                '0'..='9' if previous == ' ' => 2,
                '\u{2010}'..='\u{2026}' | '、' | '。' | '，' => 1,
                _ => c.len_utf8(),
            };
        }
        previous = c;
    }
    tokens + run.div_ceil(WHOLE)
}
