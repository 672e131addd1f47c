//! Whether the text answers a question at all. A cut-off on the cosine alone cannot tell: a question about a
//! department that a report never names comes very close to its sentences on two others.

use std::ops::Range;

use super::question::{KeyWord, Question};
use crate::document::Document;
use crate::summary::Answer;

const LEAST_EVIDENCE: f32 = 0.7;
/// A word of the text that is this like one of the question's may stand for it.
const KINDRED: f32 = 0.35;

/// `closest` is the encoder's highest cosine, `held` the most of the question that one passage holds, and `nearest`
/// how near the likeliest passages come to each of its words.
pub fn judge(document: &Document, question: &Question, closest: Option<f32>, held: f32, nearest: &[f32]) -> Answer {
    let lacks = |word: &KeyWord| word.term.is_none() && !is_in_title(document, word.text);
    let missing = |word: &KeyWord, nearest: f32| lacks(word) && (word.is_name || nearest < KINDRED);
    let words = question.words.iter().zip(nearest);
    let is_missing: Vec<f32> = words.map(|(word, &nearest)| f32::from(missing(word, nearest))).collect();
    let strangers = unknown_names(document, question);
    let lacks_name = !strangers.is_empty() || question.words.iter().any(|word| word.is_name && lacks(word));
    let evidence = held + closest.unwrap_or(0.3 + 0.3 * held) - 0.2 * question.share(&is_missing);
    let found = question.words.is_empty() || (!lacks_name && evidence > LEAST_EVIDENCE);

    let named =
        question.words.iter().zip(&is_missing).filter(|&(word, &missing)| missing > 0.0 || (!found && lacks(word)));
    let spans = named.map(|(word, _)| word.start..word.start + word.text.len()).chain(strangers).collect();
    let missing_words = as_written(question.text, spans);
    Answer { found, missing_words }
}

fn is_in_title(document: &Document, word: &str) -> bool {
    let word = word.to_lowercase();
    let holds = |title: &String| title.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|part| part == word);
    document.title.as_ref().is_some_and(holds)
}

/// Names such as "Department of Energy", whose words the text has, but never in one sentence.
fn unknown_names(document: &Document, question: &Question) -> Vec<Range<usize>> {
    let stranger = |pair: &[KeyWord]| {
        let (first, second) = (&pair[0], &pair[1]);
        let between = &question.text[first.start + first.text.len().min(second.start - first.start)..second.start];
        let terms = [first.term?, second.term?];
        let together = |id| terms.iter().all(|term| document.terms.of(id).contains(term));
        let is_one_name = first.is_name && second.is_name && matches!(between, " " | " of ");
        (is_one_name && !(0..document.sentences.len()).any(together))
            .then_some(first.start..second.start + second.text.len())
    };
    question.words.windows(2).filter_map(stranger).collect()
}

/// Spans that overlap are joined: Chinese and Japanese terms are overlapping pairs of characters.
fn as_written(query: &str, mut spans: Vec<Range<usize>>) -> Vec<String> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    spans.into_iter().map(|span| query[span].to_owned()).collect()
}
