//! Obligations and recommendations.

use super::cues::Cue;
use super::line::{Line, Place};
use super::owners::{addressee, owner};
use super::words::{LAWS, is_adverb, is_agent, is_participle, is_party};
use crate::document::{TextKind, WordList};

/// After "shall", these state what the law is rather than what anyone must do.
static EFFECTS: WordList = WordList::new(
    "mean|terminate|survive|apply|supersede|constitute|prevail|govern|expire|commence|continue|bind|inure|affect|\
     limit|see|become|remain|refer",
);
static STATES: WordList = WordList::new(
    "deemed|construed|governed|interpreted|considered|entitled|effective|under|void|binding|liable|valid|null|free|\
     noted|emphasized|mentioned|stressed|said|remembered|pointed|joking|kidding|wondering",
);
/// "Shall not be" one of these frees from a duty, and forbids nothing.
static BOUND: WordList = WordList::new("required|obliged|obligated|responsible|bound|compelled");
static FORMALITIES: WordList = WordList::new(
    "submitted|approved|filed|signed|reported|reviewed|completed|paid|certified|provided|sent|received|returned|kept|\
     retained|recorded|documented|disclosed|registered|notified|authorized|included|made|met|followed|used|stored|\
     encrypted|deleted|renewed|obtained|given|accompanied|worn|available|in|at",
);
/// After "should", these say what is expected to happen.
static OUTCOMES: WordList = WordList::new(
    "help|result|allow|enable|improve|lead|see|appear|look|work|come|yield|suffice|reduce|increase|benefit|hold|go|\
     arrive|produce|know|get|show|eliminate|affect",
);
static EXPECTED: WordList = WordList::new("able|possible|enough|sufficient|fine|okay|ok|easy|clear|obvious|ready|good");

#[derive(Clone, Default)]
pub struct Duty {
    pub owner: Option<String>,
    pub forbids: bool,
}

pub fn obligation(line: &Line) -> Option<Duty> {
    let spoken = line.voice.kind == TextKind::Conversation;
    let binds = |cue: Cue, place: &Place| {
        let (verb, next) = line.verb_after(place);
        let subject = line.before(place).next().unwrap_or("");
        match cue {
            Cue::Must => {
                let infers = verb == "have" && is_participle(next) && !line.voice.lays_down_rules || next == "been";
                let guesses =
                    spoken && (matches!(subject, "it" | "there" | "that") || verb == "be" && !is_participle(next));
                let is_natural = verb == "be" && !line.voice.lays_down_rules && !is_official(line, next);
                let remarks = matches!(subject, "i" | "a") || verb == "be" && is_aside(subject, next);
                !(remarks || infers || guesses || is_natural)
            }
            Cue::Shall => {
                let negated = line.after(place).next() == Some("not");
                let states = EFFECTS.contains(verb) || verb == "be" && STATES.contains(next);
                let grants = verb == "have" && matches!(next, "the" | "no")
                    || negated && (verb == "include" || verb == "be" && BOUND.contains(next));
                !spoken
                    && !matches!(subject, "i" | "we" | "")
                    && !states
                    && !grants
                    && line.all().next() != Some("nothing")
            }
            Cue::Rule => {
                let bans_until = line.phrase(place).starts_with("may")
                    && line.after(place).any(|word| matches!(word, "until" | "unless" | "without"));
                (line.voice.lays_down_rules || bans_until) && is_rule(line, place)
            }
            Cue::Requires => {
                let is_detail =
                    |word: &&str| is_adverb(word) || word.len() <= 2 || word.contains(|c: char| c.is_ascii_digit());
                line.before(place).find(|word| !is_detail(word)).is_some_and(|word| LAWS.contains(word))
                    && !matches!(subject, "not" | "to" | "may" | "would" | "or" | "could")
            }
            _ if matches!(subject, "may" | "might" | "could" | "not") => false,
            _ => !matches!(verb, "able" | "know" | "realize" | "have" | "need") || line.phrase(place) != "you may not",
        }
    };
    if let Some(place) = inverted_ban(line) {
        let binds = !line.after(place).any(|word| word == "liable");
        return binds.then(|| Duty { owner: addressee(line, place), forbids: true });
    }
    let cues = [Cue::Must, Cue::Shall, Cue::Required, Cue::Rule, Cue::Requires];
    let (cue, place) = first(line, &cues, binds)?;
    let owner = if cue == Cue::Requires { addressee(line, place) } else { owner(line, place) };
    Some(Duty { owner, forbids: forbids(line, place) })
}

/// The modal of "In no event shall the landlord enter".
fn inverted_ban(line: &Line) -> Option<&Place> {
    let is_denial = |place: &&Place| {
        let before: Vec<&str> = line.before(place).take(3).collect();
        matches!(before[..], [_, "no", "in" | "under" | "at" | "on"])
    };
    line.places(Cue::Shall).chain(line.places(Cue::Must)).find(is_denial)
}

