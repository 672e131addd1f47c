//! Exact top-k by cosine: WebGPU and SIMD behind one interface.

mod cpu;
mod gpu;
mod quantized;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::Serialize;

use crate::Result;
use crate::embed::Vectors;
use gpu::Gpu;
use quantized::Quantized;

/// Rows x rows x dimensions from which `Auto` opens the GPU, and from which it uses one that is already open.
/// docs/neighbors.md derives them.
const WORTH_OPENING: u64 = 1 << 35;
const WORTH_USING: u64 = 1 << 32;
/// The `total` of a search's progress.
const PROGRESS_STEPS: usize = 1000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GpuChoice {
    /// A hardware adapter, for inputs large enough to gain from it.
    #[default]
    Auto,
    Always,
    Never,
}

impl From<Option<bool>> for GpuChoice {
    fn from(gpu: Option<bool>) -> Self {
        gpu.map_or(Self::Auto, |wanted| if wanted { Self::Always } else { Self::Never })
    }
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

/// Each row's `k` nearest other rows, or all of them when there are fewer. They are chosen on 8-bit copies of the
/// rows, ties by index; the cosines are those of the rows themselves. A row of zeros neither has nor is a neighbour.
pub struct Neighbors {
    pub backend: NeighborBackend,
    /// Where each row's list starts in `lists`, and where the last one ends.
    starts: Vec<usize>,
    lists: Vec<Neighbor>,
}

impl Neighbors {
    /// Searches on the CPU without a pause, which suits up to a few thousand rows.
    pub fn search(vectors: &Vectors, k: usize) -> Self {
        let rows = Quantized::new(vectors);
        let k = k.min(rows.len().saturating_sub(1));
        let mut nearest = Vec::new();
        if k > 0 {
            let mut search = cpu::Search::new(&rows, k);
            while search.advance().is_some() {}
            nearest = search.finish();
        }
        Self::new(NeighborBackend::Simd, vectors, &rows, &nearest)
    }

    /// `nearest` holds the same number of indices into `rows` for each of them.
    fn new(backend: NeighborBackend, vectors: &Vectors, rows: &Quantized, nearest: &[u32]) -> Self {
        let k = nearest.len().checked_div(rows.len()).unwrap_or(0);
        let mut starts = Vec::with_capacity(vectors.len() + 1);
        let mut lists = Vec::with_capacity(nearest.len());
        for (&row, others) in rows.origins.iter().zip(nearest.chunks_exact(k.max(1))) {
            let start = lists.len();
            starts.resize(row as usize + 1, start);
            lists.extend(others.iter().map(|&other| {
                let index = rows.origins[other as usize];
                Neighbor { index, cosine: vectors.cosine(row as usize, index as usize).clamp(-1.0, 1.0) }
            }));
            lists[start..].sort_unstable_by(|a, b| b.cosine.total_cmp(&a.cosine).then(a.index.cmp(&b.index)));
        }
        starts.resize(vectors.len() + 1, lists.len());
        Self { backend, starts, lists }
    }

    /// The number of rows that were searched.
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// The row's nearest other rows, nearest first.
    pub fn of(&self, row: usize) -> &[Neighbor] {
        &self.lists[self.starts[row]..self.starts[row + 1]]
    }
}

enum Device {
    Untried,
    Absent,
    Open(Rc<Gpu>),
}

/// Opens the GPU at the first search that wants it, and keeps it.
pub struct NeighborSearch {
    choice: GpuChoice,
    device: RefCell<Device>,
}

impl NeighborSearch {
    pub fn new(choice: GpuChoice) -> Self {
        Self { choice, device: RefCell::new(Device::Untried) }
    }

    /// `between_slices(done, total)` runs every few milliseconds of work; its error ends the search.
    pub async fn top_k(
        &self,
        vectors: &Vectors,
        k: usize,
        between_slices: impl AsyncFn(usize, usize) -> Result<()>,
    ) -> Result<Neighbors> {
        let rows = Quantized::new(vectors);
        let k = k.min(rows.len().saturating_sub(1));
        if k == 0 {
            return Ok(Neighbors::new(NeighborBackend::Simd, vectors, &rows, &[]));
        }
        let report = async |share: f64| between_slices((share * PROGRESS_STEPS as f64) as usize, PROGRESS_STEPS).await;

        let reached = Cell::new(0.0);
        if let Some(gpu) = self.gpu_for(&rows).await {
            let report = async |share| {
                reached.set(share);
                report(share).await
            };
            match gpu::search(&gpu, &rows, k, report).await {
                Ok(nearest) => return Ok(Neighbors::new(NeighborBackend::Webgpu, vectors, &rows, &nearest)),
                Err(gpu::Stop::Caller(error)) => return Err(error),
                // The next search asks for a new device.
                Err(gpu::Stop::Device) => *self.device.borrow_mut() = Device::Untried,
            }
        }

        let mut search = cpu::Search::new(&rows, k);
        while let Some(share) = search.advance() {
            report(reached.get() + share * (1.0 - reached.get())).await?;
        }
        Ok(Neighbors::new(NeighborBackend::Simd, vectors, &rows, &search.finish()))
    }

    async fn gpu_for(&self, rows: &Quantized) -> Option<Rc<Gpu>> {
        let wanted = |crossover| match self.choice {
            GpuChoice::Auto => (rows.len() as u64).pow(2) * rows.width as u64 >= crossover,
            GpuChoice::Always => true,
            GpuChoice::Never => false,
        };
        if wanted(WORTH_OPENING) && matches!(*self.device.borrow(), Device::Untried) {
            let gpu = Gpu::open(self.choice == GpuChoice::Always).await;
            self.device.replace(gpu.map_or(Device::Absent, |gpu| Device::Open(Rc::new(gpu))));
        }
        match &*self.device.borrow() {
            Device::Open(gpu) if wanted(WORTH_USING) => Some(Rc::clone(gpu)),
            _ => None,
        }
    }
}
