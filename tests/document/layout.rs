use glosa::document::BlockKind::*;

use crate::{assert_blocks, blocks, read, read_file, shown};

const BODY: &str = "The harbour was dredged twice last year, and both times the silt came back within a month.";

#[test]
fn wrapped_lines_join_and_chapters_locate_them() {
    let document = read(
        "THE FERRY\n\nVOLUME I\n\nCHAPTER I\n\n\
         The ferry left at dawn with a cargo of salt, three goats and\n\
         Mr. Abbot, who had never been to sea and said so to every\n\
         one on board. He was _not_ believed by the well-\n\
         travelled goats.\n\nCHAPTER II\n\nIt sank, slowly and in shallow water.\n",
    );
    let first = "The ferry left at dawn with a cargo of salt, three goats and Mr. Abbot, who had never been to sea and \
                 said so to every one on board. | He was not believed by the well-travelled goats.";
    assert_eq!(blocks(&document)[3], (Paragraph, first.into()));
    assert_eq!(document.title.as_deref(), Some("THE FERRY"));
    assert_eq!(document.locator(3).to_string(), "VOLUME I, CHAPTER I");
    assert_eq!(document.locator(6).chapter.as_deref(), Some("VOLUME I, CHAPTER II"));
    assert_eq!(
        document.sections.iter().map(|section| section.parent).collect::<Vec<_>>(),
        [None, None, Some(1), Some(1)]
    );
}

#[test]
fn lines_that_were_not_wrapped_stay_apart() {
    assert_eq!(read("buy milk\ncall the bank about the loan\nfix the gate").blocks.len(), 3);
    assert_eq!(read(&format!("{BODY}\n{BODY}\n{BODY}")).blocks.len(), 3);
    assert_eq!(shown(&read("The line was cut\nin the middle.")), ["The line was cut in the middle."]);
}

#[test]
fn unmarked_headings_lists_and_apparatus() {
    let document = read(&format!(
        "Contents\nFindings ........ 2\nReferences ........ 9\n\n1. Findings\n\n{BODY}\n\n1.1 Cost of the work\n\n\
         The board must do two things:\n- hire a dredger\n  - a small one\n- raise the fees\n\n\
         Figure 3: Silt by month.\n\nFigure 3 shows the silt.\n\nYear\tSilt\tCost\n2020\t14\t300\n\nPage 2 of 9\n\n\
         References\n\nMoss, A. (2004). Silt. Harbour Press.\n"
    ));
    assert_blocks(
        &document,
        &[
            (Heading, "Contents"),
            (Furniture, "Findings ........ 2"),
            (Furniture, "References ........ 9"),
            (Heading, "Findings"),
            (Paragraph, BODY),
            (Heading, "1.1 Cost of the work"),
            (Paragraph, "The board must do two things:"),
            (ListItem, "hire a dredger"),
            (ListItem, "a small one"),
            (ListItem, "raise the fees"),
            (Caption, "Figure 3: Silt by month."),
            (Paragraph, "Figure 3 shows the silt."),
            (Table, "Year Silt Cost"),
            (Table, "2020 14 300"),
            (Furniture, "Page 2 of 9"),
            (Heading, "References"),
            (Reference, "Moss, A. (2004). Silt. Harbour Press."),
        ],
    );
    assert_eq!([3, 5, 7, 8, 9].map(|block| document.blocks[block].level), [1, 2, 1, 2, 1]);
}

#[test]
fn a_clauses_numbered_title_is_a_heading_though_it_ends_in_a_stop() {
    let document = read(&format!(
        "HARBOUR RULES\n\nGENERAL TERMS\n\n0. Definitions.\n\n{BODY}\n\na) Keep it dredged.\n\n1. Use of the Quay by Others.\n\n{BODY}\n\n\
         2. Moor at the nearest free berth.\n\n{BODY}\n\n1. Call Ana.\n2. Call Bo.\n\n{BODY}"
    ));
    let kinds: Vec<_> = document.blocks.iter().map(|block| block.kind).filter(|kind| *kind != Paragraph).collect();
    assert_eq!(kinds, [Heading, Heading, Heading, ListItem, Heading, ListItem, ListItem, ListItem]);
}

#[test]
fn an_enumeration_within_a_sentence_stays_in_it_wherever_it_was_wrapped() {
    let text = "The board protects the harbour from the silt in two steps:\n\
                (1) it dredges the channel every year, and (2) it keeps a\n\
                record of the depth at each of the twelve berths along the\n\
                quay, which anyone may read.";
    assert_blocks(&read(text), &[(Paragraph, &text.replace('\n', " "))]);
}

#[test]
fn lines_under_a_title_are_no_headings_but_the_first_section_is() {
    for (first, expected) in [("Summary", &["Harbour Review", "Summary"][..]), ("# Findings", &["Findings"])] {
        let document = read(&format!("Harbour Review\n\nThe Board\n\n3 March 2024\n\n{first}\n\n{BODY}"));
        let titles: Vec<_> = document.sections.iter().filter_map(|section| section.title.as_deref()).collect();
        assert_eq!(titles, expected);
    }
}

