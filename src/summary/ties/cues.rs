//! The stock phrases by which a sentence shows that it leans on, takes back or settles another.

use std::cell::Cell;
use std::ops::Range;

use super::{english, languages};
use crate::analysis::phrasebook::{self, Phrasebook};
use crate::document::{Document, SentenceId, TextKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A pronoun or demonstrative whose meaning lies in an earlier sentence.
    Refers,
    /// Of those, "he" and "she", which go on meaning one person from sentence to sentence.
    Person,
    /// As `Refers`, unless a name comes before it: "In 1990, he".
    RefersUnlessNamed,
    /// It only seems to refer: "this report", "these days".
    Stands,
    /// "The group", "the deal": in a news story, what its first sentence named.
    Recalls,
    /// The "it" that may be a mere placeholder, and the words that show it to be one: "it is likely".
    It,
    Impersonal,
    /// It draws on the sentence before: "therefore", "for example".
    Follows,
    /// It merely goes on: "moreover".
    Adds,
    /// "However", and the milder "but".
    Contrasts,
    But,
    /// It says that what came before is false, or has exceptions.
    Refutes,
    /// It says that something is false.
    Denies,
    /// It reports what is believed, claimed or was once expected.
    Belief,
    /// It reports what is known now.
    Update,
    Negates,
    Proposes,
    /// It says what will be.
    Commits,
    Decides,
    /// It gives something up, or puts something else in its place.
    Drops,
    /// As `Drops`, in words that mean so outside a meeting too.
    Revokes,
    /// It holds a day or a month, which counts as a figure.
    Date,
    Hedges,
    Agrees,
    Objects,
    GivesReason,
    /// In minutes: a motion, who backed it, and the bare words that say how it ended.
    Moves,
    Seconds,
    Verdict,
    /// As a verdict, it says that nothing comes of the motion.
    Fails,
    /// After "it" or "this", it takes back what was just said.
    Undoes,
    /// It reports what is not so.
    Disowns,
    /// It makes sense only after its question: "Yes, for a month."
    Replies,
    /// It sets a condition or an exception.
    Limits,
    /// It speaks of what was just said, and with `Surveys` of all of the paragraph or list before it.
    Resumes,
    Surveys,
    /// As a heading, it says that what follows is false, gone, forbidden or yet to come; or that some of it is not.
    Reverses,
    Affirms,
    /// Over a list, it says that the entries are not to be done.
    Bans,
    /// It speaks of a figure or a slide, or runs the meeting, and tells a summary's reader nothing.
    Aside,
}

/// In the notation of [`Phrasebook::new`].
pub type Phrases = &'static [(Cue, &'static str)];

#[derive(Debug, Clone, Copy, Default)]
pub struct CueSet(u64);

impl CueSet {
    const UNREAD: Self = Self(u64::MAX);

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u64) != 0
    }

    pub fn has_any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }
}

pub struct Cues {
    phrasebook: Phrasebook<Cue>,
    found: Vec<Cell<CueSet>>,
}

impl Cues {
    pub fn new(document: &Document) -> Self {
        let code = document.language.code();
        let phrases = if code == "en" { english::PHRASES } else { languages::phrases(code) };
        let found = vec![Cell::new(CueSet::UNREAD); document.sentences.len()];
        Self { phrasebook: Phrasebook::new(document.language, phrases), found }
    }

    pub fn of(&self, document: &Document, id: SentenceId) -> CueSet {
        if self.found[id].get().0 == CueSet::UNREAD.0 {
            let words = plain_words(document, id);
            self.found[id].set(CueSet(self.find(&words).fold(0, |set, (cue, _)| set | 1 << cue as u64)));
        }
        self.found[id].get()
    }

    /// Each cue in a sentence's [`plain_words`], with its place.
    pub fn find<'a>(&'a self, words: &'a str) -> impl Iterator<Item = (Cue, Range<usize>)> + 'a {
        self.phrasebook.find(words)
    }
}

/// The sentence as the phrasebook reads it, and in speech without its opening hesitations. A `$` marks its end.
pub fn plain_words(document: &Document, id: SentenceId) -> String {
    let mut words = phrasebook::plain_words(&document.clean_text(id));
    if document.kind == TextKind::Conversation && document.language.is_english() {
        let hesitation = words[2..].split(' ').take_while(|word| english::HESITATIONS.contains(word));
        let length: usize = hesitation.map(|word| word.len() + 1).sum();
        words.replace_range(2..2 + length, "");
    }
    words + "$ "
}
