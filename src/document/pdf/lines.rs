//! Joins runs into lines. A line ends at any gap that could lie between columns or cells.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::runs::{Run, Runs, leans_right_to_left};
use super::signs::{is_private, is_right_to_left};
use super::{into_rows, sort_by_place};
use crate::document::characters::{is_wide, raised};

#[derive(Debug, Clone)]
pub struct Line {
    /// Never empty. Tabs part the cells of a table's row.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// Those of its longest run.
    pub size: f32,
    pub font: u32,
    /// One phrase in one font, as a heading is.
    pub one_font: bool,
    pub fixed_pitch: bool,
    /// It opens with a raised number or sign, as a footnote does.
    pub noted: bool,
    /// The length and font of opening words that are set off, as a heading within its paragraph is.
    pub run_in: Option<(usize, u32)>,
    pub tabular: bool,
    pub page: u32,
}

impl Line {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn top(&self) -> f32 {
        self.baseline - 0.7 * self.size
    }

    pub fn is_sized_like(&self, size: f32) -> bool {
        self.size.max(size) < 1.085 * self.size.min(size)
    }
}

/// Runs that touch, placed by the longest of them.
struct Fragment<'a> {
    runs: Vec<Run<'a>>,
    left: f32,
    right: f32,
    main: Run<'a>,
    drawn: usize,
}

impl<'a> Fragment<'a> {
    fn gap_to(&self, left: f32, right: f32) -> f32 {
        (left - self.right).max(self.left - right)
    }

    fn push(&mut self, run: Run<'a>) {
        (self.left, self.right) = (self.left.min(run.left), self.right.max(run.right));
        // Larger type counts for more, or a long subscript would carry its line away.
        let weight = |run: &Run| (run.right - run.left) * run.size.powi(3);
        if weight(&run) > weight(&self.main) {
            self.main = run;
        }
        self.runs.push(run);
    }
}

/// The lines of a page, in the order of drawing.
pub fn find(Runs { runs, mirrored }: Runs, page: u32) -> Vec<Line> {
    let mut fragments: Vec<Fragment> = Vec::new();
    for (drawn, run) in runs.into_iter().enumerate() {
        let touches = |last: &&mut Fragment| {
            let (size, gap) = (last.main.size.max(run.size), last.gap_to(run.left, run.right));
            // A title may be painted over the running head.
            let is_covered = gap < -2.0 * size && size > 2.0 * last.main.size.min(run.size);
            (last.main.baseline - run.baseline).abs() < 0.6 * size && gap < 0.85 * size && !is_covered
        };
        match fragments.last_mut().filter(touches) {
            Some(last) => last.push(run),
            None => fragments.push(Fragment { runs: vec![run], left: run.left, right: run.right, main: run, drawn }),
        }
    }
    // Some programs draw each font's words in a pass of their own.
    let mut joined: Vec<Fragment> = Vec::new();
    for row in into_rows(fragments, |fragment| (fragment.left, fragment.main.baseline, 0.2 * fragment.main.size)) {
        let start = joined.len();
        for fragment in row {
            let size = fragment.main.size;
            match joined[start..].last_mut() {
                Some(last) if (-0.2 * size..0.5 * size).contains(&last.gap_to(fragment.left, fragment.right)) => {
                    fragment.runs.into_iter().for_each(|run| last.push(run));
                }
                _ => joined.push(fragment),
            }
        }
    }
    sort_by_place(&mut joined, |fragment| fragment.drawn as f32);
    joined.into_iter().filter_map(|fragment| write(fragment, mirrored, page)).collect()
}

