//! Reads sentences into statements, knowing how the document uses each word.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::english::{CLAUSE_OPENERS, FRAMING, TITLES, among, stem};
use super::figures::Figure;
use super::frame::Frame;
use super::measures::{Measure, is_bracketed_sum};
use super::statement::{Kind, MOST_WORDS, Statement, Token};
use crate::Result;
use crate::analysis::exhibits;
use crate::analysis::phrases::{Class, Lexeme};
use crate::document::{Document, Marker, SentenceId, TermId, Word};
use crate::engine::{Job, Pace, Stage};
use crate::summary::Ties;
use crate::summary::relevance::rarity;

const MOST_BYTES: usize = 4000;
/// How many of a word's sentences are read to see whether it is a name.
const USES_READ: usize = 12;
/// Looking for a word in so many sentences is a step of work.
const SCANNED_PER_STEP: usize = 64;
const COMMON_ENDINGS: [&str; 9] = ["tion", "sion", "ment", "ance", "ence", "ship", "ity", "ness", "age"];

#[derive(Clone, Copy, PartialEq)]
enum Casing {
    Lower,
    Capital,
    /// The document has the word only where any word would have a capital.
    Unknown,
}

pub struct Reader<'a> {
    document: &'a Document,
    ties: &'a Ties,
    job: Job<'a>,
    pub pace: Pace<'a>,
    casings: FxHashMap<TermId, Casing>,
    vectors: FxHashMap<String, Option<Rc<[f32]>>>,
    sources: FxHashMap<SentenceId, Rc<Statement>>,
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document, ties: &'a Ties, job: Job<'a>) -> Self {
        let (casings, vectors, sources) = Default::default();
        Self { document, ties, job, pace: job.pace(Stage::Select), casings, vectors, sources }
    }

    pub async fn source(&mut self, id: SentenceId) -> Result<Rc<Statement>> {
        if !self.sources.contains_key(&id) {
            self.pace.steps(self.document.sentences.len() / SCANNED_PER_STEP).await?;
            let document = self.document;
            let mut statement = self.read_in_frame(id).await?;
            statement.doubt = self.ties.doubt(document, id);
            let mut attribution = match &document.block_of(id).speaker {
                Some(speaker) => self.read(&format!("so {speaker} said")).await?.tokens.split_off(1),
                None if statement.frame.is_none() => self.subject_in_heading(id).await?,
                None => Vec::new(),
            };
            if !attribution.is_empty() {
                attribution.iter_mut().for_each(|token| token.weight *= 0.5);
                statement.attribution += attribution.len();
                statement.tokens.iter_mut().for_each(|token| token.clause += 1);
                statement.tokens.splice(..0, attribution);
            }
            self.sources.insert(id, Rc::new(statement));
        }
        Ok(self.sources[&id].clone())
    }

    /// A heading such as "Aero X2" or "Year 4" says whom its sentences are about, so they do not.
    async fn subject_in_heading(&mut self, id: SentenceId) -> Result<Vec<Token>> {
        let document = self.document;
        let section = self.ties.headings_of_answer(document, id).last();
        let Some(title) = section.and_then(|section| document.sections[section].title.as_ref()) else {
            return Ok(Vec::new());
        };
        let tokens = self.read(title).await?.tokens;
        let is_fact = |token: &Token| token.figure().is_some() || (token.kind == Kind::Name && !token.may_be_common);
        // A number in front only counts the sections.
        let names = tokens.iter().any(is_fact) && tokens.first().is_some_and(|first| first.figure().is_none());
        Ok(if names { tokens } else { Vec::new() })
    }

    /// An entry goes on from the words that turn it round, as one clause: "Members must not" "share an account".
    async fn read_in_frame(&mut self, id: SentenceId) -> Result<Statement> {
        let text = exhibits::shown(self.document, id);
        let Some(reversal) = self.ties.reversal(self.document, id) else { return self.read(&text).await };
        let mut statement = self.read(&text[Marker::at(&text).map_or(0, |marker| marker.length)..]).await?;
        // In capitals, "NOT" would pass for a name.
        let is_shouted = !reversal.words.contains(char::is_lowercase);
        let words = if is_shouted { reversal.words.to_lowercase() } else { reversal.words.clone() };
        let tokens = self.read(&words).await?.tokens;
        if reversal.is_certain {
            let clause = tokens.last().map_or(0, |last| last.clause);
            statement.tokens.iter_mut().for_each(|token| token.clause += clause);
            statement.tokens.iter_mut().take(1).for_each(|first| first.is_joined = true);
            statement.tokens.splice(..0, tokens.iter().cloned());
            (statement.attribution, statement.text) = (tokens.len(), format!("{words} {}", statement.text));
        }
        let words = reversal.words.trim_end_matches(':').to_owned();
        Ok(Statement { frame: Some(Frame { words, tokens, is_certain: reversal.is_certain }), ..statement })
    }

    pub async fn read(&mut self, whole: &str) -> Result<Statement> {
        let text = head(whole);
        let mut words = self.document.terms.words(text);
        join_thousands(text, &mut words, self.document.language.is_english());
        join_times(text, &mut words);
        let is_cut = words.len() > MOST_WORDS || text.len() < whole.len();
        words.truncate(MOST_WORDS);
        let lowers: Vec<String> = words
            .iter()
            .map(|word| {
                text[word.bytes.clone()]
                    .to_lowercase()
                    .replace('’', "'")
                    .replace(':', ".")
                    .replace(char::is_whitespace, "")
            })
            .collect();
        let lowers: Vec<&str> = lowers.iter().map(String::as_str).collect();
        let gap = |at: usize| text.get(at.checked_sub(1).map_or(0, |at| words[at].bytes.end)..words[at].bytes.start);
        let is_joined = |at: usize| {
            let follows_title = at > 0 && lowers[at - 1].len() <= 4 && among(lowers[at - 1], TITLES);
            let closes_sum = at > 0 && gap(at) == Some(") ") && is_bracketed_sum(&text[..words[at - 1].bytes.start]);
            at > 0
                && (follows_title
                    || closes_sum
                    || !gap(at).unwrap_or("").contains([',', ';', ':', '(', ')', '—', '.', '!', '?']))
        };
        let joined: Vec<bool> = (0..words.len()).map(is_joined).collect();
        let is_title_case =
            words.iter().all(|word| word.stop || !text[word.bytes.clone()].starts_with(char::is_lowercase));

        let mut tokens: Vec<Token> = Vec::new();
        let (mut at, mut clause) = (0, 0);
        while at < words.len() {
            let figure = Figure::read(&lowers, &joined, at);
            let span = at..at + figure.map_or(1, |(_, length)| length);
            let opens = at == 0 || is_title_case || gap(at).is_some_and(|gap| gap.contains(['"', '“', ':']));
            let mut token = self.token(text, &words[span.clone()], figure.map(|(figure, _)| figure), opens).await?;
            clause += usize::from(at > 0 && (!joined[at] || token.is(CLAUSE_OPENERS)));
            (token.is_joined, token.clause) = (joined[at], clause);
            let next = lowers.get(span.end).filter(|_| joined[span.end]).unwrap_or(&"");
            token.measure = figure.map(|_| Measure::read(&text[..words[at].bytes.start], next)).unwrap_or_default();
            match tokens.last_mut() {
                Some(name) if continues_name(name, &token) => extend_name(name, token),
                _ => tokens.push(token),
            }
            at = span.end;
        }
        Ok(Statement { text: text.to_owned(), tokens, is_cut, attribution: 0, frame: None, doubt: None })
    }

    async fn token(&mut self, text: &str, words: &[Word], figure: Option<Figure>, opens: bool) -> Result<Token> {
        let bytes: Range<usize> = words[0].bytes.start..words[words.len() - 1].bytes.end;
        let (word, full) = (&words[0], &text[bytes]);
        let bare = full.strip_suffix("'s").or(full.strip_suffix("’s")).filter(|_| !word.stop);
        let written = bare.unwrap_or(full);
        let lower = written.to_lowercase().replace('’', "'");
        let Lexeme { class, plural, capitalized, .. } = Lexeme::of(written);
        let casing = word.term.filter(|_| capitalized).map_or(Casing::Unknown, |term| self.casing(term));
        let plural = plural && !lower.ends_with("os") && !lower.ends_with("as");
        let looks_proper = class == Class::Noun && !plural && !COMMON_ENDINGS.iter().any(|end| lower.ends_with(end));
        let is_name = capitalized
            && !among(&lower, TITLES)
            && match (opens, casing) {
                _ if word.stop => !opens && written.len() > 1 && class != Class::Determiner && !lower.contains('\''),
                (false, _) | (_, Casing::Capital) => true,
                (true, Casing::Lower) => false,
                (true, Casing::Unknown) => looks_proper,
            };
        let is_content = !word.stop && (class.is_open() || lower.ends_with("ly") || among(&lower, "said says"));
        let kind = match figure {
            Some(figure) => Kind::Figure(figure),
            None if word.term.is_none() && among(&lower, FRAMING) => Kind::Function,
            None if is_name => Kind::Name,
            None if is_content && !among(&lower, "percent cent mr mrs ms dr") => Kind::Content,
            None => Kind::Function,
        };
        Ok(Token {
            text: written.to_owned(),
            stems: vec![stem(&lower)],
            kind,
            class: if kind == Kind::Name { Class::Noun } else { class },
            may_be_common: kind == Kind::Name && opens && casing == Casing::Unknown,
            is_known: word.stop || word.term.is_some(),
            is_possessive: bare.is_some(),
            measure: Measure::default(),
            is_joined: false,
            clause: 0,
            weight: self.weight(word.term),
            vector: if matches!(kind, Kind::Content | Kind::Name) { self.vector(&lower).await? } else { None },
            lower,
        })
    }

    /// From 0 to 1: a word of one sentence, or of none, weighs 1.
    fn weight(&self, term: Option<TermId>) -> f32 {
        let holders = term.map_or(1, |term| self.document.terms.sentence_frequency(term));
        rarity(self.document, holders) / rarity(self.document, 1)
    }

    async fn vector(&mut self, word: &str) -> Result<Option<Rc<[f32]>>> {
        if !self.vectors.contains_key(word) {
            // Lexical vectors know no kinship.
            let has_kin = self.job.can_encode(self.document);
            let vector = if has_kin { self.job.skim_query(self.document, word).await? } else { None };
            self.vectors.insert(word.to_owned(), vector.map(Rc::from));
        }
        Ok(self.vectors[word].clone())
    }

    fn casing(&mut self, term: TermId) -> Casing {
        let document = self.document;
        *self.casings.entry(term).or_insert_with(|| {
            let mut casing = Casing::Unknown;
            let holders = (0..document.sentences.len()).filter(|&id| document.terms.of(id).contains(&term));
            for id in holders
                .take(document.terms.sentence_frequency(term))
                .filter(|&id| document.is_prose(id))
                .take(USES_READ)
            {
                let text = document.clean_text(id);
                for (at, word) in document.terms.words(head(&text)).into_iter().enumerate() {
                    match word.term == Some(term) {
                        true if text[word.bytes].starts_with(char::is_lowercase) => return Casing::Lower,
                        true if at > 0 => casing = Casing::Capital,
                        _ => {}
                    }
                }
            }
            casing
        })
    }
}

