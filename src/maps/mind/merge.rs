//! Too many siblings: the most alike neighbours go under a common topic, level by level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::headings::is_appendix;
use super::{MAX_CHILDREN, MindNode, MindNodeKind};
use crate::Result;
use crate::embed::Vectors;
use crate::engine::Pace;

struct Run {
    nodes: Vec<MindNode>,
    mean: Vec<f32>,
    sentences: f32,
    is_appendix: bool,
    previous: Option<usize>,
    next: usize,
}

/// At most [`MAX_CHILDREN`] nodes that hold all of `nodes`, in order.
pub async fn merge_upward(vectors: &Vectors, mut nodes: Vec<MindNode>, pace: &Pace<'_>) -> Result<Vec<MindNode>> {
    while nodes.len() > MAX_CHILDREN {
        // Few of an author's own headings should be hidden, but a long row needs well-filled groups.
        let target = if nodes.len() <= 35 { MAX_CHILDREN } else { nodes.len().div_ceil(5) };
        nodes = merge_level(vectors, nodes, target, pace).await?;
    }
    Ok(nodes)
}

/// Joins the cheapest pair of neighbours first, into groups that a reader can take in.
async fn merge_level(vectors: &Vectors, nodes: Vec<MindNode>, target: usize, pace: &Pace<'_>) -> Result<Vec<MindNode>> {
    let mut count = nodes.len();
    let (mut runs, mut queue) = (Vec::with_capacity(count), BinaryHeap::new());
    for (at, node) in nodes.into_iter().enumerate() {
        pace.steps(node.sentences.len()).await?;
        let (mean, sentences) = (vectors.centroid(node.sentences.iter().copied()), node.sentences.len() as f32);
        let previous = at.checked_sub(1);
        let is_appendix = is_appendix(&node);
        runs.push(Run { nodes: vec![node], mean, sentences, is_appendix, previous, next: at + 1 });
        queue.extend(previous.and_then(|left| offer(&runs, left)));
    }
    while count > target {
        pace.step().await?;
        let Some(entry @ Reverse((_, left))) = queue.pop() else { break };
        if offer(&runs, left) != Some(entry) {
            continue;
        }
        let right = runs[left].next;
        let Ok([kept, absorbed]) = runs.get_disjoint_mut([left, right]) else { continue };
        kept.sentences += absorbed.sentences;
        let share = absorbed.sentences / kept.sentences;
        kept.mean.iter_mut().zip(&absorbed.mean).for_each(|(mean, other)| *mean += share * (other - *mean));
        kept.nodes.append(&mut absorbed.nodes);
        kept.next = absorbed.next;
        let (previous, next) = (kept.previous, kept.next);
        if let Some(next) = runs.get_mut(next) {
            next.previous = Some(left);
        }
        queue.extend([previous, Some(left)].into_iter().flatten().filter_map(|at| offer(&runs, at)));
        count -= 1;
    }
    let close = |mut run: Run| match run.nodes.len() {
        0 | 1 => run.nodes.pop(),
        _ => Some(MindNode::over(MindNodeKind::Topic, run.nodes)),
    };
    Ok(runs.into_iter().filter_map(close).collect())
}

/// What it costs to join a run to the next, if they may be joined. The bits of a positive float sort as it does.
fn offer(runs: &[Run], left: usize) -> Option<Reverse<(u32, usize)>> {
    let (a, b) = (&runs[left], runs.get(runs[left].next)?);
    if a.nodes.is_empty() || a.nodes.len() + b.nodes.len() > MAX_CHILDREN {
        return None;
    }
    let distance: f32 = a.mean.iter().zip(&b.mean).map(|(a, b)| (a - b) * (a - b)).sum();
    // Size counts most, so that minor sections are grouped and major ones stay in view.
    let size = a.sentences + b.sentences;
    // However long they are, appendices go together, and leave the body room.
    let rank = match (a.is_appendix, b.is_appendix) {
        (true, true) => 0.01,
        (false, false) => 1.0,
        _ => 100.0,
    };
    let cost = rank * (distance + 0.5) * size;
    Some(Reverse((cost.to_bits(), left)))
}