#[test]
fn markdown_keeps_exponents_raised_and_reads_an_overlined_title() {
    let document =
        read_file("a.md", "=====\nTanks\n=====\n\nIt holds 10<sup>-12</sup> m<sup>3</sup> on the 4<sup>th</sup>.\n");
    assert_blocks(&document, &[(Heading, "Tanks"), (Paragraph, "It holds 10⁻¹² m³ on the 4th.")]);
}

#[test]
fn a_task_keeps_its_box() {
    let text = "# Launch\n\n- [x] Move the **ledger**\n- [ ] Lock the vault\n\n1. [X] Tell the bank\n\n2. [ ] Rest\n";
    let tasks =
        ["[x] Move the ledger", "[ ] Lock the vault", "[X] Tell the bank", "[ ] Rest"].map(|task| (ListItem, task));
    for document in [read(text), read_file("a.md", text), read(&text.replace("**", ""))] {
        assert_blocks(&document, &[&[(Heading, "Launch")], &tasks[..]].concat());
    }
}

#[test]
fn markdown_of_several_megabytes_is_read_as_its_parts_are() {
    let long = "x".repeat(400);
    let part = format!("## Tides\n\nThe *tide*\nturns.\n\n- one\n\n  - two\n\n```\n{long}\n\n# {long}\n```\n\n");
    assert_eq!(blocks(&read_file("a.md", &part.repeat(3000))), vec![blocks(&read_file("a.md", &part)); 3000].concat());
    for (opening, line, closing, kind) in [("```", "\n", "```", Code), ("| a | b |\n|-|-|", " | b |", "", Table)] {
        let text = format!("{opening}\n{}{closing}\n\nIt is done.", format!("| {long}{line}\n").repeat(3000));
        let found = blocks(&read_file("a.md", &text));
        let (last, others) = found.split_last().unwrap();
        assert!(others.iter().all(|block| block.0 == kind) && *last == (Paragraph, "It is done.".into()));
    }
}

#[test]
fn prose_that_resembles_apparatus_stays_prose() {
    for text in [
        "Chapter 3 explains why the harbour silts up.",
        "[12] The court heard in 2004 that the harbour had closed.",
        "Meanwhile, J. Moss had left for Lisbon in 2004.",
        "Note: the harbour is closed on Sundays.",
        "Sales were 14, 15, 19 and 22.",
    ] {
        assert_eq!(blocks(&read(&format!("{BODY}\n\n{text}\n\n{BODY}")))[1], (Paragraph, text.into()));
    }
    assert_blocks(&read("Figure 1: the only line"), &[(Paragraph, "Figure 1: the only line")]);
}

#[test]
fn chinese_chapters() {
    let document = read("第一回 渡口初遇\n\n天色未明，渡船已经离岸。\n\n第二回 风雨夜归\n\n到了夜里，风雨大作。");
    assert_eq!(document.locator(3).chapter.as_deref(), Some("第二回 风雨夜归"));
}

const MARKDOWN: &str = "---\ntitle: \"Tide tables\"\n---\n\n# Tides\n\n[![build](b.svg)](https://example.org)\n\n\
    The **spring tide** is [the highest.](https://example.org/a.html) It comes ~~daily~~ twice a month &amp; lasts `two` days.\n\n\
    > Mind the\n> causeway.\n\n1. Check the *chart*.\n   - Twice.\n\n```js\nconst tide = 1. + 2;\n```\n\n\
    | Day | Height |\n| --- | --- |\n| Mon | 4 |\n";

#[test]
fn markdown_in_a_string_keeps_its_text_and_hides_its_syntax() {
    let document = read(MARKDOWN);
    assert_eq!(document.text, MARKDOWN);
    assert_eq!(document.title.as_deref(), Some("Tide tables"));
    assert_blocks(
        &document,
        &[
            (Furniture, "--- title: \"Tide tables\" ---"),
            (Heading, "Tides"),
            (Furniture, ""),
            (Paragraph, "The spring tide is the highest. | It comes twice a month & lasts two days."),
            (Paragraph, "Mind the causeway."),
            (ListItem, "Check the chart."),
            (ListItem, "Twice."),
            (Code, "```js const tide = 1. + 2; ```"),
            (Table, "| Day | Height |"),
            (Table, "| Mon | 4 |"),
        ],
    );
    assert!(document.terms.words("html").iter().all(|word| word.term.is_none()));
    assert_eq!(document.outline().sentences[3].display.as_deref(), Some("The spring tide is the highest."));
}

