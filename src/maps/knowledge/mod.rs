//! The knowledge map: what a text defines, claims, decides and demands, in its own sentences.

mod chunks;
mod item;
mod types;

pub use chunks::{CHUNK_TOKENS, chunk_of, chunks};
pub use types::*;
