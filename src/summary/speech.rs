//! Speech as minutes would quote it: the speaker's words, less hesitations and stutters.

use std::borrow::Cow;

use crate::document::{Document, TextKind};

const HESITATIONS: [&str; 6] = ["um", "umm", "uh", "uhm", "er", "erm"];
/// Said twice running, these are a stutter. Others may be meant twice: "very very", "had had", "log in in time".
const STUTTERED: [&str; 28] = [
    "a", "an", "the", "i", "i'm", "i've", "i'll", "we", "we're", "we've", "we'll", "they", "they're", "he", "she",
    "it's", "that's", "my", "our", "your", "and", "but", "or", "if", "of", "to", "with", "for",
];
/// A speaker who starts over repeats at most this many words.
const LONGEST_RESTART: usize = 4;

/// `text` is a sentence's clean text. Only English conversation is changed.
pub fn fluent(document: &Document, text: Cow<str>) -> String {
    if document.kind != TextKind::Conversation || !document.language.is_english() {
        return text.into_owned();
    }
    let is_stop = |word: &str| document.terms.words(word).iter().all(|word| word.stop);
    let mut kept: Vec<String> = Vec::new();
    for word in words(&text) {
        let bare = bare(&word);
        // In capitals, it is an acronym.
        if HESITATIONS.contains(&bare.as_str())
            && word.contains(char::is_lowercase)
            && word.starts_with(char::is_alphabetic)
        {
            let inside_clause = kept.len() > 1 && word.ends_with(',');
            if let Some(previous) = kept.last_mut() {
                let closing = word.trim_start_matches(char::is_alphabetic).trim_start_matches(',');
                if !closing.is_empty() || (inside_clause && is_stop(previous)) {
                    *previous = previous.trim_end_matches(',').to_owned() + closing;
                }
            }
            continue;
        }
        kept.pop_if(|broken| broken.strip_suffix('-').is_some_and(|start| is_start_of(start, &bare)));
        kept.push(word);
        if let Some(length) = (1..=LONGEST_RESTART).find(|&length| restarts(&kept, length, is_stop)) {
            kept.drain(kept.len() - 2 * length..kept.len() - length);
        }
    }
    let tidy = kept.join(" ");
    let mut letters = tidy.chars();
    match letters.next() {
        Some(first) if text.starts_with(char::is_uppercase) => first.to_uppercase().chain(letters).collect(),
        Some(_) => tidy,
        None => text.into_owned(),
    }
}

/// Some transcribers set punctuation and the ends of contractions apart: "it 's late , I think ."
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let belongs_before = matches!(word, "," | "." | "?" | "!" | "'s" | "'m" | "'re" | "'ve" | "'ll" | "'d" | "n't");
        match words.last_mut() {
            Some(previous) if belongs_before => previous.push_str(word),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().replace('’', "'")
}

fn is_start_of(start: &str, word: &str) -> bool {
    !start.is_empty() && start.chars().all(char::is_alphabetic) && word.starts_with(&start.to_lowercase())
}

/// Whether the last `length` words say again those before them, and are small words that no one says twice on purpose.
fn restarts(words: &[String], length: usize, is_stop: impl Fn(&str) -> bool) -> bool {
    let Some(start) = words.len().checked_sub(2 * length) else { return false };
    let (first, again) = words[start..].split_at(length);
    let is_stuttered = |word: &String| STUTTERED.contains(&bare(word).as_str());
    let is_same = |(place, (said, again)): (usize, (&String, &String))| {
        let said = said.trim_end_matches(',');
        // Only a sentence's first word may differ in case: "option A a week later" is no stutter.
        let said = if start + place == 0 && !again.starts_with(said) { &said.to_lowercase() } else { said };
        again.strip_prefix(said).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric) && !rest.starts_with('-'))
    };
    first.iter().zip(again).enumerate().all(is_same)
        && first.iter().any(is_stuttered)
        && first.iter().all(|word| is_stuttered(word) || is_stop(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Source;

    fn said(sentence: &str, kind: TextKind) -> String {
        let text = format!("We have all read the report on the harbour.\n\n{sentence}");
        let document = Document::read(vec![Source { text, ..Source::default() }], Some(kind)).unwrap();
        fluent(&document, sentence.into())
    }

    #[test]
    fn hesitations_and_stutters_go() {
        for (spoken, shown) in [
            ("Um, so the the goal is, uh, a remote.", "So the goal is a remote."),
            ("They they've bought it for uh for the kids , um .", "They've bought it for the kids."),
            ("I didn't I didn't test th- the new one.", "I didn't test the new one."),
            ("Well , um , it 's five , uh , six .", "Well, it's five, six."),
        ] {
            assert_eq!(said(spoken, TextKind::Conversation), shown);
            assert_eq!(said(spoken, TextKind::Structured), spoken);
        }
    }

    #[test]
    fn what_may_be_meant_stays() {
        for spoken in [
            "It is very very late, and he had had enough.",
            "The ER at UM is full.",
            "Dial two two five, or 10 10.",
            "The ratio is 1 to 1 to 1.",
            "We chose option A a week ago.",
            "If you want it, it is yours.",
            "Both pre- and post-war homes.",
            "She is addicted to to-do lists.",
            "Um.",
        ] {
            assert_eq!(said(spoken, TextKind::Conversation), spoken);
        }
    }
}
