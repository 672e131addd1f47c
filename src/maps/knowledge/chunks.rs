//! Cuts a document into pieces that an LLM or a reader can take in at once.

use std::ops::Range;

use super::{Chunk, KnowledgeItem};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::phrases::{Phrases, Taken, shorten};
use crate::document::{BlockKind, Document, SentenceId};
use crate::engine::Pace;
use crate::maps::titles::{Titles, numbering};
use crate::summary::{Ties, estimate_tokens};

/// A chunk may run over by a tenth rather than leave a scrap behind.
pub const CHUNK_TOKENS: usize = 4_000;
const MAX_TITLE_CHARS: usize = 80;
const SUMMARY_SENTENCES: usize = 2;
/// A longer sentence does not sum anything up.
const MAX_SUMMARY_WORDS: usize = 70;

/// Without their titles, which [`entitle`] gives.
pub async fn chunks(
    analysis: &Analysis,
    ties: &Ties,
    segments: &[Range<SentenceId>],
    pace: &Pace<'_>,
) -> Result<Vec<Chunk>> {
    let document = &*analysis.document;
    let mut before = vec![0];
    for id in 0..document.sentences.len() {
        pace.step().await?;
        before.push(before[id] + estimate_tokens(document.sentence_text(id), document.language.is_english()));
    }
    let mut chunks: Vec<Chunk> = Vec::new();
    for sections in document.sections.chunk_by(|a, b| a.source == b.source) {
        let mut rest = sections[0].sentences.start..sections[sections.len() - 1].sentences.end;
        while !rest.is_empty() {
            let sentences = rest.start..cut(document, segments, &before, &rest);
            pace.steps(sentences.len()).await?;
            rest.start = sentences.end;
            chunks.push(Chunk {
                id: chunks.len(),
                title: String::new(),
                start: document.sentences[sentences.start].utf16.start,
                end: document.sentences[sentences.end - 1].utf16.end,
                tokens: before[sentences.end] - before[sentences.start],
                source: sections[0].source,
                locator: document.locator(sentences.start),
                summary: summary(analysis, ties, &sentences, chunks.len()),
                sentences,
            });
        }
    }
    Ok(chunks)
}

pub fn chunk_of(chunks: &[Chunk], id: SentenceId) -> usize {
    chunks.partition_point(|chunk| chunk.sentences.end <= id)
}

/// Where the first chunk of `rest` ends: at the strongest break that leaves it a fair size, and the last of those.
fn cut(document: &Document, segments: &[Range<SentenceId>], before: &[usize], rest: &Range<SentenceId>) -> SentenceId {
    let tokens = |end: SentenceId| before[end] - before[rest.start];
    if tokens(rest.end) <= CHUNK_TOKENS + CHUNK_TOKENS / 10 {
        return rest.end;
    }
    let ends = (rest.start + 1..rest.end).take_while(|&end| tokens(end) <= CHUNK_TOKENS);
    let is_fair = |end| tokens(end) >= CHUNK_TOKENS * 2 / 5 && tokens(rest.end) - tokens(end) >= CHUNK_TOKENS / 5;
    ends.max_by_key(|&end| (is_fair(end), strength(document, segments, end))).unwrap_or(rest.start + 1)
}

/// How well the text breaks before a sentence.
fn strength(document: &Document, segments: &[Range<SentenceId>], id: SentenceId) -> u8 {
    let block = document.block_of(id);
    match block.kind {
        _ if document.block_of(id - 1).kind == BlockKind::Heading => 0,
        _ if block.sentences.start != id => 1,
        BlockKind::Heading => 20 - block.level.min(9),
        BlockKind::ListItem | BlockKind::Table => 2,
        _ if segments.binary_search_by_key(&id, |segment| segment.start).is_ok() => 4,
        _ => 3,
    }
}

/// Its first heading of the highest rank, unless that comes too late to speak for it.
fn heading<'a>(document: &'a Document, sentences: &Range<SentenceId>) -> Option<&'a str> {
    let sections = &document.sections[document.block_of(sentences.start).section..];
    let early = sections.iter().take_while(|section| section.sentences.start <= sentences.start + sentences.len() / 3);
    let own = early.filter(|section| section.sentences.start >= sentences.start && section.title.is_some());
    own.min_by_key(|section| section.level)?.title.as_deref()
}

/// Names each chunk by its heading. A phrase joins a heading that is only a number, or that an earlier chunk holds.
pub async fn entitle(chunks: &mut [Chunk], analysis: &Analysis, phrases: &Phrases, pace: &Pace<'_>) -> Result<()> {
    let document = &*analysis.document;
    let (titles, mut taken) = (Titles::new(document), Taken::default());
    for chunk in chunks {
        pace.steps(chunk.sentences.len()).await?;
        let (first, group) = (chunk.sentences.start, analysis.candidates_in(&chunk.sentences));
        let own = heading(document, &chunk.sentences);
        let title = own.or(document.sections[document.block_of(first).section].title.as_deref());
        let title = title.map(|title| titles.tidy(title));
        let mut label =
            || phrases.label(document, group, &phrases.candidates(document, group, |_| 0.0), &mut taken).text;
        chunk.title = match title {
            Some(title) if group.is_empty() || (own.is_some() && numbering(&title).is_none()) => {
                shorten(&title, MAX_TITLE_CHARS)
            }
            Some(title) => format!("{}: {}", shorten(&title, MAX_TITLE_CHARS / 2), label()),
            None if group.is_empty() => shorten(&document.clean_text(first), MAX_TITLE_CHARS),
            None => label(),
        };
    }
    Ok(())
}

fn summary(analysis: &Analysis, ties: &Ties, sentences: &Range<SentenceId>, chunk: usize) -> Vec<KnowledgeItem> {
    let document = &*analysis.document;
    let mut best = analysis.candidates_in(sentences).to_vec();
    best.retain(|&id| document.sentences[id].words <= MAX_SUMMARY_WORDS && !document.sentence_text(id).ends_with(':'));
    best.sort_by(|&a, &b| analysis.salience[b].total_cmp(&analysis.salience[a]));
    best.dedup_by_key(|id| document.sentence_text(*id));
    best.truncate(SUMMARY_SENTENCES);
    best.sort_unstable();
    let item = |id| KnowledgeItem {
        context: ties.reversing_words(document, id),
        ..KnowledgeItem::new(document, id..id + 1, chunk)
    };
    best.into_iter().map(item).collect()
}
