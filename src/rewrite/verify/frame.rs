//! A sentence may hold a source's very words and still be wrong: where they stand under "must not:", or are only asked,
//! moved or rumoured.

use super::Verdict;
use super::english::{ADOPTED, FALSEHOODS, NEGATIVE, REPORTING, Stems};
use super::evidence::Evidence;
use super::polarity::{KINDRED, is_plain_not, negates};
use super::statement::{Kind, Mention, Statement, Token};
use crate::document::Document;
use crate::summary::Doubt;

/// The words that turn a source sentence round.
pub struct Frame {
    pub words: String,
    pub tokens: Vec<Token>,
    /// It governs the sentence for sure, and not merely its section.
    pub is_certain: bool,
}

/// Whether the claim has a denial beyond those among the source's own words.
fn denies(claim: &Statement, source: &Statement) -> bool {
    let is_own = |token: &Token| source.tokens[source.attribution..].iter().any(|own| own.stem() == token.stem());
    let reverses = |token: &Token| NEGATIVE.contains(token.stem()) || FALSEHOODS.contains(token.stem());
    Mention::all(claim).any(|mention| negates(mention) || (reverses(mention.token()) && !is_own(mention.token())))
}

/// The verdict on a claim that leaves out what turns its closest source round.
pub fn lost(claim: &Statement, evidence: &Evidence) -> Option<(Verdict, String)> {
    let source = &*evidence.support.first()?.statement;
    let frame = source.frame.as_ref()?;
    let mut words = frame.tokens.iter().filter(|token| token.kind != Kind::Function).peekable();
    let is_retold = words.peek().is_some()
        && !frame.tokens.iter().any(is_plain_not)
        && words.all(|token| claim.holds(token) >= KINDRED);
    let verdict = if frame.is_certain { Verdict::Unsupported } else { Verdict::Unverified };
    (!is_retold && !denies(claim, source))
        .then(|| (verdict, format!("In the source this stands under “{}”, which it leaves out.", frame.words)))
}

/// The verdict on a claim that states as a fact what the text itself does not stand behind.
pub fn overstated(document: &Document, claim: &Statement, evidence: &Evidence) -> Option<(Verdict, String)> {
    let source = &*evidence.support.first()?.statement;
    let has = |words: &Stems| claim.tokens.iter().any(|token| words.contains(token.stem()));
    let reports = has(&REPORTING);
    let goes_on = |id| format!("The source goes on: “{}”", document.clean_text(id));
    match source.doubt? {
        Doubt::Asked if !reports => Some((Verdict::Unverified, "The source only asks this.".into())),
        _ if denies(claim, source) => None,
        Doubt::Defeated(verdict) if !reports || has(&ADOPTED) => Some((Verdict::Unsupported, goes_on(verdict))),
        _ if reports => None,
        Doubt::TakenBack(later) if evidence.support.iter().any(|source| source.id == later) => None,
        Doubt::TakenBack(later) => Some((Verdict::Unverified, goes_on(later))),
        _ => Some((Verdict::Unverified, "The source reports this, but does not say that it is so.".into())),
    }
}
