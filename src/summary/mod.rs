//! Summaries of an [`Analysis`], at any length.

mod budget;
mod compose;
mod cut;
mod default;
mod export;
mod layout;
mod levels;
mod published;
mod query;
pub mod relevance;
mod repeats;
pub mod selection;
mod ties;
mod tokens;
mod types;
mod wishes;

use std::cell::OnceCell;

use crate::Result;
use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::engine::Job;
use budget::{Budget, Meter};
use compose::{Composer, holds};
pub use export::export;
use layout::Layout;
pub use levels::{Level, LevelKind, LevelOptions};
use relevance::Relevance;
use selection::{Pick, Selection, Status, Why};
use ties::Ties;
pub use types::*;

/// Holds what all of a document's summaries share, so that another length costs little.
pub struct Summarizer {
    ties: Ties,
    chapters: Vec<Option<usize>>,
    source_words: usize,
    ranking: OnceCell<default::Ranking>,
}

impl Summarizer {
    pub fn new(analysis: &Analysis) -> Self {
        let document = &*analysis.document;
        Self {
            ties: Ties::new(document),
            chapters: layout::chapters(document),
            source_words: document.sentences.iter().map(|sentence| sentence.words).sum(),
            ranking: OnceCell::new(),
        }
    }

    pub async fn summarize(&self, analysis: &Analysis, options: &SummaryOptions, job: Job<'_>) -> Result<Summary> {
        let document = &*analysis.document;
        let budget = Budget::from_options(options, self.source_words)?;
        let status = wishes::statuses(analysis, options)?;
        let meter = Meter::new(document, budget, job).await?;
        let relevance = match options.query.as_deref().map(str::trim).filter(|query| !query.is_empty()) {
            Some(query) => Some(Relevance::new(analysis, query, job).await?),
            None => None,
        };
        let answer: Option<Answer> = None;
        let answered = answer.as_ref().is_none_or(|answer| answer.found);
        let by_default = options.method == Method::Default;
        let mut layout = Layout::new(document, &self.ties, if by_default { &self.chapters } else { &[] }, &meter);
        if !answered {
            layout.warn_of_no_match(&meter);
        }

        let mut selection = Selection::new(analysis, &self.ties, &meter, &layout, status.clone(), by_default);
        wishes::pin(&mut selection, &options.pin);
        let mut published = None;
        match &relevance {
            _ if !by_default => {
                published = Some(published::select(analysis, &mut selection, relevance.as_ref(), job).await?);
            }
            Some(relevance) => query::select(relevance, &mut selection),
            None => self.ranking.get_or_init(|| default::Ranking::new(analysis)).select(analysis, &mut selection),
        }
        let (scores, why) = match &relevance {
            Some(relevance) => (&relevance.score, Why::Match),
            None => (&analysis.salience, Why::Central),
        };
        top_up(analysis, &mut selection, scores, why);

        let backbone = &analysis.backbone;
        let (themes, loops) = published.as_ref().map_or((&backbone.themes, &backbone.loops), |(t, l)| (t, l));
        let composer = Composer { analysis, ties: &self.ties, layout: &layout, themes, loops, answered };
        let mut picks = selection.into_picks();
        let best = picks.first().copied().unwrap_or_else(|| best_pick(options, &status, scores, why));
        let (mut sentences, mut text) = fit(&composer, &mut picks, &meter, job).await?;
        let mut truncated = false;
        if sentences.is_empty() {
            sentences = composer.sentences(&[best]);
            text = sentences[0].display.clone();
            truncated = meter.sentence(best.id) > budget.limit || meter.excess(&text, job).await? > 0;
            if truncated {
                text = cut::cut(&mut sentences[0], &meter, job).await?;
            }
        }
        let stats = SummaryStats {
            words: crate::document::count_words(&text),
            sentences: sentences.len(),
            source_words: self.source_words,
            source_sentences: document.sentences.len(),
            encoded_share: analysis.encoded_share,
            truncated,
            method: options.method,
            kind: document.kind,
            language: document.language.code().to_owned(),
        };
        Ok(Summary {
            text,
            themes: composer.themes(&sentences),
            loops: composer.loops(&sentences),
            omitted_sections: composer.omitted_sections(&sentences, &status),
            notices: notices(options, &sentences, truncated),
            sentences,
            answer,
            sources: document.sources.clone(),
            stats,
        })
    }
}

/// Meets a count of sentences exactly, and finds a sentence where a method found none, lowering the bar by steps.
fn top_up(analysis: &Analysis, selection: &mut Selection, scores: &[f32], why: Why) {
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
fn best_pick(options: &SummaryOptions, status: &[Status], scores: &[f32], why: Why) -> Pick {
    let open = (0..status.len()).filter(|&id| status[id] == Status::Open);
    let (id, why) = match options.pin.first() {
        Some(&id) => (id, Why::Pinned),
        None => (open.min_by(|&a, &b| scores[b].total_cmp(&scores[a])).unwrap_or(0), why),
    };
    Pick { id, role: Role::Detail, why, group: 0 }
}

/// Lays the picks out, and gives the latest back for as long as the finished text is over the budget.
async fn fit(
    composer: &Composer<'_>,
    picks: &mut Vec<Pick>,
    meter: &Meter<'_>,
    job: Job<'_>,
) -> Result<(Vec<SummarySentence>, String)> {
    loop {
        let sentences = composer.sentences(picks);
        let text = composer.layout.text(&sentences);
        let mut excess = if picks.is_empty() { 0 } else { meter.excess(&text, job).await? };
        if excess == 0 {
            return Ok((sentences, text));
        }
        while let Some(last) = picks.pop() {
            excess = excess.saturating_sub(meter.sentence(last.id).max(1));
            if excess == 0 && last.group == picks.len() {
                break;
            }
        }
    }
}

fn notices(options: &SummaryOptions, sentences: &[SummarySentence], truncated: bool) -> Vec<String> {
    let mut notices = Vec::new();
    if truncated {
        notices.push("No sentence fits this length, so the best one was cut short.".to_owned());
    }
    let mut lost: Vec<_> = options.pin.iter().filter(|&&id| !holds(sentences, id)).collect();
    lost.sort_unstable();
    lost.dedup();
    match lost.len() {
        0 => {}
        1 => notices.push("A pinned sentence does not fit this length.".to_owned()),
        count => notices.push(format!("{count} pinned sentences do not fit this length.")),
    }
    notices
}
