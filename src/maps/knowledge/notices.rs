//! Says what was not looked for, so that an empty list is never taken for a finding.

use strum::VariantArray;

use super::KnowledgeCategory::{self, *};
use super::reader::Reader;
use super::rules::Voice;
use crate::analysis::phrases::shorten;

const MAX_NAMED_SOURCES: usize = 5;

pub fn sought(voices: &[Voice]) -> impl Iterator<Item = KnowledgeCategory> {
    KnowledgeCategory::VARIANTS.iter().copied().filter(move |category| match category {
        Amounts | Quotes | References => true,
        Decisions | Insights | Metaphors => voices.iter().any(|voice| voice.english),
        Patterns => false,
        _ => voices.iter().any(|voice| voice.is_factual()),
    })
}

pub fn notices(reader: &Reader, is_repeat: &[bool]) -> Vec<String> {
    let document = reader.document;
    let mut notices = Vec::new();
    if let Some(which) = sources(reader, |voice| !voice.english) {
        notices.push(format!(
            "Glosa knows the wording of definitions, obligations, deadlines and the like in English only, so it did \
             not look for them in {which}. There it lists topics, quotes, references, and amounts that carry a sign."
        ));
    }
    if let Some(which) = sources(reader, |voice| voice.english && !voice.is_factual()) {
        notices.push(format!(
            "Glosa did not look for definitions, claims, duties or deadlines in {which}, which it read as fiction, \
             and kept one quotation a chunk. Set `kind` to `structured` if it is not fiction."
        ));
    }
    let repeats = (0..is_repeat.len()).filter(|&id| is_repeat[id] && document.sentences[id].words >= 6).count();
    if repeats * 10 > is_repeat.len() {
        notices
            .push(format!("Repeated sentences are listed once, where they first stand. This text repeats {repeats}."));
    }
    notices
}

/// The sources with a certain voice, in words.
fn sources(reader: &Reader, test: fn(Voice) -> bool) -> Option<String> {
    let all = &reader.document.sources;
    let found: Vec<usize> = (0..reader.voices.len()).filter(|&source| test(reader.voices[source])).collect();
    let name = |&source: &usize| match all[source].name.as_ref().or(all[source].title.as_ref()) {
        Some(name) => format!("“{}”", shorten(name, 60)),
        None => format!("document {}", source + 1),
    };
    match found.len() {
        0 => None,
        _ if all.len() == 1 => Some("this text".into()),
        count if count > MAX_NAMED_SOURCES => Some(format!("{count} of the documents")),
        _ => Some(found.iter().map(name).collect::<Vec<_>>().join(", ")),
    }
}
