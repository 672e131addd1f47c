//! How well a sentence serves a reader when it is lifted from its place, whatever it says.

use super::cues::Cue;
use super::decisions::is_talk;
use super::{Tie, Ties, motions, openings};
use crate::analysis::{exhibits, lists};
use crate::document::{Document, SentenceId};

impl Ties {
    /// A factor on the sentence's worth.
    pub fn appeal(&self, document: &Document, id: SentenceId) -> f32 {
        *self.appeals[id].get_or_init(|| self.find_appeal(document, id))
    }

    fn find_appeal(&self, document: &Document, id: SentenceId) -> f32 {
        let text = exhibits::shown(document, id);
        let stands = || self.needed_as(document, id, Tie::Outcome).is_none();
        if lists::announces(&text) && self.needed_as(document, id, Tie::Sequel).is_none() {
            // It announces a table, a picture or a program, which a summary does not quote.
            0.2
        } else if is_fragment(document, id, &document.clean_text(id)) || motions::names_mover(document, &self.cues, id)
        {
            0.3
        } else if self.cues.of(document, id).has(Cue::Aside) || is_label(document, &text) {
            0.5
        } else if self.overturned_by(document, id).is_some() || openings::asks(document, id) {
            0.6
        } else if is_talk(document) && text.ends_with([',', '-', '—', '，']) {
            // The speaker was cut off.
            0.75
        } else if quotes_opened(&text) != 0 {
            0.85
        } else if is_talk(document)
            && self.decisions(document).ruling(id).is_some_and(|ruling| !ruling.numbered)
            && stands()
        {
            // The words of its grounds should not count against a decision.
            1.3
        } else {
            1.0
        }
    }
}

/// A few words with no stop that stand by themselves: an ingredient, or a title that was read as prose.
pub fn is_fragment(document: &Document, id: SentenceId, text: &str) -> bool {
    const MOST_WORDS: usize = 10;
    !is_talk(document)
        && document.block_of(id).sentences.len() == 1
        && document.sentences[id].words <= MOST_WORDS
        && text.ends_with(char::is_alphanumeric)
}

/// A title or a citation that was read as prose: nearly all its words start with a capital or a figure.
fn is_label(document: &Document, text: &str) -> bool {
    let initials = || text.split(' ').filter_map(|word| word.chars().find(|c| c.is_alphanumeric()));
    let plain = initials().filter(|&c| !c.is_uppercase() && !c.is_numeric()).count();
    let shouts = !text.contains(char::is_lowercase);
    !shouts && !matches!(document.language.code(), "de" | "zh" | "ja") && 3 * plain < initials().count()
}

/// How many more quotation marks a sentence opens than it closes.
pub fn quotes_opened(text: &str) -> i32 {
    let before = std::iter::once(' ').chain(text.chars());
    let after = text.chars().skip(1).chain([' ']);
    let step = |((c, before), after): ((char, char), char)| match c {
        '“' if text.contains('„') => -1,
        '“' | '„' | '«' | '「' => 1,
        '”' | '»' | '」' => -1,
        '"' if before.is_whitespace() && after.is_whitespace() => 0,
        '"' if matches!(before, ' ' | '(' | '[' | '—' | ':') => 1,
        '"' => -1,
        _ => 0,
    };
    text.chars().zip(before).zip(after).map(step).sum()
}
