//! The author's headings as labels.

use super::MindNode;
use crate::analysis::phrases::shorten;

const MAX_CHARS: usize = 140;
const MAX_JOINED_COLUMNS: usize = 66;
const ENGLISH_DIVISIONS: [&str; 9] =
    ["chapter", "part", "volume", "book", "section", "act", "scene", "article", "letter"];
const OTHER_DIVISIONS: [&str; 9] =
    ["appendix", "глава", "часть", "том", "kapitel", "teil", "chapitre", "partie", "capítulo"];

pub fn tidy(title: &str) -> String {
    let title = shorten(&title.split_whitespace().collect::<Vec<_>>().join(" "), MAX_CHARS);
    let title = title.trim_end_matches([':', '.', ' ']);
    match numbering(title) {
        Some((division, number)) if !division.is_empty() => {
            let mut letters = division.chars();
            let initial: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
            format!("{initial}{} {number}", letters.as_str().to_lowercase())
        }
        _ => title.to_owned(),
    }
}

/// The label of a heading whose only content is the heading `inner`, or no heading if that is empty.
pub fn nest(outer: String, inner: &str) -> String {
    let fits = columns(&outer) + columns(inner) <= MAX_JOINED_COLUMNS;
    if inner.is_empty() || outer == inner || !(fits || numbering(&outer).is_some()) {
        outer
    } else {
        format!("{outer}: {inner}")
    }
}

/// The division and the number of a heading that has nothing else, such as "CHAPTER IV" or "12".
pub fn numbering(title: &str) -> Option<(&str, &str)> {
    let (division, number) = title.split_once(' ').unwrap_or(("", title));
    let is_number = !number.is_empty()
        && number.chars().all(|c| c.is_ascii_digit() || ".IVXLC–第一二三四五六七八九十百零〇回章节卷".contains(c));
    let lower = division.to_lowercase();
    let is_division =
        ENGLISH_DIVISIONS.contains(&lower.trim_end_matches('s')) || OTHER_DIVISIONS.contains(&lower.as_str());
    // A bare "CV" or "XL" is a word more often than a numeral.
    let stands_alone = division.is_empty() && !number.contains(['L', 'C']);
    (is_number && (stands_alone || is_division)).then_some((division, number))
}

/// What the headings under a merged topic say of it: all of them if they are few and short, or their range of numbers.
pub fn of_group(children: &[MindNode]) -> Option<String> {
    let labels: Vec<&str> = children.iter().map(|child| child.label.as_str()).collect();
    let joined = labels.join(" · ");
    let all_named = labels.iter().all(|label| !label.is_empty() && numbering(label).is_none());
    if all_named && columns(&joined) <= MAX_JOINED_COLUMNS {
        return Some(joined);
    }
    let ((division, first), (other, last)) = (opening_number(labels.first()?)?, opening_number(labels.last()?)?);
    let (first, last, division) = (first.split('–').next()?, last.rsplit('–').next()?, division.trim_end_matches('s'));
    let plural = if ENGLISH_DIVISIONS.iter().any(|word| word.eq_ignore_ascii_case(division)) { "s" } else { "" };
    let range = format!("{division}{plural} {first}–{last}");
    (division == other.trim_end_matches('s') && first != last).then(|| range.trim_start().to_owned())
}

fn opening_number(title: &str) -> Option<(&str, &str)> {
    let mut word_ends = title.match_indices(' ').map(|(at, _)| at).chain([title.len()]).take(2);
    word_ends.find_map(|end| numbering(title[..end].trim_end_matches([':', '.'])))
}

/// A Han character is as wide as two letters.
fn columns(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{3000}' { 2 } else { 1 }).sum()
}
