//! The evidence for and against each sentence of a strand, as named columns of numbers.

use super::cues::Cue;
use super::surface::Surface;
use crate::analysis::tfidf::TfIdf;
use crate::document::{BlockKind, Document, SentenceId, TermId, TextKind};

/// Up to the first of these many words a text is an article, which leads with its news. From the second it is a paper.
const ARTICLE_WORDS: (f32, f32) = (700.0, 2_100.0);
/// A longer heading is a statement, and its words do not say what kind of section follows.
const LONGEST_GENERIC_HEADING: usize = 6;

pub struct Evidence<'a> {
    document: &'a Document,
    sentences: &'a [SentenceId],
    surfaces: &'a [Surface],
    matrix: TfIdf,
    /// 1 for a short piece of writing, falling to 0 for a long one.
    article: f32,
    pub columns: Vec<(&'static str, Vec<f32>)>,
}

impl<'a> Evidence<'a> {
    pub fn new(document: &'a Document, sentences: &'a [SentenceId], surfaces: &'a [Surface]) -> Self {
        let words = sentences.iter().map(|&id| document.sentences[id].words as f32).sum::<f32>().max(1.0);
        let paper = ((words / ARTICLE_WORDS.0).ln() / (ARTICLE_WORDS.1 / ARTICLE_WORDS.0).ln()).clamp(0.0, 1.0);
        let article = if document.kind == TextKind::Conversation { 0.0 } else { 1.0 - paper };
        let matrix = TfIdf::new(document, sentences);
        let mut evidence = Self { document, sentences, surfaces, matrix, article, columns: Vec::new() };
        evidence.add_content();
        evidence.add_place();
        evidence.add_form();
        evidence.add_cues();
        evidence
    }

    /// How much of the text's own wording each sentence carries, as a z-score.
    pub fn centrality(&self) -> Vec<f32> {
        let matrix = &self.matrix;
        let ranks = z_scores(matrix.pagerank().iter().map(|rank| rank.ln()).collect());
        let shared =
            |row: usize| matrix.row(row).iter().map(|&(term, _)| matrix.holders[term as usize] - 1).sum::<u32>();
        let echoes = z_scores(self.each(|row, _| (shared(row) as f32).ln_1p()));
        ranks.iter().zip(echoes).map(|(rank, echo)| (rank + echo) / 2.0).collect()
    }

    /// Near 1 for the first sentences of an article.
    pub fn opening(&self) -> Vec<f32> {
        self.each(|row, _| self.article * (-(row as f32) / 4.0).exp())
    }

    fn add_content(&mut self) {
        let (matrix, count) = (&self.matrix, self.sentences.len());
        let log_holders = |term: u32| (matrix.holders[term as usize] as f32).ln();
        let commonness = self.each(|row, _| {
            let terms = matrix.row(row);
            terms.iter().map(|&(term, _)| log_holders(term)).sum::<f32>() / terms.len().max(1) as f32
        });
        let mut met = vec![false; matrix.holders.len()];
        let introduces = self.each(|row, _| {
            let new = matrix.row(row).iter().filter(|(term, _)| !std::mem::replace(&mut met[*term as usize], true));
            (new.map(|&(term, _)| log_holders(term)).sum::<f32>() / (matrix.row(row).len() + 5) as f32).sqrt()
        });
        let lead = (0.03 * count as f32).max(2.0);
        let like_opening = matrix.spread(&self.each(|row, _| (-(row as f32) / lead).exp()));
        let like_claims = matrix.spread(&self.each(|_, id| {
            let stated = [Cue::Aim, Cue::Conclusion].iter().filter(|&&cue| self.surfaces[id].has(cue)).count();
            stated as f32 + 0.5 * self.under(id, Cue::SummaryHeading) + 0.3 * self.under(id, Cue::ClosingHeading)
        }));
        let title = self.document.title.as_deref().map(|title| self.document.terms.words(title)).unwrap_or_default();
        let title: Vec<TermId> = title.iter().filter_map(|word| word.term).take(32).collect();
        let like_title = self.each(|_, id| {
            let terms = self.document.terms.of(id);
            (title.iter().filter(|term| terms.contains(term)).count() as f32).sqrt()
        });
        let like_opening = z_scores(like_opening);
        let in_paper = if self.document.kind == TextKind::Conversation { 0.0 } else { 1.0 - self.article };
        let columns = [
            ("like_distant_text", z_scores(matrix.distant_similarity(count / 10))),
            ("common_terms", z_scores(commonness)),
            ("recurring_phrases", z_scores(self.recurring_phrases())),
            ("introduces_terms", z_scores(introduces)),
            ("like_opening_of_paper", like_opening.iter().map(|value| value * in_paper).collect()),
            ("like_claims", z_scores(like_claims)),
            ("like_title", z_scores(like_title)),
        ];
        self.columns.extend(columns);
    }

