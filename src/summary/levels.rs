//! A short summary for the whole, for each chapter and for each section.

use serde::{Deserialize, Serialize};

use super::budget::{Budget, Meter, default_words};
use super::compose::Composer;
use super::default::Ranking;
use super::finish::{Finished, best_pick, fit, top_up};
use super::layout::Layout;
use super::selection::{Selection, Status, Why};
use super::{Summarizer, SummaryOptions, SummarySentence};
use crate::Result;
use crate::analysis::{Analysis, Part};
use crate::document::SentenceId;
use crate::engine::{Job, Stage};

/// A part's summary is this share of what the same text would get alone.
const PART_SHARE: f32 = 0.6;
const LEAST_PART_WORDS: usize = 50;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct LevelOptions {
    /// The most words for any one summary. By default each follows the length of its part.
    pub words: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LevelKind {
    Book,
    Chapter,
    Section,
}

/// A part of the document with its own summary.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub kind: LevelKind,
    pub title: String,
    /// Where the part stands in the document's text, in UTF-16 units.
    pub start: usize,
    pub end: usize,
    pub source_words: usize,
    pub text: String,
    pub sentences: Vec<SummarySentence>,
    pub children: Vec<Level>,
}

impl Summarizer {
    /// Sections are compressed first, and a chapter chooses among what its sections kept. The root is the ordinary
    /// summary, whose one global pass removes what chapters repeat.
    pub async fn levels(&self, analysis: &Analysis, options: &LevelOptions, job: Job<'_>) -> Result<Level> {
        let document = &*analysis.document;
        let whole =
            self.summarize(analysis, &SummaryOptions { words: options.words, ..Default::default() }, job).await?;
        let words = options.words.map(|words| words as usize);
        let mut children = Vec::new();
        for chapter in &analysis.chapters(&job.pace(Stage::Select)).await? {
            let mut sections = Vec::new();
            for section in &chapter.parts {
                let open = analysis.candidates_in(&section.sentences);
                sections.push(self.level(analysis, LevelKind::Section, section, open, words, job).await?);
            }
            // What stands before the first section is the chapter's own.
            let own_end = chapter.parts.first().map_or(chapter.sentences.end, |first| first.sentences.start);
            let passed_up = sections.iter().flat_map(|section| &section.sentences).map(|sentence| sentence.passage.id);
            let mut open = analysis.candidates_in(&(chapter.sentences.start..own_end)).to_vec();
            open.extend(passed_up.filter(|id| analysis.candidates.binary_search(id).is_ok()));
            let level = self.level(analysis, LevelKind::Chapter, chapter, &open, words, job).await?;
            children.push(Level { children: sections, ..level });
        }
        Ok(Level {
            kind: LevelKind::Book,
            title: document.title.clone().unwrap_or_default(),
            start: 0,
            end: document.sentences.last().map_or(0, |sentence| sentence.utf16.end),
            source_words: whole.stats.source_words,
            text: whole.text,
            sentences: whole.sentences,
            children,
        })
    }

    async fn level(
        &self,
        analysis: &Analysis,
        kind: LevelKind,
        part: &Part,
        open: &[SentenceId],
        words: Option<usize>,
        job: Job<'_>,
    ) -> Result<Level> {
        let document = &*analysis.document;
        let within = &document.sentences[part.sentences.clone()];
        let source_words = within.iter().map(|sentence| sentence.words).sum();
        let fitting = || ((PART_SHARE * default_words(source_words) as f32) as usize).max(LEAST_PART_WORDS);
        let meter = Meter::estimating(document, Budget::words(words.unwrap_or_else(fitting)));
        let layout = Layout::new(document, &self.ties, &[], &meter);
        let mut status = vec![Status::Excluded; document.sentences.len()];
        status[part.sentences.clone()].fill(Status::Barred);
        open.iter().for_each(|&id| status[id] = Status::Open);

        let pace = job.pace(Stage::Select);
        pace.at(part.sentences.start, document.sentences.len()).steps(document.sentences.len()).await?;
        let mut selection = Selection::new(analysis, &self.ties, &meter, &layout, &pace, status, true);
        Ranking::new(analysis, part.sentences.clone(), &pace).await?.select(analysis, &mut selection, &[]).await?;
        top_up(analysis, &mut selection, part.sentences.clone(), &analysis.salience, Why::Central).await?;
        let (themes, loops) = (&analysis.backbone.themes, &analysis.backbone.loops);
        let composer =
            Composer { analysis, ties: &self.ties, layout: &layout, themes, loops, answered: true, pace: &pace };
        let best = best_pick(open.iter().copied(), &analysis.salience, Why::Central);
        let Finished { sentences, text, .. } = fit(&composer, selection.into_picks(), best, &meter, job).await?;
        Ok(Level {
            kind,
            title: part.title.clone(),
            start: within.first().map_or(0, |sentence| sentence.utf16.start),
            end: within.last().map_or(0, |sentence| sentence.utf16.end),
            source_words,
            text,
            sentences,
            children: Vec::new(),
        })
    }
}
