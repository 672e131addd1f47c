//! What a caller gets. `www/lib/knowledge-map.schema.json` describes the same shapes.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::document::{Locator, SentenceId, SourceInfo, TextKind};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KnowledgeMap {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// ISO 639-1.
    pub language: String,
    pub kind: TextKind,
    /// What the reader should know, such as that some lists were not looked for.
    pub notices: Vec<String>,
    /// The length of each list. One that was not looked for has none.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Partial<Record<KnowledgeCategory, number>>"))]
    pub counts: BTreeMap<KnowledgeCategory, usize>,
    pub overview: Vec<KnowledgeItem>,
    /// The most central first. Every other list is in the document's order.
    pub concepts: Vec<Concept>,
    pub claims: Vec<KnowledgeItem>,
    pub processes: Vec<Process>,
    pub decisions: Vec<KnowledgeItem>,
    pub recommendations: Vec<KnowledgeItem>,
    pub obligations: Vec<KnowledgeItem>,
    pub deadlines: Vec<KnowledgeItem>,
    pub amounts: Vec<KnowledgeItem>,
    pub actions: Vec<KnowledgeItem>,
    pub failures: Vec<KnowledgeItem>,
    pub insights: Vec<KnowledgeItem>,
    pub metaphors: Vec<KnowledgeItem>,
    pub changes: Vec<KnowledgeItem>,
    pub quotes: Vec<KnowledgeItem>,
    pub references: Vec<KnowledgeItem>,
    /// Only an LLM finds these.
    pub patterns: Vec<ExpertisePattern>,
    pub index: Vec<Topic>,
    pub chunks: Vec<Chunk>,
    pub sources: Vec<SourceInfo>,
}

/// The name of one of a map's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, VariantArray)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum KnowledgeCategory {
    Concepts,
    Claims,
    Processes,
    Decisions,
    Recommendations,
    Obligations,
    Deadlines,
    Amounts,
    Actions,
    Failures,
    Insights,
    Metaphors,
    Changes,
    Quotes,
    References,
    Patterns,
}

/// One sentence, or a few that belong together.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct KnowledgeItem {
    /// The document's text from `start` to `end`, in UTF-16 units.
    pub text: String,
    /// What to show instead, where that differs: `text` on one line and without markup, or an LLM's wording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
    /// `display` is an LLM's wording, and `text` its evidence.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub generated: bool,
    /// What must be read first: the lead-in of its list, a heading such as "Do not", or the sentence that it refers to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    /// Who is to act, in the text's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// The time limit, in the text's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
    /// The case in which it applies, such as "If the check is returned".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// It says what not to do.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub forbids: bool,
    /// The sums, links or citations for which it is listed, as written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
    /// The later sentence that overturns it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overturned_by: Option<Box<KnowledgeItem>>,
    /// The id of its first sentence.
    pub sentence: usize,
    pub start: usize,
    pub end: usize,
    pub chunk: usize,
    /// The heading that it stands under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    pub locator: Locator,
}

/// A term, with the sentence that defines it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Concept {
    pub name: String,
    #[serde(flatten)]
    pub item: KnowledgeItem,
    /// How many sentences name it, and the ids of their chunks.
    pub mentions: usize,
    pub chunks: Vec<usize>,
    pub related: Vec<Relation>,
}

/// Another concept or a topic of the index, with a sentence that names both.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Relation {
    pub name: String,
    #[serde(flatten)]
    pub item: KnowledgeItem,
}

/// Its own passage is the sentence or heading that introduces it, or else its first step.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Process {
    pub name: String,
    #[serde(flatten)]
    pub item: KnowledgeItem,
    /// In order; at least two.
    pub steps: Vec<KnowledgeItem>,
    pub decision_points: Vec<KnowledgeItem>,
    pub mistakes: Vec<KnowledgeItem>,
}

/// What experts do differently, in `display`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ExpertisePattern {
    #[serde(flatten)]
    pub item: KnowledgeItem,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub novice_mistake: Option<String>,
    /// What bridges the gap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insight: Option<String>,
}

/// An entry of the index, with the sentence that says most about it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Topic {
    pub name: String,
    #[serde(flatten)]
    pub item: KnowledgeItem,
    /// How many sentences name it, and the ids of their chunks.
    pub mentions: usize,
    pub chunks: Vec<usize>,
    /// For each of `chunks`, the id of the first sentence there that names it.
    pub first_mentions: Vec<usize>,
}

/// About 4,000 tokens of one source, cut at a heading, else at a topic or a paragraph. Chunks leave no gaps.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Chunk {
    /// Its index.
    pub id: usize,
    pub title: String,
    pub start: usize,
    pub end: usize,
    /// A cautious estimate.
    pub tokens: usize,
    /// An index into `sources`.
    pub source: usize,
    pub locator: Locator,
    /// Its weightiest sentences, in order.
    pub summary: Vec<KnowledgeItem>,
    #[serde(skip)]
    pub sentences: Range<SentenceId>,
}

impl KnowledgeItem {
    pub fn shown(&self) -> &str {
        self.display.as_deref().unwrap_or(&self.text)
    }
}
