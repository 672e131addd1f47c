//! Concepts and the topic index: what a text names, where, and together with what.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::promises::Promise;
use super::reader::Reader;
use super::rules::definitions::{self, Definition, Proof};
use super::rules::line::Line;
use super::topics::{MAX_NAME_TERMS, key_phrases};
use super::{Concept, Relation, Topic, chunk_of};
use crate::Result;
use crate::analysis::phrases::Phrases;
use crate::document::{BlockKind, SentenceId, TermId, TextKind};
use crate::engine::Pace;

const MAX_RELATED: usize = 4;
const RARE_MENTIONS: usize = 12;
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
    let list = reader.list_after(id);
    Some((found, id..list.and_then(|list| list.entries.last()).map_or(id + 1, |last| last.end)))
}

struct Subject {
    name: String,
    terms: Vec<TermId>,
    mentions: Vec<SentenceId>,
}

/// `sentences` are those that `phrases` has read.
pub async fn subjects(
    reader: &Reader<'_>,
    mut defined: Vec<Defined>,
    phrases: &Phrases,
    sentences: &[SentenceId],
    pace: &Pace<'_>,
) -> Result<(Vec<Concept>, Vec<Topic>)> {
    let document = reader.document;
    let terms = |name: &str| document.terms.of_text(name);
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
    let mut of_definition = Vec::new();
    for (term, _) in &defined {
        pace.step().await?;
        of_definition.push(enter(&term.name, term.abbreviation.as_ref()));
    }
    let key_phrases = key_phrases(reader, phrases, sentences, pace).await?;
    let mut topics: Vec<usize> = key_phrases.iter().map(|phrase| enter(&phrase.text, None)).collect();
    let named_in = find_mentions(reader, &by_terms, &mut subjects, sentences, pace).await?;

    let mut is_listed = vec![false; subjects.len()];
    let holds = |&(found, &subject): &(&Defined, &usize)| {
        found.0.proof < Proof::Description || subjects[subject].mentions.len() > 2
    };
    let kept: Vec<(&Defined, &usize)> = defined.iter().zip(&of_definition).filter(holds).collect();
    topics.iter().chain(kept.iter().map(|kept| kept.1)).for_each(|&subject| is_listed[subject] = true);
    let mut relations: FxHashMap<usize, Vec<Relation>> = FxHashMap::default();
    let mut concepts = Vec::new();
    for ((definition, passage), &subject) in kept {
        pace.steps(1 + subjects[subject].mentions.len()).await?;
        let (mut chunks, _) = chunks(reader, &subjects[subject]);
        if let Err(place) = chunks.binary_search(&chunk_of(reader.items.chunks, passage.start)) {
            chunks.insert(place, chunk_of(reader.items.chunks, passage.start));
        }
        concepts.push(Concept {
            name: definition
                .abbreviation
                .as_ref()
                .map_or_else(|| definition.name.clone(), |short| format!("{} ({short})", definition.name)),
            item: reader.items.in_context(passage.clone()),
            mentions: subjects[subject].mentions.len().max(1),
            chunks,
            related: relations
                .entry(subject)
                .or_insert_with(|| related(reader, subject, &subjects, &named_in, &is_listed))
                .clone(),
        });
    }
    concepts.sort_by_cached_key(|concept| (std::cmp::Reverse(concept.mentions), concept.item.sentence));

    let (mut used, mut entered) = (FxHashSet::default(), FxHashSet::default());
    topics.retain(|&subject| entered.insert(subject));
    let mut index = Vec::new();
    for subject in topics.iter().map(|&subject| &subjects[subject]) {
        let (name, mentions) = (subject.name.clone(), subject.mentions.len());
        pace.steps(mentions).await?;
        let novelty = |id| if used.contains(&id) { -3.0 } else { 0.0 };
        let Some(best) = best_sentence(reader, &subject.mentions, novelty) else { continue };
        used.insert(best);
        let (chunks, first_mentions) = chunks(reader, subject);
        index.push(Topic { name, item: reader.items.framed(best), mentions, chunks, first_mentions });
    }
    index.sort_by_cached_key(|topic| topic.name.to_lowercase());
    Ok((concepts, index))
}

/// Fills in each subject's mentions, and returns each sentence's subjects.
async fn find_mentions(
    reader: &Reader<'_>,
    by_terms: &FxHashMap<Vec<TermId>, usize>,
    subjects: &mut [Subject],
    sentences: &[SentenceId],
    pace: &Pace<'_>,
) -> Result<FxHashMap<SentenceId, Vec<usize>>> {
    let openers: FxHashSet<TermId> = by_terms.keys().filter_map(|terms| terms.first().copied()).collect();
    let mut named_in: FxHashMap<SentenceId, Vec<usize>> = FxHashMap::default();
    for &id in sentences {
        pace.step().await?;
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
    Ok(named_in)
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
        Some(Relation { name: subjects[*other].name.clone(), item: reader.items.framed(best) })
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

/// The chunks that name a subject, and the first sentence of each that does.
fn chunks(reader: &Reader, subject: &Subject) -> (Vec<usize>, Vec<SentenceId>) {
    let mut places: Vec<_> = subject.mentions.iter().map(|&id| (chunk_of(reader.items.chunks, id), id)).collect();
    places.dedup_by_key(|place| place.0);
    places.into_iter().unzip()
}
