//! The lists as one table, in RFC 4180's form.

use crate::Result;
use crate::document::Locator;
use crate::engine::Pace;
use crate::maps::knowledge::{KnowledgeCategory, KnowledgeItem, KnowledgeMap};

const COLUMNS: &str =
    "list,number,name,text,context,owner,due,condition,values,overturned by,source,section,place,chunk,start,end";

pub async fn table(map: &KnowledgeMap, lists: &[KnowledgeCategory], pace: &Pace<'_>) -> Result<String> {
    let mut table = format!("{COLUMNS}\r\n");
    for &category in lists {
        let mut row = |number: usize, name: &str, item: &KnowledgeItem| {
            let source = map.sources.get(map.chunks.get(item.chunk).map_or(0, |chunk| chunk.source));
            let source = source.and_then(|source| source.name.clone().or_else(|| source.title.clone()));
            let overturned_by = item.overturned_by.as_ref().map(|later| later.shown().to_owned());
            let place = Locator { source: None, ..item.locator.clone() }.to_string();
            let (values, place) = (Some(item.values.join("; ")), Some(place));
            let optional = [
                &item.context,
                &item.owner,
                &item.due,
                &item.condition,
                &values,
                &overturned_by,
                &source,
                &item.section,
                &place,
            ];
            let texts = [name, item.shown()].into_iter().chain(optional.map(|text| text.as_deref().unwrap_or("")));
            let cells = texts.map(cell).collect::<Vec<_>>().join(",");
            table += &format!("{category},{},{cells},{},{},{}\r\n", number + 1, item.chunk, item.start, item.end);
        };
        for (number, item) in map.items(category).enumerate() {
            let (name, items) = match category {
                KnowledgeCategory::Concepts => (&map.concepts[number].name[..], std::slice::from_ref(item)),
                KnowledgeCategory::Processes => (&map.processes[number].name[..], &map.processes[number].steps[..]),
                _ => ("", std::slice::from_ref(item)),
            };
            for item in items {
                pace.step().await?;
                row(number, name, item);
            }
        }
    }
    Ok(table)
}

/// An apostrophe keeps a spreadsheet from running the text as a formula. One that splits cells at semicolons
/// ignores our quotes, so what follows a semicolon is guarded too.
fn cell(text: &str) -> String {
    let mut cell = String::with_capacity(text.len() + 3);
    let mut opens_cell = true;
    for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
        if opens_cell && matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            cell.push('\'');
        }
        opens_cell = c == ';' || (opens_cell && (c.is_whitespace() || c == '"'));
        cell.push(c);
    }
    if cell.is_empty() { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) }
}
