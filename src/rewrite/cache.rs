//! Finished replies, kept in memory with their document so that a second try resumes.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::prompts::Prompt;

/// By [`key`]. It has no limit: a plan that outgrew one would lose each reply just before it asked for it again.
pub type ReplyCache = RefCell<FxHashMap<u64, String>>;

pub fn key(model: &str, prompt: &Prompt) -> u64 {
    let mut hasher = DefaultHasher::new();
    (model, &prompt.user).hash(&mut hasher);
    hasher.finish()
}
