//! The sentences that compete on their wording, and what each brings besides.

use std::ops::Range;

use crate::Result;
use crate::analysis::order::best_few;
use crate::analysis::wording::{SHARPNESS, Wording};
use crate::analysis::{Analysis, Claim};
use crate::document::{SentenceId, TextKind};
use crate::engine::Pace;
use crate::summary::budget::default_words;

/// Bounds the cost of a summary. A budget too large for these fills from the first pass's ranks.
const MAX_CONTENDERS: usize = 2_500;
/// A long text sends equally many contenders from each of so many stretches.
const STRETCHES: usize = 64;
/// Between these many words, a text turns from a report, which may say it all at the start, into a book.
const BOOK_WORDS: (f32, f32) = (15_000.0, 60_000.0);
/// A story or a meeting moves on as it goes, so its whole length matters from this many words.
const LONG_STORY_WORDS: f32 = 3_000.0;
const TALK_BREADTH: f32 = 0.3;
/// Chances are those of a summary this share of the default length. They do not follow the budget, which keeps a
/// longer summary close to a shorter one.
const MODEL_LENGTH_SHARE: f32 = 0.5;
/// This share of that summary is drawn chapter by chapter, so that one unlike the rest has likely wording too.
const CHAPTER_DRAW_SHARE: f32 = 0.4;
const LEAST_CHAPTER_SENTENCES: usize = 3;
const MOST_CHAPTERS: usize = 200;

/// Something that a summary should touch. Being the first to do so counts for a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Facet {
    Theme(usize),
    /// By its first row.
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
    /// The text holds its author's own summary.
    pub is_summed_up: bool,
    themes: Vec<Option<usize>>,
    chapters: Vec<Option<usize>>,
}

impl Contenders {
    pub async fn new(analysis: &Analysis, sentences: &Range<SentenceId>, pace: &Pace<'_>) -> Result<Self> {
        let document = &*analysis.document;
        let candidates = analysis.candidates_in(sentences);
        let words = candidates.iter().map(|&id| document.sentences[id].words).sum();
        let ids = most_salient(analysis, candidates);
        let mut strands: Vec<_> =
            analysis.strands.iter().map(|strand| rows_of(&ids, strand)).filter(|rows| !rows.is_empty()).collect();
        strands.sort_by_key(|rows| std::cmp::Reverse(rows.len()));

        let mut themes = vec![None; ids.len()];
        for (index, theme) in analysis.backbone.themes.iter().enumerate() {
            for (slot, _) in themes.iter_mut().zip(&ids).filter(|(_, id)| theme.sentences.binary_search(id).is_ok()) {
                *slot = Some(index);
            }
        }
        let mut chapters = vec![None; ids.len()];
        let chapter_rows = chapter_rows(analysis, sentences, &ids);
        chapter_rows.iter().for_each(|rows| chapters[rows.clone()].fill(Some(rows.start)));
        let breadth = match document.kind {
            TextKind::Narrative => (words as f32 / LONG_STORY_WORDS).min(1.0),
            TextKind::Conversation => TALK_BREADTH * (words as f32 / LONG_STORY_WORDS).min(1.0),
            _ => ((words as f32 - BOOK_WORDS.0) / (BOOK_WORDS.1 - BOOK_WORDS.0)).clamp(0.0, 1.0),
        };
        let wording = Wording::new(document, &ids, pace).await?;
        let is_summed_up = ids.iter().filter(|&&id| analysis.signals[id].in_summary).count() >= LEAST_CHAPTER_SENTENCES;
        let by_chapter = if is_summed_up || chapter_rows.is_empty() { 0.0 } else { CHAPTER_DRAW_SHARE };
        let length = MODEL_LENGTH_SHARE * default_words(words) as f32;
        let both = draws(analysis, &ids, &strands).into_iter().zip(draws(analysis, &ids, &chapter_rows));
        let mixed: Vec<f32> = both.map(|(whole, part)| length * (whole + by_chapter * (part - whole))).collect();
        let chances = wording.chances(&mixed);
        Ok(Self { ids, wording, chances, strands, words, breadth, is_summed_up, themes, chapters })
    }

    pub fn row(&self, id: SentenceId) -> Option<usize> {
        self.ids.binary_search(&id).ok()
    }

    /// 1 for a short text in one piece. An abridgement keeps what is central, which would cost any other text the
    /// parts that are unlike the rest.
    pub fn unity(&self) -> f32 {
        const SEVERAL_CHAPTERS: usize = 3;
        const SHORT_WORDS: f32 = 1_000.0;
        let chapters = self.chapters.iter().enumerate().filter(|&(row, &start)| start == Some(row)).count();
        if chapters >= SEVERAL_CHAPTERS { 0.0 } else { (2.0 - self.words as f32 / SHORT_WORDS).clamp(0.0, 1.0) }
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
        ids.extend(best_few(stretch.iter().copied(), &analysis.salience, MAX_CONTENDERS / STRETCHES));
    }
    ids.sort_unstable();
    ids
}

/// How often each word of a summary would be drawn from each row. The groups share it by the root of their sizes.
fn draws(analysis: &Analysis, ids: &[SentenceId], groups: &[Range<usize>]) -> Vec<f32> {
    let pull = |row: usize| (SHARPNESS * analysis.salience[ids[row]]).exp();
    let roots: f32 = groups.iter().map(|rows| (rows.len() as f32).sqrt()).sum();
    let mut draws = vec![0.0; ids.len()];
    for rows in groups {
        let words = rows.clone().map(|row| pull(row) * analysis.document.sentences[ids[row]].words.max(1) as f32);
        let scale = (rows.len() as f32).sqrt() / roots / words.sum::<f32>();
        rows.clone().for_each(|row| draws[row] = scale * pull(row));
    }
    draws
}

/// The rows of the chapters that have something to report.
fn chapter_rows(analysis: &Analysis, sentences: &Range<SentenceId>, ids: &[SentenceId]) -> Vec<Range<usize>> {
    let reports = |rows: &Range<usize>| {
        ids[rows.clone()].iter().filter(|&&id| !analysis.signals[id].is_aside).count() >= LEAST_CHAPTER_SENTENCES
    };
    let chapters = analysis.division(sentences, MOST_CHAPTERS).into_iter();
    chapters.map(|chapter| rows_of(ids, &chapter.sentences)).filter(reports).collect()
}

fn rows_of(ids: &[SentenceId], sentences: &Range<SentenceId>) -> Range<usize> {
    ids.partition_point(|&id| id < sentences.start)..ids.partition_point(|&id| id < sentences.end)
}
