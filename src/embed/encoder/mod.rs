//! A BERT-family sentence encoder: tract runs the ONNX graph, with whole layers replaced by fused operators.

mod fused;
mod network;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy_model;
mod validate;

use std::ops::Range;

use prost::bytes::Buf;
use serde::{Deserialize, Serialize};

use self::network::Network;
use super::{TextRole, Tokenizer, Vectors};
use crate::error::{Error, Result};

/// Tokens in one run of the graph: enough to spread the cost of reading the weights, and few enough for the cache.
const BATCH_TOKENS: usize = 256;
/// The same with padding, which the layers skip.
const PADDED_BATCH_TOKENS: usize = 768;
/// No encoder of one language has a vocabulary this large, and no multilingual one a smaller one.
const MULTILINGUAL_VOCABULARY: usize = 100_000;

/// How the states of a text's tokens become one vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    Mean,
    /// The first token's state.
    Cls,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct EncoderSettings {
    pub pooling: Pooling,
    /// The model's window, with its special tokens and prefix. A longer text is encoded in pieces.
    pub max_tokens: usize,
    pub query_prefix: String,
    pub passage_prefix: String,
    /// `false` leaves the graph to tract's own operators: many times slower, and the reference for the fused ones.
    pub fuse: bool,
}

impl Default for EncoderSettings {
    fn default() -> Self {
        let (query_prefix, passage_prefix) = Default::default();
        Self { pooling: Pooling::Mean, max_tokens: 256, query_prefix, passage_prefix, fuse: true }
    }
}

/// What does the arithmetic of the model's layers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum EncoderKernel {
    Stock,
    Simd128,
    RelaxedSimd,
}

pub struct Encoder {
    network: Network,
    tokenizer: Tokenizer,
    pooling: Pooling,
    max_tokens: usize,
    bare: Frame,
    query: Frame,
    passage: Frame,
}

/// The ids around each piece of a text.
struct Frame {
    before: Vec<u32>,
    after: Vec<u32>,
}

impl Frame {
    fn len(&self) -> usize {
        self.before.len() + self.after.len()
    }
}

/// A run of ids that fits the window, and the text that it is from.
struct Piece {
    text: usize,
    ids: Range<usize>,
}

impl Encoder {
    pub fn new(onnx: impl Buf, tokenizer: Tokenizer, settings: &EncoderSettings) -> Result<Self> {
        let network = Network::load(onnx, settings.fuse)?;
        let frame = |prefix: &str| {
            let (mut before, after) = tokenizer.frame();
            // The space that ends a prefix belongs to the text's first word, which gets its own.
            tokenizer.ids(prefix.trim_end(), &mut before)?;
            let frame = Frame { before, after };
            if frame.len() >= settings.max_tokens {
                let problem = format!("must be more than the {} special and prefix tokens", frame.len());
                return Err(Error::invalid_option("maxTokens", problem));
            }
            Ok(frame)
        };
        let (bare, query, passage) = (frame("")?, frame(&settings.query_prefix)?, frame(&settings.passage_prefix)?);
        let EncoderSettings { pooling, max_tokens, .. } = *settings;
        let encoder = Self { network, tokenizer, pooling, max_tokens, bare, query, passage };
        // Some damage only shows when the graph runs.
        encoder.encode_tokens(0..1)?;
        Ok(encoder)
    }

    pub fn dimensions(&self) -> usize {
        self.network.dimensions()
    }

    pub fn vocabulary_size(&self) -> usize {
        self.tokenizer.vocabulary_size()
    }

    pub fn seems_multilingual(&self) -> bool {
        self.vocabulary_size() >= MULTILINGUAL_VOCABULARY
    }

    pub fn kernel(&self) -> EncoderKernel {
        self.network.kernel()
    }

    /// A unit vector for each text, which does not depend on the other texts. A text longer than the window is cut
    /// into equal pieces, whose states are pooled together.
    pub fn encode(&self, texts: &[impl AsRef<str>], role: TextRole) -> Result<Vectors> {
        let frame = match role {
            TextRole::Query => &self.query,
            TextRole::Passage => &self.passage,
        };
        let (mut ids, mut pieces) = (Vec::new(), Vec::new());
        for (text, content) in texts.iter().enumerate() {
            let start = ids.len();
            self.tokenizer.ids(content.as_ref(), &mut ids)?;
            let length = ids.len() - start;
            let count = length.div_ceil(self.max_tokens - frame.len()).max(1);
            let edge = |piece: usize| start + piece * (length / count) + piece.min(length % count);
            pieces.extend((0..count).map(|piece| Piece { text, ids: edge(piece)..edge(piece + 1) }));
        }
        self.pool(&ids, pieces, frame, texts.len())
    }

    /// A unit vector for each of these vocabulary ids, alone between the special tokens.
    pub fn encode_tokens(&self, ids: Range<u32>) -> Result<Vectors> {
        if ids.end as usize > self.vocabulary_size() {
            return Err(Error::invalid_option("count", format!("goes past the {} tokens", self.vocabulary_size())));
        }
        let ids: Vec<_> = ids.collect();
        let pieces = (0..ids.len()).map(|text| Piece { text, ids: text..text + 1 }).collect();
        self.pool(&ids, pieces, &self.bare, ids.len())
    }

    fn pool(&self, ids: &[u32], mut pieces: Vec<Piece>, frame: &Frame, texts: usize) -> Result<Vectors> {
        pieces.retain(|piece| frame.len() + piece.ids.len() > 0);
        // Longest first, so that a batch has little padding. A text's own pieces stay in order.
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.ids.len()));
        let dimensions = self.dimensions();
        let mut sums = vec![0.0; texts * dimensions];
        let mut rest = pieces.as_slice();
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(if self.network.can_batch() { batch_size(rest, frame) } else { 1 });
            let framed = |piece: &Piece| [&frame.before, &ids[piece.ids.clone()], &frame.after].concat();
            self.network.run(&batch.iter().map(framed).collect::<Vec<_>>(), |index, states| {
                self.add_states(states, &mut sums[batch[index].text * dimensions..][..dimensions]);
            })?;
        }
        if !sums.iter().all(|value| value.is_finite()) {
            return Err(Error::invalid_model("its output holds values that are not numbers"));
        }
        let mut vectors = Vectors::with_capacity(dimensions, texts);
        sums.chunks_exact(dimensions).for_each(|sum| vectors.push(sum));
        Ok(vectors)
    }

    fn add_states(&self, states: &[f32], sum: &mut [f32]) {
        let pooled = match self.pooling {
            Pooling::Mean => states,
            Pooling::Cls => &states[..sum.len()],
        };
        for state in pooled.chunks_exact(sum.len()) {
            sum.iter_mut().zip(state).for_each(|(total, value)| *total += value);
        }
    }
}

/// How many of `pieces`, which are sorted longest first, go into the next batch.
fn batch_size(pieces: &[Piece], frame: &Frame) -> usize {
    let length = |piece: &Piece| frame.len() + piece.ids.len();
    let mut tokens = 0;
    let fitting = pieces.iter().take(PADDED_BATCH_TOKENS / length(&pieces[0])).take_while(|piece| {
        tokens += length(piece);
        tokens <= BATCH_TOKENS
    });
    fitting.count().max(1)
}
