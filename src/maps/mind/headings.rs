//! The author's headings as labels.

use super::MindNode;
use crate::analysis::phrases::shorten;

const MAX_CHARS: usize = 140;
const MAX_JOINED_CHARS: usize = 60;
const DIVISIONS: [&str; 18] = [
    "chapter",
    "part",
    "volume",
    "book",
    "section",
    "act",
    "scene",
    "appendix",
    "article",
    "letter",
    "глава",
    "часть",
    "том",
    "kapitel",
    "teil",
    "chapitre",
    "partie",
    "capítulo",
];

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
    let fits = outer.chars().count() + inner.chars().count() <= MAX_JOINED_CHARS;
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
    (is_number && (division.is_empty() || DIVISIONS.contains(&division.to_lowercase().as_str())))
        .then_some((division, number))
}

/// What the headings under a merged topic say of it: their range of numbers, or all of them if they are few and short.
pub fn of_group(children: &[MindNode]) -> Option<String> {
    if children.iter().any(|child| child.label.is_empty() || child.children.is_empty()) {
        return None;
    }
    if let (Some((division, first)), Some((other, last))) =
        (numbering(&children.first()?.label), numbering(&children.last()?.label))
    {
        let (first, last) = (first.split('–').next()?, last.rsplit('–').next()?);
        return (division == other).then(|| format!("{division} {first}–{last}").trim_start().to_owned());
    }
    let joined = children.iter().map(|child| child.label.as_str()).collect::<Vec<_>>().join(" · ");
    (joined.chars().count() <= MAX_JOINED_CHARS).then_some(joined)
}
