//! The map in other programs' languages. In each of them a label stays text.

mod svg;

use serde::Deserialize;

use super::layout::{Shown, Visible};
use super::typeset::Font;
use super::{MindMap, MindMapView, draw};
use crate::analysis::phrases::shorten;
use crate::engine::{Job, Stage};
use crate::{Result, markdown};

/// Mermaid refuses a text of more than 50,000 characters, and its layout is slow well before that.
const MERMAID_ROWS: f32 = 150.0;
const MERMAID_LABEL_CHARS: usize = 120;
/// One for each branch: its lines, and a tint to go behind text.
const COLOURS: [(&str, &str); 7] = [
    ("#b8482a", "#f7e9e5"),
    ("#2c6f9e", "#e6eef3"),
    ("#4f7d36", "#eaefe7"),
    ("#a3730c", "#f4eee2"),
    ("#7d54a3", "#efeaf4"),
    ("#1c7f78", "#e4f0ef"),
    ("#ad4575", "#f5e9ee"),
];
const INK: &str = "#24211c";
const MUTED: &str = "#5c564c";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MindMapFormat {
    Svg,
    /// An outline, as markmap reads it.
    Markdown,
    Mermaid,
    /// Graphviz.
    Dot,
}

/// Unless `view` says otherwise, Markdown and DOT hold the whole map, and the others as many levels as stay legible.
pub async fn export(map: &MindMap, format: MindMapFormat, view: &MindMapView, job: Job<'_>) -> Result<String> {
    let (rows, mut text, line): (_, _, fn(&Shown, &Visible) -> String) = match format {
        MindMapFormat::Svg => return Ok(svg::write(&draw(map, view), &map.root.label)),
        MindMapFormat::Markdown => (f32::INFINITY, String::new(), |shown, _| markdown_line(shown)),
        MindMapFormat::Mermaid => (MERMAID_ROWS, "mindmap\n".into(), |shown, _| mermaid_line(shown)),
        MindMapFormat::Dot => (f32::INFINITY, dot_opening(), dot_lines),
    };
    let (visible, pace) = (Visible::of(map, view, rows), job.pace(Stage::Map));
    for shown in &visible.nodes {
        pace.at(1, 1).step().await?;
        text += &(line(shown, &visible) + "\n");
    }
    Ok(if format == MindMapFormat::Dot { text + &dot_closing(&visible) } else { text })
}

fn markdown_line(shown: &Shown) -> String {
    // Markmap also reads ==marked==, ++inserted++ and ^raised^ text.
    let label = markdown::escape(&shown.node.label).replace("==", "=\\=").replace("++", "+\\+").replace('^', "\\^");
    match shown.depth {
        0 => format!("# {label}\n"),
        depth => format!("{}- {label}", "  ".repeat(depth - 1)),
    }
}

/// Mermaid reads Markdown, HTML, maths, icons and its own directives in a label, so all of their signs become entities.
fn mermaid_line(shown: &Shown) -> String {
    let mut label = String::new();
    for c in shorten(&shown.node.label, MERMAID_LABEL_CHARS).chars().filter(|c| !c.is_control()) {
        let opens_list = ".-+".contains(c) && label.bytes().all(|byte| byte.is_ascii_digit());
        if (c.is_ascii_punctuation() && !",.'-?!/".contains(c)) || opens_list {
            label += &format!("#{};", u32::from(c));
        } else {
            label.push(c);
        }
    }
    let (open, close) = if shown.node.children.is_empty() { ("[", "]") } else { ("(", ")") };
    format!("{}n{}{open}\"{label}\"{close}", "  ".repeat(shown.depth + 1), shown.node.id)
}

fn dot_opening() -> String {
    format!(
        "digraph mindmap {{\n  graph [rankdir=LR, nodesep=0.12, ranksep=0.5];\n  \
         node [shape=box, style=\"rounded,filled\", penwidth=0, fontname=Helvetica, fontsize=12, fontcolor=\"{INK}\"];\n  \
         edge [arrowhead=none];\n"
    )
}

fn dot_lines(shown: &Shown, visible: &Visible) -> String {
    let (id, (line, tint)) = (shown.node.id, COLOURS[shown.branch % COLOURS.len()]);
    let style = match shown.depth {
        0 => format!("fillcolor=\"{INK}\", fontcolor=white, fontsize=16"),
        _ if shown.node.children.is_empty() => format!("fillcolor=white, fontcolor=\"{MUTED}\", fontsize=11"),
        _ => format!("fillcolor=\"{tint}\""),
    };
    let edge =
        shown.parent.map(|parent| format!("\n  n{} -> n{id} [color=\"{line}\"];", visible.nodes[parent].node.id));
    format!("  n{id} [label=\"{}\", {style}];{}", dot_label(&shown.node.label), edge.unwrap_or_default())
}

fn dot_closing(visible: &Visible) -> String {
    let links = visible.links.iter().map(|&(from, to)| {
        let (from, to) = (visible.nodes[from].node.id, visible.nodes[to].node.id);
        format!("  n{from} -> n{to} [style=dashed, color=gray60, constraint=false];\n")
    });
    links.collect::<String>() + "}\n"
}

fn dot_label(label: &str) -> String {
    let lines = Font { size: 12.0, bold: false }.wrap(&label.replace(char::is_control, ""), 320.0, usize::MAX - 1);
    let escape = |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    lines.iter().map(escape).collect::<Vec<_>>().join("\\n")
}
