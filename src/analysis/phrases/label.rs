//! Labels: the phrase, or pair of phrases, that best tells a group of sentences from the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Extent, Phrase, PhraseId, Phrases};
use crate::document::{Document, SentenceId, TermId};

const CANDIDATES: usize = 12;
const MAX_PAIR_CHARS: usize = 40;
/// The words of a sentence that stand in for a label when a group has no phrase left.
const MAX_QUOTED_CHARS: usize = 40;

/// A short label for each group of sentences; no two are alike.
pub fn label_groups(document: &Document, groups: &[&[SentenceId]]) -> Vec<String> {
    // An even sample names a large group as well as all of it does.
    const MAX_SENTENCES: usize = 120;
    let groups: Vec<Vec<_>> =
        groups.iter().map(|group| sample(group.iter().copied(), MAX_SENTENCES).collect()).collect();
    let phrases = Phrases::find(document, groups.iter().flatten().copied());
    let mut taken = Taken::default();
    let label = |group: &Vec<SentenceId>| {
        phrases.label(document, group, &phrases.candidates(document, group, |_| 0.0), &mut taken).text
    };
    groups.iter().map(label).collect()
}

/// At most `most` of the items, taken evenly.
pub fn sample<T>(items: impl ExactSizeIterator<Item = T>, most: usize) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(most).max(1);
    items.step_by(step)
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub phrase: PhraseId,
    pub score: f32,
    /// The share of the group's sentences that hold it.
    share: f32,
}

pub struct Label {
    pub text: String,
    pub phrases: Vec<PhraseId>,
}

/// What has been said nearby, and so must not be said again.
#[derive(Clone, Default)]
pub struct Taken {
    phrases: FxHashSet<PhraseId>,
    terms: FxHashSet<TermId>,
    /// In lower case, each with the last number that was put after it.
    texts: FxHashMap<String, usize>,
}

impl Taken {
    pub fn add_phrase(&mut self, phrases: &Phrases, id: PhraseId) {
        self.phrases.insert(id);
        self.terms.extend(&phrases.all[id].terms);
    }

    /// Takes the phrases of `other`, but leaves their words free.
    pub fn add_phrases_of(&mut self, other: &Self) {
        self.phrases.extend(&other.phrases);
    }

    pub fn add_words(&mut self, document: &Document, text: &str) {
        self.terms.extend(document.terms.of_text(text));
    }

    /// Takes `text`, with a number after it if it is taken already.
    pub fn claim(&mut self, text: &str) -> String {
        let uses = self.texts.entry(text.to_lowercase()).or_default();
        *uses += 1;
        match *uses {
            1 => text.to_owned(),
            number => self.claim(&format!("{text} ({number})")),
        }
    }

    fn penalty(&self, id: PhraseId, phrase: &Phrase) -> Option<f32> {
        let repeated = phrase.terms.iter().filter(|term| self.terms.contains(term)).count();
        let share = repeated as f32 / phrase.terms.len() as f32;
        (!self.phrases.contains(&id)).then_some(if share == 1.0 { 5.0 } else { 0.9 * share })
    }
}

