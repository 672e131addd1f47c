//! The encoder as its worker sees it.

use js_sys::Uint8Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::bytes::JsBytes;
use super::error::{parse, present};
use crate::embed::{self, EncoderKernel, EncoderSettings, TextRole};
use crate::error::Result;

/// Apart from the encoder, which takes it over, so that it can be built while the weights download.
#[wasm_bindgen]
pub struct Tokenizer(embed::Tokenizer);

#[wasm_bindgen]
impl Tokenizer {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self> {
        embed::Tokenizer::from_json(json).map(Self)
    }
}

#[wasm_bindgen]
pub struct Encoder(embed::Encoder);

#[wasm_bindgen]
impl Encoder {
    #[wasm_bindgen(constructor)]
    pub fn new(onnx: Uint8Array, tokenizer: Tokenizer, settings: Ts<EncoderSettings>) -> Result<Self> {
        embed::Encoder::new(JsBytes::new(onnx), tokenizer.0, &parse(&settings)?).map(Self)
    }

    /// A unit vector for each text, one after another.
    pub fn encode(&self, texts: Vec<String>, role: Ts<TextRole>) -> Result<Vec<f32>> {
        Ok(self.0.encode(&texts, parse(&role)?)?.values().to_vec())
    }

    /// The same for `count` vocabulary ids, each alone between the special tokens.
    #[wasm_bindgen(js_name = encodeTokens)]
    pub fn encode_tokens(&self, first: u32, count: u32) -> Result<Vec<f32>> {
        Ok(self.0.encode_tokens(first..first.saturating_add(count))?.values().to_vec())
    }

    #[wasm_bindgen(getter)]
    pub fn dimensions(&self) -> usize {
        self.0.dimensions()
    }

    #[wasm_bindgen(getter, js_name = vocabularySize)]
    pub fn vocabulary_size(&self) -> usize {
        self.0.vocabulary_size()
    }

    #[wasm_bindgen(getter)]
    pub fn multilingual(&self) -> bool {
        self.0.seems_multilingual()
    }

    #[wasm_bindgen(getter)]
    pub fn kernel(&self) -> Result<Ts<EncoderKernel>> {
        present(&self.0.kernel())
    }
}
