//! A draft of a SKILL.md in the Agent Skills format, made from a knowledge map.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::knowledge::{KnowledgeItem, KnowledgeMap, Process, markdown, yaml};
use crate::analysis::phrases::shorten;
use crate::markdown::escape;

/// The format's limit.
const MAX_NAME_BYTES: usize = 64;
const MAX_TITLE_CHARS: usize = 120;
const DESCRIBED_TOPICS: usize = 8;
/// With these, the file stays under the 500 lines that the format advises.
const MAX_ITEMS: usize = 20;
const MAX_PROCEDURE_LINES: usize = 200;

pub fn skill_draft(map: &KnowledgeMap) -> String {
    let mut topics: Vec<_> = map.index.iter().collect();
    topics.sort_by_key(|topic| std::cmp::Reverse(topic.mentions * topic.name.split(' ').count().min(2)));
    let topics: Vec<&str> = topics.iter().take(DESCRIBED_TOPICS).map(|topic| topic.name.as_str()).collect();
    let file = map.sources.first().and_then(|source| source.name.as_deref()).filter(|_| map.sources.len() == 1);
    let file = file.map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let titles = [map.title.as_deref(), file, topics.first().copied()];
    let title = shorten(titles.into_iter().flatten().next().unwrap_or("Untitled document"), MAX_TITLE_CHARS);
    let name = titles.into_iter().flatten().map(slug).find(|name| name.len() > 1);

    let subject = if topics.is_empty() { "its subject".to_owned() } else { topics.join(", ") };
    let description = format!("Guidance drawn from “{title}”. Use when a task involves {subject}.");
    // Some hosts refuse angle brackets here, and some find the end of the header by its dashes alone.
    let description = description.replace(['<', '>'], "").replace("---", "—");
    let mut parts = vec![
        format!(
            "---\nname: {}\ndescription: {}\n---",
            yaml::string(name.as_deref().unwrap_or("document-guide")),
            yaml::string(&description)
        ),
        format!("# {}", escape(&title)),
        "A draft. Each entry comes from the document and ends with its source: review them before you rely on it."
            .into(),
    ];
    parts.extend(markdown::notices(map).take(3));
    parts.push(format!(
        "## Overview\n\n{}",
        markdown::bullets(&map.overview.iter().take(MAX_ITEMS).collect::<Vec<_>>())
    ));
    if !map.concepts.is_empty() {
        parts.push(format!("## Key concepts\n\n{}", markdown::concepts(map, MAX_ITEMS)));
    }
    parts.push(format!("## Procedures\n\n{}", procedures(map)));

    let duties = || map.obligations.iter().chain(&map.recommendations);
    // An LLM words its decision points itself; a decision that was merely taken is none.
    let choices = map.decisions.iter().filter(|item| item.condition.is_some() || item.generated);
    let mut listed = FxHashSet::default();
    let mut section = |title: &str, items: Vec<&KnowledgeItem>, always: bool| {
        let mut items: Vec<&KnowledgeItem> =
            items.into_iter().filter(|item| listed.insert((item.sentence, item.shown().to_owned()))).collect();
        items.sort_by_key(|item| item.sentence);
        if always || !items.is_empty() {
            parts.push(format!("## {title}\n\n{}", selection(&items)));
        }
    };
    section("Decision points", choices.collect(), true);
    section("Anti-patterns", duties().filter(|item| item.forbids).chain(&map.failures).collect(), true);
    section("Rules", map.obligations.iter().collect(), false);
    section("Advice", map.recommendations.iter().chain(&map.insights).collect(), false);
    if !map.patterns.is_empty() {
        parts.push(format!("## Expertise patterns\n\n{}", markdown::patterns(map, MAX_ITEMS / 2)));
    }
    parts.join("\n\n") + "\n"
}

fn procedures(map: &KnowledgeMap) -> String {
    let mut lines = 0;
    let fits = |process: &&Process| {
        let fits = lines + process.steps.len() + 3 <= MAX_PROCEDURE_LINES;
        lines += if fits { process.steps.len() + 3 } else { 0 };
        fits
    };
    let shown: Vec<String> = map.processes.iter().filter(fits).map(markdown::process).collect();
    with_count(shown.join("\n\n"), shown.len(), map.processes.len())
}

/// Taken evenly, so that the last chapter has its say.
fn selection(items: &[&KnowledgeItem]) -> String {
    let count = items.len().min(MAX_ITEMS);
    let shown: Vec<&KnowledgeItem> = (0..count).map(|at| items[at * items.len() / count]).collect();
    with_count(markdown::bullets(&shown), count, items.len())
}

fn with_count(body: String, shown: usize, all: usize) -> String {
    match all {
        0 => "None found in the document.".into(),
        _ if shown == all => body,
        _ => format!("{body}\n\nThese are {shown} of {all}. The document's knowledge map lists them all."),
    }
}

/// Lower-case ASCII words joined by hyphens.
fn slug(title: &str) -> String {
    let plain: String = title.nfd().filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\'' | '’')).take(400).collect();
    let mut slug = String::new();
    for word in plain.to_ascii_lowercase().split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if slug.len() + word.len() >= MAX_NAME_BYTES {
            break;
        }
        slug += if slug.is_empty() { "" } else { "-" };
        slug += word;
    }
    slug
}
