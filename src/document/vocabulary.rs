//! Quick look-ups of words.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

/// A fixed list of short lower-case words or phrases, written with `|` between them.
pub struct WordList {
    written: &'static str,
    words: OnceLock<FxHashSet<&'static str>>,
}

impl WordList {
    pub const fn new(written: &'static str) -> Self {
        Self { written, words: OnceLock::new() }
    }

    /// Whatever the case of `word`.
    pub fn contains(&self, word: &str) -> bool {
        let words = self.words.get_or_init(|| self.written.split('|').collect());
        word.len() <= 64 && words.contains(word.to_lowercase().as_str())
    }
}

/// A map from words. Most fit in an integer, which is compared without following a pointer.
#[derive(Default)]
pub struct WordMap<T> {
    short: FxHashMap<(u64, u64), T>,
    long: FxHashMap<Box<str>, T>,
}

impl<T: Copy> WordMap<T> {
    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    pub fn get(&self, word: &str) -> Option<T> {
        packed(word).map_or_else(|| self.long.get(word), |key| self.short.get(&key)).copied()
    }

    pub fn insert(&mut self, word: &str, value: T) {
        match packed(word) {
            Some(key) => self.short.insert(key, value),
            None => self.long.insert(word.into(), value),
        };
    }
}

/// A word of up to 15 bytes and its length, read as its first and last bytes, which may overlap.
fn packed(word: &str) -> Option<(u64, u64)> {
    let bytes = word.as_bytes();
    let (first, last) = match bytes.len() {
        8..16 => (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?) >> 8),
        4..8 => (u32::from_le_bytes(*bytes.first_chunk()?).into(), u32::from_le_bytes(*bytes.last_chunk()?).into()),
        1..4 => (u64::from(bytes[0]) << 8 | u64::from(bytes[bytes.len() / 2]), bytes[bytes.len() - 1].into()),
        _ => return None,
    };
    Some((first, last << 8 | bytes.len() as u64))
}
