//! Reads what a model wrote.

use serde_json::Value;

use crate::document::{BlockKind, Document, Source, TextFormat};

const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '。', '！', '？', '।'];

pub struct Written {
    pub text: String,
    pub paragraph: usize,
}

/// The reply without the reasoning that some models put before it.
pub fn answer(reply: &str) -> &str {
    match reply.split_once("</think>") {
        Some((_, answer)) => answer.trim(),
        None if reply.trim_start().starts_with("<think>") => "",
        None => reply.trim(),
    }
}

/// Its sentences as plain text, without headings, list marks, echoed tags or a lead-in such as "Here is a summary:".
pub fn sentences(reply: &str) -> Vec<Written> {
    let lines = reply.lines().map(str::trim).filter(|line| !is_wrapping(line));
    let text = lines.map(|line| line.strip_prefix("Summary:").unwrap_or(line)).collect::<Vec<_>>().join("\n");
    let source = Source { text, format: TextFormat::Markdown, ..Default::default() };
    let Ok(read) = Document::read(vec![source], None) else { return Vec::new() };
    let is_heading = |id| read.block_of(id).kind == BlockKind::Heading;
    (0..read.sentences.len())
        .filter(|&id| read.sentences[id].words > 0 && !is_heading(id))
        .map(|id| Written { text: super::pieces::spoken(&read, id), paragraph: read.sentences[id].block })
        .filter(|written| !written.text.ends_with([':', '：']))
        .collect()
}

fn is_wrapping(line: &str) -> bool {
    let is_title = line.starts_with("**") && line.ends_with("**") && !line.contains(SENTENCE_ENDS);
    is_title || line.starts_with("```") || (line.starts_with('<') && !line.contains(' '))
}

/// A reply that stopped at its cap, less the sentence that it stopped in.
pub fn finished_part(reply: &str) -> &str {
    let unfinished = sentences(reply).pop().filter(|last| !last.text.ends_with(SENTENCE_ENDS));
    let Some(last) = unfinished else { return reply };
    let mut ends = reply.rmatch_indices(|c| c == '\n' || SENTENCE_ENDS.contains(&c)).map(|(at, mark)| at + mark.len());
    ends.find(|end| reply.len() - end >= last.text.len()).map_or("", |end| reply[..end].trim_end())
}

/// The first JSON object in it, whatever fence or talk surrounds it.
pub fn json(reply: &str) -> Option<Value> {
    serde_json::Deserializer::from_str(&reply[reply.find('{')?..]).into_iter().next()?.ok()
}
