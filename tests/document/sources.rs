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
fn the_last_line_of_an_address_is_no_heading_where_headings_are_marked() {
    let text = "The harbour was dredged twice last year, and both times the silt came back.";
    let mut blocks =
        ["Letter", text, "Ada Moss", "Harbour Board", "House of Representatives", text].map(block).to_vec();
    blocks[0].kind = BlockKind::Heading;
    assert_eq!(Document::read(vec![Source { blocks, ..Source::default() }], None).unwrap().sections.len(), 1);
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
    assert!(message(source(&"好。".repeat(1_000_001))).contains("a million sentences"));
    assert!(message(Source { name: Some("a.srt".into()), ..source("No cues here.") }).contains("times"));
}

#[test]
fn among_several_sources_the_one_that_is_refused_is_named() {
    let cueless = Source { name: Some("talk.srt".into()), ..source("No cues here.") };
    for (bad, name) in [(cueless, "talk.srt: "), (source("\0\0\0\0"), "Document 2: ")] {
        let error = Document::read(vec![source("Boats wait."), bad], None).err().unwrap();
        assert!(error.to_string().starts_with(name) && error.code() == refusal(source("\0\0\0\0")).code(), "{error}");
    }
}

#[test]
fn a_long_read_pauses_while_it_lays_out_and_while_it_splits_and_stops_at_any_pause() {
    let cue = "1\n00:00:01,000 --> 00:00:02,000\nThe tide turns at noon.\n\n";
    for (name, unit) in [("a.txt", "- The tide turns.\n"), ("a.md", "The *tide* turns.\n\n"), ("a.srt", cue)] {
        let read = |allowed: usize| {
            let mut shares = Vec::new();
            let pause = async |share| {
                shares.push(share);
                if shares.len() > allowed { Err(Error::Aborted) } else { Ok(()) }
            };
            let long = Source { name: Some(name.into()), ..source(&unit.repeat(7000)) };
            (pollster::block_on(Document::read_in_steps(vec![long], None, pause)).err(), shares)
        };
        let (error, shares) = read(usize::MAX);
        assert!(error.is_none() && shares.is_sorted(), "{name}: {shares:?}");
        assert!(shares[1] == 0.0 && shares[shares.len() - 1] > 0.0, "{name}: {shares:?}");
        for allowed in 0..shares.len() {
            assert_eq!(read(allowed), (Some(Error::Aborted), shares[..=allowed].to_vec()));
        }
    }
}
