//! Text to vectors.

mod tokenizer;
mod vectors;

use serde::{Deserialize, Serialize};

pub use tokenizer::Tokenizer;
pub use vectors::Vectors;

/// Some models take a different prefix for a question than for the text that answers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TextRole {
    Passage,
    Query,
}
