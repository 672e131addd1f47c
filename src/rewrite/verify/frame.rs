//! What turns a source sentence round, as "must not:" does an item of its list, has to be retold with it.

use super::Verdict;
use super::english::{FALSEHOODS, NEGATIVE};
use super::polarity::{KINDRED, negates};
use super::statement::{Kind, Mention, Statement, Token};

pub struct Frame {
    pub words: String,
    pub tokens: Vec<Token>,
    /// It governs the sentence for sure, and not merely its section.
    pub is_certain: bool,
}

impl Frame {
    pub fn is_kept_by(&self, claim: &Statement) -> bool {
        let reverses = |token: &Token| NEGATIVE.contains(token.stem()) || FALSEHOODS.contains(token.stem());
        let mut own = self.tokens.iter().filter(|token| token.kind != Kind::Function).peekable();
        Mention::all(claim).any(|mention| negates(mention) || reverses(mention.token()))
            || (own.peek().is_some() && !self.denies() && own.all(|token| claim.holds(token) >= KINDRED))
    }

    fn denies(&self) -> bool {
        self.tokens.iter().any(super::polarity::is_plain_not)
    }

    /// On a sentence that leaves it out.
    pub fn verdict(&self) -> (Verdict, Option<String>) {
        let verdict = if self.is_certain { Verdict::Unsupported } else { Verdict::Unverified };
        (verdict, Some(format!("In the source this stands under “{}”, which it leaves out.", self.words)))
    }
}
