//! Which language a text is in, and that language's stop words and stemmer.

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;
use whatlang::Lang;

use super::characters::{is_han, is_han_or_kana, is_hiragana};
use super::words::for_each_token;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Language {
    main: Lang,
    english_percent: u8,
}

impl Language {
    pub const ENGLISH: Self = Self { main: Lang::Eng, english_percent: 100 };

    /// ISO 639-1, of the language that most of the text is in.
    pub fn code(self) -> &'static str {
        code(self.main)
    }

    pub fn is_english(self) -> bool {
        self.main == Lang::Eng
    }

    /// Whether so much of the text is English that an English-only model can represent all of it.
    pub fn suits_english_model(self) -> bool {
        self.is_english() && self.english_percent >= 80
    }

    pub(super) fn is_same(self, other: Self) -> bool {
        self.main == other.main
    }

    /// The language of several texts together, each with its number of words.
    pub(super) fn of_all(parts: &[(Self, usize)]) -> Self {
        let mut totals: Vec<(Lang, u64)> = Vec::new();
        let (mut english, mut all) = (0, 0);
        for &(part, words) in parts {
            match totals.iter_mut().find(|(lang, _)| *lang == part.main) {
                Some((_, total)) => *total += words as u64,
                None => totals.push((part.main, words as u64)),
            }
            english += words as u64 * u64::from(part.english_percent);
            all += words as u64;
        }
        let main = totals.iter().rev().max_by_key(|(_, total)| *total).map_or(Lang::Eng, |&(lang, _)| lang);
        Self { main, english_percent: (english / all.max(1)) as u8 }
    }

    /// `sample` is clean text from all over a source.
    pub(super) fn detect(sample: &str) -> Self {
        let (mut latin, mut other) = (String::new(), String::new());
        let (mut latin_words, mut other_words) = (0, 0);
        for_each_token(sample, true, |bytes| {
            let word = &sample[bytes];
            let (text, words) = match word.chars().next() {
                Some(c) if !c.is_alphabetic() => return,
                Some(c) if is_latin(c) => (&mut latin, &mut latin_words),
                _ => (&mut other, &mut other_words),
            };
            text.push_str(word);
            text.push(' ');
            *words += 1;
        });
        let in_latin = detect_latin(&latin);
        // Text in other scripts quotes English far more often than English quotes them.
        let main = if other_words * 3 > latin_words * 2 { detect_other(&other).unwrap_or(in_latin) } else { in_latin };
        let latin_percent = 100 - 100 * other_words / (latin_words + other_words).max(1_usize);
        Self { main, english_percent: if in_latin == Lang::Eng { latin_percent as u8 } else { 0 } }
    }

    /// The language in which to read a word that starts with `first`: words in another script are quoted ones.
    pub(super) fn for_word(self, first: char) -> Lang {
        let usual = |c: char| match c {
            'Ͱ'..='Ͽ' => Lang::Ell,
            'Ѐ'..='ԯ' => Lang::Rus,
            '\u{590}'..='\u{5FF}' => Lang::Heb,
            '\u{600}'..='\u{77F}' => Lang::Ara,
            _ if is_han_or_kana(c) => Lang::Cmn,
            _ => Lang::Eng,
        };
        let main_in_latin = whatlang::Script::Latin.langs().contains(&self.main);
        match usual(first) {
            _ if is_latin(first) => {
                if main_in_latin {
                    self.main
                } else {
                    Lang::Eng
                }
            }
            lang if main_in_latin || lang == Lang::Cmn => lang,
            _ => self.main,
        }
    }
}

fn is_latin(c: char) -> bool {
    matches!(c, '\0'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}')
}

/// Letter statistics misjudge short texts, names and talk, so English stands unless function words speak against it.
fn detect_latin(words: &str) -> Lang {
    let count = words.split_whitespace().count();
    let hits = |lang: Lang, words: &str| {
        let stop = stop_words(lang);
        words.split_whitespace().filter(|word| word.len() > 1 && stop.contains(word)).count()
    };
    let lower = words.to_lowercase();
    let english = hits(Lang::Eng, &lower);
    if english * 3 > count {
        return Lang::Eng;
    }
    let Some(guess) = whatlang::detect(words) else { return Lang::Eng };
    // With a capital, "Los" or "Van" is part of a name.
    let own = hits(guess.lang(), if words.contains(char::is_lowercase) { words } else { &lower });
    let accented = words.split_whitespace().filter(|word| !word.is_ascii()).count();
    let by_function_words = own > english && own * 8 >= count && (own >= 2 || accented > 0);
    let by_letters = english * 8 < count
        && (accented * 8 > count || (guess.is_reliable() && count >= 30 && has_no_list(guess.lang())));
    if by_function_words || by_letters { guess.lang() } else { Lang::Eng }
}

