//! Text to vectors.

#[cfg(feature = "encoder")]
mod encoder;
#[cfg(feature = "analysis")]
mod table;
mod tokenizer;
mod vectors;

use serde::{Deserialize, Serialize};

#[cfg(feature = "encoder")]
pub use encoder::{Encoder, EncoderKernel, EncoderSettings, Pooling};
#[cfg(feature = "analysis")]
pub use table::TokenTable;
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
