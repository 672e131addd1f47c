//! Encoder vectors by text, in memory and within a bound.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::embed::TextRole;

/// Holds a novel's sentences.
const GENERATION_BYTES: usize = 14 << 20;

type Generation = FxHashMap<(TextRole, String), Rc<[f32]>>;

/// When the young generation is full it replaces the old one, so what was not used since then is dropped.
#[derive(Default)]
pub struct VectorCache {
    young: Generation,
    young_bytes: usize,
    old: Generation,
}

impl VectorCache {
    pub fn get(&mut self, role: TextRole, text: &str) -> Option<Rc<[f32]>> {
        let key = (role, text.to_owned());
        if let Some(vector) = self.young.get(&key) {
            return Some(vector.clone());
        }
        let vector = self.old.remove(&key)?;
        self.insert(role, text, vector.clone());
        Some(vector)
    }

    pub fn insert(&mut self, role: TextRole, text: &str, vector: Rc<[f32]>) {
        if self.young_bytes >= GENERATION_BYTES {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += text.len() + size_of_val(&*vector);
        self.young.insert((role, text.to_owned()), vector);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_is_in_use_and_drops_the_rest() {
        let megabyte: Rc<[f32]> = vec![0.0; 1 << 18].into();
        let mut cache = VectorCache::default();
        for index in 0..100 {
            cache.insert(TextRole::Passage, &index.to_string(), megabyte.clone());
            assert!(cache.get(TextRole::Passage, "0").is_some());
        }
        assert!(cache.get(TextRole::Passage, "1").is_none());
        assert!(cache.get(TextRole::Query, "0").is_none());
        assert!(cache.young.len() + cache.old.len() <= 2 * (GENERATION_BYTES >> 20));
    }
}
