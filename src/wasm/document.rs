//! A document that has been read. It needs no model.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::error::{parse, present};
use super::host::CallHost;
use crate::analysis::Effort;
use crate::document::{Document, Passage, Source, SourceInfo, TextFormat, TextKind};
use crate::engine::{Host, Progress, Stage};
use crate::error::{Error, ErrorCode, Result};

#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct DocumentOptions {
    pub effort: Effort,
    /// Overrides the detected kind of text.
    kind: Option<TextKind>,
    /// Overrides the detected format of text inputs.
    format: Option<TextFormat>,
    title: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct DocumentInfo {
    title: Option<String>,
    sources: Vec<SourceInfo>,
    kind: TextKind,
    language: String,
}

#[wasm_bindgen]
pub struct CoreDocument {
    pub(super) document: Rc<Document>,
}

#[wasm_bindgen]
impl CoreDocument {
    pub async fn read(host: CallHost, sources: Vec<Ts<Source>>, options: Ts<DocumentOptions>) -> Result<CoreDocument> {
        let DocumentOptions { kind, format, title, .. } = parse(&options)?;
        let mut sources = sources.iter().map(read_source).collect::<Result<Vec<_>>>()?;
        for source in &mut sources {
            source.format = format.unwrap_or(source.format);
        }
        if let [only] = &mut sources[..] {
            only.title = title.clone().or(only.title.take());
        }
        let report = async |share: f32| {
            host.checkpoint(Progress { stage: Stage::Read, done: (share * 100.0) as usize, total: 100 }).await
        };
        let mut document = Document::read_in_steps(sources, kind, report).await?;
        document.title = title.or(document.title);
        Ok(Self { document: Rc::new(document) })
    }

    pub fn text(&self) -> String {
        self.document.text.clone()
    }

    pub fn info(&self) -> Result<Ts<DocumentInfo>> {
        let Document { title, sources, kind, language, .. } = &*self.document;
        let language = language.code().into();
        present(&DocumentInfo { title: title.clone(), sources: sources.clone(), kind: *kind, language })
    }

    pub fn passages(&self) -> Result<Vec<Ts<Passage>>> {
        (0..self.document.sentences.len()).map(|id| present(&self.document.passage(id))).collect()
    }
}

fn read_source(source: &Ts<Source>) -> Result<Source> {
    source.to_rust().map_err(|cause| Error::Host {
        code: ErrorCode::InvalidInput,
        message: format!("An input is not a valid source: {cause}. Pass a string, a Blob or a DOM node."),
    })
}
