//! The sentences that compete on their wording, and what each brings besides.

use std::ops::Range;

use crate::analysis::wording::{SHARPNESS, Wording};
use crate::analysis::{Analysis, Claim};
use crate::document::{SentenceId, TextKind};
use crate::summary::budget::default_words;

/// Bounds the cost of a summary. A budget too large for these fills from the first pass's ranks.
const MAX_CONTENDERS: usize = 2_500;
/// A long text sends equally many contenders from each of so many stretches.
const STRETCHES: usize = 64;
/// Between these many words, a text turns from a report, which may say it all at the start, into a book.
const BOOK_WORDS: (f32, f32) = (15_000.0, 60_000.0);
const LEAST_CHAPTER_SENTENCES: usize = 3;
const MOST_CHAPTERS: usize = 200;

/// Something that a summary should touch. A sentence earns a bonus for each that it is the first to touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facet {
    Theme(usize),
    Chapter(usize),
    Claim(Claim),
    /// The text is halved again and again: the parts are numbered as in a binary heap.
    Stretch(usize),
}

pub struct Contenders {
    /// In order. A sentence's place here is its row.
    pub ids: Vec<SentenceId>,
    pub wording: Wording,
    /// For each gram.
    pub chances: Vec<f32>,
    /// The rows of each strand, the largest strand first.
    pub strands: Vec<Range<usize>>,
    /// Of all the candidates, not only these.
    pub words: usize,
    /// From 0 to 1: how much it matters that a summary covers the text's whole length.
    pub breadth: f32,
    themes: Vec<Option<usize>>,
    chapters: Vec<Option<usize>>,
}

impl Contenders {
    pub fn new(analysis: &Analysis, sentences: &Range<SentenceId>) -> Self {
        let document = &*analysis.document;
        let candidates = analysis.candidates_in(sentences);
        let words = candidates.iter().map(|&id| document.sentences[id].words).sum();
        let ids = most_salient(analysis, candidates);
        let rows = |sentences: &Range<SentenceId>| {
            ids.partition_point(|&id| id < sentences.start)..ids.partition_point(|&id| id < sentences.end)
        };
        let mut strands: Vec<_> = analysis.strands.iter().map(rows).filter(|rows| !rows.is_empty()).collect();
        strands.sort_by_key(|rows| std::cmp::Reverse(rows.len()));

        let mut themes = vec![None; ids.len()];
        for (index, theme) in analysis.backbone.themes.iter().enumerate() {
            theme
                .sentences
                .iter()
                .filter_map(|id| ids.binary_search(id).ok())
                .for_each(|row| themes[row] = Some(index));
        }
        let mut chapters = vec![None; ids.len()];
        for (index, chapter) in analysis.division(sentences, MOST_CHAPTERS).iter().enumerate() {
            if analysis.candidates_in(&chapter.sentences).len() >= LEAST_CHAPTER_SENTENCES {
                chapters[rows(&chapter.sentences)].fill(Some(index));
            }
        }
        let breadth = match document.kind {
            TextKind::Narrative => (words as f32 / 3_000.0).min(1.0),
            _ => ((words as f32 - BOOK_WORDS.0) / (BOOK_WORDS.1 - BOOK_WORDS.0)).clamp(0.0, 1.0),
        };
        let wording = Wording::new(document, &ids);
        let chances = wording.chances(&draws(analysis, &ids, &strands, default_words(words)));
        Self { ids, wording, chances, strands, words, breadth, themes, chapters }
    }

    pub fn row(&self, id: SentenceId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    pub fn theme(&self, row: usize) -> Option<usize> {
        self.themes[row]
    }

    pub fn facets(&self, analysis: &Analysis, row: usize) -> impl Iterator<Item = Facet> + use<> {
        let leaf = STRETCHES + row * STRETCHES / self.ids.len();
        let depths = if self.breadth > 0.0 { STRETCHES.ilog2() } else { 0 };
        let own = [
            self.themes[row].map(Facet::Theme),
            self.chapters[row].map(Facet::Chapter),
            analysis.signals[self.ids[row]].claim.map(Facet::Claim),
        ];
        own.into_iter().flatten().chain((0..depths).map(move |up| Facet::Stretch(leaf >> up)))
    }
}

/// Each stretch of a long text is cut down by itself, and the survivors meet in one global pass.
fn most_salient(analysis: &Analysis, candidates: &[SentenceId]) -> Vec<SentenceId> {
    if candidates.len() <= MAX_CONTENDERS {
        return candidates.to_vec();
    }
    let mut ids: Vec<SentenceId> = Vec::new();
    for stretch in candidates.chunks(candidates.len().div_ceil(STRETCHES)) {
        let mut best = stretch.to_vec();
        best.sort_by(|&a, &b| analysis.salience[b].total_cmp(&analysis.salience[a]));
        ids.extend(best.into_iter().take(MAX_CONTENDERS / STRETCHES));
    }
    ids.sort_unstable();
    ids
}

/// How often a summary of `length` words would copy each sentence. Strands share it by the root of their sizes.
fn draws(analysis: &Analysis, ids: &[SentenceId], strands: &[Range<usize>], length: usize) -> Vec<f32> {
    let mut draws: Vec<f32> = ids.iter().map(|&id| (SHARPNESS * analysis.salience[id]).exp()).collect();
    let roots: f32 = strands.iter().map(|rows| (rows.len() as f32).sqrt()).sum();
    for rows in strands {
        let words = rows.clone().map(|row| draws[row] * analysis.document.sentences[ids[row]].words.max(1) as f32);
        let scale = length as f32 * (rows.len() as f32).sqrt() / roots / words.sum::<f32>();
        draws[rows.clone()].iter_mut().for_each(|draw| *draw *= scale);
    }
    draws
}
