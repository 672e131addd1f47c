//! A sentence as the rules read it.

use std::ops::Range;

use super::Voice;
use super::cues::Cue;
use super::words::{is_adverb, is_imperative};
use crate::analysis::phrasebook::{Phrasebook, plain_words};
use crate::document::Marker;

/// Where a cue stands in a line's `words`, with the spaces around it.
pub type Place = Range<usize>;

pub struct Line {
    /// Without its number.
    pub text: String,
    /// As [`plain_words`] gives them.
    pub words: String,
    pub voice: Voice,
    cues: Vec<(Cue, Place)>,
}

impl Line {
    pub fn new(sentence: &str, voice: Voice, phrasebook: &Phrasebook<Cue>) -> Self {
        let text = without_enumerator(sentence).to_owned();
        let words = if voice.english { plain_words(&text) } else { String::from("^ ") };
        let cues = phrasebook.find(&words).collect();
        Self { text, words, voice, cues }
    }

    pub fn places(&self, cue: Cue) -> impl Iterator<Item = &Place> {
        self.cues.iter().filter(move |found| found.0 == cue).map(|found| &found.1)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.places(cue).next().is_some()
    }

    pub fn has_any(&self, cues: &[Cue]) -> bool {
        self.cues.iter().any(|found| cues.contains(&found.0))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.words[2..].split_terminator(' ')
    }

    pub fn phrase(&self, place: &Place) -> &str {
        self.words[place.clone()].trim_matches(['^', ' '])
    }

    /// The words before a cue, nearest first.
    pub fn before(&self, place: &Place) -> impl Iterator<Item = &str> + Clone {
        self.words[..place.start].rsplit(' ').filter(|word| !matches!(*word, "" | "^"))
    }

    pub fn after(&self, place: &Place) -> impl Iterator<Item = &str> + Clone {
        self.words[place.end..].split_terminator(' ')
    }

    /// The next two words that are no adverbs: the verb that a modal governs, and what follows it.
    pub fn verb_after(&self, place: &Place) -> (&str, &str) {
        let mut words = self.after(place).filter(|word| !is_adverb(word));
        (words.next().unwrap_or(""), words.next().unwrap_or(""))
    }

    /// Where the word at an offset into `words` starts in `text`. The two share their letters and digits.
    pub fn in_text(&self, offset: usize) -> usize {
        let letters = self.words[..offset].chars().filter(|c| c.is_alphanumeric()).count();
        self.text.char_indices().filter(|(_, c)| c.is_alphanumeric()).nth(letters).map_or(self.text.len(), |c| c.0)
    }

    pub fn asks(&self) -> bool {
        self.text.trim_end_matches(['"', '”', '’', ')']).ends_with('?')
    }

    /// "Use with Other Licenses." heads what follows.
    pub fn is_title(&self) -> bool {
        let long = || self.text.split(' ').filter(|word| word.len() > 4);
        self.all().count() <= 9
            && long().count() > 1
            && long().all(|word| word.starts_with(char::is_uppercase))
            && self.text.ends_with('.')
    }

    /// Whether a word such as "if" or "maybe" stands in the same clause before a cue.
    pub fn is_hedged(&self, place: &Place) -> bool {
        let clause = self.words[..place.start].rfind(',').unwrap_or(0);
        self.places(Cue::Hedges).any(|hedge| hedge.start >= clause && hedge.start < place.start)
    }

    /// Whether a cue stands between quotation marks, and so in someone else's mouth.
    pub fn is_quoted(&self, place: &Place) -> bool {
        let before = &self.text[..self.in_text(place.start)];
        before.matches('"').count() % 2 == 1 || before.rfind('“') > before.rfind('”')
    }

    /// Whether it tells the reader to do something, perhaps after a clause such as "If it fails,".
    pub fn is_imperative(&self) -> bool {
        let opens_clause = |word: &str| {
            matches!(
                word,
                "if" | "when" | "once" | "to" | "using" | "before" | "after" | "for" | "in" | "unless" | "while"
            )
        };
        let after_comma = self.all().skip_while(|&word| word != ",");
        let is_courtesy = [" please contact ", " more information , ", " scroll down "]
            .iter()
            .any(|phrase| self.words.contains(phrase));
        // In "to plan, build, and run", the verb after the comma only goes on with a series.
        let in_series = after_comma.clone().skip(2).take(2).any(|word| matches!(word, "," | "or"))
            || self.words.contains(" means ");
        !self.asks()
            && !is_courtesy
            && !self.is_title()
            && !self.text.starts_with(['"', '“'])
            && (is_imperative(self.all())
                || (self.all().next().is_some_and(opens_clause) && !in_series && is_imperative(after_comma)))
    }
}

/// Without an opening "3.", "(a)", "iv)", "1.2" or checkbox.
pub fn without_enumerator(sentence: &str) -> &str {
    if let Some(marker) = Marker::at(sentence).filter(|marker| !marker.is_bullet()) {
        return &sentence[marker.length..];
    }
    let rest = sentence.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &sentence[..sentence.len() - rest.len()];
    // In "3.5 million people", the number counts something.
    let is_clause =
        |rest: &&str| number.contains('.') && (number.ends_with('.') || !rest.starts_with(char::is_lowercase));
    let checkbox = || ["[ ] ", "[x] ", "[X] "].iter().find_map(|checkbox| sentence.strip_prefix(checkbox));
    rest.strip_prefix(' ').filter(is_clause).or_else(checkbox).unwrap_or(sentence)
}
