//! Finds the fonts of fixed pitch that a PDF does not declare as such, by the widths of their words.

use std::collections::BTreeMap;

use super::TextItem;

/// Enough comparisons to know a font by.
const ENOUGH: u32 = 40;
/// In ems. The Latin letters of Chinese and Japanese fonts are half an em wide, and set prose.
const TYPEWRITER_PITCHES: std::ops::Range<f32> = 0.51..0.65;

#[derive(Default)]
pub struct Pitches(BTreeMap<u32, Evidence>);

#[derive(Default)]
struct Evidence {
    /// The length and the pitch of the last piece measured.
    last: Option<(usize, f32)>,
    compared: u32,
    alike: u32,
}

impl Pitches {
    /// Takes each page in turn.
    pub fn mark_fixed(&mut self, items: &mut [TextItem]) {
        for item in items.iter().filter(|item| item.text.len() >= 4) {
            let font = self.0.entry(item.font).or_default();
            // Digits are equally wide in most fonts.
            if font.compared == ENOUGH || !item.text.is_ascii() || !item.text.contains(char::is_alphabetic) {
                continue;
            }
            let pitch = item.advance / item.transform[0].hypot(item.transform[1]) / item.text.len() as f32;
            if let Some((_, last)) = font.last.filter(|&(length, _)| length != item.text.len()) {
                font.compared += 1;
                font.alike += u32::from((pitch - last).abs() < 0.001 && TYPEWRITER_PITCHES.contains(&pitch));
            }
            font.last = Some((item.text.len(), pitch));
        }
        for item in items {
            item.fixed_pitch |=
                self.0.get(&item.font).is_some_and(|font| font.alike >= 2 && 2 * font.alike > font.compared);
        }
    }
}