/// A short text in nothing but Russian's letters is most likely Russian.
fn detect_other(words: &str) -> Option<Lang> {
    let guess = whatlang::detect(words)?;
    let russian = guess.script() == whatlang::Script::Cyrillic
        && !guess.is_reliable()
        && !words.contains(|c| matches!(c, 'ђ'..='ӿ'));
    Some(if russian { Lang::Rus } else { guess.lang() })
}

fn has_no_list(lang: Lang) -> bool {
    stop_words::lookup(code(lang)).is_none()
}

fn code(lang: Lang) -> &'static str {
    const CODES: &str = "afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cmn zh cym cy dan da deu de \
        ell el eng en epo eo est et fin fi fra fr guj gu heb he hin hi hrv hr hun hu hye hy ind id ita it jav jv jpn ja \
        kan kn kat ka khm km kor ko lat la lav lv lit lt mal ml mar mr mkd mk mya my nep ne nld nl nob no ori or pan pa \
        pes fa pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv tam ta tel te tgl tl tha th \
        tuk tk tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu";
    CODES.split(' ').skip_while(|&code| code != lang.code()).nth(1).unwrap_or(lang.code())
}

fn stop_words(lang: Lang) -> FxHashSet<&'static str> {
    let more = match lang {
        Lang::Eng => {
            "also although among cannot could either else etc however let may might must neither per shall since though \
             thus unless upon us via whether whose within without would yet ah eh er erm hm hmm huh mm mmm mhm oh ok okay \
             uh um yeah yep yes gonna gotta wanna"
        }
        Lang::Rus => "это также который которая которое которые которых которой которого является являются ",
        _ => "",
    };
    stop_words::lookup(code(lang)).unwrap_or_default().iter().copied().chain(more.split_whitespace()).collect()
}

/// For these, which have no stemmer, a word's first letters stand for its stem, and one of two letters is a stop word.
fn is_inflected(lang: Lang) -> bool {
    use Lang::*;
    matches!(lang, Bel | Bul | Ces | Est | Hrv | Lav | Lit | Mkd | Pol | Slk | Slv | Srp | Ukr)
}

const ROUGH_STEM_LETTERS: usize = 6;

/// Particles and pronouns: a pair of characters that holds one straddles two words.
const HAN_PARTICLES: &str = "的了吗呢吧啊呀嘛哦嗯呃是在和这那我你他她它们就也都很之而曰這們嗎";

/// The stop words and stemmer of one language.
pub(super) struct Lexicon {
    pub lang: Lang,
    stop: FxHashSet<&'static str>,
    stemmer: Option<Stemmer>,
}

impl Lexicon {
    pub fn new(lang: Lang) -> Self {
        let algorithm = match lang {
            Lang::Ara => Some(Algorithm::Arabic),
            Lang::Dan => Some(Algorithm::Danish),
            Lang::Deu => Some(Algorithm::German),
            Lang::Ell => Some(Algorithm::Greek),
            Lang::Eng => Some(Algorithm::English),
            Lang::Fin => Some(Algorithm::Finnish),
            Lang::Fra => Some(Algorithm::French),
            Lang::Hun => Some(Algorithm::Hungarian),
            Lang::Ita => Some(Algorithm::Italian),
            Lang::Nld => Some(Algorithm::Dutch),
            Lang::Nob => Some(Algorithm::Norwegian),
            Lang::Por => Some(Algorithm::Portuguese),
            Lang::Ron => Some(Algorithm::Romanian),
            Lang::Rus => Some(Algorithm::Russian),
            Lang::Spa => Some(Algorithm::Spanish),
            Lang::Swe => Some(Algorithm::Swedish),
            Lang::Tam => Some(Algorithm::Tamil),
            Lang::Tur => Some(Algorithm::Turkish),
            _ => None,
        };
        Self { lang, stop: stop_words(lang), stemmer: algorithm.map(Stemmer::create) }
    }

    /// The stem of a clean word, or `None` for a stop word.
    pub fn stem(&self, word: &str) -> Option<String> {
        let lower = word.to_lowercase().replace('’', "'").replace('ё', "е");
        // "US", "WHO" and "IT" are names, not the words that they spell.
        let acronym = matches!(word, "US" | "WHO" | "IT");
        if self.is_stop(&lower) && !acronym {
            return None;
        }
        match &self.stemmer {
            Some(stemmer) => Some(stemmer.stem(&lower).into_owned()),
            None if is_inflected(self.lang) && lower.starts_with(char::is_alphabetic) => {
                lower.chars().nth(2).map(|_| lower.chars().take(ROUGH_STEM_LETTERS).collect())
            }
            None => Some(lower),
        }
    }

    fn is_stop(&self, word: &str) -> bool {
        let first = word.chars().next().unwrap_or(' ');
        let lone_letter = word.len() == first.len_utf8() && first.is_lowercase();
        lone_letter
            || is_hiragana(first)
            || self.stop.contains(word)
            || word.split_once('\'').is_some_and(|(base, _)| base.len() > 1 && self.stop.contains(base))
            || (is_han(first) && word.chars().any(|c| HAN_PARTICLES.contains(c)))
    }
}
