//! Ties each written sentence to the source sentences that support it.

mod english;
mod evidence;
mod facts;
mod figures;
mod frame;
mod meaning;
mod measures;
mod nouns;
mod polarity;
mod reader;
mod slots;
mod statement;
mod strength;

use serde::Serialize;

use crate::analysis::Analysis;
use crate::document::{Passage, SentenceId};
use crate::engine::{Job, Stage};
use crate::summary::{Doubt, Ties};
use crate::{Error, Result};
use evidence::Evidence;
use meaning::Meaning;
use reader::Reader;
use statement::{Kind, MOST_WORDS, Mention, Statement};

const MOST_SENTENCES: usize = 10_000;
/// Each name, figure and negation is compared with every other.
const MOST_PARTICULARS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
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
    /// What is wrong, or why there is no verdict, as a sentence that a reader and a model can act on.
    pub problem: Option<String>,
}

impl Check {
    fn doubting(verdict: Verdict, support: Vec<SentenceId>, problem: impl Into<String>) -> Self {
        Self { verdict, support, problem: Some(problem.into()) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct VerifiedSentence {
    pub text: String,
    pub verdict: Verdict,
    /// The source sentences that support it, or that it distorts, the closest first.
    pub sources: Vec<Passage>,
    /// What is wrong, or why there is no verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// [`check`], with the source's sentences quoted.
pub async fn verify(
    analysis: &Analysis,
    ties: &Ties,
    sentences: &[&str],
    job: Job<'_>,
) -> Result<Vec<VerifiedSentence>> {
    if sentences.len() > MOST_SENTENCES {
        let what = format!("A list of {} sentences", sentences.len());
        return Err(Error::TooLarge { what, limit: MOST_SENTENCES.to_string() });
    }
    let quoted = |(text, Check { verdict, support, problem }): (&&str, Check)| VerifiedSentence {
        text: text.to_string(),
        verdict,
        sources: support.into_iter().map(|id| analysis.document.passage(id)).collect(),
        problem,
    };
    Ok(sentences.iter().zip(check(analysis, ties, sentences, job).await?).map(quoted).collect())
}

/// One check a sentence, in order.
pub async fn check(analysis: &Analysis, ties: &Ties, sentences: &[&str], job: Job<'_>) -> Result<Vec<Check>> {
    let mut reader = Reader::new(&analysis.document, ties, job);
    ties.prepare(&analysis.document, &reader.pace).await?;
    let mut checks = Vec::new();
    for sentence in sentences {
        job.checkpoint(Stage::Select, checks.len(), sentences.len()).await?;
        reader.pace.at(checks.len(), sentences.len());
        let claim = reader.read(sentence).await?;
        checks.push(if claim.is_cut {
            Check::doubting(Verdict::Unverified, vec![], format!("It has over {MOST_WORDS} words, too many to check."))
        } else if claim.tokens.iter().all(|token| token.kind == Kind::Function) {
            Check::doubting(Verdict::Unverified, vec![], "It says too little to be checked.")
        } else {
            let evidence = Evidence::gather(analysis, &claim, &mut reader, job).await?;
            judge(analysis, &claim, &evidence, job).await?
        });
    }
    Ok(checks)
}

async fn judge(analysis: &Analysis, claim: &Statement, evidence: &Evidence, job: Job<'_>) -> Result<Check> {
    let document = &*analysis.document;
    let support: Vec<SentenceId> = evidence.support.iter().map(|source| source.id).collect();
    let lost = frame::lost(claim, evidence);
    if lost.is_none() && evidence.support.first().is_some_and(|source| source.statement.has_words_of(claim)) {
        return Ok(Check { verdict: Verdict::Supported, support: support[..1].to_vec(), problem: None });
    }
    // Negations, roles and numbers in words are known in English only.
    if !document.language.is_english() {
        return Ok(match facts::unknown_figure(claim, evidence) {
            Some(problem) => Check::doubting(Verdict::Unsupported, support, problem),
            None => Check::doubting(Verdict::Unverified, support, "Only its figures were checked: it is not English."),
        });
    }
    let statements = evidence.support.iter().map(|source| &*source.statement).chain([claim]);
    let count =
        |statement| Mention::all(statement).filter(|&it| facts::is_fact(it.token()) || polarity::negates(it)).count();
    if statements.map(count).sum::<usize>() > MOST_PARTICULARS {
        let reason = "It and its sources have too many names, numbers and negations to check.";
        return Ok(Check::doubting(Verdict::Unverified, support, reason));
    }
    let meaning = Meaning::compare(analysis, claim, evidence, job).await?;
    let faults = [facts::fault, measures::fault, polarity::fault, nouns::fault, strength::fault];
    let overstated = frame::overstated(document, claim, evidence);
    let is_asked = evidence.support.first().is_some_and(|source| matches!(source.statement.doubt, Some(Doubt::Asked)));
    Ok(if meaning.is_unrelated() {
        Check::doubting(Verdict::Unsupported, vec![], "The source does not say this.")
    } else if let Some((verdict, problem)) = overstated.clone().filter(|_| is_asked) {
        // A question neither affirms nor denies, so there is nothing to compare with.
        Check::doubting(verdict, support, problem)
    } else if let Some(problem) = faults.iter().find_map(|fault| fault(claim, evidence)) {
        Check::doubting(Verdict::Unsupported, support, problem)
    } else {
        let (verdict, problem) = match (meaning.verdict(), lost.or(overstated)) {
            ((Verdict::Supported | Verdict::Unverified, _), Some((verdict, problem))) => (verdict, Some(problem)),
            (verdict, _) => verdict,
        };
        Check { verdict, support: [support, facts::origins(claim, evidence)].concat(), problem }
    })
}
