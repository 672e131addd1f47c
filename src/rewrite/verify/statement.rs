//! A sentence as the checks see it: names, figures and words, in clauses.

use std::rc::Rc;

use super::english::among;
use super::figures::Figure;
use super::frame::Frame;
use super::measures::Measure;
use crate::analysis::phrases::Class;
use crate::simd::dot;
use crate::summary::Doubt;

/// Bounds the work on a sentence that never ends.
pub const MOST_WORDS: usize = 200;
/// Words whose vectors are less alike than this have nothing to do with each other.
const UNRELATED: f32 = 0.2;
/// Words whose vectors are this alike can stand for each other.
const SYNONYMOUS: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Function,
    Content,
    Name,
    Figure(Figure),
}

/// A word, or all the words of a name or a figure.
#[derive(Debug, Clone)]
pub struct Token {
    pub text: String,
    pub lower: String,
    /// One a word. Those of a name leave out titles.
    pub stems: Vec<String>,
    pub kind: Kind,
    pub class: Class,
    /// Empty, unless it is a figure.
    pub measure: Measure,
    /// It opens the sentence, so its capital may not mark a name.
    pub may_be_common: bool,
    /// The document has all of its words somewhere.
    pub is_known: bool,
    pub is_possessive: bool,
    /// No punctuation stands before it.
    pub is_joined: bool,
    pub clause: usize,
    /// Rare words weigh more.
    pub weight: f32,
    pub vector: Option<Rc<[f32]>>,
}

impl Token {
    pub fn stem(&self) -> &str {
        self.stems.last().map_or("", String::as_str)
    }

    pub fn is(&self, words: &str) -> bool {
        among(&self.lower, words)
    }

    /// It carries meaning, and is neither a sure name nor a figure.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Content || self.may_be_common
    }

    pub fn figure(&self) -> Option<&Figure> {
        if let Kind::Figure(figure) = &self.kind { Some(figure) } else { None }
    }

    /// Whether it is the source's word, figure or name, in full or in part.
    pub fn restates(&self, source: &Self) -> bool {
        match (self.figure(), source.figure()) {
            (Some(written), Some(exact)) => written.restates(exact),
            (None, None) => {
                let within = |a: &Self, b: &Self| a.stems.iter().all(|stem| b.stems.contains(stem));
                let names = self.kind == Kind::Name && source.kind == Kind::Name;
                within(self, source)
                    || within(source, self)
                    || (names && (self.derives_from(source) || source.derives_from(self)))
            }
            _ => false,
        }
    }

    /// "WHO" from "World Health Organization", "Norwegian" from "Norway".
    fn derives_from(&self, name: &Self) -> bool {
        let initials: String = name.text.split(' ').filter_map(|word| word.chars().next()).collect();
        let is_adjective = ["an", "ese", "ish"].iter().any(|ending| self.lower.ends_with(ending));
        let opens_alike = self.lower.chars().take(3).eq(name.lower.chars().take(3));
        (initials.len() > 1 && initials == self.text) || (is_adjective && opens_alike && self.cosine(name) > SYNONYMOUS)
    }

    fn cosine(&self, other: &Self) -> f32 {
        self.vector.as_ref().zip(other.vector.as_ref()).map_or(0.0, |(a, b)| dot(a, b))
    }

    /// From 0 to 1. No other word stands for a name or a figure.
    pub fn likeness(&self, source: &Self) -> f32 {
        if self.kind == Kind::Function || source.kind == Kind::Function {
            0.0
        } else if self.restates(source) {
            1.0
        } else if self.is_word() && source.is_word() {
            ((self.cosine(source) - UNRELATED) / (SYNONYMOUS - UNRELATED)).clamp(0.0, 0.95)
        } else {
            0.0
        }
    }
}

pub struct Statement {
    pub text: String,
    pub tokens: Vec<Token>,
    /// Only its first [`MOST_WORDS`] were read.
    pub is_cut: bool,
    /// How many tokens at its start name its speaker or its subject, or turn it round, and are not its own.
    pub attribution: usize,
    pub frame: Option<Frame>,
    pub doubt: Option<Doubt>,
}

impl Statement {
    /// Whether the two differ in nothing but case and punctuation.
    pub fn has_words_of(&self, other: &Self) -> bool {
        let own = self.tokens[self.attribution..].iter().map(|token| (&token.lower, token.measure));
        !self.is_cut && own.eq(other.tokens.iter().map(|token| (&token.lower, token.measure)))
    }

    /// How near its nearest word comes to `token`.
    pub fn holds(&self, token: &Token) -> f32 {
        self.tokens.iter().map(|own| token.likeness(own)).fold(0.0, f32::max)
    }

    /// The tokens that carry meaning in the clause of the one at `at`, with their places.
    pub fn clause_of(&self, at: usize) -> impl Iterator<Item = (usize, &Token)> {
        let clause = self.tokens[at].clause;
        self.tokens.iter().enumerate().filter(move |(_, token)| token.clause == clause && token.kind != Kind::Function)
    }
}

/// A token in its sentence.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub statement: &'a Statement,
    pub at: usize,
}

impl<'a> Mention<'a> {
    pub fn all(statement: &'a Statement) -> impl Iterator<Item = Self> + Clone {
        (0..statement.tokens.len()).map(move |at| Self { statement, at })
    }

    pub fn token(self) -> &'a Token {
        &self.statement.tokens[self.at]
    }

    /// The token that follows, unless punctuation comes first.
    pub fn next(self) -> Option<&'a Token> {
        self.statement.tokens.get(self.at + 1).filter(|next| next.is_joined)
    }
}
