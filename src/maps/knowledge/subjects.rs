//! Concepts and the topic index: what a text names, where, and together with what.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::headings::Promise;
use super::reader::Reader;
use super::rules::definitions::{self, Definition, Proof};
use super::rules::line::Line;
use super::{Concept, Relation, Topic};
use crate::analysis::phrases::{Phrase, Phrases};
use crate::document::{BlockKind, SentenceId, TermId, TextKind};

const MAX_TOPICS: usize = 120;
const MAX_RELATED: usize = 4;
const RARE_MENTIONS: usize = 12;
const MAX_NAME_TERMS: usize = 6;
/// Bounds the pairs that one sentence can make.
const MAX_SUBJECTS_A_SENTENCE: usize = 12;
/// A sentence of more words loses appeal as the one that stands for a topic.
const HANDY_WORDS: usize = 35;

pub type Defined = (Definition, Range<SentenceId>);

/// The term that a sentence defines, with the sentences that do so.
pub fn defined(reader: &Reader, id: SentenceId, line: &Line) -> Option<Defined> {
    let document = reader.document;
    let block = document.block_of(id);
    let in_glossary = reader.heading_promise(id) == Some(Promise::Definitions) && block.sentences.start == id;
    let has_next = id + 1 < document.sentences.len() && document.is_prose(id + 1);
    let is_headword = in_glossary && has_next && block.sentences.len() == 1;
    if is_headword
        && document.sentences[id + 1].words > document.sentences[id].words
        && let Some(term) = definitions::headword(line)
    {
        return Some((term, id + 1..id + 2));
    }
    let is_loose_talk =
        |found: &Definition| line.voice.kind == TextKind::Conversation && found.proof == Proof::Description;
    let found = definitions::definition(line, in_glossary).filter(|found| !is_loose_talk(found))?;
    // "X means:" goes on in its list.
    let list = has_next.then(|| reader.list_of(id + 1)).flatten().filter(|list| reader.lead_in(list) == Some(id));
    Some((found, id..list.and_then(|list| list.entries.last()).map_or(id + 1, |last| last.end)))
}

struct Subject {
    name: String,
    terms: Vec<TermId>,
    mentions: Vec<SentenceId>,
}

