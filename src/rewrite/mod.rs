//! Optional rewording by a language model, with every sentence checked against the source.

mod cache;
mod caller;
mod fault;
mod fit;
pub mod llm;
pub mod maps;
mod pieces;
mod plan;
mod prompts;
mod reply;
mod settle;
mod summary;
mod types;
pub mod verify;

pub use cache::ReplyCache;
pub use caller::Caller;
pub use summary::Assignment;
pub use types::*;
