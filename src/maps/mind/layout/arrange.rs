//! Places measured nodes, and draws the lines between them.

use super::{DrawnNode, MARGIN, Visible};

const INDENT: f32 = 20.0;
const MIN_LIST_TEXT: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Plan {
    BothSides,
    OneSide,
    /// Indented, within this width.
    List(f32),
}

impl Plan {
    pub fn for_width(width: Option<f32>) -> Self {
        match width {
            Some(width) if width < 560.0 => Self::List(width),
            Some(width) if width < 1100.0 => Self::OneSide,
            _ => Self::BothSides,
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List(_))
    }

    /// About what a screen or a slide holds.
    pub fn overview_rows(self) -> f32 {
        if self == Self::BothSides { 66.0 } else { 35.0 }
    }

    pub fn text_width(self, usual: f32, depth: usize, padding: f32) -> f32 {
        match self {
            Self::List(width) => (width - 2.0 * (MARGIN + padding) - list_offset(depth) - 1.0).max(MIN_LIST_TEXT),
            _ => usual,
        }
    }

    pub fn arrange(self, visible: &Visible, nodes: &mut [DrawnNode]) {
        if self.is_list() {
            let mut y = 0.0;
            for node in nodes {
                y += if node.depth == 1 { 10.0 } else { 0.0 };
                (node.x, node.y) = (list_offset(node.depth), y);
                y += node.height + 4.0;
            }
            return;
        }
        // The height of each subtree. Children follow their parents, so going backwards finishes them first.
        let mut heights = vec![0.0; nodes.len()];
        for (at, shown) in visible.nodes.iter().enumerate().rev() {
            let below: f32 = shown.children.iter().map(|&child| heights[child]).sum();
            let gap = match (shown.depth, shown.children.is_empty()) {
                (1, _) => 20.0,
                (_, false) => 10.0,
                _ => 2.0,
            };
            heights[at] = below.max(nodes[at].height) + gap;
        }
        for (at, shown) in visible.nodes.iter().enumerate() {
            let children = &shown.children[..];
            let split =
                if at == 0 && self == Self::BothSides { even_split(children, &heights) } else { children.len() };
            stack(nodes, at, &children[..split], &heights, nodes[at].mirrored);
            stack(nodes, at, &children[split..], &heights, true);
        }
    }

    pub fn knob(self, node: &DrawnNode) -> [f32; 2] {
        match self {
            Self::List(_) if node.depth == 0 => [node.x + 12.0, node.y + node.height],
            Self::List(_) => {
                [node.x - 8.0, node.y + (node.height - (node.lines.len() - 1) as f32 * node.line_height) / 2.0]
            }
            _ if node.mirrored => [node.x - 5.0, middle(node)],
            _ => [node.x + node.width + 5.0, middle(node)],
        }
    }
}

fn list_offset(depth: usize) -> f32 {
    if depth == 0 { 0.0 } else { INDENT * (depth + 1) as f32 }
}

fn middle(node: &DrawnNode) -> f32 {
    node.y + node.height / 2.0
}

/// How many of the root's children go to its right, so that both sides are about as tall.
fn even_split(children: &[usize], heights: &[f32]) -> usize {
    let height = |side: &[usize]| side.iter().map(|&child| heights[child]).sum::<f32>();
    let taller = |split: usize| height(&children[..split]).max(height(&children[split..]));
    (1..=children.len()).rev().min_by(|&a, &b| taller(a).total_cmp(&taller(b))).unwrap_or(0)
}

/// Sets `children` one above the other beside their parent, centred on it.
fn stack(nodes: &mut [DrawnNode], parent: usize, children: &[usize], heights: &[f32], mirrored: bool) {
    let total: f32 = children.iter().map(|&child| heights[child]).sum();
    // Tall fans need more room to bend.
    let gap = (34.0 + total / 14.0).min(84.0);
    let (left, right) = (nodes[parent].x - gap, nodes[parent].x + nodes[parent].width + gap);
    let mut top = middle(&nodes[parent]) - total / 2.0;
    for &child in children {
        let node = &mut nodes[child];
        node.mirrored = mirrored;
        node.x = if mirrored { left - node.width } else { right };
        node.y = top + (heights[child] - node.height) / 2.0;
        top += heights[child];
    }
}

/// The side of a node that faces its parent.
fn inner_x(node: &DrawnNode) -> f32 {
    if node.mirrored { node.x + node.width } else { node.x }
}

pub fn connect(plan: Plan, parent: &DrawnNode, child: &DrawnNode) -> String {
    let [x, y] = parent.knob;
    if plan.is_list() {
        let [end_x, end_y] = child.knob;
        return format!("M{x} {y}V{}q0 8 8 8H{}", end_y - 8.0, if child.leaf { end_x + 6.0 } else { end_x });
    }
    let start = match (parent.depth, child.mirrored) {
        (0, true) => parent.x,
        (0, false) => parent.x + parent.width,
        _ => x,
    };
    curve([start, y], [inner_x(child), middle(child)])
}

fn curve([x, y]: [f32; 2], [end_x, end_y]: [f32; 2]) -> String {
    let bend = (x + end_x) / 2.0;
    format!("M{x} {y}C{bend} {y} {bend} {end_y} {end_x} {end_y}")
}

/// From the first of `nodes` to the last: across the middle between two sides, or else around all that lies between.
pub fn cross_link(plan: Plan, nodes: &[DrawnNode], lane: usize) -> String {
    let [from, .., to] = nodes else { return String::new() };
    let (y, end_y) = (middle(from), middle(to));
    if from.mirrored != to.mirrored {
        return curve([inner_x(from), y], [inner_x(to), end_y]);
    }
    let outward = if from.mirrored { -1.0 } else { 1.0 };
    let outer_x = |node: &DrawnNode| if plan.is_list() { node.x + node.width } else { node.knob[0] };
    let farthest = nodes.iter().map(|node| outward * outer_x(node)).fold(f32::MIN, f32::max);
    let clearance = if plan.is_list() { 8.0 + 2.0 * lane as f32 } else { 16.0 + 6.0 * lane as f32 };
    let (side, turn) = (outward * (farthest + clearance), outward * 8.0);
    format!("M{} {y}H{}q{turn} 0 {turn} 8V{}q0 8 {} 8H{}", outer_x(from), side - turn, end_y - 8.0, -turn, outer_x(to))
}