    /// How often each sentence's pairs of neighbouring terms occur in the strand.
    fn recurring_phrases(&self) -> Vec<f32> {
        let pairs = |id| self.document.terms.of(id).windows(2).map(|pair| (pair[0], pair[1]));
        let mut counts = rustc_hash::FxHashMap::<_, f32>::default();
        self.sentences.iter().flat_map(|&id| pairs(id)).for_each(|pair| *counts.entry(pair).or_default() += 1.0);
        self.each(|_, id| pairs(id).map(|pair| counts[&pair].ln()).sum::<f32>() / (pairs(id).len() + 3) as f32)
    }

    fn add_place(&mut self) {
        let (document, count) = (self.document, self.sentences.len() as f32);
        let from_end = |row: usize| count - 1.0 - row as f32;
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
            ("under_summary", self.each(|_, id| self.under(id, Cue::SummaryHeading))),
            ("under_conclusions", self.each(|_, id| self.under(id, Cue::ClosingHeading))),
            ("under_aside", self.each(|_, id| self.under(id, Cue::AsideHeading))),
        ];
        self.columns.extend(columns);
    }

    fn add_form(&mut self) {
        let words = |id: SentenceId| self.document.sentences[id].words as f32;
        let mut lengths = self.each(|_, id| words(id));
        let median = *lengths.select_nth_unstable_by(self.sentences.len() / 2, f32::total_cmp).1;
        let figures = self.density(4.0, |surface| surface.figures.into());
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
            ("question", self.flag(|surface| surface.asks)),
            ("unfinished", self.each(|_, id| f32::from(self.surfaces[id].unfinished && !is_item(id)))),
        ];
        self.columns.extend(columns);
    }

    fn add_cues(&mut self) {
        let flags = [
            ("aim", Cue::Aim),
            ("finding", Cue::Finding),
            ("conclusion", Cue::Conclusion),
            ("recommendation", Cue::Recommendation),
            ("method", Cue::Method),
            ("pointer", Cue::Pointer),
            ("citation", Cue::Citation),
            ("example", Cue::Example),
            ("courtesy", Cue::Courtesy),
        ];
        for (name, cue) in flags {
            self.columns.push((name, self.flag(|surface| surface.has(cue))));
        }
        for (name, cue) in [("personal", Cue::Personal), ("filler", Cue::Filler)] {
            self.columns.push((name, self.density(5.0, |surface| surface.count(cue))));
        }
    }

    /// Whether the sentence's section, or the one that holds that, has a heading of this kind.
    fn under(&self, id: SentenceId, cue: Cue) -> f32 {
        let sections = &self.document.sections;
        let own = &sections[self.document.block_of(id).section];
        let mut headings = std::iter::once(own).chain(own.parent.map(|parent| &sections[parent]));
        f32::from(headings.any(|section| {
            let heading = section.sentences.start;
            section.title.is_some()
                && self.document.sentences[heading].words <= LONGEST_GENERIC_HEADING
                && self.surfaces[heading].has(cue)
        }))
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
