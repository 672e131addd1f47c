//! What a heading or a lead-in says that the text below it is.

use crate::analysis::phrasebook::{Phrasebook, plain_words};
use crate::document::Language;

/// A longer heading only mentions these words.
const MAX_WORDS: usize = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    Recommendations,
    Obligations,
    Actions,
    Decisions,
    Failures,
    Insights,
    Definitions,
    /// Things to have at hand, which are no steps.
    Materials,
    Steps,
}

const PHRASES: &[(Promise, &str)] = &[
    (
        Promise::Recommendations,
        "^recommendation*|~recommendations|tips|best practices|guidelines|advice|matter for congressional|\
         matters for congressional",
    ),
    (Promise::Obligations, "duties|obligations|responsibilities"),
    (Promise::Actions, "action items|action points|^actions|^next steps|^to do|^todo*|^follow up*|^corrective actions"),
    (Promise::Decisions, "^decision|^decisions|~decisions|^resolutions|^agreed|^resolved"),
    (
        Promise::Failures,
        "mistakes|pitfalls|anti patterns|antipatterns|what went wrong|^root cause*|^known issues|^gotchas",
    ),
    (Promise::Insights, "lessons|takeaways|what we learned|what i learned|^insights|key insights"),
    (Promise::Definitions, "glossary|definitions|terminology|key terms|key concepts|defined terms"),
    (Promise::Materials, "you'll need|you will need|you need|ingredients|materials|prerequisites|supplies|equipment"),
    (
        Promise::Steps,
        "steps|procedure|process|how to|how it works|instructions|directions|lifecycle|life cycle|workflow|stages|\
         phases|in order|in this order|sequence|^method|installation|getting started|setup|quick start|quickstart",
    ),
];

pub struct Promises(Phrasebook<Promise>);

impl Promises {
    pub fn new(language: Language) -> Self {
        Self(Phrasebook::new(language, PHRASES))
    }

    pub fn of_heading(&self, heading: &str) -> Option<Promise> {
        self.of_lead_in(heading).filter(|_| heading.split(' ').count() <= MAX_WORDS)
    }

    pub fn of_lead_in(&self, text: &str) -> Option<Promise> {
        let words = plain_words(text.trim_start_matches(|c: char| !c.is_alphabetic()));
        // "To do so, follow these steps" is no to-do list.
        let words =
            ["so", "this", "that", "it"].iter().fold(words, |words, it| words.replace(&format!("^ to do {it} "), "^ "));
        self.0.find(&words).map(|found| found.0).min_by_key(|&promise| promise as u8)
    }
}
