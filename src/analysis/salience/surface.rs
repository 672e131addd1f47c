//! What can be seen in a sentence without the rest of the document.

use super::cues::{CUE_COUNT, Cue, phrases};
use crate::Result;
use crate::analysis::phrasebook::{Phrasebook, plain_words};
use crate::document::Document;
use crate::engine::Pace;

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
    /// One for each sentence of the document.
    pub async fn of_all(document: &Document, pace: &Pace<'_>) -> Result<Vec<Self>> {
        let phrasebook = Phrasebook::new(document.language, phrases(document.language));
        let mut surfaces = Vec::with_capacity(document.sentences.len());
        for id in 0..document.sentences.len() {
            surfaces.push(Self::new(&document.clean_text(id), &phrasebook));
            pace.step().await?;
        }
        Ok(surfaces)
    }

    fn new(text: &str, phrasebook: &Phrasebook<Cue>) -> Self {
        let mut surface = Self::default();
        let bump = |count: &mut u8| *count = count.saturating_add(1);
        let words = plain_words(text);
        phrasebook.find(&words).for_each(|(cue, _)| bump(&mut surface.cues[cue as usize]));
        let spoken = || words.split(' ').filter(|&word| word != ",");
        spoken().zip(spoken().skip(1)).filter(|(a, b)| a == b).for_each(|_| bump(&mut surface.stutters));
        surface.starts_small = text.split(' ').next().is_some_and(|first| first.chars().all(char::is_lowercase));
        if defines(text) {
            bump(&mut surface.cues[Cue::Definition as usize]);
        }
        let mut previous = ' ';
        for c in text.chars() {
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

/// `"Work" means…`, `A "covered work" refers to…`, or a clause that is numbered and opens on a quoted term.
fn defines(text: &str) -> bool {
    let clause = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start();
    let number = &text[..text.len() - clause.len()];
    let is_subclause = number.split('.').filter(|part| !part.trim().is_empty()).count() > 1;
    let after = |article: &&str| clause.strip_prefix(article)?.strip_prefix(['"', '“']);
    let quoted = ["The ", "A ", "An ", "To ", ""].iter().find_map(after);
    quoted.is_some_and(|rest| is_subclause || rest.contains(" means ") || rest.contains(" refers to "))
}
