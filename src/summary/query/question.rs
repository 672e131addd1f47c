//! What a query asks about.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::spelling::nearest_terms;
use crate::Result;
use crate::document::{Document, TermId};
use crate::engine::Pace;
use crate::summary::relevance::rarity;
use crate::summary::ties::english::{ASKING_FOR_FIGURE, ASKING_WORDS};

/// Bounds the work on a query that is itself a page of text.
const MOST_WORDS: usize = 48;

/// A word that says what the query is about.
pub struct KeyWord<'a> {
    pub text: &'a str,
    /// Where it stands in the query, in bytes.
    pub start: usize,
    /// `None` when no sentence holds it.
    pub term: Option<TermId>,
    /// It is written as a name, for which no other word can stand.
    pub is_name: bool,
    pub weight: f32,
}

impl KeyWord<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub struct Question<'a> {
    pub text: &'a str,
    /// Without repeats.
    pub words: Vec<KeyWord<'a>>,
    /// The speakers that it names.
    pub speakers: FxHashSet<&'a str>,
    pub wants_figure: bool,
}

impl<'a> Question<'a> {
    pub async fn new(document: &'a Document, text: &'a str, pace: &Pace<'_>) -> Result<Self> {
        let speakers = named_speakers(document, text);
        let names: FxHashSet<String> = speakers.iter().flat_map(|name| name_parts(name)).collect();
        let in_name = |word: &str| name_parts(word).next().is_some_and(|part| names.contains(&part));
        let all = document.terms.words(text);
        // German capitalizes every noun, and a title every word.
        let capitals_tell = document.language.code() != "de"
            && all.iter().any(|word| text[word.bytes.clone()].starts_with(char::is_lowercase));
        let mut seen = FxHashSet::default();
        let mut words: Vec<KeyWord> = Vec::new();
        for (place, word) in all.iter().enumerate().filter(|(_, word)| !word.stop) {
            let written = &text[word.bytes.clone()];
            let is_name = written.starts_with(char::is_uppercase) && place > 0 && capitals_tell;
            if seen.insert(word.term.ok_or_else(|| written.to_lowercase())) {
                words.push(KeyWord { text: written, start: word.bytes.start, term: word.term, is_name, weight: 0.0 });
            }
        }
        // A query of nothing but such words is about those words.
        let incidental = |word: &KeyWord| in_name(word.text) || (!word.is_name && is_asking_word(word.text));
        if !words.iter().all(incidental) {
            words.retain(|word| !incidental(word));
        } else {
            words.retain(|word| word.term.is_some() && !in_name(word.text));
        }
        words.truncate(MOST_WORDS);
        let unknown: Vec<_> =
            words.iter().filter(|word| word.term.is_none()).map(|word| (word.text, word.is_name)).collect();
        let mut respelled = nearest_terms(document, &unknown, pace).await?.into_iter();
        for word in &mut words {
            word.term = word.term.or_else(|| respelled.next().flatten());
            word.weight = rarity(document, word.term.map_or(1, |term| document.terms.sentence_frequency(term)));
        }
        let lower = text.to_lowercase();
        let wants_figure = ASKING_FOR_FIGURE.split('|').any(|phrase| lower.contains(phrase));
        Ok(Self { text, words, speakers, wants_figure })
    }

    /// The share of the words' weight that is held, given how fully each is.
    pub fn share(&self, held: &[f32]) -> f32 {
        let total: f32 = self.words.iter().map(|word| word.weight).sum();
        self.words.iter().zip(held).map(|(word, held)| word.weight * held).sum::<f32>() / total.max(f32::EPSILON)
    }

    /// In ascending order.
    pub fn terms(&self) -> Vec<TermId> {
        let mut terms: Vec<_> = self.words.iter().filter_map(|word| word.term).collect();
        terms.sort_unstable();
        terms
    }
}

fn is_asking_word(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_form_of =
        |base: &str| word.strip_prefix(base).is_some_and(|end| matches!(end, "" | "s" | "d" | "ed" | "ing"));
    ASKING_WORDS.split(' ').any(is_form_of)
}

fn name_parts(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).map(str::to_lowercase)
}

fn named_speakers<'a>(document: &'a Document, query: &str) -> FxHashSet<&'a str> {
    let asked: FxHashSet<String> = name_parts(query).collect();
    let later_words = query.split(|c: char| !c.is_alphanumeric()).skip(1);
    let capitalized: FxHashSet<String> =
        later_words.filter(|word| word.starts_with(char::is_uppercase)).map(str::to_lowercase).collect();
    let mut seen = FxHashSet::default();
    let names = document.blocks.iter().filter_map(|block| block.speaker.as_deref()).filter(|&name| seen.insert(name));
    let matched = |name: &'a str| {
        let parts: Vec<_> = name_parts(name.split(" (").next().unwrap_or(name)).collect();
        let is_named = |part: &&String| asked.contains(*part) && part.chars().count() > 1;
        let found = parts.iter().filter(is_named).count();
        // One word of a longer name counts only where it is written as a name.
        let as_name = found == 1 && parts.iter().any(|part| capitalized.contains(part));
        (found >= parts.len().clamp(1, 2) || as_name).then_some(name)
    };
    names.filter_map(matched).collect()
}
