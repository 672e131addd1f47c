//! The author's headings as labels.

use super::{MindNode, MindNodeKind};
use crate::maps::titles::{ENGLISH_DIVISIONS, numbering};

const MAX_JOINED_COLUMNS: usize = 66;

/// Whether a section under this title is about the document rather than its subject.
pub fn is_courtesy(title: &str) -> bool {
    const OPENINGS: [&str; 5] =
        ["acknowledgment", "acknowledgement", "about the author", "competing interests", "author contributions"];
    let title = without_number(title).to_lowercase();
    OPENINGS.iter().any(|opening| title.strip_prefix(opening).is_some_and(|rest| rest.len() <= 2))
}

pub fn is_appendix(node: &MindNode) -> bool {
    match node.children.first() {
        Some(first) if node.label.is_empty() => is_appendix(first),
        _ => ["Appendix", "Annex ", "Enclosure "].iter().any(|word| node.label.starts_with(word)),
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

/// What the headings under a merged topic say of it: all of them if they are short, or else their range of chapters,
/// the main ones, or their range of bare numbers.
pub fn of_group(children: &[MindNode]) -> Option<String> {
    let (main, range) = (main_headings(children), number_range(children));
    let is_whole = main.as_ref().is_some_and(|main| !main.ends_with('…'));
    let names_chapters = range.as_ref().is_some_and(|range| range.contains(|c: char| c.is_lowercase() || c == '第'));
    if names_chapters && !is_whole { range } else { main.or(range) }
}

fn main_headings(children: &[MindNode]) -> Option<String> {
    let mut by_size: Vec<usize> = (0..children.len()).collect();
    by_size.sort_by_key(|&at| std::cmp::Reverse(children[at].sentences.len()));
    let is_heading =
        |at: &usize| children[*at].kind == MindNodeKind::Section && numbering(&children[*at].label).is_none();
    (2..=by_size.iter().copied().take_while(is_heading).count()).rev().find_map(|count| {
        let mut main = by_size[..count].to_vec();
        main.sort_unstable();
        let joined = main.iter().map(|&at| without_number(&children[at].label)).collect::<Vec<_>>().join(" · ");
        let more = if count < children.len() { " …" } else { "" };
        (columns(&joined) <= MAX_JOINED_COLUMNS).then(|| joined + more)
    })
}

fn number_range(children: &[MindNode]) -> Option<String> {
    let ((division, first), (other, last)) =
        (opening_number(&children.first()?.label)?, opening_number(&children.last()?.label)?);
    let (first, last, division) = (first.split('–').next()?, last.rsplit('–').next()?, division.trim_end_matches('s'));
    let plural = if ENGLISH_DIVISIONS.iter().any(|word| word.eq_ignore_ascii_case(division)) { "s" } else { "" };
    let range = format!("{division}{plural} {first}–{last}");
    (division == other.trim_end_matches('s') && first != last).then(|| range.trim_start().to_owned())
}

fn without_number(title: &str) -> &str {
    if let [b'A'..=b'Z', b'.', b' ', ..] = title.as_bytes() {
        return &title[3..];
    }
    let Some((division, number)) = opening_number(title) else { return title };
    let is_year = division.is_empty() && number.len() == 4 && number.parse::<u16>().is_ok();
    match title[division.len()..].trim_start().strip_prefix(number) {
        Some(rest) if !is_year && !title.starts_with("I ") => rest.trim_start_matches([' ', '.', ':', '-', '–', '—']),
        _ => title,
    }
}

fn opening_number(title: &str) -> Option<(&str, &str)> {
    let mut word_ends = title.match_indices(' ').map(|(at, _)| at).chain([title.len()]).take(2);
    word_ends.find_map(|end| numbering(title[..end].trim_end_matches([':', '.'])))
}

/// A Han character is as wide as two letters.
fn columns(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{3000}' { 2 } else { 1 }).sum()
}

#[cfg(test)]
mod tests {
    use super::without_number;

    #[test]
    fn a_heading_loses_its_number_and_nothing_else() {
        for (title, rest) in [
            ("ARTICLE I Definitions", "Definitions"),
            ("SECTION I: Scope", "Scope"),
            ("Volume V: War", "War"),
            ("2.1 Results", "Results"),
            ("2024 Results", "2024 Results"),
            ("I Went Home", "I Went Home"),
        ] {
            assert_eq!(without_number(title), rest);
        }
    }
}
