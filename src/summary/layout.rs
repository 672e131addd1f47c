//! Lays sentences out as plain text: paragraphs, speakers, headings, notes, and a mark at every gap.

use super::SummarySentence;
use super::budget::Meter;
use super::ties::{Ties, headings};
use crate::analysis::exhibits;
use crate::document::{BlockKind, Document, Locator, SentenceId, count_words};

pub const EARLIER_MAIL: &str = "in an earlier mail";
/// Holds no letter or digit, so it is no word.
pub const GAP: &str = "[…]";
const NO_MATCH: &str = "[No good match for the question.]\n\n";
const LEAST_WORDS_FOR_PREFACE: usize = 30;

/// Text that is paid for once, however many sentences share it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Source(usize),
    Heading(usize),
    /// The headings that govern the list or paragraph which opens on this sentence.
    Lead(SentenceId),
    /// The speaker and time of a block.
    Turn(usize),
    /// The note on a list that is cut.
    List(usize),
    /// The note on a decision that a newer mail gave up.
    EarlierMail(SentenceId),
}

pub struct Layout<'a> {
    document: &'a Document,
    ties: &'a Ties,
    /// For each section, the one whose heading it is shown under. Empty when no headings are shown.
    chapters: &'a [Option<usize>],
    answers: bool,
    unanswered: bool,
    /// What stands between two sentences costs this much, without and with a gap mark.
    joints: [usize; 2],
}

impl<'a> Layout<'a> {
    pub fn new(document: &'a Document, ties: &'a Ties, chapters: &'a [Option<usize>], meter: &Meter) -> Self {
        let joints = [meter.label("\n"), meter.label(&format!(" {GAP}\n"))];
        Self { document, ties, chapters, answers: false, unanswered: false, joints }
    }

    /// Lays out an answer. If none was `found`, the text opens by saying so.
    pub fn answer(&mut self, found: bool, meter: &Meter) {
        self.answers = true;
        self.unanswered = !found && (meter.expected_words() >= LEAST_WORDS_FOR_PREFACE || meter.label(NO_MATCH) == 0);
    }

    /// The sections whose headings go with the sentence, outermost first.
    pub fn headings(&self, id: SentenceId) -> impl Iterator<Item = usize> {
        let governing = self.ties.headings(self.document, id).len();
        self.ties.headings_of_answer(self.document, id).take(if self.answers { usize::MAX } else { governing })
    }

