//! What can be seen in a sentence without the rest of the document.

use super::cues::{CUE_COUNT, Cue, phrases};
use crate::analysis::phrasebook::{Phrasebook, plain_words};
use crate::document::Document;

/// The start of a sentence that never ends is enough to judge it by.
const LONGEST_READ: usize = 2_000;

#[derive(Clone, Copy, Default)]
pub struct Surface {
    cues: [u8; CUE_COUNT],
    pub figures: u8,
    pub symbols: u8,
    pub commas: u8,
    /// Words that are said twice running.
    pub stutters: u8,
    pub starts_small: bool,
    pub quotes: bool,
    pub asks: bool,
    /// It has no closing punctuation, as a label, a byline or a stray line has none.
    pub unfinished: bool,
}

impl Surface {
    /// One for each sentence of the document, made as they are asked for.
    pub fn of_all(document: &Document) -> impl Iterator<Item = Self> {
        let phrasebook = Phrasebook::new(document.language, phrases(document.language));
        (0..document.sentences.len()).map(move |id| Self::new(&document.clean_text(id), &phrasebook))
    }

    fn new(text: &str, phrasebook: &Phrasebook<Cue>) -> Self {
        let mut surface = Self::default();
        let bump = |count: &mut u8| *count = count.saturating_add(1);
        let words = plain_words(text);
        phrasebook.find(&words).for_each(|(cue, _)| bump(&mut surface.cues[cue as usize]));
        let spoken = || words.split(' ').filter(|&word| word != ",");
        spoken().zip(spoken().skip(1)).filter(|(a, b)| a == b).for_each(|_| bump(&mut surface.stutters));
        surface.starts_small = text.split(' ').next().is_some_and(|first| first.chars().all(char::is_lowercase));
        if text.starts_with(['"', '“']) && ["\" means ", "” means "].iter().any(|mark| text.contains(mark)) {
            bump(&mut surface.cues[Cue::Definition as usize]);
        }
        let mut previous = ' ';
        for c in text.chars().take(LONGEST_READ) {
            match c {
                '0'..='9' if previous == '[' => bump(&mut surface.cues[Cue::Citation as usize]),
                '0'..='9' if !previous.is_ascii_digit() => bump(&mut surface.figures),
                ',' | '，' => bump(&mut surface.commas),
                '"' | '“' | '«' | '「' => surface.quotes = true,
                '@' | '=' | '+' | '<' | '>' | '\\' | '{' | '}' | '_' | '^' | '|' | '[' | ']' | '(' | '/' | '*' => {
                    bump(&mut surface.symbols)
                }
                _ => {}
            }
            previous = c;
        }
        let last = text.trim_end_matches([' ', '"', '”', '’', '\'', '»', '」', ')']).chars().next_back().unwrap_or(' ');
        Self { asks: matches!(last, '?' | '？'), unfinished: last.is_alphanumeric() || last == ',', ..surface }
    }

    pub fn count(&self, cue: Cue) -> usize {
        self.cues[cue as usize].into()
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.count(cue) > 0
    }
}
