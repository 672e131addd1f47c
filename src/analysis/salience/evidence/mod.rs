//! The evidence for and against each sentence of a strand, as named columns of numbers.

mod content;
mod roles;

use super::cues::Cue;
use super::surface::Surface;
use crate::analysis::Claim;
use crate::analysis::tfidf::TfIdf;
use crate::document::{BlockKind, Document, SentenceId, TextKind};

/// Up to the first of these many words a text is an article, which leads with its news. From the second it is a paper.
const ARTICLE_WORDS: (f32, f32) = (700.0, 2_100.0);
/// A text with so many spreads its news over them, however short it is.
const MANY_SECTIONS: usize = 5;

pub struct Evidence<'a> {
    document: &'a Document,
    sentences: &'a [SentenceId],
    surfaces: &'a [Surface],
    matrix: TfIdf,
    /// 1 for a short piece of writing, falling to 0 for a long one.
    article: f32,
    /// The sentence from which all is appendix.
    appendix: Option<SentenceId>,
    pub columns: Vec<(&'static str, Vec<f32>)>,
}

impl<'a> Evidence<'a> {
    pub fn new(document: &'a Document, sentences: &'a [SentenceId], surfaces: &'a [Surface]) -> Self {
        let words = sentences.iter().map(|&id| document.sentences[id].words as f32).sum::<f32>().max(1.0);
        let paper = ((words / ARTICLE_WORDS.0).ln() / (ARTICLE_WORDS.1 / ARTICLE_WORDS.0).ln()).clamp(0.0, 1.0);
        let same_section =
            |&a: &SentenceId, &b: &SentenceId| document.block_of(a).section == document.block_of(b).section;
        let article = match document.kind {
            TextKind::Conversation => 0.0,
            _ if sentences.chunk_by(same_section).count() >= MANY_SECTIONS => (1.0 - paper) / 3.0,
            _ => 1.0 - paper,
        };
        let matrix = TfIdf::new(document, sentences);

        let appendix = roles::appendix(document, sentences, surfaces, words);
        let mut evidence = Self { document, sentences, surfaces, matrix, article, appendix, columns: Vec::new() };
        evidence.add_content();
        evidence.add_place();
        evidence.add_form();
        evidence.add_cues();
        evidence
    }

    /// Near 1 for the first sentences of an article, and for the first of a story.
    pub fn opening(&self) -> Vec<f32> {
        match self.document.kind {
            TextKind::Narrative => {
                self.each(|row, _| (self.article * (-(row as f32) / 4.0).exp()).max(f32::from(row == 0)))
            }
            _ => self.each(|row, id| if self.is_aside(id) { 0.0 } else { self.article * (-(row as f32) / 4.0).exp() }),
        }
    }

    fn add_place(&mut self) {
        let (document, count) = (self.document, self.sentences.len() as f32);
        let body = self.sentences.partition_point(|&id| !self.is_in_appendix(id));
        let from_end = |row: usize| if row < body { (body - 1 - row) as f32 } else { f32::INFINITY };
        let section = |row: usize| document.block_of(self.sentences[row]).section;
        let columns = [
            ("opens_article", self.opening()),
            ("early", self.each(|row, _| (-(row as f32) / (0.15 * count)).exp())),
            ("late", self.each(|row, _| (1.0 - self.article) * (-from_end(row) / (0.08 * count)).exp())),
            ("last", self.each(|row, _| (1.0 - self.article) * (-from_end(row) / 3.0).exp())),
            ("opens_section", self.each(|row, _| f32::from(row > 0 && section(row) != section(row - 1)))),
            ("opens_paragraph", {
                let opens = |id, block: &std::ops::Range<usize>| block.start == id && block.len() > 1;
                self.each(|_, id| f32::from(opens(id, &document.block_of(id).sentences)))
            }),
            (
                "opens_step",
                self.each(|_, id| {
                    f32::from(id > 0 && self.surfaces[id - 1].has(Cue::StepHeading) && !document.is_prose(id - 1))
                }),
            ),
            ("under_summary", self.each(|_, id| self.under(id, Cue::SummaryHeading))),
            ("under_conclusions", self.each(|_, id| self.under(id, Cue::ClosingHeading))),
            ("under_aside", self.each(|_, id| self.under(id, Cue::AsideHeading))),
            ("in_appendix", self.each(|_, id| f32::from(self.is_in_appendix(id)))),
            ("back_matter", self.each(|_, id| f32::from(self.is_back_matter(id)))),
        ];
        self.columns.extend(columns);
    }