/// `sentences` are those that `phrases` has read.
pub fn subjects(
    reader: &Reader,
    mut defined: Vec<Defined>,
    phrases: &Phrases,
    sentences: &[SentenceId],
) -> (Vec<Concept>, Vec<Topic>) {
    let document = reader.document;
    let terms =
        |name: &str| -> Vec<TermId> { document.terms.words(name).iter().filter_map(|word| word.term).collect() };
    // Each source keeps its surest definition of a term.
    defined.sort_by_key(|(definition, passage)| (definition.proof, passage.start));
    let mut seen = FxHashSet::default();
    defined.retain(|(definition, passage)| {
        seen.insert((document.block_of(passage.start).source, definition.name.to_lowercase()))
    });

    let mut subjects: Vec<Subject> = Vec::new();
    let mut by_terms: FxHashMap<Vec<TermId>, usize> = FxHashMap::default();
    let mut enter = |name: &str, abbreviation: Option<&String>| {
        let subject = *by_terms.entry(terms(name)).or_insert(subjects.len());
        if subject == subjects.len() {
            subjects.push(Subject { name: name.to_owned(), terms: terms(name), mentions: Vec::new() });
        }
        by_terms.extend(abbreviation.map(|short| (terms(short), subject)));
        subject
    };
    let of_definition: Vec<usize> =
        defined.iter().map(|(term, _)| enter(&term.name, term.abbreviation.as_ref())).collect();
    let mut topics: Vec<usize> =
        key_phrases(reader, phrases, sentences).iter().map(|phrase| enter(&phrase.text, None)).collect();
    let named_in = find_mentions(reader, &by_terms, &mut subjects, sentences);

    let mut is_listed = vec![false; subjects.len()];
    let holds = |&(found, &subject): &(&Defined, &usize)| {
        found.0.proof < Proof::Description || subjects[subject].mentions.len() > 2
    };
    let kept: Vec<(&Defined, &usize)> = defined.iter().zip(&of_definition).filter(holds).collect();
    topics.iter().chain(kept.iter().map(|kept| kept.1)).for_each(|&subject| is_listed[subject] = true);
    let mut relations: FxHashMap<usize, Vec<Relation>> = FxHashMap::default();
    let concept = |((definition, passage), &subject): (&Defined, &usize)| {
        let mut chunks = chunks(reader, &subjects[subject]);
        if let Err(place) = chunks.binary_search(&reader.chunk(passage.start)) {
            chunks.insert(place, reader.chunk(passage.start));
        }
        Concept {
            name: definition
                .abbreviation
                .as_ref()
                .map_or_else(|| definition.name.clone(), |short| format!("{} ({short})", definition.name)),
            item: reader.item(passage.clone()),
            mentions: subjects[subject].mentions.len().max(1),
            chunks,
            related: relations
                .entry(subject)
                .or_insert_with(|| related(reader, subject, &subjects, &named_in, &is_listed))
                .clone(),
        }
    };
    let mut concepts: Vec<Concept> = kept.into_iter().map(concept).collect();
    concepts.sort_by_key(|concept| (std::cmp::Reverse(concept.mentions), concept.item.sentence));

    let (mut used, mut entered) = (FxHashSet::default(), FxHashSet::default());
    topics.retain(|&subject| entered.insert(subject));
    let topic = |&subject: &usize| {
        let subject = &subjects[subject];
        let best = best_sentence(reader, &subject.mentions, |id| if used.contains(&id) { -3.0 } else { 0.0 })?;
        used.insert(best);
        let (name, mentions) = (subject.name.clone(), subject.mentions.len());
        Some(Topic { name, item: reader.bare_item(best..best + 1), mentions, chunks: chunks(reader, subject) })
    };
    let mut index: Vec<Topic> = topics.iter().filter_map(topic).collect();
    index.sort_by_cached_key(|topic| topic.name.to_lowercase());
    (concepts, index)
}

/// The phrases worth an entry, best first. Each source of a collection has its share, however short it is.
fn key_phrases<'a>(reader: &Reader, phrases: &'a Phrases, sentences: &[SentenceId]) -> Vec<&'a Phrase> {
    let source = |&id: &SentenceId| reader.document.block_of(id).source;
    let sources: Vec<&[SentenceId]> = sentences.chunk_by(|a, b| source(a) == source(b)).collect();
    let mut chosen: Vec<&Phrase> = Vec::new();
    for own in &sources {
        let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
        own.iter().flat_map(|&id| phrases.of(id)).for_each(|&phrase| *counts.entry(phrase).or_default() += 1);
        let least = 1 + usize::from(own.len() > 12) + usize::from(own.len() > 300) + own.len().min(8_000) / 2_000;
        let score = |(&id, &count): (&usize, &usize)| {
            let phrase = &phrases.all()[id];
            let is_name = phrase.text.starts_with(char::is_uppercase) && count > 2;
            let is_plain = phrase.words == 1 && !is_name;
            let score = 1.5 * phrase.shape()
                + (count as f32).ln() * if is_plain { 0.6 } else { 1.0 }
                + f32::from(is_name && phrase.words == 1);
            let is_doing = phrase.text.split_once("ing ").is_some_and(|(verb, object)| {
                verb.starts_with(char::is_lowercase) && object.starts_with(char::is_uppercase)
            });
            (count >= least && phrase.terms.len() <= MAX_NAME_TERMS && phrase.shape() > -1.7 && !is_doing)
                .then_some((score, id))
        };
        let mut ranked: Vec<(f32, usize)> = counts.iter().filter_map(score).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let share = (2 + 3 * own.len().isqrt() / 2).min((2 * MAX_TOPICS / sources.len()).clamp(1, MAX_TOPICS));
        let start = chosen.len();
        for phrase in ranked.iter().take(4 * share).map(|&(_, id)| &phrases.all()[id]) {
            // "Trustee" adds nothing to "standing trustee" unless it mostly stands alone.
            let repeats = |other: &&Phrase| {
                other.nests(phrase)
                    && (!phrase.is_whole()
                        || (phrase.terms.len() < other.terms.len() && phrase.count < 2 * other.count))
            };
            if chosen.len() - start < share && !chosen[start..].iter().any(repeats) {
                chosen.push(phrase);
            }
        }
    }
    chosen
}

