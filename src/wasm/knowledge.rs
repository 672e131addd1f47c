//! The knowledge map of an analysis, its exports and the skill draft.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::analysis::CoreAnalysis;
use super::error::parse;
use super::host::CallHost;
use crate::Result;
use crate::maps::knowledge::{self, KnowledgeExportOptions, KnowledgeFormat, KnowledgeMap};
use crate::maps::skill::skill_draft;

impl CoreAnalysis {
    pub(super) async fn cached_knowledge_map(&self, host: &CallHost) -> Result<&KnowledgeMap> {
        if let Some(map) = self.knowledge_map.get() {
            return Ok(map);
        }
        let map = knowledge::knowledge_map(&self.analysis, &self.summarizer, self.job(host)).await?;
        Ok(self.knowledge_map.get_or_init(|| map))
    }
}

#[wasm_bindgen]
impl CoreAnalysis {
    #[wasm_bindgen(js_name = exportKnowledgeMap)]
    pub async fn export_knowledge_map(
        &self,
        host: CallHost,
        format: Ts<KnowledgeFormat>,
        options: Ts<KnowledgeExportOptions>,
    ) -> Result<String> {
        let (format, options) = (parse(&format)?, parse(&options)?);
        knowledge::export(self.cached_knowledge_map(&host).await?, format, &options, self.job(&host)).await
    }

    #[wasm_bindgen(js_name = skillDraft)]
    pub async fn skill_draft(&self, host: CallHost) -> Result<String> {
        Ok(skill_draft(self.cached_knowledge_map(&host).await?))
    }
}
