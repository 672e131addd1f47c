//! Seeded random texts: whatever comes in, offsets hold and nothing is lost.

use fastrand::Rng;
use glosa::Error;
use glosa::document::{Document, Mark, Source, SourceBlock, TextFormat};
use unicode_normalization::UnicodeNormalization;

use crate::{blocks, read, source};

const PROSE: &str = "The|tide|turns|and|I|A|Dr|e.g|U.S|et al|no|Fig|été|Ёж|г|港口|です|🌊|e\u{301}|ﬁ|3|14|IV|a|.|.|. |. |...|. . .|…|?|!|。|！|؟|।|\
    ,|;|\"|“|”|«|»|'|(|)|[|]|[1]|²|--|—|•|1.|2)|{gap}|_|*|@|/| | | | |  |\u{A0}|\u{AD}|\u{FEFF}|\u{3000}|\t|\n|\r\n|\n\n|\r";
const LAYOUT: &str = "\u{1B}[0m|\n|\n|\n\n|\n- |\n1. |\n  |\n## |\n===\n|\nCHAPTER I\n|\n第一回 |\nContents\n|\nReferences\n|\nFigure 1: |\nSource: |\
    \nTHE END\n|\nMoss, A. (2004)|.....9|\n*** START OF THE PROJECT GUTENBERG\n";
const TURNS: &str = "\nAna: |\nBo: |\nAna|\n李：|\n[10:05] |\n10:05\n|\n3/12/24, 10:05 - | 10:05 PM|<ana> |From | to |:|\n0:1:0 --> 0:2:0\n";
const MARKDOWN: &str = "<sup>|\n====\n|**|~~|`|\n```\n|\n> |\n    |](u)|![|&amp;|&é|\\|<br>|\n<div>|</div>|\n<!--|\n---\n|a: b\n|[^1]|\n[^1]: |\n- [x] |\n[a]: u\n";
const CUES: &str = "\n\n1\n00:00:01,000 --> 00:00:02,000\n|\n00:09.0 --> 00:03.0\n|-->|<v Ana>|<v|</v>|<|>|{\\an8}|{|&lt;|\n- |>>|\nAna: |\nBo\n";

fn random_text(rng: &mut Rng, extra: &str) -> String {
    let [prose, extra] = [PROSE, extra].map(|pieces| pieces.split('|').collect::<Vec<_>>());
    let (length, rate) = (rng.usize(1..120), rng.f32() * 0.7);
    let mut piece = || {
        let pieces = if rng.f32() < rate { &extra } else { &prose };
        pieces[rng.usize(..pieces.len())].repeat(if rng.u16(..400) == 0 { rng.usize(..2000) } else { 1 })
    };
    (0..length).map(|_| piece()).collect()
}

fn check_structure(document: &Document) {
    let units: Vec<u16> = document.text.encode_utf16().collect();
    let mut end = 0;
    for (id, sentence) in document.sentences.iter().enumerate() {
        let passage = document.passage(id);
        assert_eq!(String::from_utf16(&units[passage.start..passage.end]).unwrap(), passage.text);
        assert!(sentence.bytes.start >= end && (1..=3003).contains(&passage.text.len()));
        assert_eq!(passage.text.trim(), passage.text);
        assert!(document.block_of(id).sentences.contains(&id));
        assert!(document.sections[document.block_of(id).section].sentences.contains(&id));
        assert!(!document.clean_text(id).contains(['\n', '\r', '\u{A0}', '\u{AD}', '\u{FEFF}']));
        assert!(document.terms.of(id).iter().all(|&term| document.terms.sentence_frequency(term) > 0));
        end = sentence.bytes.end;
    }
    assert_eq!(document.blocks.iter().map(|block| block.sentences.len()).sum::<usize>(), document.sentences.len());
    assert_eq!(document.outline().sections.len(), document.sections.len());
}

/// Reads seeded texts, checks their structure and hands each on. `FUZZ_ROUNDS` makes a longer run.
fn fuzz(seed: u64, extra: &str, make: impl Fn(&str) -> Source, check: impl Fn(&str, &Document)) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(500, |rounds| rounds.parse().unwrap());
    let (mut rng, mut accepted) = (Rng::with_seed(seed), 0);
    for _ in 0..rounds {
        let text = random_text(&mut rng, extra);
        let attempt = std::panic::AssertUnwindSafe(|| match Document::read(vec![make(&text)], None) {
            Ok(document) => {
                check_structure(&document);
                check(&text, &document);
                1
            }
            Err(Error::EmptyInput | Error::Unreadable { .. }) => 0,
            Err(error) => panic!("{error}"),
        });
        accepted += std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("failed on {text:?}"));
    }
    assert!(accepted * 2 > rounds);
}

