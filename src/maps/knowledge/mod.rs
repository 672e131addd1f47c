//! The knowledge map: what a text defines, claims, decides and demands, in its own sentences.

mod categories;
mod chunks;
mod export;
mod item;
mod notices;
mod passages;
mod processes;
mod promises;
mod reader;
mod rules;
mod statements;
mod subjects;
mod topics;
mod types;

use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::analysis::phrases::Phrases;
use crate::engine::{Job, Pace, Stage};
use crate::summary::{Summarizer, SummaryOptions, SummarySentence, as_lead};
use crate::{Error, Result};
pub use chunks::{CHUNK_TOKENS, chunk_of};
pub use export::{KnowledgeExportOptions, KnowledgeFormat, export, markdown, yaml};
pub use item::Items;
use processes::Narration;
use reader::Reader;
pub use types::*;

/// A text of nothing but short demands would give a map of gigabytes.
const MAX_ENTRIES: usize = 200_000;

pub async fn knowledge_map(analysis: &Analysis, summarizer: &Summarizer, job: Job<'_>) -> Result<KnowledgeMap> {
    let document = &*analysis.document;
    let count = document.sentences.len();
    // It comes first as it also prepares the ties, with pauses.
    let overview = overview(analysis, summarizer, job).await?;
    job.checkpoint(Stage::Map, 0, 1).await?;
    let pace = job.pace(Stage::Map);
    let mut chunks = chunks::chunks(analysis, summarizer.ties(), analysis.segments(&pace).await?, &pace).await?;
    let reader = Reader::new(analysis, summarizer.ties(), &chunks, &pace).await?;
    let is_repeat = repeats(&reader, &pace).await?;

    let (mut processes, mut defined, mut narration) = (Vec::new(), Vec::new(), Narration::default());
    for list in &reader.lists.all {
        pace.steps(list.entries.len()).await?;
        processes.extend(processes::in_list(&reader, list));
    }
    let (mut phrases, mut named) = (Phrases::default(), Vec::new());
    for id in (0..count).filter(|&id| !is_repeat[id] && reader.is_statement(id)) {
        pace.at(id, 2 * count).step().await?;
        if analysis.candidates.binary_search(&id).is_ok() {
            phrases.add(document, id);
            named.push(id);
        }
        if reader.voice(id).is_factual() {
            let line = reader.line(id);
            processes.extend(narration.read(&reader, id, &line));
            defined.extend(subjects::defined(&reader, id, &line));
        }
    }
    processes.extend(narration.finish(&reader));
    processes.retain(|process| !process.steps.iter().all(|step| is_repeat[step.start]));
    processes.sort_by_key(|process| process.steps[0].start);
    let (mut is_step, mut set_aside) = (vec![false; count], defined.len());
    for step in processes.iter().flat_map(|process| &process.steps) {
        is_step[step.clone()].fill(true);
        set_aside += 1;
    }

    let mut map = KnowledgeMap::empty(document);
    for id in 0..count {
        pace.at(count + id, 2 * count).step().await?;
        if document.block_of(id).sentences.start == id {
            passages::file(&mut map, &reader, document.block_of(id), &is_repeat, &pace).await?;
        }
        if reader.is_verdict(id) {
            statements::file_verdict(&mut map, &reader, id);
        } else if !is_repeat[id] && reader.is_statement(id) {
            statements::file(&mut map, &reader, id, &reader.line(id), is_step[id]);
        }
        if set_aside + map.entry_count() > MAX_ENTRIES {
            let what = "The knowledge map of this text".into();
            return Err(Error::TooLarge { what, limit: format!("{MAX_ENTRIES} entries") });
        }
    }
    passages::thin_dialogue(&mut map.quotes, &reader);
    for steps in processes {
        map.processes.push(processes::process(&map, &reader, steps, &pace).await?);
    }
    (map.concepts, map.index) = subjects::subjects(&reader, defined, &phrases, &named, &pace).await?;
    map.overview = overview_items(reader.items, &overview);
    map.counts = notices::sought(&reader.voices).map(|category| (category, 0)).collect();
    map.recount();
    map.notices = notices::notices(&reader, &is_repeat);
    chunks::entitle(&mut chunks, analysis, &phrases, &pace).await?;
    Ok(KnowledgeMap { chunks, ..map })
}

/// For each sentence, whether its source has had it before, from the same speaker and under the same words.
async fn repeats(reader: &Reader<'_>, pace: &Pace<'_>) -> Result<Vec<bool>> {
    let document = reader.document;
    let (mut seen, mut is_repeat) = (FxHashSet::default(), Vec::new());
    for id in 0..document.sentences.len() {
        pace.step().await?;
        let (block, governor) = (document.block_of(id), reader.governor(id).map(|id| document.sentence_text(id)));
        is_repeat.push(!seen.insert((block.source, &block.speaker, governor, document.sentence_text(id))));
    }
    Ok(is_repeat)
}

async fn overview(analysis: &Analysis, summarizer: &Summarizer, job: Job<'_>) -> Result<Vec<SummarySentence>> {
    let document = &*analysis.document;
    let words: usize = document.sentences.iter().map(|sentence| sentence.words).sum();
    let most = 200 + 40 * (document.sources.len().min(8) - 1);
    let options = SummaryOptions { words: Some((words / 6).clamp(70, most) as f64), ..SummaryOptions::default() };
    Ok(summarizer.summarize(analysis, &options, job).await?.sentences)
}

/// Each after its headings, or after the words that turn it round, which then need no item of their own.
fn overview_items(items: Items, sentences: &[SummarySentence]) -> Vec<KnowledgeItem> {
    let mut overview: Vec<KnowledgeItem> = Vec::new();
    for SummarySentence { passage, heading, .. } in sentences {
        let item = items.framed(passage.id);
        let is_by_lead_in = items.ties.reversal(items.document, passage.id).is_some_and(|it| !it.is_heading);
        let context = item.context.clone().filter(|_| is_by_lead_in).or_else(|| heading.as_deref().map(as_lead));
        overview.pop_if(|last| Some(as_lead(last.shown().trim_end_matches(':'))) == context);
        overview.push(KnowledgeItem { context, ..item });
    }
    overview
}
