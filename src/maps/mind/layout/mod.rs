//! Where everything goes. The interactive view and the SVG export both draw from this.

mod arrange;
mod view;

use serde::Serialize;

use super::typeset::{FONT_FAMILY, Font};
use super::{MindMap, MindNode};
use arrange::{Plan, connect, cross_link};
pub use view::{MindMapView, Shown, Visible};

const MARGIN: f32 = 20.0;

/// In CSS pixels, from the top left corner.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MindMapDrawing {
    pub width: f32,
    pub height: f32,
    /// The CSS font family that the lines were measured in.
    pub font_family: &'static str,
    /// The visible nodes, depth first.
    pub nodes: Vec<DrawnNode>,
    /// The cross-links, as SVG paths.
    pub links: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DrawnNode {
    pub id: usize,
    pub depth: usize,
    /// Which child of the root it descends from, for its colour.
    pub branch: usize,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    /// The room left and right of its lines, which are centred in its height.
    pub padding: f32,
    pub lines: Vec<String>,
    pub font_size: f32,
    pub line_height: f32,
    pub bold: bool,
    /// It stands in a filled box, rather than bare.
    pub boxed: bool,
    /// Its children lie to its left.
    pub mirrored: bool,
    pub leaf: bool,
    pub open: bool,
    /// Where its branch forks, and where it is folded.
    pub knob: [f32; 2],
    /// The SVG path from its parent.
    pub edge: String,
}

pub fn draw(map: &MindMap, view: &MindMapView) -> MindMapDrawing {
    let plan = Plan::for_width(view.width);
    let visible = Visible::of(map, view, plan.overview_rows());
    let mut nodes: Vec<DrawnNode> = Vec::with_capacity(visible.nodes.len());
    for shown in &visible.nodes {
        let node = measure(shown.node, shown.depth, plan);
        nodes.push(DrawnNode { branch: shown.branch, open: !shown.children.is_empty(), ..node });
    }
    plan.arrange(&visible, &mut nodes);

    let (left, top) = nodes.iter().fold((0.0_f32, 0.0_f32), |(left, top), node| (left.min(node.x), top.min(node.y)));
    let (mut width, mut height) = (0.0_f32, 0.0_f32);
    let side_margin = if visible.links.is_empty() || plan.is_list() { MARGIN } else { 2.5 * MARGIN };
    let left_margin = if plan == Plan::BothSides { side_margin } else { MARGIN };
    for node in &mut nodes {
        (node.x, node.y) = ((node.x - left + left_margin).round(), (node.y - top + MARGIN).round());
        node.knob = plan.knob(node);
        (width, height) = (width.max(node.x + node.width + side_margin), height.max(node.y + node.height + MARGIN));
    }
    for (parent, shown) in visible.nodes.iter().enumerate() {
        for &child in &shown.children {
            nodes[child].edge = connect(plan, &nodes[parent], &nodes[child]);
        }
    }
    // More than one line across the middle would tangle it.
    let (across, around): (Vec<_>, Vec<_>) =
        visible.links.iter().partition(|&&(from, to)| nodes[from].mirrored != nodes[to].mirrored);
    let drawn = around.into_iter().chain(across.into_iter().take(1)).enumerate();
    let links = drawn.map(|(lane, &(from, to))| cross_link(plan, &nodes[from..=to], lane)).collect();
    MindMapDrawing { width, height, font_family: FONT_FAMILY, nodes, links }
}

fn measure(node: &MindNode, depth: usize, plan: Plan) -> DrawnNode {
    let leaf = node.children.is_empty();
    let (size, bold, max_width) = match depth {
        0 if leaf => (16.0, true, 420.0),
        0 => (17.0, true, 170.0),
        _ if leaf => (12.5, false, 300.0),
        1 => (14.0, true, 180.0),
        _ => (13.5, false, 230.0),
    };
    let font = Font { size, bold };
    let boxed = depth == 0 || (depth == 1 && !leaf);
    let (padding, vertical_padding) = match depth {
        0 => (16.0, 12.0),
        _ if boxed => (12.0, 7.0),
        _ => (6.0, 4.0),
    };
    let max_lines = if depth == 0 { 8 } else { 4 };
    let lines = font.wrap(&node.label, plan.text_width(max_width, depth, padding), max_lines);
    DrawnNode {
        id: node.id,
        depth,
        width: (lines.iter().map(|line| font.width(line)).fold(0.0, f32::max) + 2.0 * padding).ceil(),
        height: lines.len() as f32 * font.line_height() + 2.0 * vertical_padding,
        padding,
        lines,
        font_size: size,
        line_height: font.line_height(),
        bold,
        boxed,
        leaf,
        ..DrawnNode::default()
    }
}
