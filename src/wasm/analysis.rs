//! An analysed document. Each view is a method that takes the call's host first.

use std::cell::OnceCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::analysis::Analysis;
use crate::document::Outline;
use crate::engine::{Engine, Job};
use crate::maps::knowledge::KnowledgeMap;
use crate::maps::mind::MindMap;
use crate::rewrite::ReplyCache;
use crate::summary::{self, BriefOptions, Summarizer, Summary, SummaryFormat, SummaryOptions};

#[wasm_bindgen]
pub struct CoreAnalysis {
    engine: Rc<Engine>,
    pub(super) analysis: Analysis,
    pub(super) summarizer: Summarizer,
    pub(super) mind_map: OnceCell<MindMap>,
    pub(super) replies: ReplyCache,
    pub(super) knowledge_map: OnceCell<KnowledgeMap>,
}

impl CoreAnalysis {
    pub(super) fn new(engine: Rc<Engine>, analysis: Analysis) -> Self {
        Self {
            engine,
            summarizer: Summarizer::new(&analysis),
            mind_map: OnceCell::new(),
            replies: ReplyCache::default(),
            knowledge_map: OnceCell::new(),
            analysis,
        }
    }

    pub(super) fn job<'a>(&'a self, host: &'a CallHost) -> Job<'a> {
        Job { engine: &self.engine, host }
    }

    async fn summarize(&self, host: &CallHost, options: &Ts<SummaryOptions>) -> Result<Summary> {
        self.summarizer.summarize(&self.analysis, &parse(options)?, self.job(host)).await
    }
}

#[wasm_bindgen]
impl CoreAnalysis {
    pub fn outline(&self, _host: CallHost) -> Result<Ts<Outline>> {
        present(&self.analysis.document.outline())
    }

    pub async fn summary(&self, host: CallHost, options: Ts<SummaryOptions>) -> Result<Ts<Summary>> {
        present(&self.summarize(&host, &options).await?)
    }

    pub async fn brief(&self, host: CallHost, options: Ts<BriefOptions>) -> Result<String> {
        self.summarizer.brief(&self.analysis, &parse(&options)?, self.job(&host)).await
    }

    #[wasm_bindgen(js_name = exportSummary)]
    pub async fn export_summary(
        &self,
        host: CallHost,
        format: Ts<SummaryFormat>,
        options: Ts<SummaryOptions>,
    ) -> Result<String> {
        let format = parse(&format)?;
        Ok(summary::export(&self.analysis, &self.summarize(&host, &options).await?, format))
    }
}

#[wasm_bindgen(js_name = checkSummaryOptions)]
pub fn check_summary_options(options: Ts<SummaryOptions>) -> Result<()> {
    parse(&options)?.check()
}
