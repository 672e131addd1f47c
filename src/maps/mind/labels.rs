//! Names every node, from the root down, so that no label repeats a sibling's, an ancestor's or an ancestor's sibling's.

use std::collections::VecDeque;

use super::{MindNode, MindNodeKind, headings, leaves};
use crate::Result;
use crate::analysis::Analysis;
use crate::analysis::phrases::{Candidate, PhraseId, Phrases, Taken, sample, shorten};
use crate::embed::TextRole;
use crate::engine::{Job, Pace};
use crate::maps::titles::numbering;
use crate::summary::Ties;

/// The encoder is the cost, so it sees only the best phrases of the nodes nearest the root.
const ENCODED_NODES: usize = 14;
const ENCODED_CANDIDATES: usize = 5;
const COSINE_WEIGHT: f32 = 4.0;
const REACH_WEIGHT: f32 = 0.4;
/// What the document's first key phrase gains as a label; the later ones gain less.
const KEY_PHRASE_WEIGHT: f32 = 1.0;
/// An even sample of so many sentences names a node as well as all of them do.
const SAMPLED_SENTENCES: usize = 4_000;
/// A text has one subject if one of so many best phrases spans its parts.
const SPANNING_CANDIDATES: usize = 4;
const MAX_MISCELLANY_CHARS: usize = 70;

/// Without an `encoder`, meaning is left out.
pub async fn name(
    root: &mut MindNode,
    analysis: &Analysis,
    ties: &Ties,
    phrases: &Phrases,
    key_phrases: &[PhraseId],
    encoder: Option<Job<'_>>,
    pace: &Pace<'_>,
) -> Result<()> {
    let total = root.sentences.len();
    name_groups_of_headings(root, pace).await?;
    let mut namer = Namer { analysis, ties, phrases, key_phrases, encoder, encodable_nodes: ENCODED_NODES };
    let is_local = |candidate: &Candidate| reach(root, phrases, candidate) == 1;
    // An untitled text whose parts have no phrase in common is named after them instead.
    let is_miscellany = root.label.is_empty()
        && (root.children.len() > 2 || analysis.strands.len() > 1)
        && 2 * root.children.iter().filter(|child| child.children.is_empty()).count() < root.children.len()
        && namer.candidates_for(root).chunks(SPANNING_CANDIDATES).next().is_some_and(|best| best.iter().all(is_local));
    let top = if is_miscellany { &mut root.children[..] } else { std::slice::from_mut(&mut *root) };
    let mut queue = VecDeque::from([(top, Taken::default())]);
    let mut done = 0;
    while let Some((siblings, above)) = queue.pop_front() {
        let work = siblings.iter().map(|node| node.sentences.len()).sum();
        pace.at(2 * total + done, 3 * total).steps(work).await?;
        let below = namer.name_siblings(siblings, above).await?;
        for (node, taken) in siblings.iter_mut().zip(below) {
            match taken {
                Some(taken) => queue.push_back((&mut node.children[..], taken)),
                None => done += node.sentences.len(),
            }
        }
    }
    if is_miscellany {
        let branches = root.children.iter().filter(|child| !child.children.is_empty());
        let parts: Vec<&str> = branches.map(|child| child.label.as_str()).collect();
        root.label = shorten(&parts.join(" · "), MAX_MISCELLANY_CHARS);
    }
    Ok(())
}

async fn name_groups_of_headings(node: &mut MindNode, pace: &Pace<'_>) -> Result<()> {
    pace.step().await?;
    for child in node.children.iter_mut().filter(|child| !child.children.is_empty()) {
        Box::pin(name_groups_of_headings(child, pace)).await?;
    }
    if node.kind == MindNodeKind::Topic {
        node.label = headings::of_group(&node.children).unwrap_or_default();
    }
    Ok(())
}

fn needs_phrase(node: &MindNode) -> bool {
    !node.children.is_empty() && (node.label.is_empty() || numbering(&node.label).is_some())
}

/// How many of the node's children hold the phrase.
fn reach(node: &MindNode, phrases: &Phrases, candidate: &Candidate) -> usize {
    let holds = |child: &&MindNode| {
        sample(child.sentences.iter(), SAMPLED_SENTENCES).any(|&id| phrases.of(id).contains(&candidate.phrase))
    };
    node.children.iter().filter(holds).count()
}

struct Namer<'a> {
    analysis: &'a Analysis,
    ties: &'a Ties,
    phrases: &'a Phrases,
    key_phrases: &'a [PhraseId],
    encoder: Option<Job<'a>>,
    encodable_nodes: usize,
}

impl Namer<'_> {
    /// Among a node's phrases, the better heading is one that reaches more of its children, or a recurring key phrase.
    fn candidates_for(&self, node: &MindNode) -> Vec<Candidate> {
        let Self { analysis, phrases, key_phrases, .. } = *self;
        let sentences: Vec<_> = sample(node.sentences.iter().copied(), SAMPLED_SENTENCES).collect();
        let mut candidates = phrases.candidates(&analysis.document, &sentences, |id| analysis.salience[id]);
        for candidate in &mut candidates {
            let rank = key_phrases.iter().position(|&id| id == candidate.phrase && phrases.all()[id].count > 1);
            candidate.score += REACH_WEIGHT * (reach(node, phrases, candidate).max(1) as f32).ln()
                + rank.map_or(0.0, |rank| KEY_PHRASE_WEIGHT / (1.0 + rank as f32 / 3.0));
        }
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    /// Returns, for each node with children, what those must not repeat.
    async fn name_siblings(&mut self, siblings: &mut [MindNode], above: Taken) -> Result<Vec<Option<Taken>>> {
        let Self { analysis, phrases, .. } = *self;
        let document = &*analysis.document;
        let of_node = |node| if needs_phrase(node) { self.candidates_for(node) } else { Vec::new() };
        let mut candidates: Vec<_> = siblings.iter().map(of_node).collect();
        self.weigh_by_meaning(siblings, &mut candidates).await?;

        // Headings keep their words. Then the node with the strongest claim to a phrase chooses first.
        let strength =
            |at: usize| candidates[at].iter().map(|candidate| candidate.score).reduce(f32::max).unwrap_or(f32::MAX);
        let mut order: Vec<usize> = (0..siblings.len()).collect();
        order.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)));
        let (mut taken, mut among_siblings) = (above.clone(), Taken::default());
        let mut below: Vec<Option<Taken>> = vec![None; siblings.len()];
        for at in order {
            let node = &mut siblings[at];
            if node.children.is_empty() {
                let sentence = leaves::label(analysis, self.ties, node.most_salient(analysis));
                // A sentence may well be the phrase that names a branch above it.
                let label = among_siblings.claim(&after_heading(&node.label, sentence));
                taken.claim(&label);
                node.label = label;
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
        let Some(job) = self.encoder else { return Ok(()) };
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
        let vectors = job.encode(&texts, TextRole::Passage).await?;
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