    fn add_form(&mut self) {
        let words = |id: SentenceId| self.document.sentences[id].words as f32;
        let mut lengths = self.each(|_, id| words(id));
        let median = *lengths.select_nth_unstable_by(self.sentences.len() / 2, f32::total_cmp).1;
        let figures = self.density(4.0, |surface| surface.figures.into());
        let capitalizes =
            2 * self.sentences.iter().filter(|&&id| self.surfaces[id].starts_small).count() < self.sentences.len();
        let is_item = |id| self.document.block_of(id).kind == BlockKind::ListItem;
        let columns = [
            ("length", z_scores(self.each(|_, id| words(id).ln_1p()))),
            ("short", self.each(|_, id| ((12.0 - words(id)) / 8.0).clamp(0.0, 1.0))),
            ("long", self.each(|_, id| (words(id).max(1.0) / (1.6 * median.max(1.0))).ln().clamp(0.0, 1.5))),
            ("figures_in_article", figures.iter().map(|value| value * self.article).collect()),
            ("figures", figures),
            ("symbols", self.density(3.0, |surface| surface.symbols.into())),
            ("commas", self.density(3.0, |surface| surface.commas.into())),
            ("quotation", self.flag(|surface| surface.quotes)),
            ("dialogue_in_story", self.dialogue()),
            ("question", self.flag(|surface| surface.asks)),
            ("stutters", self.density(8.0, |surface| surface.stutters.into())),
            (
                "starts_midway",
                self.each(|_, id| f32::from(capitalizes && self.surfaces[id].starts_small && !is_item(id))),
            ),
            (
                "unfinished",
                self.each(|_, id| f32::from(self.is_label(id) || (self.surfaces[id].unfinished && !is_item(id)))),
            ),
        ];
        self.columns.extend(columns);
    }

    /// A speech runs on past the sentence that holds its quotation mark, so its whole paragraph counts.
    fn dialogue(&self) -> Vec<f32> {
        const LONGEST_SPEECH: usize = 12;
        self.each(|_, id| {
            let mut earlier = (self.document.block_of(id).sentences.start..=id).rev().take(LONGEST_SPEECH);
            f32::from(self.document.kind == TextKind::Narrative && earlier.any(|id| self.surfaces[id].quotes))
        })
    }

    fn add_cues(&mut self) {
        let flags = [
            ("aim", Cue::Aim),
            ("finding", Cue::Finding),
            ("conclusion", Cue::Conclusion),
            ("change", Cue::Change),
            ("method", Cue::Method),
            ("obligation", Cue::Obligation),
            ("definition", Cue::Definition),
            ("pointer", Cue::Pointer),
            ("citation", Cue::Citation),
            ("example", Cue::Example),
            ("courtesy", Cue::Courtesy),
        ];
        for (name, cue) in flags {
            self.columns.push((name, self.flag(|surface| surface.has(cue))));
        }
        self.columns
            .push(("recommendation", self.each(|_, id| f32::from(self.claim(id) == Some(Claim::Recommendation)))));
        for (name, cue) in [("personal", Cue::Personal), ("filler", Cue::Filler), ("pronouns", Cue::Pronoun)] {
            self.columns.push((name, self.density(5.0, |surface| surface.count(cue))));
        }
    }

    fn under(&self, id: SentenceId, cue: Cue) -> f32 {
        f32::from(self.is_under(id, cue))
    }

    fn each(&self, mut value: impl FnMut(usize, SentenceId) -> f32) -> Vec<f32> {
        self.sentences.iter().enumerate().map(|(row, &id)| value(row, id)).collect()
    }

    fn flag(&self, test: impl Fn(&Surface) -> bool) -> Vec<f32> {
        self.each(|_, id| f32::from(test(&self.surfaces[id])))
    }

    /// A count for each word, times `scale`, and at most 1.
    fn density(&self, scale: f32, count: impl Fn(&Surface) -> usize) -> Vec<f32> {
        let words = |id: SentenceId| (self.document.sentences[id].words + 3) as f32;
        self.each(|_, id| (scale * count(&self.surfaces[id]) as f32 / words(id)).min(1.0))
    }
}

fn z_scores(mut values: Vec<f32>) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt().max(1e-4);
    values.iter_mut().for_each(|value| *value = ((*value - mean) / deviation).clamp(-3.0, 3.0));
    values
}
