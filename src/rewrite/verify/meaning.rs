//! Whether the support says what a sentence says, or is only on the same subject.

use super::Verdict;
use super::evidence::{Evidence, vectors};
use super::statement::{Kind, Statement, Token};
use crate::Result;
use crate::analysis::Analysis;
use crate::engine::Job;

/// Of an agreement that is 2.2 for a quotation.
const UNRELATED: f32 = 0.8;
const UNSUPPORTED: f32 = 1.05;
const SUPPORTED: f32 = 1.12;
/// Above this, a few new words in a row are synonyms that the token table does not know.
const CLOSE: f32 = 1.3;
/// A word with no nearer kin in the support is new.
const NEW: f32 = 0.35;

pub struct Meaning {
    agreement: f32,
    /// The longest run of new words, and how many it has.
    addition: (String, usize),
}

/// The weighted mean of `held`.
fn share<'a>(tokens: impl Iterator<Item = &'a Token>, held: impl Fn(&Token) -> f32) -> Option<f32> {
    let (sum, total) = tokens.fold((0.0, 0.0), |(sum, total), it| (sum + it.weight * held(it), total + it.weight));
    (total > 0.0).then(|| sum / total)
}

/// How much of a source sentence the claim retells, or of a stretch of it where it is much the longer.
fn retold(claim: &Statement, source: &Statement) -> f32 {
    let counts = |token: &&Token| token.kind != Kind::Function;
    let tokens: Vec<&Token> = source.tokens.iter().filter(counts).collect();
    let stretch = (claim.tokens.iter().filter(counts).count() + 3).max(9).min(tokens.len()).max(1);
    let shares = tokens.windows(stretch).filter_map(|tokens| share(tokens.iter().copied(), |it| claim.holds(it)));
    shares.fold(0.0, f32::max)
}

fn longest_addition(claim: &Statement, evidence: &Evidence) -> (String, usize) {
    let is_new = |token: &Token| token.kind == Kind::Function || (token.is_word() && evidence.holds(token) < NEW);
    let words = |run: &[Token]| run.iter().filter(|token| token.is_word()).count();
    let run = claim.tokens.split(|token| !is_new(token)).max_by_key(|run| words(run)).unwrap_or_default();
    let first = run.iter().position(Token::is_word).unwrap_or(0);
    let end = run.iter().rposition(Token::is_word).map_or(0, |last| last + 1);
    (run[first..end].iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" "), words(run))
}

impl Meaning {
    pub async fn compare(analysis: &Analysis, claim: &Statement, evidence: &Evidence, job: Job<'_>) -> Result<Self> {
        let addition = longest_addition(claim, evidence);
        let Some(closest) = evidence.support.first() else { return Ok(Self { agreement: 0.0, addition }) };
        let whole = evidence.support.iter().map(|source| source.statement.text.as_str()).collect::<Vec<_>>().join(" ");
        let vectors = vectors(analysis, &[&claim.text, &closest.statement.text, &whole], job).await?;
        let cosine = vectors.cosine(0, 1).max(vectors.cosine(0, 2));

        let held = share(claim.tokens.iter().filter(|it| it.is_word()), |it| evidence.holds(it)).unwrap_or(1.0);
        let retold = retold(claim, &closest.statement);
        let new = claim.tokens.iter().filter(|it| it.is_word() && evidence.holds(it) < NEW).count();
        let is_exact = |token: &Token| token.figure().is_some_and(|figure| !figure.is_loose);
        let shares_figure = claim.tokens.iter().any(|it| is_exact(it) && evidence.holds(it) >= 1.0);
        let agreement = cosine + 0.5 * held + 0.7 * retold + 0.2 * f32::from(shares_figure) - 0.03 * new as f32;
        // A few words taken from a long sentence retell little of it, and are no less its own.
        let is_excerpt = claim.tokens.iter().all(|it| !it.is_word() || closest.statement.holds(it) > 0.9);
        Ok(Self { agreement: if is_excerpt { agreement.max(SUPPORTED) } else { agreement }, addition })
    }

    pub fn is_unrelated(&self) -> bool {
        self.agreement < UNRELATED
    }

    pub fn verdict(&self) -> (Verdict, Option<String>) {
        let (added, words) = &self.addition;
        if *words > 3 || (*words == 3 && self.agreement < CLOSE) {
            (Verdict::Unsupported, Some(format!("The source says nothing of “{added}” here.")))
        } else if self.agreement < UNSUPPORTED {
            (Verdict::Unsupported, Some("The source touches on this subject, but does not say this.".into()))
        } else if self.agreement < SUPPORTED {
            (Verdict::Unverified, Some("Its wording is too far from the source's to tell.".into()))
        } else {
            (Verdict::Supported, None)
        }
    }
}
