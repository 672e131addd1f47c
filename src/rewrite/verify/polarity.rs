//! Negations: what the source denies must stay denied, in whatever words, and nothing else.

use super::english::{LIMITING, NEGATIVE, NEGATORS, OPPOSITES, REFUSALS, stem};
use super::evidence::Evidence;
use super::slots::fit;
use super::statement::{Kind, Mention, Statement, Token};

/// The likeness from which two words speak of the same thing.
pub const KINDRED: f32 = 0.45;
/// How many words after a negation are taken to be what it denies.
const SCOPE: usize = 4;
const PREFIXES: [&str; 7] = ["un", "in", "im", "il", "ir", "dis", "non"];

struct Negation<'a> {
    place: Mention<'a>,
    /// What it denies, the nearest first.
    scope: Vec<&'a Token>,
}

pub fn negates(mention: Mention<'_>) -> bool {
    let (token, next) = (mention.token(), mention.next());
    let after_next = mention.statement.tokens.get(mention.at + 2);
    let is_idiom =
        next.is_some_and(|next| next.is("only just many much")) || after_next.is_some_and(|word| word.is("than"));
    let refuses = REFUSALS.contains(token.stem()) && next.is_some_and(|next| next.is("to"));
    ((token.is(NEGATORS) || token.lower.ends_with("n't")) && !is_idiom)
        || (token.is("deny denies denied denying") && next.is_some_and(|next| !next.is("by")))
        || (token.is("rule rules ruled ruling") && next.is_some_and(|next| next.is("out")))
        || (refuses && after_next.is_some_and(|word| word.figure().is_none()))
}

pub fn is_plain_not(token: &Token) -> bool {
    token.is("not never cannot") || token.lower.ends_with("n't")
}

fn holds_stem(statements: &[&Statement], stem: &str) -> bool {
    statements.iter().flat_map(|statement| &statement.tokens).any(|token| token.stem() == stem)
}

/// "unsafe", where the other side has "safe".
fn negates_by_prefix(token: &Token, own: &[&Statement], other: &[&Statement]) -> bool {
    let bases = PREFIXES.iter().filter_map(|prefix| token.lower.strip_prefix(prefix));
    let mut bases = bases.filter(|base| base.len() > 3).map(stem);
    token.kind == Kind::Content
        && !holds_stem(other, token.stem())
        && bases.any(|base| holds_stem(other, &base) && !holds_stem(own, &base))
}

fn negations<'a>(own: &[&'a Statement], other: &[&Statement]) -> Vec<Negation<'a>> {
    let mut found: Vec<Negation> = Vec::new();
    for place in own.iter().flat_map(|statement| Mention::all(statement)) {
        let by_prefix = negates_by_prefix(place.token(), own, other);
        if !by_prefix && !negates(place) {
            continue;
        }
        let follows =
            |last: &mut Negation| std::ptr::eq(last.place.statement, place.statement) && last.place.at + 1 == place.at;
        // "did not fail to" denies nothing.
        if found.pop_if(follows).is_some() {
            continue;
        }
        let clause = || place.statement.clause_of(place.at).filter(|(_, token)| !token.is("one longer"));
        let mut scope: Vec<&Token> = clause().filter(|&(at, _)| at > place.at).map(|(_, it)| it).take(SCOPE).collect();
        if scope.is_empty() || by_prefix {
            scope = clause().map(|(_, token)| token).collect();
        }
        found.push(Negation { place, scope });
    }
    found
}

fn holds(statements: &[&Statement], token: &Token) -> f32 {
    statements.iter().map(|statement| statement.holds(token)).fold(0.0, f32::max)
}

fn pole(token: &Token) -> impl Iterator<Item = (usize, usize)> {
    let sides = (0..OPPOSITES.len()).flat_map(|pair| [(pair, 0), (pair, 1)]);
    sides.filter(|&(pair, side)| OPPOSITES[pair][side].contains(token.stem()))
}

fn are_opposites(a: &Token, b: &Token) -> bool {
    pole(a).any(|(pair, side)| OPPOSITES[pair][1 - side].contains(b.stem()))
}

