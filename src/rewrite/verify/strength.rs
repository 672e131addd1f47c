//! A sentence must claim no more than its sources: no fact for a maybe, no "all" for "some", and no cause of its own.

use super::english::{ABSOLUTES, CAUSES, EXPLAINING, HEDGES, PARTS, POSSIBLE};
use super::evidence::{Evidence, Source};
use super::polarity::negates;
use super::statement::{Kind, Mention, Statement, Token};
use crate::analysis::phrases::Class;

/// The share of one side of a cause that a sentence must hold to be its source.
const SIDE_HELD: f32 = 0.6;

pub fn fault(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let closest = &*evidence.support.first()?.statement;
    lost_doubt(claim, evidence).or_else(|| added_absolute(claim, closest)).or_else(|| added_cause(claim, evidence))
}

/// The first word after a mention that carries meaning, within its clause.
fn governed(mention: Mention<'_>) -> Option<&Token> {
    let mut later = mention.statement.clause_of(mention.at).filter(|&(at, _)| at > mention.at);
    later.find(|(_, token)| token.class != Class::Adverb).map(|(_, token)| token)
}

/// The claim has the very word that the source put "may" before, and no doubt of its own.
fn lost_doubt(claim: &Statement, evidence: &Evidence) -> Option<String> {
    if Mention::all(claim).any(|it| it.token().is(POSSIBLE) || HEDGES.contains(it.token().stem()) || negates(it)) {
        return None;
    }
    // "Notice is needed to end it" does not say that it ends.
    let is_asserted = |verb: &Token| claim.tokens.windows(2).any(|pair| pair[1].restates(verb) && !pair[0].is("to"));
    let is_open = |it: &Mention| {
        it.token().is(POSSIBLE) && it.token().kind == Kind::Function && !it.next().is_some_and(|next| next.is("not"))
    };
    evidence.mentions().filter(is_open).find_map(|doubt| {
        let verb = governed(doubt).filter(|verb| is_asserted(verb))?;
        let is_sole = evidence.mentions().filter(|it| it.token().restates(verb)).count() == 1;
        is_sole.then(|| format!("The source says only “{} {}”.", doubt.token().text, verb.text))
    })
}

fn added_absolute(claim: &Statement, source: &Statement) -> Option<String> {
    let absolute = Mention::all(claim).find(|it| it.token().is(ABSOLUTES))?;
    if Mention::all(source).any(|it| it.token().is(ABSOLUTES) || negates(it)) {
        return None;
    }
    let word = governed(absolute)?;
    let limits = |it: &Mention| it.token().is(PARTS) && governed(*it).is_some_and(|own| own.restates(word));
    let limit = Mention::all(source).find(limits)?;
    Some(format!("It says “{}” where the source says “{}”.", absolute.token().text, limit.token().text))
}

/// "A because B", where one sentence says A, another says B, and neither explains anything.
fn added_cause(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let link = claim.tokens.iter().position(|token| token.is(CAUSES))?;
    if Mention::all(claim).nth(link + 1).is_some_and(negates) {
        return None;
    }
    let sources = || evidence.support.iter().chain(&evidence.nearby);
    let held = |source: &Source, side: &[Token]| {
        let words = side.iter().filter(|token| token.kind != Kind::Function);
        let (sum, total) = words
            .fold((0.0, 0.0), |(sum, total), it| (sum + it.weight * source.statement.holds(it), total + it.weight));
        sum / f32::EPSILON.max(total)
    };
    let sides = [&claim.tokens[..link], &claim.tokens[link + 1..]];
    let [effect, cause] = sides.map(|side| {
        let best = sources().map(|source| (held(source, side), source)).reduce(|a, b| if b.0 > a.0 { b } else { a });
        best.filter(|best| best.0 >= SIDE_HELD).map(|best| best.1)
    });
    let (first, second) = (effect?, cause?);
    let says_both = sources().any(|source| sides.iter().all(|side| held(source, side) >= SIDE_HELD / 2.0));
    let later = &if first.id > second.id { first } else { second }.statement;
    let follows = first.id.abs_diff(second.id) == 1 && later.tokens.iter().take(4).any(|token| token.is(EXPLAINING));
    (!says_both && !follows).then(|| "The source says both things, but not that one causes the other.".into())
}
