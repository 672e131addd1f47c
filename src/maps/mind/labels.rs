//! Names every node, from the root down, so that no label repeats a sibling's, an ancestor's or an ancestor's sibling's.

use std::collections::VecDeque;

use super::{MindNode, MindNodeKind, headings};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::phrases::{Candidate, Phrases, Taken, shorten};
use crate::embed::TextRole;
use crate::engine::{Job, Stage};

/// The encoder is the cost, so it sees only the best phrases of the nodes nearest the root.
const ENCODED_NODES: usize = 14;
const ENCODED_CANDIDATES: usize = 5;
const COSINE_WEIGHT: f32 = 4.0;
const REACH_WEIGHT: f32 = 0.4;
const MAX_MISCELLANY_CHARS: usize = 70;
const MAX_SENTENCE_CHARS: usize = 400;

pub async fn name(
    root: &mut MindNode,
    analysis: &Analysis,
    phrases: &Phrases,
    job: Job<'_>,
    encodes: bool,
) -> Result<()> {
    let total = root.sentences.len();
    name_groups_of_headings(root);
    let mut namer = Namer { analysis, phrases, job, encodable_nodes: if encodes { ENCODED_NODES } else { 0 } };
    // An untitled text whose parts have no phrase in common is named after them instead.
    let is_miscellany = root.label.is_empty()
        && root.children.iter().all(|child| !child.children.is_empty())
        && candidates_for(root, analysis, phrases).first().is_some_and(|best| reach(root, phrases, best) == 1);
    let top = if is_miscellany { &mut root.children[..] } else { std::slice::from_mut(&mut *root) };
    let mut queue = VecDeque::from([(top, Taken::default())]);
    let mut done = 0;
    while let Some((siblings, above)) = queue.pop_front() {
        job.checkpoint(Stage::Map, 2 * total + done, 3 * total).await?;
        let below = namer.name_siblings(siblings, above).await?;
        for (node, taken) in siblings.iter_mut().zip(below) {
            match taken {
                Some(taken) => queue.push_back((&mut node.children[..], taken)),
                None => done += node.sentences.len(),
            }
        }
    }
    if is_miscellany {
        let parts: Vec<&str> = root.children.iter().map(|child| child.label.as_str()).collect();
        root.label = shorten(&parts.join(" · "), MAX_MISCELLANY_CHARS);
    }
    Ok(())
}

fn name_groups_of_headings(node: &mut MindNode) {
    node.children.iter_mut().for_each(name_groups_of_headings);
    if node.kind == MindNodeKind::Topic {
        node.label = headings::of_group(&node.children).unwrap_or_default();
    }
}

fn needs_phrase(node: &MindNode) -> bool {
    !node.children.is_empty() && (node.label.is_empty() || headings::numbering(&node.label).is_some())
}

/// Among a node's phrases, those that reach more of its children are the better heading.
fn candidates_for(node: &MindNode, analysis: &Analysis, phrases: &Phrases) -> Vec<Candidate> {
    let mut candidates = phrases.candidates(&analysis.document, &node.sentences, |id| analysis.salience[id]);
    for candidate in &mut candidates {
        candidate.score += REACH_WEIGHT * (reach(node, phrases, candidate) as f32).ln();
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}

/// How many of the node's children hold the phrase.
fn reach(node: &MindNode, phrases: &Phrases, candidate: &Candidate) -> usize {
    let holds = |child: &&MindNode| child.sentences.iter().any(|&id| phrases.of(id).contains(&candidate.phrase));
    node.children.iter().filter(holds).count()
}

struct Namer<'a> {
    analysis: &'a Analysis,
    phrases: &'a Phrases,
    job: Job<'a>,
    encodable_nodes: usize,
}

impl Namer<'_> {
    /// Returns, for each node with children, what those must not repeat.
    async fn name_siblings(&mut self, siblings: &mut [MindNode], above: Taken) -> Result<Vec<Option<Taken>>> {
        let Self { analysis, phrases, .. } = *self;
        let document = &*analysis.document;
        let of_node = |node: &MindNode| match needs_phrase(node) {
            true => candidates_for(node, analysis, phrases),
            false => Vec::new(),
        };
        let mut candidates: Vec<_> = siblings.iter().map(of_node).collect();
        self.weigh_by_meaning(siblings, &mut candidates).await?;

        // Headings keep their words. Then the node with the strongest claim to a phrase chooses first.
        let strength =
            |at: usize| candidates[at].iter().map(|candidate| candidate.score).reduce(f32::max).unwrap_or(f32::MAX);
        let mut order: Vec<usize> = (0..siblings.len()).collect();
        order.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)));
        let mut taken = above.clone();
        let mut below: Vec<Option<Taken>> = vec![None; siblings.len()];
        for at in order {
            let node = &mut siblings[at];
            if node.children.is_empty() {
                let sentence = shorten(&document.clean_text(node.most_salient(analysis)), MAX_SENTENCE_CHARS);
                node.label = taken.claim(&after_heading(&node.label, sentence));
                continue;
            }
            let mut inherited = above.clone();
            if needs_phrase(node) {
                let label = phrases.label(document, &node.sentences, &candidates[at], &mut taken);
                label.phrases.iter().for_each(|&id| inherited.add_phrase(phrases, id));
                node.label = after_heading(&node.label, label.text);
                inherited.claim(&node.label);
            } else {
                node.label = taken.claim(&node.label);
                inherited.add_words(document, &node.label);
            }
            below[at] = Some(inherited);
        }
        below.iter_mut().flatten().for_each(|inherited| inherited.add_phrases_of(&taken));
        Ok(below)
    }

    /// Moves each node's best candidates up or down by their cosine to the node's encoded sentences.
    async fn weigh_by_meaning(&mut self, nodes: &[MindNode], candidates: &mut [Vec<Candidate>]) -> Result<()> {
        let backbone = &self.analysis.backbone;
        let mut judged = Vec::new();
        for (node, candidates) in nodes.iter().zip(candidates) {
            if self.encodable_nodes == 0 || candidates.len() < 2 {
                continue;
            }
            let members = backbone.members.iter().enumerate();
            let rows: Vec<usize> =
                members.filter(|(_, id)| node.sentences.binary_search(id).is_ok()).map(|(row, _)| row).collect();
            if rows.len() >= 2 {
                self.encodable_nodes -= 1;
                let count = candidates.len().min(ENCODED_CANDIDATES);
                judged.push((backbone.vectors.centroid(rows), &mut candidates[..count]));
            }
        }
        if judged.is_empty() {
            return Ok(());
        }
        let shortlist = judged.iter().flat_map(|(_, candidates)| candidates.iter());
        let texts: Vec<&str> = shortlist.map(|candidate| self.phrases.all()[candidate.phrase].text.as_str()).collect();
        let vectors = self.job.encode(&texts, TextRole::Passage).await?;
        let mut rows = 0..vectors.len();
        for (centroid, candidates) in judged {
            let cosines: Vec<f32> =
                rows.by_ref().take(candidates.len()).map(|row| vectors.dot(row, &centroid)).collect();
            let mean = cosines.iter().sum::<f32>() / cosines.len() as f32;
            candidates
                .iter_mut()
                .zip(cosines)
                .for_each(|(candidate, cosine)| candidate.score += COSINE_WEIGHT * (cosine - mean));
        }
        Ok(())
    }
}

fn after_heading(heading: &str, text: String) -> String {
    if heading.is_empty() || heading == text { text } else { format!("{heading}: {text}") }
}
