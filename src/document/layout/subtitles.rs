//! SRT and WebVTT: cues joined into running speech, with speakers and times.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Layout;
use super::colours::without_colours;
use super::label::{Label, as_name};
use super::lines::line_ranges;
use crate::document::characters::{is_blank, is_finished, is_han_or_kana, is_stop, is_wide, utf16_len};
use crate::document::clean::clean;
use crate::document::steps::Pause;
use crate::document::{BlockKind, Mark, SourceBlock};
use crate::{Error, Result};

/// After a sentence, a silence of this many seconds or a turn of this many bytes starts a new paragraph.
const PAUSE_SECONDS: f64 = 2.5;
const PARAGRAPH_BYTES: usize = 700;
/// For transcripts that say only when a cue starts.
const USUAL_CUE_SECONDS: f64 = 6.0;

struct Cue<'a> {
    start: f64,
    end: f64,
    /// Without tags, but for those that name a voice.
    lines: Vec<Cow<'a, str>>,
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    line_ranges(text, 0..text.len()).map(|line| text[line].trim_matches(is_blank))
}

/// "1:02:03,500" or "02:03.5" as seconds.
fn seconds(clock: &str) -> Option<f64> {
    let valid = clock.len() <= 16 && clock.contains(':') && clock.bytes().all(|byte| b"0123456789:.,".contains(&byte));
    let mut parts = valid.then_some(clock)?.split(':');
    parts.try_fold(0.0, |total, part| Some(total * 60.0 + part.replace(',', ".").parse::<f64>().ok()?))
}

/// A cue's start and end, and the words that Whisper writes on the same line. YouTube's SBV has a comma for the arrow.
fn timing(line: &str) -> Option<(f64, f64, &str)> {
    let (times, words) = line.strip_prefix('[').and_then(|line| line.split_once(']')).unwrap_or((line, ""));
    let (start, end) =
        times.split_once("-->").or_else(|| times.split_once(',').filter(|(start, _)| start.contains('.')))?;
    Some((seconds(start.trim())?, seconds(end.split_whitespace().next()?)?, words.trim_start()))
}

/// Enough of the start to tell the format by.
fn opening(text: &str) -> &str {
    &text[..text.floor_char_boundary(64 << 10)]
}

pub fn is_subtitles(text: &str) -> bool {
    let text = &*without_colours(opening(text));
    let head = || lines(text).filter(|line| !line.is_empty());
    let headed = head().next().is_some_and(|line| line.starts_with("WEBVTT"));
    head().take(if headed { 200 } else { 2 }).any(|line| timing(line).is_some()) || is_copied_from_video(text)
}

/// Video pages list a transcript as a time on one line and a few words on the next, from the first minute on.
/// A title, or the first chapter's name, may stand above.
fn is_copied_from_video(text: &str) -> bool {
    let times: Vec<Option<f64>> = lines(text).filter(|line| !line.is_empty()).take(40).map(seconds).collect();
    let starts_at_once = times.iter().take(2).flatten().next().is_some_and(|&time| time < 60.0);
    starts_at_once && times.len() >= 10 && times.iter().flatten().count() * 5 >= times.len() * 2
}

