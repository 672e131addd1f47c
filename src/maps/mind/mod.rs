//! The mind map: the author's sections, topics within them, clusters within those, and a sentence at each leaf.

mod cluster;
mod export;
mod headings;
mod key_phrases;
mod labels;
mod layout;
mod leaves;
mod merge;
mod tree;
mod types;
mod typeset;

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::Result;
use crate::analysis::phrases::Phrases;
use crate::analysis::segments::segments;
use crate::analysis::{Analysis, Effort, encode_in_place};
use crate::document::{SentenceId, TextKind};
use crate::embed::Vectors;
use crate::engine::{Job, Pace, Stage};
use crate::maps::titles::is_shouted;
use crate::summary::Ties;
pub use export::{MindMapFormat, export};
pub use layout::{DrawnNode, MindMapDrawing, MindMapView, draw};
pub use types::{MindLink, MindMap, MindNode, MindNodeKind, TextSpan};

const MAX_CHILDREN: usize = 7;
/// How far into a text the line with its authors' addresses may stand.
const BYLINE_SENTENCES: usize = 8;
const MAX_LINKS: usize = 4;
const MAX_REFINED_TOKENS: usize = 1_800;

pub async fn mind_map(analysis: &Analysis, ties: &Ties, job: Job<'_>) -> Result<MindMap> {
    let document = &*analysis.document;
    job.checkpoint(Stage::Map, 0, 1).await?;
    let pace = job.pace(Stage::Map);
    ties.prepare(document, &pace).await?;
    let sentences = mapped_sentences(analysis, ties, &pace).await?;
    let mut phrases = Phrases::default();
    for (done, &id) in sentences.iter().enumerate() {
        pace.at(done, 3 * sentences.len()).step().await?;
        phrases.add(document, id);
    }

    let encodes = analysis.effort != Effort::Fast && analysis.encoded_share > 0.0 && job.can_encode(document);
    let refined = if encodes { refine(analysis, job).await? } else { None };
    let (vectors, segments) = match &refined {
        Some((vectors, segments)) => (vectors, &segments[..]),
        None => (&analysis.vectors, analysis.segments(&pace).await?),
    };
    let mut root = tree::grow(document, vectors, segments, &sentences, &pace).await?;
    let key_phrases = key_phrases::rank(analysis, &sentences, &phrases, encodes.then_some(job), &pace).await?;
    labels::name(&mut root, analysis, ties, &phrases, &key_phrases, encodes.then_some(job), &pace).await?;
    root.settle(analysis, &mut 0);
    let span = |segment: &Range<SentenceId>| TextSpan {
        start: document.sentences[segment.start].utf16.start,
        end: document.sentences[segment.end - 1].utf16.end,
    };
    Ok(MindMap {
        links: links(analysis, &root),
        root,
        segments: segments.iter().map(span).collect(),
        phrases: key_phrases.iter().map(|&id| phrases.all()[id].text.clone()).collect(),
    })
}

/// Where the shortlist left little out, the encoder reads the rest too: its vectors cut and cluster better.
async fn refine(analysis: &Analysis, job: Job<'_>) -> Result<Option<(Vectors, Vec<Range<SentenceId>>)>> {
    let Analysis { document, candidates, backbone, .. } = analysis;
    let mut unseen = candidates.iter().filter(|id| backbone.members.binary_search(id).is_err());
    let fits =
        unseen.try_fold(MAX_REFINED_TOKENS, |left, &id| left.checked_sub(job.token_count(document, id))).is_some();
    if analysis.encoded_share >= 1.0 || !fits {
        return Ok(None);
    }
    let vectors = encode_in_place(document, candidates, job).await?;
    let segments = segments(document, &vectors, job.pace(Stage::Map).at(1, 3)).await?;
    Ok(Some((vectors, segments)))
}

/// The sentences that say something, each once. Never empty.
async fn mapped_sentences(analysis: &Analysis, ties: &Ties, pace: &Pace<'_>) -> Result<Vec<SentenceId>> {
    let document = &*analysis.document;
    let min_terms = if matches!(document.kind, TextKind::Conversation | TextKind::Narrative) { 3 } else { 1 };
    let has_content = |id: SentenceId| {
        let text = document.sentence_text(id);
        let is_byline = id < BYLINE_SENTENCES && text.contains('@') && !text.ends_with('.');
        document.terms.of(id).len() >= min_terms
            && !is_byline
            && !is_shouted(text)
            && !document.sections[document.block_of(id).section].title.as_deref().is_some_and(headings::is_courtesy)
    };
    let (mut seen, mut distinct, mut telling) = (FxHashSet::default(), Vec::new(), Vec::new());
    for &id in &analysis.candidates {
        pace.step().await?;
        let governor = ties
            .question(document, id)
            .or_else(|| ties.governor(document, id))
            .map(|governor| document.sentence_text(governor));
        if !leaves::is_taken_along(analysis, ties, id)
            && seen.insert((governor, document.clean_text(id).to_lowercase()))
        {
            distinct.push(id);
            telling.extend(has_content(id).then_some(id));
        }
    }
    if distinct.is_empty() {
        return Ok(analysis.candidates.clone());
    }
    Ok(if telling.len() > MAX_CHILDREN { telling } else { distinct })
}

/// One link a loop, across its longest jump: that is where the text returns to an earlier point.
fn links(analysis: &Analysis, root: &MindNode) -> Vec<MindLink> {
    let mut links: Vec<MindLink> = Vec::new();
    for cycle in analysis.backbone.loops.iter().map(|found| &found.sentences) {
        let jumps = cycle.iter().zip(cycle.iter().cycle().skip(1)).filter_map(|(a, b)| {
            let (from, to) = (root.leaf_of(*a.min(b))?.id, root.leaf_of(*a.max(b))?.id);
            let is_new = from != to && !links.iter().any(|link| (link.from, link.to) == (from, to));
            is_new.then_some((a.abs_diff(*b), from, to))
        });
        if let Some((_, from, to)) = jumps.max().filter(|_| links.len() < MAX_LINKS) {
            links.push(MindLink { from, to, sentences: cycle.clone() });
        }
    }
    links
}
