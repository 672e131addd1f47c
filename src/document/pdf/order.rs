//! Puts a page's lines in reading order, by their places: the order of drawing only says which lines belong together.

use std::collections::BTreeMap;

use super::lines::Line;
use super::paragraphs::usual_size;
use super::signs::is_marker;
use super::{into_rows, sort_by_place};

const DEEPEST_SPLIT: usize = 4;
const GUTTERS_TRIED: usize = 6;
/// Widths, in ems.
const NARROWEST_COLUMN: f32 = 8.0;
const WIDEST_CELL: f32 = 24.0;
const WIDEST_SPACE: f32 = 1.7;

/// A line, and its rank in the order of drawing.
type Drawn = (usize, Line);

/// The page's columns and the parts that span them, each read from top to bottom.
pub fn columns(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut lines: Vec<Drawn> = lines.into_iter().enumerate().collect();
    sort_by_place(&mut lines, |(_, line)| line.baseline);
    let mut columns = Vec::new();
    split(lines, 0, &mut columns);
    columns
}

fn is_wide(line: &Line) -> bool {
    line.width() >= NARROWEST_COLUMN * line.size
}

fn crosses(line: &Line, gutter: f32) -> bool {
    line.left < gutter && line.right > gutter + 0.8 * line.size
}

/// The stretches between the lines that cross the gutter, and each such line alone.
fn bands(lines: &[Drawn], gutter: f32) -> impl Iterator<Item = &[Drawn]> {
    lines.chunk_by(move |(_, above), (_, below)| !crosses(above, gutter) && !crosses(below, gutter))
}

/// How many lines speak for two columns of text in a band; none for a table, or for headings in the margin.
fn support(band: &[Drawn], gutter: f32) -> usize {
    let side = |is_left: bool| {
        let lines = || band.iter().map(|(_, line)| line).filter(move |line| (line.left < gutter) == is_left);
        let ink: f32 = lines().map(Line::width).sum();
        let wide_ink: f32 = lines().filter(|line| is_wide(line)).map(Line::width).sum();
        let wide = if wide_ink > 0.6 * ink { lines().filter(|line| is_wide(line)).count() } else { 0 };
        (
            wide,
            ink,
            lines().map(Line::width).fold(0.0, f32::max),
            lines().map(|line| line.size).sum::<f32>() / lines().count() as f32,
        )
    };
    let ((left, left_ink, left_width, left_size), (right, right_ink, right_width, right_size)) =
        (side(true), side(false));
    let is_margin = left_width < 0.65 * right_width && (4.0 * left_ink < right_ink || left_size > 1.1 * right_size);
    if left < 2 || right < 1 || left + right < 4 || is_margin { 0 } else { left.min(right) }
}

/// Left of where many wide lines start, with room for a quotation mark that hangs into the gutter.
fn find_gutter(lines: &[Drawn]) -> Option<f32> {
    let mut starts: BTreeMap<i32, usize> = BTreeMap::new();
    for (_, line) in lines.iter().filter(|(_, line)| is_wide(line)) {
        *starts.entry((line.left / 2.0).floor() as i32).or_default() += 1;
    }
    let mut starts: Vec<(i32, usize)> = starts.into_iter().skip(1).collect();
    sort_by_place(&mut starts, |&(_, count)| -(count as f32));
    let gutters = starts
        .into_iter()
        .take(GUTTERS_TRIED)
        .map(|(start, _)| start as f32 * 2.0 - 0.5 * usual_size(lines.iter().map(|(_, line)| line)));
    let supported =
        gutters.map(|gutter| (gutter, bands(lines, gutter).map(|band| support(band, gutter)).sum::<usize>()));
    supported.filter(|&(_, support)| support > 0).max_by_key(|&(_, support)| support).map(|(gutter, _)| gutter)
}

fn split(lines: Vec<Drawn>, depth: usize, columns: &mut Vec<Vec<Line>>) {
    let Some(gutter) = (depth < DEEPEST_SPLIT).then(|| find_gutter(&lines)).flatten() else {
        columns.extend((!lines.is_empty()).then(|| top_to_bottom(lines)));
        return;
    };
    let bands: Vec<(usize, bool)> = bands(&lines, gutter).map(|band| (band.len(), support(band, gutter) > 0)).collect();
    let mut lines = lines.into_iter();
    let mut spanning = Vec::new();
    for (length, has_columns) in bands {
        let band = lines.by_ref().take(length);
        if has_columns {
            let (left, right) = band.partition(|(_, line)| line.left < gutter);
            for part in [std::mem::take(&mut spanning), left, right] {
                split(part, depth + 1, columns);
            }
        } else {
            spanning.extend(band);
        }
    }
    split(spanning, depth + 1, columns);
}

