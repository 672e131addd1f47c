//! Exact top-k by cosine: WebGPU and SIMD behind one interface.

use serde::Serialize;

use crate::Result;
use crate::embed::Vectors;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GpuChoice {
    /// A hardware adapter, for inputs large enough to gain from it.
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum NeighborBackend {
    Simd,
    Webgpu,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbor {
    pub index: u32,
    pub cosine: f32,
}

pub struct Neighbors {
    pub backend: NeighborBackend,
}

impl Neighbors {
    /// The row's nearest other rows, nearest first.
    pub fn of(&self, _row: usize) -> &[Neighbor] {
        todo!()
    }
}

pub struct NeighborSearch;

impl NeighborSearch {
    pub fn new(_gpu: GpuChoice) -> Self {
        Self
    }

    /// `between_slices(done, total)` runs every few milliseconds of work; its error ends the search.
    pub async fn top_k(
        &self,
        _vectors: &Vectors,
        _k: usize,
        _between_slices: impl AsyncFn(usize, usize) -> Result<()>,
    ) -> Result<Neighbors> {
        todo!()
    }
}
