//! The JavaScript side of a call, as the core's [`Host`].

use js_sys::{Float32Array, Promise, Uint32Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::error::present;
use crate::embed::{TextRole, Vectors};
use crate::engine::{Host, Pending, Progress};
use crate::rewrite::llm::LlmRequest;

#[wasm_bindgen(typescript_custom_section)]
const CALL_HOST: &str = r#"
export interface CallHost {
  /** Unit vectors, one after another. */
  encode(texts: string[], role: TextRole): Promise<Float32Array>;
  /** Returns a promise when it is time to let other work in. */
  checkpoint(progress: Progress): Promise<void> | undefined;
  countTokens(texts: string[]): Promise<Uint32Array> | undefined;
  generate(request: LlmRequest): Promise<LlmReply>;
}"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "CallHost")]
    pub type CallHost;

    #[wasm_bindgen(method, catch, js_name = encode)]
    fn js_encode(this: &CallHost, texts: Vec<JsValue>, role: Ts<TextRole>) -> Result<Promise, JsValue>;

    #[wasm_bindgen(method, catch, js_name = checkpoint)]
    fn js_checkpoint(this: &CallHost, progress: Ts<Progress>) -> Result<Option<Promise>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = countTokens)]
    fn js_count_tokens(this: &CallHost, texts: Vec<JsValue>) -> Result<Option<Promise>, JsValue>;

    #[wasm_bindgen(method, catch, js_name = generate)]
    pub(super) fn js_generate(this: &CallHost, request: Ts<LlmRequest>) -> Result<Promise, JsValue>;
}

fn strings(texts: &[&str]) -> Vec<JsValue> {
    texts.iter().copied().map(JsValue::from_str).collect()
}

impl Host for CallHost {
    fn encode<'a>(&'a self, texts: &'a [&'a str], role: TextRole) -> Pending<'a, Vectors> {
        Box::pin(async move {
            let encoded = JsFuture::from(self.js_encode(strings(texts), present(&role)?)?).await?;
            let values = encoded.unchecked_into::<Float32Array>().to_vec();
            Ok(Vectors::from_unit_rows(values.len() / texts.len().max(1), values))
        })
    }

    fn checkpoint(&self, progress: Progress) -> Pending<'_, ()> {
        Box::pin(async move {
            if let Some(pause) = self.js_checkpoint(present(&progress)?)? {
                JsFuture::from(pause).await?;
            }
            Ok(())
        })
    }

    fn count_tokens<'a>(&'a self, texts: &'a [&'a str]) -> Pending<'a, Option<Vec<usize>>> {
        Box::pin(async move {
            let Some(counting) = self.js_count_tokens(strings(texts))? else { return Ok(None) };
            let counts = JsFuture::from(counting).await?.unchecked_into::<Uint32Array>().to_vec();
            Ok(Some(counts.into_iter().map(|count| count as usize).collect()))
        })
    }
}
