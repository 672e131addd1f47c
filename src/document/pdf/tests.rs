use super::*;

/// Text, x, y from the top, size and font. Every character is half an em wide.
#[derive(Clone)]
struct Drawn(String, f32, f32, f32, u32);

fn at(text: &str, x: f32, y: f32) -> Drawn {
    Drawn(text.into(), x, y, 10.0, 0)
}

fn styled(text: &str, x: f32, y: f32, size: f32, font: u32) -> Drawn {
    Drawn(text.into(), x, y, size, font)
}

fn stack(lines: &[&str], x: f32, y: f32) -> Vec<Drawn> {
    lines.iter().zip(0u8..).map(|(text, row)| at(text, x, y + 12.0 * f32::from(row))).collect()
}

fn item(Drawn(text, x, y, size, font): &Drawn) -> TextItem<'_> {
    let advance = text.chars().count() as f32 * size / 2.0;
    TextItem { text, transform: [*size, 0.0, 0.0, *size, *x, 800.0 - y], advance, font: *font, fixed_pitch: false }
}

fn read_items(pages: Vec<Vec<TextItem>>) -> Result<Source> {
    let mut pdf = PdfPages::default();
    pages.iter().try_for_each(|items| pdf.add(items))?;
    pdf.finish(None)
}

fn read(pages: &[Vec<Drawn>]) -> Source {
    read_items(pages.iter().map(|page| page.iter().map(item).collect()).collect()).unwrap()
}

fn texts(source: &Source) -> Vec<&str> {
    source.blocks.iter().map(|block| block.text.as_str()).collect()
}

fn kinds(source: &Source) -> Vec<BlockKind> {
    source.blocks.iter().map(|block| block.kind).collect()
}

const LEFT: [&str; 3] =
    ["The river rose in the night and", "covered the low meadows, so the", "farmers drove their cattle up to"];
const RIGHT: [&str; 3] =
    ["the common, where they stayed on", "until the water had gone down in", "the second week of March."];

#[test]
fn columns_are_read_in_order_however_they_were_drawn() {
    let mut page = [stack(&LEFT, 50.0, 100.0), stack(&RIGHT, 230.0, 100.0)].concat();
    page.push(styled("The Flood of the Spring", 100.0, 60.0, 18.0, 1));
    let body = [LEFT, RIGHT].concat().join(" ");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        assert_eq!(texts(&read(&[page.clone()])), ["The Flood of the Spring", &body]);
        random.shuffle(&mut page);
    }
}

#[test]
fn a_quotation_mark_may_hang_into_the_gutter() {
    let mut page = [stack(&[LEFT, LEFT].concat(), 50.0, 100.0), stack(&[RIGHT, RIGHT].concat(), 230.0, 100.0)].concat();
    page[9].1 -= 3.0;
    assert!(texts(&read(&[page]))[0].starts_with(&[LEFT, LEFT, RIGHT].concat().join(" ")));
}

#[test]
fn a_sentence_crosses_the_page_past_heads_notes_and_numbers() {
    let page = |number: usize, lines: &[&str]| {
        let around = [at("Annual flood report", 50.0, 30.0), at(&format!("Page {number}"), 50.0, 760.0)];
        [stack(lines, 50.0, 100.0), around.into()].concat()
    };
    let mut first = page(1, &LEFT);
    first.extend([styled("1", 50.0, 697.0, 5.0, 0), styled("By the parish count.", 53.0, 700.0, 8.0, 0)]);
    first.insert(2, styled("1", 205.0, 109.0, 6.0, 0));
    let source = read(&[first, page(2, &[]), page(3, &RIGHT)]);
    assert_eq!(texts(&source), [&[LEFT, RIGHT].concat().join(" "), "1 By the parish count."]);
    assert_eq!(kinds(&source), [BlockKind::Paragraph, BlockKind::Reference]);
    let marks: Vec<_> = source.blocks[0].marks.iter().map(|mark| (mark.offset, mark.page)).collect();
    assert_eq!(marks, [(0, Some(1)), (LEFT.join(" ").len() + 1, Some(3))]);
    assert_eq!(source.reading.pages_without_text, [2]);
}

#[test]
fn chapter_headings_are_no_running_heads() {
    let chapter = |number: usize| {
        let text = format!("This part of the story is told by {}.", ["Ada", "Bo", "Cy", "Di"][number]);
        vec![styled(&format!("Chapter {}", number + 1), 50.0, 60.0, 18.0, 1), at(&text, 50.0, 100.0)]
    };
    let source = read(&(0..4).map(chapter).collect::<Vec<_>>());
    assert_eq!(kinds(&source), [BlockKind::Heading, BlockKind::Paragraph].repeat(4));
}

