//! Summaries of an [`Analysis`], at any length.

mod brief;
mod budget;
mod compose;
mod cut;
mod default;
mod export;
mod finish;
mod layout;
mod levels;
mod notices;
mod published;
mod query;
pub mod relevance;
mod repeats;
pub mod selection;
mod speech;
mod steps;
mod ties;
mod tokens;
mod types;
mod wishes;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::Result;
use crate::analysis::Analysis;
use crate::document::count_words;
use crate::engine::{Job, Pace, Stage};
pub use brief::BriefOptions;
use budget::{Budget, Meter};
use compose::Composer;
pub use export::export;
use finish::top_up;
use layout::Layout;
pub use layout::join;
pub use levels::{Level, LevelKind, LevelOptions};
pub use notices::UNCORRECTED;
use query::Query;
use selection::{Selection, Status, Why};
use steps::Steps;
pub use ties::headings::as_lead;
pub use ties::{Doubt, Tie, Ties};
pub use tokens::estimate_tokens;
pub use types::*;
pub use wishes::statuses;

/// Holds what all of a document's summaries share, so that another length costs little.
pub struct Summarizer {
    ties: Ties,
    steps: Steps,
    /// For each section, the one whose heading it is shown under.
    chapters: Vec<Option<usize>>,
    source_words: usize,
    last_query: RefCell<Option<Rc<Query>>>,
    ranking: OnceCell<default::Ranking>,
}

impl Summarizer {
    pub fn new(analysis: &Analysis) -> Self {
        let document = &*analysis.document;
        let ties = Ties::new(document);
        let steps = Steps::new(analysis, &ties.lists);
        let chapters = match steps.sections.is_empty() {
            true => layout::chapters(document),
            false => (0..document.sections.len()).map(|id| steps.sections.contains(&id).then_some(id)).collect(),
        };
        Self {
            ties,
            steps,
            chapters,
            source_words: document.sentences.iter().map(|sentence| sentence.words).sum(),
            last_query: RefCell::default(),
            ranking: OnceCell::new(),
        }
    }

    pub fn ties(&self) -> &Ties {
        &self.ties
    }

    pub async fn summarize(&self, analysis: &Analysis, options: &SummaryOptions, job: Job<'_>) -> Result<Summary> {
        let document = &*analysis.document;
        options.check()?;
        let asked = Budget::from_options(options, self.source_words)?;
        let question = options.question();
        let status = wishes::statuses(analysis, options, question.is_some())?;
        let pace = job.pace(Stage::Select);
        self.ties.prepare(document, &pace).await?;
        let query = match question {
            Some(question) => Some(self.query(analysis, question, options.method, job).await?),
            None => None,
        };
        let budget = asked.unwrap_or_else(|| self.default_budget(analysis, query.is_some()));
        let meter = Meter::new(document, budget, job).await?;
        let answer = query.as_ref().map(|query| query.answer.clone());
        let answered = answer.as_ref().is_none_or(|answer| answer.found);
        let by_default = options.method == Method::Default;
        let mut layout =
            Layout::new(document, &self.ties, if by_default { self.headings(&meter) } else { &[] }, &meter);
        if query.is_some() {
            layout.answer(answered, &meter);
        }

        let bundles = by_default && !options.without.contains(&Ablation::Ties);
        let mut selection = Selection::new(analysis, &self.ties, &meter, &layout, &pace, status.clone(), bundles);
        match options.stretch {
            true => selection.make_room_for(&options.pin, Why::Pinned).await?,
            false => selection.insist_on(&options.pin, Why::Pinned).await?,
        }
        let mut published = None;
        match &query {
            _ if !by_default => {
                published = Some(
                    published::select(analysis, &mut selection, query.as_ref().map(|query| &query.relevance), job)
                        .await?,
                );
            }
            Some(query) => {
                query.select(document, &mut selection, asked.is_some()).await?;
                // A caller who names a length wants it used, as when filling a prompt.
                if asked.is_some() && selection.remaining() > selection.limit() / 4 {
                    self.ranking(analysis, &pace).await?.select(analysis, &mut selection, &options.without).await?;
                }
            }
            None => {
                self.steps.select(&mut selection).await?;
                self.ranking(analysis, &pace).await?.select(analysis, &mut selection, &options.without).await?;
            }
        }
        let (scores, why) = match &query {
            Some(query) if query.best_match(&status).is_some() => (&query.worth, Why::Match),
            _ => (&analysis.salience, Why::Central),
        };
        top_up(analysis, &mut selection, 0..scores.len(), scores, why).await?;

        let backbone = &analysis.backbone;
        let (themes, loops) = published.as_ref().map_or((&backbone.themes, &backbone.loops), |(t, l)| (t, l));
        let composer =
            Composer { analysis, ties: &self.ties, layout: &layout, themes, loops, answered, pace: pace.at(1, 1) };
        let picks = selection.into_picks();
        let best = picks.first().copied().unwrap_or_else(|| match options.pin.first() {
            Some(&pin) => finish::best_pick(std::iter::once(pin), scores, Why::Pinned),
            None => finish::best_pick((0..status.len()).filter(|&id| status[id] == Status::Open), scores, why),
        });
        let finished = finish::fit(&composer, picks, best, &meter, job).await?;
        let mut notices =
            notices::notices(&composer, &finished, &status, &options.pin, &self.steps.sentences, answer.as_ref());
        let best_match = query.as_ref().and_then(|query| query.best_match(&status)).filter(|_| answered);
        if !finished.truncated && best_match.is_some_and(|id| meter.sentence(id) > meter.limit()) {
            notices.push("The best match is too long for this length.".to_owned());
        }
        pace.steps(finished.sentences.len()).await?;
        let finish::Finished { sentences, text, truncated, .. } = finished;
        let stats = SummaryStats {
            words: count_words(&text),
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
            omitted_sections: composer.omitted_sections(&sentences, &status).await?,
            notices,
            sentences,
            answer,
            sources: document.sources.clone(),
            stats,
        })
    }

    fn default_budget(&self, analysis: &Analysis, queried: bool) -> Budget {
        let document = &*analysis.document;
        let chapters = self.chapters.iter().enumerate().filter(|&(id, &chapter)| chapter == Some(id)).count();
        let terms: usize = analysis.main_terms.iter().map(|&id| document.sentences[id].words).sum();
        Budget::by_default(self.source_words, chapters, terms + self.steps.words(document), queried)
    }

    /// A short summary has no words to spare for headings, unless they are the steps'.
    fn headings(&self, meter: &Meter) -> &[Option<usize>] {
        const LEAST_WORDS: usize = 250;
        if meter.expected_words() >= LEAST_WORDS || !self.steps.sections.is_empty() { &self.chapters } else { &[] }
    }

    async fn ranking(&self, analysis: &Analysis, pace: &Pace<'_>) -> Result<&default::Ranking> {
        if let Some(known) = self.ranking.get() {
            return Ok(known);
        }
        let ranking = default::Ranking::new(analysis, 0..analysis.salience.len(), pace).await?;
        Ok(self.ranking.get_or_init(|| ranking))
    }

    /// A slider asks the same question at one length after another.
    async fn query(&self, analysis: &Analysis, text: &str, method: Method, job: Job<'_>) -> Result<Rc<Query>> {
        if let Some(last) = self.last_query.borrow().as_ref().filter(|last| last.text == text && last.method == method)
        {
            return Ok(last.clone());
        }
        let query = Rc::new(Query::new(analysis, &self.ties, text, method, job).await?);
        self.last_query.replace(Some(query.clone()));
        Ok(query)
    }
}