#[test]
fn a_markdown_file_is_rebuilt_without_syntax() {
    let (file, string) = (read_file("tides.MD", MARKDOWN), read(MARKDOWN));
    assert!(file.text.contains("\n\nThe spring tide is the highest. It comes"));
    let prose = |document| blocks(document).into_iter().filter(|(kind, _)| kind.is_prose()).collect::<Vec<_>>();
    assert_eq!(prose(&file), prose(&string));
    let odd =
        read_file("tides.md", &MARKDOWN.replace('\n', "\r").replace("# ", "#\u{A0}").replace("1. C", "1.\u{A0}C"));
    assert_eq!(prose(&odd)[..3], prose(&string)[..3]);
}

#[test]
fn markdown_goes_on_after_code_in_an_item_or_footnote() {
    let text =
        "1. Run it.\n\n   ```\n   go\n   ```\n2. Wait.\n\n[^a]: Or so.\n\n    ```\n    stop\n    ```\n\nIt is done.\n";
    let document = read_file("a.md", text);
    let kinds: Vec<_> = document.blocks.iter().map(|block| (block.kind, block.level)).collect();
    assert_eq!(kinds, [(ListItem, 1), (Code, 0), (ListItem, 1), (Reference, 0), (Code, 0), (Paragraph, 0)]);
}

#[test]
fn markdown_of_documentation_sites() {
    let text = "import Tabs from '@theme/Tabs';\n\n<p><img src=\"a.png\"></p>\n<h1 align=\"center\">Tern</h1>\n\n:::tip Hint\nKeep a copy.\n:::\n\n\
                $$\nx = y\n$$\n\n{{< figure src=\"a.png\" >}}\n\n!!! warning \"Careful\"\n\n    It can lose data.\n\n\
                ## Figure 2: Losses by Year\n\nMost are small.\n";
    for document in [read_file("a.md", text), read(&format!("{text}\n```\ngo\n```\n"))] {
        let mut found = blocks(&document);
        found.retain(|(kind, _)| !matches!(kind, Code | Furniture));
        let expected = [
            (Heading, "Tern"),
            (Paragraph, "Keep a copy."),
            (ListItem, "It can lose data."),
            (Caption, "Figure 2: Losses by Year"),
            (Paragraph, "Most are small."),
        ];
        assert_eq!(found, expected.map(|(kind, text)| (kind, text.to_owned())));
    }
}

#[test]
fn a_thread_of_mail_gives_its_messages_without_headers_or_quote_marks() {
    let header = "From: Ana <ana@example.org>\nTo: Bo <bo@example.org>\nSubject: Pier\n\n";
    let text = format!(
        "{header}The pier can open in May.\n\nOn 3 March 2024, Bo <bo@example.org> wrote:\n\
         > The divers found that two of the piles under the pier are\n> rotten. Can we wait?\n>\n>> How bad is it?\n\n\
         -----Original Message-----\n{header}Please look at it.\n\n> 50% of it is oak.\n"
    );
    let mut found = blocks(&read(&text));
    found.retain(|(kind, _)| *kind != Furniture);
    let expected = [
        "The pier can open in May.",
        "The divers found that two of the piles under the pier are rotten. | Can we wait?",
        "How bad is it?",
        "Please look at it.",
        "> 50% of it is oak.",
    ];
    assert_eq!(found, expected.map(|text| (Paragraph, text.to_owned())));
}

#[test]
fn colour_codes_of_a_terminal_are_not_words() {
    let text = "\u{1B}[1;32mThe build passed.\u{1B}[0m It used \u{1B}[31mall\u{1B}[0m of the memory.\n";
    for document in [read(text), read_file("a.md", text)] {
        assert_blocks(&document, &[(Paragraph, "The build passed. | It used all of the memory.")]);
    }
}

#[test]
fn a_line_that_only_names_a_statute_is_a_reference() {
    let document = read("11 U.S.C. § 1326(a)(2) Plan Payments\n\n11 U.S.C. § 1326 sets the first payment.");
    assert_eq!(document.blocks.iter().map(|block| block.kind).collect::<Vec<_>>(), [Reference, Paragraph]);
}

#[test]
fn capitals_head_their_group_of_lines_and_the_first_line_is_the_title() {
    let document = read(
        "Ward Seven Discharge Note\nSeen on 3 May\nRef 118\n\nALLERGIES\nLatex (rash)\n\n\
         STOPPED MEDICINES\nWarfarin 3 mg daily\nCodeine as needed\n\nFor the nurse:\nCheck the wound daily.",
    );
    let titles = Vec::from_iter(document.sections.iter().filter_map(|section| section.title.as_deref()));
    assert_eq!(titles, ["Ward Seven Discharge Note", "ALLERGIES", "STOPPED MEDICINES", "For the nurse:"]);
    assert_eq!(document.title.as_deref(), Some("Ward Seven Discharge Note"));
}

#[test]
fn the_first_of_a_series_of_headings_is_no_title() {
    assert_eq!(read(&format!("YEAR 4\n{BODY}\n\nYEAR 6\n{BODY}")).title, None);
}