#[test]
fn text_that_every_page_repeats_is_kept() {
    let lines = ["The tenant agrees to keep the garden and the gutters in good", "order for the whole of the term."];
    let page =
        [stack(&lines, 50.0, 100.0), vec![at("• Signed by both", 50.0, 140.0), at("- 1 -", 300.0, 760.0)]].concat();
    assert_eq!(texts(&read(&vec![page; 3])), [&lines.join(" "), "Signed by both"].repeat(3));
}

#[test]
fn hyphens_follow_the_documents_own_spelling() {
    let lines = [
        "A long-term plan for the infra-",
        "structure needs a steady long-",
        "term budget, and the anti-",
        "French short-",
        "and mid-range \u{FB01}rms know it.",
    ];
    let expected = "A long-term plan for the infrastructure needs a steady long-term budget, and the anti-French short- and mid-range firms know it.";
    assert_eq!(texts(&read(&[stack(&lines, 50.0, 100.0)])), [expected]);
}

#[test]
fn powers_accents_and_drop_capitals_are_mended() {
    let page = vec![
        styled("W", 30.0, 112.0, 30.0, 1),
        at("hen Schr¨odinger counted 10", 47.0, 100.0),
        styled("6", 182.0, 96.0, 7.0, 0),
        at("cats, he stopped.", 47.0, 112.0),
    ];
    assert_eq!(texts(&read(&[page])), ["When Schrödinger counted 10⁶ cats, he stopped."]);
}

#[test]
fn a_note_mark_leaves_the_space_between_sentences() {
    let page = vec![
        at("It rose in 2005.", 50.0, 100.0),
        styled("1", 130.0, 96.0, 6.0, 0),
        at("It fell in 2006.", 133.0, 100.0),
    ];
    assert_eq!(texts(&read(&[page])), ["It rose in 2005. It fell in 2006."]);
}

#[test]
fn headings_lists_and_tables_are_told_from_text() {
    use BlockKind::*;
    let mut page = vec![styled("1 Results", 50.0, 60.0, 14.0, 1), styled("1.1 Yield", 50.0, 84.0, 10.0, 1)];
    page.extend(stack(
        &["Two fields were sown in the same week:", "• wheat on the clay", "• barley on the chalk"],
        50.0,
        100.0,
    ));
    page.push(at("Table 1: Tonnes a hectare", 50.0, 160.0));
    for (y, cells) in [(180.0, ["Wheat", "8.1", "7.9"]), (192.0, ["Barley", "6.2", "6.4"])] {
        page.extend(cells.iter().zip([50.0, 150.0, 250.0]).map(|(cell, x)| at(cell, x, y)));
    }
    let source = read(&[page]);
    assert_eq!(kinds(&source), [Heading, Heading, Paragraph, ListItem, ListItem, Caption, Table, Table]);
    assert_eq!([source.blocks[0].level, source.blocks[1].level], [1, 2]);
    assert_eq!([texts(&source)[3], texts(&source)[7]], ["wheat on the clay", "Barley\t6.2\t6.4"]);
}

fn headings(source: &Source) -> Vec<(u8, &str)> {
    let headings = source.blocks.iter().filter(|block| block.kind == BlockKind::Heading);
    headings.map(|block| (block.level, block.text.as_str())).collect()
}

/// A page with these headings, each with its size, above one paragraph. Each `number` gives other words.
fn headed(titles: &[(&str, f32)], number: usize) -> Vec<Drawn> {
    let y = 60.0 + 7.0 * number as f32;
    let titles =
        titles.iter().zip(0u8..).map(|(&(text, size), row)| styled(text, 50.0, y + 60.0 * f32::from(row), size, 1));
    titles.chain(stack(&[LEFT, RIGHT].concat(), 50.0, 400.0)).collect()
}

#[test]
fn front_pages_give_a_title_but_no_parent_to_the_body() {
    let cover =
        vec![styled("The Flood of the Spring", 50.0, 200.0, 26.0, 1), styled("River Office", 50.0, 300.0, 15.0, 1)];
    let mut pages = vec![cover, headed(&[("Highlights", 34.0), ("River Office", 13.0)], 0)];
    for (name, part) in [("Causes", "Rain"), ("Damage", "Farms"), ("Remedies", "Banks")] {
        pages.push(headed(&[(name, 17.0), (part, 12.0)], pages.len()));
    }
    for name in ["Appendix on Method", "Appendix on Costs", "Appendix on Names"] {
        pages.push(headed(&[(name, 20.0)], pages.len()));
    }
    let source = read(&pages);
    assert_eq!(source.title.as_deref(), Some("The Flood of the Spring"));
    let expected = [(2, "The Flood of the Spring"), (2, "Highlights"), (2, "Causes"), (3, "Rain"), (2, "Damage")];
    assert_eq!(headings(&source)[..5], expected);
}

