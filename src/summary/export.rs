//! A summary as text or Markdown, to be read away from its document.

use super::{Summary, SummaryFormat};
use crate::analysis::Analysis;
use crate::markdown::escape;

pub fn export(_analysis: &Analysis, summary: &Summary, format: SummaryFormat) -> String {
    match format {
        SummaryFormat::Text => summary.text.clone(),
        _ => summary.text.lines().map(escape).collect::<Vec<_>>().join("\n"),
    }
}
