//! Phrases in any language: short runs of content words. Repetition later tells real ones from fragments.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{Extent, Span, Token};
use crate::document::Document;

const MAX_WORDS: usize = 3;
/// Overlapping pairs, so one more character than this.
const MAX_PAIRS: usize = 5;
const EMPTY_CHINESE_WORDS: &str = "一个 一些 一种 一点 一下 一样 一定 一位 两位 三位 这位 那位 这样 那样 这种 那种 这么 那么 可以 可能 因为 所以 但是 \
    如果 然后 其实 确实 时候 问题 东西 觉得 非常 比较 已经 或者 什么 怎么 没有 还有 自己 大家 需要 应该 知道 进行 通过 今天 刚才 现在 \
    却说 二人 事情 里面 方面 不多";
static EMPTY_CHINESE: LazyLock<FxHashSet<&str>> = LazyLock::new(|| EMPTY_CHINESE_WORDS.split(' ').collect());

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
    let mut spans = Vec::new();
    for start in (0..tokens.len()).filter(|&at| is_content(at)) {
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
            if last > start && token.bytes.start < tokens[last - 1].bytes.end {
                pairs += 1;
                // Without spaces, only a run that recurs can be told from characters that merely meet.
                if pairs >= MAX_PAIRS || tokens[last - 1].rare || token.rare {
                    break;
                }
            } else {
                words += 1;
            }
            if words > MAX_WORDS {
                break;
            }
            if can_end(language, word(last)) {
                let tokens = start..last + 1;
                spans.push(Span { tokens, extent: Extent::Run, introduced: false, governs: false, vagueness: 0 });
            }
        }
    }
    spans
}

fn is_link(language: &str, word: &str) -> bool {
    matches!(language, "fr" | "es" | "pt" | "it")
        && matches!(word, "de" | "du" | "des" | "del" | "da" | "do" | "das" | "dos" | "di" | "della")
}

/// Russian verbs, and Chinese pairs that hold a measure word or a preposition.
fn is_no_name(language: &str, word: &str) -> bool {
    const RUSSIAN: [&str; 17] = [
        "ать", "ять", "ить", "еть", "ся", "лись", "лась", "лось", "ает", "яет", "ует", "ют", "вал", "вали", "или",
        "ены", "ено",
    ];
    match language {
        "ru" => word.chars().count() > 4 && RUSSIAN.iter().any(|ending| word.ends_with(ending)),
        "zh" => word.contains(['个', '些', '把', '被', '让', '给', '去']),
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
