//! Finds stock phrases in a sentence, whatever its case and punctuation.

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::document::Language;

const EARLY_WORDS: usize = 4;
/// Bounds the work on a sentence that never ends.
const LONGEST_READ: usize = 1200;

pub struct Phrasebook<Meaning> {
    matcher: Option<AhoCorasick>,
    /// For each pattern, its meaning and whether it must come early.
    meanings: Vec<(Meaning, bool)>,
}

impl<Meaning: Copy> Phrasebook<Meaning> {
    /// Phrases are parted by `|`. One that starts with `^` must open the sentence, and one with `~` must start within
    /// its first few words. A final `*` stands for any ending.
    pub fn new(language: Language, phrases: &[(Meaning, &str)]) -> Self {
        let space = if matches!(language.code(), "zh" | "ja") { "" } else { " " };
        let (mut patterns, mut meanings) = (Vec::new(), Vec::new());
        for &(meaning, list) in phrases {
            for phrase in list.split('|') {
                let start = if phrase.starts_with('^') { "^ " } else { space };
                let end = if phrase.ends_with('*') { "" } else { space };
                patterns.push(format!("{start}{}{end}", phrase.trim_matches(['^', '~', '*'])));
                meanings.push((meaning, phrase.starts_with('~')));
            }
        }
        let matcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(patterns).ok();
        Self { matcher, meanings }
    }

    /// Each phrase in a sentence's [`plain_words`], with its place.
    pub fn find<'a>(&'a self, words: &'a str) -> impl Iterator<Item = (Meaning, Range<usize>)> + 'a {
        let early = words.match_indices(' ').nth(EARLY_WORDS).map_or(words.len(), |(at, _)| at);
        self.matcher.iter().flat_map(move |matcher| matcher.find_overlapping_iter(words)).filter_map(move |found| {
            let (meaning, must_be_early) = self.meanings[found.pattern().as_usize()];
            (!must_be_early || found.start() < early).then_some((meaning, found.range()))
        })
    }
}

/// "^ the words , in lower case ": with commas as words, and no other punctuation.
pub fn plain_words(text: &str) -> String {
    let mut words = String::with_capacity(text.len().min(LONGEST_READ) + 8);
    words.push_str("^ ");
    let mut characters = text.chars().take(LONGEST_READ).peekable();
    while let Some(c) = characters.next() {
        let inside_word = !words.ends_with(' ');
        match c {
            _ if c.is_ascii_alphanumeric() || c == '_' => words.push(c.to_ascii_lowercase()),
            _ if c.is_alphanumeric() => words.extend(c.to_lowercase()),
            '\'' | '’' if inside_word && characters.peek().is_some_and(|next| next.is_alphabetic()) => {
                words.push('\'')
            }
            ',' | '，' | '、' => words.push_str(if inside_word { " , " } else { ", " }),
            _ if inside_word => words.push(' '),
            _ => {}
        }
    }
    if !words.ends_with(' ') {
        words.push(' ');
    }
    words
}
