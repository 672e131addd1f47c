//! An analysed document. Each view is a method that takes the call's host first.

use std::cell::OnceCell;
use std::mem::take;
use std::rc::Rc;

use js_sys::{Array, Reflect};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::analysis::Analysis;
use crate::document::Outline;
use crate::engine::{Engine, Job, Pace, Stage};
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
        let mut summary = self.summarize(&host, &options).await?;
        // These can hold most of a book, and are handed over with pauses.
        let (sentences, omitted) = (take(&mut summary.sentences), take(&mut summary.omitted_sections));
        let (presented, pace) = (present(&summary)?, self.job(&host).pace(Stage::Select));
        fill(&presented.js_value(), "sentences", &sentences, pace.at(1, 1)).await?;
        fill(&presented.js_value(), "omittedSections", &omitted, &pace).await?;
        Ok(presented)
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
        let summary = self.summarize(&host, &options).await?;
        summary::export(&self.analysis, &summary, format, self.job(&host).pace(Stage::Select).at(1, 1)).await
    }
}

/// Appends `items` to the array in a field of `object`.
async fn fill<T: Tsify + Serialize>(object: &JsValue, field: &str, items: &[T], pace: &Pace<'_>) -> Result<()> {
    let array: Array = Reflect::get(object, &field.into())?.unchecked_into();
    for item in items {
        array.push(&present(item)?.js_value());
        pace.step().await?;
    }
    Ok(())
}

#[wasm_bindgen(js_name = checkSummaryOptions)]
pub fn check_summary_options(options: Ts<SummaryOptions>) -> Result<()> {
    parse(&options)?.check()
}
