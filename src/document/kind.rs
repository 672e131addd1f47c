//! Tells reports from talk, fiction and notes.

use std::ops::Range;

use super::characters::is_han;
use super::{BlockKind, Document, SentenceId, TextKind};

/// Enough sentences to judge a document's voice by.
const SAMPLED_SENTENCES: usize = 600;

impl Document {
    /// A collection may hold a novel beside a report. A kind that the caller chose holds for all.
    pub fn kinds_of(&self, sources: &[Range<SentenceId>]) -> Vec<TextKind> {
        let by_source = sources.len() > 1 && self.kind == self.detect_kind();
        sources.iter().map(|source| if by_source { self.kind_of(source) } else { self.kind }).collect()
    }

    pub(super) fn detect_kind(&self) -> TextKind {
        self.kind_of(&(0..self.sentences.len()))
    }

    fn kind_of(&self, within: &Range<SentenceId>) -> TextKind {
        let words_in = |kind: BlockKind| -> usize {
            within.clone().filter(|&id| self.block_of(id).kind == kind).map(|id| self.sentences[id].words).sum()
        };
        let [turns, items, paragraphs] = [BlockKind::Turn, BlockKind::ListItem, BlockKind::Paragraph].map(words_in);
        let prose = turns + items + paragraphs;
        if turns * 2 > prose {
            return TextKind::Conversation;
        }
        let voice = self.voice(within);
        let share = |count: usize| count as f32 / voice.sentences.max(1) as f32;
        // News quotes people too, but is short and full of figures.
        let story = share(voice.personal) > 0.3 && share(voice.figures) < if prose > 1500 { 0.06 } else { 0.02 };
        let dialogue = share(voice.dialogue) > 0.08 && share(voice.figures) < 0.02 && prose > 1500;
        if share(voice.spoken) > 0.15 && share(voice.quoted) < 0.1 && voice.sentences >= 8 {
            TextKind::Conversation
        } else if (story && voice.sentences >= 8 && share(voice.reported) < 0.1) || dialogue {
            TextKind::Narrative
        } else if items * 5 > prose * 3 || (share(voice.unfinished) > 0.5 && prose < voice.all_sentences * 14) {
            TextKind::Loose
        } else {
            TextKind::Structured
        }
    }

    fn voice(&self, within: &Range<SentenceId>) -> Voice {
        let prose = || within.clone().filter(|&id| self.is_prose(id));
        let mut voice = Voice { all_sentences: prose().count(), ..Voice::default() };
        for id in prose().step_by(voice.all_sentences / SAMPLED_SENTENCES + 1) {
            let text = self.clean_text(id).to_lowercase();
            let has = |words: &[&str]| text.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word));
            let holds = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
            let quoted = text.contains(['"', '“', '”', '«', '„', '「']) || text.starts_with(['—', '–', '‘']);
            let spoken = has(&["um", "uh", "yeah", "okay", "gonna", "hmm", "äh", "ähm", "euh", "ну"])
                || holds(&["you know,", "i mean,"])
                || (text.contains(is_han)
                    && holds(&["就是", "对吧", "这个", "那个", "咱们", "我觉得", "然后", "嗯", "的话"]));
            let personal =
                has(&["he", "she", "him", "her", "his", "он", "она", "ему", "ей", "ihm", "ihn", "lui", "ella"]);
            voice.sentences += 1;
            voice.quoted += usize::from(quoted);
            voice.dialogue +=
                usize::from(text.starts_with(['"', '“', '«', '„', '「', '—', '–', '‘']) || text.contains("：“"));
            voice.spoken += usize::from(spoken);
            voice.personal += usize::from(personal);
            voice.reported +=
                usize::from(has(&["says", "according", "spokesman", "spokeswoman"]) || (!quoted && has(&["said"])));
            voice.figures += usize::from(text.contains(|c: char| c.is_ascii_digit()));
            voice.unfinished += usize::from(text.ends_with(char::is_alphanumeric));
        }
        voice
    }
}

/// How many of the sampled sentences show each trait.
#[derive(Default)]
struct Voice {
    all_sentences: usize,
    sentences: usize,
    quoted: usize,
    dialogue: usize,
    spoken: usize,
    personal: usize,
    reported: usize,
    figures: usize,
    unfinished: usize,
}
