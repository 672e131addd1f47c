//! Quotations and references, which may run over several sentences.

use super::reader::Reader;
use super::rules::cues::Cue;
use super::rules::figures;
use super::rules::quotes::Quotations;
use super::{KnowledgeItem, KnowledgeMap};
use crate::Result;
use crate::document::{Block, BlockKind, SentenceId, TextKind};
use crate::engine::Pace;

/// Fiction is mostly dialogue, so each of its chunks keeps one quotation, of about this length.
const QUOTED_CHARS: std::ops::Range<usize> = 50..320;
/// So many sentences may stand between a quotation and whoever says it.
const SPEAKER_REACH: usize = 4;

pub async fn file(
    map: &mut KnowledgeMap,
    reader: &Reader<'_>,
    block: &Block,
    is_repeat: &[bool],
    pace: &Pace<'_>,
) -> Result<()> {
    let (document, first) = (reader.document, block.sentences.start);
    if block.kind == BlockKind::Reference && !is_repeat[first] {
        let item = reader.items.bare(block.sentences.clone());
        let values = figures::citations(item.shown());
        let has_year = item.text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
        map.references.extend((has_year || !values.is_empty()).then_some(KnowledgeItem { values, ..item }));
    }
    if !reader.is_statement(first) {
        return Ok(());
    }
    let (mut quotations, mut cited_until) = (Quotations::default(), first);
    for id in block.sentences.clone() {
        pace.step().await?;
        quotations.read(id, document.sentence_text(id));
        if id >= cited_until && !is_repeat[id] && !figures::citations(document.sentence_text(id)).is_empty() {
            // The full stops of a legal citation cut it into scraps.
            let is_scrap = |&next: &SentenceId| {
                let is_numbered = document.sentence_text(next).contains(|c: char| c.is_ascii_digit());
                document.sentences[id].words <= 20 && document.sentences[next].words <= 5 && is_numbered
            };
            cited_until = id + 1 + (id + 1..block.sentences.end).take_while(is_scrap).count();
            let item = reader.items.bare(id..cited_until);
            map.references.push(KnowledgeItem { values: figures::citations(item.shown()), ..item });
        }
    }
    // Without anyone near who says them, quoted words are a title or an example.
    let needs_speaker = reader.voice(first).is_factual() && !document.sentence_text(first).starts_with(['"', '“']);
    for quotation in quotations.found.into_iter().filter(|quotation| !is_repeat[quotation.start]) {
        pace.steps(quotation.len()).await?;
        let mut near = quotation.start.saturating_sub(SPEAKER_REACH).max(first)
            ..block.sentences.end.min(quotation.end + SPEAKER_REACH);
        if !needs_speaker || near.any(|id| reader.line(id).has(Cue::Says)) {
            map.quotes.push(reader.items.bare(quotation));
        }
    }
    Ok(())
}

pub fn thin_dialogue(quotes: &mut Vec<KnowledgeItem>, reader: &Reader) {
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
