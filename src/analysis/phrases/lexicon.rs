//! What an English word can be, judged by a short word list and by its ending.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::document::WordList;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Determiner,
    /// Stands after a verb, as a determiner does.
    Object,
    Subject,
    Relative,
    Modal,
    Auxiliary,
    To,
    Preposition,
    Conjunction,
    Adverb,
    /// Any other word that is no part of a noun phrase.
    Function,
    Punctuation,
    Verb,
    NounOrVerb,
    Noun,
    Adjective,
    /// The past form of a word that is only a verb.
    Past,
    /// Any other word in "-ed".
    Participle,
    /// The "-ing" form of a word that is only a verb.
    Progressive,
    /// Any other word in "-ing".
    Gerund,
}

impl Class {
    /// Whether words of it carry meaning rather than grammar.
    pub fn is_open(self) -> bool {
        use Class::*;
        matches!(self, Verb | NounOrVerb | Noun | Adjective | Past | Participle | Progressive | Gerund)
    }
}

pub static CALENDAR: WordList = WordList::new(
    "january|february|march|april|may|june|july|august|september|october|november|december|monday|tuesday|wednesday|\
     thursday|friday|saturday|sunday",
);

#[derive(Clone, Copy, Default)]
struct Entry {
    class: Option<Class>,
    vague: bool,
    filler: bool,
}

static WORDS: LazyLock<FxHashMap<&'static str, Entry>> = LazyLock::new(|| {
    let mut words: FxHashMap<_, Entry> = FxHashMap::default();
    let mut list = "";
    for line in include_str!("english.txt").lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            list = line.trim_matches(['[', ']']);
            continue;
        }
        for word in line.split_whitespace() {
            let entry = words.entry(word).or_default();
            entry.class = entry.class.or(class_named(list));
            entry.vague |= list == "vague";
            entry.filler |= list == "filler";
        }
    }
    words
});

fn class_named(name: &str) -> Option<Class> {
    Some(match name {
        "determiner" => Class::Determiner,
        "object" => Class::Object,
        "subject" => Class::Subject,
        "relative" => Class::Relative,
        "modal" => Class::Modal,
        "auxiliary" => Class::Auxiliary,
        "to" => Class::To,
        "preposition" => Class::Preposition,
        "conjunction" => Class::Conjunction,
        "adverb" => Class::Adverb,
        "function" => Class::Function,
        "verb" => Class::Verb,
        "past" => Class::Past,
        "noun-or-verb" => Class::NounOrVerb,
        "adjective" => Class::Adjective,
        "noun" => Class::Noun,
        _ => return None,
    })
}

/// A word on its own, before its neighbours are heard.
#[derive(Debug, Clone, Copy)]
pub struct Lexeme {
    pub class: Class,
    /// It ends like a plural, or like a verb after "it".
    pub plural: bool,
    pub capitalized: bool,
    /// A noun that names no subject, such as "thing".
    pub vague: bool,
    /// A modifier that adds nothing to a subject, such as "important".
    pub filler: bool,
}

impl Lexeme {
    pub const PUNCTUATION: Self =
        Self { class: Class::Punctuation, plural: false, capitalized: false, vague: false, filler: false };

    pub fn of(word: &str) -> Self {
        let lower = word.to_lowercase().replace('’', "'");
        let listed = entry(&lower);
        let plural = is_plural(&lower);
        let acronym = word.len() > 1 && !word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
        // A shouted "THE" is no acronym, but "US" and "IT" are.
        let named = acronym && (listed.class.is_none() || matches!(word, "US" | "IT" | "WHO")) && !lower.contains('\'');
        Self {
            class: match listed.class {
                _ if named => Class::Noun,
                // "Mr" and "Li" are words, but "th" is a slip of the tongue.
                None if word.len() == 2 && word == lower => Class::Function,
                _ => classify(&lower),
            },
            plural,
            capitalized: word.starts_with(char::is_uppercase),
            vague: listed.vague || (plural && stems(&lower, "s").any(|stem| entry(&stem).vague)),
            filler: listed.filler,
        }
    }
}

