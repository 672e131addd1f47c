//! One pass over some sentences: graph, homology, protection pool, scores and pruning.

use super::distances::Distances;
use super::pool::{Found, Pool};
use crate::Result;
use crate::analysis::{Loop, Theme};
use crate::document::SentenceId;
use crate::embed::Vectors;
use crate::neighbors::{GpuChoice, NeighborSearch, Neighbors};
use crate::topology::{Clusters, Graph, MOST_NEIGHBORS, edge_weight, neighbor_count};

/// A smaller graph has no homology worth the name.
pub const FEWEST_SENTENCES: usize = 10;
/// The weight of TopoScore against TaskScore.
const LAMBDA: f32 = 0.7;
/// Cosines that span less than this tell no sentences apart.
const ALIKE: f32 = 0.02;
const REMOVALS_BETWEEN_REPORTS: usize = 32;

#[derive(Clone, Copy)]
pub struct Item {
    pub id: SentenceId,
    /// In the budget's unit.
    pub size: usize,
    pub pinned: bool,
}

pub fn cost(items: &[Item]) -> usize {
    items.iter().map(|item| item.size).sum()
}

pub struct Pruner<'a> {
    /// One row, and with a query one score, for each sentence of the document.
    pub vectors: &'a Vectors,
    pub query_scores: Option<&'a [f32]>,
    pub alpha: f32,
    /// K and M.
    pub themes: usize,
    pub loops: usize,
}

#[derive(Default)]
pub struct Outcome {
    pub themes: Vec<Found<Theme>>,
    pub loops: Vec<Found<Loop>>,
    /// The unprotected sentences that stayed, best first.
    pub survivors: Vec<SentenceId>,
    /// In the order in which they went.
    pub pruned: Vec<SentenceId>,
}

impl Outcome {
    pub fn append(&mut self, other: Self) {
        self.themes.extend(other.themes);
        self.loops.extend(other.loops);
        self.survivors.extend(other.survivors);
        self.pruned.extend(other.pruned);
    }
}

impl Pruner<'_> {
    /// Prunes `items` until their sizes add up to `target` or less, but never the last of them.
    pub async fn run(
        &self,
        items: &[Item],
        target: usize,
        report: impl AsyncFn(usize) -> Result<()>,
    ) -> Result<Outcome> {
        report(0).await?;
        let vectors = self.vectors.select(items.iter().map(|item| item.id));
        let task: Vec<f32> = match self.query_scores {
            Some(scores) => items.iter().map(|item| scores[item.id]).collect(),
            None => {
                let centroid = vectors.centroid(0..items.len());
                (0..items.len()).map(|row| vectors.dot(row, &centroid)).collect()
            }
        };
        let (graph, pool) = if items.len() < FEWEST_SENTENCES {
            (Graph::from_edges(items.len(), Vec::new()), Pool::default())
        } else {
            let search = NeighborSearch::new(GpuChoice::Never);
            let neighbors = search.top_k(&vectors, MOST_NEIGHBORS, async |_, _| report(0).await).await?;
            let tasks_alike = Span::of(task.iter().copied()).width() < ALIKE;
            let graph = connected_graph(&neighbors, &vectors, if tasks_alike { 1.0 } else { self.alpha });
            if tasks_alike && Span::of(graph.edges().map(|edge| edge.2)).width() < ALIKE {
                return Ok(sample_by_position(items, target));
            }
            let pool = Pool::new(&graph, &vectors, items, (self.themes, self.loops), target);
            (graph, pool)
        };

        let mut distances = Distances::new(&graph, &pool.rows);
        let mut open: Vec<usize> =
            (0..items.len()).filter(|row| !items[*row].pinned && !pool.rows.contains(row)).collect();
        let scales = Scales::new(&open, distances.totals(), &task);
        let (mut size, mut pruned) = (cost(items), Vec::new());
        while size > target && pruned.len() + 1 < items.len() {
            if (pruned.len() + 1).is_multiple_of(REMOVALS_BETWEEN_REPORTS) {
                report(pruned.len()).await?;
            }
            let Some(lowest) = lowest(&open, |row| scales.score(distances.totals()[row], task[row])) else { break };
            let row = open.remove(lowest);
            distances.remove(row);
            size -= items[row].size;
            pruned.push(items[row].id);
        }
        let score = |row: usize| scales.score(distances.totals()[row], task[row]);
        open.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        let survivors = open.into_iter().map(|row| items[row].id).collect();
        Ok(Outcome { themes: pool.themes, loops: pool.loops, survivors, pruned })
    }
}

