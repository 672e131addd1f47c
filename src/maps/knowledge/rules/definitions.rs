//! Sentences that say what a term means.

use std::sync::LazyLock;

use regex::Regex;

use super::line::Line;
use super::pattern;
use super::words::{PRONOUNS, class, is_adverb};
use crate::analysis::phrases::{Class, Lexeme};
use crate::document::WordList;

const MAX_NAME_WORDS: usize = 6;
/// The kinds of thing that a definition says its term is.
static GENERA: WordList = WordList::new(
    "process|practice|procedure|method|technique|approach|system|framework|tool|library|program|programme|service|\
     platform|protocol|language|format|standard|model|algorithm|measure|metric|index|rate|ratio|amount|number|time|\
     ability|capacity|study|science|branch|field|task|term|type|kind|form|class|set|collection|group|unit|device|\
     machine|disease|disorder|condition|syndrome|substance|protein|molecule|organism|organization|organisation|agency|\
     document|contract|agreement|tax|fee|mechanism|structure|function|component|interface|application|network|database|\
     theory|principle|property|state|person|extension|browser|software|act|technology|mixture|phenomenon|period",
);
/// With these, "X is a …" passes a judgement instead.
static OPINIONS: WordList = WordList::new(
    "important|key|major|good|great|bad|poor|critical|crucial|significant|essential|vital|expensive|best|better|worse|\
     only|main|most|more|very|quite|useful|powerful|big|huge|serious|difficult|challenging|promising|first|last|next|\
     same|little|bit|result|example|problem|challenge|priority|part|step|lot|matter|reason|primary|top|leading|wonderful",
);
/// Before a colon, these label a remark and are no terms.
static LABELS: WordList = WordList::new(
    "note|notes|warning|caution|tip|example|source|sources|important|update|question|answer|result|results|summary|\
     action|decision|problem|solution|reason|first|second|third|photo|image|goal|purpose|objective|conclusion|background",
);

