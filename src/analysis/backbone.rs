//! The final pass: a neighbour graph, its themes (H0) and its loops (H1).

use super::first_pass::FirstPass;
use super::phrases::label_groups;
use super::structure::StructureEdge;
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::engine::Job;
use crate::topology::{Cluster, Clusters, Graph, cycles, edge_weight, neighbor_count};

pub const LEAST_THEME_SENTENCES: usize = 3;
/// In salience. A lower peak is a ripple on another theme's slope.
const LEAST_THEME_PERSISTENCE: f32 = 0.15;
/// An island of the sparse graph never dies, so persistence alone would make a theme of every few stray sentences.
const LEAST_THEME_SHARE: f32 = 0.012;
const MAX_THEMES: usize = 16;
const MAX_LOOPS: usize = 8;
/// A longer cycle is a chain of loose associations, not one argument.
const MAX_LOOP_SENTENCES: usize = 8;
/// Meaning and distance weigh alike. Edges between near sentences come later, so a loop joins distant parts of the text.
const ALPHA: f32 = 0.5;

pub struct Backbone {
    /// In order.
    pub members: Vec<SentenceId>,
    /// One row a member. Never compare these with [`super::Analysis::vectors`].
    pub vectors: Vectors,
    pub edges: Vec<StructureEdge>,
    /// Most persistent first, allowing for size.
    pub themes: Vec<Theme>,
    /// Most persistent first.
    pub loops: Vec<Loop>,
}

pub struct Theme {
    pub peak: SentenceId,
    /// In order. Beyond the members, those that follow them in the first pass's graph.
    pub sentences: Vec<SentenceId>,
    pub label: String,
    pub birth: f32,
    pub death: f32,
}

pub struct Loop {
    /// In the order of the cycle.
    pub sentences: Vec<SentenceId>,
    pub birth: f32,
    pub death: f32,
}

impl Backbone {
    pub(super) async fn new(
        document: &Document,
        members: Vec<SentenceId>,
        vectors: Vectors,
        salience: &[f32],
        first_pass: Option<&FirstPass<'_>>,
        job: Job<'_>,
    ) -> Result<Self> {
        let neighbors = job.top_k(&vectors, neighbor_count(members.len())).await?;
        let graph = Graph::mutual(&neighbors, |a, b, cosine| edge_weight(ALPHA, cosine, members[b] - members[a]));
        let edges =
            graph.edges().map(|(a, b, weight)| StructureEdge { a: members[a], b: members[b], weight }).collect();
        let themes = themes(document, &members, &graph, salience, first_pass);
        let loops = loops(&members, &graph);
        Ok(Self { members, vectors, edges, themes, loops })
    }
}

fn themes(
    document: &Document,
    members: &[SentenceId],
    graph: &Graph,
    salience: &[f32],
    first_pass: Option<&FirstPass>,
) -> Vec<Theme> {
    let heights: Vec<f32> = members.iter().map(|&id| salience[id]).collect();
    let clusters = Clusters::of_peaks(graph, &heights);
    let least_size = LEAST_THEME_SENTENCES.max((LEAST_THEME_SHARE * members.len() as f32) as usize);
    let stands_out =
        |cluster: &&Cluster| cluster.size >= least_size && cluster.bar.persistence() >= LEAST_THEME_PERSISTENCE;
    let mut chosen: Vec<&Cluster> = clusters.bars.iter().filter(stands_out).collect();
    if chosen.is_empty() {
        chosen.extend(clusters.bars.first());
    }
    let weight = |cluster: &Cluster| cluster.bar.persistence() * (cluster.size as f32).ln();
    chosen.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    chosen.truncate(MAX_THEMES);

    let followers = match first_pass {
        Some(first_pass) => first_pass.followers(members),
        None => members.iter().map(|&id| vec![id]).collect(),
    };
    let basins = clusters.basins(&chosen.iter().map(|cluster| cluster.peak).collect::<Vec<_>>());
    let mut groups: Vec<Vec<SentenceId>> =
        basins.iter().map(|rows| rows.iter().flat_map(|&row| &followers[row]).copied().collect()).collect();
    groups.iter_mut().for_each(|group| group.sort_unstable());
    let labels = label_groups(document, &groups.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let theme = |((cluster, sentences), label): ((&Cluster, _), _)| Theme {
        peak: members[cluster.peak],
        sentences,
        label,
        birth: cluster.bar.birth,
        death: cluster.bar.death,
    };
    chosen.into_iter().zip(groups).zip(labels).map(theme).collect()
}

fn loops(members: &[SentenceId], graph: &Graph) -> Vec<Loop> {
    let found = cycles(graph).into_iter().map(|cycle| Loop {
        sentences: cycle.vertices(graph).into_iter().map(|row| members[row]).collect(),
        birth: cycle.bar.birth,
        death: cycle.bar.death,
    });
    found.filter(|cycle| cycle.sentences.len() <= MAX_LOOP_SENTENCES).take(MAX_LOOPS).collect()
}
