//! A short summary for the whole, for each chapter and for each section.

use serde::{Deserialize, Serialize};

use super::budget::{Budget, Meter, default_words};
use super::compose::Composer;
use super::default::Ranking;
use super::layout::Layout;
use super::selection::{Selection, Status, Why};
use super::{Summarizer, SummaryOptions, SummarySentence, top_up};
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
        let chapters = analysis.chapters(&job.pace(Stage::Select)).await?;
        let mut children = Vec::new();
        for (index, chapter) in chapters.iter().enumerate() {
            let mut sections = Vec::new();
            for section in &chapter.parts {
                job.checkpoint(Stage::Select, index, chapters.len()).await?;
                let open = analysis.candidates_in(&section.sentences);
                sections.push(self.level(analysis, LevelKind::Section, section, open, words));
            }
            job.checkpoint(Stage::Select, index, chapters.len()).await?;
            let passed_up = |id: &SentenceId| match chapter.parts.iter().position(|part| part.sentences.contains(id)) {
                Some(section) => sections[section].sentences.iter().any(|sentence| sentence.passage.id == *id),
                None => true,
            };
            let open: Vec<_> = analysis.candidates_in(&chapter.sentences).iter().copied().filter(passed_up).collect();
            let level = self.level(analysis, LevelKind::Chapter, chapter, &open, words);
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

    fn level(
        &self,
        analysis: &Analysis,
        kind: LevelKind,
        part: &Part,
        open: &[SentenceId],
        words: Option<usize>,
    ) -> Level {
        let document = &*analysis.document;
        let within = &document.sentences[part.sentences.clone()];
        let source_words = within.iter().map(|sentence| sentence.words).sum();
        let fitting = || ((PART_SHARE * default_words(source_words) as f32) as usize).max(LEAST_PART_WORDS);
        let meter = Meter::estimating(document, Budget::words(words.unwrap_or_else(fitting)));
        let layout = Layout::new(document, &self.ties, &[], &meter);
        let mut status = vec![Status::Excluded; document.sentences.len()];
        status[part.sentences.clone()].fill(Status::Barred);
        open.iter().for_each(|&id| status[id] = Status::Open);

        let mut selection = Selection::new(analysis, &self.ties, &meter, &layout, status, true);
        Ranking::of_part(analysis, part.sentences.clone()).select(analysis, &mut selection, &[]);
        top_up(analysis, &mut selection, &analysis.salience, Why::Central);
        let (themes, loops) = (&analysis.backbone.themes, &analysis.backbone.loops);
        let composer = Composer { analysis, ties: &self.ties, layout: &layout, themes, loops, answered: true };
        let sentences = composer.sentences(&selection.into_picks());
        Level {
            kind,
            title: part.title.clone(),
            start: within.first().map_or(0, |sentence| sentence.utf16.start),
            end: within.last().map_or(0, |sentence| sentence.utf16.end),
            source_words,
            text: layout.text(&sentences),
            sentences,
            children: Vec::new(),
        }
    }
}
