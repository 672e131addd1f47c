//! The graph over every candidate, which finds the peaks that a shortlist must not miss.

use crate::Result;
use crate::document::SentenceId;
use crate::embed::Vectors;
use crate::engine::Job;
use crate::topology::{Clusters, Graph, neighbor_count};

/// One search spans this many sentences. Its cost is quadratic, so a longer text is searched in blocks.
const WHOLE_GRAPH_SENTENCES: usize = 20_000;
const BLOCK_SENTENCES: usize = 2_500;

pub struct FirstPass<'a> {
    candidates: &'a [SentenceId],
    clusters: Clusters,
}

impl<'a> FirstPass<'a> {
    pub async fn new(candidates: &'a [SentenceId], vectors: &Vectors, salience: &[f32], job: Job<'_>) -> Result<Self> {
        let count = candidates.len();
        let blocks = if count <= WHOLE_GRAPH_SENTENCES { 1 } else { count.div_ceil(BLOCK_SENTENCES) };
        let block_size = count.div_ceil(blocks);
        let mut edges = Vec::new();
        for (index, block) in candidates.chunks(block_size).enumerate() {
            let neighbors = job.top_k(&vectors.select(block.iter().copied()), neighbor_count(block.len())).await?;
            let first = index * block_size;
            let graph = Graph::mutual(&neighbors, |_, _, cosine| 1.0 - cosine);
            edges.extend(graph.edges().map(|(a, b, weight)| (first + a, first + b, weight)));
        }
        let heights: Vec<f32> = candidates.iter().map(|&id| salience[id]).collect();
        Ok(Self { candidates, clusters: Clusters::of_peaks(&Graph::from_edges(count, edges), &heights) })
    }

    /// The sentences that are more salient than all their neighbours, each with its persistence and its cluster's size.
    pub fn peaks(&self) -> impl Iterator<Item = (SentenceId, f32, usize)> {
        self.clusters
            .bars
            .iter()
            .map(|cluster| (self.candidates[cluster.peak], cluster.bar.persistence(), cluster.size))
    }

    /// For each of the given candidates, itself and the sentences that reach it first on their way uphill.
    pub fn followers(&self, leaders: &[SentenceId]) -> Vec<Vec<SentenceId>> {
        let rows: Vec<usize> = leaders.iter().filter_map(|id| self.candidates.binary_search(id).ok()).collect();
        let basins = self.clusters.basins(&rows);
        basins.into_iter().map(|basin| basin.into_iter().map(|row| self.candidates[row]).collect()).collect()
    }
}
