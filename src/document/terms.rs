//! The content words of each sentence, as numbers.

use std::ops::Range;

use whatlang::Lang;

use super::clean::clean;
use super::language::{Language, Lexicon};
use super::vocabulary::WordMap;
use super::words::for_each_token;
use super::{SentenceId, TermId};

/// Longer runs of letters are data, not words.
const MAX_WORD_BYTES: usize = 96;
/// Bounds the memory that a text of nothing but new words can take.
const MAX_REMEMBERED_WORDS: usize = 400_000;

/// A word of some text; `term` is `None` for a stop word or one that the document lacks.
pub struct Word {
    pub bytes: Range<usize>,
    pub stop: bool,
    pub term: Option<TermId>,
}

/// Stemmed content words (character bigrams for Han), without speakers' names.
#[derive(Default)]
pub struct Terms {
    all: Vec<TermId>,
    /// Where each sentence's terms end in `all`.
    ends: Vec<u32>,
    ids: WordMap<TermId>,
    /// For each term, how many sentences hold it and the last that did.
    frequencies: Vec<(u32, u32)>,
    lexicons: Vec<Lexicon>,
    readers: Vec<LanguageReader>,
}

/// The words met in the sources of one language, so that each is stemmed once.
struct LanguageReader {
    language: Language,
    contractions: bool,
    known: WordMap<Option<TermId>>,
}

impl Terms {
    /// A sentence's terms, in order and with repeats.
    pub fn of(&self, sentence: SentenceId) -> &[TermId] {
        let start = sentence.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.all[start as usize..self.ends[sentence] as usize]
    }

    /// The number of distinct terms.
    pub fn count(&self) -> usize {
        self.frequencies.len()
    }

    /// The number of sentences that hold the term.
    pub fn sentence_frequency(&self, term: TermId) -> usize {
        self.frequencies[term as usize].0 as usize
    }

    /// The words of any text, such as a query, read in the document's language.
    pub fn words(&self, text: &str) -> Vec<Word> {
        let mut words = Vec::new();
        let mut unused: Vec<Lexicon> = Vec::new();
        for_each_token(text, self.readers.iter().all(|reader| reader.contractions), |bytes| {
            let word = &text[bytes.clone()];
            // With sources in several languages, a word is a term if any of them holds it.
            let (mut stop, mut term) = (false, None);
            for reader in &self.readers {
                let found = match reader.known.get(word) {
                    Some(term) => term.map(Some),
                    None => {
                        let word = clean(word);
                        let lang = language_of(&word, reader.language);
                        let used = self.lexicons.iter().find(|lexicon| lexicon.lang == lang);
                        let stem = stem(used.unwrap_or_else(|| lexicon(&mut unused, lang)), &word);
                        stem.map(|stem| self.ids.get(&stem))
                    }
                };
                stop |= found.is_none();
                term = term.or(found.flatten());
            }
            words.push(Word { bytes, stop: stop && term.is_none(), term });
        });
        words
    }

    /// The terms of any text that the document has too, in order.
    pub fn of_text(&self, text: &str) -> Vec<TermId> {
        self.words(text).into_iter().filter_map(|word| word.term).collect()
    }

    /// Adds the next sentence, given as clean text.
    pub(super) fn push(&mut self, sentence: &str, language: Language) {
        let Self { all, ends, ids, frequencies, lexicons, readers } = self;
        let index = readers.iter().position(|reader| reader.language.is_same(language)).unwrap_or_else(|| {
            let contractions = language.for_word('a') == Lang::Eng;
            readers.push(LanguageReader { language, contractions, known: WordMap::default() });
            readers.len() - 1
        });
        let LanguageReader { known, contractions, .. } = &mut readers[index];
        let id = ends.len() as u32;
        for_each_token(sentence, *contractions, |bytes| {
            let word = &sentence[bytes];
            let term = known.get(word).unwrap_or_else(|| {
                let term = stem(lexicon(lexicons, language_of(word, language)), word).map(|stem| {
                    ids.get(&stem).unwrap_or_else(|| {
                        ids.insert(&stem, frequencies.len() as TermId);
                        frequencies.push((0, u32::MAX));
                        frequencies.len() as TermId - 1
                    })
                });
                if known.len() < MAX_REMEMBERED_WORDS {
                    known.insert(word, term);
                }
                term
            });
            if let Some(term) = term {
                all.push(term);
                let (count, last) = &mut frequencies[term as usize];
                *count += u32::from(*last != id);
                *last = id;
            }
        });
        ends.push(all.len() as u32);
    }
}

fn language_of(word: &str, language: Language) -> Lang {
    language.for_word(word.chars().next().unwrap_or('a'))
}

fn stem(lexicon: &Lexicon, word: &str) -> Option<String> {
    if word.len() > MAX_WORD_BYTES { None } else { lexicon.stem(word) }
}

fn lexicon(lexicons: &mut Vec<Lexicon>, lang: Lang) -> &Lexicon {
    let index = lexicons.iter().position(|lexicon| lexicon.lang == lang).unwrap_or_else(|| {
        lexicons.push(Lexicon::new(lang));
        lexicons.len() - 1
    });
    &lexicons[index]
}
