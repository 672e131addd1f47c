//! The four kinds of summary of the web's Summarizer API, at its lengths.

use serde::Deserialize;

use super::layout::join_across;
use super::{Summarizer, SummaryOptions, SummarySentence};
use crate::analysis::Analysis;
use crate::document::count_words;
use crate::engine::Job;
use crate::{Result, markdown};

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct BriefOptions {
    #[serde(rename = "type")]
    kind: BriefType,
    format: BriefFormat,
    length: BriefLength,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum BriefType {
    #[default]
    KeyPoints,
    Tldr,
    Teaser,
    Headline,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum BriefFormat {
    #[default]
    Markdown,
    PlainText,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum BriefLength {
    #[default]
    Short,
    Medium,
    Long,
}

impl BriefOptions {
    /// In words for a headline, else in sentences.
    fn limit(self) -> usize {
        let limits = match self.kind {
            BriefType::KeyPoints => [3, 5, 7],
            BriefType::Tldr | BriefType::Teaser => [1, 3, 5],
            BriefType::Headline => [12, 17, 22],
        };
        limits[self.length as usize]
    }

    fn written(self, text: &str) -> String {
        match self.format {
            BriefFormat::Markdown => markdown::escape(text),
            BriefFormat::PlainText => text.to_owned(),
        }
    }

    fn line(self, sentence: &SummarySentence) -> String {
        self.written(&sentence.line())
    }

    fn points(self, sentences: &[SummarySentence]) -> String {
        let bullet = match self.format {
            BriefFormat::Markdown => '*',
            BriefFormat::PlainText => '•',
        };
        sentences.iter().map(|sentence| format!("{bullet} {}", self.line(sentence))).collect::<Vec<_>>().join("\n")
    }

    fn paragraph(self, sentences: &[SummarySentence]) -> String {
        let mut paragraph = String::new();
        for sentence in sentences {
            if !paragraph.is_empty() {
                join_across(&mut paragraph, sentence.gap_before);
            }
            paragraph.push_str(&self.line(sentence));
        }
        paragraph
    }
}

impl Summarizer {
    pub async fn brief(&self, analysis: &Analysis, options: &BriefOptions, job: Job<'_>) -> Result<String> {
        let limit = options.limit();
        let mut wanted = SummaryOptions { sentences: Some(limit as f64), ..Default::default() };
        if options.kind == BriefType::Teaser {
            // A teaser draws on the opening half, so that it does not give away how the text ends.
            let candidates = &analysis.candidates;
            wanted.exclude = candidates.iter().skip(limit.max(candidates.len() / 2)).copied().collect();
        }
        if options.kind == BriefType::Headline {
            if let Some(title) = analysis.document.title.as_ref().filter(|title| count_words(title) <= limit) {
                return Ok(options.written(title));
            }
            // The best sentence, cut if need be, says more than the best of those that happen to be short.
            wanted.sentences = Some(1.0);
            let best = self.summarize(analysis, &wanted, job).await?;
            let kept = |id: &usize| best.sentences.iter().any(|sentence| sentence.passage.id == *id);
            let exclude = (0..analysis.document.sentences.len()).filter(|id| !kept(id)).collect();
            wanted = SummaryOptions { words: Some(limit as f64), exclude, ..Default::default() };
        }
        let summary = self.summarize(analysis, &wanted, job).await?;
        Ok(match options.kind {
            BriefType::KeyPoints => options.points(&summary.sentences),
            BriefType::Headline => options.written(&summary.text),
            BriefType::Tldr | BriefType::Teaser => options.paragraph(&summary.sentences),
        })
    }
}
