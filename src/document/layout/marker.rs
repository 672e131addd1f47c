//! The bullet or number that opens a list item.

use crate::document::characters::{is_bullet, is_wide};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker<'a> {
    /// In bytes, with the blanks after it.
    pub length: usize,
    /// "3", "b" or "iv"; empty for a bullet.
    pub number: &'a str,
    /// The bullet, or what follows the number.
    sign: &'a str,
}

impl<'a> Marker<'a> {
    pub fn at(line: &'a str) -> Option<Self> {
        let first = line.chars().next()?;
        let symbol = is_bullet(first);
        let (number, sign, end) = if symbol || matches!(first, '-' | '*' | '+' | '–') {
            ("", &line[..first.len_utf8()], first.len_utf8())
        } else {
            let open = usize::from(first == '(');
            let digits = open + line[open..].bytes().take(5).take_while(u8::is_ascii_alphanumeric).count();
            let number = &line[open..digits];
            let all = |set: &[u8]| number.bytes().all(|byte| set.contains(&byte));
            let sign = [".)", ")", ".", "、", "）"].into_iter().find(|sign| line[digits..].starts_with(sign))?;
            // A capital and a stop are more often an initial.
            let letter = number.len() == 1 && (sign != "." || first.is_lowercase());
            let valid = !number.is_empty() && ((all(b"0123456789") && number.len() <= 3) || all(b"ivx") || letter);
            if !valid || (open == 1 && sign != ")") {
                return None;
            }
            (number, sign, digits + sign.len())
        };
        let rest = line[end..].trim_start();
        let set_apart = symbol || rest.len() < line.len() - end || rest.starts_with(is_wide);
        (set_apart && !rest.is_empty()).then_some(Self { length: line.len() - rest.len(), number, sign })
    }

    pub fn is_bullet(&self) -> bool {
        self.number.is_empty()
    }

    pub fn is_first(&self) -> bool {
        matches!(self.number, "1" | "a")
    }

    pub fn has_style_of(&self, other: &Self) -> bool {
        let numeric = |marker: &Self| marker.number.starts_with(|c: char| c.is_ascii_digit());
        self.sign == other.sign && numeric(self) == numeric(other)
    }

    /// Where the next item starts, when a list runs on within `text`, which starts with this marker.
    pub fn successor_in(&self, text: &str) -> Option<usize> {
        const NEAR: usize = 400;
        let number = match (self.number.parse::<u32>(), self.number.as_bytes()) {
            (Ok(number), _) => (number + 1).to_string(),
            (_, &[letter]) => char::from(letter + 1).to_string(),
            _ => return None,
        };
        let next = format!(" {number}{}", self.sign);
        let at = text[..text.floor_char_boundary(NEAR)].find(&next).filter(|&at| at > self.length)?;
        let counted = ["and", "or", "to", "of", "step", "section", "chapter", "figure", "table", "page", "level"];
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        let set_apart = text[at + next.len()..].chars().next().is_none_or(char::is_whitespace);
        (set_apart && !counted.iter().any(|noun| noun.eq_ignore_ascii_case(word))).then_some(at)
    }
}
