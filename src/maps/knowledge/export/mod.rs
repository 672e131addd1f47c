//! The knowledge map as text.

mod csv;
pub mod markdown;
pub mod yaml;

use serde::Deserialize;
use strum::VariantArray;

use super::{KnowledgeCategory, KnowledgeMap};
use crate::engine::{Job, Stage};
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

pub async fn export(
    map: &KnowledgeMap,
    format: KnowledgeFormat,
    KnowledgeExportOptions { lists }: &KnowledgeExportOptions,
    job: Job<'_>,
) -> Result<String> {
    let pace = job.pace(Stage::Map);
    pace.at(1, 1);
    let json = || serde_json::to_string_pretty(map);
    match format {
        KnowledgeFormat::Markdown if lists.is_empty() => Ok(markdown::indexed_summary(map)),
        KnowledgeFormat::Markdown => Ok(markdown::lists(map, lists)),
        KnowledgeFormat::Csv if lists.is_empty() => csv::table(map, KnowledgeCategory::VARIANTS, &pace).await,
        KnowledgeFormat::Csv => csv::table(map, lists, &pace).await,
        _ if !lists.is_empty() => Err(Error::invalid_option("lists", "applies to CSV and Markdown only")),
        KnowledgeFormat::Json => Ok(json()?),
        KnowledgeFormat::Yaml => yaml::from_json(&json()?, &pace).await,
    }
}
