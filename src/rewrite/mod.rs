//! Optional rewording by a language model, with every sentence checked against the source.

pub mod llm;
mod types;
pub mod verify;

pub use types::*;
