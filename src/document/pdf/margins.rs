//! Removes what is printed around the text: running heads and feet, page numbers and line numbers.

use rustc_hash::FxHashMap;

use super::into_rows;
use super::lines::Line;
use super::signs::{after_bullet, ends_sentence, is_page_number};

const MOST_ROWS: usize = 4;
/// Left and right pages may differ, so a head is sought this many pages away.
const REACH: usize = 2;

/// A row at the top or bottom of a page, with white space between it and the text.
struct EdgeRow {
    lines: Vec<usize>,
    /// Its letters alone.
    wording: String,
    baseline: f32,
    size: f32,
    /// Repeats on a page nearby.
    running: bool,
    page_number: bool,
}

pub fn remove(pages: &mut [Vec<Line>], body_size: f32) {
    pages.iter_mut().for_each(remove_line_numbers);
    let mut edges: Vec<Vec<EdgeRow>> = pages.iter().map(|lines| edge_rows(lines, body_size)).collect();
    for page in 0..pages.len() {
        for row in 0..edges[page].len() {
            edges[page][row].running = is_running(pages, &edges, page, &edges[page][row], body_size);
        }
    }

    // A head that names each page's own topic never repeats, but stands where the others do.
    let slot = |row: &EdgeRow| row.baseline.round() as i32;
    let mut slots: FxHashMap<i32, (usize, usize)> = FxHashMap::default();
    for row in edges.iter().flatten() {
        let (running, all) = slots.entry(slot(row)).or_default();
        (*running, *all) = (*running + usize::from(row.running), *all + 1);
    }
    let mut wordings: FxHashMap<&str, usize> = FxHashMap::default();
    for row in edges.iter().flatten().filter(|row| row.running && !row.wording.is_empty()) {
        *wordings.entry(&row.wording).or_default() += 1;
    }
    let is_margin = |row: &&EdgeRow| {
        // A first page often carries its foot at another height.
        let is_usual_wording =
            wordings.get(row.wording.as_str()).is_some_and(|&uses| uses >= 5) && row.size <= body_size;
        let (running, all) = slots[&slot(row)];
        let is_usual_place = running >= 3 && 2 * running >= all && row.size < 1.15 * body_size;
        // In a long text, two pages can open alike by chance.
        row.page_number
            || is_usual_place
            || is_usual_wording
            || (row.running && (running >= 3 || all < 4 || 2 * running >= all))
    };
    let removed: Vec<Vec<usize>> =
        edges.iter().map(|rows| rows.iter().filter(is_margin).flat_map(|row| &row.lines).copied().collect()).collect();

    let leaves_nothing = pages.iter().zip(&removed).all(|(lines, removed)| removed.len() >= lines.len());
    if leaves_nothing && pages.iter().flatten().any(|line| ends_sentence(&line.text)) {
        return;
    }
    for (lines, removed) in pages.iter_mut().zip(removed) {
        removed.into_iter().for_each(|index| lines[index].text.clear());
        lines.retain(|line| !line.text.is_empty());
    }
}

