//! The backbone in a form that can be drawn.

use serde::Serialize;

use super::Analysis;

/// Its size is bounded, however long the document.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Structure {
    /// The sentences of the final graph, in the document's order.
    pub sentences: Vec<StructureSentence>,
    pub edges: Vec<StructureEdge>,
    /// In the order of a summary's themes. Birth and death are saliences, so birth is the higher.
    pub themes: Vec<StructureTheme>,
    /// In the order of a summary's loops. Birth and death are edge weights.
    pub loops: Vec<StructureLoop>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StructureSentence {
    pub id: usize,
    pub salience: f32,
    /// An index into the themes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<usize>,
}

/// Between two sentences, by id, with `a` the earlier. The lower the weight, the closer they are.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StructureEdge {
    pub a: usize,
    pub b: usize,
    pub weight: f32,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StructureTheme {
    pub label: String,
    pub peak: usize,
    /// Those that are in the final graph.
    pub sentences: Vec<usize>,
    pub birth: f32,
    pub death: f32,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StructureLoop {
    pub sentences: Vec<usize>,
    pub birth: f32,
    pub death: f32,
}

impl Analysis {
    pub fn structure(&self) -> Structure {
        let backbone = &self.backbone;
        let mut sentences: Vec<_> = backbone
            .members
            .iter()
            .map(|&id| StructureSentence { id, salience: self.salience[id], theme: None })
            .collect();
        let mut themes = Vec::new();
        for (index, theme) in backbone.themes.iter().enumerate() {
            let rows: Vec<usize> =
                theme.sentences.iter().filter_map(|id| backbone.members.binary_search(id).ok()).collect();
            rows.iter().for_each(|&row| sentences[row].theme = Some(index));
            themes.push(StructureTheme {
                label: theme.label.clone(),
                peak: theme.peak,
                sentences: rows.iter().map(|&row| backbone.members[row]).collect(),
                birth: theme.birth,
                death: theme.death,
            });
        }
        let loops = backbone.loops.iter();
        let loops = loops.map(|cycle| StructureLoop {
            sentences: cycle.sentences.clone(),
            birth: cycle.birth,
            death: cycle.death,
        });
        Structure { sentences, edges: backbone.edges.clone(), themes, loops: loops.collect() }
    }
}
