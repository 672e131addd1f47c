//! The neighbour search by itself, for the tests and benchmarks that need a browser's GPU or wasm's SIMD.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::error::present;
use crate::Error;
use crate::embed::Vectors;
use crate::neighbors::{NeighborBackend, NeighborSearch, Neighbors};
use crate::topology::{Clusters, Graph, cycles};

#[wasm_bindgen]
pub struct NeighborProbe(NeighborSearch);

#[wasm_bindgen]
pub struct NeighborLists(Neighbors);

#[derive(Serialize, Tsify)]
pub struct GraphCounts {
    edges: usize,
    components: usize,
    cycles: usize,
}

#[wasm_bindgen]
impl NeighborProbe {
    #[wasm_bindgen(constructor)]
    pub fn new(gpu: Option<bool>) -> Self {
        Self(NeighborSearch::new(gpu.into()))
    }

    /// `values` holds rows of unit length, one after another.
    pub async fn search(&self, values: Vec<f32>, dimensions: usize, k: usize) -> Result<NeighborLists, Error> {
        if !values.len().is_multiple_of(dimensions) {
            return Err(Error::invalid_option("dimensions", "must divide the number of values"));
        }
        let vectors = Vectors::from_unit_rows(dimensions, values);
        Ok(NeighborLists(self.0.top_k(&vectors, k, async |_, _| Ok(())).await?))
    }
}

#[wasm_bindgen]
impl NeighborLists {
    pub fn backend(&self) -> Result<Ts<NeighborBackend>, Error> {
        present(&self.0.backend)
    }

    /// Every row's neighbours, one list after another.
    pub fn indices(&self) -> Vec<u32> {
        (0..self.0.rows()).flat_map(|row| self.0.of(row)).map(|neighbor| neighbor.index).collect()
    }

    /// Builds the mutual graph on cosine distance and both of its barcodes.
    pub fn topology(&self) -> Result<Ts<GraphCounts>, Error> {
        let graph = Graph::mutual(&self.0, |_, _, cosine| 1.0 - cosine);
        let components = Clusters::of_edges(&graph).bars.iter().filter(|cluster| cluster.bar.immortal).count();
        present(&GraphCounts { edges: graph.edges().len(), components, cycles: cycles(&graph).len() })
    }
}
