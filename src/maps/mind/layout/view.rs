//! Which part of a map is unfolded.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::maps::mind::{MindMap, MindNode};

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct MindMapView {
    /// The number of levels to show below the root.
    pub depth: Option<usize>,
    /// The ids of the nodes whose children show, instead of a depth.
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
    /// Where `view` does not say, whole levels open while they fit in `max_nodes`.
    pub fn of(map: &'a MindMap, view: &MindMapView, max_nodes: usize) -> Self {
        let open: Option<FxHashSet<usize>> = view.open.as_ref().map(|ids| ids.iter().copied().collect());
        let max_depth = view.depth.unwrap_or_else(|| levels_within(&map.root, max_nodes));
        let mut nodes: Vec<Shown> = Vec::new();
        let mut stack = vec![Shown { node: &map.root, depth: 0, branch: 0, parent: None, children: Vec::new() }];
        while let Some(shown) = stack.pop() {
            let index = nodes.len();
            if let Some(parent) = shown.parent {
                nodes[parent].children.push(index);
            }
            if open.as_ref().map_or(shown.depth < max_depth, |open| open.contains(&shown.node.id)) {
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

/// At least two, since one level alone is a list.
fn levels_within(root: &MindNode, max_nodes: usize) -> usize {
    let (mut level, mut count, mut depth) = (vec![root], 1, 0);
    loop {
        level = level.iter().flat_map(|node| &node.children).collect();
        count += level.len();
        if level.is_empty() || (count > max_nodes && depth >= 2) {
            return depth;
        }
        depth += 1;
    }
}
