//! Text in the units that a plan packs into prompts.

use std::ops::Range;

use super::caller::Caller;
use crate::Result;
use crate::analysis::exhibits;
use crate::document::{BlockKind, Document, SentenceId, count_words};
use crate::summary::estimate_tokens;

/// A sentence or a summary, with the source sentences that it stands for.
pub struct Piece {
    pub text: String,
    pub words: usize,
    pub tokens: usize,
    pub starts_paragraph: bool,
    pub sentences: Range<SentenceId>,
}

impl Piece {
    pub fn new(document: &Document, text: String, starts_paragraph: bool, sentences: Range<SentenceId>) -> Self {
        let tokens = estimate_tokens(&text, document.language.is_english()) + 1;
        Self { words: count_words(&text), tokens, text, starts_paragraph, sentences }
    }

    /// Sentences that follow each other in the source run on; the rest start a line, and stand alone.
    pub async fn of_sentences(caller: &Caller<'_>, ids: &[SentenceId], excluded: &[bool]) -> Result<Vec<Self>> {
        let (document, pace) = (&*caller.analysis.document, caller.pace());
        let (mut pieces, mut next) = (Vec::with_capacity(ids.len()), None);
        for &id in ids {
            pace.step().await?;
            let starts = next.replace(id + 1) != Some(id) || document.block_of(id).sentences.start == id;
            let text =
                if starts { caller.standalone(id, excluded) } else { exhibits::shown(document, id).into_owned() };
            pieces.push(Self::new(document, text, starts, id..id + 1));
        }
        Ok(pieces)
    }
}

/// Whether a model should spend its time on the sentence.
pub fn is_content(document: &Document, id: SentenceId) -> bool {
    let kind = document.block_of(id).kind;
    document.sentences[id].words > 0 && !matches!(kind, BlockKind::Furniture | BlockKind::Reference | BlockKind::Code)
}

/// The sentence with its speaker's name only where the text gave it.
pub fn spoken(document: &Document, id: SentenceId) -> String {
    let block = document.block_of(id);
    match block.speaker.as_ref().filter(|_| block.sentences.start == id) {
        Some(speaker) => format!("{speaker}: {}", document.clean_text(id)),
        None => document.clean_text(id).into_owned(),
    }
}

pub fn tokens(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| piece.tokens).sum()
}

pub fn joined(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for piece in pieces {
        text.extend((!text.is_empty()).then_some(if piece.starts_paragraph { '\n' } else { ' ' }));
        text += &piece.text;
    }
    text
}

/// Groups of at most `room` tokens and `most` pieces, of about equal size, cut at a paragraph where one is near.
/// Each repeats up to `overlap` tokens of the one before.
pub fn pack(pieces: &[Piece], room: usize, overlap: usize, most: usize) -> Vec<&[Piece]> {
    let overlap = overlap.min(room / 4);
    let (mut groups, mut fresh, mut left) = (Vec::new(), 0, tokens(pieces));
    while fresh < pieces.len() {
        let allowed = overlap.min(room.saturating_sub(pieces[fresh].tokens));
        let start = fresh - count_within(pieces[..fresh].iter().rev(), allowed);
        let free = room.saturating_sub(tokens(&pieces[start..fresh])).max(1);
        let even = left / left.div_ceil(free).max(1);
        let count = count_within(pieces[fresh..].iter().take(most), free.min(even + even / 4)).max(1);
        let breaks = |&end: &usize| pieces.get(end).is_none_or(|piece| piece.starts_paragraph);
        let end = (fresh + count - count / 4..=fresh + count).rev().find(breaks).unwrap_or(fresh + count);
        groups.push(&pieces[start..end]);
        left -= tokens(&pieces[fresh..end]);
        fresh = end;
    }
    groups
}

fn count_within<'a>(pieces: impl Iterator<Item = &'a Piece>, mut room: usize) -> usize {
    pieces.map_while(|piece| room.checked_sub(piece.tokens).map(|rest| room = rest)).count()
}
