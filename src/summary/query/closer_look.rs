//! A second reading of the likeliest matches, word by word.

use rustc_hash::FxHashMap;

use super::question::Question;
use crate::Result;
use crate::document::{Document, SentenceId, TermId};
use crate::engine::Job;
use crate::simd::dot;

/// Two words whose first-pass vectors are less alike than this have nothing to do with each other.
const UNRELATED: f32 = 0.3;
/// How many sentences on either side, within a paragraph, are a sentence's surroundings.
const SURROUNDINGS: usize = 3;
const MOST_WORDS: usize = 200;

/// Each from 0 to 1.
pub struct Signs {
    /// The share of the question's weight that the sentence holds, in the same words or in kindred ones.
    pub held: f32,
    /// The same for the sentence with its surroundings and its heading.
    pub held_around: f32,
    /// The question asks when or how many, and the sentence has a figure that the question has not.
    pub figure: f32,
}

pub struct Reader<'a> {
    document: &'a Document,
    question: &'a Question<'a>,
    job: Job<'a>,
    /// The first-pass vector of each of the question's words.
    vectors: Vec<Option<Vec<f32>>>,
    /// How near each term that was met is to each of the question's words.
    likeness: FxHashMap<TermId, Vec<f32>>,
}

impl<'a> Reader<'a> {
    pub async fn new(document: &'a Document, question: &'a Question<'a>, job: Job<'a>) -> Result<Self> {
        let mut vectors = Vec::new();
        for word in &question.words {
            // No other word stands for a figure, and lexical vectors know no kinship.
            let has_kin = job.can_encode(document) && !word.text.starts_with(|c: char| c.is_ascii_digit());
            vectors.push(if has_kin { job.skim_query(document, word.text).await? } else { None });
        }
        Ok(Self { document, question, job, vectors, likeness: FxHashMap::default() })
    }

    /// `frame` is the headings and the lead-in that are read as part of the sentence.
    pub async fn read(&mut self, id: SentenceId, frame: impl Iterator<Item = SentenceId>) -> Result<Signs> {
        let (document, question) = (self.document, self.question);
        let mut held = vec![0.0_f32; question.words.len()];
        for part in frame.chain([id]) {
            self.raise(&mut held, part).await?;
        }
        let own = question.share(&held);

        let block = document.block_of(id);
        let section = &document.sections[block.section];
        let bounds =
            if block.sentences.len() > 1 && block.speaker.is_none() { &block.sentences } else { &section.sentences };
        let around = id.saturating_sub(SURROUNDINGS).max(bounds.start)..(id + SURROUNDINGS).min(bounds.end);
        for other in around.chain(section.title.as_ref().map(|_| section.sentences.start)) {
            self.raise(&mut held, other).await?;
        }

        let text = document.clean_text(id);
        let mut figures = text.split(|c: char| !c.is_ascii_digit()).filter(|figure| !figure.is_empty());
        Ok(Signs {
            held: own,
            held_around: question.share(&held),
            figure: f32::from(question.wants_figure && figures.any(|figure| !question.text.contains(figure))),
        })
    }

    /// For each of the question's words, how near any word that was read came to it.
    pub fn nearest(&self) -> Vec<f32> {
        let nearest = |word: usize| self.likeness.values().map(|likeness| likeness[word]).fold(0.0, f32::max);
        (0..self.question.words.len()).map(nearest).collect()
    }

    /// Raises each of `held` to the likeness of the sentence's nearest word.
    async fn raise(&mut self, held: &mut [f32], id: SentenceId) -> Result<()> {
        let terms = self.document.terms.of(id);
        let terms = &terms[..terms.len().min(MOST_WORDS)];
        if terms.iter().any(|term| !self.likeness.contains_key(term)) {
            self.learn(id).await?;
        }
        for likeness in terms.iter().filter_map(|term| self.likeness.get(term)) {
            held.iter_mut().zip(likeness).for_each(|(held, likeness)| *held = held.max(*likeness));
        }
        Ok(())
    }

    async fn learn(&mut self, id: SentenceId) -> Result<()> {
        let text = self.document.clean_text(id);
        let words = self.document.terms.words(&text);
        for (term, word) in
            words.iter().filter_map(|word| Some((word.term?, &text[word.bytes.clone()]))).take(MOST_WORDS)
        {
            if self.likeness.contains_key(&term) {
                continue;
            }
            let wanted = self.vectors.iter().any(Option::is_some);
            let vector = if wanted { self.job.skim_query(self.document, word).await? } else { None };
            let likeness = self.question.words.iter().zip(&self.vectors).map(|(asked, asked_vector)| {
                match (asked_vector, &vector) {
                    _ if asked.term == Some(term) => 1.0,
                    (Some(a), Some(b)) => ((dot(a, b) - UNRELATED) / (1.0 - UNRELATED)).max(0.0),
                    _ => 0.0,
                }
            });
            self.likeness.insert(term, likeness.collect());
        }
        Ok(())
    }
}
