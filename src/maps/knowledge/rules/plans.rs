//! What was decided, what is to be decided in which case, and who has taken on what.

use std::sync::LazyLock;

use regex::Regex;

use super::cues::Cue;
use super::line::{Line, Place};
use super::owners::{is_name, subject};
use super::pattern;
use super::words::{PRONOUNS, TASKS, class, is_adverb, is_date, is_participle};
use crate::analysis::phrases::Class;
use crate::document::{TextKind, WordList};

/// Of the things that "you" may be told to do, those that are plainly work for after the meeting.
static ASSIGNABLE: WordList =
    WordList::new("send|email|draft|prepare|write|circulate|book|schedule|follow|work|review|update|look");
const NAME: &str = r"[A-Z][\p{L}.'’-]+(?: (?:and |& )?[A-Z][\p{L}.'’-]+){0,2}";

/// "Ana to send", "Ana: send" or "Ana, can you send".
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(?:(?i:action(?: item| point)?|to ?do) ?[:–—-] )?@?({NAME})( to|:| [–—-]|,)(?: please| (?:can|could|would|will) you(?: please)?)? (\w+)"
    ))
});
/// "Owner: Ana", "(Ana)" at the end, or "@ana".
static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i:owner|assignee|assigned to|responsible):? ({NAME})|[(\[]({NAME})(?:, [^)]{{1,30}})?[)\]]\.?$|(?:^| )@(\w+)| [–—-] ({NAME})$"
    ))
});

pub fn is_decision(line: &Line) -> bool {
    let is_made = |place: &Place| {
        let denies = |word| {
            matches!(
                word,
                "not" | "never" | "haven't" | "hasn't" | "hadn't" | "be" | "being" | "yet" | "nothing" | "who" | "to"
            )
        };
        !line.is_hedged(place) && !line.before(place).take(3).any(denies)
    };
    let is_verb = |place: &&Place| {
        let previous = line.before(place).find(|word| !is_adverb(word)).unwrap_or("");
        let next = line.after(place).next().unwrap_or("");
        let relative = line.before(place).take(3).any(|word| matches!(word, "that" | "which"));
        let acts = matches!(class(next), Class::Determiner) || next.starts_with(|c: char| c.is_ascii_digit());
        !relative
            && (matches!(previous, "was" | "were") || (acts && !previous.is_empty() && subject(line, place).is_some()))
    };
    let is_adjective = |place: &&Place| line.before(place).next().is_some_and(|word| class(word) == Class::Determiner);
    let decided = || line.places(Cue::Decided).filter(|place| !is_adjective(place));
    !line.asks()
        && match line.voice.kind {
            TextKind::Narrative => decided().any(|place| is_made(place) && is_resolve(line, place)),
            TextKind::Conversation => decided().chain(line.places(Cue::Settles)).any(is_made),
            _ => {
                let labelled =
                    ["Decision:", "Decided:", "Resolved:", "Agreed:"].iter().any(|label| line.text.starts_with(label));
                labelled || decided().chain(line.places(Cue::Approved).filter(is_verb)).any(is_made)
            }
        }
}

/// In older fiction, "decided" is mostly an adjective.
fn is_resolve(line: &Line, place: &Place) -> bool {
    let is_adjective =
        line.before(place).next().is_some_and(|word| matches!(word, "too" | "so" | "more" | "very" | "seeming"));
    let decides = line.phrase(place) == "decided" && matches!(line.after(place).next(), Some("to" | "that"));
    !is_adjective && (decides || line.phrase(place) == "resolved to")
}

/// The opening clause that says in which case the rest applies.
pub fn condition(line: &Line) -> Option<String> {
    const OPENINGS: [&str; 6] = ["if ", "when ", "whenever ", "unless ", "in the event ", "in case "];
    let skipped = line.all().take_while(|word| is_adverb(word)).map(|word| word.len() + 1).sum::<usize>() + 2;
    let rest = line.words.get(skipped..)?;
    if !OPENINGS.iter().any(|opening| rest.starts_with(opening))
        || rest.starts_with("if necessary")
        || rest.starts_with("if possible")
    {
        return None;
    }
    let modals = [Cue::Must, Cue::Shall, Cue::Should, Cue::Required, Cue::Recommends];
    let first_comma = skipped + rest.find(" , ").or_else(|| rest.find(" then "))?;
    let modal =
        modals.iter().flat_map(|&cue| line.places(cue)).map(|place| place.start).filter(|&at| at > first_comma).min();
    let end =
        modal.and_then(|at| line.words[..at].rfind(" , ")).filter(|&end| end > first_comma).unwrap_or(first_comma);
    Some(line.text[line.in_text(skipped)..line.in_text(end)].trim_end_matches([',', ' ', '(', '“']).to_owned())
}

/// Whether the clause after a condition offers someone a choice: "If it fails, you can retry."
pub fn offers_choice(line: &Line) -> bool {
    let mut start = 0;
    line.words.split(' ').any(|word| {
        let place = start.max(1) - 1..start + word.len() + 1;
        start += word.len() + 1;
        matches!(word, "may" | "can")
            && line.before(&place).any(|word| word == ",")
            && !matches!(line.verb_after(&place).0, "be" | "have" | "see" | "find")
            && subject(line, &place).is_some()
    })
}

