//! A reworded summary, from the extraction to the checked text within its length.

use super::caller::Caller;
use super::fit::{Fitter, cites};
use super::pieces::{Piece, is_content};
use super::plan::{Draft, Goal, Plan};
use super::settle::{Settler, sentences_of, text_of};
use super::{DroppedTheme, Rewrite, RewriteSentence, SentenceStatus, Strategy, StrategyOptions, TreeNode, Usage};
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::summary::selection::Status;
use crate::summary::{Summarizer, Summary, SummaryOptions, statuses};

/// By default the model is given this many times the words that it is to write.
const EXTRACT_FACTOR: usize = 2;

/// All that is known before the model is called.
pub struct Assignment<'a> {
    options: &'a SummaryOptions,
    strategy: Strategy,
    plan: Plan,
    extractive: Summary,
    excluded: Vec<bool>,
    /// Empty when there is nothing to reword.
    source: Vec<Piece>,
}

impl<'a> Assignment<'a> {
    pub async fn new(
        caller: &Caller<'_>,
        summarizer: &Summarizer,
        options: &'a SummaryOptions,
        settings: &StrategyOptions,
    ) -> Result<Self> {
        let (analysis, document) = (caller.analysis, &*caller.analysis.document);
        let plan = Plan::new(settings)?;
        let extractive = summarizer.summarize(analysis, options, caller.job).await?;
        let statuses = statuses(analysis, options, extractive.answer.is_some())?;
        let excluded: Vec<_> = statuses.into_iter().map(|status| status == Status::Excluded).collect();
        let mut ids: Vec<_> = extractive.sentences.iter().map(|sentence| sentence.passage.id).collect();
        if extractive.answer.as_ref().is_some_and(|answer| !answer.found) {
            // A model would make an answer up.
            caller.notice("The text does not answer the question, so the LLM was not asked.".into());
            ids.clear();
        } else if settings.strategy == Strategy::Hybrid {
            let ratio = settings.extract_ratio;
            let words = ratio.is_none().then(|| (EXTRACT_FACTOR * extractive.stats.words.max(1)) as f64);
            let wider =
                SummaryOptions { words, ratio, sentences: None, tokens: None, pin: ids.clone(), ..options.clone() };
            ids.extend(
                summarizer.summarize(analysis, &wider, caller.job).await?.sentences.iter().map(|it| it.passage.id),
            );
        } else {
            let is_sendable = |id: SentenceId| !excluded[id] && !caller.ties.loses_reversal(document, id, &excluded);
            ids.extend((0..excluded.len()).filter(|&id| is_content(document, id) && is_sendable(id)));
        }
        ids.sort_unstable();
        ids.dedup();
        let source = Piece::of_sentences(caller, &ids, &excluded).await?;
        Ok(Self { options, strategy: settings.strategy, plan, extractive, excluded, source })
    }

    /// The calls and tokens that the plan needs, less what is cached. Corrections and retries come on top.
    pub async fn estimate(&self, caller: &Caller<'_>) -> Result<Usage> {
        let rehearsal = caller.rehearsal()?;
        self.draft(&rehearsal).await?;
        Ok(rehearsal.usage())
    }

    pub async fn rewrite(self, caller: Caller<'_>) -> Result<Rewrite> {
        let document = &*caller.analysis.document;
        let estimate = self.estimate(&caller).await?;
        caller.expect_calls(estimate.calls + estimate.cached);
        let Draft { parts, history, levels: drafted } = self.draft(&caller).await?;

        let settler = Settler { caller: &caller, excluded: &self.excluded };
        let mut sentences = settler.settle(sentences_of(&parts), true).await?;
        let (options, extractive, excluded) = (self.options, &self.extractive, &self.excluded[..]);
        Fitter { caller: &caller, options, extractive, excluded }.fit(&mut sentences).await?;
        let mut text = text_of(&sentences);
        if sentences.is_empty() {
            if !parts.is_empty() {
                caller.notice("Nothing that the LLM wrote could be kept, so this is the extractive summary.".into());
            }
            (text, sentences) = (self.extractive.text.clone(), self.quotations());
        }
        number_paragraphs(&mut sentences);

        let mut levels = Vec::new();
        for level in drafted {
            let mut nodes = Vec::new();
            for (summary, span) in level {
                caller.checkpoint().await?;
                let mut sentences = settler.settle(sentences_of(&[summary]), false).await?;
                number_paragraphs(&mut sentences);
                let (start, end) =
                    (document.sentences[span.start].utf16.start, document.sentences[span.end - 1].utf16.end);
                nodes.push(TreeNode { text: text_of(&sentences), sentences, start, end });
            }
            levels.push(nodes);
        }
        let unverified = sentences.iter().filter(|sentence| sentence.status == SentenceStatus::Unverified).count();
        if unverified > 0 {
            caller.notice(format!("Not checked against the source: {unverified} of {} sentences.", sentences.len()));
        }
        let dropped_themes = self.dropped_themes(document, &sentences);
        let Self { strategy, extractive, .. } = self;
        Ok(Rewrite {
            text,
            sentences,
            dropped_themes,
            strategy,
            history,
            levels,
            extractive,
            report: caller.finish().await?,
        })
    }

    async fn draft(&self, caller: &Caller<'_>) -> Result<Draft> {
        let query = self.options.query.as_deref().filter(|_| self.extractive.answer.is_some());
        let goal = Goal { words: self.extractive.stats.words.max(1), query };
        if self.source.is_empty() {
            return Ok(Draft::default());
        }
        Ok(caller.fitting(async || self.plan.run(caller, &self.source, &goal).await).await?.unwrap_or_default())
    }

    fn quotations(&self) -> Vec<RewriteSentence> {
        let quotation = |sentence: &crate::summary::SummarySentence| RewriteSentence {
            text: sentence.line(),
            status: SentenceStatus::Quoted,
            sources: vec![sentence.passage.clone()],
            paragraph: sentence.block,
        };
        self.extractive.sentences.iter().map(quotation).collect()
    }

    /// Unknown, and so none, when nothing was checked.
    fn dropped_themes(&self, document: &Document, sentences: &[RewriteSentence]) -> Vec<DroppedTheme> {
        if sentences.iter().all(|sentence| sentence.sources.is_empty()) {
            return Vec::new();
        }
        let dropped = self.extractive.themes.iter().filter(|theme| theme.kept).filter_map(|theme| {
            let within = |id| theme.sentences.contains(&id);
            let mut kept = self.extractive.sentences.iter().map(|sentence| sentence.passage.id);
            let id = kept.find(|&id| within(id)).filter(|_| !sentences.iter().any(|it| cites(it, within)))?;
            Some(DroppedTheme { label: theme.label.clone(), passage: document.passage(id) })
        });
        dropped.collect()
    }
}

fn number_paragraphs(sentences: &mut [RewriteSentence]) {
    for (number, paragraph) in sentences.chunk_by_mut(|a, b| a.paragraph == b.paragraph).enumerate() {
        paragraph.iter_mut().for_each(|sentence| sentence.paragraph = number);
    }
}
