//! Breaks a label into lines without a font at hand, by the widths of Helvetica and its twins.

pub const FONT_FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', Arimo, sans-serif";

/// Hundredths of an em, from the space to the tilde.
const ASCII_WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58,
    58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67,
    67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56,
    50, 72, 50, 50, 50, 33, 26, 33, 58,
];

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub bold: bool,
}

impl Font {
    pub fn line_height(self) -> f32 {
        (self.size * 1.3).round()
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    fn advance(self, c: char) -> f32 {
        let ems = match c {
            ' '..='~' => f32::from(ASCII_WIDTHS[c as usize - 32]) / 100.0,
            '\u{300}'..='\u{36F}' => 0.0,
            '‘' | '’' | '“' | '”' | '·' => 0.33,
            '…' | '—' | '\u{2600}'.. => return self.size,
            _ if c.is_uppercase() => 0.76,
            _ => 0.59,
        };
        ems * self.size * if self.bold { 1.09 } else { 1.0 }
    }

    /// At most `max_lines` lines of even length; the last ends in an ellipsis if the text goes on.
    pub fn wrap(self, text: &str, max_width: f32, max_lines: usize) -> Vec<String> {
        let lines = self.fill(text, max_width, max_lines);
        // A narrower measure that needs no more lines avoids a last line of one word.
        let even = self.width(text) / lines.len() as f32 + 2.5 * self.size;
        if lines.len() > 1 && even < max_width && text.split(' ').all(|word| self.width(word) <= even) {
            let balanced = self.fill(text, even, max_lines + 1);
            if balanced.len() == lines.len() {
                return balanced;
            }
        }
        lines
    }

    fn fill(self, text: &str, max_width: f32, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while self.width(rest) > max_width && rest.chars().nth(1).is_some() {
            if lines.len() + 1 == max_lines {
                let end = self.line_end(rest, max_width - self.size);
                lines.push(format!("{}…", rest[..end].trim_end_matches([',', ';', ':', ' '])));
                return lines;
            }
            let (line, after) = rest.split_at(self.line_end(rest, max_width));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        lines.push(rest.to_owned());
        lines
    }

    /// The last place to break within `max_width`, and never the start.
    fn line_end(self, text: &str, max_width: f32) -> usize {
        let (mut width, mut last_break, mut late_space) = (0.0, None, None);
        for (at, c) in text.char_indices() {
            // Chinese and Japanese may break before any character but punctuation.
            if at > 0
                && ((c == ' ' && !text[at + 1..].starts_with(['·', '…'])) || (c >= '\u{3040}' && c.is_alphabetic()))
            {
                last_break = Some(at);
                // There, a space still marks the better place.
                late_space = Some(at).filter(|_| c == ' ' && width > max_width / 2.0).or(late_space);
            }
            width += self.advance(c);
            if at > 0 && width > max_width {
                return late_space.or(last_break).unwrap_or(at);
            }
        }
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::Font;

    const FONT: Font = Font { size: 10.0, bold: false };

    #[test]
    fn lines_fit_and_keep_every_character() {
        for text in ["The harbour crane failed twice in one week", "港口的起重机一周之内，坏了两次。", &"W".repeat(40)]
        {
            let lines = FONT.wrap(text, 90.0, 9);
            assert!(lines.len() > 1 && lines.iter().all(|line| FONT.width(line) <= 90.0), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn chinese_breaks_at_a_late_space_rather_than_inside_a_name() {
        assert_eq!(FONT.fill("第八十五回至第九回: 孔明", 110.0, 2), ["第八十五回至第九回:", "孔明"]);
    }

    #[test]
    fn a_cut_is_marked() {
        assert_eq!(FONT.wrap("one two three four five six seven", 50.0, 2), ["one two", "three…"]);
    }
}
