//! English noun phrases: adjectives and nouns that end in a noun, told from verbs by their neighbours.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lexicon::{Class, Lexeme};
use super::{Extent, Span, Token};

const MAX_WORDS: usize = 5;
/// Bounds the memory that a text of nothing but new words can take.
const MAX_REMEMBERED_WORDS: usize = 100_000;

#[derive(Default)]
pub struct English {
    known: FxHashMap<Box<str>, Lexeme>,
}

impl English {
    /// In `spoken` text, a name set off by commas is someone addressed, not a subject.
    pub fn spans(&mut self, text: &str, tokens: &[Token], spoken: bool) -> Vec<Span> {
        let mut words: Vec<Lexeme> = tokens.iter().map(|token| self.lexeme(&text[token.bytes.clone()])).collect();
        // Inside a sentence, a capital marks a name, whatever the word looks like.
        for at in 0..words.len() {
            let opens = !tokens[at].joined && !words.get(at + 1).is_some_and(|next| next.capitalized);
            let word = &mut words[at];
            if word.capitalized && at > 0 && !opens && word.class.is_open() {
                word.class = Class::Noun;
                word.plural = false;
                word.filler = false;
            }
        }
        let tags = tag(&words, tokens);
        let mut spans = Vec::new();
        let mut previous: Option<Range<usize>> = None;
        for run in runs(&words, &tags, tokens) {
            let set_off = !tokens[run.start].joined && !tokens.get(run.end).is_some_and(|next| next.joined);
            if spoken && set_off && words[run.end - 1].capitalized {
                continue;
            }
            let span = |range: Range<usize>, extent| {
                let before = range.start.checked_sub(1).filter(|_| tokens[range.start].joined);
                let introduced = before.is_some_and(|at| matches!(tags[at], Class::Preposition | Class::Determiner));
                let governs = tokens.get(range.end).is_some_and(|next| &text[next.bytes.clone()] == "of");
                let (own, head) = (&words[range.clone()], words[range.end - 1]);
                let is_action =
                    own.len() == 1 && matches!(head.class, Class::Gerund | Class::Progressive | Class::Verb);
                let vagueness = u8::from(head.vague || is_action) + u8::from(own.iter().all(is_empty_word));
                Span { tokens: range, extent, introduced, governs, vagueness }
            };
            if run.len() <= MAX_WORDS {
                spans.push(span(run.clone(), Extent::Whole));
            }
            for start in (run.start + 1).max(run.end.saturating_sub(MAX_WORDS))..run.end.saturating_sub(1) {
                let bare = tags[run.start..start].iter().all(|&tag| tag == Class::Adjective);
                spans.push(span(start..run.end, if bare { Extent::Unmodified } else { Extent::Part }));
            }
            if (3..=MAX_WORDS).contains(&run.len()) && tags[run.end - 2] == Class::Noun {
                spans.push(span(run.start..run.end - 1, Extent::Part));
            }
            if let Some(head) = previous.filter(|head| head.end + 1 == run.start && run.end - head.start <= MAX_WORDS) {
                let linked = tokens[head.end].joined && tokens[run.start].joined;
                if linked && &text[tokens[head.end].bytes.clone()] == "of" && !words[head.end - 1].vague {
                    spans.push(span(head.start..run.end, Extent::Linked));
                }
            }
            previous = Some(run);
        }
        spans
    }

    fn lexeme(&mut self, word: &str) -> Lexeme {
        self.known.get(word).copied().unwrap_or_else(|| {
            let lexeme = Lexeme::of(word);
            if self.known.len() < MAX_REMEMBERED_WORDS {
                self.known.insert(word.into(), lexeme);
            }
            lexeme
        })
    }
}

fn is_empty_word(word: &Lexeme) -> bool {
    word.vague || word.filler
}

/// Settles each content word as a noun, an adjective or a verb, from left to right.
fn tag(words: &[Lexeme], tokens: &[Token]) -> Vec<Class> {
    use Class::*;
    let mut tags = Vec::with_capacity(words.len());
    let (mut previous, mut has_verb) = (Punctuation, false);
    for (at, word) in words.iter().enumerate() {
        if !tokens[at].joined {
            previous = Punctuation;
        }
        let next = if tokens.get(at + 1).is_some_and(|next| next.joined) { words[at + 1] } else { Lexeme::PUNCTUATION };
        let after_noun = previous == Noun;
        let after_plural = after_noun && words[at - 1].plural;
        let after_subject = matches!(previous, Subject | Modal);
        let in_phrase = matches!(previous, Determiner | Adjective);
        let takes_object = matches!(next.class, Determiner | Object);
        let takes_phrase = next.class.is_open() && !matches!(next.class, Verb | Past | Participle);
        let verb_if = |verb: bool| if verb { Verb } else { Noun };
        let tag = match word.class {
            Noun if word.capitalized => Noun,
            Noun => {
                let agrees = after_noun && after_plural != word.plural && !has_verb;
                verb_if(after_subject || (takes_object && (agrees || matches!(previous, To | Relative))))
            }
            Verb => verb_if(!in_phrase || takes_object),
            NounOrVerb if in_phrase || previous == Preposition => Noun,
            NounOrVerb if after_subject || takes_object || after_plural => Verb,
            NounOrVerb => verb_if(match previous {
                To | Relative | Adverb => true,
                Noun if words[at - 1].capitalized && !has_verb && matches!(next.class, Preposition | To | Adverb) => {
                    true
                }
                Noun => word.plural && (takes_phrase || matches!(next.class, Relative | Function | Subject)),
                Punctuation | Conjunction => word.plural && takes_phrase,
                _ => false,
            }),
            Past | Participle => {
                let opens =
                    word.class == Participle && !next.capitalized && matches!(previous, Punctuation | Conjunction | To);
                let modifies = in_phrase || opens || matches!(previous, Preposition | Verb | Function);
                if modifies && next.class.is_open() { Adjective } else { Verb }
            }
            Gerund => verb_if(
                takes_object
                    || after_plural
                    || after_subject
                    || previous == Auxiliary
                    || (!in_phrase && matches!(next.class, Adjective | Function | Adverb | To)),
            ),
            Progressive => {
                let compounds = after_noun
                    && !after_plural
                    && !next.capitalized
                    && matches!(next.class, Noun | NounOrVerb | Punctuation);
                verb_if(takes_object || !(in_phrase || compounds))
            }
            class => class,
        };
        tags.push(tag);
        has_verb |= matches!(tag, Verb | Modal | Auxiliary);
        // "We also use" reads as "we use".
        if tag != Adverb || !matches!(previous, Subject | Modal | Auxiliary | To | Relative) {
            previous = tag;
        }
    }
    tags
}

/// The longest noun phrases, without leading fillers.
fn runs(words: &[Lexeme], tags: &[Class], tokens: &[Token]) -> Vec<Range<usize>> {
    let nominal = |at: usize| matches!(tags[at], Class::Noun | Class::Adjective);
    let closes = |at: usize| tags[at] == Class::Noun && words[at].plural;
    let mut runs = Vec::new();
    let mut at = 0;
    while at < tags.len() {
        let start = at;
        at += 1;
        if !nominal(start) {
            continue;
        }
        while at < tags.len() && nominal(at) && tokens[at].joined && !closes(at - 1) {
            at += 1;
        }
        if let Some(last) = (start..at).rfind(|&word| tags[word] == Class::Noun) {
            runs.push((start..last).find(|&word| !words[word].filler).unwrap_or(last)..last + 1);
        }
    }
    runs
}
