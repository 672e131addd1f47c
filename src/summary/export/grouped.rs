//! Markdown that sorts a summary by why its sentences were kept: themes, chains of reasoning, detail.

use petgraph::unionfind::UnionFind;

use super::{Page, in_one_line};
use crate::Result;
use crate::engine::Pace;
use crate::summary::ties::headings::as_lead;
use crate::summary::{Role, Summary, SummarySentence};

/// Sentences that must be read together, in order.
type Unit = Vec<SummarySentence>;

pub async fn write(page: &mut Page<'_>, summary: &Summary, pace: &Pace<'_>) -> Result<()> {
    let stats = &summary.stats;
    let shorter = 100 - (100 * stats.words as u64 / stats.source_words.max(1) as u64).min(100);
    let shorter = shorter.min(99);
    page.heading(
        2,
        &format!("Summary ({} of {} sentences, {shorter}% shorter)", stats.sentences, stats.source_sentences),
    );
    let mut units = units(summary, pace).await?;
    let has = |unit: &Unit, role: Role| unit.iter().any(|sentence| sentence.role == role);
    let in_loop = |unit: &Unit| {
        let mut kept = summary.loops.iter().filter(|cycle| cycle.kept);
        has(unit, Role::Loop)
            && kept.any(|cycle| unit.iter().any(|sentence| cycle.sentences.contains(&sentence.passage.id)))
    };
    let chains: Vec<Unit> = units.extract_if(.., |unit| in_loop(unit)).collect();
    let themes: Vec<Unit> = units.extract_if(.., |unit| has(unit, Role::Theme)).collect();
    let detail = if summary.answer.is_some() { "Passages" } else { "Supporting detail" };
    for (title, group) in [("Core themes", themes), ("Chains of reasoning", chains), (detail, units)] {
        if !group.is_empty() {
            page.heading(3, title);
            let mut items = Vec::new();
            for unit in &group {
                items.push(item(page, summary, unit, pace).await?);
            }
            page.parts.push(items.join("\n"));
        }
    }
    Ok(())
}

/// Sorting must not part a claim from its correction, nor the steps of a loop.
async fn units(summary: &Summary, pace: &Pace<'_>) -> Result<Vec<Unit>> {
    let sentences = &summary.sentences;
    let place = |id: &usize| sentences.binary_search_by_key(id, |sentence| sentence.passage.id).ok();
    let mut sets = UnionFind::<usize>::new(sentences.len());
    for (here, sentence) in sentences.iter().enumerate() {
        sentence.needs.iter().filter_map(place).for_each(|there| _ = sets.union(here, there));
    }
    for cycle in summary.loops.iter().filter(|cycle| cycle.kept) {
        let steps: Vec<usize> = cycle.sentences.iter().filter_map(place).collect();
        if steps.iter().any(|&step| sentences[step].role == Role::Loop) {
            steps.windows(2).for_each(|pair| _ = sets.union(pair[0], pair[1]));
        }
    }
    let mut units: Vec<Unit> = vec![Vec::new(); sentences.len()];
    for (sentence, set) in sentences.iter().zip(sets.into_labeling()) {
        let gap_before = units[set].last().is_some_and(|last| last.passage.id + 1 != sentence.passage.id);
        units[set].push(SummarySentence { gap_before, ..sentence.clone() });
        pace.step().await?;
    }
    units.retain(|unit| !unit.is_empty());
    units.sort_by_key(|unit| unit[0].passage.id);
    Ok(units)
}

async fn item(page: &Page<'_>, summary: &Summary, unit: &Unit, pace: &Pace<'_>) -> Result<String> {
    let peaks = || unit.iter().filter(|sentence| sentence.role == Role::Theme).map(|sentence| sentence.passage.id);
    let themes = || summary.themes.iter().filter(|theme| !theme.label.is_empty());
    let theme = peaks().find_map(|id| themes().find(|theme| theme.sentences.contains(&id)));
    let label = theme.map(|theme| format!("**{}:** ", page.plain(&theme.label))).unwrap_or_default();
    let runs: Vec<_> = unit.chunk_by(in_one_line).collect();
    let ends_text = unit.last().is_some_and(|last| last.passage.id + 1 == page.document.sentences.len());
    let mut lines = Vec::new();
    for (place, run) in runs.iter().enumerate() {
        let line = page.line(run, runs.get(place + 1).map_or(!ends_text, |next| next[0].gap_before), pace).await?;
        let heading = run[0].heading.as_deref().map(|heading| page.plain(&as_lead(heading)) + " ");
        lines.push(heading.unwrap_or_default() + &line);
    }
    Ok(format!("- {label}{}", lines.join("\n  - ")))
}
