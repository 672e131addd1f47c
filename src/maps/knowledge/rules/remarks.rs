//! Claims, failures, insights, metaphors and changes.

use super::cues::Cue;
use super::line::{Line, Place};
use super::words::{class, is_participle};
use crate::analysis::phrases::Class;
use crate::document::TextKind;

/// A sentence without a finding's words is a claim only when it argues, and is this far above the mean in salience.
const CLAIM_SALIENCE: f32 = 0.7;
const MIN_CLAIM_WORDS: usize = 8;

fn asserts(line: &Line, cue: Cue) -> bool {
    !line.asks() && line.places(cue).any(|place| !line.is_hedged(place))
}

/// "She withdrew because of an injury" reports an event, and argues nothing.
fn narrates(line: &Line) -> bool {
    let is_past = |(before, word): (&str, &str)| {
        let modifies =
            matches!(class(before), Class::Determiner | Class::Preposition) || matches!(before, "is" | "are" | "be");
        matches!(word, "was" | "were" | "had" | "did") || (is_participle(word) && !modifies)
    };
    line.has(Cue::Says) || line.all().zip(line.all().skip(1)).any(is_past)
}

pub fn is_claim(line: &Line, salience: f32) -> bool {
    let argues = line.voice.kind != TextKind::Conversation
        && !line.voice.lays_down_rules
        && salience > CLAIM_SALIENCE
        && (asserts(line, Cue::Asserts) || (asserts(line, Cue::Explains) && !narrates(line)));
    let is_aim = |place: &Place| {
        matches!(line.before(place).next(), Some("to" | "must" | "should" | "shall" | "could" | "you" | "may"))
    };
    let finds = line.places(Cue::Finding).any(|place| !is_aim(place));
    // Every audit says that its evidence is "a basis for our opinion".
    let is_formula = line.words.contains(" basis for our ");
    !line.asks() && !is_formula && line.all().count() >= MIN_CLAIM_WORDS && (finds || argues)
}

pub fn is_failure(line: &Line) -> bool {
    let is_feared = |place: &Place| {
        line.before(place)
            .take(8)
            .any(|word| matches!(word, "no" | "any" | "may" | "strengths" | "identify" | "address" | "correct"))
    };
    asserts(line, Cue::Failure) && line.all().next() != Some("if") && !line.places(Cue::Failure).all(is_feared)
}

pub fn is_insight(line: &Line) -> bool {
    asserts(line, Cue::Insight) && line.all().count() >= 6
}

pub fn is_metaphor(line: &Line) -> bool {
    // "Like" also wishes, gives examples, and fills a pause.
    let compares = |place: &Place| {
        let previous = line.before(place).next().unwrap_or("");
        let is_literal = ["look", "sound", "seem"].iter().any(|verb| previous.starts_with(verb));
        let wishes = line
            .before(place)
            .take(3)
            .any(|word| matches!(word, "would" | "should" | "i'd" | "not" | "don't" | "i" | "you" | "we"));
        let is_verb = matches!(
            class(previous),
            Class::Auxiliary | Class::Verb | Class::Past | Class::Participle | Class::Progressive
        ) || class(previous) == Class::NounOrVerb;
        is_verb && !is_literal && !wishes
    };
    let is_figure = |place: &Place| match line.phrase(place) {
        "think of" => line.after(place).take(6).any(|word| word == "as"),
        "just as a" => line.after(place).any(|word| word == ","),
        _ => true,
    };
    let spoken = line.voice.kind == TextKind::Conversation;
    !line.asks() && (line.places(Cue::Simile).any(is_figure) || (!spoken && line.places(Cue::Like).any(compares)))
}

pub fn is_change(line: &Line) -> bool {
    let is_verb = |place: &Place| {
        line.before(place)
            .next()
            .is_some_and(|word| !matches!(class(word), Class::Determiner | Class::Preposition | Class::To))
    };
    let trend = line.has(Cue::Period)
        && line
            .places(Cue::Trend)
            .any(|place| is_verb(place) && line.after(place).next() != Some("to") || line.words.contains(" percent "));
    let contrast = line.has(Cue::Formerly) && line.has(Cue::Now);
    let changed = asserts(line, Cue::Change) && !line.voice.lays_down_rules;
    !line.asks() && line.all().next() != Some("if") && (changed || trend || contrast)
}