fn entry(word: &str) -> Entry {
    WORDS.get(word).copied().unwrap_or_default()
}

fn is_plural(word: &str) -> bool {
    word.len() > 3 && word.ends_with('s') && !["ss", "us", "is", "ics", "'s"].iter().any(|end| word.ends_with(end))
}

fn classify(word: &str) -> Class {
    if let Some(class) = entry(word).class {
        return class;
    }
    if word.len() == 1 || !word.contains(char::is_alphabetic) {
        return Class::Function;
    }
    if let Some((_, last)) = word.rsplit_once('-') {
        let modifies = match classify(last) {
            Class::Adjective | Class::Past | Class::Participle => true,
            _ => matches!(last, "like" | "term" | "range" | "scale" | "level" | "order" | "old"),
        };
        return if modifies { Class::Adjective } else { Class::Noun };
    }
    if let Some((base, clitic)) = word.split_once('\'') {
        return match (entry(base).class, clitic) {
            (Some(Class::Subject | Class::Relative | Class::Function | Class::Object | Class::Adverb), "ll" | "d") => {
                Class::Modal
            }
            (Some(Class::Subject | Class::Relative | Class::Function | Class::Object | Class::Adverb), _)
            | (_, "t" | "ll" | "ve" | "re" | "d") => Class::Auxiliary,
            (_, "s") => Class::Determiner,
            _ => Class::Noun,
        };
    }
    let ends = |ending: &str| word.len() > ending.len() + 1 && word.len() > 4 && word.ends_with(ending);
    let only_verb = |ending| verb_class(word, ending) == Some(Class::Verb);
    if ends("ly") {
        Class::Adverb
    } else if word.len() > 3 && word.ends_with("ed") {
        if only_verb("ed") { Class::Past } else { Class::Participle }
    } else if ends("ing") {
        if only_verb("ing") { Class::Progressive } else { Class::Gerund }
    } else if is_plural(word) {
        verb_class(word, "s").unwrap_or(Class::Noun)
    } else if ["al", "ive", "ous", "able", "ible", "ic", "ful", "less", "ular"].into_iter().any(ends) {
        Class::Adjective
    } else {
        class_by_verb_ending(word).unwrap_or(Class::Noun)
    }
}

fn class_by_verb_ending(word: &str) -> Option<Class> {
    match word.get(word.len().saturating_sub(3)..).filter(|_| word.len() > 5)? {
        "ize" | "ify" => Some(Class::Verb),
        "ate" => Some(Class::NounOrVerb),
        _ => None,
    }
}

/// The class of the verb that `word` inflects, if it inflects one.
fn verb_class(word: &str, ending: &str) -> Option<Class> {
    stems(word, ending).find_map(|stem| match entry(&stem).class {
        None => class_by_verb_ending(&stem),
        class => class.filter(|class| matches!(class, Class::Verb | Class::NounOrVerb)),
    })
}

/// What `word` may have been before `ending` was added: "making" gives "make", "tried" gives "try".
fn stems(word: &str, ending: &str) -> impl Iterator<Item = String> {
    let stem = word.strip_suffix(ending).unwrap_or(word);
    let stems = if ending == "s" {
        let sibilant = stem.strip_suffix('e').filter(|base| base.ends_with(['s', 'h', 'x', 'o']));
        [Some(stem.to_owned()), sibilant.map(str::to_owned), stem.strip_suffix("ie").map(|base| format!("{base}y"))]
    } else {
        let mut letters = stem.chars();
        let last = letters.next_back();
        let base = letters.as_str();
        let respelt = match last {
            Some('i') => Some(format!("{base}y")),
            Some(last) if base.ends_with(last) => Some(base.to_owned()),
            _ => None,
        };
        [Some(format!("{stem}e")), Some(stem.to_owned()), respelt]
    };
    stems.into_iter().flatten()
}
