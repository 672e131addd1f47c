//! Plain SVG: shapes and text with presentation attributes, which slide and drawing programs can edit.

use super::{COLOURS, INK, MUTED};
use crate::maps::mind::{DrawnNode, MindMapDrawing};

pub fn write(drawing: &MindMapDrawing, title: &str) -> String {
    let MindMapDrawing { width, height, font_family, nodes, links } = drawing;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"{font_family}\">\n<title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         <g fill=\"none\" stroke-linecap=\"round\">\n",
        escape(title)
    );
    for link in links {
        svg += &format!("<path d=\"{link}\" stroke=\"#b9b2a5\" stroke-dasharray=\"2 5\" stroke-width=\"1.2\"/>\n");
    }
    for node in nodes.iter().skip(1).rev() {
        let weight = if node.depth == 1 { 2.0 } else { 1.2 };
        svg += &format!("<path d=\"{}\" stroke=\"{}\" stroke-width=\"{weight}\"/>\n", node.edge, colours(node).0);
    }
    svg += "</g>\n";
    svg.extend(nodes.iter().map(write_node));
    svg + "</svg>\n"
}

fn colours(node: &DrawnNode) -> (&'static str, &'static str) {
    COLOURS[node.branch % COLOURS.len()]
}

fn write_node(node: &DrawnNode) -> String {
    let &DrawnNode { x, y, width, height, padding, font_size, line_height, knob: [knob_x, knob_y], .. } = node;
    let (line, tint) = colours(node);
    let (background, ink) = match node.depth {
        0 => (INK, "#fff"),
        _ if node.leaf => (tint, MUTED),
        _ => (tint, INK),
    };
    let mut svg = String::from("<g>");
    if node.boxed {
        svg += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{background}\"/>"
        );
    }
    if !node.leaf && node.depth > 0 {
        let fill = if node.open { "#fff" } else { line };
        svg += &format!(
            "<circle cx=\"{knob_x}\" cy=\"{knob_y}\" r=\"3.5\" fill=\"{fill}\" stroke=\"{line}\" stroke-width=\"1.2\"/>"
        );
    }
    let (text_x, anchor) = if node.mirrored { (x + width - padding, "end") } else { (x + padding, "start") };
    let weight = if node.bold { "bold" } else { "normal" };
    svg +=
        &format!("<text font-size=\"{font_size}\" font-weight=\"{weight}\" fill=\"{ink}\" text-anchor=\"{anchor}\">");
    let first_baseline = y + (height - (node.lines.len() - 1) as f32 * line_height) / 2.0 + 0.35 * font_size;
    for (row, text) in node.lines.iter().enumerate() {
        svg += &format!(
            "<tspan x=\"{text_x}\" y=\"{:.1}\">{}</tspan>",
            first_baseline + row as f32 * line_height,
            escape(text)
        );
    }
    svg + "</text></g>\n"
}

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
