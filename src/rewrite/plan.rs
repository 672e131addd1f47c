//! One planner for every strategy: the text is shortened in passes, if at all, until a last one writes the summary.

use std::ops::Range;

use super::caller::Caller;
use super::fault::Planned;
use super::llm::Tier;
use super::pieces::{self, Piece, pack};
use super::prompts::{self, Material, PROSE_OVERHEAD, Prompt};
use super::{Compression, Strategy, StrategyOptions, reply};
use crate::document::SentenceId;
use crate::maps::knowledge::CHUNK_TOKENS;
use crate::{Error, Result};

const SMALLEST_CHUNK: usize = 100;
const OVERLAP_TOKENS: usize = 200;
const MAX_ITERATIONS: usize = 5;
const BRANCHING: usize = 4;
/// Halving 20 MB this often leaves one chunk.
const MAX_TREE_DEPTH: usize = 16;
const RECURSIVE_SHARE: f64 = 0.2;
/// The last pass is left this many times the target to choose from.
const HEADROOM: f64 = 1.5;
const LEAST_WORDS: usize = 20;

pub struct Plan {
    strategy: Strategy,
    max_passes: usize,
    chunk_tokens: usize,
    overlap: usize,
    /// The most summaries that a call combines.
    fan_in: usize,
    /// The part of its text that a pass keeps.
    share: f64,
}

pub struct Goal<'a> {
    pub words: usize,
    pub query: Option<&'a str>,
}

/// What the model wrote, unchecked.
#[derive(Default)]
pub struct Draft {
    /// The summary, in as many parts as the window made of it.
    pub parts: Vec<String>,
    pub history: Vec<Compression>,
    pub levels: Vec<Vec<(String, Range<SentenceId>)>>,
}

impl Plan {
    pub fn new(options: &StrategyOptions) -> Result<Self> {
        use Strategy::{Hybrid, Recursive, Tree};
        let strategy = options.strategy;
        let setting = |name, value: Option<usize>, least, strategies: &[Strategy]| match value {
            Some(_) if !strategies.contains(&strategy) => Err(Error::invalid_option(name, "is for another `strategy`")),
            Some(value) if value < least => Err(Error::invalid_option(name, format!("must be at least {least}"))),
            _ => Ok(value),
        };
        setting("extractRatio", options.extract_ratio.map(|_| 0), 0, &[Hybrid])?;
        if options.extract_ratio.is_some_and(|ratio| !(ratio > 0.0 && ratio <= 1.0)) {
            return Err(Error::invalid_option("extractRatio", "must be above 0 and at most 1"));
        }
        let chunk_tokens = setting("chunkTokens", options.chunk_tokens, SMALLEST_CHUNK, &[Recursive, Tree])?;
        let overlap = setting("overlapTokens", options.overlap_tokens, 0, &[Recursive])?.unwrap_or(OVERLAP_TOKENS);
        let iterations = setting("maxIterations", options.max_iterations, 1, &[Recursive])?.unwrap_or(MAX_ITERATIONS);
        let branching = setting("branching", options.branching, 2, &[Tree])?.unwrap_or(BRANCHING);
        let chunk_tokens = chunk_tokens.unwrap_or(CHUNK_TOKENS);
        let plan =
            Self { strategy, max_passes: 1, chunk_tokens, overlap: 0, fan_in: usize::MAX, share: RECURSIVE_SHARE };
        Ok(match strategy {
            Hybrid => Self { chunk_tokens: usize::MAX, ..plan },
            Recursive => Self { max_passes: iterations, overlap, ..plan },
            // So that a full group of summaries fits where their chunk did.
            Tree => Self { max_passes: MAX_TREE_DEPTH, fan_in: branching, share: 0.8 / branching as f64, ..plan },
        })
    }