#[test]
fn authors_and_dates_under_a_title_are_no_sections() {
    let first =
        headed(&[("The Flood", 24.0), ("Ada Moss and Bo Lind", 15.0), ("September 2024", 12.0), ("Summary", 18.0)], 0);
    let source = read(&[first, headed(&[("Causes", 18.0)], 1)]);
    assert_eq!(headings(&source), [(1, "The Flood"), (2, "Summary"), (2, "Causes")]);
    assert_eq!(kinds(&source)[1..3], [BlockKind::Furniture; 2]);
}

#[test]
fn a_chapters_label_and_name_are_one_heading_above_its_sections() {
    for (labels, sizes) in [(["Chapter 1", "Chapter 2"], [20.0, 25.0]), (["ONE", "TWO"], [14.0, 14.0])] {
        let chapter = |number: usize, name, section| {
            headed(&[(labels[number], sizes[0]), (name, sizes[1]), (section, 14.0)], number)
        };
        let source = read(&[chapter(0, "Causes", "1.1 Rain"), chapter(1, "Damage", "2.1 Farms")]);
        let [first, second] = [format!("{} Causes", labels[0]), format!("{} Damage", labels[1])];
        assert_eq!(headings(&source), [(1, &*first), (2, "1.1 Rain"), (1, &second), (2, "2.1 Farms")]);
    }
}

#[test]
fn sections_numbered_alike_rank_alike_though_their_sizes_differ() {
    let titles = [("1 Causes", 20.0), ("1.1 Rain", 14.0), ("1.2 Snow", 16.0), ("1.3 Tides", 14.0)];
    let source = read(&titles.iter().enumerate().map(|(number, &title)| headed(&[title], number)).collect::<Vec<_>>());
    assert_eq!(headings(&source), [(1, "1 Causes"), (2, "1.1 Rain"), (2, "1.2 Snow"), (2, "1.3 Tides")]);
}

#[test]
fn the_last_line_of_an_address_is_no_heading() {
    let mut page = vec![at("The Chair", 50.0, 60.0), styled("River Office", 50.0, 72.0, 10.0, 1)];
    page.extend(stack(&[LEFT, RIGHT].concat(), 50.0, 96.0));
    assert_eq!(headings(&read(&[page.clone()])), []);
    page[0].2 -= 12.0;
    assert_eq!(headings(&read(&[page])), [(1, "River Office")]);
}

#[test]
fn an_enumeration_within_a_sentence_stays_in_it() {
    let lines = [
        "We were asked (1) to measure the flood, and",
        "then",
        "(2) to count the cattle that it drowned, and",
        "(3) to report.",
    ];
    let source = read(&[stack(&lines, 50.0, 100.0)]);
    assert_eq!((texts(&source), kinds(&source)), (vec![&*lines.join(" ")], vec![BlockKind::Paragraph]));
}

#[test]
fn footnotes_whose_numbers_count_the_pages_are_kept() {
    let notes = ["By the parish count.", "The mill was spared."];
    let page = |at: usize| {
        let note = [styled(&(at + 1).to_string(), 50.0, 700.0, 8.0, 0), styled(notes[at], 66.0, 700.0, 8.0, 0)];
        [stack(&[LEFT, RIGHT].concat(), 50.0, 100.0), note.into()].concat()
    };
    let source = read(&[page(0), page(1)]);
    assert_eq!([texts(&source)[1], texts(&source)[3]], ["1 By the parish count.", "2 The mill was spared."]);
}

#[test]
fn a_typewriter_font_is_known_by_its_widths() {
    let mut page = stack(&[LEFT, RIGHT].concat(), 50.0, 100.0);
    let code = ["R> Plot(Z)", "R> Summary(Z, Z)", "R> Quit()"];
    page.extend(code.iter().zip([190.0, 220.0, 250.0]).map(|(text, y)| styled(text, 50.0, y, 10.0, 1)));
    let mut items: Vec<_> = page.iter().map(item).collect();
    items[6..].iter_mut().for_each(|item| item.advance *= 1.05);
    assert_eq!(kinds(&read_items(vec![items]).unwrap())[1..], [BlockKind::Code; 3]);
}

#[test]
fn a_heading_in_the_margin_comes_before_its_text() {
    let mut page = stack(&[LEFT, RIGHT].concat(), 200.0, 100.0);
    page.extend([styled("What the flood", 50.0, 100.0, 12.0, 1), styled("did to farms", 50.0, 114.0, 12.0, 1)]);
    assert_eq!(texts(&read(&[page])), ["What the flood did to farms", &[LEFT, RIGHT].concat().join(" ")]);
}

