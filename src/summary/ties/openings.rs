//! Sentences whose first words lean on an earlier one, and those that call for a later one.

use super::Tie;
use super::appeal::quotes_opened;
use super::corrections::{excepts, limits};
use super::cues::{Cue, CueSet, Cues};
use crate::analysis::{lists, phrasebook};
use crate::document::{BlockKind, Document, SentenceId, TextKind};

/// How far a sentence in speech may look, past "Yeah." and "Mm-hmm.", for one that says something.
const REACH: usize = 4;

pub fn antecedent(document: &Document, cues: &Cues, id: SentenceId) -> Option<(SentenceId, Tie)> {
    let found = cues.of(document, id);
    let spoken = document.kind == TextKind::Conversation;
    let tie = if refers(document, id, found)
        || found.has(Cue::Contrasts)
        || excepts(document, found)
        || limits(document, found)
    {
        Tie::Antecedent
    } else if found.has(Cue::Stands) && !found.has(Cue::But) {
        return None;
    } else if found.has_any(&[Cue::Follows, Cue::But, Cue::Refutes]) {
        if spoken { Tie::Preceding } else { Tie::Antecedent }
    } else if !spoken && (found.has(Cue::Adds) || continues_quotation(document, id)) {
        Tie::Preceding
    } else {
        return found.has(Cue::Recalls).then(|| lead(document, id)).flatten().map(|lead| (lead, Tie::Antecedent));
    };
    let is_person_only = found.has(Cue::Person) && !found.has(Cue::Contrasts);
    let block = document.block_of(id);
    let earlier = (id.saturating_sub(REACH)..id).rev();
    let mut earlier = earlier.take_while(|&other| document.block_of(other).source == block.source);
    let other = earlier.find(|&other| match document.block_of(other).kind {
        BlockKind::Caption | BlockKind::Reference | BlockKind::Furniture => false,
        _ if spoken => says_something(document, other),
        // In "Ruiz resigned. He was tired. He will teach.", the last needs only the first.
        _ => !(is_person_only && id - other < REACH && cues.of(document, other).has(Cue::Person)),
    })?;
    // Straight after its heading, "it" and "this" mean the heading's subject.
    let opens_document = document.block_of(other).kind == BlockKind::Heading && other == 0;
    (!opens_document).then_some((other, tie))
}

/// The sentence that opens a short article, or the section of it that `id` is in.
fn lead(document: &Document, id: SentenceId) -> Option<SentenceId> {
    const LONGEST_ARTICLE: usize = 80;
    let is_article = document.kind == TextKind::Structured && document.sentences.len() <= LONGEST_ARTICLE;
    let section = &document.sections[document.block_of(id).section];
    (section.sentences.start..id)
        .find(|&first| is_article && document.is_prose(first) && document.sentences[first].words >= 8)
}

pub fn refers(document: &Document, id: SentenceId, found: CueSet) -> bool {
    let names_someone = || {
        let text = document.clean_text(id);
        text.split_whitespace().skip(1).take(3).any(|word| word.starts_with(char::is_uppercase))
    };
    (found.has(Cue::Refers) && !found.has(Cue::Stands))
        || (found.has(Cue::It) && !found.has(Cue::Impersonal))
        || (found.has(Cue::RefersUnlessNamed) && !names_someone())
}

/// The sentence that labels this one's paragraph as untrue, which may be itself: "Myth: …".
pub fn disclaimer(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let first = document.block_of(id).sentences.start;
    let is_labelled = || {
        let label = document.clean_text(first).split_once(':').map(|(label, _)| phrasebook::plain_words(label) + "$ ");
        let is_short = |label: &String| label.split_whitespace().count() <= 4;
        label.filter(is_short).is_some_and(|label| cues.find(&label).any(|(cue, _)| cue == Cue::Reverses))
    };
    let labels = id - first <= REACH && cues.of(document, first).has(Cue::Reverses) && is_labelled();
    (labels && !(first + 1..=id).any(|other| cues.of(document, other).has(Cue::Refutes))).then_some(first)
}

/// What a sentence announces with a colon, or the reply to its question.
pub fn sequel(document: &Document, id: SentenceId) -> Option<(SentenceId, Tie)> {
    let section = document.block_of(id).section;
    let later = (id + 1..document.sentences.len()).take(REACH);
    let mut later = later.take_while(|&other| document.block_of(other).section == section);
    if lists::announces(&document.clean_text(id)) {
        return later.next().filter(|&next| document.is_prose(next)).map(|next| (next, Tie::Sequel));
    }
    if !asks(document, id) {
        return None;
    }
    let answers = |&other: &SentenceId| {
        let spoken = document.kind == TextKind::Conversation;
        document.is_prose(other) && !asks(document, other) && (!spoken || says_something(document, other))
    };
    later.find(answers).map(|reply| (reply, Tie::Reply))
}

/// The question to which the sentence is a bare reply, as in a list of common questions.
pub fn question(document: &Document, cues: &Cues, id: SentenceId) -> Option<SentenceId> {
    let is_written = !matches!(document.kind, TextKind::Conversation | TextKind::Narrative);
    let before = id.checked_sub(1).filter(|&before| document.block_of(before).source == document.block_of(id).source);
    before.filter(|&before| is_written && cues.of(document, id).has(Cue::Replies) && asks(document, before))
}

pub fn asks(document: &Document, id: SentenceId) -> bool {
    document.clean_text(id).trim_end_matches(['"', '”', '’', '\'', '»', ')', '」']).ends_with(['?', '？', '؟'])
}

/// Whether the sentence is in a quotation that began before it, and so could pass for the author's own words.
fn continues_quotation(document: &Document, id: SentenceId) -> bool {
    let earlier = document.block_of(id).sentences.start.max(id.saturating_sub(REACH))..id;
    earlier.fold(0, |open, other| (open + quotes_opened(&document.clean_text(other))).max(0)) > 0
}

fn says_something(document: &Document, id: SentenceId) -> bool {
    document.terms.of(id).len() >= 2
}
