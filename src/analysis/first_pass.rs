//! The graph over every candidate, which finds the peaks that a shortlist must not miss.

use crate::Result;
use crate::document::SentenceId;
use crate::embed::Vectors;
use crate::engine::Job;
use crate::topology::{Cluster, Clusters, Graph, neighbor_count};

/// One search spans this many sentences. Its cost is quadratic, so a longer text is searched in blocks.
const WHOLE_GRAPH_SENTENCES: usize = 20_000;
const BLOCK_SENTENCES: usize = 2_500;

pub struct FirstPass<'a> {
    blocks: Vec<(&'a [SentenceId], Clusters)>,
}

impl<'a> FirstPass<'a> {
    pub async fn new(candidates: &'a [SentenceId], vectors: &Vectors, salience: &[f32], job: Job<'_>) -> Result<Self> {
        let count = candidates.len();
        let parts = if count <= WHOLE_GRAPH_SENTENCES { 1 } else { count.div_ceil(BLOCK_SENTENCES) };
        let mut blocks = Vec::new();
        for (part, block) in candidates.chunks(count.div_ceil(parts)).enumerate() {
            let vectors = vectors.select(block.iter().copied());
            let neighbors = job.top_k_of_part(&vectors, neighbor_count(block.len()), part, parts).await?;
            let heights: Vec<f32> = block.iter().map(|&id| salience[id]).collect();
            blocks.push((block, Clusters::of_peaks(&Graph::mutual(&neighbors, |_, _, cosine| 1.0 - cosine), &heights)));
        }
        Ok(Self { blocks })
    }

    /// The sentences that are more salient than all their neighbours, each with its cluster.
    pub fn peaks(&self) -> impl Iterator<Item = (SentenceId, &Cluster)> {
        let blocks = self.blocks.iter();
        blocks.flat_map(|(block, clusters)| clusters.bars.iter().map(|cluster| (block[cluster.peak], cluster)))
    }

    /// For each of the given candidates, which are in order: itself and those that reach it first on their way uphill.
    pub fn followers(&self, leaders: &[SentenceId]) -> Vec<Vec<SentenceId>> {
        let mut followers = Vec::with_capacity(leaders.len());
        for (block, clusters) in &self.blocks {
            let rows: Vec<usize> = leaders.iter().filter_map(|id| block.binary_search(id).ok()).collect();
            followers.extend(clusters.basins(&rows).iter().map(|basin| basin.iter().map(|&row| block[row]).collect()));
        }
        followers
    }
}
