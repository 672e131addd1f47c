//! Whether the text answers a question at all.

use super::question::{KeyWord, Question};
use crate::document::Document;
use crate::summary::Answer;
use crate::summary::relevance::{Relevance, rarity};

/// A question's words may be spread over this many sentences in a row.
const WINDOW: usize = 3;

pub fn judge(document: &Document, question: &Question, relevance: &Relevance) -> Answer {
    let lacking: Vec<&KeyWord> = question.words.iter().filter(|word| is_lacking(document, word)).collect();
    let weight = |word: &KeyWord| rarity(document, word.term.map_or(0, |term| document.terms.sentence_frequency(term)));
    let total = question.words.iter().map(weight).sum::<f32>().max(f32::EPSILON);
    let lacking_share = lacking.iter().copied().map(weight).sum::<f32>() / total;
    let held_near = |first: usize| {
        let window = first..document.sentences.len().min(first + WINDOW);
        let holds = |word: &&KeyWord| {
            word.term.is_some_and(|term| window.clone().any(|id| document.terms.of(id).contains(&term)))
        };
        question.words.iter().filter(holds).map(weight).sum::<f32>() / total
    };
    let starts = (0..document.sentences.len()).filter(|&id| relevance.bm25[id] > 0.3);
    let together = starts.flat_map(|id| id.saturating_sub(WINDOW - 1)..=id).map(held_near).fold(0.0, f32::max);
    let lacks_name = lacking.iter().any(|word| word.exact);
    let found =
        question.words.is_empty() || (!lacks_name && together + relevance.closest.unwrap_or(0.4) - lacking_share > 0.4);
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
