//! The document's hierarchy: chapters, and the sections within them.

use std::ops::Range;

use super::Analysis;
use super::phrases::label_groups;
use crate::Result;
use crate::document::SentenceId;
use crate::engine::Pace;

/// More than a reader would page through. Beyond it, neighbours are joined.
const MAX_CHAPTERS: usize = 200;
const MAX_SECTIONS: usize = 600;
/// Text without headings is divided at its topics, into parts of at least so many candidates.
const LEAST_UNTITLED_CHAPTER: usize = 25;

pub struct Part {
    pub title: String,
    pub sentences: Range<SentenceId>,
    pub parts: Vec<Part>,
}

impl Analysis {
    /// The parts that divide the document, each with its own. Empty when it is all one piece.
    pub async fn chapters(&self, pace: &Pace<'_>) -> Result<Vec<Part>> {
        let mut chapters = self.division(&(0..self.document.sentences.len()), MAX_CHAPTERS);
        if chapters.is_empty() {
            chapters = self.topical_division(self.segments(pace).await?);
        }
        let most = MAX_SECTIONS / chapters.len().max(1);
        chapters.iter_mut().for_each(|chapter| chapter.parts = self.division(&chapter.sentences, most));
        self.name(&mut chapters);
        chapters.iter_mut().for_each(|chapter| self.name(&mut chapter.parts));
        Ok(chapters)
    }

    /// Cuts at the sources, or else at the highest rank of heading that gives several parts with something to quote.
    pub(crate) fn division(&self, within: &Range<SentenceId>, most: usize) -> Vec<Part> {
        let sections = &self.document.sections;
        let place = |bound| sections.partition_point(|section| section.sentences.start < bound);
        let sections = &sections[place(within.start)..place(within.end)];
        let cut_at = |rank: u8| {
            let mut parts: Vec<Part> = Vec::new();
            for (index, section) in sections.iter().enumerate() {
                let opens_source = index == 0 || sections[index - 1].source != section.source;
                match parts.last_mut() {
                    Some(part) if !opens_source && !(1..=rank).contains(&section.level) => {
                        part.sentences.end = section.sentences.end;
                    }
                    _ => {
                        let source = &self.document.sources[section.source];
                        let source_title = source.title.as_ref().or(source.name.as_ref()).filter(|_| rank == 0);
                        let title = source_title.or(section.title.as_ref()).cloned().unwrap_or_default();
                        parts.push(Part { title, sentences: section.sentences.clone(), parts: Vec::new() });
                    }
                }
            }
            parts.retain(|part| !self.candidates_in(&part.sentences).is_empty());
            parts
        };
        (0..=6).map(cut_at).find(|parts| parts.len() > 1).map(|parts| join(parts, most)).unwrap_or_default()
    }

    fn topical_division(&self, segments: &[Range<SentenceId>]) -> Vec<Part> {
        let least = LEAST_UNTITLED_CHAPTER.max(2 * self.candidates.len().isqrt());
        let mut parts: Vec<Part> = Vec::new();
        for segment in segments {
            let rest = segment.start..self.document.sentences.len();
            let is_short = |sentences: &Range<SentenceId>, least| self.candidates_in(sentences).len() < least;
            match parts.last_mut() {
                Some(part) if is_short(&part.sentences, least) || is_short(&rest, least / 2) => {
                    part.sentences.end = segment.end;
                }
                _ => parts.push(Part { title: String::new(), sentences: segment.clone(), parts: Vec::new() }),
            }
        }
        if parts.len() > 1 { join(parts, MAX_CHAPTERS) } else { Vec::new() }
    }

    /// Gives a label to each part that has no heading.
    fn name(&self, parts: &mut [Part]) {
        let untitled: Vec<&mut Part> = parts.iter_mut().filter(|part| part.title.is_empty()).collect();
        if !untitled.is_empty() {
            let groups: Vec<&[SentenceId]> = untitled.iter().map(|part| self.candidates_in(&part.sentences)).collect();
            let labels = label_groups(&self.document, &groups);
            untitled.into_iter().zip(labels).for_each(|(part, label)| part.title = label);
        }
    }
}

/// Joins neighbours until at most `most` are left.
fn join(parts: Vec<Part>, most: usize) -> Vec<Part> {
    if parts.len() <= most {
        return parts;
    }
    let span = |run: &[Part]| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let titled = run.len() > 1 && !first.title.is_empty() && !last.title.is_empty();
        let title = if titled { format!("{} – {}", first.title, last.title) } else { first.title.clone() };
        Part { title, sentences: first.sentences.start..last.sentences.end, parts: Vec::new() }
    };
    parts.chunks(parts.len().div_ceil(most)).map(span).collect()
}
