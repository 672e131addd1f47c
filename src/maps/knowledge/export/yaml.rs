//! Block-style YAML. Every string keeps JSON's double quotes, so none can be read as a number, a date or a tag.

use std::fmt::Write;

use crate::Result;
use crate::engine::Pace;

/// `json` is an object as `serde_json` prints it prettily: a member a line, with plain words as keys.
pub async fn from_json(json: &str, pace: &Pace<'_>) -> Result<String> {
    let mut yaml = String::with_capacity(json.len());
    let mut opens_entry = false;
    for line in json.lines().skip(1) {
        pace.step().await?;
        let member = line.trim_start_matches(' ');
        let indent = &line[..(line.len() - member.len()).saturating_sub(2)];
        let member = member.strip_suffix(',').unwrap_or(member);
        let pair = member.strip_prefix('"').and_then(|rest| rest.split_once("\": "));
        match pair.filter(|(key, _)| key.bytes().all(|byte| byte.is_ascii_alphabetic())) {
            Some((key, value)) => {
                let (indent, dash) = if std::mem::take(&mut opens_entry) { (&indent[2..], "- ") } else { (indent, "") };
                let _ = match value {
                    "{" | "[" => writeln!(yaml, "{indent}{dash}{key}:"),
                    _ => writeln!(yaml, "{indent}{dash}{key}: {}", printable(value)),
                };
            }
            None if member == "{" => opens_entry = true,
            None if member == "}" || member == "]" => {}
            None => _ = writeln!(yaml, "{indent}- {}", printable(member)),
        }
    }
    Ok(yaml)
}

pub fn string(text: &str) -> String {
    printable(&serde_json::Value::from(text).to_string())
}

/// Escapes what JSON allows in a string but YAML forbids, or takes for a line break.
fn printable(json: &str) -> String {
    let mut printable = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                _ = write!(printable, "\\u{:04x}", c as u32)
            }
            _ => printable.push(c),
        }
    }
    printable
}
