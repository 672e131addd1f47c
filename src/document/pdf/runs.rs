//! Brings a page's pieces of text into one frame, in which lines run along x and follow each other along y.

use super::commonest;
use super::signs::is_right_to_left;

/// A piece of text as pdf.js reports it, in the page's units.
#[derive(Debug, Clone, Copy)]
pub struct TextItem<'a> {
    pub text: &'a str,
    /// The text matrix, scaled by the font size.
    pub transform: [f32; 6],
    /// Its length along the line; negative in vertical writing.
    pub advance: f32,
    pub font: u32,
    pub fixed_pitch: bool,
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub text: &'a str,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub font: u32,
    pub fixed_pitch: bool,
    /// A space was drawn between it and the run drawn before.
    pub spaced: bool,
}

pub struct Runs<'a> {
    /// In the order of drawing.
    pub runs: Vec<Run<'a>>,
    /// The page is written from right to left, and x runs that way too.
    pub mirrored: bool,
}

const FARTHEST: f32 = 1e6;

/// The axis along which an item is written, unless it is slanted as watermarks are.
fn direction(item: &TextItem) -> Option<(i8, i8)> {
    let [a, b, c, d, ..] = item.transform;
    let (x, y) = if item.advance < 0.0 { (-c, -d) } else { (a, b) };
    let is_sound = item.transform.iter().chain([&item.advance]).all(|value| value.abs() < FARTHEST);
    if is_sound && x.abs() > 5.0 * y.abs() {
        Some((x.signum() as i8, 0))
    } else {
        (is_sound && y.abs() > 5.0 * x.abs()).then(|| (0, y.signum() as i8))
    }
}

/// Keeps the text that runs the way most of the page does: the rest is stamps, margin notes and axis labels.
pub fn upright<'a>(items: &[TextItem<'a>]) -> Runs<'a> {
    let main = commonest(items.iter().filter_map(|item| Some((direction(item)?, item.text.len())))).unwrap_or((1, 0));
    let (along_x, along_y) = (f32::from(main.0), f32::from(main.1));
    let mirrored = leans_right_to_left(items.iter().map(|item| item.text));
    let mut runs: Vec<Run> = Vec::with_capacity(items.len());
    let mut spaced = false;
    for item in items.iter().filter(|item| direction(item) == Some(main)) {
        let text = item.text.trim_matches(' ');
        spaced |= item.text.starts_with(' ');
        let [a, b, c, d, x, y] = item.transform;
        let size = if item.advance < 0.0 { a * along_y - b * along_x } else { c * along_y - d * along_x }.abs();
        if text.is_empty() || size < 0.01 {
            continue;
        }
        let (start, length) = (x * along_x + y * along_y, item.advance.abs());
        let left = if mirrored { -start - length } else { start };
        let baseline = x * along_y - y * along_x;
        let TextItem { font, fixed_pitch, .. } = *item;
        let mut run = Run { text, left, right: left + length, baseline, size, font, fixed_pitch, spaced };
        spaced = item.text.ends_with(' ');
        let opens_line = runs.len() < 2 || runs[runs.len() - 2].baseline < baseline - 0.5 * size;
        match runs.last_mut() {
            Some(last) if opens_line && is_dingbat(last, &run) => last.text = "•",
            Some(last) if is_overprint(last, &run) => continue,
            Some(last) if is_drop_capital(last, &run) => {
                (last.baseline, last.size, last.right, run.spaced) = (baseline, size, left, false);
            }
            _ => {}
        }
        runs.push(run);
    }
    Runs { runs, mirrored }
}

pub fn leans_right_to_left<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let backward =
        texts.clone().filter(|text| !text.is_ascii()).flat_map(str::chars).filter(|&c| is_right_to_left(c)).count();
    backward > 0 && 2 * backward > texts.flat_map(str::chars).filter(|c| c.is_alphabetic()).count()
}

/// Bold and shadows are faked by drawing the text twice.
fn is_overprint(first: &Run, second: &Run) -> bool {
    let reach = (0.15 * first.size).min(0.4 * (first.right - first.left));
    first.text == second.text
        && (first.left - second.left).abs() < reach
        && (first.baseline - second.baseline).abs() < reach
}

/// A bullet that a symbol font keeps in a letter's place.
fn is_dingbat(sign: &Run, next: &Run) -> bool {
    ["l", "n", "o", "q", "r", "u", "v", "§", "Ø", "ü"].contains(&sign.text)
        && sign.font != next.font
        && (sign.baseline - next.baseline).abs() < 0.3 * next.size
        && (0.5..3.0).contains(&((next.left - sign.right) / next.size))
}

fn is_drop_capital(letter: &Run, next: &Run) -> bool {
    letter.size > 1.8 * next.size
        && (next.left - letter.right).abs() < next.size
        && (0.0..letter.size).contains(&(letter.baseline - next.baseline))
        && letter.text.chars().count() == 1
        && letter.text.starts_with(char::is_uppercase)
}
