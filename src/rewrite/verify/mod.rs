//! Ties each written sentence to the source sentences that support it.

use crate::Result;
use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::engine::{Job, Stage};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Supported,
    Unsupported,
    /// The check could not tell.
    Unverified,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Check {
    pub verdict: Verdict,
    /// The source sentences that support it, or that it distorts, the closest first. Empty if nothing comes near.
    pub support: Vec<SentenceId>,
    /// What is wrong, as a sentence that a reader and a model can act on.
    pub problem: Option<String>,
}

/// One check a sentence, in order.
pub async fn check(analysis: &Analysis, sentences: &[&str], job: Job<'_>) -> Result<Vec<Check>> {
    let terms = &analysis.document.terms;
    let mut checks = Vec::new();
    for sentence in sentences {
        job.checkpoint(Stage::Select, checks.len(), sentences.len()).await?;
        let words: Vec<_> = terms.words(sentence).into_iter().filter(|word| !word.stop).collect();
        let shared =
            |id| words.iter().filter(|word| word.term.is_some_and(|term| terms.of(id).contains(&term))).count();
        let closest = (0..analysis.document.sentences.len()).rev().max_by_key(|&id| shared(id));
        let support: Vec<_> = closest.filter(|&id| shared(id) * 4 > words.len()).into_iter().collect();
        let new_fact = words.iter().filter(|word| word.term.is_none()).map(|word| &sentence[word.bytes.clone()]);
        let new_fact = new_fact.into_iter().find(|word| word.contains(|c: char| c.is_numeric()));
        let problem = match new_fact {
            Some(number) => Some(format!("The source does not give the number {number}.")),
            None if support.iter().all(|&id| shared(id) * 2 < words.len()) => {
                Some("The source does not say this.".into())
            }
            None => None,
        };
        let verdict = match &problem {
            _ if words.is_empty() => Verdict::Unverified,
            Some(_) => Verdict::Unsupported,
            None => Verdict::Supported,
        };
        checks.push(Check { verdict, support, problem });
    }
    Ok(checks)
}
