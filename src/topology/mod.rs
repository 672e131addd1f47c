//! The neighbour graph and its persistent homology, over the field of two elements.
//!
//! Vertices are the rows that were searched for neighbours. Every tie is broken by index.

mod clusters;
mod cycles;
mod graph;

pub use clusters::{Cluster, Clusters};
pub use cycles::{Cycle, cycles};
pub use graph::{Graph, MOST_NEIGHBORS, edge_weight, neighbor_count};

/// The life of a feature in a filtration.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bar {
    pub birth: f32,
    pub death: f32,
    /// The graph is sparse, so nothing ends some features. Their `death` is the end of the filtration.
    pub immortal: bool,
}

impl Bar {
    pub fn persistence(self) -> f32 {
        (self.death - self.birth).abs()
    }

    /// Orders bars from the longest, and an immortal one before a mortal one as long.
    fn longest_first(self, other: Self) -> std::cmp::Ordering {
        other.persistence().total_cmp(&self.persistence()).then(other.immortal.cmp(&self.immortal))
    }
}
