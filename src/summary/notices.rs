//! What a reader must be told before trusting a summary.

use super::Answer;
use super::SummarySentence;
use super::compose::{Composer, holds};
use super::finish::Finished;
use super::selection::Status;
use super::ties::Tie;
use crate::analysis::phrases::ending;
use crate::document::{Document, SentenceId, TextKind};

pub const UNCORRECTED: &str = "The text goes on to limit or take back something that is said here.";

/// Each of a thousand files may have a warning.
const MOST_WARNINGS: usize = 5;

pub fn notices(
    composer: &Composer,
    finished: &Finished,
    status: &[Status],
    pins: &[SentenceId],
    steps: &[SentenceId],
    answer: Option<&Answer>,
) -> Vec<String> {
    let document = &*composer.analysis.document;
    let mut notices = Vec::from_iter(answer.and_then(of_answer));
    if finished.truncated {
        notices.push("No sentence fits this length, so the best one was cut short.".to_owned());
    }
    let mut lost: Vec<_> = pins.iter().filter(|&&id| !holds(&finished.sentences, id)).collect();
    lost.sort_unstable();
    lost.dedup();
    match lost.len() {
        0 => {}
        1 => notices.push("A pinned sentence does not fit this length.".to_owned()),
        count => notices.push(format!("{count} pinned sentences do not fit this length.")),
    }
    let taken_back = |sentence: &SummarySentence| {
        let (ties, id) = (composer.ties, sentence.passage.id);
        let corrections = ties.of(document, id).iter().filter(|need| need.1 == Tie::Correction).map(|need| need.0);
        corrections.chain(ties.overturned_by(document, id)).any(|later| !holds(&finished.sentences, later))
    };
    if finished.sentences.iter().any(taken_back) {
        notices.push(UNCORRECTED.to_owned());
    }
    notices.extend(of_missing_frames(composer, finished, status));
    let steps_kept = steps.iter().filter(|&&id| holds(&finished.sentences, id)).count();
    if steps_kept < steps.len() && answer.is_none() {
        notices.push(format!("This leaves out {} of the {} steps.", steps.len() - steps_kept, steps.len()));
    }
    notices.extend(of_reading(document));
    if document.kind == TextKind::Narrative && answer.is_none() {
        notices.push("These are key passages, not a retelling of the plot.".to_owned());
    }
    notices
}

/// Names the words that decide what a sentence means, where it was forced in without them.
fn of_missing_frames(composer: &Composer, finished: &Finished, status: &[Status]) -> Vec<String> {
    let document = &*composer.analysis.document;
    let missing = |tie: Tie| {
        let needed = |sentence: &SummarySentence| composer.ties.needed_as(document, sentence.passage.id, tie);
        let id = finished.sentences.iter().filter_map(needed).find(|&id| !holds(&finished.sentences, id))?;
        Some(if status[id] == Status::Excluded {
            ", as you asked.".into()
        } else {
            format!(": {}", quoted(&document.clean_text(id)))
        })
    };
    let heading = finished.sentences.first().filter(|_| finished.bare).and_then(|only| only.heading.as_deref());
    let notices = [
        heading.map(|heading| format!("This stands under a heading that is left out: {}", quoted(heading))),
        missing(Tie::LeadIn).map(|words| format!("The words that introduce a passage are left out{words}")),
        missing(Tie::Verdict).map(|words| format!("The outcome of a proposal is left out{words}")),
    ];
    notices.into_iter().flatten().collect()
}

fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 160;
    format!("“{}”", ending(text, MOST_CHARACTERS))
}

fn of_answer(answer: &Answer) -> Option<String> {
    let missing = answer.missing_words.iter().map(|word| format!("“{word}”")).collect::<Vec<_>>().join(", ");
    match (answer.found, missing.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("The text does not mention {missing}.")),
        (false, true) => Some("No good match: the text does not seem to answer the question.".to_owned()),
        (false, false) => Some(format!("No good match: the text does not mention {missing}.")),
    }
}

/// What could not be read is missing from the summary too.
fn of_reading(document: &Document) -> Vec<String> {
    let sources = document.sources.iter().enumerate();
    let mut warnings =
        sources.flat_map(|(id, source)| source.reading.warnings.iter().map(move |warning| (id, warning)));
    let named = |(source, warning): (usize, &String)| match document.sources.len() {
        1 => warning.clone(),
        _ => format!("{}: {warning}", document.source_name(source)),
    };
    let mut notices: Vec<String> = warnings.by_ref().take(MOST_WARNINGS).map(named).collect();
    match warnings.count() {
        0 => {}
        1 => notices.push("There is one more warning about what could be read.".to_owned()),
        more => notices.push(format!("There are {more} more warnings about what could be read.")),
    }
    notices
}
