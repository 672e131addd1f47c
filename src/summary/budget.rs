//! How long a summary may be, and what each piece of it costs.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use super::SummaryOptions;
use super::tokens::estimate_tokens;
use crate::analysis::exhibits;
use crate::document::{BlockKind, Document, SentenceId, count_words};
use crate::engine::{Job, Stage};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Words,
    Sentences,
    Tokens,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    pub unit: Unit,
    pub limit: usize,
}

/// Far above any document, and small enough that sums of costs cannot overflow.
const LARGEST_LIMIT: usize = 1 << 28;

impl Budget {
    /// `None` when the options name no length. `source_words` matters only to a ratio.
    pub fn from_options(options: &SummaryOptions, source_words: usize) -> Result<Option<Self>> {
        let given = [
            ("words", options.words),
            ("sentences", options.sentences),
            ("ratio", options.ratio),
            ("tokens", options.tokens),
        ];
        let mut given = given.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let Some((name, value)) = given.next() else { return Ok(None) };
        if let Some((other, _)) = given.next() {
            return Err(Error::invalid_option(name, format!("cannot be combined with `{other}`: give one length")));
        }
        if name == "ratio" {
            if !(value > 0.0 && value <= 1.0) {
                return Err(Error::invalid_option(name, format!("must be above 0 and at most 1, not {value}")));
            }
            return Ok(Some(Self::words(((value * source_words as f64) as usize).max(1))));
        }
        if !(value >= 1.0 && value.fract() == 0.0) {
            return Err(Error::invalid_option(name, format!("must be a whole number of at least 1, not {value}")));
        }
        let unit = match name {
            "sentences" => Unit::Sentences,
            "tokens" => Unit::Tokens,
            _ => Unit::Words,
        };
        Ok(Some(Self { unit, limit: (value as usize).min(LARGEST_LIMIT) }))
    }

    /// A short text of many chapters gets room for a sentence from most of them, and any text for its `essential` words.
    pub fn by_default(source_words: usize, chapters: usize, essential: usize, queried: bool) -> Self {
        const ANSWER_WORDS: usize = 150;
        const MOST_WIDENED: usize = 400;
        let usual = default_words(source_words);
        let for_chapters = (20 * chapters).min(source_words / 50 * 10);
        let widened = for_chapters.max((essential + usual / 3).next_multiple_of(10)).min(MOST_WIDENED);
        Self::words(if queried { ANSWER_WORDS } else { usual.max(widened) })
    }

    pub fn words(limit: usize) -> Self {
        Self { unit: Unit::Words, limit }
    }
}

/// What a reader wants: about 100 words of an article, 400 of a long report and 1,000 of a book.
pub fn default_words(source_words: usize) -> usize {
    let words = 100.0 * (source_words as f64 / 700.0).sqrt();
    ((words / 10.0).round() as usize * 10).clamp(60, 1000)
}

/// As quoted, unless it is shown with more: a row with its columns' names, or a sentence with its command.
fn priced_text(document: &Document, id: SentenceId) -> Cow<'_, str> {
    let grows = document.block_of(id).kind == BlockKind::Table || exhibits::announced(document, id).is_some();
    if grows { exhibits::shown(document, id) } else { document.sentence_text(id).into() }
}

/// Prices sentences and labels in a budget's unit.
pub struct Meter<'a> {
    document: &'a Document,
    pub unit: Unit,
    limit: Cell<usize>,
    /// Each sentence's price, or 0 until it is first asked for.
    prices: Vec<Cell<u32>>,
    /// The caller's tokens for each estimated one, if the caller brought a counter.
    scale: Option<f32>,
    expected_words: OnceCell<usize>,
}

impl<'a> Meter<'a> {
    pub fn estimating(document: &'a Document, budget: Budget) -> Self {
        let prices = vec![Cell::new(0); document.sentences.len()];
        let (unit, limit) = (budget.unit, Cell::new(budget.limit));
        Self { document, unit, limit, prices, scale: None, expected_words: OnceCell::new() }
    }

    pub async fn new(document: &'a Document, budget: Budget, job: Job<'_>) -> Result<Self> {
        const BATCH: usize = 256;
        let mut meter = Self::estimating(document, budget);
        if budget.unit != Unit::Tokens {
            return Ok(meter);
        }
        let total = document.sentences.len();
        let (mut counted, mut estimated) = (0.0, 0);
        for start in (0..total).step_by(BATCH) {
            let texts: Vec<_> = (start..total.min(start + BATCH)).map(|id| priced_text(document, id)).collect();
            let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
            let Some(counts) = job.host.count_tokens(&texts).await? else { return Ok(meter) };
            for (price, count) in meter.prices[start..].iter().zip(counts) {
                price.set(count.clamp(1, LARGEST_LIMIT) as u32);
                counted += count as f64;
            }
            estimated += texts.iter().map(|text| meter.estimate(text)).sum::<usize>();
            job.checkpoint(Stage::Select, 0, 1).await?;
        }
        meter.scale = Some((counted / estimated.max(1) as f64) as f32);
        Ok(meter)
    }

    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    pub fn set_limit(&self, limit: usize) {
        self.limit.set(limit.min(LARGEST_LIMIT));
    }

    pub fn sentence(&self, id: SentenceId) -> usize {
        if self.prices[id].get() == 0 {
            let text = &priced_text(self.document, id);
            self.prices[id].set(match self.unit {
                // As quoted and as shown: markup adds words to the one, and may split them in the other.
                Unit::Words => self.document.sentences[id].words.max(count_words(text)),
                Unit::Sentences => 1,
                Unit::Tokens => self.estimate(text),
            } as u32);
        }
        self.prices[id].get() as usize
    }

    /// The price of text that is no sentence: a speaker, a heading, a gap mark.
    pub fn label(&self, text: &str) -> usize {
        match self.unit {
            Unit::Words => count_words(text),
            Unit::Sentences => 0,
            Unit::Tokens => {
                ((self.estimate(text) as f32 * self.scale.unwrap_or(1.0)).ceil() as usize).min(LARGEST_LIMIT)
            }
        }
    }

    /// By how much a finished text exceeds the budget. A counter need not be additive, so it sees the whole.
    pub async fn excess(&self, text: &str, job: Job<'_>) -> Result<usize> {
        let counts = if self.scale.is_some() { job.host.count_tokens(&[text]).await? } else { None };
        let size = counts.and_then(|counts| counts.first().copied()).unwrap_or_else(|| self.label(text));
        Ok(size.saturating_sub(self.limit()))
    }

    /// The budget as a number of words, judged by the document's opening sentences.
    pub fn expected_words(&self) -> usize {
        *self
            .expected_words
            .get_or_init(|| if self.unit == Unit::Words { self.limit() } else { self.convert_to_words() })
    }

    fn convert_to_words(&self) -> usize {
        let sample = || (0..self.document.sentences.len()).filter(|&id| self.document.is_prose(id)).take(200);
        let words: f64 = sample().map(|id| self.document.sentences[id].words as f64).sum();
        let units: f64 = sample().map(|id| self.sentence(id) as f64).sum();
        ((self.limit() as f64 * (words.max(1.0) / units.max(1.0))) as usize).min(LARGEST_LIMIT)
    }

    fn estimate(&self, text: &str) -> usize {
        estimate_tokens(text, self.document.language.is_english())
    }
}