pub async fn lay_out(text: &str, steps: &mut impl Pause) -> Result<Layout> {
    let start_only = is_copied_from_video(opening(text));
    let mut cues = cues(text, start_only, steps).await?;
    if cues.is_empty() {
        return Err(Error::Unreadable {
            format: "subtitle file",
            cause: "it has no line of times such as \"00:01:02,000 --> 00:01:05,000\"".into(),
            remedy: "If it is ordinary text, give it the format \"plain\" or the ending .txt.",
        });
    }
    let mut speech = Speech::default();
    let first = lines(opening(text)).find(|line| !line.is_empty());
    if let Some(title) = first.filter(|line| start_only && seconds(line).is_none()) {
        let heading = SourceBlock { kind: BlockKind::Heading, level: 1, text: title.into(), ..SourceBlock::default() };
        speech.layout.push_block(heading);
    }
    if drop_translation(&mut cues) {
        speech.layout.warnings.push("The subtitles are in two languages; only the first was read.".into());
    }
    let mut counts = FxHashMap::<&str, usize>::default();
    for (name, _) in cues.iter().filter_map(|cue| speaker(cue.lines.first()?, cue.lines.len() > 1)) {
        *counts.entry(name).or_default() += 1;
    }
    let mostly_named = counts.values().sum::<usize>() * 10 >= cues.len() * 7;
    let punctuated =
        cues.iter().filter(|cue| cue.lines.iter().any(|line| line.contains(is_stop))).count() * 20 > cues.len();
    let mut previous_line = "";
    for (index, cue) in cues.iter().enumerate() {
        let pause = index > 0 && cue.start - cues[index - 1].end >= PAUSE_SECONDS;
        let at_break = if punctuated { is_finished(&speech.turn.text) } else { pause };
        if at_break && (pause || speech.turn.text.len() > PARAGRAPH_BYTES) {
            speech.end_turn();
        }
        for (position, line) in cue.lines.iter().map(|line| &**line).enumerate() {
            steps.after(line.len()).await?;
            let named = speaker(line, mostly_named && position == 0 && cue.lines.len() > 1).filter(|&(name, _)| {
                mostly_named || counts.get(name).is_some_and(|&count| count > 1) || !name.contains(char::is_lowercase)
            });
            let line = named.map_or(line, |(name, words)| {
                speech.give_floor(Some(name));
                words
            });
            // Automatic captions roll: each cue repeats the last line of the one before.
            let rolls = cue.lines.len() > 1 || cue.end - cue.start < 0.1;
            let rolled = rolls && position == 0 && !pause && line == previous_line;
            if !rolled {
                speech.add_line(line, cue.start);
            }
            previous_line = line;
        }
    }
    speech.end_turn();
    Ok(speech.layout)
}

/// With `start_only`, a cue's line of times has no end.
async fn cues<'a>(text: &'a str, start_only: bool, steps: &mut impl Pause) -> Result<Vec<Cue<'a>>> {
    let mut cues: Vec<Cue> = Vec::new();
    let mut in_cue = false;
    let spoken = |line| Some(without_tags(line)).filter(|words| !words.is_empty());
    for line in lines(text) {
        steps.after(line.len()).await?;
        if let Some((start, end, words)) =
            if start_only { seconds(line).map(|start| (start, start + USUAL_CUE_SECONDS, "")) } else { timing(line) }
        {
            // Without an empty line between cues, this one's number was taken for the last one's text.
            if let Some(last) = cues.last_mut().filter(|_| in_cue && !start_only && !line.starts_with('[')) {
                last.lines.pop_if(|line| line.bytes().all(|byte| byte.is_ascii_digit()));
            }
            cues.push(Cue { start, end, lines: Vec::from_iter(spoken(words)) });
            in_cue = true;
        } else if let Some(cue) = cues.last_mut().filter(|_| in_cue) {
            in_cue = start_only || !line.is_empty() || cue.lines.is_empty();
            cue.lines.extend(spoken(line));
        }
    }
    Ok(cues)
}

/// Keeps the first language where most cues repeat their words in another script.
fn drop_translation(cues: &mut [Cue]) -> bool {
    let foreign = |line: &str| line.contains(|c: char| is_han_or_kana(c) || (c >= '\u{370}' && c.is_alphabetic()));
    let doubled = |cue: &&Cue| {
        cue.lines.first().zip(cue.lines.last()).is_some_and(|(first, last)| foreign(first) != foreign(last))
    };
    let bilingual = cues.len() >= 3 && cues.iter().filter(doubled).count() * 10 > cues.len() * 7;
    for cue in cues.iter_mut().filter(|_| bilingual) {
        let first = cue.lines.first().map(|line| foreign(line));
        cue.lines.retain(|line| Some(foreign(line)) == first);
    }
    bilingual
}

/// The name in "Ana: words", or in a line that may be a name `alone`, and the words after it.
fn speaker(line: &str, alone: bool) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(['>', '-', ' ']);
    match Label::of(line).filter(|_| !line.starts_with('<')) {
        Some(Label { name, stamp: None, length }) => Some((name?, &line[length..])),
        _ if alone && line.starts_with(char::is_uppercase) && !is_finished(line) => Some((as_name(line, false)?, "")),
        _ => None,
    }
}

