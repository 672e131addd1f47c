//! The last resort of a budget that no sentence fits: the start of one.

use super::SummarySentence;
use super::budget::Meter;
use super::layout::GAP;
use crate::Result;
use crate::document::count_words;
use crate::engine::Job;

/// Shortens `sentence` to the most words that fit, and returns the summary's text. Where not even one word fits
/// a budget of tokens, it is cut inside that word, and keeps at least a character.
pub async fn cut(sentence: &mut SummarySentence, meter: &Meter<'_>, job: Job<'_>) -> Result<String> {
    let whole = std::mem::take(&mut sentence.passage.text);
    let marked = |end: usize| format!("{} {GAP}", one_line(&whole[..end]));
    let bare = |end: usize| one_line(&whole[..end]);
    let words = word_ends(&whole);
    let first_word = &whole[..words.first().copied().unwrap_or(whole.len())];
    let letters: Vec<usize> = first_word.char_indices().map(|(at, c)| at + c.len_utf8()).collect();

    let (end, text) = if let Some(end) = longest(&words, &marked, meter, job).await? {
        (end, marked(end))
    } else {
        let end = match longest(&words, &bare, meter, job).await? {
            Some(end) => Some(end),
            None => longest(&letters, &bare, meter, job).await?,
        };
        let end = end.or(letters.first().copied()).unwrap_or(0);
        (end, bare(end))
    };
    sentence.passage.text = whole[..end].to_owned();
    sentence.passage.end = sentence.passage.start + sentence.passage.text.encode_utf16().count();
    sentence.display = marked(end);
    sentence.note = None;
    Ok(text)
}

async fn longest(
    ends: &[usize],
    text_to: &dyn Fn(usize) -> String,
    meter: &Meter<'_>,
    job: Job<'_>,
) -> Result<Option<usize>> {
    let (mut fitting, mut beyond) = (0, ends.len());
    while fitting < beyond {
        let middle = (fitting + beyond) / 2;
        if meter.excess(&text_to(ends[middle]), job).await? == 0 { fitting = middle + 1 } else { beyond = middle }
    }
    Ok(fitting.checked_sub(1).map(|last| ends[last]))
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

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
