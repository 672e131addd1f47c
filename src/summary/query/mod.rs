//! The selection that a query leads.

mod closer_look;
mod question;
mod spelling;
mod verdict;

use super::relevance::{Relevance, best_quotable, with_neighbors};
use super::selection::{Selection, Status, Why};
use super::ties::{Tie, Ties};
use super::{Answer, Method, Role};
use crate::Result;
use crate::analysis::order::{best_few, best_first};
use crate::analysis::{Analysis, exhibits};
use crate::document::{Document, SentenceId, TextKind};
use crate::engine::{Job, Stage};
use closer_look::{Reader, Signs};
use question::Question;

/// With no length asked for, only matches this close to the best are worth reading.
const LEAST_SHARE_OF_BEST: f32 = 0.6;
/// Below this share of the best, a sentence is no better a choice than what a plain summary would pick.
const NOISE: f32 = 0.1;
const FRAME_WEIGHT: f32 = 0.5;
const LEAST_WORDS: usize = 7;
const CLOSEST_SHOWN: usize = 2;
/// How many of the best matches get a closer look, and are checked for a later change of mind.
const CHECKED_MATCHES: usize = 40;

/// All that follows from a query, whatever the length.
pub struct Query {
    pub text: String,
    pub method: Method,
    pub relevance: Relevance,
    pub answer: Answer,
    /// The relevance, with what neighbours, speakers and later decisions add to it.
    pub worth: Vec<f32>,
    /// The sentences above the noise, best first.
    order: Vec<SentenceId>,
}

impl Query {
    pub async fn new(analysis: &Analysis, ties: &Ties, text: &str, method: Method, job: Job<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let pace = job.pace(Stage::Select);
        let question = Question::new(document, text, &pace).await?;
        let relevance = Relevance::new(analysis, text, &question.terms(), method, job).await?;
        let mut worth = with_neighbors(document, &relevance.score);
        for (id, worth) in worth.iter_mut().enumerate() {
            pace.step().await?;
            *worth += FRAME_WEIGHT * frame(document, ties, id).map(|part| relevance.score[part]).sum::<f32>();
        }
        let mut reader = Reader::new(document, &question, job).await?;
        let mut most_held = 0.0_f32;
        for id in best_quotable(document, &worth, CHECKED_MATCHES) {
            let Signs { held, held_around, figure } = reader.read(id, frame(document, ties, id)).await?;
            worth[id] += 0.3 * held + 1.2 * held_around + 0.2 * figure;
            // A broad question matches much of the text equally well, and wants its main statement.
            worth[id] += 0.07 * analysis.salience[id].clamp(0.0, 3.0);
            worth[id] *= ties.appeal(document, id).min(1.0).powf(0.3);
            most_held = most_held.max((held + held_around) / 2.0);
        }
        let answer = verdict::judge(document, &question, relevance.closest, most_held, &reader.nearest());
        if document.kind == TextKind::Conversation {
            weigh_turns(document, &question, &mut worth);
        }
        pace.steps(worth.len()).await?;
        // The last word on a matter goes before what led to it, though it may repeat less of the question.
        for id in best_few(above_noise(document, &worth), &worth, CHECKED_MATCHES) {
            if let Some(outcome) = ties.last_word(document, id) {
                worth[outcome] = worth[outcome].max(worth[id]);
                worth[id] *= 0.9;
            } else if let Some(correction) = ties.needed_as(document, id, Tie::Correction) {
                worth[correction] = worth[correction].max(0.95 * worth[id]);
            }
        }
        let order = best_first(above_noise(document, &worth), &worth);
        Ok(Self { text: text.to_owned(), method, relevance, answer, worth, order })
    }

    pub fn best_match(&self, status: &[Status]) -> Option<SentenceId> {
        self.order.iter().copied().find(|&id| status[id] == Status::Open)
    }

    /// Takes the best matches that fit. Unless `fills`, it stops where they get poor.
    pub async fn select(&self, document: &Document, selection: &mut Selection<'_>, fills: bool) -> Result<()> {
        let best = self.order.iter().find(|&&id| selection.is_open(id)).map_or(0.0, |&id| self.worth[id]);
        let mut taken = Vec::new();
        for &id in &self.order {
            selection.step().await?;
            let enough =
                self.worth[id] < LEAST_SHARE_OF_BEST * best || (!self.answer.found && taken.len() >= CLOSEST_SHOWN);
            if selection.remaining() == 0 || (enough && !fills) {
                break;
            }
            // The last few words of a budget are no reason to take a fragment.
            if enough && document.sentences[id].words < LEAST_WORDS {
                continue;
            }
            // Context must not crowd out the next match, which may be the answer.
            let share = if taken.is_empty() { 1 } else { 3 };
            let affordable = selection.cost(id).is_some_and(|cost| cost * share <= selection.limit());
            let added = if affordable {
                selection.add(id, Role::Detail, Why::Match)
            } else {
                selection.add_sparely(id, Why::Match)
            };
            // Better the right answer without its surroundings than a wrong one.
            let added = added
                || (taken.is_empty()
                    && selection.is_open(id)
                    && !selection.would_mislead(id)
                    && selection.force(id, Why::Match));
            taken.extend(added.then_some(id));
        }
        selection.complete(&taken).await
    }
}

/// A sentence does not repeat the words of its headings, its lead-in or its columns, and a question does.
fn frame(document: &Document, ties: &Ties, id: SentenceId) -> impl Iterator<Item = SentenceId> {
    let headings = ties.headings_of_answer(document, id).map(|section| document.sections[section].sentences.start);
    headings
        .chain(ties.lead_in(document, id))
        .chain(exhibits::header(document, id))
        .chain(exhibits::announced(document, id))
}

fn above_noise(document: &Document, worth: &[f32]) -> impl Iterator<Item = SentenceId> {
    let floor = NOISE * worth.iter().copied().fold(0.0, f32::max);
    (0..worth.len()).filter(move |&id| worth[id] > floor && exhibits::is_quotable(document, id))
}

/// In talk a subject is named once and discussed for minutes, and a short line that names it says little.
fn weigh_turns(document: &Document, question: &Question, worth: &mut [f32]) {
    const FADE: f32 = 0.95;
    const SENTENCES_OF_MANY_SUBJECTS: f32 = 200.0;
    let mut around = vec![0.0; worth.len()];
    for backwards in [false, true] {
        let mut level = 0.0;
        for step in 0..worth.len() {
            let id = if backwards { worth.len() - 1 - step } else { step };
            level = FADE * level + (1.0 - FADE) * worth[id] * worth[id];
            around[id] += level;
        }
    }
    let most = around.iter().copied().fold(f32::EPSILON, f32::max);
    let stretch_weight = 2.0 * (worth.len() as f32 / SENTENCES_OF_MANY_SUBJECTS).min(1.0).powi(2);
    for (id, worth) in worth.iter_mut().enumerate() {
        let speaker = document.block_of(id).speaker.as_deref();
        let asked_about = speaker.is_some_and(|speaker| question.speakers.contains(speaker));
        let substance = (document.terms.of(id).len() as f32 / (3.0 + 2.5 * stretch_weight)).min(1.0).sqrt();
        if question.words.is_empty() && !question.speakers.is_empty() {
            *worth = f32::from(asked_about) * (2.0 + *worth);
        }
        *worth = (*worth + stretch_weight * around[id] / most) * substance * if asked_about { 1.6 } else { 1.0 };
    }
}
