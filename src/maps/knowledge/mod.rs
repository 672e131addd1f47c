//! The knowledge map: what a text defines, claims, decides and demands, in its own sentences.

mod categories;
mod chunks;
mod export;
mod headings;
mod item;
mod lists;
mod notices;
mod processes;
mod reader;
mod rules;
mod statements;
mod subjects;
mod types;

use rustc_hash::FxHashSet;

use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::phrases::Phrases;
use crate::document::{SentenceId, TextKind};
use crate::engine::{Job, Stage};
use crate::summary::{Summarizer, SummaryOptions};
pub use chunks::{CHUNK_TOKENS, chunk_of, chunks};
pub use export::{KnowledgeExportOptions, KnowledgeFormat, export, markdown, yaml};
use processes::{Narration, Steps};
use reader::Reader;
pub use types::*;

const SENTENCES_PER_CHECKPOINT: usize = 256;
/// Fiction is mostly dialogue, so each of its chunks keeps one quotation, of about this length.
const QUOTED_CHARS: std::ops::Range<usize> = 50..320;

pub async fn knowledge_map(analysis: &Analysis, summarizer: &Summarizer, job: Job<'_>) -> Result<KnowledgeMap> {
    let document = &*analysis.document;
    let count = document.sentences.len();
    job.checkpoint(Stage::Map, 0, 2 * count).await?;
    let chunks = chunks(analysis, analysis.segments(&job.pace(Stage::Map)).await?, CHUNK_TOKENS);
    job.checkpoint(Stage::Map, 0, 2 * count).await?;
    let reader = Reader::new(analysis, summarizer.ties(), &chunks);
    let is_repeat = repeats(&reader);
    let mut map = KnowledgeMap::empty(document);

    let (mut phrases, mut named) = (Phrases::default(), Vec::new());
    let mut processes: Vec<Steps> =
        reader.lists.all.iter().filter_map(|list| processes::in_list(&reader, list)).collect();
    let (mut narration, mut defined) = (Narration::default(), Vec::new());
    for (id, &repeats) in is_repeat.iter().enumerate() {
        if id % SENTENCES_PER_CHECKPOINT == 0 {
            job.checkpoint(Stage::Map, id, 2 * count).await?;
        }
        if repeats || !reader.is_statement(id) {
            continue;
        }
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
    let mut is_step = vec![false; count];
    processes.iter().flat_map(|process| &process.steps).for_each(|step| is_step[step.clone()].fill(true));

    for id in 0..count {
        if id % SENTENCES_PER_CHECKPOINT == 0 {
            job.checkpoint(Stage::Map, count + id, 2 * count).await?;
        }
        if document.block_of(id).sentences.start == id {
            statements::file_passages(&mut map, &reader, document.block_of(id), &is_repeat);
        }
        if !is_repeat[id] && reader.is_statement(id) {
            statements::file(&mut map, &reader, id, &reader.line(id), is_step[id]);
        }
    }
    thin_dialogue(&mut map.quotes, &reader);
    map.processes = processes.into_iter().map(|steps| processes::process(&map, &reader, steps)).collect();
    job.checkpoint(Stage::Map, 2 * count, 2 * count).await?;
    (map.concepts, map.index) = subjects::subjects(&reader, defined, &phrases, &named);
    map.overview =
        overview(analysis, summarizer, job).await?.into_iter().map(|id| reader.bare_item(id..id + 1)).collect();
    map.counts = notices::sought(&reader.voices).map(|category| (category, 0)).collect();
    map.recount();
    map.notices = notices::notices(&reader, &is_repeat);
    map.chunks = chunks;
    Ok(map)
}

/// For each sentence, whether its source has had it before, from the same speaker and after the same lead-in.
fn repeats(reader: &Reader) -> Vec<bool> {
    let document = reader.document;
    let mut seen = FxHashSet::default();
    let is_repeat = |id: SentenceId| {
        let (block, lead_in) = (document.block_of(id), reader.list_of(id).and_then(|list| list.before));
        !seen.insert((
            block.source,
            &block.speaker,
            lead_in.map(|id| document.sentence_text(id)),
            document.sentence_text(id),
        ))
    };
    (0..document.sentences.len()).map(is_repeat).collect()
}

fn thin_dialogue(quotes: &mut Vec<KnowledgeItem>, reader: &Reader) {
    let is_dialogue = |quote: &KnowledgeItem| reader.voice(quote.sentence).kind == TextKind::Narrative;
    let salience = |quote: &KnowledgeItem| reader.analysis.salience[quote.sentence];
    quotes.retain(|quote| !is_dialogue(quote) || QUOTED_CHARS.contains(&quote.text.len()));
    quotes.dedup_by(|next, kept| {
        let competes = next.chunk == kept.chunk && is_dialogue(kept);
        if competes && salience(next) > salience(kept) {
            std::mem::swap(next, kept);
        }
        competes
    });
}

async fn overview(analysis: &Analysis, summarizer: &Summarizer, job: Job<'_>) -> Result<Vec<SentenceId>> {
    let document = &*analysis.document;
    let words: usize = document.sentences.iter().map(|sentence| sentence.words).sum();
    let most = 200 + 40 * (document.sources.len().min(8) - 1);
    let options = SummaryOptions { words: Some((words / 6).clamp(70, most) as f64), ..SummaryOptions::default() };
    let summary = summarizer.summarize(analysis, &options, job).await?;
    Ok(summary.sentences.iter().map(|sentence| sentence.passage.id).collect())
}
