//! Views that a language model rewords, and the page's clients as the core's [`Llm`].

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::analysis::CoreAnalysis;
use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::engine::Pending;
use crate::maps::knowledge::{self, KnowledgeExportOptions, KnowledgeFormat, KnowledgeMap};
use crate::maps::mind::{self, MindMap, MindMapFormat, MindMapView};
use crate::maps::skill::skill_draft;
use crate::rewrite::llm::{Llm, LlmReply, LlmRequest, LlmSetup};
use crate::rewrite::{Assignment, Caller, LlmReport, Rewrite, StrategyOptions, Usage, maps};
use crate::summary::SummaryOptions;

#[derive(Serialize, Tsify)]
pub struct RewordedMindMap {
    #[serde(flatten)]
    map: MindMap,
    llm: LlmReport,
}

#[derive(Serialize, Tsify)]
pub struct RewordedText {
    text: String,
    llm: LlmReport,
}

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
        Caller::new(&self.analysis, self.summarizer.ties(), Some(host), setup, &self.replies, self.job(host))
    }

    async fn enriched(
        &self,
        host: &CallHost,
        setup: &Ts<LlmSetup>,
        for_skill: bool,
    ) -> Result<(KnowledgeMap, LlmReport)> {
        let setup = parse(setup)?;
        let (caller, mut map) = (self.caller(host, &setup)?, self.cached_knowledge_map(host).await?.clone());
        let report = maps::enrich(caller, &mut map, for_skill).await?;
        Ok((map, report))
    }

    async fn relabelled(&self, host: &CallHost, setup: &Ts<LlmSetup>) -> Result<RewordedMindMap> {
        let setup = parse(setup)?;
        let (caller, mut map) = (self.caller(host, &setup)?, self.cached_mind_map(host).await?.clone());
        Ok(RewordedMindMap { llm: maps::reword_labels(caller, &mut map).await?, map })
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

    #[wasm_bindgen(js_name = rewordedMindMap)]
    pub async fn reworded_mind_map(&self, host: CallHost, setup: Ts<LlmSetup>) -> Result<Ts<RewordedMindMap>> {
        present(&self.relabelled(&host, &setup).await?)
    }

    #[wasm_bindgen(js_name = exportRewordedMindMap)]
    pub async fn export_reworded_mind_map(
        &self,
        host: CallHost,
        setup: Ts<LlmSetup>,
        format: Ts<MindMapFormat>,
        view: Ts<MindMapView>,
    ) -> Result<Ts<RewordedText>> {
        let (format, view) = (parse(&format)?, parse(&view)?);
        let RewordedMindMap { map, llm } = self.relabelled(&host, &setup).await?;
        present(&RewordedText { text: mind::export(&map, format, &view, self.job(&host)).await?, llm })
    }

    #[wasm_bindgen(js_name = exportRewordedKnowledgeMap)]
    pub async fn export_reworded_knowledge_map(
        &self,
        host: CallHost,
        setup: Ts<LlmSetup>,
        format: Ts<KnowledgeFormat>,
        options: Ts<KnowledgeExportOptions>,
    ) -> Result<Ts<RewordedText>> {
        let (format, options) = (parse(&format)?, parse(&options)?);
        let (map, llm) = self.enriched(&host, &setup, false).await?;
        present(&RewordedText { text: knowledge::export(&map, format, &options, self.job(&host)).await?, llm })
    }

    #[wasm_bindgen(js_name = rewordedSkillDraft)]
    pub async fn reworded_skill_draft(&self, host: CallHost, setup: Ts<LlmSetup>) -> Result<Ts<RewordedText>> {
        let (map, llm) = self.enriched(&host, &setup, true).await?;
        present(&RewordedText { text: skill_draft(&map), llm })
    }
}
