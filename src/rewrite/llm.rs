//! The one thing that the core asks of a language model.

use serde::{Deserialize, Serialize};

use crate::engine::Pending;

pub trait Llm {
    /// Sends one request, once. Only an abort or a bug of the host is an `Err`.
    fn generate<'a>(&'a self, request: &'a LlmRequest) -> Pending<'a, LlmReply>;
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LlmSetup {
    pub cheap: LlmProfile,
    pub strong: LlmProfile,
    pub verify: Option<bool>,
    pub retries: Option<usize>,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LlmProfile {
    /// Tells this model's cached replies from another's.
    pub id: String,
    pub context_window: usize,
    pub concurrency: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Reads the chunks.
    Cheap,
    /// Writes what the reader sees.
    Strong,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LlmRequest {
    pub tier: Tier,
    pub system: String,
    pub user: String,
    pub max_tokens: usize,
    pub temperature: f64,
    /// A JSON Schema that the reply must follow, as JSON.
    pub schema: Option<String>,
    /// Which part of the final text the reply is, if the reader should see it arrive.
    pub part: Option<usize>,
    /// Milliseconds to wait before sending it.
    pub delay: u32,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct LlmReply {
    pub text: String,
    /// It stopped at `maxTokens`.
    pub capped: bool,
    pub input_tokens: Option<usize>,
    pub output_tokens: Option<usize>,
    pub fault: Option<Fault>,
}

/// What a client saw go wrong.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    pub cause: Cause,
    /// The server's or the platform's own words.
    pub detail: String,
    /// The HTTP status, which says more than the cause `rejected`.
    #[serde(default)]
    pub status: Option<u16>,
    /// In seconds.
    #[serde(default)]
    pub retry_after: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Timeout,
    RateLimited,
    ServerError,
    CutStream,
    Malformed,
    Empty,
    LengthCapped,
    ContextOverflow,
    Cors,
    Unreachable,
    Unauthorized,
    Rejected,
    Unavailable,
}
