//! Cuts a block into sentences.

use std::ops::Range;

use super::characters::trim;
use super::clean::Markup;

pub struct Splitter {
    rest: Range<usize>,
    prose: bool,
}

impl Splitter {
    pub fn of_prose(_text: &str, rest: Range<usize>, _markup: &[Markup]) -> Self {
        Self { rest, prose: true }
    }

    pub fn of_whole(rest: Range<usize>) -> Self {
        Self { rest, prose: false }
    }

    pub fn next(&mut self, text: &str) -> Option<Range<usize>> {
        let Range { start, end } = trim(text, self.rest.clone());
        let block = &text[start..end];
        let stop = block.match_indices(['.', '?', '!', '。', '？', '！']).find(|&(at, mark)| {
            let short_name = block[..at]
                .rsplit(' ')
                .next()
                .is_some_and(|word| word.len() < 4 && word.starts_with(char::is_uppercase));
            self.prose && (mark.len() > 1 || (block[at + 1..].starts_with(char::is_whitespace) && !short_name))
        });
        self.rest = stop.map_or(end, |(at, mark)| start + at + mark.len())..end;
        (start < end).then_some(start..self.rest.start)
    }
}
