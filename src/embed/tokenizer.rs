//! Text to vocabulary ids, by the rules of a model's `tokenizer.json`.

use serde::de::IgnoredAny;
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
        let pipeline = upgrade(json)
            .and_then(|json| tokenizers::from_json(&json))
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

/// Rewrites a `tokenizer.json` in the library's current format. The vocabulary is nearly all of the file and needs no
/// change, so it is set aside meanwhile, which saves a third of the loading time.
fn upgrade(json: &str) -> tokenizers::Result<String> {
    const KEY: &str = "\"vocab\":";
    let (before, rest) = json.split_once(KEY).ok_or("it has no vocabulary")?;
    let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    let (vocabulary, after) = rest.split_at(values.byte_offset());
    let empty = if vocabulary.ends_with(']') { "[]" } else { "{}" };
    let upgraded = tokenizers::canonicalize_str(&[before, KEY, empty, after].concat())?;
    let (before, after) = upgraded.split_once(&format!("{KEY} {empty}")).ok_or("it has no vocabulary")?;
    Ok([before, KEY, vocabulary, after].concat())
}

#[cfg(test)]
pub(super) mod tests {
    use serde_json::json;

    use super::*;

    /// `[UNK]`, `[CLS]` and `[SEP]`, then a to z as words (3 to 28) and as their continuations.
    pub fn letters_json() -> String {
        let specials = ["[UNK]", "[CLS]", "[SEP]"].map(String::from);
        let added: Vec<_> = (0..)
            .zip(&specials)
            .map(|(id, content)| {
                json!({
                    "id": id, "content": content, "special": true,
                    "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
                })
            })
            .collect();
        let letters =
            ["", "##"].into_iter().flat_map(|prefix| ('a'..='z').map(move |letter| format!("{prefix}{letter}")));
        let vocab: serde_json::Map<_, _> = specials.into_iter().chain(letters).zip((0..).map(|id| json!(id))).collect();
        json!({
            "version": "1.0",
            "truncation": { "direction": "Right", "max_length": 4, "strategy": "LongestFirst", "stride": 0 },
            "added_tokens": added,
            "normalizer": { "type": "Lowercase" },
            "pre_tokenizer": { "type": "BertPreTokenizer" },
            "post_processor": { "type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2] },
            "model": {
                "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 100, "vocab": vocab,
            },
        })
        .to_string()
    }

    fn ids(tokenizer: &Tokenizer, text: &str) -> Vec<u32> {
        let mut ids = Vec::new();
        tokenizer.ids(text, &mut ids).unwrap();
        ids
    }

    #[test]
    fn word_pieces_are_neither_truncated_nor_framed() {
        let tokenizer = Tokenizer::from_json(&letters_json()).unwrap();
        assert_eq!(ids(&tokenizer, "Ab c d e ?"), [3, 30, 5, 6, 7, 0]);
        assert_eq!((tokenizer.vocabulary_size(), tokenizer.unknown_id()), (55, Some(0)));
        assert_eq!(tokenizer.frame(), (vec![1], vec![2]));
    }

    #[test]
    fn a_special_token_in_a_text_is_spelt_out() {
        let tokenizer = Tokenizer::from_json(&letters_json()).unwrap();
        assert_eq!(ids(&tokenizer, "[SEP]"), [0, 21, 33, 44, 0]);
    }

    #[test]
    fn unigram_takes_the_likeliest_pieces() {
        let json = json!({
            "version": "1.0",
            "added_tokens": [],
            "pre_tokenizer": { "type": "Metaspace", "replacement": "▁", "add_prefix_space": true },
            "model": {
                "type": "Unigram", "unk_id": 1,
                "vocab": [["▁", -2.0], ["<unk>", 0.0], ["a", -3.0], ["b", -3.0], ["▁ab", -4.0]],
            },
        });
        let tokenizer = Tokenizer::from_json(&json.to_string()).unwrap();
        assert_eq!(ids(&tokenizer, "ab baz"), [4, 0, 3, 2, 1]);
        assert_eq!(tokenizer.unknown_id(), Some(1));
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let json = letters_json();
        for damaged in ["", "<html>", "{\"vocab\":", &json[..json.len() / 2], &json[..json.len() - 1]] {
            assert!(matches!(Tokenizer::from_json(damaged), Err(Error::InvalidModel { .. })), "{damaged}");
        }
    }
}
