//! Whether the text answers a question at all.

use super::question::{KeyWord, Question};
use crate::document::Document;
use crate::summary::Answer;

/// `closest` is the encoder's highest cosine, and `held` the most of the question that one passage holds.
pub fn judge(document: &Document, question: &Question, closest: Option<f32>, held: f32) -> Answer {
    let lacking: Vec<&KeyWord> = question.words.iter().filter(|word| is_lacking(document, word)).collect();
    let lacks_name = lacking.iter().any(|word| word.exact);
    let found = question.words.is_empty() || (!lacks_name && held + closest.unwrap_or(0.4) > 0.7);
    let missing_words = as_written(question.text, &lacking);
    Answer { found, missing_words }
}

/// A word that only the title holds is not lacking.
fn is_lacking(document: &Document, word: &KeyWord) -> bool {
    let in_title = |title: &String| {
        title.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|part| part == word.text.to_lowercase())
    };
    word.term.is_none() && !document.title.as_ref().is_some_and(in_title)
}

/// Chinese and Japanese terms are overlapping pairs of characters, which are joined again here.
fn as_written(query: &str, words: &[&KeyWord]) -> Vec<String> {
    let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
    for word in words {
        match spans.last_mut() {
            Some(last) if word.start < last.end => last.end = last.end.max(word.start + word.text.len()),
            _ => spans.push(word.start..word.start + word.text.len()),
        }
    }
    spans.into_iter().map(|span| query[span].to_owned()).collect()
}
