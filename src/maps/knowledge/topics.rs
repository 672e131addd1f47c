//! Chooses the topics of the index.

use rustc_hash::FxHashMap;

use super::reader::Reader;
use crate::Result;
use crate::analysis::phrases::{Phrase, PhraseId, Phrases};
use crate::document::{SentenceId, TextKind};
use crate::engine::Pace;

const MAX_TOPICS: usize = 120;
pub const MAX_NAME_TERMS: usize = 6;

#[derive(Default)]
struct Mentions {
    count: usize,
    /// How many of them follow another within a few sentences.
    close: usize,
    last: Option<SentenceId>,
}

impl Mentions {
    fn add(&mut self, sentence: SentenceId) {
        self.count += 1;
        self.close += usize::from(self.last.replace(sentence).is_some_and(|last| sentence - last <= 8));
    }
}

/// The phrases worth an entry, best first. Each source of a collection has its share, however short it is.
pub async fn key_phrases<'a>(
    reader: &Reader<'_>,
    phrases: &'a Phrases,
    sentences: &[SentenceId],
    pace: &Pace<'_>,
) -> Result<Vec<&'a Phrase>> {
    let source = |&id: &SentenceId| reader.document.block_of(id).source;
    let sources: Vec<&[SentenceId]> = sentences.chunk_by(|a, b| source(a) == source(b)).collect();
    let mut chosen: Vec<&Phrase> = Vec::new();
    for own in &sources {
        let mut counts: FxHashMap<PhraseId, Mentions> = FxHashMap::default();
        for &id in *own {
            pace.step().await?;
            phrases.of(id).iter().for_each(|&phrase| counts.entry(phrase).or_default().add(id));
        }
        // A novel dwells on its people and places, while its stock words come here and there.
        let is_novel = reader.voice(own[0]).kind == TextKind::Narrative && own.len() > 300;
        let least = 1 + usize::from(own.len() > 12) + usize::from(own.len() > 300) + own.len().min(8_000) / 2_000;
        let score = |(&id, &Mentions { count, close, .. }): (&PhraseId, &Mentions)| {
            let often = if is_novel { (1.0 + close as f32).powi(2) / (count as f32).sqrt() } else { count as f32 };
            let phrase = &phrases.all()[id];
            let is_name = !phrase.text.starts_with(char::is_lowercase) && count > 2;
            let is_plain = phrase.words == 1 && !is_name;
            let score = 1.5 * phrase.shape()
                + often.ln() * if is_plain { 0.6 } else { 1.0 }
                + f32::from(is_name && phrase.words == 1);
            let is_doing = phrase.text.split_once("ing ").is_some_and(|(verb, object)| {
                verb.starts_with(char::is_lowercase) && object.starts_with(char::is_uppercase)
            });
            (phrase.terms.len() <= MAX_NAME_TERMS && phrase.shape() > -1.7 && !is_doing).then_some((score, id))
        };
        let mut ranked: Vec<(f32, usize)> =
            counts.iter().filter(|(_, mentions)| mentions.count >= least).filter_map(score).collect();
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
    Ok(chosen)
}
