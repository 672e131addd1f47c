//! Lists: an item means little without the sentence that introduces it, and a few items pass for all.

use crate::document::{BlockKind, Document, SentenceId};

pub struct List {
    pub lead_in: Option<SentenceId>,
    /// The blocks that are its own items, without those nested in them.
    pub items: Vec<usize>,
}

pub struct Lists {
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
            let introduced = deeper && before.kind.is_prose() && introduces(&document.clean_text(lead_in));
            let has_second_item = || blocks.get(index + 1).is_some_and(|next| next.kind == BlockKind::ListItem);
            if introduced || (open.is_empty() && before.kind != BlockKind::ListItem && has_second_item()) {
                open.push((lists.len(), block.level));
                lists.push(List { lead_in: introduced.then_some(lead_in), items: Vec::new() });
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
