//! Tells an English instruction from a statement.

use super::{Class, Lexeme};
use crate::document::WordList;

/// Verbs that give someone something to do.
pub static TASKS: WordList = WordList::new(
    "add|address|analyse|analyze|announce|appoint|arrange|ask|assess|book|brief|build|buy|call|cancel|chase|check|\
     circulate|collect|compile|complete|conduct|confirm|contact|coordinate|create|deliver|deploy|design|develop|\
     distribute|do|document|draft|email|establish|evaluate|file|finalise|finalize|find|finish|fix|follow|forward|\
     handle|hire|identify|implement|inform|install|interview|investigate|invite|issue|launch|lead|look|mail|meet|\
     merge|migrate|negotiate|notify|order|organise|organize|patch|phone|ping|post|prepare|present|publish|\
     raise|reach|release|remove|renew|report|research|review|revise|rewrite|run|schedule|send|set|share|ship|sign|\
     sort|submit|take|talk|test|update|upgrade|upload|verify|work|write",
);
/// Verbs of instructions that the general lexicon takes for nouns.
static INSTRUCTIONS: WordList = WordList::new(
    "aggregate|attach|bake|blend|boil|browse|chill|chop|clean|clear|click|clone|configure|cook|cool|copy|delete|dig|\
     disable|disconnect|double-click|download|drag|drain|dry|edit|flip|fold|fry|grease|heat|increment|keep|knead|lift|\
     loosen|load|locate|lock|log|make|melt|mix|mount|navigate|paste|peel|plug|pour|preheat|print|put|read|reboot|reset|\
     restart|restore|right-click|rinse|roll|rotate|save|scan|scroll|season|select|serve|shut|simmer|slice|slide|soak|\
     sprinkle|stir|tap|tighten|try|type|unplug|unscrew|wait|wash|water|whisk|wipe|wrap",
);
/// These address the reader without advising anything.
static ASIDES: WordList = WordList::new(
    "let|see|assume|suppose|imagine|note|notice|recall|thank|say|look|think|feel|enjoy|believe|hope|guess|mean|do|\
     subscribe|welcome|love|live|need",
);
static ADVERBS: WordList = WordList::new(
    "not|never|also|then|now|first|next|finally|always|only|just|still|please|instead|therefore|thus|however|either|\
     both|and|so|um|uh|okay|ok|well|second|third|further|,",
);

pub fn class(word: &str) -> Class {
    Lexeme::of(word).class
}

pub fn is_adverb(word: &str) -> bool {
    ADVERBS.contains(word) || (word.ends_with("ly") && class(word) == Class::Adverb)
}

/// Whether a clause, as lower-case words, tells the reader to do something.
pub fn is_imperative<'a>(clause: impl Iterator<Item = &'a str>) -> bool {
    let mut words = clause.skip_while(|word| is_adverb(word));
    let (Some(verb), Some(next)) = (words.next(), words.next()) else { return false };
    if verb == "don't" || matches!((verb, next), ("do", "not") | ("be", "sure" | "careful" | "aware")) {
        return true;
    }
    let lexeme = Lexeme::of(verb);
    let may_be_noun = lexeme.class == Class::NounOrVerb || INSTRUCTIONS.contains(verb) || TASKS.contains(verb);
    if lexeme.plural || ASIDES.contains(verb) || !(may_be_noun || lexeme.class == Class::Verb) {
        return false;
    }
    match class(next) {
        Class::Determiner | Class::Object => true,
        Class::Auxiliary | Class::Modal | Class::Past => false,
        _ if next == "of" || next == "," => false,
        _ if lexeme.class == Class::Verb || matches!(next, "it" | "sure" | "out" | "up" | "down" | "off") => true,
        // "Record keeping is hard" has a verb of its own.
        _ => {
            let ends = |word: &&str| matches!(*word, "that" | "if" | "when" | "until" | "which" | "before" | "so");
            let is_verb = |word: &str| match Lexeme::of(word) {
                Lexeme { class: Class::Verb, plural, .. } => plural,
                Lexeme { class, .. } => matches!(class, Class::Auxiliary | Class::Modal | Class::Past),
            };
            let agrees = Lexeme::of(next).plural && matches!(class(next), Class::Verb);
            !agrees && class(next) != Class::Participle && !words.take_while(|word| !ends(word)).any(is_verb)
        }
    }
}
