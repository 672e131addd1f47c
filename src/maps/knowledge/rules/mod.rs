//! Tells from its wording what a sentence does.

pub mod cues;
pub mod definitions;
pub mod duties;
pub mod figures;
pub mod line;
mod owners;
pub mod plans;
pub mod quotes;
pub mod remarks;
mod words;

use std::ops::Range;

use regex::Regex;

use crate::document::{Document, SentenceId, TextKind};

const SAMPLED_SENTENCES: usize = 500;

/// How one source speaks. The same words bind in a contract and mean nothing in a novel.
#[derive(Debug, Clone, Copy)]
pub struct Voice {
    pub kind: TextKind,
    pub english: bool,
    /// A contract, a law or a handbook.
    pub lays_down_rules: bool,
    /// Minutes, notes or a thread.
    pub takes_minutes: bool,
}

impl Voice {
    /// `alone` says that the source is the whole document, whose language is known.
    pub fn new(document: &Document, source: &Range<SentenceId>, kind: TextKind, alone: bool) -> Self {
        let sample = source.clone().step_by(source.len() / SAMPLED_SENTENCES + 1).filter(|&id| document.is_prose(id));
        let sample: Vec<&str> = sample.map(|id| document.sentence_text(id)).collect();
        let share = |words: &[&str]| {
            let holds = |text: &&&str| text.split_whitespace().any(|word| words.contains(&word));
            sample.iter().filter(holds).count() as f32 / sample.len().max(1) as f32
        };
        let english = match alone || sample.len() < 5 {
            true => document.language.is_english(),
            false => share(&["the", "The", "and", "of", "to", "is", "you", "with", "that"]) > 0.25,
        };
        let opening = source.clone().take(12).map(|id| document.sentence_text(id).to_lowercase());
        let is_minutes = |text: String| {
            ["minutes", "attendees", "present:", "agenda", "meeting", "notes"]
                .iter()
                .any(|word| text.len() < 100 && text.contains(word))
        };
        Self {
            kind,
            english,
            lays_down_rules: kind != TextKind::Conversation && share(&["must", "shall", "MUST", "SHALL"]) >= 0.05,
            takes_minutes: kind == TextKind::Loose || opening.into_iter().any(is_minutes),
        }
    }

    /// Whether its sentences can bind, advise or claim.
    pub fn is_factual(self) -> bool {
        self.english && self.kind != TextKind::Narrative
    }
}

/// Word boundaries, spaces and case are those of ASCII, and `\w` is a Latin letter or digit: all keep the matcher small
/// and fast.
fn pattern(source: &str) -> Regex {
    let source = source.replace(r"\b", r"(?-u:\b)").replace(r"\s", "[:space:]").replace("(?i:", "(?i-u:");
    let source =
        source.replace(r"\w", "[0-9A-Za-zÀ-ɏ]").replace(r"\p{Lu}", "[A-ZÀ-Þ]").replace(r"\p{L}", "[A-Za-zÀ-ɏ]");
    Regex::new(&source).expect("the pattern is a constant")
}
