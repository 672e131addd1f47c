//! Views that a language model rewords, and the page's clients as the core's [`Llm`].

use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::analysis::CoreAnalysis;
use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::engine::Pending;
use crate::rewrite::llm::{Llm, LlmReply, LlmRequest, LlmSetup};
use crate::rewrite::{Assignment, Caller, Rewrite, StrategyOptions, Usage};
use crate::summary::SummaryOptions;

impl Llm for CallHost {
    fn generate<'a>(&'a self, request: &'a LlmRequest) -> Pending<'a, LlmReply> {
        Box::pin(async move {
            let reply = self.js_generate(present(request)?)?;
            parse(&Ts::new_unchecked(JsFuture::from(reply).await?))
        })
    }
}

impl CoreAnalysis {
    fn caller<'a>(&'a self, host: &'a CallHost, setup: &'a LlmSetup) -> Result<Caller<'a>> {
        Caller::new(&self.analysis, Some(host), setup, &self.replies, self.job(host))
    }
}

#[wasm_bindgen]
impl CoreAnalysis {
    pub async fn rewrite(
        &self,
        host: CallHost,
        setup: Ts<LlmSetup>,
        options: Ts<SummaryOptions>,
        strategy: Ts<StrategyOptions>,
    ) -> Result<Ts<Rewrite>> {
        let (setup, options) = (parse(&setup)?, parse(&options)?);
        let caller = self.caller(&host, &setup)?;
        let assignment = Assignment::new(&caller, &self.summarizer, &options, &parse(&strategy)?).await?;
        present(&assignment.rewrite(caller).await?)
    }

    #[wasm_bindgen(js_name = estimateRewrite)]
    pub async fn estimate_rewrite(
        &self,
        host: CallHost,
        setup: Ts<LlmSetup>,
        options: Ts<SummaryOptions>,
        strategy: Ts<StrategyOptions>,
    ) -> Result<Ts<Usage>> {
        let (setup, options) = (parse(&setup)?, parse(&options)?);
        let caller = self.caller(&host, &setup)?;
        let assignment = Assignment::new(&caller, &self.summarizer, &options, &parse(&strategy)?).await?;
        present(&assignment.estimate(&caller).await?)
    }
}
