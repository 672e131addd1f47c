//! Where a sentence stands in its source: page, chapter, speaker and time.

use std::fmt;

use serde::Serialize;

use super::{BlockKind, Document, SentenceId};

/// Where a sentence stands in its source.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Locator {
    /// The source's name, when the document has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Seconds from the start of a recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// A time to show, such as "10:05": as a chat writes it, or `time` on a clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<String>,
}

/// "report.pdf, p. 12" or "Ana, 3:05"; empty when nothing is known.
impl fmt::Display for Locator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = self.page.map(|page| format!("p. {page}"));
        let parts = [&self.source, &self.chapter, &page, &self.speaker, &self.timestamp];
        formatter.write_str(&parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(", "))
    }
}

fn clock(time: f64) -> String {
    match time as u64 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// A value that changes along the text, by byte offset.
pub struct Track<T>(Vec<(usize, Option<T>)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + PartialEq> Track<T> {
    /// Offsets must not decrease from call to call.
    pub fn set(&mut self, offset: usize, value: Option<T>) {
        if self.0.last().and_then(|(_, last)| last.as_ref()) != value.as_ref() {
            self.0.push((offset, value));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, offset: usize) -> Option<T> {
        self.0[..self.0.partition_point(|(start, _)| *start <= offset)].last()?.1.clone()
    }

    fn append(&mut self, other: Self, shift: usize) {
        self.set(shift, None);
        self.0.extend(other.0.into_iter().map(|(offset, value)| (offset + shift, value)));
    }
}

#[derive(Default)]
pub struct Places {
    pub pages: Track<u32>,
    pub chapters: Track<String>,
    pub times: Track<f64>,
    pub timestamps: Track<String>,
    pub numbered: Track<()>,
}

impl Places {
    /// Adds those of a source whose text starts at `shift`.
    pub fn append(&mut self, other: Self, shift: usize) {
        self.pages.append(other.pages, shift);
        self.chapters.append(other.chapters, shift);
        self.times.append(other.times, shift);
        self.timestamps.append(other.timestamps, shift);
        self.numbered.append(other.numbered, shift);
    }
}

impl Document {
    /// Whether the sentence is in a list item whose number is not part of its text.
    pub fn is_numbered(&self, id: SentenceId) -> bool {
        self.block_of(id).kind == BlockKind::ListItem
            && self.places.numbered.at(self.sentences[id].bytes.start).is_some()
    }

    pub fn locator(&self, id: SentenceId) -> Locator {
        let (block, start) = (self.block_of(id), self.sentences[id].bytes.start);
        let time = self.places.times.at(start);
        Locator {
            source: self.has_several_sources().then(|| self.source_name(block.source)),
            page: self.places.pages.at(start),
            chapter: self.places.chapters.at(start),
            speaker: block.speaker.clone(),
            time,
            timestamp: time.map(clock).or_else(|| self.places.timestamps.at(start)),
        }
    }
}
