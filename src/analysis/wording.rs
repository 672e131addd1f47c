//! The chance that each word, and each pair of words, would appear in a summary that a person wrote.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::salience::Cue;
use super::salience::cues::phrases;
use super::weights::{PAIR, WORD, weight};
use crate::Result;
use crate::document::{Document, SentenceId, TermId, TextKind};
use crate::engine::Pace;

/// How sharply a writer draws on the salient sentences.
pub const SHARPNESS: f32 = 1.5;
/// A gram's spread is the number of these equal parts of the text that hold it.
const PARTS: usize = 8;

pub const GRAM_FEATURES: [&str; 13] = [
    "bias",
    "expected_mentions",
    "sentences",
    "spread",
    "text_length",
    "stop",
    "link",
    "filler",
    "figure",
    "stop_in_talk",
    "link_in_talk",
    "filler_in_talk",
    "letters_in_talk",
];

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Term(TermId),
    Stop(Box<str>),
    Pair(u32, u32),
}

/// A word or a pair of neighbouring words. `stop`, `link`, `filler` and `figure` count its words of each kind.
#[derive(Clone, Copy, Default)]
pub struct Gram {
    pub is_pair: bool,
    stop: u8,
    link: u8,
    filler: u8,
    figure: u8,
    letters: u8,
    parts: u8,
    sentences: u32,
    last_row: u32,
}

impl Gram {
    /// Two content words.
    pub fn is_phrase(&self) -> bool {
        self.is_pair && self.stop + self.link + self.filler == 0
    }
}

/// The grams of some sentences, a row for each.
#[derive(Default)]
pub struct Wording {
    pub grams: Vec<Gram>,
    numbers: FxHashMap<Key, u32>,
    classes: FxHashMap<&'static str, Cue>,
    mentions: Vec<u32>,
    rows: Vec<Range<usize>>,
    words: usize,
    is_talk: bool,
}

impl Wording {
    pub async fn new(document: &Document, sentences: &[SentenceId], pace: &Pace<'_>) -> Result<Self> {
        let lists =
            phrases(document.language).iter().filter(|(cue, _)| matches!(cue, Cue::Link | Cue::Filler | Cue::Personal));
        let classes = lists.flat_map(|&(cue, list)| list.split('|').map(move |word| (word, cue))).collect();
        let mut wording = Self { classes, is_talk: document.kind == TextKind::Conversation, ..Self::default() };
        for (row, &id) in sentences.iter().enumerate() {
            let start = wording.mentions.len();
            for number in wording.read(document, &document.clean_text(id)) {
                let gram = &mut wording.grams[number as usize];
                gram.sentences += u32::from(gram.sentences == 0 || gram.last_row != row as u32);
                gram.last_row = row as u32;
                gram.parts |= 1 << (row * PARTS / sentences.len());
                wording.mentions.push(number);
            }
            wording.mentions[start..].sort_unstable();
            wording.rows.push(start..wording.mentions.len());
            wording.words += document.sentences[id].words;
            pace.step().await?;
        }
        Ok(wording)
    }

    /// The numbers of a sentence's grams, sorted and with repeats.
    pub fn row(&self, row: usize) -> &[u32] {
        &self.mentions[self.rows[row].clone()]
    }

    /// The numbers of any text's grams, in order. Those not met before are added.
    pub fn read(&mut self, document: &Document, text: &str) -> Vec<u32> {
        let mut found = Vec::new();
        let mut previous = None;
        for word in document.terms.words(text) {
            let spelling = &text[word.bytes];
            let key = word.term.map_or_else(|| Key::Stop(spelling.to_lowercase().into()), Key::Term);
            let number = self.number(key, |wording| wording.describe(spelling, word.stop));
            // A stutter says nothing twice.
            if previous == Some(number) {
                continue;
            }
            found.push(number);
            if let Some(first) = previous.replace(number) {
                found.push(self.number(Key::Pair(first, number), |wording| {
                    let (a, b) = (wording.grams[first as usize], wording.grams[number as usize]);
                    let (stop, link, filler) = (a.stop + b.stop, a.link + b.link, a.filler + b.filler);
                    Gram { is_pair: true, stop, link, filler, figure: a.figure.max(b.figure), ..Gram::default() }
                }));
            }
        }
        found
    }

    /// In the order of [`GRAM_FEATURES`]. `expected` is how often a summary would mention the gram if it copied its
    /// words from the sentences, each as often as its salience warrants.
    pub fn features(&self, gram: &Gram, expected: f32) -> [f32; GRAM_FEATURES.len()] {
        let talk = f32::from(self.is_talk);
        let [stop, link, filler, figure] = [gram.stop, gram.link, gram.filler, gram.figure].map(f32::from);
        [
            1.0,
            (expected + 1e-4).ln(),
            (gram.sentences.max(1) as f32).ln(),
            (gram.parts.count_ones().max(1) as f32).ln(),
            (self.words.max(1) as f32 / 2_000.0).ln(),
            stop,
            link,
            filler,
            figure,
            talk * stop,
            talk * link,
            talk * filler,
            talk * f32::from(gram.letters) / 4.0,
        ]
    }

    /// Each gram's chance of a mention, and of one more after each. `draws` is how often a summary would copy each row.
    pub fn chances(&self, draws: &[f32]) -> Vec<f32> {
        let mut expected = vec![0.0; self.grams.len()];
        for (row, draw) in draws.iter().enumerate() {
            self.row(row).iter().for_each(|&number| expected[number as usize] += draw);
        }
        let weights = [WORD, PAIR].map(|table| GRAM_FEATURES.map(|name| weight(table, name)));
        let chance = |(gram, expected): (&Gram, f32)| {
            let terms = self.features(gram, expected).into_iter().zip(weights[usize::from(gram.is_pair)]);
            1.0 / (1.0 + (-terms.map(|(value, weight)| value * weight).sum::<f32>()).exp())
        };
        self.grams.iter().zip(expected).map(chance).collect()
    }

    fn number(&mut self, key: Key, describe: impl FnOnce(&Self) -> Gram) -> u32 {
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        let number = self.grams.len() as u32;
        self.grams.push(describe(self));
        self.numbers.insert(key, number);
        number
    }

    fn describe(&self, spelling: &str, stop: bool) -> Gram {
        match self.classes.get(spelling.to_lowercase().replace('’', "'").as_str()) {
            Some(Cue::Link) => Gram { link: 1, ..Gram::default() },
            Some(_) => Gram { filler: 1, ..Gram::default() },
            None if stop => Gram { stop: 1, ..Gram::default() },
            None => Gram {
                figure: spelling.starts_with(|c: char| c.is_ascii_digit()).into(),
                letters: spelling.chars().take(9).count() as u8,
                ..Gram::default()
            },
        }
    }
}
