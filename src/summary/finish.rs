//! The last steps, whichever method chose: the promises that every summary keeps.

use std::ops::Range;

use super::budget::Meter;
use super::compose::Composer;
use super::selection::{Pick, Selection, Status, Why};
use super::{Role, SummarySentence, cut};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::order::{best, best_first};
use crate::document::SentenceId;
use crate::engine::Job;

pub struct Finished {
    pub sentences: Vec<SummarySentence>,
    pub text: String,
    pub truncated: bool,
    /// Its one sentence stands without speaker or heading.
    pub bare: bool,
}

/// Meets a count of sentences exactly, and finds a sentence where a method found none, lowering the bar by steps.
pub async fn top_up(
    analysis: &Analysis,
    selection: &mut Selection<'_>,
    within: Range<SentenceId>,
    scores: &[f32],
    why: Why,
) -> Result<()> {
    let satisfied = |selection: &Selection| match selection.counts_sentences() {
        true => selection.remaining() == 0,
        false => selection.kept().len() > 0,
    };
    if satisfied(selection) {
        return Ok(());
    }
    let order = best_first(within, scores);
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
            selection.step().await?;
            if step(selection, id) && satisfied(selection) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The sentence to show when none fits.
pub fn best_pick(open: impl Iterator<Item = SentenceId>, scores: &[f32], why: Why) -> Pick {
    Pick { id: best(open, scores).unwrap_or(0), role: Role::Detail, why, group: 0 }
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
        let sentences = composer.sentences(&picks).await?;
        let text = composer.layout.text(&sentences);
        composer.pace.steps(sentences.len()).await?;
        let mut excess = meter.excess(&text, job).await?;
        if excess == 0 {
            return Ok(Finished { sentences, text, truncated: false, bare: false });
        }
        while let Some(last) = picks.pop() {
            excess = excess.saturating_sub(meter.sentence(last.id).max(1));
            if excess == 0 && last.group == picks.len() {
                break;
            }
        }
    }
    let mut sentences = composer.sentences(&[best]).await?;
    let mut text = sentences[0].display.clone();
    let truncated = meter.sentence(best.id) > meter.limit() || meter.excess(&text, job).await? > 0;
    if truncated {
        cut::cut(&composer.analysis.document, &mut sentences[0], meter, job).await?;
        text = sentences[0].display.clone();
    }
    Ok(Finished { sentences, text, truncated, bare: true })
}
