//! H1 of the flag complex: an edge opens a cycle, and triangles fill it.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::{Bar, Graph};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cycle {
    pub bar: Bar,
    /// The edge that opened it: its place in the filtration, and its ends.
    edge: usize,
    ends: (usize, usize),
}

impl Cycle {
    /// A cycle of fewest edges through the birth edge, among the edges that precede it. It starts at its first vertex.
    pub fn vertices(&self, graph: &Graph) -> Vec<usize> {
        let (start, goal) = self.ends;
        let mut came_from = FxHashMap::from_iter([(start, start)]);
        let mut queue = VecDeque::from([start]);
        let mut around = Vec::new();
        while let Some(vertex) = queue.pop_front().filter(|_| !came_from.contains_key(&goal)) {
            around.extend(graph.neighbors_before(vertex, self.edge));
            around.sort_unstable();
            for other in around.drain(..) {
                if let Entry::Vacant(entry) = came_from.entry(other) {
                    entry.insert(vertex);
                    queue.push_back(other);
                }
            }
        }
        let back = |vertex: &usize| came_from.get(vertex).copied().filter(|_| *vertex != start);
        let mut cycle: Vec<usize> = std::iter::successors(Some(goal), back).collect();
        let first = (0..cycle.len()).min_by_key(|&place| cycle[place]).unwrap_or(0);
        cycle.rotate_left(first);
        if cycle.get(1) > cycle.last() {
            cycle[1..].reverse();
        }
        cycle
    }
}

/// The bars of H1, most persistent first. A cycle that is filled at the weight that opens it has none.
pub fn cycles(graph: &Graph) -> Vec<Cycle> {
    let edges: Vec<_> = graph.edges().collect();
    let mut components = UnionFind::new(graph.vertex_count());
    let mut triangles = Triangles::new(graph.vertex_count());
    let mut reduction = Reduction::default();
    let mut deaths = vec![None; edges.len()];
    for (edge, &(a, b, weight)) in edges.iter().enumerate() {
        reduction.add_edge(!components.union(a, b));
        for &(left, right) in triangles.add_edge(a, b, edge as u32) {
            if let Some(filled) = reduction.add_triangle([left.min(right), left.max(right), edge as u32]) {
                deaths[filled] = Some(weight);
            }
        }
    }

    let mut cycles = Vec::new();
    for (edge, (&(a, b, birth), death)) in edges.iter().zip(deaths).enumerate() {
        if reduction.opens_cycle[edge] && death != Some(birth) {
            let bar = Bar { birth, death: death.unwrap_or(graph.largest_weight()), immortal: death.is_none() };
            cycles.push(Cycle { bar, edge, ends: (a, b) });
        }
    }
    cycles.sort_unstable_by(|a, b| a.bar.longest_first(b.bar).then(a.ends.cmp(&b.ends)));
    cycles
}

/// Finds the triangles that each new edge completes.
struct Triangles {
    /// Each vertex's neighbours so far, with the edges to them.
    adjacent: Vec<Vec<(u32, u32)>>,
    /// For a vertex next to the new edge's first end: the new edge, and the edge from that end.
    marks: Vec<(u32, u32)>,
    found: Vec<(u32, u32)>,
}

impl Triangles {
    fn new(vertices: usize) -> Self {
        Self { adjacent: vec![Vec::new(); vertices], marks: vec![(u32::MAX, 0); vertices], found: Vec::new() }
    }

    /// The two other edges of each triangle.
    fn add_edge(&mut self, a: usize, b: usize, edge: u32) -> &[(u32, u32)] {
        for &(apex, left) in &self.adjacent[a] {
            self.marks[apex as usize] = (edge, left);
        }
        self.found.clear();
        for &(apex, right) in &self.adjacent[b] {
            let (mark, left) = self.marks[apex as usize];
            if mark == edge {
                self.found.push((left, right));
            }
        }
        self.adjacent[a].push((b as u32, edge));
        self.adjacent[b].push((a as u32, edge));
        &self.found
    }
}

/// The boundary matrix of the triangles, reduced a column at a time. A column is a rising list of edges.
#[derive(Default)]
struct Reduction {
    /// The other edges form a spanning forest. They are never a pivot, so columns leave them out.
    opens_cycle: Vec<bool>,
    /// For each edge, the reduced column that ends in it, as a span of `entries`; empty while its cycle lives.
    columns: Vec<(usize, usize)>,
    entries: Vec<u32>,
    column: Vec<u32>,
    sum: Vec<u32>,
}

impl Reduction {
    fn add_edge(&mut self, opens_cycle: bool) {
        self.opens_cycle.push(opens_cycle);
        self.columns.push((0, 0));
    }

    /// Returns the edge whose cycle the triangle fills, unless it closes a void instead.
    fn add_triangle(&mut self, edges: [u32; 3]) -> Option<usize> {
        self.column.clear();
        self.column.extend(edges.into_iter().filter(|&edge| self.opens_cycle[edge as usize]));
        loop {
            let pivot = *self.column.last()? as usize;
            let (start, end) = self.columns[pivot];
            if start == end {
                self.columns[pivot] = (self.entries.len(), self.entries.len() + self.column.len());
                self.entries.extend_from_slice(&self.column);
                return Some(pivot);
            }
            symmetric_difference(&self.column, &self.entries[start..end], &mut self.sum);
            std::mem::swap(&mut self.column, &mut self.sum);
        }
    }
}

fn symmetric_difference(mut a: &[u32], mut b: &[u32], result: &mut Vec<u32>) {
    result.clear();
    while let (Some(&x), Some(&y)) = (a.first(), b.first()) {
        if x != y {
            result.push(x.min(y));
        }
        (a, b) = (&a[usize::from(x <= y)..], &b[usize::from(y <= x)..]);
    }
    result.extend_from_slice(a);
    result.extend_from_slice(b);
}
