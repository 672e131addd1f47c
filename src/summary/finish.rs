//! The last steps, whichever method chose: the promises that every summary keeps.

use super::budget::Meter;
use super::compose::{Composer, holds};
use super::selection::{Pick, Selection, Status, Why};
use super::ties::Tie;
use super::{Answer, Role, SummaryOptions, SummarySentence, cut};
use crate::Result;
use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::engine::Job;

pub struct Finished {
    pub sentences: Vec<SummarySentence>,
    pub text: String,
    pub truncated: bool,
}

/// Meets a count of sentences exactly, and finds a sentence where a method found none, lowering the bar by steps.
pub fn top_up(analysis: &Analysis, selection: &mut Selection, scores: &[f32], why: Why) {
    let satisfied = |selection: &Selection| match selection.counts_sentences() {
        true => selection.remaining() == 0,
        false => selection.kept().len() > 0,
    };
    if satisfied(selection) {
        return;
    }
    let mut order: Vec<SentenceId> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    type Step<'a> = &'a dyn Fn(&mut Selection, SentenceId) -> bool;
    let steps: [Step; 4] = [
        &|selection, id| selection.add(id, Role::Detail, why),
        &|selection, id| selection.is_open(id) && !selection.would_mislead(id) && selection.force(id, why),
        &|selection, id| selection.status(id) == Status::Open && selection.force(id, why),
        &|selection, id| {
            let spare = selection.status(id) == Status::Barred && analysis.document.is_prose(id);
            spare && selection.counts_sentences() && selection.force(id, why)
        },
    ];
    for step in steps {
        for &id in &order {
            if step(selection, id) && satisfied(selection) {
                return;
            }
        }
    }
}

/// The sentence to show when none fits.
pub fn best_pick(options: &SummaryOptions, status: &[Status], scores: &[f32], why: Why) -> Pick {
    let open = (0..status.len()).filter(|&id| status[id] == Status::Open);
    let (id, why) = match options.pin.first() {
        Some(&id) => (id, Why::Pinned),
        None => (open.min_by(|&a, &b| scores[b].total_cmp(&scores[a])).unwrap_or(0), why),
    };
    Pick { id, role: Role::Detail, why, group: 0 }
}

/// Lays the picks out, and gives the latest back for as long as the finished text is over the budget. With none
/// left, `best` stands without speaker or heading, and cut if it must be.
pub async fn fit(
    composer: &Composer<'_>,
    mut picks: Vec<Pick>,
    best: Pick,
    meter: &Meter<'_>,
    job: Job<'_>,
) -> Result<Finished> {
    while !picks.is_empty() {
        let sentences = composer.sentences(&picks);
        let text = composer.layout.text(&sentences);
        let mut excess = meter.excess(&text, job).await?;
        if excess == 0 {
            return Ok(Finished { sentences, text, truncated: false });
        }
        while let Some(last) = picks.pop() {
            excess = excess.saturating_sub(meter.sentence(last.id).max(1));
            if excess == 0 && last.group == picks.len() {
                break;
            }
        }
    }
    let mut sentences = composer.sentences(&[best]);
    let mut text = sentences[0].display.clone();
    let truncated = meter.sentence(best.id) > meter.budget.limit || meter.excess(&text, job).await? > 0;
    if truncated {
        text = cut::cut(&mut sentences[0], meter, job).await?;
    }
    Ok(Finished { sentences, text, truncated })
}

pub fn notices(composer: &Composer, finished: &Finished, pins: &[SentenceId], answer: Option<&Answer>) -> Vec<String> {
    let mut notices = Vec::new();
    if let Some(answer) = answer {
        let missing = answer.missing_words.iter().map(|word| format!("“{word}”")).collect::<Vec<_>>().join(", ");
        notices.extend(match (answer.found, missing.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("The text does not mention {missing}.")),
            (false, true) => Some("No good match: the text does not seem to answer the question.".to_owned()),
            (false, false) => Some(format!("No good match: the text does not mention {missing}.")),
        });
    }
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
    let (document, ties) = (&*composer.analysis.document, composer.ties);
    let taken_back = |sentence: &SummarySentence| {
        let id = sentence.passage.id;
        let later = [ties.needed_as(document, id, Tie::Correction), ties.overturned_by(document, id)];
        later.into_iter().flatten().any(|later| !holds(&finished.sentences, later))
    };
    if finished.sentences.iter().any(taken_back) {
        notices.push("The text goes on to limit or take back something that is said here.".to_owned());
    }
    notices
}
