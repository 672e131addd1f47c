//! The mind map of an analysis, its drawing and its exports.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::analysis::CoreAnalysis;
use super::error::{parse, present};
use super::host::CallHost;
use crate::Result;
use crate::maps::mind::{self, MindMap, MindMapDrawing, MindMapFormat, MindMapView};

impl CoreAnalysis {
    /// Made once, since a view draws it again at every fold.
    pub(super) async fn cached_mind_map(&self, host: &CallHost) -> Result<&MindMap> {
        if let Some(map) = self.mind_map.get() {
            return Ok(map);
        }
        let map = mind::mind_map(&self.analysis, self.summarizer.ties(), self.job(host)).await?;
        Ok(self.mind_map.get_or_init(|| map))
    }
}

#[wasm_bindgen]
impl CoreAnalysis {
    /// As JSON: a book's many nodes would hold up the worker, first to be built as objects and then to be copied.
    #[wasm_bindgen(js_name = mindMapJson)]
    pub async fn mind_map_json(&self, host: CallHost) -> Result<String> {
        Ok(serde_json::to_string(self.cached_mind_map(&host).await?)?)
    }

    #[wasm_bindgen(js_name = drawMindMap)]
    pub async fn draw_mind_map(&self, host: CallHost, view: Ts<MindMapView>) -> Result<Ts<MindMapDrawing>> {
        let view = parse(&view)?;
        present(&mind::draw(self.cached_mind_map(&host).await?, &view))
    }

    #[wasm_bindgen(js_name = exportMindMap)]
    pub async fn export_mind_map(
        &self,
        host: CallHost,
        format: Ts<MindMapFormat>,
        view: Ts<MindMapView>,
    ) -> Result<String> {
        let (format, view) = (parse(&format)?, parse(&view)?);
        mind::export(self.cached_mind_map(&host).await?, format, &view, self.job(&host)).await
    }
}
