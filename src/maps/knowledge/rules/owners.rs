//! Who is to act.

use super::line::{Line, Place};
use super::words::{PRONOUNS, class, is_adverb, is_agent, is_date, is_participle};
use crate::analysis::phrases::Class;
use crate::document::WordList;

const MAX_WORDS: usize = 9;
/// Contracts give these a capital, as they do their parties.
static THINGS: WordList =
    WordList::new("agreement|license|licence|section|form|work|works|software|services|report|plan|act|information");

/// The subject of the verb at `place`, or the agent of a passive, when that is someone rather than something.
pub fn owner(line: &Line, place: &Place) -> Option<String> {
    let (verb, next) = line.verb_after(place);
    if verb == "be" && is_participle(next) {
        let rest = &line.text[line.in_text(place.end)..];
        return rest.split_once(" by ").filter(|(passive, _)| is_one_verb(passive)).and_then(|(_, rest)| leading(rest));
    }
    match line.phrase(place).split(' ').next() {
        Some("you") => Some("you".into()),
        _ => subject(line, place),
    }
}

/// In "be required to repair damage caused by Ana", she is the agent of another verb.
fn is_one_verb(passive: &str) -> bool {
    let later = passive.split(' ').skip_while(|word| !is_participle(word));
    let adds_verb =
        |(before, word): (&str, &str)| is_participle(word) && !matches!(before, "and" | "or") && !before.ends_with(',');
    passive.len() < 40 && !later.clone().zip(later.skip(1)).any(adds_verb)
}

pub fn subject(line: &Line, place: &Place) -> Option<String> {
    let before = line.text[..line.in_text(place.start)].trim_end();
    let clause = before.rsplit([',', ';', ':', '—', '“']).next()?;
    let mut words: Vec<&str> = clause.split_whitespace().collect();
    while words.last().is_some_and(|word| is_adverb(&word.to_lowercase())) {
        words.pop();
    }
    if let Some(pronoun) = words.last().filter(|word| matches!(word.to_lowercase().as_str(), "i" | "we" | "you")) {
        return Some((*pronoun).to_owned());
    }
    let opens = |word: &&str| matches!(*word, "that" | "then" | "but" | "said" | "so" | "So" | "But" | "And" | "Then");
    let words = &words[words.iter().rposition(opens).map_or(0, |at| at + 1)..];
    let phrase = noun_phrase(words);
    // What follows may only describe it: "employees who travel".
    let is_whole = words.get(phrase.len()).is_none_or(|next| matches!(*next, "who" | "with" | "in" | "at" | "on"));
    let opens_sentence = phrase.first().is_some_and(|first| line.text.starts_with(first));
    (is_whole && names_someone(phrase, opens_sentence)).then(|| phrase.join(" "))
}

/// Whom "we recommend that" or "the act requires" is aimed at.
pub fn addressee(line: &Line, place: &Place) -> Option<String> {
    let rest = &line.text[line.in_text(place.end)..];
    leading(rest.strip_prefix("that ").unwrap_or(rest))
}

/// The party with whose name `text` opens.
fn leading(text: &str) -> Option<String> {
    let clause = text.split([',', ';', ':', '(']).next()?.trim_end_matches('.');
    let words: Vec<&str> = clause.split_whitespace().take(MAX_WORDS + 1).collect();
    let phrase = noun_phrase(&words);
    // The verb that follows may look like a noun, so the phrase ends at its last word that names someone.
    let end = (1..=phrase.len()).rfind(|&end| is_name(phrase[end - 1]) || is_agent(phrase[end - 1]))?;
    let verb = phrase[..end].windows(2).position(|pair| is_name(pair[0]) && !is_name(pair[1]) && !is_link(pair[1]));
    let phrase = &phrase[..verb.map_or(end, |at| at + 1)];
    names_someone(phrase, false).then(|| phrase.join(" "))
}

fn noun_phrase<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let belongs = |at: usize| {
        let word = words[at];
        match class(&word.to_lowercase()) {
            _ if is_link(word) => at > 0,
            Class::Determiner => at == 0 || is_link(words[at - 1]) || word.ends_with('s'),
            Class::Noun | Class::NounOrVerb | Class::Adjective | Class::Gerund | Class::Progressive => true,
            _ => {
                (is_name(word) && (at > 0 || words.len() == 1 || word.len() <= 3 && word == word.to_uppercase()))
                    || word == "you"
            }
        }
    };
    &words[..(0..words.len()).take_while(|&at| belongs(at)).count()]
}

fn names_someone(phrase: &[&str], opens_sentence: bool) -> bool {
    let head = phrase.iter().position(|&word| word == "of" || word == "for").unwrap_or(phrase.len());
    let Some(&word) = phrase[..head].last().filter(|_| phrase.len() <= MAX_WORDS) else { return false };
    let lower = word.to_lowercase();
    // At the start of a sentence, "Checks" has a capital as "Ana" does.
    let is_common = opens_sentence && head == 1 && is_common_noun(word);
    let is_thing = THINGS.contains(word);
    is_agent(&lower) || (is_name(word) && !is_common && !is_thing && !PRONOUNS.contains(word) && !is_date(word))
}

fn is_common_noun(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_acronym = word.len() > 1 && !word.contains(char::is_lowercase);
    let is_plural = lower.len() > 5 && lower.ends_with('s');
    let is_abstract =
        ["ion", "ment", "ing", "ance", "ence", "ity", "acy", "age", "ure"].iter().any(|end| lower.ends_with(end));
    !is_acronym && (is_plural || is_abstract || (lower.len() > 4 && class(&lower) != Class::Noun))
}

fn is_link(word: &str) -> bool {
    matches!(word, "of" | "and" | "for" | "or" | "&")
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}
