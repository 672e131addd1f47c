//! What a caller asks for and gets.

use serde::{Deserialize, Serialize};

use super::llm::Cause;
use crate::document::Passage;
use crate::summary::Summary;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct StrategyOptions {
    pub strategy: Strategy,
    /// `hybrid`: the share of the document that the model is given. By default, twice the length asked for.
    pub extract_ratio: Option<f64>,
    /// `recursive` and `tree`: the most tokens in a chunk. By default 4,000, or what the window holds.
    pub chunk_tokens: Option<usize>,
    /// `recursive`: the tokens that a chunk repeats from the one before. By default 200.
    pub overlap_tokens: Option<usize>,
    /// `recursive`: the most passes, the last included. By default 5.
    pub max_iterations: Option<usize>,
    /// `tree`: the most summaries that one call combines. By default 4.
    pub branching: Option<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Glosa extracts, and the model rewords.
    #[default]
    Hybrid,
    /// The model shortens overlapping chunks, again and again.
    Recursive,
    /// The model sums up chunks, and then groups of summaries.
    Tree,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Rewrite {
    /// The rewording; after a `failure`, the extractive summary's text.
    pub text: String,
    pub sentences: Vec<RewriteSentence>,
    /// The themes of `extractive` that no sentence speaks of.
    pub dropped_themes: Vec<DroppedTheme>,
    pub strategy: Strategy,
    /// One entry a pass.
    pub history: Vec<Compression>,
    /// With `tree`, the summaries below the root: the leaves first.
    pub levels: Vec<Vec<TreeNode>>,
    /// The summary that the same options give without a model.
    pub extractive: Summary,
    #[serde(flatten)]
    pub report: LlmReport,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RewriteSentence {
    pub text: String,
    pub status: SentenceStatus,
    /// The source sentences that it rests on, the closest first.
    pub sources: Vec<Passage>,
    /// Counted from 0.
    pub paragraph: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum SentenceStatus {
    /// The model's wording, which the source supports.
    Supported,
    /// The model's second wording, which the source supports.
    Corrected,
    /// The source's own sentence.
    Quoted,
    /// The model's wording, which was not or could not be checked.
    Unverified,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DroppedTheme {
    pub label: String,
    /// The sentence that stands for it in the extractive summary.
    pub passage: Passage,
}

/// One pass over the text. Tokens are cautious estimates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub calls: usize,
    pub input_tokens: usize,
    pub output_tokens: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TreeNode {
    pub text: String,
    pub sentences: Vec<RewriteSentence>,
    /// The part of the document that it sums up, in UTF-16 units.
    pub start: usize,
    pub end: usize,
}

/// How the work with the model went.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LlmReport {
    pub usage: Usage,
    /// What the model wrote and the source does not support. None of it is in the result.
    pub rejected: Vec<Rejection>,
    /// What the reader should know, the message of a `failure` included.
    pub notices: Vec<String>,
    /// Why the model's work is missing. The same call again resumes where this one stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<LlmFailure>,
}

/// Tokens are the model's own count where it gives one, else cautious estimates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Requests sent, retries included.
    pub calls: usize,
    pub retries: usize,
    /// Requests that an earlier reply answered.
    pub cached: usize,
    pub input_tokens: usize,
    pub output_tokens: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rejection {
    pub text: String,
    pub problem: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LlmFailure {
    pub cause: Cause,
    /// Names the cause and the remedy.
    pub message: String,
}