    pub fn preface(&self) -> Option<&'static str> {
        self.unanswered.then_some(NO_MATCH)
    }

    pub fn joint(&self, gap: bool) -> usize {
        self.joints[usize::from(gap)]
    }

    pub fn labels(&self, id: SentenceId) -> impl Iterator<Item = Label> + use<> {
        let block = self.document.block_of(id);
        let spoken = block.speaker.is_some() || block.kind == BlockKind::Turn;
        [
            self.document.has_several_sources().then_some(Label::Source(block.source)),
            self.chapter(block.section).map(Label::Heading),
            self.led_run(id).map(Label::Lead),
            spoken.then_some(Label::Turn(self.document.sentences[id].block)),
            self.ties.list_of(self.document, id).map(Label::List),
            self.ties.is_superseded_mail(self.document, id).then_some(Label::EarlierMail(id)),
        ]
        .into_iter()
        .flatten()
    }

    pub fn price(&self, label: Label, meter: &Meter) -> usize {
        meter.label(&match label {
            Label::Source(source) => format!("[{}]\n\n", self.document.source_name(source)),
            Label::Heading(section) => format!("{}\n\n", self.title(section)),
            Label::Lead(first) => self.lead(first).unwrap_or_default(),
            Label::Turn(block) => turn_label(&self.document.locator(self.document.blocks[block].sentences.start)),
            Label::EarlierMail(_) => format!(" ({EARLIER_MAIL})"),
            Label::List(list) => format!(" ({})", self.ties.list_note(list, 1)),
        })
    }

    /// Whether the reader misses any text between two kept sentences.
    pub fn has_gap(&self, previous: SentenceId, id: SentenceId) -> bool {
        let command = exhibits::announced(self.document, previous);
        let shown = |between: SentenceId| {
            let block = self.document.block_of(between);
            command == Some(between)
                || block.kind == BlockKind::Heading
                    && (self.chapter(self.document.block_of(id).section) == Some(block.section)
                        || self.headings(id).any(|section| section == block.section))
        };
        !(previous + 1..id).all(shown)
    }

    pub fn text(&self, sentences: &[SummarySentence]) -> String {
        let mut text = self.preface().unwrap_or_default().to_owned();
        let mut previous: Option<&SummarySentence> = None;
        for sentence in sentences {
            if sentence.gap_before {
                text.push(' ');
                text.push_str(GAP);
            }
            if previous.is_some_and(|previous| previous.block == sentence.block) {
                join(&mut text);
            } else {
                self.open_block(&mut text, previous, sentence);
            }
            text.push_str(&sentence.display);
            if let Some(note) = &sentence.note {
                text.push_str(&format!(" ({note})"));
            }
            previous = Some(sentence);
        }
        text
    }

    fn open_block(&self, text: &mut String, previous: Option<&SummarySentence>, sentence: &SummarySentence) {
        let block = &self.document.blocks[sentence.block];
        let before = previous.map(|previous| &self.document.blocks[previous.block]);
        let new_source =
            self.document.has_several_sources() && before.is_none_or(|before| before.source != block.source);
        let chapter = self.chapter(block.section);
        let heading = chapter.filter(|_| before.is_none_or(|before| self.chapter(before.section) != chapter));
        let heading = heading.filter(|&section| block.kind != BlockKind::Heading || section != block.section);
        let (id, previous_id) = (sentence.passage.id, previous.map(|previous| previous.passage.id));
        if let Some(before) = before {
            let list = |id| self.ties.outermost_list(self.document, id);
            let runs_on = (list(id).is_some() && list(id) == previous_id.and_then(list))
                || (block.kind == BlockKind::Turn && before.kind == BlockKind::Turn);
            text.push_str(if runs_on && !new_source && before.section == block.section { "\n" } else { "\n\n" });
        }
        if new_source {
            text.push_str(&format!("[{}]\n\n", self.document.source_name(block.source)));
        }
        if let Some(section) = heading {
            text.push_str(&format!("{}\n\n", self.title(section)));
        }
        let run = self.led_run(id).filter(|&run| previous_id.and_then(|id| self.led_run(id)) != Some(run));
        text.extend(run.and_then(|first| self.lead(first)));
        if self.ties.is_entry(self.document, sentence.block) {
            let lead_in = self.ties.lead_in(self.document, id);
            let nested = lead_in.is_some_and(|id| self.ties.is_entry(self.document, self.document.sentences[id].block));
            text.push_str(if nested && previous.is_some() { "  - " } else { "- " });
        }
        if block.speaker.is_some() || block.kind == BlockKind::Turn {
            text.push_str(&turn_label(&sentence.passage.locator));
        }
    }

    /// Where the sentence's list or paragraph starts, if headings must stand before it. They are part of that one
    /// passage, as a speaker's name is: on a line of their own they would seem to govern all that follows.
    fn led_run(&self, id: SentenceId) -> Option<SentenceId> {
        self.unshown_headings(id).next()?;
        let Some(list) = self.ties.outermost_list(self.document, id) else {
            return Some(self.document.block_of(id).sentences.start);
        };
        let first = self.ties.lists.start_in(self.document, list, self.document.block_of(id).section);
        self.ties.lead_in(self.document, first).is_none().then_some(first)
    }

    fn lead(&self, first: SentenceId) -> Option<String> {
        let path = headings::path(self.document, self.unshown_headings(first))?;
        let is_entry = self.ties.is_entry(self.document, self.document.sentences[first].block);
        Some(headings::as_lead(&path) + if is_entry { "\n" } else { " " })
    }

    fn unshown_headings(&self, id: SentenceId) -> impl Iterator<Item = usize> {
        let chapter = self.chapter(self.document.block_of(id).section);
        self.headings(id).filter(move |&section| chapter != Some(section))
    }

    fn chapter(&self, section: usize) -> Option<usize> {
        self.chapters.get(section).copied().flatten()
    }

    fn title(&self, section: usize) -> &str {
        self.document.sections[section].title.as_deref().unwrap_or_default()
    }
}

/// For each section, its ancestor of the highest rank that divides the document. Empty where such headings are too
/// long to be worth their words.
pub fn chapters(document: &Document) -> Vec<Option<usize>> {
    const LONGEST_AVERAGE_HEADING: usize = 8;
    let of_rank = |rank: u8| document.sections.iter().filter(move |section| section.level == rank);
    let Some(rank) = (1..=6).find(|&rank| of_rank(rank).count() > document.sources.len()) else { return Vec::new() };
    let words: usize = of_rank(rank).filter_map(|section| section.title.as_deref()).map(count_words).sum();
    if words > LONGEST_AVERAGE_HEADING * of_rank(rank).count() {
        return Vec::new();
    }
    let mut chapters: Vec<Option<usize>> = Vec::with_capacity(document.sections.len());
    for (id, section) in document.sections.iter().enumerate() {
        let inherited = section.parent.and_then(|parent| chapters.get(parent).copied().flatten());
        let divides = section.level == rank && section.title.is_some();
        chapters.push(if divides { Some(id) } else { inherited });
    }
    chapters
}

/// Adds the space between two sentences of a paragraph, which Chinese and Japanese do without.
pub fn join(text: &mut String) {
    if !text.ends_with(['。', '！', '？', '」', '』', '；']) {
        text.push(' ');
    }
}

/// As [`join`], with a mark if there is a `gap`.
pub fn join_across(text: &mut String, gap: bool) {
    if gap {
        text.extend([" ", GAP]);
    }
    join(text);
}

/// "[10:05] Ada: ". A long name loses the office or party that follows it in brackets.
fn turn_label(locator: &Locator) -> String {
    let time = locator.timestamp.as_ref().map(|time| format!("[{time}] ")).unwrap_or_default();
    let Some(speaker) = locator.speaker.as_deref() else { return time };
    let short = speaker.split_once(" (").filter(|_| count_words(speaker) > 4).map_or(speaker, |(name, _)| name);
    format!("{time}{short}: ")
}
