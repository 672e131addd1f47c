//! The first pass: the cheap model lists what each chunk holds.

use rustc_hash::FxHashSet;

use super::lines::{self, LINE, Pass, TEXT, entries, ground, list, object};
use super::{Grounded, list_of};
use crate::analysis::phrases::shorten;
use crate::maps::knowledge::{CHUNK_TOKENS, KnowledgeCategory, KnowledgeItem, KnowledgeMap, Process, chunk_of};
use crate::rewrite::caller::Caller;
use crate::rewrite::fault::Planned;
use crate::rewrite::llm::Tier;
use crate::rewrite::pieces::{is_content, spoken};

const OVERLAP_TOKENS: usize = 500;
const MAX_NAME_CHARS: usize = 60;
const KINDS: [(&str, KnowledgeCategory); 9] = [
    ("claim", KnowledgeCategory::Claims),
    ("decision", KnowledgeCategory::Decisions),
    ("advice", KnowledgeCategory::Recommendations),
    ("failure", KnowledgeCategory::Failures),
    ("insight", KnowledgeCategory::Insights),
    ("metaphor", KnowledgeCategory::Metaphors),
    ("change", KnowledgeCategory::Changes),
    ("quote", KnowledgeCategory::Quotes),
    ("reference", KnowledgeCategory::References),
];
const TASK: &str = r#"List what is worth knowing in these numbered lines. Reply with JSON only:
{"summary":[{"line": number, "text": string}], "items":[{"line": number, "kind": string, "text": string}], "processes":[{"name": string, "steps":[{"line": number, "text": string}]}]}
Each "text" is one short sentence that states what its "line" says. "summary" gives the main points. "kind" is claim, decision, advice, failure, insight, metaphor, change (over time), quote or reference. "processes" are step-by-step procedures. Leave a list empty if the lines hold nothing for it."#;

#[derive(Default)]
pub struct Extraction {
    pub summaries: Vec<Grounded>,
    pub items: Vec<(&'static str, KnowledgeCategory, Grounded)>,
    processes: Vec<(String, Vec<Grounded>)>,
}

fn schema(lines: usize, _groups: usize) -> String {
    let kind = format!(r#"{{"type":"string","enum":{:?}}}"#, KINDS.map(|(name, _)| name));
    let steps = list(lines.min(8), &[LINE, ("text", TEXT)]);
    object(&[
        ("summary", &list(lines.div_ceil(10).min(3), &[LINE, ("text", TEXT)])),
        ("items", &list(lines.div_ceil(2).min(16), &[LINE, ("kind", &kind), ("text", TEXT)])),
        ("processes", &list(lines.div_ceil(20).min(2), &[("name", TEXT), ("steps", &steps)])),
    ])
}

pub async fn extract(caller: &Caller<'_>) -> Planned<Extraction> {
    let document = &*caller.analysis.document;
    let ids = (0..document.sentences.len()).filter(|&id| is_content(document, id));
    let text = lines::lines(caller, ids.map(|id| (id, spoken(document, id)))).await?;
    let pass = Pass {
        tier: Tier::Cheap,
        task: TASK,
        share: 0.4,
        overlap: OVERLAP_TOKENS,
        most_tokens: CHUNK_TOKENS,
        most_lines: usize::MAX,
        schema: &schema,
    };
    let mut found = Extraction::default();
    // Chunks overlap, so a sentence can come twice, in other words or as another kind.
    let (mut listed, mut worded) = (FxHashSet::default(), FxHashSet::default());
    for answer in pass.run(caller, &text).await? {
        let grounded = async |entries: &[serde_json::Value]| {
            ground(caller, &entries.iter().map(|entry| answer.statement(entry, "text")).collect::<Vec<_>>()).await
        };
        found.summaries.extend(grounded(entries(&answer.json, "summary")).await?.into_iter().flatten());
        let items = entries(&answer.json, "items");
        for (entry, item) in items.iter().zip(grounded(items).await?) {
            let kind = KINDS.into_iter().find(|(name, _)| lines::text(entry, "kind").to_lowercase().starts_with(name));
            let (Some((name, category)), Some(mut item)) = (kind, item) else { continue };
            if matches!(category, KnowledgeCategory::Quotes | KnowledgeCategory::References) {
                item.wording = None;
            }
            let words = item.wording.as_deref().unwrap_or(document.sentence_text(item.id)).to_lowercase();
            if listed.insert(item.id) && worded.insert(words) {
                found.items.push((name, category, item));
            }
        }
        for process in entries(&answer.json, "processes") {
            let steps = grounded(entries(process, "steps")).await?.into_iter().flatten().collect();
            found.processes.push((lines::text(process, "name"), steps));
        }
    }
    Ok(found)
}

impl Extraction {
    pub fn add_to(&self, map: &mut KnowledgeMap, caller: &Caller<'_>) {
        let mut summaries = vec![Vec::new(); map.chunks.len()];
        for point in self.summaries.iter().filter(|point| point.wording.is_some()) {
            point.add_to(&mut summaries[chunk_of(&map.chunks, point.id)], caller, &map.chunks);
        }
        for (chunk, summary) in map.chunks.iter_mut().zip(summaries).filter(|(_, summary)| !summary.is_empty()) {
            chunk.summary = summary;
        }
        for (_, category, item) in &self.items {
            let (list, chunks) = list_of(map, *category);
            item.add_to(list, caller, chunks);
        }
        self.processes.iter().for_each(|(name, steps)| add_process(map, caller, name, steps));
    }
}

/// One that shares a step with a known process is that process, seen from another chunk.
fn add_process(map: &mut KnowledgeMap, caller: &Caller<'_>, name: &str, found: &[Grounded]) {
    let document = &*caller.analysis.document;
    // What is listed as not to be done is no procedure.
    if found.iter().any(|step| caller.ties.reversal(document, step.id).is_some_and(|it| it.bans)) {
        return;
    }
    let is_step = |known: &Process, id| known.steps.binary_search_by_key(&id, |step| step.sentence).is_ok();
    let known = map.processes.iter().position(|known| found.iter().any(|step| is_step(known, step.id)));
    let mut steps = known.map_or_else(Vec::new, |at| std::mem::take(&mut map.processes[at].steps));
    found.iter().for_each(|step| step.add_to(&mut steps, caller, &map.chunks));
    let steps: Vec<_> = steps.into_iter().map(KnowledgeItem::into_step).collect();
    if let Some(at) = known {
        map.processes[at].steps = steps;
    } else if let [first, _, ..] = &steps[..] {
        let item = KnowledgeItem::new(document, first.sentence..first.sentence + 1, first.chunk);
        let fallback = || shorten(item.section.as_deref().unwrap_or(item.shown()), MAX_NAME_CHARS);
        let name = if lines::is_name(document, name) { name.to_owned() } else { fallback() };
        let at = map.processes.partition_point(|other| other.item.start < item.start);
        map.processes.insert(at, Process { name, item, steps, decision_points: Vec::new(), mistakes: Vec::new() });
    }
}
