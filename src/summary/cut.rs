//! The last resort of a budget that no sentence fits: the start of one.

use super::SummarySentence;
use super::budget::{Meter, Unit};
use super::speech::fluent;
use crate::Result;
use crate::document::{Document, count_words};
use crate::engine::Job;

/// Shortens `sentence` to the most words that fit with an ellipsis. Where not even one word fits a budget of tokens,
/// it is cut inside that word, and keeps at least a character.
pub async fn cut(document: &Document, sentence: &mut SummarySentence, meter: &Meter<'_>, job: Job<'_>) -> Result<()> {
    let id = sentence.passage.id;
    let whole = document.sentence_text(id);
    let shown = |end: usize| fluent(document, document.clean_start(id, end));
    let marked = |end: usize| format!("{}…", shown(end).trim_end_matches([',', ';', ':', '，', '、']));
    let words = word_ends(whole);
    let first_word = &whole[..words.first().copied().unwrap_or(whole.len())];
    let letters = first_word.char_indices().map(|(at, _)| at).skip(1);
    let ends: Vec<usize> = letters.chain(words.iter().copied()).skip_while(|&end| shown(end).is_empty()).collect();

    let (mut fitting, mut beyond) = (0, ends.len());
    while fitting < beyond {
        let middle = (fitting + beyond) / 2;
        // Markup counts in the quoted text, though it is not shown.
        let quoted_fits = meter.unit != Unit::Words || count_words(&whole[..ends[middle]]) <= meter.limit();
        let fits = quoted_fits && meter.excess(&marked(ends[middle]), job).await? == 0;
        if fits { fitting = middle + 1 } else { beyond = middle }
    }
    let end = ends.get(fitting.saturating_sub(1)).copied().unwrap_or(whole.len());
    sentence.display = if fitting > 0 { marked(end) } else { shown(end) };
    sentence.passage.text = whole[..end].to_owned();
    sentence.passage.end = sentence.passage.start + sentence.passage.text.encode_utf16().count();
    sentence.note = None;
    Ok(())
}

/// Where each word but the last ends.
fn word_ends(text: &str) -> Vec<usize> {
    let is_word_alone = |c: char| !c.is_ascii() && count_words(&format!("{c}{c}")) == 2;
    let mut ends = Vec::new();
    let mut in_word = false;
    let mut characters = text.char_indices().peekable();
    while let (Some((_, c)), Some(&(end, next))) = (characters.next(), characters.peek()) {
        in_word |= c.is_alphanumeric();
        if in_word && (next.is_whitespace() || is_word_alone(c) || is_word_alone(next)) {
            ends.push(end);
            in_word = false;
        }
    }
    ends
}
