//! Steps in order: in a list, or told one after another in prose.

use std::ops::Range;

use super::promises::Promise;
use super::reader::Reader;
use super::rules::cues::Cue;
use super::rules::line::Line;
use super::{KnowledgeItem, KnowledgeMap, Process};
use crate::Result;
use crate::analysis::lists::{List, Style, introduces};
use crate::analysis::phrases::shorten;
use crate::document::{BlockKind, SentenceId, TextKind};
use crate::engine::Pace;

const MAX_NAME_CHARS: usize = 90;
/// In prose, so many sentences may stand between one step and the next.
const MAX_GAP: usize = 2;
/// Enough entries to tell what a list is.
const SAMPLED_ENTRIES: usize = 40;

pub struct Steps {
    pub introduction: Option<SentenceId>,
    pub steps: Vec<Range<SentenceId>>,
}

pub fn in_list(reader: &Reader, list: &List) -> Option<Steps> {
    let first = list.entries[0].start;
    if list.entries.len() < 2 || !reader.voice(first).is_factual() || reader.items.is_banned(first) {
        return None;
    }
    let lines: Vec<Line> = list.entries.iter().take(SAMPLED_ENTRIES).map(|entry| reader.line(entry.start)).collect();
    let most = |test: &dyn Fn(&Line) -> bool| 2 * lines.iter().filter(|line| test(line)).count() > lines.len();
    let instructs = most(&Line::is_imperative);
    let has_sequence = lines.iter().any(|line| line.has(Cue::Then));
    let lead_in = list.lead_in;
    let advises = || {
        lead_in.is_some_and(|id| {
            reader.line(id).has_any(&[Cue::Recommends, Cue::Should, Cue::Must, Cue::Shall, Cue::Will])
        })
    };
    let is_process = match reader.list_promise(list) {
        _ if list.style == Style::Steps => true,
        Some(Promise::Steps) => {
            let tells = most(&|line| line.all().count() >= 5 && line.text.ends_with('.')) && lines.len() > 2;
            instructs
                || (list.style == Style::Numbers && most(&|line| line.all().count() >= 3))
                || (tells && has_sequence)
        }
        Some(_) => false,
        None => {
            (instructs && list.style == Style::Numbers && !advises())
                || (has_sequence && (instructs || lines[0].has(Cue::First)))
        }
    };
    is_process.then(|| Steps { introduction: lead_in, steps: list.entries.clone() })
}

/// Gathers "First …. Then …." as the sentences go by.
#[derive(Default)]
pub struct Narration {
    starts: Vec<SentenceId>,
    /// A word of time, or an instruction, has shown that it is no series of reasons.
    is_temporal: bool,
    has_sequence: bool,
}

impl Narration {
    /// Returns the process that ended before this sentence.
    pub fn read(&mut self, reader: &Reader, id: SentenceId, line: &Line) -> Option<Steps> {
        let block = reader.document.block_of(id);
        let is_prose =
            block.kind == BlockKind::Paragraph && line.voice.is_factual() && line.voice.kind != TextKind::Conversation;
        if !is_prose || reader.lists.of_block[reader.document.sentences[id].block].is_some() {
            return self.finish(reader);
        }
        let (first, then, instructs) = (line.has(Cue::First), line.has(Cue::Then), line.is_imperative());
        let is_near =
            |&last: &SentenceId| id - last <= MAX_GAP + 1 && reader.document.block_of(last).section == block.section;
        let is_next_instruction = instructs && self.starts.last().is_some_and(|&last| last >= block.sentences.start);
        let goes_on = self.starts.last().is_some_and(is_near)
            && !first
            && (then || line.has(Cue::Ordinal) || is_next_instruction);
        if goes_on {
            self.starts.push(id);
            self.is_temporal |= then || instructs;
            self.has_sequence |= then || line.has(Cue::Ordinal);
            return None;
        }
        let finished = (first || instructs).then(|| self.finish(reader)).flatten();
        if first || instructs {
            *self = Self { starts: vec![id], is_temporal: instructs, has_sequence: false };
        }
        finished
    }

    pub fn finish(&mut self, reader: &Reader) -> Option<Steps> {
        let Self { starts, is_temporal, has_sequence } = std::mem::take(self);
        let (&first, document) =
            (starts.first().filter(|_| starts.len() > 1 && is_temporal && has_sequence)?, reader.document);
        let end = |at: usize| {
            starts.get(at + 1).map_or(starts[at] + 1, |&next| next.min(document.block_of(starts[at]).sentences.end))
        };
        let leads_in = |&id: &SentenceId| document.is_prose(id) && introduces(&document.clean_text(id));
        Some(Steps {
            introduction: first.checked_sub(1).filter(leads_in),
            steps: (0..starts.len()).map(|at| starts[at]..end(at)).collect(),
        })
    }
}

/// Needs the map's other lists, from which it takes the choices and mistakes that stand among its steps.
pub async fn process(
    map: &KnowledgeMap,
    reader: &Reader<'_>,
    Steps { introduction, steps }: Steps,
    pace: &Pace<'_>,
) -> Result<Process> {
    let document = reader.document;
    let span = steps[0].start..steps[steps.len() - 1].end;
    let within = |items: &[KnowledgeItem], test: fn(&KnowledgeItem) -> bool| -> Vec<KnowledgeItem> {
        let place = |bound| items.partition_point(|item| item.sentence < bound);
        items[place(span.start)..place(span.end).max(place(span.start))]
            .iter()
            .filter(|item| test(item))
            .cloned()
            .collect()
    };
    let mut mistakes = within(&map.failures, |_| true);
    mistakes.extend(
        [&map.obligations, &map.recommendations].into_iter().flat_map(|items| within(items, |item| item.forbids)),
    );
    mistakes.sort_by_key(|item| item.sentence);
    mistakes.dedup_by_key(|item| item.sentence);

    // A step's own heading, or that of the list of materials, does not name the whole.
    let source = document.block_of(span.start).source;
    let above = document.sections[..=document.block_of(span.start).section].iter().rev().take(3);
    let heading = above.take_while(|section| section.source == source).find(|section| {
        let start = section.sentences.start;
        section.title.is_some()
            && reader.list_of(start).is_none()
            && reader.heading_promise(start) != Some(Promise::Materials)
    });
    let own = introduction.or(heading.map(|section| section.sentences.start)).unwrap_or(span.start);
    let says_what =
        |text: &String| !text.contains("following") && !text.contains("follows") && text.split(' ').count() >= 3;
    let lead_in = introduction.map(|id| document.clean_text(id).trim_end_matches([':', '.']).to_owned());
    let name =
        lead_in.filter(|text| says_what(text) && text.len() <= MAX_NAME_CHARS).or_else(|| heading?.title.clone());
    let mut items = Vec::new();
    for step in steps {
        pace.step().await?;
        items.push(reader.items.bare(step).into_step());
    }
    Ok(Process {
        name: shorten(&name.unwrap_or_else(|| document.clean_text(own).into_owned()), MAX_NAME_CHARS),
        item: reader.items.bare(own..own + 1),
        decision_points: within(&map.decisions, |item| item.condition.is_some()),
        mistakes,
        steps: items,
    })
}
