//! Writes the user's text into Markdown so that it stays text.

/// `text` on one line, safe anywhere that inline text may stand: a paragraph, a heading, an item or a table cell.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + 8);
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        let opens_line = escaped.is_empty();
        if !opens_line {
            escaped.push(' ');
        }
        for (at, c) in word.char_indices() {
            let (before, after) = (&word[..at], &word[at + c.len_utf8()..]);
            if is_inline_markup(before, c, after) || (opens_line && opens_block(before, c, after)) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
    }
    escaped
}

fn is_inline_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '$' | '{' => true,
        '#' => before.is_empty(),
        '&' => after.bytes().take(33).any(|byte| byte == b';'),
        // Many renderers make a link of a bare address.
        ':' => after.starts_with("//"),
        '.' => before.get(before.len().saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case("www")),
        '@' => true,
        _ => false,
    }
}

fn opens_block(before: &str, c: char, after: &str) -> bool {
    match c {
        '-' | '+' | '=' => before.is_empty(),
        '.' | ')' => after.is_empty() && !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit()),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::escape;

    /// What a renderer shows, or `None` if it finds any markup.
    fn rendered(markdown: &str) -> Option<String> {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_MATH
            | Options::ENABLE_WIKILINKS;
        Parser::new_ext(markdown, options).try_fold(String::new(), |shown, event| match event {
            Event::Text(text) => Some(shown + &text),
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => Some(shown),
            _ => None,
        })
    }

    #[test]
    fn plain_prose_is_left_alone() {
        let text = "R&D rose 3.5% (from 2019), a well-known \"record\": C# won!";
        assert_eq!(escape(text), text);
    }

    #[test]
    fn any_text_is_rendered_as_itself() {
        let pieces = [
            "# ",
            "- ",
            "+ ",
            "1. ",
            "2) ",
            "> ",
            "*",
            "**",
            "_",
            "`",
            "```",
            "~~",
            "![a](b)",
            "[[a]]",
            "[^1]",
            "<b>",
            "<!--",
            "&amp;",
            "&#60;",
            "\\",
            "|",
            "---",
            "===",
            "$",
            "\n",
            "\n\n",
            "    ",
            "word",
            "é",
            "http://a.b",
        ];
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..3000 {
            let text: String = (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(rendered(&escape(&text)), Some(one_line), "{text:?}");
        }
    }
}