/// The patterns in which the first group that matches is the term.
static EXPLICIT: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#"["“‘']([^"“”]{1,60}?),?["”’']"#;
    let means = r"(?:shall mean|means|(?:shall )?refers? to|(?:is|are) defined (?:here )?(?:as|to be)|stands for|denotes|has the meaning|is said to be)\b";
    pattern(&format!(
        r"{quoted}(?: \([^)]{{1,40}}\)| [a-z]+){{0,2}},? {means}|\b[Dd]efine[sd]? (?:an? |the term )?(?:{quoted}|([\w -]{{2,50}}?)) as\b|^By ([\w -]{{2,50}}?),? (?:we|I) mean\b|(?:^|, )(?:The term )?([\w ()/-]{{2,70}}?) {means}"
    ))
});
static NAMING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:\b(?:is|are)|,|\() ?(?:(?:also|often|commonly|sometimes|generally|usually) )?(?:called|known as|termed|referred to as) (?:an? |the )?(?:["“]([^"“”]{2,50}?)[,.]?["”]|([\w -]{2,50})(?:[.,;:)]| \())"#,
    )
});
static QUOTED_COPULA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:An? |The )?["“]([\w -]{2,50})["”] (?:is|are) (?:an?|the|any) "#));
static COPULA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([\w .'’/+-]{2,70}?)((?: \([^()]{1,60}\)){0,2}),? (?:is|are) (an?|the) (.{10})"));
static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([\w ()/'’-]{2,60}?)(?::| [–—-]) (\w.{10})"));

/// From the surest down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    Explicit,
    /// "X is a kind of …".
    Genus,
    /// "X is a … that": a definition only if the text goes on to use the term.
    Description,
}

pub struct Definition {
    pub name: String,
    pub abbreviation: Option<String>,
    pub proof: Proof,
}

/// `in_glossary` says that its heading promises definitions.
pub fn definition(line: &Line, in_glossary: bool) -> Option<Definition> {
    if line.asks() {
        return None;
    }
    explicit(line).or_else(|| entry(line, in_glossary)).or_else(|| copula(line)).or_else(|| naming(line))
}

fn explicit(line: &Line) -> Option<Definition> {
    const VERBS: [&str; 6] = [" mean", " refer", " define", " stands for", " denotes", " said to be"];
    if !VERBS.iter().any(|verb| line.words.contains(verb)) {
        return None;
    }
    let found = EXPLICIT.captures(&line.text).filter(|_| !line.words.contains(" not define"))?;
    if let Some(quoted) = found.get(1).or(found.get(2)) {
        return Some(Definition { name: quoted.as_str().to_owned(), abbreviation: None, proof: Proof::Explicit });
    }
    let (name, rest) = (found.iter().skip(3).flatten().next()?.as_str(), &line.text[found.get(0)?.end()..]);
    // "The delay means that we lose" and "by electronic means" define nothing.
    let next = rest.split_whitespace().next().unwrap_or("");
    let is_defining =
        matches!(next, "a" | "an" | "any" | "the") || (next.ends_with("ing") && line.voice.lays_down_rules);
    let implies =
        found[0].ends_with("means") && (!is_defining || (name.starts_with("The ") && !found[0].contains("term")));
    if implies || name.ends_with("ing") && found[0].ends_with("means") && !line.voice.lays_down_rules {
        return None;
    }
    named(name, Proof::Explicit)
}

fn entry(line: &Line, in_glossary: bool) -> Option<Definition> {
    if !in_glossary && !line.text.contains(": A") {
        return None;
    }
    let found = ENTRY.captures(&line.text).filter(|found| !found[2].starts_with("for ex"))?;
    let has_verb = || {
        line.all().take_while(|&word| word != "that").any(|word| matches!(class(word), Class::Auxiliary | Class::Modal))
    };
    let describes = ["A ", "An "].iter().any(|article| found[2].starts_with(article)) && !has_verb();
    let proof = if in_glossary { Proof::Explicit } else { Proof::Description };
    named(&found[1], proof).filter(|_| in_glossary || describes)
}

fn copula(line: &Line) -> Option<Definition> {
    if ![" is a", " is the ", " are a", " are the "].iter().any(|copula| line.words.contains(copula)) {
        return None;
    }
    if let Some(found) = QUOTED_COPULA.captures(&line.text) {
        return named(&found[1], Proof::Explicit);
    }
    let found = COPULA.captures(&line.text)?;
    let complement = line.text[found.get(4)?.start()..].to_lowercase();
    let words: Vec<&str> = complement.split([' ', ',', '.']).filter(|word| !word.is_empty()).take(14).collect();
    let ends_head = |word: &&str| {
        matches!(
            class(word),
            Class::Preposition | Class::Relative | Class::Subject | Class::To | Class::Function | Class::Past
        )
    };
    let head = words.iter().position(ends_head).unwrap_or(words.len());
    if words[..head].iter().any(|word| OPINIONS.contains(word) || word.ends_with("est")) {
        return None;
    }
    let has_genus = words[..head].iter().take(7).any(|word| GENERA.contains(word));
    let is_qualified =
        words.get(head).is_some_and(|word| matches!(*word, "that" | "which" | "where" | "whose" | "for"));
    let subject = &found[1];
    let is_particular =
        subject.starts_with("The ") && !subject[4..].starts_with(char::is_uppercase) && found[2].is_empty();
    let proof = match &found[3] {
        _ if is_particular => return None,
        _ if has_genus && head < words.len() => Proof::Genus,
        "a" | "an" if is_qualified || has_genus || !found[2].is_empty() => Proof::Description,
        _ => return None,
    };
    let first_remark = found[2].split_inclusive(')').next().unwrap_or("");
    named(&format!("{subject}{first_remark}"), proof)
}

fn naming(line: &Line) -> Option<Definition> {
    if ![" called ", " known as ", " termed ", " referred to as "].iter().any(|verb| line.words.contains(verb)) {
        return None;
    }
    let found = NAMING.captures(&line.text)?;
    named(found.get(1).or(found.get(2))?.as_str(), Proof::Genus)
}

/// A line of a glossary that holds nothing but its term.
pub fn headword(line: &Line) -> Option<Definition> {
    let is_term = line.all().count() <= MAX_NAME_WORDS && line.text.ends_with(char::is_alphanumeric);
    is_term.then(|| Definition { name: line.text.clone(), abbreviation: None, proof: Proof::Explicit })
}

/// `phrase` as a term, if it is a plain noun phrase, perhaps with its abbreviation in brackets.
fn named(phrase: &str, proof: Proof) -> Option<Definition> {
    let (name, remark) =
        phrase.split_once(" (").map_or((phrase, ""), |(name, rest)| (name, rest.trim_end_matches(')')));
    let name = ["The ", "the ", "A ", "a ", "An ", "an "]
        .iter()
        .find_map(|article| name.strip_prefix(article))
        .unwrap_or(name)
        .trim();
    let words: Vec<&str> = name.split_whitespace().collect();
    let fits = |(at, word): (usize, &&str)| match Lexeme::of(word).class {
        Class::Noun | Class::NounOrVerb | Class::Adjective | Class::Gerund | Class::Progressive => true,
        Class::Participle | Class::Past | Class::Verb => at + 1 < words.len() || word.starts_with(char::is_uppercase),
        _ => at > 0 && at + 1 < words.len() && matches!(*word, "of" | "and" | "for"),
    };
    let first = words.first()?.to_lowercase();
    let is_empty = PRONOUNS.contains(&first)
        || is_adverb(&first)
        || LABELS.contains(name)
        || words.iter().all(|word| Lexeme::of(word).vague);
    let is_abbreviation = (2..=10).contains(&remark.len())
        && !remark.contains(' ')
        && remark.chars().filter(char::is_ascii_uppercase).count() >= 2;
    (words.len() <= MAX_NAME_WORDS && !is_empty && words.iter().enumerate().all(fits)).then(|| Definition {
        name: name.to_owned(),
        abbreviation: is_abbreviation.then(|| remark.to_owned()),
        proof,
    })
}
