//! The indexed summary: an overview, the key concepts, the head of each list, the contents and an index.

use crate::analysis::lists::introduces;
use crate::analysis::phrases::shorten;
use crate::maps::knowledge::{KnowledgeCategory, KnowledgeItem, KnowledgeMap, Process};
use crate::markdown::escape;

const SUMMARIZED_CONCEPTS: usize = 20;
const SUMMARIZED_ITEMS: usize = 12;
/// The other lists are counted, but would bury a summary.
const SUMMARIZED_LISTS: [KnowledgeCategory; 9] = {
    use KnowledgeCategory::*;
    [Concepts, Claims, Processes, Decisions, Recommendations, Obligations, Deadlines, Actions, Patterns]
};

pub fn indexed_summary(map: &KnowledgeMap) -> String {
    let mut parts = opening(map);
    parts.push("## Overview".into());
    parts.extend(map.overview.chunk_by(|a, b| source(a) == source(b) && a.context == b.context).map(|items| {
        let rest = items[1..].iter().map(|item| escape(item.shown()) + " ").collect::<String>();
        format!("{} {rest}{}", in_context(&items[0]), source(&items[0]))
    }));
    let counts = map.counts.iter().filter(|(_, count)| **count > 0);
    let counts: Vec<String> = counts.map(|(category, count)| format!("{category} {count}")).collect();
    if !counts.is_empty() {
        parts.push(format!("*Found: {}.*", counts.join(", ")));
    }
    for category in SUMMARIZED_LISTS.into_iter().filter(|&category| map.items(category).len() > 0) {
        let most = if category == KnowledgeCategory::Concepts { SUMMARIZED_CONCEPTS } else { SUMMARIZED_ITEMS };
        parts.extend(list(map, category, most));
    }
    parts.push("## Contents".into());
    let chunks = map.chunks.iter().map(|chunk| {
        let place = Some(chunk.locator.to_string()).filter(|place| !place.is_empty() && *place != chunk.title);
        let place = place.map_or(String::new(), |place| format!(" ({})", escape(&place)));
        let summary = chunk.summary.iter().map(|item| format!(" {}", in_context(item))).collect::<String>();
        format!("- **Chunk {}: {}**{place}.{summary}", chunk.id, escape(&chunk.title))
    });
    parts.push(chunks.collect::<Vec<_>>().join("\n"));
    if !map.index.is_empty() {
        parts.push("## Index".into());
        let topics = map.index.iter().map(|topic| {
            format!("- **{}** ({}): {}", escape(&topic.name), chunk_ranges(&topic.chunks), in_context(&topic.item))
        });
        parts.push(topics.collect::<Vec<_>>().join("\n"));
    }
    parts.join("\n\n") + "\n"
}

pub fn lists(map: &KnowledgeMap, categories: &[KnowledgeCategory]) -> String {
    let lists = categories.iter().flat_map(|&category| list(map, category, usize::MAX));
    opening(map).into_iter().chain(lists).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn opening(map: &KnowledgeMap) -> Vec<String> {
    let title = format!("# {}", escape(map.title.as_deref().unwrap_or("Indexed summary")));
    [title].into_iter().chain(notices(map)).collect()
}

pub fn notices(map: &KnowledgeMap) -> impl Iterator<Item = String> {
    map.notices.iter().map(|notice| format!("> {}", escape(&notice.replace('`', ""))))
}

fn list(map: &KnowledgeMap, category: KnowledgeCategory, most: usize) -> Vec<String> {
    let count = match map.counts.get(&category) {
        None => "not looked for".to_owned(),
        Some(&count) if count > most => format!("first {most} of {count}"),
        Some(count) => count.to_string(),
    };
    let body = match category {
        KnowledgeCategory::Concepts => concepts(map, most),
        KnowledgeCategory::Processes => map.processes.iter().take(most).map(process).collect::<Vec<_>>().join("\n\n"),
        KnowledgeCategory::Patterns => patterns(map, most),
        _ => bullets(&map.items(category).take(most).collect::<Vec<_>>()),
    };
    [format!("## {} ({count})", category.title()), body].into_iter().filter(|part| !part.is_empty()).collect()
}

pub fn concepts(map: &KnowledgeMap, most: usize) -> String {
    let concepts = map.concepts.iter().take(most).map(|concept| {
        let related: Vec<String> = concept.related.iter().map(|other| escape(&other.name)).collect();
        let related = if related.is_empty() { String::new() } else { format!(" Related: {}.", related.join(", ")) };
        format!("- **{}**: {}{related}", escape(&concept.name), entry(&concept.item))
    });
    concepts.collect::<Vec<_>>().join("\n")
}

pub fn patterns(map: &KnowledgeMap, most: usize) -> String {
    let patterns = map.patterns.iter().take(most).map(|pattern| {
        let notes = [("Novice mistake", &pattern.novice_mistake), ("Insight", &pattern.insight)];
        let notes =
            notes.into_iter().filter_map(|(label, text)| Some(format!("\n  - {label}: {}", escape(text.as_ref()?))));
        format!("- {}{}", entry(&pattern.item), notes.collect::<String>())
    });
    patterns.collect::<Vec<_>>().join("\n")
}

pub fn process(process: &Process) -> String {
    let steps = (1..).zip(&process.steps).map(|(at, step)| format!("{at}. {} {}", escape(step.shown()), source(step)));
    format!("### {}\n\n{}", escape(&process.name), steps.collect::<Vec<_>>().join("\n"))
}

/// The entries of a list stand under its lead-in.
pub fn bullets(items: &[&KnowledgeItem]) -> String {
    let mut lines = Vec::new();
    for group in items.chunk_by(|a, b| a.context == b.context) {
        let opening = match &group[0].context {
            Some(lead_in) if group.len() > 1 || introduces(lead_in) => {
                lines.push(format!("- {}", escape(lead_in)));
                "  -".to_owned()
            }
            Some(antecedent) => format!("- ({})", escape(antecedent)),
            None => "-".to_owned(),
        };
        lines.extend(group.iter().map(|item| format!("{opening} {}", entry(item))));
    }
    lines.join("\n")
}

fn in_context(item: &KnowledgeItem) -> String {
    escape(&Vec::from_iter(item.context.as_deref().into_iter().chain([item.shown()])).join(" "))
}

fn entry(item: &KnowledgeItem) -> String {
    let mut entry = format!("{} {}", escape(item.shown()), source(item));
    // An owner whom the sentence names needs no second mention.
    if let Some(owner) = item.owner.as_ref().filter(|owner| !item.shown().contains(*owner) && item.context.is_none()) {
        entry += &format!(" **Owner:** {}.", escape(owner));
    }
    if let Some(later) = &item.overturned_by {
        entry += &format!(" **Later:** {} {}", escape(later.shown()), source(later));
    }
    entry
}

/// "*(report.pdf, p. 3, chunk 2)*".
fn source(item: &KnowledgeItem) -> String {
    let place = item.locator.to_string();
    let section = item.section.as_deref().filter(|_| item.locator.page.is_none() && item.locator.chapter.is_none());
    let section = section.map(|section| shorten(section, 40)).unwrap_or_default();
    let parts = [place, section, format!("chunk {}", item.chunk)];
    format!("*({})*", escape(&parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")))
}

/// "chunks 0–3, 7".
fn chunk_ranges(chunks: &[usize]) -> String {
    let runs = chunks.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    format!("chunk{} {}", if chunks.len() > 1 { "s" } else { "" }, runs.collect::<Vec<_>>().join(", "))
}
