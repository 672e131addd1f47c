//! Words in quotation marks.

use std::ops::Range;

use crate::document::{SentenceId, count_words};

/// Fewer are a term or a title.
const MIN_WORDS: usize = 6;

/// Gathers them as the sentences of one block go by.
#[derive(Default)]
pub struct Quotations {
    /// The runs of sentences that each hold one.
    pub found: Vec<Range<SentenceId>>,
    /// The mark that will close the quotation, its first sentence, and its words so far.
    open: Option<(char, SentenceId, usize)>,
}

impl Quotations {
    pub fn read(&mut self, id: SentenceId, text: &str) {
        let Self { found, open } = self;
        let mut from = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| c == '"' || !c.is_ascii()) {
            let after = at + c.len_utf8();
            let is_apostrophe = c == '’' && text[after..].starts_with(char::is_alphabetic);
            match *open {
                Some((closer, first, words)) if c == closer && !is_apostrophe => {
                    if words + count_words(&text[from..at]) >= MIN_WORDS {
                        let first = found.pop_if(|last| last.end > first).map_or(first, |last| last.start);
                        found.push(first..id + 1);
                    }
                    *open = None;
                }
                None if !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) => {
                    *open = closer(c).map(|closer| (closer, id, 0));
                    from = after;
                }
                _ => {}
            }
        }
        if let Some((_, _, words)) = open {
            *words += count_words(&text[from..]);
        }
    }
}

fn closer(opener: char) -> Option<char> {
    let pairs = [('"', '"'), ('“', '”'), ('‘', '’'), ('«', '»'), ('„', '“'), ('「', '」')];
    pairs.into_iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}
