//! A summary as text or Markdown, to be read away from its document: every line says where it came from.

mod grouped;

use super::layout::{GAP, join_across};
use super::{Summary, SummaryFormat, SummarySentence};
use crate::Result;
use crate::analysis::Analysis;
use crate::document::{BlockKind, Document, Locator};
use crate::engine::Pace;
use crate::markdown::escape;

const MOST_OMITTED_NAMED: usize = 12;

pub async fn export(analysis: &Analysis, summary: &Summary, format: SummaryFormat, pace: &Pace<'_>) -> Result<String> {
    let mut page = Page { document: &analysis.document, markdown: format != SummaryFormat::Text, parts: Vec::new() };
    if let Some(title) = &page.document.title {
        page.heading(1, title);
    }
    for notice in &summary.notices {
        page.parts.push(if page.markdown { format!("> {}", escape(notice)) } else { notice.clone() });
    }
    match format {
        SummaryFormat::Grouped => grouped::write(&mut page, summary, pace).await?,
        _ => page.write_in_order(&summary.sentences, pace).await?,
    }
    if summary.answer.is_none() {
        page.name_omitted(summary);
    }
    Ok(page.parts.join("\n\n") + "\n")
}

struct Page<'a> {
    document: &'a Document,
    markdown: bool,
    /// Headings, paragraphs and lists.
    parts: Vec<String>,
}

impl Page<'_> {
    async fn write_in_order(&mut self, sentences: &[SummarySentence], pace: &Pace<'_>) -> Result<()> {
        let runs: Vec<_> = sentences.chunk_by(in_one_line).collect();
        let mut previous: Option<&SummarySentence> = None;
        for (place, run) in runs.iter().enumerate() {
            self.write_headings(previous, &run[0]);
            let gap = runs.get(place + 1).is_some_and(|next| next[0].gap_before);
            let line = self.line(run, gap, pace).await?;
            let is_item = |sentence: &SummarySentence| self.document.blocks[sentence.block].kind == BlockKind::ListItem;
            let continues_list =
                previous.is_some_and(|previous| is_item(previous) && previous.section == run[0].section);
            let level = self.document.blocks[run[0].block].level;
            let is_outer = |&id: &usize| (1..level).contains(&self.document.block_of(id).level);
            let indent = if run[0].needs.iter().any(is_outer) { "  " } else { "" };
            match (is_item(&run[0]), self.parts.last_mut()) {
                (true, Some(list)) if continues_list => list.push_str(&format!("\n{indent}- {line}")),
                (true, _) => self.parts.push(format!("- {line}")),
                (false, _) => self.parts.push(line),
            }
            previous = run.last();
        }
        Ok(())
    }

    /// The headings above `sentence` that were not above the sentence before it.
    fn write_headings(&mut self, previous: Option<&SummarySentence>, sentence: &SummarySentence) {
        let document = self.document;
        let ancestry = |section| std::iter::successors(Some(section), |&id: &usize| document.sections[id].parent);
        let source = document.sections[sentence.section].source;
        let several = document.has_several_sources();
        if several && previous.is_none_or(|previous| document.sections[previous.section].source != source) {
            self.heading(2, &document.source_name(source));
        }
        let title = |id: usize| Some((id, document.sections[id].title.as_ref()?));
        let mut path: Vec<_> = ancestry(sentence.section).filter_map(title).collect();
        let quotes_heading = document.blocks[sentence.block].kind == BlockKind::Heading;
        path.retain(|&(id, title)| {
            document.title.as_ref() != Some(title) && !(quotes_heading && id == sentence.section)
        });
        for (depth, &(id, title)) in path.iter().rev().enumerate() {
            if !previous.is_some_and(|previous| ancestry(previous.section).any(|above| above == id)) {
                self.heading(2 + usize::from(several) + depth, title);
            }
        }
    }

    fn name_omitted(&mut self, summary: &Summary) {
        let omitted = &summary.omitted_sections;
        let titles: Vec<_> =
            omitted.iter().take(MOST_OMITTED_NAMED).map(|section| self.plain(&section.title)).collect();
        let more = match omitted.len() - titles.len() {
            0 => String::new(),
            more => format!("; and {more} more"),
        };
        if !titles.is_empty() {
            self.parts.push("---".to_owned());
            self.parts.push(format!("Not covered: {}{more}", titles.join("; ")));
        }
    }

    fn heading(&mut self, rank: usize, title: &str) {
        let marks = if self.markdown { "#".repeat(rank.min(6)) + " " } else { String::new() };
        self.parts.push(marks + &self.plain(title));
    }

    /// Sentences that share a block and a page: speaker and time before them, source and page after.
    async fn line(&self, run: &[SummarySentence], gap_after: bool, pace: &Pace<'_>) -> Result<String> {
        let locator = &run[0].passage.locator;
        let mut line =
            locator.timestamp.as_ref().map(|time| self.plain(&format!("[{time}]")) + " ").unwrap_or_default();
        if let Some(speaker) = &locator.speaker {
            let bold = if self.markdown { "**" } else { "" };
            line.push_str(&format!("{bold}{}:{bold} ", self.plain(speaker)));
        }
        for (place, sentence) in run.iter().enumerate() {
            pace.step().await?;
            if place > 0 {
                join_across(&mut line, sentence.gap_before);
            }
            line.push_str(&self.plain(&sentence.display));
            if let Some(note) = &sentence.note {
                line.push_str(&format!(" ({note})"));
            }
        }
        let place = Locator { speaker: None, time: None, timestamp: None, ..locator.clone() }.to_string();
        if !place.is_empty() {
            line.push_str(&format!(" ({})", self.plain(&place)));
        }
        Ok(if gap_after { format!("{line} {GAP}") } else { line })
    }

    fn plain(&self, text: &str) -> String {
        if self.markdown { escape(text) } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
    }
}

/// After a gap in a recording, the next sentence needs a time of its own.
fn in_one_line(a: &SummarySentence, b: &SummarySentence) -> bool {
    let (here, there) = (&a.passage.locator, &b.passage.locator);
    a.block == b.block && here.page == there.page && (here.time == there.time || !b.gap_before)
}
