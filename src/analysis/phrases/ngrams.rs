//! Phrases in any language: short runs of content words. Repetition later tells real ones from fragments.

use super::{Extent, Span, Token};
use crate::document::{Document, WordList};

const MAX_WORDS: usize = 3;
/// Overlapping pairs, so one more character than this.
const MAX_PAIRS: usize = 5;
static EMPTY_CHINESE: WordList = WordList::new(
    "一个|一些|一种|一点|一下|一样|一定|一位|两位|三位|这位|那位|这样|那样|这种|那种|这么|那么|可以|可能|因为|所以|但是|\
     如果|然后|其实|确实|时候|问题|东西|觉得|非常|比较|已经|或者|什么|怎么|没有|还有|自己|大家|需要|应该|知道|进行|通过|\
     今天|刚才|现在|却说|二人|事情|里面|方面|不多",
);
/// Beside a commoner word, these are words of their own: auxiliaries, prepositions, pronouns and measure words.
const LOOSE_CHINESE: &str = "不没会有能要可所又再还将与为于从对向到来得地着过中里上下位段种次条好";
/// In these languages a common noun seldom goes without one.
static ARTICLES: WordList = WordList::new(
    "le|la|les|l|un|une|des|du|au|aux|el|los|las|una|del|al|o|os|as|um|uma|do|da|dos|das|no|na|nos|nas|ao|pelo|pela|\
     il|lo|i|gli|uno|dei|della|delle|dell|nel|nella|alla",
);

pub fn spans(document: &Document, text: &str, tokens: &[Token]) -> Vec<Span> {
    let language = document.language.code();
    let word = |at: usize| &text[tokens[at].bytes.clone()];
    let mut content: Vec<bool> = (0..tokens.len())
        .map(|at| {
            !tokens[at].terms.is_empty() && word(at).contains(char::is_alphabetic) && !is_no_name(language, word(at))
        })
        .collect();
    // The pairs that overlap an empty word hold half of it.
    for at in (0..tokens.len()).filter(|&at| language == "zh" && EMPTY_CHINESE.contains(word(at))) {
        for other in at.saturating_sub(1)..tokens.len().min(at + 2) {
            content[other] &=
                tokens[other].bytes.end <= tokens[at].bytes.start || tokens[at].bytes.end <= tokens[other].bytes.start;
        }
    }
    let is_content = |at: usize| content[at];
    let overlaps = |at: usize| (1..tokens.len()).contains(&at) && tokens[at].bytes.start < tokens[at - 1].bytes.end;
    let holders = |at: usize| if content[at] { tokens[at].holders } else { 0 };
    // Without spaces, a word ends where its character is seen less often with the next than with the one before.
    let opens = |at: usize| !overlaps(at) || holders(at - 1) < holders(at);
    let closes = |at: usize| !overlaps(at + 1) || holders(at + 1) < holders(at);
    let is_loose = |edge: Option<char>, pair: usize, inner: usize| {
        language == "zh" && holders(pair) < holders(inner) && edge.is_some_and(|c| LOOSE_CHINESE.contains(c))
    };
    let is_named = |at: usize| at == 0 || word(at).starts_with(char::is_uppercase);
    let is_introduced = |at: usize| {
        !is_romance(language)
            || is_named(at)
            || ARTICLES.contains(word(at - 1))
            || (language, word(at - 1)) == ("pt", "a")
    };
    let mut spans = Vec::new();
    for start in (0..tokens.len()).filter(|&at| is_content(at) && opens(at) && is_introduced(at)) {
        let (mut words, mut pairs) = (0, 0);
        for last in start..tokens.len() {
            let token = &tokens[last];
            if last > start && !token.joined {
                break;
            }
            if !is_content(last) {
                if is_link(language, word(last)) && is_content(last - 1) {
                    continue;
                }
                break;
            }
            if last > start && overlaps(last) {
                pairs += 1;
                if pairs >= MAX_PAIRS || (last == start + 1 && is_loose(word(start).chars().next(), start, last)) {
                    break;
                }
            } else {
                words += 1;
            }
            // Only what recurs can be told from characters that merely meet.
            if words > MAX_WORDS || (token.holders < 2 && (overlaps(last) || overlaps(last + 1))) {
                break;
            }
            let trails = pairs > 0 && is_loose(word(last).chars().next_back(), last, last - 1);
            if can_end(language, word(last)) && closes(last) && !trails {
                let tokens = start..last + 1;
                spans.push(Span { tokens, extent: Extent::Run, introduced: false, governs: false, vagueness: 0 });
            }
        }
    }
    spans
}

fn is_romance(language: &str) -> bool {
    matches!(language, "fr" | "es" | "pt" | "it")
}

fn is_link(language: &str, word: &str) -> bool {
    is_romance(language) && matches!(word, "de" | "du" | "des" | "del" | "da" | "do" | "das" | "dos" | "di" | "della")
}

/// Russian verbs, and Chinese pairs that hold a measure word, a preposition or a pronoun.
fn is_no_name(language: &str, word: &str) -> bool {
    const RUSSIAN: [&str; 17] = [
        "ать", "ять", "ить", "еть", "ся", "лись", "лась", "лось", "ает", "яет", "ует", "ют", "вал", "вали", "или",
        "ены", "ено",
    ];
    match language {
        "ru" => word.chars().count() > 4 && RUSSIAN.iter().any(|ending| word.ends_with(ending)),
        "zh" => word.contains(['个', '些', '把', '被', '让', '给', '去', '您']),
        _ => false,
    }
}

/// Whether the word may be a noun, in the languages whose spelling tells.
fn can_end(language: &str, word: &str) -> bool {
    const RUSSIAN_MODIFIERS: [&str; 18] = [
        "ый", "ая", "ое", "ые", "ых", "их", "ого", "ому", "ым", "ыми", "ими", "ую", "ной", "кой", "кий", "кие", "щие",
        "ьно",
    ];
    match language {
        "de" => word.starts_with(char::is_uppercase),
        "ru" => !RUSSIAN_MODIFIERS.iter().any(|ending| word.ends_with(ending)),
        _ => true,
    }
}