fn write(Fragment { mut runs, left, right, main, .. }: Fragment, mirrored: bool, page: u32) -> Option<Line> {
    sort_by_place(&mut runs, |run| run.left);
    let backward = leans_right_to_left(runs.iter().map(|run| run.text));
    if backward != mirrored {
        runs.reverse();
    }
    if backward {
        // Latin words within the line keep their own direction.
        runs.split_mut(|run| run.text.contains(is_right_to_left) || !run.text.contains(char::is_alphanumeric))
            .for_each(<[Run]>::reverse);
    }
    let (mut text, mut noted) = (String::new(), false);
    let mut previous: Option<&Run> = None;
    for (index, run) in runs.iter().enumerate() {
        let is_raised = run.size < 0.9 * main.size && main.baseline - run.baseline > 0.15 * main.size;
        let is_mark = is_raised && run.text.chars().all(|c| c.is_ascii_digit() || ",–-−*∗†‡§ ".contains(c));
        if previous.is_some_and(|previous| is_spaced(previous, run, &text, backward)) || (noted && index == 1) {
            text.push(' ');
        }
        previous = Some(run);
        if !is_mark || index == 0 {
            noted |= is_mark;
            text.push_str(run.text);
        } else if !takes_note_mark(&text) {
            text.extend(run.text.chars().map(raised));
        } else if runs
            .get(index + 1)
            .is_some_and(|next| next.text.starts_with(|c| char::is_alphanumeric(c) && !is_wide(c)))
        {
            text.push(' ');
        }
    }
    let text = mend(&text);
    let has_words = |run: &&Run| run.text.contains(char::is_alphabetic);
    let one_font = runs.iter().filter(has_words).all(|run| run.font == main.font);
    let fixed_pitch = runs.iter().all(|run| run.fixed_pitch) && !text.contains(is_wide);
    let Run { baseline, size, font, .. } = main;
    let line = Line {
        text,
        left,
        right,
        baseline,
        size,
        font,
        one_font,
        fixed_pitch,
        noted,
        run_in: None,
        tabular: false,
        page,
    };
    (!line.text.is_empty()).then_some(line)
}

fn is_spaced(previous: &Run, run: &Run, text: &str, backward: bool) -> bool {
    let gap = (run.left - previous.right).max(previous.left - run.right) / run.size.max(previous.size);
    if text.ends_with(is_wide) && run.text.starts_with(is_wide) {
        gap > 0.6
    } else {
        gap > 0.15 || (run.spaced && (!backward || gap > 0.05))
    }
}

/// A raised number after a word or a stop points to a note; after "10", "m" or "km" it is a power.
fn takes_note_mark(text: &str) -> bool {
    let text = text.trim_end().trim_end_matches(')');
    text.ends_with(['.', ',', ';', ':', '?', '!', '”', '’', '"'])
        || text.ends_with(is_wide)
        || text.chars().rev().take(3).filter(|c| c.is_alphabetic()).count() == 3
}

/// TeX draws an accent as a character of its own, before its letter.
fn accented(accent: char, letter: char) -> Option<char> {
    let letter = if letter == 'ı' { 'i' } else { letter };
    let mark = match accent {
        // It also stands for an apostrophe, as in "it´s".
        '´' if "aeiouyAEIOU".contains(letter) => '\u{301}',
        'ˆ' => '\u{302}',
        '˜' => '\u{303}',
        '˘' => '\u{306}',
        '˚' => '\u{30A}',
        '¨' => '\u{308}',
        'ˇ' => '\u{30C}',
        '¸' => '\u{327}',
        _ => return None,
    };
    compose(letter, mark)
}

/// Turns glyphs back into letters: ligatures, presentation forms, radicals for Han characters, and loose accents.
fn mend(drawn: &str) -> String {
    let mut text = String::with_capacity(drawn.len());
    for c in drawn.chars() {
        let last = text.chars().next_back();
        if let Some(letter) = last.filter(|last| !last.is_ascii()).and_then(|accent| accented(accent, c)) {
            text.pop();
            text.push(letter);
        } else if c.is_ascii_graphic() {
            text.push(c);
        } else if c.is_whitespace() {
            text.extend(last.is_some_and(|last| last != ' ').then_some(' '));
        } else if matches!(c, '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FD5}') {
            text.extend(c.nfkc());
        } else if is_private(c) || c.is_control() {
            text.extend(last.is_none().then_some('•'));
        } else {
            text.push(c);
        }
    }
    text.trim().to_owned()
}
