//! The third pass: the strong model words a map's steps, decisions, advice and failures as rules to act on.

use rustc_hash::FxHashMap;

use super::lines::{self, LINE, Pass, TEXT, entries, ground, list, object};
use crate::Result;
use crate::maps::knowledge::{KnowledgeItem, KnowledgeMap};
use crate::rewrite::caller::Caller;
use crate::rewrite::llm::Tier;

const RULES_PER_CALL: usize = 16;
const TASK: &str = r#"Turn each numbered line into a short instruction for someone who does this work, such as "If X, do Y." or "Do not Z, because W." Keep its conditions and add nothing. Reply with JSON only:
{"rules":[{"line": number, "text": string}]}"#;

fn advice(map: &mut KnowledgeMap) -> impl Iterator<Item = &mut KnowledgeItem> {
    let steps = map.processes.iter_mut().flat_map(|it| [&mut it.steps, &mut it.decision_points, &mut it.mistakes]);
    let choices = map.decisions.iter_mut().filter(|item| item.condition.is_some() || item.generated);
    let items = steps.chain([&mut map.recommendations, &mut map.failures]).flatten().chain(choices);
    // What was overturned must not become a rule, nor what its lead-in ("Never:") may reverse.
    items.filter(|item| item.overturned_by.is_none() && item.context.is_none())
}

pub async fn refine(caller: &Caller<'_>, map: &mut KnowledgeMap) -> Result<()> {
    let mut ids: Vec<_> = advice(map).map(|item| item.sentence).collect();
    ids.sort_unstable();
    ids.dedup();
    let text = lines::lines(caller, ids.into_iter().map(|id| (id, caller.standalone(id, &[])))).await?;
    let pass = Pass {
        tier: Tier::Strong,
        task: TASK,
        share: 1.2,
        overlap: 0,
        most_tokens: usize::MAX,
        most_lines: RULES_PER_CALL,
        schema: &|lines, _| object(&[("rules", &list(lines, &[LINE, ("text", TEXT)]))]),
    };
    let mut worded = FxHashMap::default();
    for answer in caller.fitting(async || pass.run(caller, &text).await).await?.unwrap_or_default() {
        let rules: Vec<_> = entries(&answer.json, "rules").iter().map(|rule| answer.statement(rule, "text")).collect();
        let grounded = ground(caller, &rules).await?.into_iter().flatten();
        worded.extend(grounded.filter(|rule| rule.wording.is_some()).map(|rule| (rule.id, rule)));
    }
    for item in advice(map) {
        if let Some(rule) = worded.get(&item.sentence) {
            rule.reword(item, caller);
        }
    }
    Ok(())
}
