//! Shortest paths to the pool, kept exact while vertices are removed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::topology::Graph;

const NO_PARENT: usize = usize::MAX;

/// One source's shortest-path tree.
struct Tree {
    distances: Vec<f32>,
    parents: Vec<usize>,
}

pub struct Distances {
    /// The edges that are left.
    adjacent: Vec<Vec<(usize, f32)>>,
    trees: Vec<Tree>,
    /// Stands for the distance to a source that cannot be reached: twice the longest at the start. None counts for more.
    penalty: f32,
    totals: Vec<f32>,
    /// Distances are never negative, so their bits sort as they do.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    orphans: Vec<usize>,
}

impl Distances {
    pub fn new(graph: &Graph, sources: &[usize]) -> Self {
        let count = graph.vertex_count();
        let adjacent: Vec<Vec<_>> = (0..count).map(|vertex| graph.neighbors(vertex).collect()).collect();
        let mut queue = BinaryHeap::new();
        let grow = |&source: &usize| {
            let mut tree = Tree { distances: vec![f32::INFINITY; count], parents: vec![NO_PARENT; count] };
            tree.distances[source] = 0.0;
            queue.push(Reverse((0, source)));
            tree.settle(&adjacent, &mut queue);
            tree
        };
        let trees: Vec<Tree> = sources.iter().map(grow).collect();
        let finite = trees.iter().flat_map(|tree| &tree.distances).filter(|distance| distance.is_finite());
        let penalty = 2.0 * finite.fold(0.5, |longest, distance| distance.max(longest));
        let totals = (0..count).map(|vertex| total(&trees, vertex, penalty)).collect();
        Self { adjacent, trees, penalty, totals, queue, orphans: Vec::new() }
    }

    /// Each vertex's sum of distances to the sources.
    pub fn totals(&self) -> &[f32] {
        &self.totals
    }

    /// Only the vertices whose path led through `vertex` are searched again. It must not be a source.
    pub fn remove(&mut self, vertex: usize) {
        let Self { adjacent, trees, queue, orphans, .. } = self;
        let edges = std::mem::take(&mut adjacent[vertex]);
        edges.iter().for_each(|&(other, _)| adjacent[other].retain(|edge| edge.0 != vertex));
        orphans.clear();
        for tree in trees.iter_mut() {
            let first = orphans.len();
            orphans.extend(tree.children(vertex, &edges));
            let mut next = first;
            while let Some(&orphan) = orphans.get(next) {
                (tree.distances[orphan], tree.parents[orphan]) = (f32::INFINITY, NO_PARENT);
                orphans.extend(tree.children(orphan, &adjacent[orphan]));
                next += 1;
            }
            for &orphan in &orphans[first..] {
                for &(other, weight) in &adjacent[orphan] {
                    tree.relax(other, orphan, weight);
                }
                if tree.parents[orphan] != NO_PARENT {
                    queue.push(Reverse((tree.distances[orphan].to_bits(), orphan)));
                }
            }
            tree.settle(adjacent, queue);
        }
        for &orphan in &self.orphans {
            self.totals[orphan] = total(&self.trees, orphan, self.penalty);
        }
    }
}

fn total(trees: &[Tree], vertex: usize, penalty: f32) -> f32 {
    trees.iter().map(|tree| tree.distances[vertex].min(penalty)).sum()
}

impl Tree {
    fn children(&self, vertex: usize, edges: &[(usize, f32)]) -> impl Iterator<Item = usize> {
        edges.iter().map(|edge| edge.0).filter(move |&other| self.parents[other] == vertex)
    }

    fn relax(&mut self, from: usize, to: usize, weight: f32) -> bool {
        let distance = self.distances[from] + weight;
        let is_shorter = distance < self.distances[to];
        if is_shorter {
            (self.distances[to], self.parents[to]) = (distance, from);
        }
        is_shorter
    }

    /// Dijkstra's algorithm, from the vertices in `queue`.
    fn settle(&mut self, adjacent: &[Vec<(usize, f32)>], queue: &mut BinaryHeap<Reverse<(u32, usize)>>) {
        while let Some(Reverse((bits, vertex))) = queue.pop() {
            if bits != self.distances[vertex].to_bits() {
                continue;
            }
            for &(other, weight) in &adjacent[vertex] {
                if self.relax(vertex, other, weight) {
                    queue.push(Reverse((self.distances[other].to_bits(), other)));
                }
            }
        }
    }
}
