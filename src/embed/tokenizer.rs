//! Text to vocabulary ids, by the rules of a model's `tokenizer.json`.

use tokenizers::pipeline::Model;
use tokenizers::{EncodeOptions, Token};

use crate::error::{Error, Result};

/// A WordPiece or Unigram tokenizer.
pub struct Tokenizer {
    pipeline: tokenizers::Tokenizer,
    options: EncodeOptions,
}

impl Tokenizer {
    pub fn from_json(json: &str) -> Result<Self> {
        let pipeline = tokenizers::from_str(json)
            .map_err(|cause| Error::invalid_model(format!("its tokenizer.json is not readable ({cause})")))?;
        // A "[SEP]" in a document is text like any other, not a command to the model.
        let options =
            EncodeOptions::no_specials().with_encode_special_tokens(true).without_padding().without_truncation();
        Ok(Self { pipeline, options })
    }

    /// Appends the ids of all of `text`, with no special tokens or padding.
    pub fn ids(&self, text: &str, out: &mut Vec<u32>) -> Result<()> {
        let mut tokens = Vec::new();
        self.pipeline
            .encode_into(text, &self.options, &mut tokens)
            .map_err(|cause| Error::invalid_model(format!("its tokenizer failed ({cause})")))?;
        out.extend(tokens.into_iter().map(Token::id));
        Ok(())
    }

    pub fn vocabulary_size(&self) -> usize {
        self.pipeline.get_vocab_size(true)
    }

    /// The id given to what the vocabulary cannot spell.
    pub fn unknown_id(&self) -> Option<u32> {
        match self.pipeline.get_model() {
            Model::WordPiece(model) => self.pipeline.token_to_id(model.unk_token()?),
            Model::Unigram(model) => model.unk_id(),
            _ => None,
        }
    }

    /// The special tokens that the model expects before and after a text.
    pub fn frame(&self) -> (Vec<u32>, Vec<u32>) {
        let template = self.pipeline.get_post_processor().single();
        let ids = |tokens: &[(Token, u8)]| tokens.iter().map(|(token, _)| token.id()).collect();
        (ids(&template.prefix), ids(&template.suffix))
    }
}
