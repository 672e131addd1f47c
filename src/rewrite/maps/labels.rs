//! Short labels for the leaves of a mind map.

use rustc_hash::FxHashMap;

use super::lines::{self, LINE, Pass, TEXT, entries, ground, list, object};
use crate::Result;
use crate::document::{SentenceId, count_words};
use crate::maps::mind::{MindMap, MindNode};
use crate::rewrite::LlmReport;
use crate::rewrite::caller::Caller;
use crate::rewrite::llm::Tier;

const LABELS_PER_CALL: usize = 16;
const MAX_LABEL_WORDS: usize = 10;
const TASK: &str = r#"Shorten each numbered line to a headline of at most 8 words that keeps its point. Reply with JSON only:
{"labels":[{"line": number, "text": string}]}"#;

/// A leaf keeps its own label unless its sentence supports the new one, and no sibling has that.
pub async fn reword_labels(caller: Caller<'_>, map: &mut MindMap) -> Result<LlmReport> {
    let leaves = map.root.descendants().filter(|node| node.children.is_empty() && node.id != 0);
    let text = lines::lines(&caller, leaves.map(|leaf| (leaf.best, caller.standalone(leaf.best, &[])))).await?;
    let pass = Pass {
        tier: Tier::Cheap,
        task: TASK,
        share: 0.8,
        overlap: 0,
        most_tokens: usize::MAX,
        most_lines: LABELS_PER_CALL,
        schema: &|lines, _| object(&[("labels", &list(lines, &[LINE, ("text", TEXT)]))]),
    };
    let mut labels = FxHashMap::default();
    for answer in caller.fitting(async || pass.run(&caller, &text).await).await?.unwrap_or_default() {
        let written = entries(&answer.json, "labels").iter().map(|label| answer.statement(label, "text"));
        let short: Vec<_> = written.filter(|label| is_short(&label.text)).collect();
        for label in ground(&caller, &short).await?.into_iter().flatten() {
            labels.extend(label.wording.map(|wording| (label.id, wording)));
        }
    }
    relabel(&mut map.root, &labels);
    if !caller.verifies() {
        caller.notice("The labels were not checked against the source.".into());
    }
    caller.finish().await
}

/// Each Han character counts as a word, and two of them say as much as one.
fn is_short(label: &str) -> bool {
    label.split(' ').count() <= MAX_LABEL_WORDS && count_words(label) <= 2 * MAX_LABEL_WORDS
}

fn relabel(node: &mut MindNode, labels: &FxHashMap<SentenceId, String>) {
    for at in 0..node.children.len() {
        let child = &node.children[at];
        let label = labels.get(&child.best).filter(|_| child.children.is_empty());
        let label = label.map(|label| label.trim_end_matches(['.', '。']));
        match label.filter(|&label| node.children.iter().all(|sibling| sibling.label != label)) {
            Some(label) => node.children[at].label = label.to_owned(),
            None => relabel(&mut node.children[at], labels),
        }
    }
}
