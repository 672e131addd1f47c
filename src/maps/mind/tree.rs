//! The shape of the map. Only the nodes of the author's headings have labels yet.

use std::ops::Range;

use super::cluster::cluster;
use super::headings::nest;
use super::merge::merge_upward;
use super::{MAX_CHILDREN, MindNode, MindNodeKind};
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::embed::Vectors;
use crate::engine::Pace;
use crate::maps::titles::Titles;

pub async fn grow(
    document: &Document,
    vectors: &Vectors,
    segments: &[Range<SentenceId>],
    sentences: &[SentenceId],
    pace: &Pace<'_>,
) -> Result<MindNode> {
    let mut topics: Vec<Vec<MindNode>> = vec![Vec::new(); document.sections.len()];
    let mut done = 0;
    for segment in segments {
        let count = sentences[done..].partition_point(|&id| id < segment.end);
        if count > 0 {
            pace.at(sentences.len() + done, 3 * sentences.len()).steps(count).await?;
            let nodes = cluster(vectors, &sentences[done..done + count]);
            topics[document.block_of(segment.start).section].push(gather(MindNodeKind::Topic, nodes));
            done += count;
        }
    }

    let joiner = Joiner { vectors, titles: Titles::new(document), pace };
    // A section follows its parent, so going backwards finishes every subsection first.
    let mut subsections: Vec<Vec<MindNode>> = vec![Vec::new(); document.sections.len()];
    let mut sources: Vec<Vec<MindNode>> = vec![Vec::new(); document.sources.len()];
    for (id, section) in document.sections.iter().enumerate().rev() {
        pace.step().await?;
        let mut children = std::mem::take(&mut subsections[id]);
        let own = merge_upward(vectors, std::mem::take(&mut topics[id]), pace).await?;
        let source = &document.sources[section.source];
        let source_title = source.title.as_ref().or(document.title.as_ref().filter(|_| document.sources.len() == 1));
        let title = section
            .title
            .as_ref()
            .filter(|title| source_title.is_none_or(|own| own.to_lowercase() != title.to_lowercase()));
        if children.is_empty() || own.len() + children.len() <= MAX_CHILDREN {
            children.extend(own.into_iter().rev());
        } else if !own.is_empty() {
            children.push(gather(MindNodeKind::Topic, own));
        }
        let siblings = section.parent.map_or(&mut sources[section.source], |parent| &mut subsections[parent]);
        match title {
            Some(title) => siblings.extend(joiner.entitle(Some(title), children).await?),
            None => siblings.append(&mut children),
        }
    }

    let branches = if sources.len() == 1 {
        sources.remove(0)
    } else {
        let mut branches = Vec::new();
        for (nodes, source) in sources.into_iter().zip(&document.sources).rev() {
            branches.extend(joiner.entitle(source.title.as_ref().or(source.name.as_ref()), nodes).await?);
        }
        branches
    };
    let root = joiner.entitle(document.title.as_ref(), branches).await?;
    let root = root.unwrap_or_else(|| MindNode::leaf(sentences.to_vec()));
    Ok(MindNode { kind: MindNodeKind::Root, ..root })
}

/// One node for all of `nodes`, which adds no level above a single one.
fn gather(kind: MindNodeKind, mut nodes: Vec<MindNode>) -> MindNode {
    if nodes.len() == 1 { nodes.remove(0) } else { MindNode::over(kind, nodes) }
}

struct Joiner<'a> {
    vectors: &'a Vectors,
    titles: Titles<'a>,
    pace: &'a Pace<'a>,
}

impl Joiner<'_> {
    /// The node of a heading, given its children from last to first.
    async fn entitle(&self, title: Option<&String>, children: Vec<MindNode>) -> Result<Option<MindNode>> {
        if children.is_empty() {
            return Ok(None);
        }
        let children = self.join_repeats(children.into_iter().rev()).await?;
        let mut node = gather(MindNodeKind::Section, merge_upward(self.vectors, children, self.pace).await?);
        spread(&mut node);
        if let Some(title) = title.map(|title| self.titles.tidy(title)).filter(|title| !title.is_empty()) {
            node.label = nest(title, &node.label);
            if !node.children.is_empty() {
                node.kind = MindNodeKind::Section;
            }
        }
        Ok(Some(node))
    }

    /// A heading that is repeated at once, as at the top of a new page, goes on with the same section.
    async fn join_repeats(&self, nodes: impl Iterator<Item = MindNode>) -> Result<Vec<MindNode>> {
        let (mut nodes, mut joined) = (nodes.peekable(), Vec::new());
        while let Some(mut node) = nodes.next() {
            let is_headed = |node: &MindNode| node.kind == MindNodeKind::Section && !node.label.is_empty();
            let mut more = Vec::new();
            while let Some(next) = nodes.next_if(|next| is_headed(&node) && is_headed(next) && node.label == next.label)
            {
                more.extend(next.children);
            }
            if !more.is_empty() {
                node.children.append(&mut more);
                let children = merge_upward(self.vectors, node.children, self.pace).await?;
                node = MindNode { label: node.label, ..MindNode::over(MindNodeKind::Section, children) };
            }
            joined.push(node);
        }
        Ok(joined)
    }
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
