//! The protection pool: a landmark of each of the K longest-lived components, and all of the M longest-lived cycles.

use super::pass::Item;
use crate::analysis::{Loop, Theme};
use crate::embed::Vectors;
use crate::topology::{Cluster, Clusters, Graph, cycles};

pub struct Found<T> {
    pub feature: T,
    /// False when the pool had to shrink.
    pub protected: bool,
}

#[derive(Default)]
pub struct Pool {
    pub rows: Vec<usize>,
    /// Longest-lived first. The themes have no labels yet.
    pub themes: Vec<Found<Theme>>,
    pub loops: Vec<Found<Loop>>,
}

impl Pool {
    /// Lowers M, and then K, until the pool fits `target` and holds at most half of the sentences.
    pub fn new(graph: &Graph, vectors: &Vectors, items: &[Item], (k, m): (usize, usize), target: usize) -> Self {
        let ids = |rows: &[usize]| rows.iter().map(|&row| items[row].id).collect();
        let mut pool = Self::default();
        let mut has_room = true;
        let mut protect = |pool: &mut Vec<usize>, rows: &[usize]| {
            let mut larger = pool.clone();
            larger.extend(rows.iter().filter(|row| !pool.contains(row)));
            has_room &=
                2 * larger.len() <= items.len() && larger.iter().map(|&row| items[row].size).sum::<usize>() <= target;
            if has_room {
                *pool = larger;
            }
            has_room
        };

        let clusters = Clusters::of_edges(graph);
        // An outlier stays alone longest, but one sentence is not a theme.
        let chosen: Vec<&Cluster> = clusters.bars.iter().filter(|cluster| cluster.size > 1).take(k).collect();
        let basins = clusters.basins(&chosen.iter().map(|cluster| cluster.peak).collect::<Vec<_>>());
        for (&Cluster { peak, bar, .. }, rows) in chosen.into_iter().zip(basins) {
            let centroid = vectors.centroid(rows.iter().copied());
            let closeness = rows.iter().map(|&row| (row, vectors.dot(row, &centroid)));
            let landmark = closeness.min_by(|a, b| b.1.total_cmp(&a.1)).map_or(peak, |(row, _)| row);
            let (birth, death) = (bar.birth, bar.death);
            let feature = Theme { peak: items[landmark].id, sentences: ids(&rows), label: String::new(), birth, death };
            pool.themes.push(Found { feature, protected: protect(&mut pool.rows, &[landmark]) });
        }
        for cycle in cycles(graph).into_iter().take(m) {
            let rows = cycle.vertices(graph);
            let feature = Loop { sentences: ids(&rows), birth: cycle.bar.birth, death: cycle.bar.death };
            pool.loops.push(Found { feature, protected: protect(&mut pool.rows, &rows) });
        }
        pool
    }
}
