//! The second pass: the strong model finds an overview, concepts, their relations and expertise in the notes.

use rustc_hash::FxHashMap;

use super::Grounded;
use super::extract::Extraction;
use super::lines::{self, LINE, Pass, TEXT, entries, ground, list, object};
use crate::Result;
use crate::document::{Document, SentenceId, TermId};
use crate::maps::knowledge::{Concept, ExpertisePattern, KnowledgeMap, Relation, chunk_of};
use crate::rewrite::caller::Caller;
use crate::rewrite::fault::Planned;
use crate::rewrite::llm::Tier;

const OVERVIEW_SENTENCES: usize = 8;
const TASK: &str = r#"These numbered lines are notes on one document. Bring them together. Reply with JSON only:
{"overview":[{"line": number, "text": string}], "concepts":[{"line": number, "name": string, "text": string}], "relations":[{"line": number, "from": string, "to": string, "text": string}], "patterns":[{"line": number, "text": string, "mistake": string, "insight": string}]}
Each "text" is one sentence that rests on its "line". "overview" sums the document up. "concepts" define its key terms. "relations" say how two concepts connect. "patterns" say what experts do, with the novice's "mistake" and the "insight" between them, or "" if the notes give none. Leave a list empty if the notes hold nothing for it."#;

#[derive(Default)]
pub struct Synthesis {
    overview: Vec<Grounded>,
    concepts: Vec<(String, Grounded)>,
    relations: Vec<([String; 2], Grounded)>,
    /// With the novice's mistake and the insight.
    patterns: Vec<(Grounded, [Option<String>; 2])>,
}

fn schema(lines: usize, groups: usize) -> String {
    let most = |per: usize, limit: usize| lines.div_ceil(per).min(limit);
    object(&[
        ("overview", &list(most(3, OVERVIEW_SENTENCES.div_ceil(groups)), &[LINE, ("text", TEXT)])),
        ("concepts", &list(most(3, 6), &[LINE, ("name", TEXT), ("text", TEXT)])),
        ("relations", &list(most(5, 4), &[LINE, ("from", TEXT), ("to", TEXT), ("text", TEXT)])),
        ("patterns", &list(most(5, 3), &[LINE, ("text", TEXT), ("mistake", TEXT), ("insight", TEXT)])),
    ])
}

pub async fn synthesize(caller: &Caller<'_>, extraction: &Extraction) -> Planned<Synthesis> {
    let items = extraction.items.iter().map(|(kind, _, note)| (*kind, note));
    let mut notes: Vec<_> = items.chain(extraction.summaries.iter().map(|note| ("point", note))).collect();
    notes.sort_by_key(|(_, note)| note.id);
    notes.dedup_by_key(|(_, note)| note.id);
    let line = |(kind, note): (&str, &Grounded)| {
        let text = note.wording.clone().unwrap_or_else(|| caller.standalone(note.id, &[]));
        (note.id, format!("({kind}) {text}"))
    };
    let notes = lines::lines(caller, notes.into_iter().map(line)).await?;
    let (most_tokens, most_lines) = (usize::MAX, usize::MAX);
    let pass =
        Pass { tier: Tier::Strong, task: TASK, share: 0.5, overlap: 0, most_tokens, most_lines, schema: &schema };

    let mut found = Synthesis::default();
    for answer in pass.run(caller, &notes).await? {
        let of = |list| entries(&answer.json, list);
        let grounded = async |list, field| {
            ground(caller, &of(list).iter().map(|entry| answer.statement(entry, field)).collect::<Vec<_>>()).await
        };
        // Here the model's words are the whole point: the source's sentence is no definition, relation or pattern.
        let worded = |note: Option<Grounded>| note.filter(|note| note.wording.is_some());
        found.overview.extend(grounded("overview", "text").await?.into_iter().flatten());
        for (entry, note) in of("concepts").iter().zip(grounded("concepts", "text").await?) {
            found.concepts.extend(worded(note).map(|note| (lines::text(entry, "name"), note)));
        }
        for (entry, note) in of("relations").iter().zip(grounded("relations", "text").await?) {
            found.relations.extend(worded(note).map(|note| (["from", "to"].map(|end| lines::text(entry, end)), note)));
        }
        let sides = grounded("patterns", "mistake").await?.into_iter().zip(grounded("patterns", "insight").await?);
        for (note, (mistake, insight)) in grounded("patterns", "text").await?.into_iter().zip(sides) {
            found.patterns.extend(worded(note).map(|note| (note, [mistake, insight].map(|side| side?.wording))));
        }
    }
    Ok(found)
}

