//! Decides whether a hyphen at a line's end is part of the word, from how the document spells it elsewhere.

use rustc_hash::FxHashSet;

pub const HYPHENS: [char; 3] = ['-', '‐', '\u{AD}'];
const PREFIXES: [&str; 5] = ["self", "well", "non", "cross", "half"];

pub struct Spelling<'a> {
    /// Words and hyphenated pairs, in lower case.
    known: FxHashSet<&'a str>,
    /// The typesetter breaks words, as word processors seldom do.
    breaks_words: bool,
}

/// The word before a line's final hyphen, if it has one.
fn head(line: &str) -> Option<&str> {
    line.strip_suffix(HYPHENS)?.rsplit(|c: char| !c.is_alphabetic()).next()
}

fn tail(line: &str) -> &str {
    line.split(|c: char| !c.is_alphabetic()).next().unwrap_or("")
}

impl<'a> Spelling<'a> {
    /// `text` is the document in lower case, with a line break after each line.
    pub fn of(text: &'a str) -> Self {
        let mut known = FxHashSet::default();
        let mut breaks = Vec::new();
        let mut broken = None;
        for line in text.lines() {
            let own = head(line);
            // The two halves of a broken word are no evidence.
            let start = if broken.is_some() { tail(line).len() } else { 0 };
            let whole = own.map_or(line, |word| line.trim_end_matches(HYPHENS).strip_suffix(word).unwrap_or(""));
            for word in whole.get(start..).unwrap_or("").split(|c: char| !c.is_alphabetic() && c != '-') {
                known.insert(word);
                if word.contains('-') {
                    known.extend(word.split('-'));
                }
            }
            breaks.extend(broken.map(|head| (head, tail(line))));
            broken = own;
        }
        let joined = breaks.iter().filter(|(head, tail)| known.contains(format!("{head}{tail}").as_str())).count();
        let lines = text.lines().count();
        let breaks_words = 3 * joined > breaks.len() || lines < 100 || 20 * breaks.len() > lines;
        Self { known, breaks_words }
    }

    /// `line` ends in a hyphen that follows a letter or digit.
    pub fn keeps_hyphen(&self, line: &str, next: &str) -> bool {
        if line.ends_with('\u{AD}') {
            return false;
        }
        let (before, after) = (head(line).unwrap_or(""), tail(next));
        let (head, tail) = (before.to_lowercase(), after.to_lowercase());
        let knows = |word: &str| self.known.contains(word);
        let changes_case = before.ends_with(char::is_uppercase) != after.starts_with(char::is_uppercase);
        if head.is_empty() || tail.is_empty() || knows(&format!("{head}-{tail}")) {
            return true;
        }
        if knows(&format!("{head}{tail}")) {
            return false;
        }
        // Typesetters do not break a compound again, so "state-of-" goes on with its own hyphen.
        let in_compound = line.rsplit(' ').next().is_some_and(|word| word.trim_end_matches(HYPHENS).contains('-'));
        let opens_compound = next[after.len()..].starts_with('-') && knows(&tail);
        let are_words = head.chars().count() > 2 && tail.chars().count() > 3 && knows(&head) && knows(&tail);
        !self.breaks_words
            || changes_case
            || in_compound
            || opens_compound
            || are_words
            || PREFIXES.contains(&head.as_str())
    }
}
