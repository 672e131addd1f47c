//! Structured replies about numbered lines. A line's number is how a source id survives a pass.

use serde_json::Value;

use super::Grounded;
use crate::Result;
use crate::document::{Document, SentenceId};
use crate::rewrite::caller::Caller;
use crate::rewrite::fault::Planned;
use crate::rewrite::llm::Tier;
use crate::rewrite::pieces::{Piece, pack};
use crate::rewrite::prompts::Prompt;
use crate::rewrite::verify::Verdict;
use crate::rewrite::{reply, settle};

pub const TEXT: &str = r#"{"type":"string"}"#;
pub const LINE: (&str, &str) = ("line", r#"{"type":"integer"}"#);
/// The system prompt and the chat template.
const OVERHEAD: usize = 120;
const NUMBER_TOKENS: usize = 5;
const MAX_NAME_WORDS: usize = 8;

/// The strictest servers want every field required, and no other.
pub fn object(fields: &[(&str, &str)]) -> String {
    let each = |write: fn(&str, &str) -> String| fields.iter().map(|(a, b)| write(a, b)).collect::<Vec<_>>().join(",");
    let (properties, names) =
        (each(|name, shape| format!(r#""{name}":{shape}"#)), each(|name, _| format!(r#""{name}""#)));
    format!(r#"{{"type":"object","properties":{{{properties}}},"required":[{names}],"additionalProperties":false}}"#)
}

pub fn list(most: usize, fields: &[(&str, &str)]) -> String {
    format!(r#"{{"type":"array","maxItems":{most},"items":{}}}"#, object(fields))
}

pub async fn lines(caller: &Caller<'_>, texts: impl Iterator<Item = (SentenceId, String)>) -> Result<Vec<Piece>> {
    let (document, pace, mut lines) = (&*caller.analysis.document, caller.pace(), Vec::new());
    for (id, text) in texts {
        pace.step().await?;
        let piece = Piece::new(document, text, document.block_of(id).sentences.start == id, id..id + 1);
        lines.push(Piece { tokens: piece.tokens + NUMBER_TOKENS, ..piece });
    }
    Ok(lines)
}

/// One pass: the same task on each group of lines.
pub struct Pass<'a> {
    pub tier: Tier,
    pub task: &'a str,
    /// A good reply's length, as a share of its lines'.
    pub share: f64,
    pub overlap: usize,
    pub most_tokens: usize,
    pub most_lines: usize,
    /// The reply's schema, from the numbers of lines in the group and of groups.
    pub schema: &'a dyn Fn(usize, usize) -> String,
}

pub struct Answer<'a> {
    pub lines: &'a [Piece],
    pub json: Value,
}

impl Pass<'_> {
    pub async fn run<'a>(&self, caller: &Caller<'_>, lines: &'a [Piece]) -> Planned<Vec<Answer<'a>>> {
        const LEAST_REPLY_TOKENS: usize = 300;
        let room = caller.room(self.tier, OVERHEAD + caller.tokens(self.task), self.share).min(self.most_tokens);
        let groups = pack(lines, room, self.overlap, self.most_lines);
        let mut prompts = Vec::new();
        for group in &groups {
            caller.checkpoint().await?;
            let numbered: Vec<_> =
                (1..).zip(*group).map(|(number, line)| format!("[{number}] {}", line.text)).collect();
            let tokens = (crate::rewrite::pieces::tokens(group) as f64 * self.share) as usize;
            let material = [("document", &numbered.join("\n")[..])];
            let prompt = Prompt::new(self.tier, &material, self.task, tokens.max(LEAST_REPLY_TOKENS));
            prompts.push(Prompt { schema: Some((self.schema)(group.len(), groups.len())), ..prompt });
        }
        let replies = caller.ask_all(&prompts).await?;
        let answer =
            |(lines, reply): (&'a [Piece], String)| Answer { lines, json: reply::json(&reply).unwrap_or_default() };
        Ok(groups.into_iter().zip(replies).map(answer).collect())
    }
}

/// What the model wrote, and the sentence that it cites for it.
pub struct Statement {
    pub cited: Option<SentenceId>,
    pub text: String,
}

impl Answer<'_> {
    pub fn statement(&self, entry: &Value, field: &str) -> Statement {
        let number = entry["line"].as_u64().or_else(|| entry["line"].as_str()?.parse().ok());
        let line = number.and_then(|number| self.lines.get(usize::try_from(number).ok()?.checked_sub(1)?));
        Statement { cited: line.map(|line| line.sentences.start), text: text(entry, field) }
    }
}

pub fn entries<'a>(json: &'a Value, field: &str) -> &'a [Value] {
    json[field].as_array().map_or(&[], Vec::as_slice)
}

/// On one line, and empty if it is missing.
pub fn text(entry: &Value, field: &str) -> String {
    entry[field].as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name is too short to check by meaning, so it must be made of the document's own words.
pub fn is_name(document: &Document, name: &str) -> bool {
    let words = document.terms.words(name);
    let mut content = words.iter().filter(|word| !word.stop).peekable();
    crate::document::count_words(name) <= MAX_NAME_WORDS
        && content.peek().is_some()
        && content.all(|word| word.term.is_some())
}

/// Ties each statement to its evidence. One that fails gives way to the sentence that it cites, if that is what it
/// distorts, and else to nothing.
pub async fn ground(caller: &Caller<'_>, statements: &[Statement]) -> Result<Vec<Option<Grounded>>> {
    caller.checkpoint().await?;
    let written = statements.iter().map(|statement| statement.text.as_str()).filter(|text| !text.is_empty());
    let mut checks = settle::checks(caller, &written.collect::<Vec<_>>()).await?.into_iter();
    let ground = |Statement { cited, text }: &Statement| {
        let check = if text.is_empty() { None } else { checks.next() }?;
        let confirmed = cited.filter(|id| check.support.contains(id));
        let (id, wording) = match check.verdict {
            Verdict::Supported => (confirmed.or(check.support.first().copied()), Some(text.clone())),
            Verdict::Unverified if !caller.verifies() => (*cited, Some(text.clone())),
            Verdict::Unverified => {
                caller.notice("Some of the LLM's wording could not be checked, and gave way to the source's.".into());
                (confirmed, None)
            }
            Verdict::Unsupported => {
                caller.reject(text, check.problem.as_deref());
                (confirmed, None)
            }
        };
        Some(Grounded { id: id?, wording })
    };
    Ok(statements.iter().map(ground).collect())
}
