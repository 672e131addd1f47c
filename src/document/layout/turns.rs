//! Transcripts and chats: cuts paragraphs into turns where speakers' labels recur.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::label::{Label, as_name, is_dated};
use super::lines::line_ranges;
use super::{Draft, Layout};
use crate::Result;
use crate::document::BlockKind;
use crate::document::characters::{is_finished, trim};
use crate::document::clean::clean;
use crate::document::steps::Pause;

/// A label found in the text.
struct Opening<'a> {
    name: Option<&'a str>,
    stamp: Option<&'a str>,
    bytes: Range<usize>,
    /// False when wrapping may have brought it to the start of a line.
    after_sentence: bool,
}

fn may_hold_turns(block: &Draft) -> bool {
    matches!(block.kind, BlockKind::Paragraph | BlockKind::Table)
}

pub async fn find_turns(layout: &mut Layout, steps: &mut impl Pause) -> Result<()> {
    let Layout { text, blocks, places, .. } = layout;
    let mut openings = openings(text, blocks, steps).await?;
    let mut counts = FxHashMap::<&str, usize>::default();
    for name in openings.iter().filter_map(|opening| opening.name) {
        *counts.entry(name).or_default() += 1;
    }
    let recurs = |opening: &Opening| opening.name.is_some_and(|name| counts[name] > 1);
    openings.retain(|opening| {
        let named = opening.after_sentence && opening.name.is_some_and(|name| !name.starts_with(char::is_lowercase));
        opening.stamp.is_some() || recurs(opening) || named
    });
    let paragraphs = blocks.iter().filter(|block| may_hold_turns(block)).count();
    if !is_talk(&openings, &counts, paragraphs, text.len()) {
        return Ok(());
    }

    let mut openings = openings.into_iter().peekable();
    // Who has the floor, once anybody has spoken.
    let mut floor: Option<Option<String>> = None;
    let mut resume = 0;
    for block in std::mem::take(blocks) {
        if !may_hold_turns(&block) {
            floor = floor.filter(|_| block.kind != BlockKind::Heading);
            let speaker = block.speaker.or_else(|| floor.clone().flatten().filter(|_| block.kind.is_prose()));
            blocks.push(Draft { speaker, ..block });
            continue;
        }
        loop {
            let opening = openings.next_if(|opening| opening.bytes.start < block.bytes.end);
            let end = opening.as_ref().map_or(block.bytes.end, |opening| opening.bytes.start);
            let bytes = trim(text, resume.max(block.bytes.start).min(end)..end);
            steps.after(0).await?;
            if !bytes.is_empty() {
                let kind = if floor.is_some() { BlockKind::Turn } else { block.kind };
                blocks.push(Draft { kind, level: 0, bytes, speaker: floor.clone().flatten() });
            }
            let Some(Opening { name, stamp, bytes, .. }) = opening else { break };
            places.timestamps.set(bytes.start, stamp.map(|stamp| clean(stamp).replace('\u{202F}', " ")));
            // A bare time continues the last speaker; a dated line without a name is the chat program's own.
            let notice = name.is_none() && stamp.is_some_and(is_dated) && !counts.is_empty();
            let line_end =
                line_ranges(text, bytes.end..block.bytes.end.max(bytes.end)).next().map_or(bytes.end, |line| line.end);
            resume = if notice { line_end } else { bytes.end };
            if notice {
                blocks.push(Draft { kind: BlockKind::Furniture, level: 0, bytes: bytes.end..line_end, speaker: None });
            } else {
                floor = Some(name.map(|name| clean(name).into_owned()).or(floor.flatten()));
            }
        }
    }
    Ok(())
}

/// `counts` says how often each name occurs.
fn is_talk(openings: &[Opening], counts: &FxHashMap<&str, usize>, paragraphs: usize, length: usize) -> bool {
    const LONG_PARAGRAPH_BYTES: usize = 1000;
    let share = |count: usize| count as f32 / paragraphs.max(length / LONG_PARAGRAPH_BYTES).max(1) as f32;
    let timed = openings.iter().filter(|opening| opening.stamp.is_some()).count();
    let regulars = || openings.iter().filter(|opening| opening.name.is_some_and(|name| counts[name] > 1));
    let recurring = regulars().count();
    // The rows of a table repeat one label, and an article quotes an exchange in one place; speakers take turns throughout.
    let changes = regulars().zip(regulars().skip(1)).filter(|(one, next)| one.name != next.name).count();
    let span = openings.first().zip(openings.last()).map_or(0, |(first, last)| last.bytes.start - first.bytes.start);
    let takes_turns = changes >= 5 && changes * 2 >= recurring && span * 3 >= length * 2;
    let long_turns = takes_turns && recurring * 10 >= openings.len() * 7 && share(recurring) >= 0.1;
    let short_turns = counts.len() >= 2 && recurring * 3 >= openings.len() && share(openings.len()) >= 0.5;
    long_turns || short_turns || (timed >= 2 && share(timed) >= 0.25)
}

async fn openings<'a>(text: &'a str, blocks: &[Draft], steps: &mut impl Pause) -> Result<Vec<Opening<'a>>> {
    let lines = blocks.iter().filter(|block| may_hold_turns(block)).flat_map(|block| {
        line_ranges(text, block.bytes.clone()).map(|line| (trim(text, line.clone()), line.start == block.bytes.start))
    });
    let mut lines = lines.filter(|(line, _)| !line.is_empty()).peekable();
    let mut openings: Vec<Opening> = Vec::new();
    let mut previous = 0..0;
    while let Some((line, opens_block)) = lines.next() {
        if let Some(Label { mut name, stamp, length }) = Label::of(&text[line.clone()]) {
            let mut bytes = line.start..line.start + length;
            let bare_name = |line: &Range<usize>| {
                let line = &text[line.clone()];
                as_name(line, false).filter(|_| !line.starts_with(char::is_lowercase) && !is_finished(line))
            };
            // Some programs put the name on a line of its own, under a range of times or over a time.
            if name.is_none() && bytes.end == line.end {
                if text[line.clone()].contains("-->") {
                    if let Some((below, _)) = lines.next_if(|(below, _)| bare_name(below).is_some()) {
                        (name, bytes.end) = (bare_name(&below), below.end);
                    }
                } else if openings.last().is_none_or(|last| {
                    last.bytes.end <= previous.start && !text[last.bytes.end..previous.start].trim().is_empty()
                }) {
                    name = bare_name(&previous);
                    bytes.start = if name.is_some() { previous.start } else { bytes.start };
                }
            }
            openings.push(Opening { name, stamp, bytes, after_sentence: opens_block || is_finished(&text[previous]) });
        }
        steps.after(line.len()).await?;
        previous = line;
    }
    Ok(openings)
}
