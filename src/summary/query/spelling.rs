//! Finds the document's word for one that a query spells a little differently.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::document::{Document, TermId};
use crate::engine::Pace;

const LONGEST_WORD: usize = 48;

/// For each word, and whether it is a name, the term of the first word of the document that is spelled nearly alike.
pub async fn nearest_terms(
    document: &Document,
    words: &[(&str, bool)],
    pace: &Pace<'_>,
) -> Result<Vec<Option<TermId>>> {
    let asked: Vec<(String, bool)> = words.iter().map(|&(word, is_name)| (folded(word), is_name)).collect();
    let mut found = vec![None; asked.len()];
    let mut seen = FxHashSet::default();
    let may_match = |word: &&str| {
        let initial = word.bytes().next().map(|byte| byte.to_ascii_lowercase());
        let same_initial = |(asked, _): &(String, bool)| asked.bytes().next() == initial;
        word.len() <= LONGEST_WORD && (initial >= Some(0x80) || asked.iter().any(same_initial))
    };
    for id in 0..document.sentences.len() {
        if !found.contains(&None) {
            break;
        }
        let own_words = document.sentence_text(id).split(|c: char| !c.is_alphanumeric()).filter(may_match);
        for own in own_words.filter(|&word| seen.insert(word)) {
            let plain = folded(own);
            for (term, (word, is_name)) in found.iter_mut().zip(&asked) {
                if term.is_none() && are_alike(word, &plain, *is_name && own.starts_with(char::is_uppercase)) {
                    *term = document.terms.words(own).first().and_then(|word| word.term);
                }
            }
        }
        pace.step().await?;
    }
    Ok(found)
}

/// In lower case and without accents.
fn folded(word: &str) -> String {
    word.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(LONGEST_WORD).collect()
}

/// One slip of the finger apart, or for names one the start of the other: "Sept", "Saharan".
fn are_alike(a: &str, b: &str, names: bool) -> bool {
    let (length_a, length_b) = (a.chars().count(), b.chars().count());
    let shorter = length_a.min(length_b);
    if a == b || a.chars().next() != b.chars().next() || a.contains(|c: char| c.is_numeric()) {
        return a == b;
    }
    (names && shorter >= 4 && (a.starts_with(b) || b.starts_with(a)))
        || (shorter >= if names { 5 } else { 7 } && length_a.abs_diff(length_b) <= 1 && strsim::osa_distance(a, b) <= 1)
}
