//! What a fault means, whether another try can help, and what to tell the reader.

use super::LlmFailure;
use super::llm::{Cause, Fault};
use crate::Error;
use crate::analysis::phrases::shorten;

const FIRST_DELAY_MS: u32 = 500;
/// Nobody waits longer than this for a summary without being asked.
const LONGEST_WAIT_SECONDS: f64 = 60.0;
const MAX_DETAIL_CHARS: usize = 300;
/// Servers agree on no status or code for it, and some report it inside a stream that began well.
const OVERFLOW_SIGNS: [&str; 6] =
    ["context size", "context length", "context window", "context_length", "prompt is too long", "too many tokens"];

/// Why a plan stopped: the call itself failed, or only the model did.
pub enum Halt {
    Call(Error),
    Model(Fault),
}

pub type Planned<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Call(error)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Model(fault)
    }
}

impl Fault {
    pub(super) fn new(cause: Cause) -> Self {
        Self { cause, detail: String::new(), status: None, retry_after: None }
    }

    /// Reads the cause from the status and the server's words.
    pub(super) fn diagnosed(mut self) -> Self {
        let detail = self.detail.to_lowercase();
        self.cause = match self.status {
            Some(429) if detail.contains("insufficient_quota") => Cause::Rejected,
            Some(429) => Cause::RateLimited,
            Some(401 | 403) => Cause::Unauthorized,
            Some(413) => Cause::ContextOverflow,
            _ if OVERFLOW_SIGNS.iter().any(|sign| detail.contains(sign)) => Cause::ContextOverflow,
            Some(408 | 504) => Cause::Timeout,
            Some(500..) => Cause::ServerError,
            _ => self.cause,
        };
        self
    }

    /// Milliseconds to wait before trying again, if that can help. `failures` counts from 0.
    pub(super) fn delay(&self, failures: usize) -> Option<u32> {
        match self.cause {
            _ if self.is_about_the_reply() => Some(0),
            Cause::Timeout | Cause::RateLimited | Cause::ServerError | Cause::CutStream | Cause::Unreachable => {
                match self.retry_after {
                    Some(seconds) => (seconds <= LONGEST_WAIT_SECONDS).then_some((seconds * 1000.0).ceil() as u32),
                    None => Some(FIRST_DELAY_MS << failures.min(5)),
                }
            }
            _ => None,
        }
    }

    /// The model answered, but uselessly. It may do better on another text.
    pub(super) fn is_about_the_reply(&self) -> bool {
        matches!(self.cause, Cause::Malformed | Cause::Empty | Cause::LengthCapped)
    }

    /// The window that an overflow names: "the available context size (8192 tokens)".
    pub(super) fn stated_window(&self) -> Option<usize> {
        let detail = self.detail.to_lowercase();
        let (_, rest) = OVERFLOW_SIGNS.iter().find_map(|sign| detail.split_once(sign))?;
        rest.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() >= 3)?.parse().ok()
    }

    pub(super) fn failure(&self) -> LlmFailure {
        let (what, remedy) = match self.cause {
            Cause::Timeout => ("The LLM timed out", "Raise its `timeout`, or use a smaller model."),
            Cause::RateLimited => ("The LLM's server limits the rate", "Try again later, or lower `concurrency`."),
            Cause::ServerError => ("The LLM failed", "Look at its log, and try again."),
            Cause::CutStream => ("The LLM's reply was cut off", "Check that its server still runs, and try again."),
            Cause::Malformed => ("The LLM's reply is malformed", "Check its address, or use a stronger model."),
            Cause::Empty => ("The LLM's reply is empty", "Try again, or use another model."),
            Cause::LengthCapped => (
                "The LLM reached its length cap before it gave an answer",
                "Turn its reasoning off, or give it a larger `contextWindow`.",
            ),
            Cause::ContextOverflow => ("The text overflows the LLM's context window", "Give it a larger window."),
            Cause::Cors => (
                "The LLM's server does not allow this page's origin (CORS)",
                "Allow it there: OLLAMA_ORIGINS in Ollama, Enable CORS in LM Studio.",
            ),
            Cause::Unreachable => ("The LLM's server cannot be reached", "Start it, and check its address."),
            Cause::Unauthorized => ("The LLM's server refused access", "Check the key, and the origins it allows."),
            Cause::Rejected => ("The LLM refused the request", "Check its address and the model's name."),
            Cause::Unavailable => ("The LLM is not available", "Choose another one."),
        };
        let detail = self.detail.split_whitespace().collect::<Vec<_>>().join(" ");
        let details = [
            self.status.map(|status| format!("HTTP {status}")),
            self.retry_after.map(|seconds| format!("retry after {} s", seconds.ceil() as u64)),
            (!detail.is_empty()).then(|| shorten(detail.trim_end_matches('.'), MAX_DETAIL_CHARS)),
        ];
        let message = match details.into_iter().flatten().collect::<Vec<_>>().join("; ") {
            details if details.is_empty() => format!("{what}. {remedy}"),
            details => format!("{what}: {details}. {remedy}"),
        };
        LlmFailure { cause: self.cause, message }
    }
}
