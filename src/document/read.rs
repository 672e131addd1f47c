//! Builds a document from its sources, a step at a time.

use std::ops::Range;
use std::task::{Context, Poll, Waker};

use super::characters::{trim, utf16_len};
use super::clean::{Markup, clean, clean_range};
use super::layout::{Draft, Layout};
use super::steps::{Pause, Steps};
use super::{Block, BlockKind, Document, Language, Reading, Section, Sentence, Source, SourceInfo, Terms, TextKind};
use super::{count_words, sentences};
use crate::{Error, Result};

/// The most text that a document may hold, as UTF-8.
pub const MAX_TEXT_BYTES: usize = 20 << 20;
/// Each has a vector. Prose that fills the limit on text has a fifth as many.
const MAX_SENTENCES: usize = 1_000_000;

impl Document {
    /// `kind` overrides the detected kind of text.
    pub fn read(sources: Vec<Source>, kind: Option<TextKind>) -> Result<Self> {
        let mut reading = std::pin::pin!(Self::read_in_steps(sources, kind, async |_| Ok(())));
        loop {
            if let Poll::Ready(result) = reading.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return result;
            }
        }
    }

    /// Awaits `pause` with the share done, from 0 to 1, between steps of a long text. Its error ends the reading.
    pub async fn read_in_steps(
        sources: Vec<Source>,
        kind: Option<TextKind>,
        pause: impl AsyncFnMut(f32) -> Result<()>,
    ) -> Result<Self> {
        let total: usize = sources.iter().flat_map(texts).map(str::len).sum();
        if total > MAX_TEXT_BYTES {
            let what = format!("This text, at {:.1} MB,", (total as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0);
            return Err(Error::TooLarge { what, limit: format!("{} MB", MAX_TEXT_BYTES >> 20) });
        }
        let mut builder = Builder::new();
        let mut languages = Vec::new();
        let mut steps = Steps::new(pause);
        let several = sources.len() > 1;
        for (number, mut source) in (1..).zip(sources) {
            let (name, title, reading) =
                (source.name.clone(), source.title.take(), std::mem::take(&mut source.reading));
            let layout = Layout::of(source, &mut steps).await.map_err(|cause| match cause {
                Error::TooLarge { .. } | Error::Unreadable { .. } if several => {
                    let name = name.clone().unwrap_or_else(|| format!("Document {number}"));
                    Error::InSource { name, cause: cause.into() }
                }
                cause => cause,
            })?;
            let (blocks, language) = builder.start_source(layout, name, title, reading);
            let first = builder.document.sentences.len();
            for block in blocks {
                let mut splitter = builder.start_block(block);
                while let Some(bytes) = splitter.next(&builder.document.text) {
                    if builder.document.sentences.len() == MAX_SENTENCES {
                        return Err(Error::TooLarge { what: "This text".into(), limit: "a million sentences".into() });
                    }
                    builder.add_sentence(bytes.clone(), language);
                    steps.share = (bytes.end as f32 / total as f32).min(1.0);
                    steps.after(bytes.len()).await?;
                }
            }
            let words = builder.document.sentences[first..].iter().map(|sentence| sentence.words).sum();
            languages.push((language, words));
        }
        if languages.iter().all(|&(_, words)| words == 0) {
            return Err(Error::EmptyInput);
        }
        let mut document = builder.document;
        document.language = Language::of_all(&languages);
        document.kind = kind.unwrap_or_else(|| document.detect_kind());
        if let [only] = document.sources.as_slice() {
            document.title = only.title.clone();
        }
        Ok(document)
    }
}

fn texts(source: &Source) -> impl Iterator<Item = &str> {
    let whole = source.blocks.is_empty().then_some(source.text.as_str());
    source.blocks.iter().map(|block| block.text.as_str()).chain(whole)
}

/// Clean text from evenly spaced places of the prose, or of all blocks when none is prose.
fn sample(layout: &Layout) -> String {
    const WINDOWS: usize = 24;
    const WINDOW_BYTES: usize = 200;
    let any_prose = layout.blocks.iter().any(|block| block.kind.is_prose());
    let ranges = || layout.blocks.iter().filter(|block| block.kind.is_prose() || !any_prose).map(|block| &block.bytes);
    let stride = (ranges().map(Range::len).sum::<usize>() / WINDOWS).max(WINDOW_BYTES);
    let (mut sample, mut passed) = (String::new(), 0);
    for range in ranges() {
        let mut at = range.start;
        while at < range.end {
            let phase = (passed + at - range.start) % stride;
            let inside = phase < WINDOW_BYTES;
            let end =
                layout.text.ceil_char_boundary(at + if inside { WINDOW_BYTES } else { stride } - phase).min(range.end);
            if inside {
                sample.push_str(&clean_range(&layout.text, at..end, &layout.markup));
            }
            if (inside && end == range.end) || (!inside && !sample.ends_with(' ')) {
                sample.push(' ');
            }
            at = end;
        }
        passed += range.len();
    }
    sample
}