impl Phrases {
    /// The phrases that could name `group`, best first. `weight` is a sentence's importance, as a z-score.
    pub fn candidates(
        &self,
        document: &Document,
        group: &[SentenceId],
        weight: impl Fn(SentenceId) -> f32,
    ) -> Vec<Candidate> {
        let mut term_counts: FxHashMap<TermId, (f32, SentenceId)> = FxHashMap::default();
        let mut found: FxHashMap<PhraseId, (f32, f32)> = FxHashMap::default();
        for (position, &id) in group.iter().enumerate() {
            for &term in document.terms.of(id) {
                let (count, last) = term_counts.entry(term).or_insert((0.0, SentenceId::MAX));
                *count += f32::from(std::mem::replace(last, id) != id);
            }
            // Writers announce a topic before they treat it.
            let prominence = 0.15 * weight(id).clamp(-2.0, 2.0) + 0.3 / (1 + position) as f32;
            for &phrase in self.of(id) {
                let (count, best) = found.entry(phrase).or_insert((0.0, prominence));
                (*count, *best) = (*count + 1.0, best.max(prominence));
            }
        }
        // Where plenty of phrases recur, those that do not have no chance, and they are most of the work.
        if found.values().filter(|entry| entry.0 > 1.0).count() > 4 * CANDIDATES {
            found.retain(|_, entry| entry.0 > 1.0);
        }
        // High for a word that is common in the group and rare outside it.
        let typicality = |term: &TermId| {
            let count = term_counts.get(term).map_or(1.0, |entry| entry.0);
            count.ln() + 0.4 * (count / document.terms.sentence_frequency(*term).max(1) as f32).ln()
        };
        let mut candidates: Vec<Candidate> = (found.into_iter())
            .map(|(id, (count, prominence))| {
                let phrase = &self.all[id];
                let (sum, max) = phrase
                    .terms
                    .iter()
                    .map(typicality)
                    .fold((0.0, f32::MIN), |(sum, max), word| (sum + word, word.max(max)));
                let typical = (sum / phrase.terms.len() as f32 + max) / 2.0;
                let established = 0.3 * (phrase.count as f32).min(4.0).ln();
                let shape = 0.8 * phrase.shape() - 0.5 * f32::from(phrase.best.vagueness);
                let own = 0.35 * (count / phrase.count as f32).ln();
                let score = 0.8 * count.ln() + 0.7 * typical + established + own + prominence + shape - doubt(phrase);
                Candidate { phrase: id, score, share: count / group.len() as f32 }
            })
            .collect();
        candidates.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.phrase.cmp(&b.phrase)));
        candidates.truncate(CANDIDATES);
        candidates
    }

    /// Names `group` by its best candidates that are not taken, and takes them.
    pub fn label(
        &self,
        document: &Document,
        group: &[SentenceId],
        candidates: &[Candidate],
        taken: &mut Taken,
    ) -> Label {
        let best = |taken: &Taken, allowed: &dyn Fn(&Phrase) -> bool| {
            let scored =
                candidates.iter().filter(|candidate| allowed(&self.all[candidate.phrase])).filter_map(|candidate| {
                    let penalty = taken.penalty(candidate.phrase, &self.all[candidate.phrase])?;
                    Some(Candidate { score: candidate.score - penalty, ..*candidate })
                });
            scored.reduce(|best, next| if next.score > best.score { next } else { best })
        };
        let Some(first) = best(taken, &|_| true) else {
            let opening = group.first().map(|&id| shorten(&document.clean_text(id), MAX_QUOTED_CHARS));
            return Label { text: taken.claim(&opening.unwrap_or_default()), phrases: Vec::new() };
        };
        let head = &self.all[first.phrase];
        let mut label = Label { text: capitalize(&head.text), phrases: vec![first.phrase] };
        // One word, or a phrase that few of the sentences hold, says too little alone.
        if head.words == 1 || (first.share < 0.3 && head.words == 2) {
            let room = MAX_PAIR_CHARS.saturating_sub(head.text.chars().count());
            let fits = |phrase: &Phrase| {
                phrase.text.chars().count() <= room
                    && phrase.best.vagueness == 0
                    // Two phrases that each stand once make a riddle, not a heading.
                    && (phrase.count > 1 || head.count > 1 || head.words == 1)
                    && (phrase.words > 1 || head.words == 1 || !phrase.text.starts_with(char::is_lowercase))
                    && !phrase.terms.iter().any(|term| head.terms.contains(term))
            };
            let margin = if head.words == 1 { 1.2 } else { 0.6 };
            if let Some(second) = best(taken, &fits).filter(|second| second.score > first.score - margin) {
                label.text += conjunction(document);
                label.text += &self.all[second.phrase].text;
                label.phrases.push(second.phrase);
            }
        }
        label.phrases.iter().for_each(|&id| taken.add_phrase(self, id));
        Label { text: taken.claim(&label.text), ..label }
    }
}

/// A phrase that stands only once may be a false start, or a verb with its object or subject: "table containing".
fn doubt(phrase: &Phrase) -> f32 {
    let is_name = phrase.words > 1 && phrase.text.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let is_bounded = phrase.best.introduced && !phrase.text.ends_with("ing");
    f32::from(phrase.count == 1 && phrase.best.extent != Extent::Run && !is_name && !is_bounded)
}

fn conjunction(document: &Document) -> &'static str {
    match document.language.code() {
        "en" => " and ",
        "zh" | "ja" => "、",
        _ => ", ",
    }
}

/// Leaves a name such as "iPhone" as it is.
fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !letters.as_str().starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => text.to_owned(),
    }
}

/// `text` in at most `max_chars` characters, cut at a word where it has words.
pub fn shorten(text: &str, max_chars: usize) -> String {
    let mut starts = text.char_indices().map(|(at, _)| at).skip(max_chars.saturating_sub(1));
    match (starts.next(), starts.next()) {
        (Some(limit), Some(_)) => {
            let end = text[..limit].rfind(' ').filter(|&space| space > limit / 2).unwrap_or(limit);
            format!("{}…", text[..end].trim_end_matches([',', ';', ':', ' ']))
        }
        _ => text.to_owned(),
    }
}

/// Like [`shorten`], but keeps the end, where a lead-in says what its list is.
pub fn ending(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth_back(max_chars) {
        Some((at, _)) => format!("…{}", text[at..].split_once(' ').map_or(&text[at..], |(_, rest)| rest)),
        None => text.to_owned(),
    }
}