/// The mutual graph at the usual `k`, or at the least larger one that joins all the parts that can be joined.
pub(super) fn connected_graph(neighbors: &Neighbors, vectors: &Vectors, alpha: f32) -> Graph {
    let rank = |a, b| neighbors.of(a).iter().take_while(|neighbor| neighbor.index as usize != b).count() + 1;
    let by_rank = Graph::mutual(neighbors, |a, b, _| rank(a, b).max(rank(b, a)) as f32);
    let merges = Clusters::of_edges(&by_rank).bars.into_iter().filter(|cluster| !cluster.bar.immortal);
    let k = merges.fold(neighbor_count(vectors.len()) as f32, |k, cluster| k.max(cluster.bar.death));
    let edges = by_rank.edges().take_while(|&(_, _, rank)| rank <= k);
    let weighed = edges.map(|(a, b, _)| (a, b, edge_weight(alpha, vectors.cosine(a, b), b - a)));
    Graph::from_edges(vectors.len(), weighed.collect())
}

/// Both parts of the score run from 0 to 1 over the rows that are open before any is pruned. Scaled anew at each
/// step, ever smaller differences of distance would outweigh the best match to a query.
struct Scales {
    distance: Span,
    task: Span,
}

impl Scales {
    fn new(open: &[usize], distances: &[f32], task: &[f32]) -> Self {
        let [distance, task] = [distances, task].map(|values| Span::of(open.iter().map(|&row| values[row])));
        Self { distance, task }
    }

    fn score(&self, distance: f32, task: f32) -> f32 {
        let topo = (self.distance.most - distance).max(0.0) * self.distance.scale();
        LAMBDA * topo + (1.0 - LAMBDA) * (task - self.task.least) * self.task.scale()
    }
}

/// The place in `open` of the lowest score. Of equals, the latest sentence goes first.
fn lowest(open: &[usize], score: impl Fn(usize) -> f32) -> Option<usize> {
    let mut lowest = (None, f32::INFINITY);
    for (place, score) in open.iter().map(|&row| score(row)).enumerate() {
        if score <= lowest.1 {
            lowest = (Some(place), score);
        }
    }
    lowest.0
}

/// Keeps evenly spaced sentences, for a text in which nothing else tells them apart.
fn sample_by_position(items: &[Item], target: usize) -> Outcome {
    let count = items.len();
    let wanted = ((target as f64 * count as f64 / cost(items).max(1) as f64) as usize).clamp(1, count);
    let mut outcome = Outcome::default();
    for (row, item) in items.iter().enumerate().filter(|(_, item)| !item.pinned) {
        let list = if row * wanted % count < wanted { &mut outcome.survivors } else { &mut outcome.pruned };
        list.push(item.id);
    }
    outcome
}

struct Span {
    least: f32,
    most: f32,
}

impl Span {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut span = Self { least: f32::INFINITY, most: f32::NEG_INFINITY };
        for value in values {
            if value < span.least {
                span.least = value;
            }
            if value > span.most {
                span.most = value;
            }
        }
        span
    }

    fn width(&self) -> f32 {
        self.most - self.least
    }

    fn scale(&self) -> f32 {
        if self.width() > f32::EPSILON { self.width().recip() } else { 0.0 }
    }
}
