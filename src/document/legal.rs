//! Citations of statutes and cases, which lawyers punctuate as sentences.

use super::vocabulary::WordList;

/// A citation shows what it is within this many words.
const OPENING_WORDS: usize = 8;

static JOINERS: WordList =
    WordList::new("v|id|at|and|also|generally|e.g|et|seq|al|of|the|re|ex|rel|cert|denied|aff'd|aff’d|rev'd|rev’d|n");

fn is_sign(word: &str) -> bool {
    word.starts_with('§') || matches!(word, "v." | "Id." | "id." | "Ibid." | "U.S.C." | "C.F.R." | "Fed." | "Pub.")
}

fn fits(word: &str) -> bool {
    !word.starts_with(char::is_lowercase) || JOINERS.contains(word.trim_end_matches(['.', ',', ';']))
}

/// Looks no further than the first ordinary word, so nearly every sentence fails at once.
pub fn may_open_citation(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '§')
        && text.split_whitespace().take(OPENING_WORDS).take_while(|word| fits(word)).any(is_sign)
}

/// "11 U.S.C. § 1326(a)(2)." or "See Roe v. Doe, 347 U.S. 483 (1954).", but not "11 U.S.C. § 1326 forbids it."
pub fn is_bare_citation(text: &str) -> bool {
    may_open_citation(text)
        && text.split_whitespace().all(fits)
        && (text.contains(|c: char| c.is_ascii_digit()) || text.ends_with("d."))
}
