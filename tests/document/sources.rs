use glosa::Error;
use glosa::document::{BlockKind, Document, MAX_TEXT_BYTES, Mark, Source, SourceBlock};

use crate::{assert_blocks, source};

fn block(text: &str) -> SourceBlock {
    SourceBlock { text: text.into(), ..SourceBlock::default() }
}

fn refusal(source: Source) -> Error {
    Document::read(vec![source], None).err().unwrap()
}

#[test]
fn a_readers_blocks_keep_their_text_and_pages() {
    let marks = [(0, 11), (15, 12)].map(|(offset, page)| Mark { offset, page: Some(page), time: None }).to_vec();
    let blocks = vec![
        SourceBlock { marks, ..block("🌊🌊 Tides rise. They fall.") },
        block(""),
        block("Table 2. Heights"),
        block("Boats wait."),
    ];
    let document = Document::read(vec![Source { blocks, ..Source::default() }], None).unwrap();
    assert_eq!(document.text, "🌊🌊 Tides rise. They fall.\n\n\n\nTable 2. Heights\n\nBoats wait.");
    let expected = [
        (BlockKind::Paragraph, "🌊🌊 Tides rise. | They fall."),
        (BlockKind::Caption, "Table 2. Heights"),
        (BlockKind::Paragraph, "Boats wait."),
    ];
    assert_blocks(&document, &expected);
    assert_eq!([0, 1, 3].map(|id| document.locator(id).to_string()), ["p. 11", "p. 12", "p. 12"]);
}

#[test]
fn several_sources_keep_their_own_sections_and_locators() {
    let marks = vec![Mark { offset: 0, page: Some(3), time: None }];
    let report = Source {
        name: Some("a.pdf".into()),
        blocks: vec![SourceBlock { marks, ..block("Tides 🌊 rise.") }],
        ..Source::default()
    };
    let document =
        Document::read(vec![report, source(" "), source("Boats wait.\n\n## Fees\n\nThey doubled.")], None).unwrap();
    assert_eq!([0, 1].map(|id| document.locator(id).to_string()), ["a.pdf, p. 3", "Document 3"]);
    assert_eq!(document.sections.iter().map(|section| section.source).collect::<Vec<_>>(), [0, 2, 2]);
    assert_eq!(document.sources[2].start, document.passage(1).start);
    assert_eq!(document.sources[2].end, document.text.encode_utf16().count());
}

#[test]
fn empty_binary_and_oversized_input_is_refused_with_its_cause() {
    for text in ["", " \r\n\u{FEFF}", "... ---"] {
        assert_eq!(refusal(source(text)), Error::EmptyInput);
    }
    assert_eq!(Document::read(Vec::new(), None).err(), Some(Error::EmptyInput));
    let message = |source| refusal(source).to_string();
    assert!(message(source("PK\u{3}\u{4}\0\0\u{8}\0word/\0\0")).contains("binary"));
    assert!(message(source(&"\u{FFFD}\u{FFFD} ok ".repeat(9))).contains("encoding"));
    assert!(message(source(&"a".repeat(MAX_TEXT_BYTES + 1))).contains("20 MB"));
    assert!(message(source(&"a\n".repeat(2_000_001))).contains("2 million lines"));
    assert!(message(Source { name: Some("a.srt".into()), ..source("No cues here.") }).contains("times"));
}

#[test]
fn a_long_read_reports_progress_and_can_be_stopped() {
    let mut shares = Vec::new();
    let pause = async |share| {
        shares.push(share);
        if shares.len() < 2 { Ok(()) } else { Err(Error::Aborted) }
    };
    let reading = Document::read_in_steps(vec![source(&"The tide turns at noon. ".repeat(40_000))], None, pause);
    assert_eq!(pollster::block_on(reading).err(), Some(Error::Aborted));
    assert!(matches!(shares[..], [first, second] if 0.0 < first && first < second && second < 1.0));
}
