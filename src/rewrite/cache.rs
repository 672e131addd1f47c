//! Finished replies, kept in memory with their document so that a second try resumes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::prompts::Prompt;

/// More than any one plan asks for, on a text at the size limit and with the default window.
const MAX_REPLIES: usize = 4_096;

#[derive(Default)]
pub struct ReplyCache(RefCell<VecDeque<(u64, String)>>);

pub(super) fn key(model: &str, prompt: &Prompt) -> u64 {
    let mut hasher = DefaultHasher::new();
    (model, &prompt.user).hash(&mut hasher);
    hasher.finish()
}

impl ReplyCache {
    pub(super) fn get(&self, key: u64) -> Option<String> {
        self.0.borrow().iter().find(|(known, _)| *known == key).map(|(_, reply)| reply.clone())
    }

    pub(super) fn insert(&self, key: u64, reply: String) {
        let mut replies = self.0.borrow_mut();
        if replies.len() == MAX_REPLIES {
            replies.pop_front();
        }
        replies.push_back((key, reply));
    }
}