/// Also without the line breaks and hard spaces, `\N` and `\h`, that are left by a conversion from ASS.
fn without_tags(line: &str) -> Cow<'_, str> {
    const LONGEST_TAG: usize = 200;
    if !line.contains(['<', '{', '\\']) {
        return Cow::Borrowed(line);
    }
    let mut words = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(open) = rest.find(['<', '{']) {
        let (close, after) = (if rest[open..].starts_with('<') { b'>' } else { b'}' }, &rest[open + 1..]);
        let is_tag = match after.as_bytes() {
            [b'v', b' ' | b'.' | b'\t', ..] => false,
            [first, ..] if close == b'>' => first.is_ascii_alphanumeric() || *first == b'/',
            bytes => matches!(bytes, [b'\\', ..] | [b'y' | b'Y' | b'c' | b'C', b':', ..]),
        };
        let length = memchr::memchr(close, &after.as_bytes()[..if is_tag { after.len().min(LONGEST_TAG) } else { 0 }]);
        words.push_str(&rest[..open + usize::from(length.is_none())]);
        words.extend((length.is_some() && after.starts_with("br")).then_some(' '));
        rest = &after[length.map_or(0, |length| length + 1)..];
    }
    words.push_str(rest);
    Cow::Owned(words.replace("\\N", " ").replace("\\h", " ").trim_matches(is_blank).to_owned())
}

fn without_entities(words: &str) -> Cow<'_, str> {
    const ENTITIES: [(&str, &str); 8] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&lrm;", ""),
        ("&rlm;", ""),
        ("&amp;", "&"),
    ];
    if !words.contains('&') {
        return Cow::Borrowed(words);
    }
    Cow::Owned(ENTITIES.iter().fold(words.to_owned(), |words, (entity, shown)| words.replace(entity, shown)))
}

#[derive(Default)]
struct Speech {
    layout: Layout,
    turn: SourceBlock,
    /// The length of the turn's text in UTF-16 units.
    units: usize,
}

impl Speech {
    fn end_turn(&mut self) {
        let next = SourceBlock { speaker: self.turn.speaker.clone(), ..SourceBlock::default() };
        let turn = std::mem::replace(&mut self.turn, next);
        self.units = 0;
        if !turn.text.is_empty() {
            self.layout.push_block(SourceBlock { kind: BlockKind::Turn, ..turn });
        }
    }

    fn give_floor(&mut self, name: Option<&str>) {
        let name = name.map(clean);
        if self.turn.speaker.as_deref() != name.as_deref() {
            self.end_turn();
            self.turn.speaker = name.map(String::from);
        }
    }

    /// A line may hold several voices: `<v Ana>Yes.</v> <v Bo>No.</v>`.
    fn add_line(&mut self, line: &str, time: f64) {
        for (index, part) in line.split("<v").enumerate() {
            let voice = part.split_once('>').filter(|_| index > 0);
            if let Some((tag, _)) = voice {
                let name = tag.split_once(char::is_whitespace).map(|(_, name)| without_entities(name));
                self.give_floor(name.as_deref().filter(|name| name.contains(char::is_alphanumeric)));
            }
            self.add_words(without_entities(voice.map_or(part, |(_, words)| words)).trim(), time);
        }
    }

    fn add_words(&mut self, words: &str, time: f64) {
        // A dash or ">>" says that someone else speaks, without saying who.
        let other = words
            .strip_prefix(">>")
            .or_else(|| words.strip_prefix(['-', '–']).filter(|rest| !rest.starts_with(char::is_numeric)));
        if other.is_some() {
            self.end_turn();
            self.turn.speaker = None;
        }
        let words = other.unwrap_or(words).trim_start();
        if words.is_empty() {
            return;
        }
        let text = &mut self.turn.text;
        if text.ends_with(|c| !is_wide(c) || is_han_or_kana(c)) {
            text.push(' ');
            self.units += 1;
        }
        text.push_str(words);
        self.turn.marks.push(Mark { offset: self.units, page: None, time: Some(time) });
        self.units += utf16_len(words);
    }
}
