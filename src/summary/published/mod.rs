//! GloSA-sum as published (Zhang et al., arXiv:2602.09821): protect the longest-lived themes and loops, then prune
//! the sentences that lie farthest from them. A long text is pruned in segments first, then as a whole.

mod distances;
mod pass;
mod pool;
#[cfg(test)]
mod tests;

use super::Role;
use super::relevance::Relevance;
use super::selection::{Selection, Why};
use crate::Result;
use crate::analysis::phrases::label_groups;
use crate::analysis::{Analysis, Loop, Theme};
use crate::document::{Document, SentenceId, TextKind};
use crate::engine::{Job, Stage};
use pass::{FEWEST_SENTENCES, Item, Outcome, Pruner, cost};

/// A longer text is compressed in segments first.
const FLAT_SENTENCES: usize = 50;
const SEGMENT_SENTENCES: usize = 20;
/// What a segment keeps, unless the budget needs more.
const SEGMENT_SHARE: f64 = 0.3;
/// The segments together keep at least this many budgets, so that the global pass has a choice.
const SLACK: f64 = 1.5;
/// A pass takes quadratic time, so none spans more sentences than this.
const LARGEST_PASS: usize = 3_000;
const VERY_LONG_SENTENCES: usize = 1_000;
const MOST_THEMES: usize = 12;

pub async fn select(
    analysis: &Analysis,
    selection: &mut Selection<'_>,
    relevance: Option<&Relevance>,
    job: Job<'_>,
) -> Result<(Vec<Theme>, Vec<Loop>)> {
    let document = &*analysis.document;
    let mut items = Vec::new();
    for id in 0..document.sentences.len() {
        selection.step().await?;
        items.extend(match selection.is_kept(id) {
            true => Some(Item { id, size: 0, pinned: true }),
            false => selection.is_open(id).then(|| Item { id, size: selection.size(id), pinned: false }),
        });
    }
    let is_rich = document.kind == TextKind::Conversation || items.len() > VERY_LONG_SENTENCES;
    let (themes, loops) = if is_rich { (5, 3) } else { (3, 2) };
    let pruner = Pruner {
        vectors: &analysis.vectors,
        query_scores: relevance.map(|relevance| &relevance.score[..]),
        alpha: alpha(document.kind),
        themes: document.sources.len().clamp(themes, MOST_THEMES),
        loops,
    };
    let total = items.len();
    let report = async |pruned| job.checkpoint(Stage::Select, pruned, total).await;
    let outcome = compress(&pruner, items, selection.remaining(), |a, b| boundary(document, a, b), report).await?;

    for (index, theme) in outcome.themes.iter().enumerate().filter(|(_, theme)| theme.protected) {
        selection.add(theme.feature.peak, Role::Theme, Why::Theme(index));
    }
    for (index, cycle) in outcome.loops.iter().enumerate().filter(|(_, cycle)| cycle.protected) {
        selection.add_all(&cycle.feature.sentences, Role::Loop, Why::Loop(index));
    }
    // Pruning stops somewhere below the budget. The sentences that went last may still fit what is left.
    for &id in outcome.survivors.iter().chain(outcome.pruned.iter().rev()) {
        selection.step().await?;
        selection.add(id, Role::Detail, Why::Connected);
    }

    let mut themes: Vec<Theme> = outcome.themes.into_iter().map(|theme| theme.feature).collect();
    let labels = label_groups(document, &themes.iter().map(|theme| &theme.sentences[..]).collect::<Vec<_>>());
    themes.iter_mut().zip(labels).for_each(|(theme, label)| theme.label = label);
    Ok((themes, outcome.loops.into_iter().map(|cycle| cycle.feature).collect()))
}

/// The weight of meaning against position.
fn alpha(kind: TextKind) -> f32 {
    match kind {
        TextKind::Structured | TextKind::Narrative => 0.5,
        TextKind::Conversation => 0.3,
        TextKind::Loose => 0.7,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Boundary {
    Sentence,
    Paragraph,
    Section,
}

fn boundary(document: &Document, a: SentenceId, b: SentenceId) -> Boundary {
    if document.block_of(a).section != document.block_of(b).section {
        Boundary::Section
    } else if document.sentences[a].block != document.sentences[b].block {
        Boundary::Paragraph
    } else {
        Boundary::Sentence
    }
}

/// The hierarchy. `report` gets the number of sentences pruned so far.
async fn compress(
    pruner: &Pruner<'_>,
    mut items: Vec<Item>,
    budget: usize,
    boundary: impl Fn(SentenceId, SentenceId) -> Boundary,
    report: impl AsyncFn(usize) -> Result<()>,
) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let mut longest = FLAT_SENTENCES;
    while items.len() > longest && SLACK * (budget as f64) < cost(&items) as f64 {
        let share = SEGMENT_SHARE.max(SLACK * budget as f64 / cost(&items) as f64);
        let mut kept = Vec::new();
        for segment in segments(&items, &boundary) {
            let target = (share * cost(segment) as f64).ceil() as usize;
            let pruned =
                pruner.run(segment, target, async |more| report(outcome.pruned.len() + more).await).await?.pruned;
            kept.extend(segment.iter().filter(|item| !pruned.contains(&item.id)));
            outcome.pruned.extend(pruned);
        }
        let may_repeat = share <= SEGMENT_SHARE && kept.len() < items.len();
        longest = if may_repeat { LARGEST_PASS } else { usize::MAX };
        items = kept;
    }

    let (blocks, whole) = (items.len().div_ceil(LARGEST_PASS).max(1), cost(&items).max(1));
    for block in items.chunks(items.len().div_ceil(blocks).max(1)) {
        let target = (budget.min(whole) as u64 * cost(block) as u64 / whole as u64) as usize;
        let pass = pruner.run(block, target, async |more| report(outcome.pruned.len() + more).await).await?;
        outcome.append(pass);
    }
    Ok(outcome)
}

/// Cuts at sections, at paragraphs once a segment is full, and anywhere where no paragraph ends nearby.
fn segments(mut items: &[Item], boundary: impl Fn(SentenceId, SentenceId) -> Boundary) -> Vec<&[Item]> {
    let mut segments = Vec::new();
    while !items.is_empty() {
        let latest = items.len().saturating_sub(FEWEST_SENTENCES);
        let first = |kind, from: usize| {
            (from..=latest.min(SEGMENT_SENTENCES + FEWEST_SENTENCES))
                .find(|&at| boundary(items[at - 1].id, items[at].id) == kind)
        };
        let end = first(Boundary::Section, FEWEST_SENTENCES)
            .or_else(|| first(Boundary::Paragraph, SEGMENT_SENTENCES))
            .unwrap_or(if latest < SEGMENT_SENTENCES { items.len() } else { SEGMENT_SENTENCES });
        let segment;
        (segment, items) = items.split_at(end);
        segments.push(segment);
    }
    segments
}