impl Synthesis {
    pub async fn add_to(mut self, map: &mut KnowledgeMap, caller: &Caller<'_>) -> Result<()> {
        let document = &*caller.analysis.document;
        self.overview.sort_by_key(|point| point.id);
        self.overview.dedup_by_key(|point| point.id);
        // A scrap of an overview joins the extractive one instead of replacing it.
        if 2 * self.overview.len() >= map.overview.len() {
            map.overview.clear();
        }
        self.overview.iter().for_each(|point| point.add_to(&mut map.overview, caller, &map.chunks));
        let terms = |name: &str| document.terms.of_text(name);
        let by_terms = map.concepts.iter().enumerate().rev().map(|(at, concept)| (terms(&concept.name), at));
        let mut by_terms: FxHashMap<Vec<TermId>, usize> = by_terms.collect();
        for (name, note) in self.concepts.into_iter().filter(|(name, note)| is_named(document, name, note)) {
            caller.checkpoint().await?;
            if let Some(&at) = by_terms.get(&terms(&name)) {
                note.reword(&mut map.concepts[at].item, caller);
                continue;
            }
            let mentions = mentions(document, &name);
            let mut chunks: Vec<_> = mentions.iter().map(|&id| chunk_of(&map.chunks, id)).collect();
            chunks.dedup();
            if !chunks.is_empty() {
                let item = note.item(caller, &map.chunks);
                by_terms.insert(terms(&name), map.concepts.len());
                map.concepts.push(Concept { name, item, mentions: mentions.len(), chunks, related: Vec::new() });
            }
        }
        let known = |name: &str| by_terms.get(&terms(name)).copied();
        for (ends, note) in
            self.relations.iter().filter(|(ends, note)| ends.iter().all(|end| is_named(document, end, note)))
        {
            for (from, to) in [(&ends[0], &ends[1]), (&ends[1], &ends[0])] {
                let Some(at) = known(from).filter(|&at| known(to) != Some(at)) else { continue };
                let name = known(to).map_or(to, |other| &map.concepts[other].name).clone();
                let related = &mut map.concepts[at].related;
                related.retain(|relation| relation.name.to_lowercase() != name.to_lowercase());
                related.push(Relation { name, item: note.item(caller, &map.chunks) });
            }
        }
        for (note, [novice_mistake, insight]) in self.patterns {
            if let Err(at) = map.patterns.binary_search_by_key(&note.id, |pattern| pattern.item.sentence) {
                map.patterns
                    .insert(at, ExpertisePattern { item: note.item(caller, &map.chunks), novice_mistake, insight });
            }
        }
        Ok(())
    }
}

/// Whether the checked statement, or its evidence, speaks of the name.
fn is_named(document: &Document, name: &str, note: &Grounded) -> bool {
    let said = document.terms.of_text(note.wording.as_deref().unwrap_or_default());
    let is_said = |term: &TermId| said.contains(term) || document.terms.of(note.id).contains(term);
    lines::is_name(document, name) && document.terms.of_text(name).iter().all(is_said)
}

fn mentions(document: &Document, name: &str) -> Vec<SentenceId> {
    let terms = document.terms.of_text(name);
    (0..document.sentences.len()).filter(|&id| terms.iter().all(|term| document.terms.of(id).contains(term))).collect()
}
