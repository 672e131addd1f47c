//! The knowledge map as text.

mod csv;
pub mod markdown;
pub mod yaml;

use serde::Deserialize;

use super::{KnowledgeCategory, KnowledgeMap};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum KnowledgeFormat {
    /// The indexed summary.
    Markdown,
    Json,
    Yaml,
    Csv,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct KnowledgeExportOptions {
    /// For CSV and Markdown: these lists in full, and nothing else.
    pub lists: Vec<KnowledgeCategory>,
}

pub fn export(map: &KnowledgeMap, format: KnowledgeFormat, options: &KnowledgeExportOptions) -> Result<String> {
    let lists = &options.lists;
    let json = || serde_json::to_string_pretty(map).expect("a map's keys are all strings");
    Ok(match format {
        KnowledgeFormat::Markdown if lists.is_empty() => markdown::indexed_summary(map),
        KnowledgeFormat::Markdown => markdown::lists(map, lists),
        KnowledgeFormat::Csv => csv::table(map, if lists.is_empty() { &KnowledgeCategory::ALL } else { lists }),
        _ if !lists.is_empty() => return Err(Error::invalid_option("lists", "applies to CSV and Markdown only")),
        KnowledgeFormat::Json => json(),
        KnowledgeFormat::Yaml => yaml::from_json(&json()),
    })
}
