//! Which part of a map is unfolded.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::maps::mind::{MindMap, MindNode};

const CHARS_PER_LINE: usize = 48;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct MindMapView {
    /// The number of levels to show below the root.
    pub depth: Option<usize>,
    /// The ids of the nodes whose children show.
    pub open: Option<Vec<usize>>,
    /// The room for a picture, in pixels. In less room the branches go to one side, and then into a list.
    pub width: Option<f32>,
}

pub struct Visible<'a> {
    /// Depth first, so in the order of their ids.
    pub nodes: Vec<Shown<'a>>,
    /// Each cross-link between the nodes that show its ends, as indices into `nodes`.
    pub links: Vec<(usize, usize)>,
}

pub struct Shown<'a> {
    pub node: &'a MindNode,
    pub depth: usize,
    pub branch: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl<'a> Visible<'a> {
    /// Where `view` does not say, about as much opens as fits in `max_rows` rows of labels.
    pub fn of(map: &'a MindMap, view: &MindMapView, max_rows: f32) -> Self {
        let open: Option<FxHashSet<usize>> = match &view.open {
            Some(ids) => Some(ids.iter().copied().collect()),
            None => (view.depth.is_none() && max_rows.is_finite()).then(|| overview(&map.root, max_rows)),
        };
        let mut nodes: Vec<Shown> = Vec::new();
        let mut stack = vec![Shown { node: &map.root, depth: 0, branch: 0, parent: None, children: Vec::new() }];
        while let Some(shown) = stack.pop() {
            let index = nodes.len();
            if let Some(parent) = shown.parent {
                nodes[parent].children.push(index);
            }
            if open.as_ref().is_none_or(|open| open.contains(&shown.node.id))
                && view.depth.is_none_or(|depth| shown.depth < depth)
            {
                stack.extend(shown.node.children.iter().enumerate().rev().map(|(place, node)| Shown {
                    node,
                    depth: shown.depth + 1,
                    branch: if shown.depth == 0 { place } else { shown.branch },
                    parent: Some(index),
                    children: Vec::new(),
                }));
            }
            nodes.push(shown);
        }
        // A hidden leaf lies in the last visible node before it.
        let showing = |id: usize| nodes.partition_point(|shown| shown.node.id <= id).saturating_sub(1);
        let mut links: Vec<_> = map.links.iter().map(|link| (showing(link.from), showing(link.to))).collect();
        links.retain(|&(from, to)| nodes[from].parent != nodes[to].parent || (from != to && nodes[from].depth == 1));
        links.iter_mut().for_each(|link| *link = (link.0.min(link.1), link.0.max(link.1)));
        links.sort_unstable();
        links.dedup();
        Self { nodes, links }
    }
}

/// The nodes to unfold for a first look: those of the first level that fit, then whole levels while they fit.
fn overview(root: &MindNode, max_rows: f32) -> FxHashSet<usize> {
    let rows = |node: &MindNode| match node.children.is_empty() {
        true => 0.35 + 0.65 * node.label.chars().count().div_ceil(CHARS_PER_LINE).min(4) as f32,
        false => 0.35 + 0.75 * node.label.chars().count().div_ceil(CHARS_PER_LINE * 2 / 3).min(4) as f32,
    };
    let growth = |node: &MindNode| (node.children.iter().map(rows).sum::<f32>() - rows(node)).max(0.0);
    let mut open = FxHashSet::from_iter([root.id]);
    let mut used: f32 = root.children.iter().map(|child| rows(child) + 1.0).sum();
    // Labels say more in a row than sentences do, so the branches that hold labels open first.
    let (lists, branches): (Vec<_>, Vec<_>) = root.children.iter().partition(|node| {
        2 * node.children.iter().filter(|child| child.children.is_empty()).count() > node.children.len()
    });
    for node in branches.into_iter().chain(lists) {
        if used + growth(node) <= max_rows {
            used += growth(node);
            open.insert(node.id);
        }
    }
    let mut level: Vec<&MindNode> = root.children.iter().collect();
    while !level.is_empty() && level.iter().all(|node| open.contains(&node.id)) {
        level = level.iter().flat_map(|node| &node.children).collect();
        used += level.iter().copied().map(growth).sum::<f32>();
        if used <= max_rows {
            open.extend(level.iter().map(|node| node.id));
        }
    }
    open
}