/// Fills in each subject's mentions, and returns each sentence's subjects.
fn find_mentions(
    reader: &Reader,
    by_terms: &FxHashMap<Vec<TermId>, usize>,
    subjects: &mut [Subject],
    sentences: &[SentenceId],
) -> FxHashMap<SentenceId, Vec<usize>> {
    let openers: FxHashSet<TermId> = by_terms.keys().filter_map(|terms| terms.first().copied()).collect();
    let mut named_in: FxHashMap<SentenceId, Vec<usize>> = FxHashMap::default();
    for &id in sentences {
        let terms = reader.document.terms.of(id);
        for start in (0..terms.len()).filter(|&start| openers.contains(&terms[start])) {
            for &subject in
                (start + 1..=terms.len().min(start + MAX_NAME_TERMS)).filter_map(|end| by_terms.get(&terms[start..end]))
            {
                if subjects[subject].mentions.last() != Some(&id) {
                    subjects[subject].mentions.push(id);
                    named_in.entry(id).or_default().push(subject);
                }
            }
        }
    }
    named_in
}

/// The subjects that share most sentences with one, for how common they are.
fn related(
    reader: &Reader,
    subject: usize,
    subjects: &[Subject],
    named_in: &FxHashMap<SentenceId, Vec<usize>>,
    is_listed: &[bool],
) -> Vec<Relation> {
    let own = &subjects[subject];
    let mut shared: FxHashMap<usize, Vec<SentenceId>> = FxHashMap::default();
    for id in &own.mentions {
        let is_apart =
            |other: &&usize| is_listed[**other] && !subjects[**other].terms.iter().any(|term| own.terms.contains(term));
        for &other in named_in[id].iter().take(MAX_SUBJECTS_A_SENTENCE).filter(is_apart) {
            shared.entry(other).or_default().push(*id);
        }
    }
    let strength = |other: usize| shared[&other].len() as f32 / (subjects[other].mentions.len() as f32).sqrt();
    let mut others: Vec<usize> = shared.keys().copied().collect();
    // One sentence in common with what is named everywhere is chance.
    others.retain(|other| shared[other].len() > 1 || subjects[*other].mentions.len() <= RARE_MENTIONS);
    others.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)).then(a.cmp(&b)));
    let relation = |other: &usize| {
        let best = best_sentence(reader, &shared[other], |_| 0.0)?;
        Some(Relation { name: subjects[*other].name.clone(), item: reader.bare_item(best..best + 1) })
    };
    others.iter().take(MAX_RELATED).filter_map(relation).collect()
}

fn best_sentence(reader: &Reader, sentences: &[SentenceId], bonus: impl Fn(SentenceId) -> f32) -> Option<SentenceId> {
    let worth = |id: SentenceId| {
        let excess = reader.document.sentences[id].words.saturating_sub(HANDY_WORDS) as f32;
        let is_scrap = reader.document.block_of(id).kind == BlockKind::ListItem
            || reader.document.sentence_text(id).ends_with(':');
        reader.analysis.salience[id] - 0.04 * excess - 0.7 * f32::from(is_scrap) + bonus(id)
    };
    sentences.iter().copied().reduce(|best, id| if worth(id) > worth(best) { id } else { best })
}

fn chunks(reader: &Reader, subject: &Subject) -> Vec<usize> {
    let mut chunks: Vec<usize> = subject.mentions.iter().map(|&id| reader.chunk(id)).collect();
    chunks.dedup();
    chunks
}
