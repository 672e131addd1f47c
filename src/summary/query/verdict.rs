//! Whether the text answers a question at all. A cut-off on the cosine alone cannot tell: a question about a
//! department that a report never names comes very close to its sentences on two others.

use std::ops::Range;

use super::question::{KeyWord, Question};
use crate::document::Document;
use crate::summary::Answer;

const LEAST_EVIDENCE: f32 = 0.8;
/// A word of the text that is this like one of the question's may stand for it.
const KINDRED: f32 = 0.35;

/// `closest` is the encoder's highest cosine, `held` the most of the question that one passage holds, and `nearest`
/// how near the likeliest passages come to each of its words.
pub fn judge(document: &Document, question: &Question, closest: Option<f32>, held: f32, nearest: &[f32]) -> Answer {
    let lacks = |word: &KeyWord| word.term.is_none() && !is_in_title(document, word.text);
    let strangers = unknown_names(document, question);
    let lacks_name = !strangers.is_empty() || question.words.iter().any(|word| word.is_name && lacks(word));
    let evidence = held + closest.unwrap_or(0.3 + 0.3 * held);
    let found = question.words.is_empty() || (!lacks_name && evidence > LEAST_EVIDENCE);

    let missing =
        question.words.iter().zip(nearest).filter(|&(word, &nearest)| lacks(word) && (!found || nearest < KINDRED));
    let spans = missing.map(|(word, _)| word.span()).chain(strangers).collect();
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
        let between = question.text.get(first.span().end..second.start)?;
        let terms = [first.term?, second.term?];
        let together = |id| terms.iter().all(|term| document.terms.of(id).contains(term));
        let is_one_name = first.is_name && second.is_name && matches!(between, " " | " of ");
        (is_one_name && !(0..document.sentences.len()).any(together)).then_some(first.start..second.span().end)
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
