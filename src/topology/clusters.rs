//! H0: connected components, as edges are added or as a level falls.

use petgraph::unionfind::UnionFind;

use super::{Bar, Graph};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cluster {
    /// Its eldest vertex: the highest one, or in the edge filtration the first.
    pub peak: usize,
    /// The number of vertices that it holds when it dies.
    pub size: usize,
    pub bar: Bar,
}

pub struct Clusters {
    /// Most persistent first.
    pub bars: Vec<Cluster>,
    /// For a peak that died, the peak that absorbed it; for any other vertex, its highest neighbour or itself.
    uphill: Vec<usize>,
}

impl Clusters {
    /// The edge filtration: each vertex is born at 0, and edges come by rising weight. One bar a vertex.
    pub fn of_edges(graph: &Graph) -> Self {
        let mut forest = Forest::new(graph.vertex_count());
        for (a, b, weight) in graph.edges() {
            let (a, b) = (forest.peak(a), forest.peak(b));
            if a != b {
                forest.end(a.max(b), Bar { birth: 0.0, death: weight, immortal: false });
                forest.absorb(a.min(b), a.max(b));
            }
        }
        forest.finish(|_| Bar { birth: 0.0, death: graph.largest_weight(), immortal: true })
    }

    /// The superlevel sets of `heights`, one a vertex, as in ToMATo. One bar a local peak: it is born at its height
    /// and dies where it meets a higher one, or else at the lowest height.
    pub fn of_peaks(graph: &Graph, heights: &[f32]) -> Self {
        let mut order: Vec<usize> = (0..graph.vertex_count()).collect();
        order.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
        let mut rank = vec![0; order.len()];
        for (place, &vertex) in order.iter().enumerate() {
            rank[vertex] = place;
        }

        let mut forest = Forest::new(order.len());
        let mut peaks = Vec::new();
        for &vertex in &order {
            let higher = || graph.neighbors(vertex).map(|(other, _)| other).filter(|&other| rank[other] < rank[vertex]);
            let Some(steepest) = higher().min_by_key(|&other| rank[other]) else { continue };
            let basin = forest.peak(steepest);
            forest.absorb(basin, vertex);
            forest.clusters.uphill[vertex] = steepest;

            peaks.clear();
            peaks.extend(higher().map(|other| forest.peak(other)));
            peaks.sort_unstable_by_key(|&peak| rank[peak]);
            peaks.dedup();
            for &younger in &peaks[1..] {
                forest.end(younger, Bar { birth: heights[younger], death: heights[vertex], immortal: false });
                forest.absorb(peaks[0], younger);
            }
        }
        let lowest = order.last().map_or(0.0, |&vertex| heights[vertex]);
        forest.finish(|peak| Bar { birth: heights[peak], death: lowest, immortal: true })
    }

    /// Shares the vertices out among the chosen `peaks`: each goes to the first one on its way uphill, if any.
    /// Returns the members of each, in order.
    pub fn basins(&self, peaks: &[usize]) -> Vec<Vec<usize>> {
        let mut uphill = self.uphill.clone();
        let mut basin_of = vec![None; uphill.len()];
        for (basin, &peak) in peaks.iter().enumerate() {
            (uphill[peak], basin_of[peak]) = (peak, Some(basin));
        }
        let mut basins = vec![Vec::new(); peaks.len()];
        for vertex in 0..uphill.len() {
            let mut top = vertex;
            while uphill[top] != top {
                uphill[top] = uphill[uphill[top]];
                top = uphill[top];
            }
            if let Some(basin) = basin_of[top] {
                basins[basin].push(vertex);
            }
        }
        basins
    }
}

/// The living clusters, each known by its peak.
struct Forest {
    sets: UnionFind<usize>,
    peak_of_set: Vec<usize>,
    sizes: Vec<usize>,
    clusters: Clusters,
}

impl Forest {
    fn new(vertices: usize) -> Self {
        let own = || (0..vertices).collect::<Vec<_>>();
        let clusters = Clusters { bars: Vec::new(), uphill: own() };
        Self { sets: UnionFind::new(vertices), peak_of_set: own(), sizes: vec![1; vertices], clusters }
    }

    fn peak(&mut self, vertex: usize) -> usize {
        self.peak_of_set[self.sets.find_mut(vertex)]
    }

    fn end(&mut self, peak: usize, bar: Bar) {
        self.clusters.bars.push(Cluster { peak, size: self.sizes[peak], bar });
    }

    fn absorb(&mut self, elder: usize, younger: usize) {
        self.sets.union(elder, younger);
        self.peak_of_set[self.sets.find_mut(elder)] = elder;
        self.sizes[elder] += self.sizes[younger];
        self.clusters.uphill[younger] = elder;
    }

    fn finish(mut self, immortal_bar: impl Fn(usize) -> Bar) -> Clusters {
        for vertex in 0..self.sizes.len() {
            if self.peak(vertex) == vertex {
                self.end(vertex, immortal_bar(vertex));
            }
        }
        self.clusters.bars.sort_unstable_by(|a, b| a.bar.longest_first(b.bar).then(a.peak.cmp(&b.peak)));
        self.clusters
    }
}
