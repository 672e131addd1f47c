//! The shape of the map. Only the nodes of the author's headings have labels yet.

use std::ops::Range;

use super::cluster::cluster;
use super::headings::{Headings, nest};
use super::merge::merge_upward;
use super::{MAX_CHILDREN, MindNode, MindNodeKind};
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::engine::{Job, Stage};

pub async fn grow(
    document: &Document,
    vectors: &Vectors,
    segments: &[Range<SentenceId>],
    sentences: &[SentenceId],
    job: Job<'_>,
) -> Result<MindNode> {
    let mut topics: Vec<Vec<MindNode>> = vec![Vec::new(); document.sections.len()];
    let mut done = 0;
    for segment in segments {
        let count = sentences[done..].partition_point(|&id| id < segment.end);
        if count > 0 {
            job.checkpoint(Stage::Map, sentences.len() + done, 3 * sentences.len()).await?;
            let nodes = cluster(vectors, &sentences[done..done + count]);
            topics[document.block_of(segment.start).section].push(gather(MindNodeKind::Topic, nodes));
            done += count;
        }
    }

    let headings = Headings::new(document);
    // A section follows its parent, so going backwards finishes every subsection first.
    let mut subsections: Vec<Vec<MindNode>> = vec![Vec::new(); document.sections.len()];
    let mut sources: Vec<Vec<MindNode>> = vec![Vec::new(); document.sources.len()];
    for (id, section) in document.sections.iter().enumerate().rev() {
        let mut children = std::mem::take(&mut subsections[id]);
        let own = merge_upward(vectors, std::mem::take(&mut topics[id]));
        let source = &document.sources[section.source];
        let source_title = source.title.as_ref().or(document.title.as_ref().filter(|_| document.sources.len() == 1));
        let title = section.title.as_ref().filter(|&title| Some(title) != source_title);
        if children.is_empty() || own.len() + children.len() <= MAX_CHILDREN {
            children.extend(own.into_iter().rev());
        } else if !own.is_empty() {
            children.push(gather(MindNodeKind::Topic, own));
        }
        let siblings = section.parent.map_or(&mut sources[section.source], |parent| &mut subsections[parent]);
        match title {
            Some(title) => siblings.extend(entitle(vectors, &headings, Some(title), children)),
            None => siblings.append(&mut children),
        }
    }

    let branches = if sources.len() == 1 {
        sources.remove(0)
    } else {
        let named = sources.into_iter().zip(&document.sources).rev();
        named
            .filter_map(|(nodes, source)| {
                entitle(vectors, &headings, source.title.as_ref().or(source.name.as_ref()), nodes)
            })
            .collect()
    };
    let root = entitle(vectors, &headings, document.title.as_ref(), branches)
        .unwrap_or_else(|| MindNode::leaf(sentences.to_vec()));
    Ok(MindNode { kind: MindNodeKind::Root, ..root })
}

/// One node for all of `nodes`, which adds no level above a single one.
fn gather(kind: MindNodeKind, mut nodes: Vec<MindNode>) -> MindNode {
    if nodes.len() == 1 { nodes.remove(0) } else { MindNode::over(kind, nodes) }
}

/// The node of a heading, given its children from last to first.
fn entitle(
    vectors: &Vectors,
    headings: &Headings,
    title: Option<&String>,
    mut children: Vec<MindNode>,
) -> Option<MindNode> {
    if children.is_empty() {
        return None;
    }
    children.reverse();
    let children = join_repeats(vectors, children);
    let mut node = gather(MindNodeKind::Section, merge_upward(vectors, children));
    spread(&mut node);
    if let Some(title) = title.map(|title| headings.tidy(title)).filter(|title| !title.is_empty()) {
        node.label = nest(title, &node.label);
        if !node.children.is_empty() {
            node.kind = MindNodeKind::Section;
        }
    }
    Some(node)
}

/// A heading that is repeated at once, as at the top of a new page, goes on with the same section.
fn join_repeats(vectors: &Vectors, nodes: Vec<MindNode>) -> Vec<MindNode> {
    let continues = |first: &MindNode, next: &MindNode| {
        [first, next].iter().all(|node| node.kind == MindNodeKind::Section && !node.label.is_empty())
            && first.label == next.label
    };
    let mut runs: Vec<Vec<MindNode>> = Vec::new();
    for node in nodes {
        match runs.last_mut() {
            Some(run) if continues(&run[0], &node) => run.push(node),
            _ => runs.push(vec![node]),
        }
    }
    let join = |mut run: Vec<MindNode>| {
        if run.len() == 1 {
            return run.remove(0);
        }
        let label = std::mem::take(&mut run[0].label);
        let children = merge_upward(vectors, run.into_iter().flat_map(|node| node.children).collect());
        MindNode { label, ..MindNode::over(MindNodeKind::Section, children) }
    };
    runs.into_iter().map(join).collect()
}

/// Two branches waste a level, so the topics among them give way to their own children while those fit.
fn spread(node: &mut MindNode) {
    while node.children.len() < 3 {
        let room = MAX_CHILDREN + 1 - node.children.len();
        let is_spare = |child: &MindNode| {
            let branches = child.children.iter().filter(|grandchild| !grandchild.children.is_empty()).count();
            child.label.is_empty() && child.children.len() <= room && branches >= 2
        };
        let spare = node.children.iter().enumerate().filter(|(_, child)| is_spare(child));
        let Some((at, _)) = spare.max_by_key(|(_, child)| child.sentences.len()) else { break };
        let grandchildren = std::mem::take(&mut node.children[at].children);
        node.children.splice(at..=at, grandchildren);
    }
}