    pub async fn run(&self, caller: &Caller<'_>, source: &[Piece], goal: &Goal<'_>) -> Planned<Draft> {
        let source_words: usize = source.iter().map(|piece| piece.words).sum();
        let tokens_per_word = pieces::tokens(source) as f64 / source_words.max(1) as f64;
        let target = goal.words as f64 * tokens_per_word;
        let overhead = PROSE_OVERHEAD + goal.query.map_or(0, |query| caller.tokens(query));
        let mut draft = Draft::default();
        let mut shortened: Option<Vec<Piece>> = None;
        let mut stalled = false;
        loop {
            let (text, material, most) = match (&shortened, self.strategy) {
                (Some(summaries), _) => (&summaries[..], Material::Summaries, self.fan_in),
                (None, Strategy::Hybrid) => (source, Material::Extracts, usize::MAX),
                (None, _) => (source, Material::Text, usize::MAX),
            };
            let input_tokens = pieces::tokens(text);
            let wanted = (target / input_tokens.max(1) as f64).min(1.0);
            let combines = self.strategy == Strategy::Tree && shortened.is_some();
            let most_tokens = if combines { usize::MAX } else { self.chunk_tokens };
            let room = |tier, share| caller.room(tier, overhead, share).min(most_tokens);
            let fits = input_tokens <= room(Tier::Strong, wanted) && text.len() <= most;
            let is_last = fits || stalled || wanted >= 0.5 || draft.history.len() + 1 >= self.max_passes;
            if is_last && !fits && wanted < 0.5 && self.strategy != Strategy::Hybrid {
                let cause = if stalled { "The LLM did not shorten the text" } else { "The passes ran out" };
                caller.notice(format!("{cause}, so the summary was written in parts."));
            }
            let tier = if is_last || combines { Tier::Strong } else { Tier::Cheap };
            let (share, overlap) =
                if is_last { (wanted, 0) } else { (self.share.max(HEADROOM * wanted), self.overlap) };

            let groups = pack(text, room(tier, share), overlap, most);
            let mut asked = Vec::new();
            for (index, group) in groups.iter().enumerate() {
                caller.checkpoint().await?;
                let words = (pieces::tokens(group) as f64 * share / tokens_per_word).round() as usize;
                let words = words.max(if is_last { 1 } else { LEAST_WORDS });
                let tokens = (words as f64 * tokens_per_word) as usize;
                let prompt = prompts::summary(tier, material, &pieces::joined(group), goal.query, words, tokens);
                asked.push(Prompt { part: is_last.then_some(index), ..prompt });
            }
            let replies = caller.ask_all(&asked).await?;
            let output_tokens = replies.iter().map(|reply| caller.tokens(reply)).sum();
            draft.history.push(Compression { calls: groups.len(), input_tokens, output_tokens });
            if is_last {
                return Ok(Draft { parts: replies, ..draft });
            }

            stalled = output_tokens as f64 > 0.9 * input_tokens as f64;
            let spans = groups.iter().map(|group| group[0].sentences.start..group[group.len() - 1].sentences.end);
            let summaries: Vec<_> = replies.into_iter().zip(spans).collect();
            let mut next = Vec::new();
            for (text, span) in &summaries {
                caller.checkpoint().await?;
                next.extend(self.pieces(caller, text, span));
            }
            shortened = Some(next);
            draft.levels.extend((self.strategy == Strategy::Tree).then_some(summaries));
        }
    }

    /// A tree keeps a summary whole, while recursion cuts it anew.
    fn pieces(&self, caller: &Caller<'_>, summary: &str, span: &Range<SentenceId>) -> Vec<Piece> {
        let piece = |text, starts| Piece::new(&caller.analysis.document, text, starts, span.clone());
        let sentences = reply::sentences(summary).into_iter().map(|written| written.text);
        match self.strategy {
            Strategy::Tree => vec![piece(sentences.collect::<Vec<_>>().join(" "), true)],
            _ => sentences.enumerate().map(|(index, text)| piece(text, index == 0)).collect(),
        }
    }
}
