//! The noun phrases of a text, and labels made of them, without the encoder.

mod commands;
mod english;
mod label;
mod lexicon;
mod ngrams;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::document::{Document, SentenceId, TermId, TextKind, is_han};
pub use commands::{TASKS, class, is_adverb, is_imperative};
use english::English;
pub use label::{Candidate, Label, Taken, ending, label_groups, sample, shorten};
pub use lexicon::{CALENDAR, Class, Lexeme};

pub type PhraseId = usize;

/// Longer runs of letters are data, not names.
const MAX_PHRASE_BYTES: usize = 72;
/// Bounds the memory that a text of nothing but new words can take.
const MAX_PHRASES: usize = 500_000;

/// All the occurrences that share their stems.
pub struct Phrase {
    /// As the author wrote it.
    pub text: String,
    pub terms: Box<[TermId]>,
    /// A hyphenated word counts once, and two Han characters as one.
    pub words: usize,
    pub count: usize,
    /// The first sentence that holds it.
    pub first: SentenceId,
    best: Form,
    /// The count of the commonest longer phrase that begins or ends with it.
    inside: usize,
}

/// How a phrase stood in one sentence.
#[derive(Clone, Copy)]
struct Form {
    extent: Extent,
    opens_sentence: bool,
    introduced: bool,
    governs: bool,
    vagueness: u8,
}

/// From most to least like a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Whole,
    /// Two phrases around "of".
    Linked,
    /// A phrase without its leading adjectives.
    Unmodified,
    Part,
    /// Neighbouring words whose grammar is unknown.
    Run,
}

/// A word, with the words hyphenated to it.
struct Token {
    bytes: Range<usize>,
    /// Into the sentence's terms.
    terms: Range<usize>,
    /// No punctuation stands before it.
    joined: bool,
    /// How many sentences hold it; 0 for a stop word.
    holders: usize,
}

struct Span {
    tokens: Range<usize>,
    extent: Extent,
    /// It follows a determiner or a preposition, so it surely starts here.
    introduced: bool,
    /// "Of" follows, so the subject is probably the next phrase.
    governs: bool,
    /// 1 when its head is a vague word, 2 when all its words are.
    vagueness: u8,
}

#[derive(Default)]
pub struct Phrases {
    all: Vec<Phrase>,
    ids: FxHashMap<Box<[TermId]>, PhraseId>,
    by_sentence: FxHashMap<SentenceId, Box<[PhraseId]>>,
    english: English,
}

impl Phrases {
    pub fn find(document: &Document, sentences: impl IntoIterator<Item = SentenceId>) -> Self {
        let mut phrases = Self::default();
        sentences.into_iter().for_each(|id| phrases.add(document, id));
        phrases
    }

    /// Reads one more sentence, unless it has been read.
    pub fn add(&mut self, document: &Document, id: SentenceId) {
        if self.by_sentence.contains_key(&id) {
            return;
        }
        let text = document.clean_text(id);
        let (tokens, terms) = tokenize(document, &text);
        let spans = if document.language.is_english() {
            self.english.spans(&text, &tokens, matches!(document.kind, TextKind::Conversation | TextKind::Narrative))
        } else {
            ngrams::spans(document, &text, &tokens)
        };
        let mut found = Vec::with_capacity(spans.len());
        for span in &spans {
            let (first, last) = (&tokens[span.tokens.start], &tokens[span.tokens.end - 1]);
            let (key, written) = (&terms[first.terms.start..last.terms.end], &text[first.bytes.start..last.bytes.end]);
            if !key.is_empty() && written.len() <= MAX_PHRASE_BYTES {
                found.extend(self.record(id, key, written, span));
            }
        }
        for &phrase in &found {
            self.note_parts(phrase);
        }
        found.sort_unstable();
        found.dedup();
        self.by_sentence.insert(id, found.into());
    }

    fn record(&mut self, sentence: SentenceId, terms: &[TermId], text: &str, span: &Span) -> Option<PhraseId> {
        let &Span { extent, introduced, governs, vagueness, .. } = span;
        let form = Form { extent, opens_sentence: span.tokens.start == 0, introduced, governs, vagueness };
        if let Some(&id) = self.ids.get(terms) {
            let phrase = &mut self.all[id];
            phrase.count += 1;
            // Where nouns are declined, the shortest form is most often the one that a heading would use.
            let rank = |form: Form, text: &str| {
                (form.extent, if form.extent == Extent::Run { text.len() } else { 0 }, form.opens_sentence)
            };
            if rank(form, text) < rank(phrase.best, &phrase.text) {
                (phrase.best, phrase.text) = (form, text.to_owned());
            }
            return Some(id);
        }
        if self.all.len() == MAX_PHRASES {
            return None;
        }
        let spaced = text.split(' ').count();
        let words =
            if extent == Extent::Run && spaced == 1 && !text.contains('-') { terms.len() / 2 + 1 } else { spaced };
        self.ids.insert(terms.into(), self.all.len());
        let (text, terms) = (text.to_owned(), terms.into());
        self.all.push(Phrase { text, terms, words, count: 1, first: sentence, best: form, inside: 0 });
        Some(self.all.len() - 1)
    }