/// "The ore must be heated" is a law of nature; "it must be signed" is someone's duty.
fn is_official(line: &Line, participle: &str) -> bool {
    FORMALITIES.contains(participle) || line.all().any(|word| LAWS.contains(word) || is_party(word))
}

fn is_aside(subject: &str, participle: &str) -> bool {
    matches!(subject, "it" | "you") && STATES.contains(participle)
}

fn is_rule(line: &Line, place: &Place) -> bool {
    let (verb, next) = line.verb_after(place);
    let subject = line.before(place).next().unwrap_or("");
    match line.phrase(place) {
        "may not" | "may also not" => {
            !matches!(verb, "have" | "need" | "know") && (verb != "be" || is_participle(next)) && subject != "or"
        }
        "cannot" => is_agent(subject) && verb != "be",
        "is due" | "are due" => line.after(place).next() != Some("to"),
        "is to be" | "are to be" => is_participle(verb),
        _ => !line.before(place).take(6).any(|word| matches!(word, "no" | "not")),
    }
}

pub fn recommendation(line: &Line) -> Option<Duty> {
    let spoken = line.voice.kind == TextKind::Conversation;
    let advises = |cue: Cue, place: &Place| {
        let (verb, next) = line.verb_after(place);
        let mut before = line.before(place);
        let subject = before.next().unwrap_or("");
        if cue == Cue::Needs {
            return is_party(subject) && !matches!(subject, "we" | "you") && !spoken && !line.is_hedged(place);
        }
        if cue == Cue::Recommends {
            return !matches!(subject, "to" | "as" | "may" | "can") && before.next() != Some("as") && !verb.is_empty();
        }
        let inverted = matches!(subject, "" | "," | "or") && !line.voice.lays_down_rules || subject.is_empty();
        let expects = OUTCOMES.contains(verb) && (!is_agent(subject) || matches!(verb, "see" | "know" | "get"))
            || verb == "be" && (EXPECTED.contains(next) || is_aside(subject, next))
            || verb == "have" && is_participle(next);
        let asks = matches!(verb, "we" | "i" | "you" | "it" | "the" | "a" | "they" | "");
        let is_idle = !is_agent(subject) && verb != "be" || matches!(subject, "it" | "that" | "this" | "there");
        let chats = spoken
            && (is_idle || line.after(place).count() < 4 || line.is_hedged(place) || !line.text.ends_with(['.', ',']));
        !inverted && !expects && !asks && !chats
    };
    let (cue, place) = first(line, &[Cue::Recommends, Cue::Should, Cue::Needs], advises)?;
    let addresses =
        cue == Cue::Recommends && !line.phrase(place).starts_with(['m', 'y']) && !line.phrase(place).ends_with("ed to");
    let owner = if addresses { addressee(line, place) } else { owner(line, place) };
    Some(Duty { owner, forbids: forbids(line, place) })
}

/// The first cue that passes `test` and that the sentence itself asserts.
fn first<'a>(line: &'a Line, cues: &[Cue], test: impl Fn(Cue, &Place) -> bool) -> Option<(Cue, &'a Place)> {
    let mut found = cues.iter().flat_map(|&cue| line.places(cue).map(move |place| (cue, place)));
    found.find(|&(cue, place)| !line.asks() && test(cue, place) && !is_embedded(line, place))
}

/// "The checks that must be signed" and "whether we should go" demand nothing themselves.
fn is_embedded(line: &Line, place: &Place) -> bool {
    let clause = || line.before(place).take_while(|&word| word != ",");
    let opens_with_if = clause().last().is_some_and(|word| matches!(word, "if" | "when" | "unless" | "where"));
    let relative = matches!(clause().next(), Some("that" | "which" | "who"));
    let wonders = clause().take(6).any(|word| matches!(word, "whether" | "what" | "how" | "why" | "which"));
    let depends = clause().take(4).any(|word| matches!(word, "if" | "when" | "where" | "unless"));
    let has_main_clause = line.after(place).any(|word| word == ",") && !clause().any(|word| word == "then");
    relative || wonders || (depends && !opens_with_if) || (opens_with_if && has_main_clause) || line.is_quoted(place)
}

fn forbids(line: &Line, place: &Place) -> bool {
    const BANS: [&str; 9] = ["not", "n't", "no ", "neither", "prohibit", "forbid", "barred", "discouraged", "never"];
    let phrase = line.phrase(place);
    BANS.iter().any(|ban| phrase.contains(ban))
        || line.after(place).take(2).any(|word| matches!(word, "not" | "never" | "avoid" | "against"))
        || matches!(line.all().next(), Some("no" | "neither"))
        || line.words[..place.start].contains(" don't think")
}

/// An instruction to the reader, as a duty.
pub fn instruction(line: &Line) -> Duty {
    let mut opening = line.all().take(2);
    Duty { owner: None, forbids: opening.any(|word| matches!(word, "don't" | "not" | "never" | "avoid")) }
}
