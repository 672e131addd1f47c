//! A thread of mail runs backwards: what takes a decision back stands above it.

use super::cues::{Cue, Cues};
use crate::document::{BlockKind, Document, SentenceId};

/// Only so many of the newest sentences are read.
const REACH: usize = 400;
/// A word of more sentences than this shows no common matter.
const MOST_HOLDERS: usize = 8;

/// Where each quoted, older mail starts, after the start of its source.
pub struct Threads(Vec<(SentenceId, SentenceId)>);

impl Threads {
    pub fn new(document: &Document) -> Self {
        let mut older = Vec::new();
        for blocks in document.blocks.chunk_by(|a, b| a.source == b.source) {
            let (mut is_reply, mut has_prose) = (false, false);
            for block in blocks {
                has_prose |= block.kind.is_prose();
                let line = document.sentence_text(block.sentences.end - 1).trim_start_matches(['>', ' ']);
                if block.kind == BlockKind::Furniture {
                    // An archive of mails also has a "From:" over each, but starts with the oldest.
                    is_reply |= !has_prose && line.get(..12).is_some_and(|it| it.eq_ignore_ascii_case("subject: re:"));
                    let quotes = line.ends_with("wrote:") || line.contains("Original Message");
                    let starts = has_prose && (quotes || (is_reply && line.starts_with("From:")));
                    older.extend(starts.then_some((blocks[0].sentences.start, block.sentences.start)));
                }
            }
        }
        Self(older)
    }

    /// The sentence of a newer mail that gives up what this one plans or decides.
    pub fn overturning(&self, document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
        let &(first, mail) = self.0[..self.0.partition_point(|older| older.1 <= id)].last()?;
        let plans = cues.of(document, id).has_any(&[Cue::Decides, Cue::Proposes, Cue::Commits]);
        if !plans || document.block_of(mail).source != document.block_of(id).source {
            return None;
        }
        let is_telling = |term: &&u32| document.terms.sentence_frequency(**term) <= MOST_HOLDERS;
        (first..mail).take(REACH).find(|&newer| {
            document.is_prose(newer)
                && cues.of(document, newer).has_any(&[Cue::Drops, Cue::Revokes])
                && document.terms.of(newer).iter().filter(is_telling).any(|term| document.terms.of(id).contains(term))
        })
    }
}