    fn note_parts(&mut self, id: PhraseId) {
        let Phrase { terms, count, .. } = &self.all[id];
        let (count, length) = (*count, terms.len());
        if length > 1 {
            for part in
                [&terms[1..], &terms[..length - 1]].map(|part| self.ids.get(part).copied()).into_iter().flatten()
            {
                self.all[part].inside = self.all[part].inside.max(count);
            }
        }
    }

    /// In order of first occurrence; a phrase's id is its index.
    pub fn all(&self) -> &[Phrase] {
        &self.all
    }

    /// The phrases of a sentence that has been read, each once.
    pub fn of(&self, sentence: SentenceId) -> &[PhraseId] {
        self.by_sentence.get(&sentence).map_or(&[], |ids| ids)
    }
}

impl Phrase {
    /// How much it looks like the name of a subject, whatever it means: log-odds, about 0 for a plain two-word name.
    pub fn shape(&self) -> f32 {
        let Form { extent, introduced, governs, vagueness, .. } = self.best;
        let acronym = self.text.chars().filter(|c| c.is_uppercase()).count() >= 2;
        let length = match self.words {
            1 if acronym => -0.3,
            // Most Chinese words are two characters long.
            1 if self.text.starts_with(is_han) => -0.7,
            1 => -1.3,
            2 | 3 => 0.0,
            4 => -0.6,
            _ => -1.7,
        };
        let bounds = match extent {
            Extent::Whole => 0.0,
            Extent::Linked if self.count > 1 || acronym => 0.0,
            Extent::Linked => -2.4,
            Extent::Unmodified => -1.0,
            Extent::Part => -1.9,
            Extent::Run if self.count == 1 => -0.5 * self.words as f32,
            Extent::Run => 0.5 - 3.0 * (self.inside as f32 / self.count as f32).powi(2),
        };
        // Long words are more often terms of art.
        let letters = (self.text.chars().count() as f32 / self.words as f32).min(12.0);
        let setting = 0.3 * f32::from(introduced) - 0.5 * f32::from(governs);
        length + bounds + setting + 0.05 * (letters - 8.0) - [0.0, 0.8, 2.4][usize::from(vagueness)]
    }

    /// Whether it has stood on its own, rather than only inside longer phrases.
    pub fn is_whole(&self) -> bool {
        self.best.extent == Extent::Whole
    }

    /// Whether one of the two holds the other.
    pub fn nests(&self, other: &Self) -> bool {
        let (short, long) = if self.terms.len() <= other.terms.len() { (self, other) } else { (other, self) };
        long.terms.windows(short.terms.len()).any(|window| *window == *short.terms)
    }
}

fn tokenize(document: &Document, text: &str) -> (Vec<Token>, Vec<TermId>) {
    let (mut tokens, mut terms) = (Vec::<Token>::new(), Vec::new());
    for word in document.terms.words(text) {
        // A handle or a typesetting command is no word.
        if text[..word.bytes.start].ends_with(['@', '\\']) {
            continue;
        }
        let first_term = terms.len();
        terms.extend(word.term);
        let mut joined = false;
        if let Some(previous) = tokens.last_mut() {
            // Pairs of Han characters overlap, and so have no gap.
            let gap = text.get(previous.bytes.end..word.bytes.start).unwrap_or("");
            if matches!(gap, "-" | "&" | "_") {
                (previous.bytes.end, previous.terms.end) = (word.bytes.end, terms.len());
                continue;
            }
            let titled = gap == ". " && matches!(&text[previous.bytes.clone()], "Mr" | "Mrs" | "Ms" | "Dr" | "St");
            joined = titled || matches!(gap, "" | " ");
        }
        let holders = word.term.map_or(0, |term| document.terms.sentence_frequency(term));
        tokens.push(Token { bytes: word.bytes, terms: first_term..terms.len(), joined, holders });
    }
    (tokens, terms)
}
