//! The stock phrases by which a sentence shows that it leans on, takes back or settles another.

use std::cell::Cell;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{english, languages};
use crate::document::{Document, SentenceId, TextKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A pronoun or demonstrative whose meaning lies in an earlier sentence.
    Refers,
    /// The same, unless a name comes before it: "In 1990, he".
    RefersUnlessNamed,
    /// It only seems to refer: "this report", "these days".
    Stands,
    /// The "it" that may be a mere placeholder, and the words that show it to be one: "it is likely".
    It,
    Impersonal,
    /// It draws on the sentence before: "therefore", "for example".
    Follows,
    /// It merely goes on: "moreover".
    Adds,
    /// "However", and the milder "but".
    Contrasts,
    But,
    /// It says that what came before is false, or has exceptions.
    Refutes,
    /// It says that something is false.
    Denies,
    /// It reports what is believed, claimed or was once expected.
    Belief,
    /// It reports what is known now.
    Update,
    Negates,
    Proposes,
    /// It says what will be.
    Commits,
    Decides,
    /// It gives something up, or puts something else in its place.
    Drops,
    /// As `Drops`, in words that mean so outside a meeting too.
    Revokes,
    Hedges,
    Agrees,
    Objects,
    GivesReason,
}

/// Phrases are parted by `|`. One that starts with `^` must open the sentence, and one with `~` must start within
/// its first few words. A final `*` stands for any ending.
pub type Phrases = &'static [(Cue, &'static str)];

const EARLY_WORDS: usize = 4;
/// Bounds the work on a sentence that never ends.
const LONGEST_READ: usize = 1200;

#[derive(Debug, Clone, Copy, Default)]
pub struct CueSet(u32);

impl CueSet {
    const UNREAD: Self = Self(u32::MAX);

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u32) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }
}

pub struct Cues {
    matcher: Option<AhoCorasick>,
    /// For each pattern, its cue and whether it must come early.
    meanings: Vec<(Cue, bool)>,
    found: Vec<Cell<CueSet>>,
}

impl Cues {
    pub fn new(document: &Document) -> Self {
        let code = document.language.code();
        let phrases = if code == "en" { english::PHRASES } else { languages::phrases(code) };
        let space = if matches!(code, "zh" | "ja") { "" } else { " " };
        let (mut patterns, mut meanings) = (Vec::new(), Vec::new());
        for (cue, phrase) in phrases.iter().flat_map(|(cue, list)| list.split('|').map(|phrase| (*cue, phrase))) {
            let start = if phrase.starts_with('^') { "^ " } else { space };
            let end = if phrase.ends_with('*') { "" } else { space };
            patterns.push(format!("{start}{}{end}", phrase.trim_matches(['^', '~', '*'])));
            meanings.push((cue, phrase.starts_with('~')));
        }
        let matcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(patterns).ok();
        Self { matcher, meanings, found: vec![Cell::new(CueSet::UNREAD); document.sentences.len()] }
    }

    pub fn of(&self, document: &Document, id: SentenceId) -> CueSet {
        if self.found[id].get().0 == CueSet::UNREAD.0 {
            let words = plain_words(document, id);
            self.found[id].set(CueSet(self.find(&words).fold(0, |set, (cue, _)| set | 1 << cue as u32)));
        }
        self.found[id].get()
    }

    /// Each cue in a sentence's [`plain_words`], with its place.
    pub fn find<'a>(&'a self, words: &'a str) -> impl Iterator<Item = (Cue, Range<usize>)> + 'a {
        let early = words.match_indices(' ').nth(EARLY_WORDS).map_or(words.len(), |(at, _)| at);
        self.matcher.iter().flat_map(move |matcher| matcher.find_overlapping_iter(words)).filter_map(move |found| {
            let (cue, must_be_early) = self.meanings[found.pattern().as_usize()];
            (!must_be_early || found.start() < early).then_some((cue, found.range()))
        })
    }
}

/// "^ the words , in lower case ": with commas as words, and no other punctuation.
pub fn plain_words(document: &Document, id: SentenceId) -> String {
    let text = document.clean_text(id);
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
    if document.kind == TextKind::Conversation && document.language.is_english() {
        let hesitation = words[2..].split(' ').take_while(|word| english::HESITATIONS.contains(word));
        let length: usize = hesitation.map(|word| word.len() + 1).sum();
        words.replace_range(2..2 + length, "");
    }
    words
}
