//! Lists that a sentence introduces: their items mean little without it, and it promises all of them.

use crate::document::{BlockKind, Document, SentenceId};

pub struct List {
    pub lead_in: SentenceId,
    /// The blocks that are its own items, without those nested in them.
    pub items: Vec<usize>,
}

pub struct Lists {
    /// In the order of their lead-ins.
    pub lists: Vec<List>,
    /// For each block, the innermost list that it is part of.
    pub of_block: Vec<Option<usize>>,
}

impl Lists {
    pub fn new(document: &Document) -> Self {
        let blocks = &document.blocks;
        let mut lists: Vec<List> = Vec::new();
        let mut of_block = vec![None; blocks.len()];
        // The lists that enclose the current block, each with the depth of its items.
        let mut open: Vec<(usize, u8)> = Vec::new();
        for (index, pair) in (1..).zip(blocks.windows(2)) {
            let (before, block) = (&pair[0], &pair[1]);
            if block.kind != BlockKind::ListItem || block.source != before.source {
                open.clear();
                continue;
            }
            open.retain(|&(_, depth)| depth <= block.level);
            let lead_in = before.sentences.end - 1;
            let deeper = before.kind != BlockKind::ListItem || before.level < block.level;
            if deeper && before.kind.is_prose() && introduces(&document.clean_text(lead_in)) {
                open.push((lists.len(), block.level));
                lists.push(List { lead_in, items: Vec::new() });
            }
            if let Some(&(list, depth)) = open.last() {
                of_block[index] = Some(list);
                if depth == block.level {
                    lists[list].items.push(index);
                }
            }
        }
        Self { lists, of_block }
    }
}

/// Whether a sentence breaks off to announce what follows.
pub fn announces(sentence: &str) -> bool {
    let sentence = sentence.trim_end();
    sentence.ends_with([':', '：']) && !sentence.ends_with(" and:") && !sentence.ends_with(" or:")
}

fn introduces(sentence: &str) -> bool {
    let sentence = sentence.trim_end();
    announces(sentence)
        || sentence.ends_with(|c: char| c.is_lowercase() || matches!(c, '—' | ','))
        || ["the following", "as follows", "these steps"].iter().any(|phrase| sentence.contains(phrase))
}
