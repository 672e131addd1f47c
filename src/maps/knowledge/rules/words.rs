//! The English words that the rules test for.

use crate::analysis::phrases::{CALENDAR, Class};
pub use crate::analysis::phrases::{TASKS, class, is_adverb, is_imperative};
use crate::document::WordList;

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

/// April, May, June and August may well be people.
pub fn is_date(word: &str) -> bool {
    match word.to_lowercase().as_str() {
        "april" | "may" | "june" | "august" => false,
        lower => matches!(lower, "today" | "tomorrow") || CALENDAR.contains(lower),
    }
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
