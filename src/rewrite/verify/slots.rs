//! The place that a name or a figure has in its sentence: its role, and the words around it.

use super::english::{FORMS_OF_BE, RECEIVING, UNDERGOING, among};
use super::statement::{Kind, Mention, Token};
use crate::analysis::phrases::Class;

/// What the same role adds to a fit, beside the surroundings' 1.
const ROLE_WEIGHT: f32 = 0.5;
/// How many words on either side are its surroundings.
const REACH: usize = 12;

/// Alike in the active and the passive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Agent,
    Patient,
    Origin,
    Owner,
    Setting,
}

pub fn is_verb(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let before = at.checked_sub(1).filter(|_| token.is_joined).map(|at| &tokens[at]);
    let in_phrase = before.is_some_and(|it| {
        it.is_possessive
            || it.figure().is_some_and(|it| !it.is_year && !it.is_loose)
            || matches!(it.class, Class::Determiner | Class::Adjective)
    });
    match token.class {
        _ if token.is("said says") => true,
        _ if token.kind != Kind::Content || in_phrase => false,
        Class::Verb | Class::Past | Class::Participle | Class::Progressive => true,
        Class::NounOrVerb | Class::Gerund => before.is_some_and(|it| it.class != Class::Preposition),
        _ => before.is_some_and(|before| {
            let follows_subject = before.kind == Kind::Name || matches!(before.class, Class::Relative | Class::Subject);
            let has_object = tokens.get(at + 1).is_some_and(|next| next.class == Class::Determiner);
            let has_named_object = tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Name);
            // In "Millbrook captain Sam Whitlock was", the verb is still to come.
            let is_title = tokens.get(at + 2).is_some_and(|it| {
                matches!(it.class, Class::Past | Class::Participle | Class::Auxiliary | Class::Modal) || it.is("said")
            });
            before.class == Class::Modal || (follows_subject && (has_object || (has_named_object && !is_title)))
        }),
    }
}

/// The role of the subject of the verb at `verb`.
fn subject_role(tokens: &[Token], verb: usize) -> Role {
    let auxiliary = tokens[..verb].iter().rev().find(|token| token.class != Class::Adverb && !token.is("first last"));
    let after = || tokens[verb + 1..].iter().take_while(|token| token.clause == tokens[verb].clause);
    let is_past = !tokens[verb].lower.ends_with("ing");
    let is_passive =
        is_past && (auxiliary.is_some_and(|it| it.is(FORMS_OF_BE)) || after().take(1).any(|it| it.is("by")));
    let receives = is_receiving(tokens, verb) && after().any(|token| token.is("from"));
    if is_passive || receives || after().any(|word| undergoes(&tokens[verb], word)) {
        Role::Patient
    } else {
        Role::Agent
    }
}

fn is_receiving(tokens: &[Token], verb: usize) -> bool {
    RECEIVING.contains(tokens[verb].stem()) && !tokens.get(verb + 1).is_some_and(|next| next.is("over"))
}

fn undergoes(verb: &Token, preposition: &Token) -> bool {
    among(&format!("{}:{}", verb.lower, preposition.lower), UNDERGOING)
}

