//! What a caller asks for and gets.

use serde::{Deserialize, Serialize};

use super::ties::headings::as_lead;
use crate::document::{Passage, SourceInfo, TextKind};

/// At most one of `words`, `sentences`, `ratio` and `tokens`; with none, the length follows the document.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct SummaryOptions {
    pub words: Option<f64>,
    pub sentences: Option<f64>,
    /// A share of the document's words, above 0 and at most 1.
    pub ratio: Option<f64>,
    pub tokens: Option<f64>,
    pub query: Option<String>,
    pub method: Method,
    /// Ids of sentences to keep.
    pub pin: Vec<usize>,
    /// The length grows, if it must, to hold the pins and what they need.
    pub stretch: bool,
    /// Ids of sentences to leave out.
    pub exclude: Vec<usize>,
    /// Ids of sections to leave out, with their subsections.
    pub exclude_sections: Vec<usize>,
    /// Parts of the default method to switch off, in order to measure what they add.
    pub without: Vec<Ablation>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Ablation {
    Themes,
    Loops,
    Coverage,
    /// Sentences bring no others along, and repeats are not skipped.
    Ties,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Default,
    Published,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SummaryFormat {
    Text,
    /// In the document's order.
    Markdown,
    /// Markdown, grouped into themes, chains and detail.
    Grouped,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub text: String,
    pub sentences: Vec<SummarySentence>,
    pub themes: Vec<SummaryTheme>,
    pub loops: Vec<SummaryLoop>,
    /// The sections that contributed nothing.
    pub omitted_sections: Vec<OmittedSection>,
    /// Present when there was a query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// What the reader should know about this summary, such as that its one sentence was cut.
    pub notices: Vec<String>,
    pub sources: Vec<SourceInfo>,
    pub stats: SummaryStats,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SummarySentence {
    #[serde(flatten)]
    pub passage: Passage,
    /// `text` as a reader should see it: on one line, without markup or transcription marks.
    pub display: String,
    pub role: Role,
    /// Why it was kept, in a reader's words.
    pub reason: String,
    pub section: usize,
    pub block: usize,
    /// Text was left out between the previous sentence and this one.
    pub gap_before: bool,
    /// It leans on a sentence that is not in the summary.
    pub dangling: bool,
    /// The ids of the sentences in the summary that it must be read with.
    pub needs: Vec<usize>,
    /// A remark that must be shown with it, such as "1 of 3 items".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The headings that must be shown with it, such as "Do not" or "3.0 › Removed".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
}

impl SummarySentence {
    /// As it must read when it stands by itself: after its heading and its speaker, and before its note.
    pub fn line(&self) -> String {
        let speaker = self.passage.locator.speaker.as_ref().map(|name| format!("{name}:"));
        let note = self.note.as_ref().map(|note| format!("({note})"));
        let parts = [self.heading.as_deref().map(as_lead), speaker, Some(self.display.clone()), note];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Theme,
    Loop,
    Detail,
    Context,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SummaryTheme {
    pub label: String,
    /// The id of its best sentence.
    pub peak: usize,
    pub sentences: Vec<usize>,
    pub persistence: f32,
    pub kept: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SummaryLoop {
    pub sentences: Vec<usize>,
    pub persistence: f32,
    pub kept: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OmittedSection {
    pub id: usize,
    pub title: String,
    pub start: usize,
    pub end: usize,
    pub words: usize,
    /// The sentence to pin in order to cover it.
    pub best: Passage,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub found: bool,
    /// The query's words that the text lacks. When `found`, not those for which it has a kindred word.
    pub missing_words: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SummaryStats {
    pub words: usize,
    pub sentences: usize,
    pub source_words: usize,
    pub source_sentences: usize,
    /// The share of the sentences that the encoder saw.
    pub encoded_share: f32,
    /// No sentence fitted, so the best one was cut at a word.
    pub truncated: bool,
    pub method: Method,
    pub kind: TextKind,
    pub language: String,
}
