//! Names and figures: each must be the source's, and stand where the source has it.

use super::english::{PERSONS, PRONOUNS};
use super::evidence::{Evidence, Source};
use super::slots::{Role, fit, role, unit};
use super::statement::{Kind, Mention, Statement, Token};
use crate::analysis::phrases::{CALENDAR, Class};
use crate::document::SentenceId;

/// How much better two names must fit each other's places than their own.
const TRADED: f32 = 0.25;
/// How much better a name must fit the place of one that was left out than its own.
const MISPLACED: f32 = 0.27;
/// The least fit at which two places are the same one.
const SAME_PLACE: f32 = 0.3;

pub fn is_fact(token: &Token) -> bool {
    matches!(token.kind, Kind::Name | Kind::Figure(_))
}

/// Whether one could be written for the other by mistake.
fn are_rivals(written: Mention<'_>, source: Mention<'_>) -> bool {
    let (ours, theirs) = (written.token(), source.token());
    !ours.restates(theirs)
        && match (ours.kind, theirs.kind) {
            (Kind::Name, Kind::Name) => CALENDAR.contains(&ours.lower) == CALENDAR.contains(&theirs.lower),
            (Kind::Figure(a), Kind::Figure(b)) if a.is_loose != b.is_loose => {
                unit(written).zip(unit(source)).is_some_and(|(a, b)| a.restates(b))
            }
            (Kind::Figure(a), Kind::Figure(b)) => a.is_year == b.is_year,
            _ => false,
        }
}

/// The best fit of `written` among the `mentions` of `token`.
pub fn best_fit<'a>(
    written: Mention<'_>,
    token: &Token,
    mentions: impl Iterator<Item = Mention<'a>>,
    ignored: [&Token; 2],
) -> Option<f32> {
    let own = mentions.filter(|mention| token.restates(mention.token()));
    own.map(|mention| fit(written, mention, ignored)).reduce(f32::max)
}

fn lacks(token: &Token) -> String {
    match token.kind {
        Kind::Name => format!("The source does not mention “{}”.", token.text),
        _ => format!("The source does not give the number “{}” for this.", token.text),
    }
}

pub fn replaces(written: &Token, source: &Token) -> String {
    format!("The source has “{}” here, not “{}”.", source.text, written.text)
}

/// The one check that holds in any language. Small numbers are left alone, as the source may spell them out.
pub fn unknown_figure(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let digits = |token: &Token| token.text.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_given = |token: &Token| {
        let mut sources = evidence.mentions().chain(evidence.nearby_mentions()).map(Mention::token);
        token.is_known || sources.any(|source| digits(source) == digits(token))
    };
    claim.tokens.iter().find(|token| token.figure().is_some() && digits(token).len() > 2 && !is_given(token)).map(lacks)
}

pub fn fault(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let facts = || Mention::all(claim).filter(|mention| is_fact(mention.token()));
    let is_supported = |written: &Mention| evidence.mentions().any(|source| written.token().restates(source.token()));
    let unknown_part = |written: Mention| {
        let token = written.token();
        let is_whole = |source: &Token| token.restates(source) && source.stems.len() >= token.stems.len();
        let adds_a_part = token.kind == Kind::Name && token.stems.len() > 1 && !token.is_known;
        (adds_a_part && !evidence.mentions().any(|source| is_whole(source.token()))).then(|| lacks(token))
    };
    (facts().filter(|written| !is_supported(written)).find_map(|written| brought_in(written, evidence)))
        .or_else(|| facts().find_map(unknown_part))
        .or_else(|| facts().filter(is_supported).find_map(|written| misplaced(written, evidence)))
}

/// The sentences from which the claim took names and figures that its support lacks.
pub fn origins(claim: &Statement, evidence: &Evidence) -> Vec<SentenceId> {
    let mut origins = Vec::new();
    for written in Mention::all(claim).filter(|it| is_fact(it.token()) && evidence.holds(it.token()) < 1.0) {
        let token = written.token();
        let fit_in = |source: &Source| best_fit(written, token, Mention::all(&source.statement), [token, token]);
        let fits = evidence.nearby.iter().filter_map(|source| Some((fit_in(source)?, source.id)));
        let best = fits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
        origins.extend(best.filter(|id| !origins.contains(id) && token.figure().is_none_or(|it| !it.is_loose)));
    }
    origins
}