struct Builder {
    document: Document,
    /// The same place in bytes and in UTF-16 units.
    position: (usize, usize),
    /// The block that the next sentence opens.
    pending: Option<Draft>,
}

impl Builder {
    fn new() -> Self {
        let document = Document {
            text: String::new(),
            title: None,
            sources: Vec::new(),
            blocks: Vec::new(),
            sentences: Vec::new(),
            sections: Vec::new(),
            kind: TextKind::Structured,
            language: Language::of_all(&[]),
            terms: Terms::default(),
            markup: Vec::new(),
            places: Default::default(),
        };
        Self { document, position: (0, 0), pending: None }
    }

    /// Appends the source's text, and returns the blocks that are still to be read in it.
    fn start_source(
        &mut self,
        layout: Layout,
        name: Option<String>,
        title: Option<String>,
        mut reading: Reading,
    ) -> (impl Iterator<Item = Draft> + use<>, Language) {
        let language = Language::detect(&sample(&layout));
        reading.warnings.extend(layout.warnings);
        let document = &mut self.document;
        let separator = if document.sources.is_empty() { "" } else { "\n\n" };
        let shift = document.text.len() + separator.len();
        let start = document.sources.last().map_or(0, |previous| previous.end) + separator.len();
        let title = title.map(|title| clean(&title).into_owned()).filter(|title| !title.is_empty()).or(layout.title);
        document.sources.push(SourceInfo { name, title, start, end: start + utf16_len(&layout.text), reading });
        if shift == 0 {
            document.text = layout.text;
        } else {
            document.text.extend([separator, &layout.text]);
        }
        let shifted = move |bytes: Range<usize>| bytes.start + shift..bytes.end + shift;
        document.markup.extend(layout.markup.into_iter().map(|item| Markup { bytes: shifted(item.bytes), ..item }));
        document.places.append(layout.places, shift);
        (layout.blocks.into_iter().map(move |block| Draft { bytes: shifted(block.bytes), ..block }), language)
    }

    fn start_block(&mut self, block: Draft) -> sentences::Splitter {
        let Document { text, markup, .. } = &self.document;
        let bytes = trim(text, block.bytes.clone());
        let splitter = if block.kind.is_prose() {
            sentences::Splitter::of_prose(text, bytes, markup)
        } else {
            sentences::Splitter::of_whole(bytes)
        };
        self.pending = Some(block);
        splitter
    }

    fn add_sentence(&mut self, bytes: Range<usize>, language: Language) {
        if let Some(block) = self.pending.take() {
            self.open_block(block, &bytes);
        }
        let Document { text, markup, sentences, blocks, sections, terms, .. } = &mut self.document;
        let start = self.position.1 + utf16_len(&text[self.position.0..bytes.start]);
        self.position = (bytes.end, start + utf16_len(&text[bytes.clone()]));
        let shown = clean_range(text, bytes.clone(), markup);
        terms.push(&shown, language);
        sentences.push(Sentence {
            bytes,
            utf16: start..self.position.1,
            block: blocks.len() - 1,
            words: count_words(&shown),
        });
        if let (Some(block), Some(section)) = (blocks.last_mut(), sections.last_mut()) {
            block.sentences.end = sentences.len();
            section.sentences.end = sentences.len();
        }
    }

    fn open_block(&mut self, block: Draft, first_sentence: &Range<usize>) {
        let Document { text, markup, sentences, blocks, sections, sources, .. } = &mut self.document;
        let (source, sentences) = (sources.len() - 1, sentences.len()..sentences.len());
        let current = sections.len().checked_sub(1).filter(|&last| sections[last].source == source);
        let Draft { kind, speaker, .. } = block;
        let level = match kind {
            BlockKind::Heading | BlockKind::ListItem => block.level.max(1),
            BlockKind::Table => block.level.min(1),
            _ => 0,
        };
        if kind == BlockKind::Heading {
            let parent = std::iter::successors(current, |&section| sections[section].parent)
                .find(|&section| (1..level).contains(&sections[section].level));
            let title = Some(clean_range(text, first_sentence.clone(), markup).into_owned());
            sections.push(Section { title, level, sentences: sentences.clone(), parent, source });
        } else if current.is_none() {
            sections.push(Section { title: None, level: 0, sentences: sentences.clone(), parent: None, source });
        }
        blocks.push(Block { kind, level, sentences, section: sections.len() - 1, source, speaker });
    }
}
