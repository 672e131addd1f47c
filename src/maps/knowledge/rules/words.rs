//! The English words that the rules test for.

use crate::analysis::phrases::{Class, Lexeme};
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
pub static ADVERBS: WordList = WordList::new(
    "not|never|also|then|now|first|next|finally|always|only|just|still|please|instead|therefore|thus|however|either|\
     both|and|so|um|uh|okay|ok|well|second|third|further|,",
);
pub static PRONOUNS: WordList = WordList::new(
    "it|this|that|these|those|there|here|which|who|what|he|she|they|i|we|you|one|such|each|both|another|all|some|\
     his|her|their|its|our|my|your",
);
static AGENTS: WordList = WordList::new(
    "you|we|party|staff|agency|agencies|parties|company|companies|department|government|administration|board|committee|\
     council|commission|team|office|court|person|people|individual|student|parent|client|patient|landlord|tenant|\
     applicant|participant|recipient|consultant|president|secretary|chair|official|bank|state|congress|authority|\
     personnel|management|firm|organization|organisation|school|hospital|attorney|counsel|everyone|anyone|agent|\
     resident|guest|nurse|analyst|entity|foundation|ministry|city|airline|operator|doctor|captain|\
     crew|pilot|employee|employer|member|user|customer|contractor|supplier|owner|manager|officer|guardian|minister",
);
/// Things whose names end like a person's.
static NOT_AGENTS: WordList = WordList::new(
    "order|number|matter|letter|paper|water|power|error|factor|floor|door|computer|answer|chapter|quarter|fee|\
     guarantee|transfer|offer|other|either|neither|filter|folder|layer|behavior|parameter|waiver|ledger|register|\
     server|cover|container|header|center|labor|color|for|or|after|under|however|further|never|whether|disclaimer",
);
pub static LAWS: WordList = WordList::new(
    "act|law|laws|rule|rules|regulation|regulations|statute|code|section|policy|policies|agreement|contract|lease|\
     license|licence|directive|order|standard|standards|legislation|guidance|clause|treaty|ordinance",
);
pub static DATES: WordList = WordList::new(
    "monday|tuesday|wednesday|thursday|friday|saturday|sunday|january|february|march|july|september|october|november|\
     december|today|tomorrow",
);

pub fn class(word: &str) -> Class {
    Lexeme::of(word).class
}

pub fn is_adverb(word: &str) -> bool {
    ADVERBS.contains(word) || (word.ends_with("ly") && class(word) == Class::Adverb)
}

pub fn is_participle(word: &str) -> bool {
    matches!(class(word), Class::Past | Class::Participle) || matches!(word, "set" | "put" | "run" | "read")
}

pub fn is_party(word: &str) -> bool {
    AGENTS.contains(word) || word.strip_suffix('s').is_some_and(|singular| AGENTS.contains(singular))
}

/// Whether a noun, in lower case, names someone who can act.
pub fn is_agent(word: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    is_party(word)
        || (["er", "or", "ee", "ician", "ogist", "alist", "man"].iter().any(|ending| singular.ends_with(ending))
            && !NOT_AGENTS.contains(singular))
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