/// Makes one word of "1 250 000". In English, "On May 12 400 people came" is as likely, so more must speak for it.
fn join_thousands(text: &str, words: &mut Vec<Word>, english: bool) {
    let digits = |word: &Word| text[word.bytes.clone()].bytes().take_while(u8::is_ascii_digit).count();
    let goes_on = |pair: &[Word]| {
        let gap = text.get(pair[0].bytes.end..pair[1].bytes.start);
        matches!(gap, Some(" " | "\u{a0}" | "\u{202f}" | "\u{2009}"))
            && digits(&pair[0]) == pair[0].bytes.len()
            && digits(&pair[0]) <= 3
            && digits(&pair[1]) == 3
    };
    let mut at = 0;
    while at + 1 < words.len() {
        let groups = words[at..].windows(2).take_while(|pair| goes_on(pair)).count();
        if groups > 1 || (groups == 1 && (!english || text[words[at + 1].bytes.clone()].starts_with('0'))) {
            let bytes = words[at].bytes.start..words[at + groups].bytes.end;
            words.splice(at..=at + groups, [Word { bytes, stop: false, term: None }]);
        }
        at += 1;
    }
}

/// Makes one word of "7:30", as "7.30" is.
fn join_times(text: &str, words: &mut Vec<Word>) {
    let digits = |word: &Word| text[word.bytes.clone()].bytes().take_while(u8::is_ascii_digit).count();
    words.dedup_by(|minutes, hours| {
        let is_time = text.get(hours.bytes.end..minutes.bytes.start) == Some(":")
            && digits(hours) == hours.bytes.len()
            && digits(minutes) == 2;
        if is_time {
            *hours = Word { bytes: hours.bytes.start..minutes.bytes.end, stop: false, term: None };
        }
        is_time
    });
}

fn continues_name(name: &Token, next: &Token) -> bool {
    name.kind == Kind::Name && next.kind == Kind::Name && next.is_joined && !name.is_possessive
}

fn extend_name(name: &mut Token, next: Token) {
    name.text = format!("{} {}", name.text, next.text);
    name.lower = format!("{} {}", name.lower, next.lower);
    name.stems.extend(next.stems);
    name.is_known &= next.is_known;
    name.is_possessive = next.is_possessive;
    name.may_be_common = false;
}