/// A name or figure that the support lacks may fill in a pronoun or a gap, but not take the place of another.
fn brought_in(written: Mention<'_>, evidence: &Evidence) -> Option<String> {
    let (token, claim) = (written.token(), written.statement);
    if token.may_be_common
        && evidence.mentions().any(|it| it.token().kind == Kind::Content && token.likeness(it.token()) > 0.5)
    {
        return None;
    }
    let alone = [token, token];
    let elsewhere = best_fit(written, token, evidence.nearby_mentions(), alone);
    let pronouns = evidence.mentions().filter(|source| token.kind == Kind::Name && source.token().is(PRONOUNS));
    let pronoun = pronouns.map(|source| (fit(written, source, alone), source)).max_by(|a, b| a.0.total_cmp(&b.0));
    let is_unsure = token.may_be_common || token.figure().is_some_and(|figure| figure.is_loose);
    let descriptions = evidence.mentions().filter(|&source| token.kind == Kind::Name && is_description(source, claim));
    let gaps = descriptions.map(|source| fit(written, source, alone)).chain(pronoun.map(|(fit, _)| fit));
    let own = gaps.filter(|_| token.is_known).chain(elsewhere).fold(0.0, f32::max);

    let rivals = evidence.mentions().filter(|&source| are_rivals(written, source));
    let displaced = rivals.filter_map(|source| {
        let ignored = [token, source.token()];
        let kept = Mention::all(claim).filter(|other| other.token().restates(source.token()));
        let kept = kept.map(|other| fit(other, source, ignored) + TRADED / 2.0).fold(0.0, f32::max);
        let least = if is_unsure || source.token().may_be_common {
            2.0 * SAME_PLACE
        } else if token.kind == Kind::Name {
            1.5 * SAME_PLACE
        } else {
            SAME_PLACE
        };
        let fit = fit(written, source, ignored);
        (fit > own.max(kept).max(least)).then_some((fit, source.token()))
    });
    if let Some((_, source)) = displaced.max_by(|a, b| a.0.total_cmp(&b.0)) {
        return Some(replaces(token, source));
    }
    match token.kind {
        Kind::Figure(figure) => {
            let least = if figure.is_year { 0.0 } else { SAME_PLACE };
            (!figure.is_loose && elsewhere.is_none_or(|fit| fit < least)).then(|| lacks(token))
        }
        _ if !token.is_known && !is_unsure && elsewhere.is_none() => Some(lacks(token)),
        _ => {
            let (_, pronoun) = pronoun.filter(|&(fit, it)| fit > 2.0 * SAME_PLACE && it.token().is(PERSONS))?;
            let is_its_place = role(written).0 == role(pronoun).0;
            antecedent(pronoun, token, evidence).filter(|_| is_its_place).map(|meant| replaces(token, meant))
        }
    }
}

/// The noun that ends a phrase such as "the forward", which names nobody and which the claim does not repeat.
fn is_description(source: Mention<'_>, claim: &Statement) -> bool {
    let (before, after) = source.statement.tokens.split_at(source.at);
    let article = before.iter().rev().take(3).position(|token| token.is("the")).map(|back| before.len() - 1 - back);
    let is_beside_name =
        |article: usize| before[..article].last().into_iter().chain(after.get(1)).any(|token| token.kind == Kind::Name);
    source.token().kind == Kind::Content
        && source.token().class == Class::Noun
        && claim.holds(source.token()) < 1.0
        && article.is_some_and(|at| before[at + 1..].iter().all(|it| it.kind != Kind::Function) && !is_beside_name(at))
}

/// The last named subject before `pronoun`, unless `name` has come up since.
fn antecedent<'a>(pronoun: Mention<'_>, name: &Token, evidence: &'a Evidence) -> Option<&'a Token> {
    let holder = evidence.support.iter().find(|source| std::ptr::eq(&*source.statement, pronoun.statement))?;
    for id in (0..holder.id).rev() {
        let statement = &evidence.support.iter().chain(&evidence.nearby).find(|source| source.id == id)?.statement;
        if statement.holds(name) >= 1.0 {
            return None;
        }
        let is_subject = |it: &Mention| it.token().kind == Kind::Name && role(*it).0 == Role::Agent;
        if let Some(subject) = Mention::all(statement).filter(|it| !it.token().may_be_common).find(is_subject) {
            return Some(subject.token());
        }
    }
    None
}

/// A name or figure of the support that stands where the support has another.
fn misplaced(written: Mention<'_>, evidence: &Evidence) -> Option<String> {
    let token = written.token();
    evidence.mentions().filter(|&source| are_rivals(written, source)).find_map(|source| {
        let rival = source.token();
        let ignored = [token, rival];
        let fit_as = |written, token| best_fit(written, token, evidence.mentions(), ignored).unwrap_or(0.0);
        let gain = fit(written, source, ignored) - fit_as(written, token);
        match Mention::all(written.statement).find(|other| other.token().restates(rival)) {
            Some(other) if !is_fact(other.token()) => None,
            Some(other) => {
                let other_gain = fit_as(other, token) - fit_as(other, other.token());
                (gain + other_gain > TRADED && gain.min(other_gain) > -TRADED / 2.0).then(|| {
                    format!(
                        "“{}” and “{}” have traded places: the source has them the other way round.",
                        token.text, rival.text
                    )
                })
            }
            None => (gain > MISPLACED && !rival.may_be_common).then(|| replaces(token, rival)),
        }
    })
}
