//! Common nouns: one that the source uses for something else must not take another's place.

use super::evidence::Evidence;
use super::facts::{best_fit, replaces};
use super::slots::{fit, is_verb};
use super::statement::{Mention, Statement};
use crate::analysis::phrases::{Class, Lexeme};

/// The fit at which a place is plainly the same: the same role, and most of the same words around it.
const SAME_PLACE: f32 = 1.2;
/// How much better a noun must fit the place of another than any of its own.
const MISPLACED: f32 = 0.6;
/// The fit when nothing else has changed. Only then is a new noun more likely a slip than a synonym.
const COPIED: f32 = 1.45;
const UNRELATED: f32 = 0.2;
/// Nouns this alike may be one thing's two names.
const SYNONYMOUS: f32 = 0.7;

fn is_noun(mention: &Mention<'_>) -> bool {
    let token = mention.token();
    token.is_word()
        && matches!(token.class, Class::Noun | Class::NounOrVerb | Class::Gerund)
        && !is_verb(&mention.statement.tokens, mention.at)
}

pub fn fault(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let displaced = evidence.mentions().filter(|source| is_noun(source) && claim.holds(source.token()) < 1.0);
    // A word such as "study" or "thing" can stand for many.
    let mut nouns = Mention::all(claim).filter(|it| is_noun(it) && !Lexeme::of(&it.token().lower).vague);
    nouns.find_map(|written| {
        let token = written.token();
        let is_swap = |source: &Mention| {
            let (ignored, likeness) = ([token, source.token()], token.likeness(source.token()));
            let there = fit(written, *source, ignored);
            let own = || best_fit(written, token, evidence.mentions().chain(evidence.nearby_mentions()), ignored);
            there >= SAME_PLACE
                && own().map_or(there >= COPIED && likeness < UNRELATED, |own| {
                    there - own >= MISPLACED && likeness < SYNONYMOUS
                })
        };
        displaced.clone().find(is_swap).map(|source| replaces(token, source.token()))
    })
}
