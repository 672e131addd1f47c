//! The mutual k-nearest-neighbour graph.

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use crate::neighbors::Neighbors;

pub const MOST_NEIGHBORS: usize = 20;
/// In sentences: how fast the effect of position fades.
const NEARNESS: f32 = 10.0;

/// The `k` for a graph of so many vertices: their binary logarithm, from 5 to 20.
pub fn neighbor_count(vertices: usize) -> usize {
    (vertices.max(1).ilog2() as usize).clamp(5, MOST_NEIGHBORS)
}

/// `alpha` parts of cosine distance, and the rest nearness in the text. Sentences a small `gap` apart are joined
/// later, so that clusters and cycles tie distant parts of the text together.
pub fn edge_weight(alpha: f32, cosine: f32, gap: usize) -> f32 {
    alpha * (1.0 - cosine).max(0.0) + (1.0 - alpha) * (-(gap as f32) / NEARNESS).exp()
}

/// An undirected graph whose edges are numbered by rising weight, so that an edge's index is its place in the
/// filtration.
pub struct Graph(UnGraph<(), f32>);

impl Graph {
    /// Joins two rows when each is among the other's neighbours. `weight(a, b, cosine)` is called with `a < b`.
    pub fn mutual(neighbors: &Neighbors, weight: impl Fn(usize, usize, f32) -> f32) -> Self {
        let mut edges = Vec::new();
        for a in 0..neighbors.rows() {
            for neighbor in neighbors.of(a) {
                let b = neighbor.index as usize;
                if a < b && neighbors.of(b).iter().any(|back| back.index as usize == a) {
                    edges.push((a, b, weight(a, b, neighbor.cosine)));
                }
            }
        }
        Self::from_edges(neighbors.rows(), edges)
    }

    /// Takes distinct edges `(a, b, weight)` between distinct vertices.
    pub fn from_edges(vertices: usize, mut edges: Vec<(usize, usize, f32)>) -> Self {
        edges.sort_unstable_by(|x, y| x.2.total_cmp(&y.2).then_with(|| (x.0, x.1).cmp(&(y.0, y.1))));
        let mut graph = UnGraph::with_capacity(vertices, edges.len());
        for _ in 0..vertices {
            graph.add_node(());
        }
        for (a, b, weight) in edges {
            graph.add_edge(NodeIndex::new(a), NodeIndex::new(b), weight);
        }
        Self(graph)
    }

    pub fn vertex_count(&self) -> usize {
        self.0.node_count()
    }

    /// `(a, b, weight)`, lightest first.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize, f32)> {
        self.0.edge_references().map(|edge| (edge.source().index(), edge.target().index(), *edge.weight()))
    }

    /// The vertices joined to this one, each with the weight of its edge.
    pub fn neighbors(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        self.0.edges(NodeIndex::new(vertex)).map(|edge| (edge.target().index(), *edge.weight()))
    }

    /// The end of the edge filtration.
    pub fn largest_weight(&self) -> f32 {
        self.0.raw_edges().last().map_or(0.0, |edge| edge.weight)
    }

    /// The vertices joined to this one by edges that precede the edge numbered `end`.
    pub(super) fn neighbors_before(&self, vertex: usize, end: usize) -> impl Iterator<Item = usize> {
        let edges = self.0.edges(NodeIndex::new(vertex));
        edges.filter(move |edge| edge.id().index() < end).map(|edge| edge.target().index())
    }
}
