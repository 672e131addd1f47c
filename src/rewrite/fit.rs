//! Brings a checked rewording within its length, with its pins, and with the text's last word on what it says.

use rustc_hash::FxHashSet;

use super::RewriteSentence;
use super::caller::Caller;
use super::settle::{quoted, text_of};
use crate::Result;
use crate::document::{SentenceId, count_words};
use crate::summary::{Summary, SummaryOptions, Tie, UNCORRECTED};

/// With no length asked for, the rewording may be this much longer than the extractive summary.
const DEFAULT_LEEWAY: f64 = 1.25;
const CUT: &str = "The rewording ran past the length, so sentences were cut.";

pub struct Fitter<'a> {
    pub caller: &'a Caller<'a>,
    pub options: &'a SummaryOptions,
    pub extractive: &'a Summary,
    /// For each sentence, whether the caller left it out.
    pub excluded: &'a [bool],
}

impl Fitter<'_> {
    pub async fn fit(&self, sentences: &mut Vec<RewriteSentence>) -> Result<()> {
        self.quote_skipped_pins(sentences);
        self.quote_skipped_corrections(sentences);
        for index in (0..sentences.len()).rev() {
            if self.may_go(&sentences[index]) && self.is_too_long(&sentences[index..=index]).await? {
                sentences.remove(index);
                self.caller.notice(CUT.into());
            }
        }
        self.drop_uncorrected(sentences);
        while sentences.iter().any(|sentence| self.may_go(sentence)) && self.is_too_long(sentences).await? {
            self.caller.checkpoint().await?;
            sentences.remove(self.most_dispensable(sentences));
            self.drop_uncorrected(sentences);
            self.caller.notice(CUT.into());
        }
        let cited = cited(sentences);
        if sentences.iter().any(|sentence| self.corrections(sentence).any(|id| !cited.contains(&id))) {
            self.caller.notice(UNCORRECTED.into());
        }
        Ok(())
    }

    fn quote_skipped_pins(&self, sentences: &mut Vec<RewriteSentence>) {
        let Some(paragraph) = sentences.last().map(|last| last.paragraph) else { return };
        let kept = self.extractive.sentences.iter().map(|sentence| sentence.passage.id);
        for pin in kept.filter(|id| self.options.pin.contains(id)) {
            if !sentences.iter().any(|sentence| self.retells(sentence, pin)) {
                sentences.push(quoted(self.caller, pin, self.excluded, paragraph));
            }
        }
    }

    /// "The board voted to close the plant" passes the check, though the text goes on to call the closure off.
    fn quote_skipped_corrections(&self, sentences: &mut Vec<RewriteSentence>) {
        let mut cited = cited(sentences);
        let mut waiting: Vec<_> = sentences.drain(..).rev().collect();
        while let Some(sentence) = waiting.pop() {
            let skipped = self.corrections(&sentence).filter(|&id| !self.excluded[id] && cited.insert(id));
            waiting.extend(skipped.map(|id| quoted(self.caller, id, self.excluded, sentence.paragraph)));
            sentences.push(sentence);
        }
    }

    /// A sentence goes with its correction, unless it is pinned.
    fn drop_uncorrected(&self, sentences: &mut Vec<RewriteSentence>) {
        loop {
            let (cited, count) = (cited(sentences), sentences.len());
            let is_there = |id: SentenceId| cited.contains(&id) || self.excluded[id];
            sentences.retain(|sentence| self.is_pinned(sentence) || self.corrections(sentence).all(is_there));
            if sentences.len() == count {
                return;
            }
        }
    }

    /// The later sentences that reverse, limit or settle the one that this rests on most.
    fn corrections(&self, sentence: &RewriteSentence) -> impl Iterator<Item = SentenceId> + use<'_> {
        let (document, ties) = (&*self.caller.analysis.document, self.caller.ties);
        let needs = sentence.sources.first().map_or(&[][..], |source| ties.of(document, source.id));
        needs.iter().filter(|need| matches!(need.1, Tie::Correction | Tie::Outcome | Tie::Verdict)).map(|need| need.0)
    }

    /// An unchecked sentence cites nothing, so its words must tell.
    fn retells(&self, sentence: &RewriteSentence, id: SentenceId) -> bool {
        if !sentence.sources.is_empty() {
            return cites(sentence, |source| source == id);
        }
        let terms = &self.caller.analysis.document.terms;
        let said = terms.of_text(&sentence.text);
        2 * terms.of(id).iter().filter(|term| said.contains(term)).count() > terms.of(id).len()
    }

    fn is_pinned(&self, sentence: &RewriteSentence) -> bool {
        self.options.pin.iter().any(|&pin| self.retells(sentence, pin))
    }

    /// With `stretch`, pins outrank the length.
    fn may_go(&self, sentence: &RewriteSentence) -> bool {
        !(self.options.stretch && self.is_pinned(sentence))
    }

    /// The end of the longest paragraph, so that each part of the text keeps its say and nothing is left dangling.
    fn most_dispensable(&self, sentences: &[RewriteSentence]) -> usize {
        let paragraphs = sentences.chunk_by(|a, b| a.paragraph == b.paragraph);
        let ranks = paragraphs.flat_map(|paragraph| paragraph.iter().enumerate());
        let ranks = ranks.map(|(place, sentence)| (!self.is_pinned(sentence), place));
        ranks.zip(0..).max().map_or(0, |(_, index)| index)
    }

    async fn is_too_long(&self, sentences: &[RewriteSentence]) -> Result<bool> {
        let (caller, options, stats, text) = (self.caller, self.options, &self.extractive.stats, text_of(sentences));
        if let Some(limit) = options.tokens {
            let counted = caller.job.host.count_tokens(&[&text]).await?.and_then(|counts| counts.first().copied());
            return Ok(counted.unwrap_or_else(|| caller.tokens(&text)) as f64 > limit);
        }
        let words = options.words.or(options.ratio.map(|ratio| ratio * stats.source_words as f64));
        Ok(match options.sentences {
            Some(limit) => sentences.len() as f64 > limit,
            None => count_words(&text) as f64 > words.unwrap_or(DEFAULT_LEEWAY * stats.words as f64),
        })
    }
}

pub fn cites(sentence: &RewriteSentence, wanted: impl Fn(SentenceId) -> bool) -> bool {
    sentence.sources.iter().any(|source| wanted(source.id))
}

fn cited(sentences: &[RewriteSentence]) -> FxHashSet<SentenceId> {
    sentences.iter().flat_map(|sentence| &sentence.sources).map(|source| source.id).collect()
}