/// Keeps whole each stack of lines that was drawn in one go, such as a cell or a heading in the margin.
fn top_to_bottom(mut lines: Vec<Drawn>) -> Vec<Line> {
    sort_by_place(&mut lines, |(drawn, _)| *drawn as f32);
    let mut stacks: Vec<Vec<Line>> = Vec::new();
    for (_, line) in lines {
        let height = stacks.last().map_or(0, Vec::len);
        match stacks.last_mut() {
            Some(stack) if is_beside(&stack[height - 1], &line) => extend(&mut stack[height - 1], &line),
            Some(stack) if is_under(&stack[height - 1], &line) => stack.push(line),
            _ => stacks.push(vec![line]),
        }
    }
    let mut column = Vec::new();
    for row in into_rows(stacks, |stack| (stack[0].left, stack[0].top(), 0.7 * stack[0].size)) {
        let mut merged: Vec<Vec<Line>> = Vec::new();
        for mut stack in row {
            // Bullets and cells that were drawn apart from their text.
            if let Some([only]) = merged.last_mut().map(Vec::as_mut_slice)
                && is_beside(only, &stack[0])
            {
                extend(only, &stack[0]);
                std::mem::swap(only, &mut stack[0]);
                merged.pop();
            }
            merged.push(stack);
        }
        let is_cell =
            |stack: &[Line]| stack.len() <= 8 && stack.iter().all(|line| line.width() < WIDEST_CELL * line.size);
        let is_table =
            merged.iter().filter(|stack| is_cell(stack) && stack[0].is_sized_like(merged[0][0].size)).count() > 1;
        for stack in merged {
            let tabular = is_table && is_cell(&stack);
            column.extend(stack.into_iter().map(|line| Line { tabular, ..line }));
        }
    }
    mark_rows(&mut column);
    column
}

fn is_beside(left: &Line, right: &Line) -> bool {
    (left.baseline - right.baseline).abs() < 0.45 * left.size.max(right.size)
        && right.left >= left.right
        && (left.is_sized_like(right.size) || is_marker(&left.text))
}

fn is_under(above: &Line, below: &Line) -> bool {
    (0.5 * above.size..1.55 * above.size).contains(&(below.baseline - above.baseline))
        && below.left < above.right
        && above.left < below.right
        && above.is_sized_like(below.size)
}

fn extend(line: &mut Line, next: &Line) {
    let is_marked = line.text.len() < 12 && is_marker(&line.text);
    let is_near = next.left - line.right < WIDEST_SPACE * next.size;
    if is_near && !is_marked && line.one_font && line.font != next.font && next.text.starts_with(char::is_uppercase) {
        (line.run_in, line.font) = (Some((line.text.len(), line.font)), next.font);
    }
    line.text.push(if is_marked || is_near { ' ' } else { '\t' });
    line.text.push_str(&next.text);
    line.right = next.right;
    if is_marked {
        (line.size, line.font, line.one_font, line.baseline) = (next.size, next.font, next.one_font, next.baseline);
    } else {
        line.one_font = false;
    }
    line.fixed_pitch &= next.fixed_pitch;
}

/// A line with wide gaps is a table's row if one nearby has them too; alone, it is loosely justified text.
fn mark_rows(column: &mut [Line]) {
    let has_cells = |line: &Line| match line.text.matches('\t').count() {
        0 => false,
        1 => line.text.split('\t').all(|cell| cell.chars().count() < 70),
        _ => true,
    };
    let rows: Vec<bool> = column.iter().map(|line| line.tabular || has_cells(line)).collect();
    for (index, line) in column.iter_mut().enumerate() {
        let nearby = &rows[index.saturating_sub(2)..(index + 3).min(rows.len())];
        line.tabular |= rows[index] && nearby.iter().filter(|&&is_row| is_row).count() > 1;
        if !line.tabular && line.text.contains('\t') {
            line.text = line.text.replace('\t', " ");
        }
    }
}