fn edge_rows(lines: &[Line], body_size: f32) -> Vec<EdgeRow> {
    let rows = into_rows((0..lines.len()).collect(), |&at| (lines[at].left, lines[at].baseline, 0.3 * lines[at].size));
    let first = |row: usize| &lines[rows[row][0]];
    let is_gap_after = |row: usize| {
        let (above, below) = (first(row), first(row + 1));
        below.baseline - above.baseline > 1.6 * above.size.min(below.size)
    };
    let count = rows.len();
    let depths = || (1..count.min(MOST_ROWS + 1)).rev();
    let top = depths().find(|&depth| is_gap_after(depth - 1)).unwrap_or(0);
    let bottom = depths().find(|&depth| is_gap_after(count - depth - 1)).unwrap_or(0);
    let is_edge = |row: &usize| (*row < top || *row + bottom >= count || count == 1) && rows[*row].len() <= 6;
    // Beside other text, a bare number may be a footnote's.
    let counts_pages = |row: &[usize]| {
        let mut numbers = row.iter().map(|&index| &lines[index].text).filter(|text| is_page_number(text));
        numbers.any(|text| {
            row.len() == 1 || text.starts_with("Page") || (text.contains('/') && lines[row[0]].size < body_size)
        })
    };
    // Slides repeat their bullets, and forms their paragraphs.
    let is_text = |row: usize| {
        let is_full = |row: usize| first(row).width() > 25.0 * body_size;
        let wraps = |row: usize| row + 1 < count && is_full(row) && !is_gap_after(row);
        let is_bulleted = after_bullet(&first(row).text).is_some_and(|rest| !is_page_number(rest));
        first(row).size > 0.95 * body_size && (is_bulleted || wraps(row) || row.checked_sub(1).is_some_and(wraps))
    };
    let describe = |row: usize| EdgeRow {
        lines: rows[row].clone(),
        wording: rows[row].iter().flat_map(|&index| lines[index].text.chars()).filter(|c| c.is_alphabetic()).collect(),
        baseline: first(row).baseline,
        size: first(row).size,
        running: false,
        page_number: (row == 0 || row + 1 == count) && counts_pages(&rows[row]),
    };
    (0..count).filter(|row| is_edge(row) && !is_text(*row)).map(describe).collect()
}

fn is_running(pages: &[Vec<Line>], edges: &[Vec<EdgeRow>], page: usize, row: &EdgeRow, body_size: f32) -> bool {
    let nearby = (page.saturating_sub(REACH)..(page + REACH + 1).min(pages.len())).filter(|&other| other != page);
    // Large type is a heading: only its exact repeats on later pages go.
    let is_large = row.size > 1.25 * body_size;
    let texts = || row.lines.iter().map(|&index| &pages[page][index].text);
    // With a footnote on each page, the notes' numbers count the pages too.
    let is_note = texts().take(1).all(|text| is_page_number(text))
        && row.lines.len() == 2
        && texts().skip(1).any(|text| ends_sentence(text) || text.len() > 80);
    nearby.filter(|&other| !is_large || other < page).any(|other| {
        let distance = if is_large { 0 } else { other as i64 - page as i64 };
        let level = edges[other].iter().filter(|twin| (twin.baseline - row.baseline).abs() < 0.5 * row.size);
        let mut twins = level.flat_map(|twin| &twin.lines).map(|&index| &pages[other][index].text);
        twins.any(|twin| {
            // One cell that repeats does not make a table's row a head.
            texts()
                .skip(usize::from(is_note))
                .any(|text| repeats(text, twin, distance) && (row.lines.len() <= 3 || text.len() > 12))
        })
    })
}

/// The same words, and numbers that are the same or count the pages.
fn repeats(text: &str, twin: &str, distance: i64) -> bool {
    let words = |text| str::split(text, |c: char| c.is_ascii_digit()).filter(|part| !part.is_empty());
    let numbers = |text| str::split(text, |c: char| !c.is_ascii_digit()).filter_map(|part| part.parse::<u32>().ok());
    let follows = |(own, other)| own == other || i64::from(other) - i64::from(own) == distance;
    let is_bare_repeat = text == twin && !text.contains(char::is_alphabetic);
    words(text).eq(words(twin)) && numbers(text).zip(numbers(twin)).all(follows) && !is_bare_repeat
}

/// Manuscripts and court papers count their lines in the left margin.
fn remove_line_numbers(lines: &mut Vec<Line>) {
    let number = |line: &Line| line.text.parse::<u16>().ok();
    let margin = lines.iter().filter(|line| number(line).is_none()).map(|line| line.left).fold(f32::MAX, f32::min);
    let is_counter = |line: &Line| line.right < margin && number(line).is_some();
    let counters: Vec<u16> = lines.iter().filter(|line| is_counter(line)).filter_map(number).collect();
    let counts_up = counters.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == 1);
    // A table whose rows are numbered has several cells to a number.
    if counters.len() >= 15 && counts_up && lines.len() <= 2 * counters.len() + 8 {
        lines.retain(|line| !is_counter(line));
    }
}
