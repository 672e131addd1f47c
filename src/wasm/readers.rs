//! The part of reading a PDF that follows pdf.js.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::error::present;
use crate::Result;
use crate::document::Source;
use crate::document::pdf::{PdfPages, TextItem};

#[wasm_bindgen]
#[derive(Default)]
pub struct PdfLayout(PdfPages);

#[wasm_bindgen]
impl PdfLayout {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `texts` holds an item a line. `numbers` holds nine for each: its transform, its advance (negative in vertical
    /// writing), a number for its font, and 1 if that font is of fixed pitch.
    #[wasm_bindgen(js_name = addPage)]
    pub fn add_page(&mut self, texts: &str, numbers: &[f32]) -> Result<()> {
        let item = |(text, &[a, b, c, d, x, y, advance, font, fixed]): (_, &[f32; 9])| TextItem {
            text,
            transform: [a, b, c, d, x, y],
            advance,
            font: font as u32,
            fixed_pitch: fixed != 0.0,
        };
        self.0.add(&texts.split('\n').zip(numbers.as_chunks().0).map(item).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = addDamagedPage)]
    pub fn add_damaged_page(&mut self) {
        self.0.add_damaged();
    }

    pub fn finish(&mut self, declared_title: Option<String>) -> Result<Ts<Source>> {
        present(&std::mem::take(&mut self.0).finish(declared_title.as_deref())?)
    }
}
