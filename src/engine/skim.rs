//! First-pass vectors, which cost no inference: sums of token-table rows, or of hashed terms.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Job, Stage};
use crate::Result;
use crate::document::{Document, TermId};
use crate::embed::{TokenTable, Tokenizer, Vectors};

const LEXICAL_DIMENSIONS: usize = 256;
/// Spreading a term over several places keeps one collision from making two terms the same.
const PLACES_PER_TERM: usize = 4;
const MOST_REMEMBERED_WORDS: usize = 100_000;

/// A model's token table, and the tokenizer that indexes it.
pub struct FirstPassModel {
    pub(super) tokenizer: Tokenizer,
    table: TokenTable,
}

impl FirstPassModel {
    pub fn new(tokenizer_json: &str, table: &[u8]) -> Result<Self> {
        let tokenizer = Tokenizer::from_json(tokenizer_json)?;
        Ok(Self { table: TokenTable::from_bytes(table, tokenizer.vocabulary_size())?, tokenizer })
    }
}

fn rarity(sentences: usize, holding: usize) -> f32 {
    (sentences as f32 / holding.max(1) as f32).ln_1p()
}

fn term_rarity(document: &Document, term: TermId) -> f32 {
    rarity(document.sentences.len(), document.terms.sentence_frequency(term))
}

/// Adds the term's fixed pseudo-random direction, so that dot products approximate those of TF-IDF.
fn accumulate_term(document: &Document, term: TermId, sum: &mut [f32]) {
    let weight = term_rarity(document, term);
    let mut random = fastrand::Rng::with_seed(u64::from(term));
    for _ in 0..PLACES_PER_TERM {
        sum[random.u32(..LEXICAL_DIMENSIONS as u32) as usize] += if random.bool() { weight } else { -weight };
    }
}

/// A document's tokens in a row. Neither WordPiece nor Unigram lets a token span a space, so each distinct word is
/// tokenized once, and copied from then on.
#[derive(Default)]
struct TokenStream {
    tokens: Vec<u32>,
    first_seen: FxHashMap<Box<str>, Range<usize>>,
}

impl TokenStream {
    fn extend(&mut self, text: &str, tokenizer: &Tokenizer) -> Result<()> {
        for word in text.split_ascii_whitespace() {
            if let Some(earlier) = self.first_seen.get(word) {
                self.tokens.extend_from_within(earlier.clone());
                continue;
            }
            let start = self.tokens.len();
            tokenizer.ids(word, &mut self.tokens)?;
            if self.first_seen.len() < MOST_REMEMBERED_WORDS {
                self.first_seen.insert(word.into(), start..self.tokens.len());
            }
        }
        Ok(())
    }
}

impl Job<'_> {
    /// One vector a sentence: from the token table, or lexical where the model cannot represent the text.
    /// `None` when the model could, but has no table.
    pub async fn skim(&self, document: &Document) -> Result<Option<Vectors>> {
        if !self.can_encode(document) {
            return self.skim_terms(document).await.map(Some);
        }
        match &self.engine.first_pass {
            Some(model) => self.skim_tokens(document, model).await.map(Some),
            None => Ok(None),
        }
    }

    /// The query's unit vector in the space of [`Job::skim`].
    pub async fn skim_query(&self, document: &Document, query: &str) -> Result<Option<Vec<f32>>> {
        let words = document.terms.words(query);
        let sum = if !self.can_encode(document) {
            let mut sum = vec![0.0; LEXICAL_DIMENSIONS];
            words.iter().filter_map(|word| word.term).for_each(|term| accumulate_term(document, term, &mut sum));
            sum
        } else if let Some(FirstPassModel { tokenizer, table }) = &self.engine.first_pass {
            let mut sum = vec![0.0; table.dimensions()];
            for word in words.iter().filter(|word| !word.stop) {
                let unseen = rarity(document.sentences.len(), 1);
                let weight = word.term.map_or(unseen, |term| term_rarity(document, term));
                let mut tokens = Vec::new();
                tokenizer.ids(&query[word.bytes.clone()], &mut tokens)?;
                tokens.into_iter().for_each(|token| table.accumulate(token, weight, &mut sum));
            }
            sum
        } else {
            return Ok(None);
        };
        let mut unit = Vectors::with_capacity(sum.len(), 1);
        unit.push(&sum);
        Ok(Some(unit.row(0).to_vec()))
    }

    async fn skim_terms(&self, document: &Document) -> Result<Vectors> {
        let (count, pace) = (document.sentences.len(), self.pace(Stage::Skim));
        let mut vectors = Vectors::with_capacity(LEXICAL_DIMENSIONS, count);
        for id in 0..count {
            pace.at(id, count).step().await?;
            let mut sum = [0.0; LEXICAL_DIMENSIONS];
            for &term in document.terms.of(id) {
                // A term of one sentence links it to no other, and could only add noise.
                if document.terms.sentence_frequency(term) > 1 {
                    accumulate_term(document, term, &mut sum);
                }
            }
            vectors.push(&sum);
        }
        Ok(vectors)
    }

    async fn skim_tokens(&self, document: &Document, model: &FirstPassModel) -> Result<Vectors> {
        let (count, FirstPassModel { tokenizer, table }) = (document.sentences.len(), model);
        let pace = self.pace(Stage::Skim);
        let (mut stream, mut bounds) = (TokenStream::default(), vec![0]);
        for id in 0..count {
            pace.at(id, 2 * count).step().await?;
            stream.extend(&document.clean_text(id), tokenizer)?;
            bounds.push(stream.tokens.len());
        }
        let tokens = stream.tokens;
        let sentences = || bounds.windows(2).map(|bound| &tokens[bound[0]..bound[1]]).enumerate();

        let vocabulary = tokens.iter().max().map_or(0, |&largest| largest as usize + 1);
        let (mut holding, mut last_seen) = (vec![0; vocabulary], vec![usize::MAX; vocabulary]);
        for (id, sentence) in sentences() {
            for &token in sentence {
                holding[token as usize] += usize::from(std::mem::replace(&mut last_seen[token as usize], id) != id);
            }
        }

        let mut vectors = Vectors::with_capacity(table.dimensions(), count);
        let mut sum = vec![0.0; table.dimensions()];
        let unknown = tokenizer.unknown_id();
        for (id, sentence) in sentences() {
            pace.at(count + id, 2 * count).step().await?;
            sum.fill(0.0);
            for &token in sentence.iter().filter(|&&token| Some(token) != unknown) {
                table.accumulate(token, rarity(count, holding[token as usize]), &mut sum);
            }
            vectors.push(&sum);
        }
        Ok(vectors)
    }
}
