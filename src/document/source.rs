//! What a reader hands over: one input, as text or as blocks.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Source {
    /// A file name or address. Its ending tells Markdown and subtitles from plain text.
    pub name: Option<String>,
    pub title: Option<String>,
    /// Text whose structure is still to be found. Ignored when there are `blocks`.
    pub text: String,
    pub format: TextFormat,
    /// They enter the document's text unchanged, with "\n\n" between them.
    pub blocks: Vec<SourceBlock>,
    pub reading: Reading,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TextFormat {
    #[default]
    Auto,
    Plain,
    Markdown,
    Subtitles,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct SourceBlock {
    pub kind: BlockKind,
    /// A heading's rank or a list item's depth, from 1.
    pub level: u8,
    /// A list item that was shown with a number or a letter, which its text lacks.
    pub numbered: bool,
    pub text: String,
    pub chapter: Option<String>,
    pub speaker: Option<String>,
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    Heading,
    #[default]
    Paragraph,
    ListItem,
    Turn,
    Caption,
    Code,
    Table,
    /// An entry of a bibliography, or a footnote.
    Reference,
    /// Navigation, a table of contents, front matter: text about the document, not of it.
    Furniture,
}

impl BlockKind {
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Paragraph | Self::ListItem | Self::Turn)
    }
}

/// From `offset` (UTF-16 units into the block) onward, the text stands on this page or at this time.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Mark {
    pub offset: usize,
    pub page: Option<u32>,
    pub time: Option<f64>,
}

/// How much of an input was read.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase", default)]
pub struct Reading {
    /// The share of a web page's visible text that was taken, 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<u32>,
    pub pages_without_text: Vec<u32>,
    /// What was left unread, in a reader's words.
    pub warnings: Vec<String>,
}