#[test]
fn double_spacing_and_line_numbers_leave_one_paragraph() {
    let lines = [LEFT; 6].concat();
    let row = |(text, number): (&&str, u8)| {
        let y = 50.0 + 24.0 * f32::from(number);
        [at(&number.to_string(), 20.0, y), at(text, 60.0, y)]
    };
    assert_eq!(texts(&read(&[lines.iter().zip(1..).flat_map(row).collect()])), [lines.join(" ")]);
}

#[test]
fn turned_pages_are_read_and_watermarks_are_not() {
    let page = stack(&[LEFT, RIGHT].concat(), 50.0, 100.0);
    let turn = |item: TextItem<'_>| [0.0, 10.0, -10.0, 0.0, -item.transform[5], item.transform[4]];
    let mut items: Vec<_> = page.iter().map(|drawn| TextItem { transform: turn(item(drawn)), ..item(drawn) }).collect();
    items.push(TextItem { text: "DRAFT", transform: [40.0, 40.0, -40.0, 40.0, -690.0, 60.0], ..items[0] });
    assert_eq!(texts(&read_items(vec![items]).unwrap()), [[LEFT, RIGHT].concat().join(" ")]);
}

#[test]
fn vertical_and_right_to_left_writing_keep_their_order() {
    let downward = |text, x| TextItem {
        text,
        transform: [10.0, 0.0, 0.0, 10.0, x, 700.0],
        advance: -60.0,
        font: 0,
        fixed_pitch: true,
    };
    let source = read_items(vec![vec![downward("き水が出た。", 488.0), downward("昨夜は雨が続", 500.0)]]).unwrap();
    assert_eq!(texts(&source), ["昨夜は雨が続き水が出た。"]);
    let page = vec![at("בלילה.", 50.0, 100.0), at("עלה", 84.0, 100.0), at("הנהר", 103.0, 100.0)];
    assert_eq!(texts(&read(&[page])), ["הנהר עלה בלילה."]);
}

#[test]
fn scans_and_unmapped_fonts_are_refused_with_their_cause() {
    assert_eq!(read_items(vec![vec![], vec![]]).unwrap_err(), Error::Scan);
    let glyphs = at("\u{1}\u{2}\u{3}\u{4}$%\u{5}\u{6}\u{7}\u{8}&'", 50.0, 100.0);
    assert!(read_items(vec![vec![item(&glyphs)]]).unwrap_err().to_string().contains("which letters"));
    let source = read(&[vec![glyphs], stack(&RIGHT, 50.0, 100.0)]);
    assert_eq!(texts(&source), [RIGHT.join(" ")]);
    assert!(source.reading.warnings[0].starts_with("Text on 1 of 2 pages"));
}

#[test]
fn random_pages_never_panic_and_marks_stay_inside_their_blocks() {
    const PIECES: [&str; 20] = [
        "word ",
        "Word",
        "in-",
        "-",
        "1",
        "2.",
        "3.1 ",
        "• ",
        "\u{AD}",
        "¨",
        "o",
        "漢字。",
        "שלום",
        "İ",
        "😀",
        " ",
        "\t",
        ". . . . 4",
        "Figure 1: ",
        "a longer run of words that ends.",
    ];
    const ODD: [f32; 6] = [f32::NAN, f32::INFINITY, 0.0, -1.0, 1e30, 1e-30];
    let mut random = fastrand::Rng::with_seed(7);
    let mut read_some = 0;
    for _ in 0..1500 {
        let drawn = |random: &mut fastrand::Rng| {
            let text = (0..random.usize(1..4)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (x, y) = (f32::from(random.u8(..12)) * 22.0, f32::from(random.u8(..16)) * 6.0);
            Drawn(text, x, y, [6.0, 10.0, 10.0, 10.0, 22.0][random.usize(..5)], random.u32(..3))
        };
        let pages: Vec<Vec<Drawn>> =
            (0..random.usize(..4)).map(|_| (0..random.usize(..40)).map(|_| drawn(&mut random)).collect()).collect();
        let mut items: Vec<Vec<TextItem>> = pages.iter().map(|page| page.iter().map(item).collect()).collect();
        for item in items.iter_mut().flatten() {
            if let Some(number) = item.transform.iter_mut().chain([&mut item.advance]).nth(random.usize(..80)) {
                *number = ODD[random.usize(..ODD.len())];
            }
        }
        for block in read_items(items).map_or(Vec::new(), |source| source.blocks) {
            let length = block.text.encode_utf16().count();
            assert!(length > 0 && block.marks.iter().all(|mark| mark.offset <= length), "{block:?}");
            read_some += 1;
        }
    }
    assert!(read_some > 10_000);
}