pub struct Action {
    pub owner: Option<String>,
}

/// A task that someone takes on or is given. `listed` says that a heading or a lead-in calls it one.
pub fn action(line: &Line, speaker: Option<&str>, listed: bool) -> Option<Action> {
    let labelled =
        ["action", "todo"].contains(&line.all().next().unwrap_or("")) && line.text.chars().take(14).any(|c| c == ':');
    let listed = listed || labelled;
    let owner =
        assignee(line, listed).or_else(|| undertaker(line, listed)).or_else(|| signatory(line).filter(|_| listed));
    let owner = owner.map(|owner| match speaker {
        Some(speaker) if owner == "I" => speaker.to_owned(),
        _ => owner,
    });
    let requested = line.voice.kind == TextKind::Conversation && is_request(line);
    (listed || requested || owner.is_some()).then_some(Action { owner })
}

/// Whether someone, named or not, means to do a task.
pub fn is_undertaking(line: &Line) -> bool {
    line.places(Cue::Intends).any(|place| {
        let (verb, next) = line.verb_after(place);
        is_task(verb, next) && !line.is_hedged(place)
    })
}

fn assignee(line: &Line, listed: bool) -> Option<String> {
    let found = ASSIGNMENT.captures(&line.text)?;
    let (name, link, verb) = (&found[1], &found[2], &found[3]);
    let first = name.split(' ').next()?.to_lowercase();
    let is_person = class(&first) == Class::Noun
        && !is_adverb(&first)
        && !is_date(&first)
        && !matches!(first.as_str(), "action" | "todo" | "yeah" | "yes");
    let assigns = match link {
        "," => line.has(Cue::Asks) && TASKS.contains(verb),
        " to" => listed || (TASKS.contains(verb) && line.voice.takes_minutes),
        _ => listed,
    };
    (is_person && assigns).then(|| name.to_owned())
}

fn signatory(line: &Line) -> Option<String> {
    let found = SIGNATURE.captures(&line.text)?;
    Some(found.iter().skip(1).flatten().next()?.as_str().trim_end_matches('.').to_owned()).filter(|name| !is_date(name))
}

/// "Could you send" and "you have to work on", said to someone who is not named.
fn is_request(line: &Line) -> bool {
    line.places(Cue::Asks).any(|place| {
        let (verb, next) = line.verb_after(place);
        line.phrase(place) != "please" && is_task(verb, next) && !line.is_hedged(place) && ASSIGNABLE.contains(verb)
    })
}

fn is_task(verb: &str, next: &str) -> bool {
    TASKS.contains(verb)
        && match verb {
            "look" => next == "into",
            "take" => matches!(next, "care" | "over" | "on" | "notes" | "minutes" | "that"),
            "find" | "sort" | "reach" => next == "out",
            "follow" | "set" => next == "up",
            "work" => matches!(next, "on" | "with" | "together"),
            "talk" | "meet" => matches!(next, "to" | "with"),
            "lead" => next != "to",
            "do" => matches!(next, "it" | "that" | "the"),
            _ => !next.is_empty(),
        }
}

/// Whoever will do something, or has said that they mean to.
fn undertaker(line: &Line, listed: bool) -> Option<String> {
    let spoken = line.voice.kind == TextKind::Conversation;
    let is_conditional = (line.all().any(|word| word == "if") || line.words.contains(" in the event ")) && !spoken;
    let mut places = line.places(Cue::Will).chain(line.places(Cue::Intends));
    places.find_map(|place| {
        let (phrase, (verb, next)) = (line.phrase(place), line.verb_after(place));
        let opens_list = verb.is_empty() && line.text.ends_with(':');
        let negated = line.after(place).next() == Some("not") || line.before(place).next() == Some("not");
        if line.asks()
            || negated
            || line.is_hedged(place)
            || is_conditional
            || !(listed || opens_list || is_task(verb, next))
        {
            return None;
        }
        let owner = match phrase.split(['\'', ' ']).next()? {
            "i" if phrase == "i can" && !ASSIGNABLE.contains(verb) => return None,
            "i" => "I".to_owned(),
            "we" => "we".to_owned(),
            _ if phrase.contains('\'') || (verb == "be" && is_participle(next) && !listed) => return None,
            _ => subject(line, place)?,
        };
        // An author's "we will present" only announces the text, and a manual's "you will" foretells.
        let is_pronoun = PRONOUNS.contains(&owner);
        let is_dated = line.all().any(|word| is_date(word) || word == "by");
        let fits = match owner.to_lowercase().as_str() {
            "i" => (spoken || line.voice.takes_minutes) && !matches!(verb, "do" | "call" | "ask" | "talk") || is_dated,
            "we" => opens_list || ASSIGNABLE.contains(verb) && (spoken || line.voice.takes_minutes) || is_dated,
            _ if is_pronoun => false,
            _ => {
                line.voice.takes_minutes
                    || (is_dated || !line.voice.lays_down_rules) && (phrase != "will" || owner.split(' ').any(is_name))
            }
        };
        (listed || fits).then_some(owner)
    })
}
