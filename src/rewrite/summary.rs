//! A reworded summary, from the extraction to the checked text within its length.

use super::caller::Caller;
use super::pieces::{Piece, is_content};
use super::plan::{Draft, Goal, Plan};
use super::settle::{Settler, quoted, sentences_of, text_of};
use super::{DroppedTheme, Rewrite, RewriteSentence, SentenceStatus, Strategy, StrategyOptions, TreeNode, Usage};
use crate::Result;
use crate::document::{Document, SentenceId, count_words};
use crate::summary::selection::Status;
use crate::summary::{Summarizer, Summary, SummaryOptions, statuses};

/// By default the model is given this many times the words that it is to write.
const EXTRACT_FACTOR: usize = 2;
/// With no length asked for, the rewording may be this much longer than the extractive summary.
const DEFAULT_LEEWAY: f64 = 1.25;
const CUT: &str = "The rewording ran past the length, so sentences were cut.";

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
            ids.extend((0..excluded.len()).filter(|&id| !excluded[id] && is_content(document, id)));
        }
        ids.sort_unstable();
        ids.dedup();
        let source = Piece::of_sentences(document, &ids, &caller.pace()).await?;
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
        self.fit(&caller, &mut sentences).await?;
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

    /// Brings back the pins that the model left out, and cuts until the length holds. With `stretch`, pins outrank it.
    async fn fit(&self, caller: &Caller<'_>, sentences: &mut Vec<RewriteSentence>) -> Result<()> {
        let Some(paragraph) = sentences.last().map(|last| last.paragraph) else { return Ok(()) };
        let kept = self.extractive.sentences.iter().map(|sentence| sentence.passage.id);
        for pin in kept.filter(|id| self.options.pin.contains(id)) {
            if !sentences.iter().any(|sentence| cites(sentence, |id| id == pin)) {
                sentences.push(quoted(&caller.analysis.document, pin, paragraph));
            }
        }
        let may_go = |sentence: &RewriteSentence| !(self.options.stretch && self.is_pinned(sentence));
        for index in (0..sentences.len()).rev() {
            if may_go(&sentences[index]) && self.is_too_long(caller, &sentences[index..=index]).await? {
                sentences.remove(index);
                caller.notice(CUT.into());
            }
        }
        while sentences.iter().any(may_go) && self.is_too_long(caller, sentences).await? {
            caller.checkpoint().await?;
            sentences.remove(self.most_dispensable(sentences));
            caller.notice(CUT.into());
        }
        Ok(())
    }

    fn is_pinned(&self, sentence: &RewriteSentence) -> bool {
        cites(sentence, |id| self.options.pin.contains(&id))
    }

    /// The end of the longest paragraph, so that each part of the text keeps its say and nothing is left dangling.
    fn most_dispensable(&self, sentences: &[RewriteSentence]) -> usize {
        let paragraphs = sentences.chunk_by(|a, b| a.paragraph == b.paragraph);
        let ranks = paragraphs.flat_map(|paragraph| paragraph.iter().enumerate());
        let ranks = ranks.map(|(place, sentence)| (!self.is_pinned(sentence), place));
        ranks.zip(0..).max().map_or(0, |(_, index)| index)
    }

    async fn is_too_long(&self, caller: &Caller<'_>, sentences: &[RewriteSentence]) -> Result<bool> {
        let (options, stats, text) = (self.options, &self.extractive.stats, text_of(sentences));
        if let Some(limit) = options.tokens {
            let counted = caller.job.host.count_tokens(&[&text]).await?.and_then(|counts| counts.first().copied());
            return Ok(counted.unwrap_or_else(|| caller.tokens(&text)) as f64 > limit);
        }
        let words = options.words.or(options.ratio.map(|ratio| ratio * stats.source_words as f64));
        Ok(match options.sentences {
            Some(limit) => sentences.len() as f64 > limit,
            None => count_words(&text) as f64 > words.unwrap_or(DEFAULT_LEEWAY * stats.words as f64),
        })
    }

    fn quotations(&self) -> Vec<RewriteSentence> {
        let quotation = |sentence: &crate::summary::SummarySentence| RewriteSentence {
            text: match &sentence.passage.locator.speaker {
                Some(speaker) => format!("{speaker}: {}", sentence.display),
                None => sentence.display.clone(),
            },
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

fn cites(sentence: &RewriteSentence, wanted: impl Fn(SentenceId) -> bool) -> bool {
    sentence.sources.iter().any(|source| wanted(source.id))
}

fn number_paragraphs(sentences: &mut [RewriteSentence]) {
    for (number, paragraph) in sentences.chunk_by_mut(|a, b| a.paragraph == b.paragraph).enumerate() {
        paragraph.iter_mut().for_each(|sentence| sentence.paragraph = number);
    }
}