fn in_format(format: TextFormat) -> impl Fn(&str) -> Source {
    move |text| Source { format, ..source(text) }
}

fn keeps_text(text: &str, document: &Document) {
    assert_eq!(document.text, text);
}

fn loses_nothing(text: &str, document: &Document) {
    let visible =
        |text: &str| text.replace(|c: char| c.is_whitespace() || matches!(c, '\u{1B}' | '\u{AD}' | '\u{FEFF}'), "");
    let joined: String = (0..document.sentences.len()).map(|id| document.sentence_text(id)).collect();
    assert_eq!(visible(&joined), visible(text));
    keeps_text(text, document);
}

#[test]
fn the_splitter_loses_no_character() {
    let marks = |text: &str| {
        (0..4).map(|page| Mark { offset: text.len() / (page + 1), page: Some(page as u32), time: None }).collect()
    };
    let one_block = |text: &str| Source {
        blocks: vec![SourceBlock { text: text.into(), marks: marks(text), ..SourceBlock::default() }],
        ..Source::default()
    };
    fuzz(1, PROSE, one_block, loses_nothing);
}

#[test]
fn plain_text_loses_no_character() {
    fuzz(2, &LAYOUT.replace(':', "."), in_format(TextFormat::Plain), loses_nothing);
    fuzz(3, &format!("\n> |{LAYOUT}"), in_format(TextFormat::Plain), keeps_text);
}

#[test]
fn transcripts_survive_fuzzing() {
    fuzz(4, TURNS, in_format(TextFormat::Plain), keeps_text);
    fuzz(5, TURNS, source, |_, _| {});
}

#[test]
fn markdown_survives_fuzzing() {
    let with_bars = |text: &str| text.replace('/', "|").replace("--", "|\n|-|\n|");
    fuzz(6, MARKDOWN, in_format(TextFormat::Markdown), keeps_text);
    fuzz(7, MARKDOWN, |text| Source { name: Some("a.md".into()), ..source(&with_bars(text)) }, |_, _| {});
}

#[test]
fn subtitles_survive_fuzzing() {
    fuzz(8, CUES, |text| source(&format!("WEBVTT\n\n00:01.000 --> 00:02.000\n{text}")), |_, _| {});
}

const CLEAN: &str = "Harbour Works in Orléans\n\n\
    Dr. É. Moreau dredged the café side of the harbour in 2020. The silt returned within a month, e.g. near the quay. \
    Nobody on the board had expected it. “Why now?” she asked.\n\n\
    The board has two choices:\n\n- hire a second dredger for the whole of the coming winter, whatever it may cost the town\n- close the quay\n\n\
    Figure 1: Silt by month.\n\nThe second choice is cheaper, and the naïve estimate puts its saving at 3.5 million a year.\n";

fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let mut column = 0;
        let words = line.split(' ').enumerate().map(|(index, word)| {
            let breaks = index > 0 && column + 1 + word.len() > width;
            column = if breaks || index == 0 { word.len() } else { column + 1 + word.len() };
            [if breaks { "\n" } else { &" "[..index.min(1)] }, word].concat()
        });
        words.collect::<String>() + "\n"
    };
    text.lines().map(wrap).collect()
}

#[test]
fn the_way_a_text_was_saved_changes_nothing() {
    let essence = |text: &str| {
        let document = read(text);
        let counts = document
            .sentences
            .iter()
            .enumerate()
            .map(|(id, sentence)| (sentence.words, document.terms.of(id).to_vec()));
        (blocks(&document), counts.collect::<Vec<_>>(), document.title.clone(), document.language, document.kind)
    };
    let variants = [
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n"),
        CLEAN.replace(' ', "\u{A0}"),
        CLEAN.replace(". ", ".  "),
        CLEAN.replace("our", "\u{AD}our").replace("fi", "ﬁ"),
        CLEAN.replace("silt returned", "silt {disfmarker} returned").replace("Nobody", "[Laughter] Nobody"),
        CLEAN.nfd().collect(),
    ];
    for variant in variants.into_iter().chain((40..=100).map(|width| wrapped(CLEAN, width))) {
        assert_eq!(essence(&variant), essence(CLEAN), "{variant}");
    }
}