impl Negation<'_> {
    /// Whether the other side speaks of what it denies.
    fn is_taken_up(&self, other: &[&Statement]) -> bool {
        // A word that has a nearer kin elsewhere in the sentence retells that one.
        let retells = |word: &Token, token| word.likeness(token) >= self.place.statement.holds(word).max(KINDRED);
        let is_retold = |token| other.iter().flat_map(|it| &it.tokens).any(|word| retells(word, token));
        let count = self.scope.iter().filter(|token| is_retold(token)).count();
        let is_verbatim = self.scope.first().is_some_and(|head| holds(other, head) >= 0.8);
        is_verbatim || 2 * count >= self.scope.len().max(1) || self.is_only_clause_retold(other)
    }

    /// Whether it denies the verb of the one clause that the other side puts in other words.
    fn is_only_clause_retold(&self, other: &[&Statement]) -> bool {
        let (own, negator) = (self.place.statement, self.place.token());
        let mut retold =
            own.tokens.iter().filter(|it| it.kind == Kind::Content && holds(other, it) >= KINDRED).peekable();
        let has_new_word = other.iter().flat_map(|it| &it.tokens).any(|it| it.is_word() && own.holds(it) < KINDRED);
        !negator.is("without no")
            && has_new_word
            && retold.peek().is_some()
            && retold.all(|it| it.clause == negator.clause)
    }

    /// Whether `mention` stands in a clause about the same thing.
    fn shares_clause(&self, mention: Mention<'_>) -> bool {
        let ours = || self.place.statement.clause_of(self.place.at);
        let mut theirs = mention.statement.clause_of(mention.at);
        theirs.any(|(_, theirs)| ours().any(|(_, ours)| ours.likeness(theirs) >= KINDRED))
    }

    /// Whether the other side has the very verb that it denies, with no negation before it.
    fn is_contradicted(&self, others: &[Negation], other: &[&Statement]) -> bool {
        let Some(head) = self.scope.first().filter(|_| is_plain_not(self.place.token())) else { return false };
        let is_denied = |mention: Mention| {
            others.iter().any(|it| {
                std::ptr::eq(it.place.statement, mention.statement)
                    && it.place.token().clause == mention.token().clause
                    && (it.place.at <= mention.at || !it.place.token().is("without"))
            })
        };
        let mentions = other.iter().flat_map(|statement| Mention::all(statement));
        let mut repeats = mentions.filter(|mention| mention.token().stem() == head.stem()).peekable();
        repeats.peek().is_some() && !repeats.any(is_denied)
    }

    /// Whether the other side says it without "not": by "rejected", "unharmed" or "stayed level".
    fn is_implied(&self, own: &[&Statement], other: &[&Statement]) -> bool {
        let head = self.scope.first();
        let repeats_head = head.is_some_and(|head| holds_stem(other, head.stem()));
        // "Nothing was lost" says that all is well, which has many wordings.
        let mut mishaps = self.scope.iter().filter(|token| NEGATIVE.contains(token.stem())).peekable();
        let is_negative = |token: &Token| NEGATIVE.contains(token.stem()) && !holds_stem(own, token.stem());
        if mishaps.peek().is_some()
            && mishaps.all(|token| holds(other, token) < 0.8)
            && !other.iter().any(|statement| statement.tokens.iter().any(is_negative))
        {
            return true;
        }
        let tokens = &self.place.statement.tokens;
        let is_conditional = tokens[self.place.at..].iter().any(|it| it.is("until unless without"))
            && tokens[..=self.place.at].iter().any(is_plain_not);
        other.iter().flat_map(|statement| Mention::all(statement)).any(|mention| {
            let token = mention.token();
            // "not until dawn" is "only after dawn".
            if is_conditional && token.is("only after before once must need needs require requires") {
                return !holds_stem(own, token.stem());
            }
            let is_affixed = token.kind == Kind::Content
                && (token.lower.ends_with("less")
                    || token.lower.starts_with("un")
                        && !token.lower.starts_with("under")
                        && !token.lower.starts_with("uni"));
            let is_opposite = head.is_some_and(|head| are_opposites(head, token));
            // "did not stop" does not say "halted".
            let is_synonym = head.is_some_and(|head| NEGATIVE.contains(head.stem()) && head.likeness(token) >= KINDRED);
            let is_negative = is_opposite
                || (!is_synonym && (is_affixed || NEGATIVE.contains(token.stem())))
                || (!repeats_head && LIMITING.contains(token.stem()));
            let governs_head =
                || mention.statement.clause_of(mention.at).any(|(_, it)| head.is_some_and(|head| head.restates(it)));
            is_negative
                && !holds_stem(own, token.stem())
                && if repeats_head { governs_head() } else { self.shares_clause(mention) || !self.is_taken_up(other) }
        })
    }

    /// The negation and the words after it, as written.
    fn quoted(&self) -> String {
        let tokens = &self.place.statement.tokens[self.place.at..];
        let clause = tokens.iter().take_while(|token| token.clause == tokens[0].clause);
        clause.take(SCOPE + 1).map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

pub fn fault(claim: &Statement, evidence: &Evidence) -> Option<String> {
    let written = [claim];
    let sources: Vec<&Statement> = evidence.support.iter().map(|source| &*source.statement).collect();
    let (ours, theirs) = (negations(&written, &sources), negations(&sources, &written));
    let unmatched = |negation: &Negation, others: &[Negation], own: &[&Statement], other: &[&Statement]| {
        let matches =
            |it: &Negation| negation.shares_clause(it.place) || !negation.is_taken_up(other) || !it.is_taken_up(own);
        (negation.is_contradicted(others, other) || !others.iter().any(matches)) && !negation.is_implied(own, other)
    };
    if let Some(added) = ours.iter().find(|it| unmatched(it, &theirs, &written, &sources)) {
        return Some(format!("It says “{}”, but the source does not deny this.", added.quoted()));
    }
    // Of a further source the claim takes a part, which may well lie outside a denial.
    let is_retold = |negation: &Negation| {
        let is_closest = sources.first().is_some_and(|&first| std::ptr::eq(first, negation.place.statement));
        let has_head = negation.scope.first().is_some_and(|head| claim.holds(head) >= KINDRED);
        (is_closest || has_head) && negation.is_taken_up(&written)
    };
    if let Some(lost) = theirs.iter().find(|it| is_retold(it) && unmatched(it, &ours, &sources, &written)) {
        return Some(format!("The source says “{}”, and this leaves the denial out.", lost.quoted()));
    }
    let is_denied =
        |token: &Token| ours.iter().chain(&theirs).flat_map(|it| &it.scope).any(|it| std::ptr::eq(*it, token));
    Mention::all(claim).filter(|it| !is_denied(it.token())).find_map(|mention| {
        let token = mention.token();
        let opposite = evidence.mentions().filter(|source| !is_denied(source.token())).find(|source| {
            let other = source.token();
            are_opposites(token, other)
                && !evidence.mentions().any(|it| are_opposites(other, it.token()))
                && !claim.tokens.iter().any(|it| are_opposites(token, it))
                && fit(mention, *source, [token, other]) > 0.5
        })?;
        Some(format!("It says “{}” where the source says “{}”.", token.text, opposite.token().text))
    })
}