/// A mention's role, and the verb that gives it.
pub fn role(mention: Mention<'_>) -> (Role, Option<&Token>) {
    let tokens = &mention.statement.tokens;
    let verb_before = |at: usize| (0..at).rev().find(|&at| is_verb(tokens, at));
    // "Millbrook captain Sam Whitlock" is "Millbrook's captain, Sam Whitlock".
    let modifies = mention.token().kind == Kind::Name
        && mention.next().is_some_and(|next| next.class == Class::Noun && !is_verb(tokens, mention.at + 1))
        && tokens.get(mention.at + 2).is_some_and(|next| next.kind == Kind::Name);
    if modifies || mention.token().is_possessive || mention.token().is("his its their") {
        return (Role::Owner, mention.next());
    }
    let verb_from = |start: usize| (start..tokens.len()).find(|&at| is_verb(tokens, at));
    // "Nair, who led the study, borrowed": the verb follows the aside.
    let aside = tokens.get(mention.at + 1).filter(|next| !next.is_joined);
    let aside_end = aside.and_then(|_| (mention.at + 2..tokens.len()).find(|&at| !tokens[at].is_joined));
    let verb_after = aside_end.and_then(verb_from).or(verb_from(mention.at + 1));
    let leads_verb = mention.next().is_some_and(|next| {
        matches!(next.class, Class::Modal | Class::Auxiliary) || verb_after == Some(mention.at + 1)
    });
    let mut at = mention.at;
    while at > 0 {
        // A list and an apposition share the role of their first member.
        let follows_noun = tokens[at - 1].kind == Kind::Name || tokens[at - 1].class == Class::Noun;
        if !tokens[at].is_joined && (leads_verb || !follows_noun || verb_before(at).is_none()) {
            break;
        }
        at -= 1;
        let (word, verb) = (&tokens[at], verb_before(at));
        let role = match word.lower.as_str() {
            "and" | "or" if !leads_verb || verb.is_none() => continue,
            "by" => Role::Agent,
            "to" if at > 0 && tokens[at - 1].is("according") => return (Role::Agent, None),
            "from" if verb.is_some_and(|verb| is_receiving(tokens, verb)) => Role::Agent,
            _ if verb.is_some_and(|verb| undergoes(&tokens[verb], word)) => Role::Agent,
            "from" => Role::Origin,
            "of" => return (Role::Owner, at.checked_sub(1).map(|at| &tokens[at])),
            "after" | "before" | "since" | "as" | "until" if leads_verb => break,
            "to" | "for" | "against" | "over" | "than" | "with" | "into" => Role::Patient,
            _ if word.class == Class::Preposition => Role::Setting,
            "left" | "leaves" | "departed" if !leads_verb => return (Role::Origin, Some(word)),
            _ if is_verb(tokens, at) && !leads_verb => return (Role::Patient, Some(word)),
            _ if is_verb(tokens, at) || word.clause != tokens[at.saturating_sub(1)].clause && word.is_joined => break,
            _ if matches!(word.class, Class::Relative | Class::Auxiliary) || word.is("that") => break,
            _ => continue,
        };
        return (role, verb.or(verb_after).map(|at| &tokens[at]));
    }
    verb_after.map_or((Role::Agent, None), |verb| (subject_role(tokens, verb), Some(&tokens[verb])))
}

/// The other tokens that carry meaning, each with a weight that falls with its distance.
fn surroundings<'a>(mention: Mention<'a>, ignored: [&Token; 2]) -> Vec<(&'a Token, f32)> {
    let tokens = &mention.statement.tokens;
    let counts = |token: &&Token| token.kind != Kind::Function && !ignored.iter().any(|it| it.restates(token));
    let weigh = |(steps, token): (usize, &'a Token)| {
        let distance = steps + 2 * token.clause.abs_diff(mention.token().clause);
        (token, 1.0 / (1.0 + 0.4 * distance as f32))
    };
    let before = tokens[..mention.at].iter().rev().filter(counts).take(REACH).enumerate();
    before.chain(tokens[mention.at + 1..].iter().filter(counts).take(REACH).enumerate()).map(weigh).collect()
}

/// The word that a figure counts.
pub fn unit(mention: Mention<'_>) -> Option<&Token> {
    mention.next().filter(|next| next.kind == Kind::Content || next.is("percent per"))
}

/// The "from", "to" or "by" of a change.
fn direction(mention: Mention<'_>) -> Option<&str> {
    let before = mention.statement.tokens[..mention.at].iter().rev().take(2);
    before.take_while(|it| it.kind == Kind::Function).find(|it| it.is("from to by")).map(|it| it.lower.as_str())
}

/// How much the place of `written` is like that of `source`, whatever stands in them. The `ignored` tokens are those
/// that may have traded places.
pub fn fit(written: Mention<'_>, source: Mention<'_>, ignored: [&Token; 2]) -> f32 {
    let theirs = surroundings(source, ignored);
    let (mut shared, mut total) = (0.0, f32::EPSILON);
    for (token, weight) in surroundings(written, ignored) {
        let alike = |&(other, near): &(&Token, f32)| token.likeness(other) * near.min(weight) / near.max(weight);
        shared += weight * theirs.iter().map(alike).fold(0.0, f32::max);
        total += weight;
    }
    let alike = |a: Option<&Token>, b: Option<&Token>| a.zip(b).map_or(0.0, |(a, b)| a.likeness(b));
    let same_role = if written.token().figure().is_some() {
        let same_way = direction(written).zip(direction(source)).map_or(0.0, |(a, b)| if a == b { 0.5 } else { -0.5 });
        alike(unit(written), unit(source)) + same_way
    } else {
        let ((ours, our_verb), (theirs, their_verb)) = (role(written), role(source));
        let agreement =
            if ours == theirs { 1.0 } else { 0.5 * f32::from(ours != Role::Agent && theirs != Role::Agent) };
        let same_way = direction(written).is_some_and(|way| direction(source) == Some(way));
        0.3 * f32::from(same_way) + agreement * (0.5 + 0.5 * alike(our_verb, their_verb))
    };
    shared / total + ROLE_WEIGHT * same_role
}
