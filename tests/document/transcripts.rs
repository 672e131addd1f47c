use glosa::document::{BlockKind, Document, TextKind};

use crate::{read, read_file};

fn spoken(document: &Document) -> Vec<String> {
    let turns = (0..document.sentences.len()).filter(|&id| document.block_of(id).kind == BlockKind::Turn);
    turns.map(|id| format!("{} > {}", document.locator(id), document.clean_text(id))).collect()
}

#[test]
fn labels_of_meeting_and_chat_programs() {
    let forms = [
        ("NAME: WORDS\n", ""),
        ("**NAME:** WORDS\n\n", ""),
        ("NAME (chair):\nWORDS\n\n", ""),
        ("[10:05] NAME: WORDS\n", ", 10:05"),
        ("NAME (10:05): WORDS\n", ", 10:05"),
        ("[10:05] <NAME> WORDS\n", ", 10:05"),
        ("10:05:11 From NAME to Everyone:\n\tWORDS\n", ", 10:05:11"),
        ("10:05:11\tNAME:\tWORDS\n", ", 10:05:11"),
        ("[NAME] 10:05:11\nWORDS\n\n", ", 10:05:11"),
        ("NAME   0:03\nWORDS\n\n", ", 0:03"),
        ("NAME  [10:05 AM]\nWORDS\n", ", 10:05 AM"),
        ("NAME\n  10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("NAME\n:palm_tree:  10:05 AM\nWORDS (edited)\n\n", ", 10:05 AM"),
        ("NAME\n🏝️ 10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("NAME\nAPP  10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("NAME :palm_tree:  10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("NAME 🌴  10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("[10:05 AM] NAME\nWORDS\n", ", 10:05 AM"),
        ("NAME — Today at 10:05 AM\nWORDS\n", ", 10:05 AM"),
        ("3/12/24, 10:05\u{202F}PM - NAME: WORDS\n", ", 3/12/24, 10:05 PM"),
        ("\u{200E}[12.03.2024, 10:05:11] NAME: WORDS\r\n", ", 12.03.2024, 10:05:11"),
    ];
    let turns = [("Ana Ruiz", "Can we ship on Friday?"), ("Bo", "not before the audit"), ("Ana Ruiz", "Monday, then.")];
    for (form, time) in forms {
        let text: String =
            turns.iter().map(|(name, words)| form.replace("NAME", name).replace("WORDS", words)).collect();
        let document = read(&text);
        assert_eq!(spoken(&document), turns.map(|(name, words)| format!("{name}{time} > {words}")), "{form:?}");
        assert_eq!((document.text.as_str(), document.kind), (text.as_str(), TextKind::Conversation));
        assert!(document.terms.words("Ruiz Bo 05").iter().all(|word| word.term.is_none()), "{form:?}");
    }
}

#[test]
fn a_chat_programs_own_lines_are_not_turns() {
    let document = read(
        "3/12/24, 10:04 - Messages are end-to-end encrypted.\n3/12/24, 10:05 - mum: Dinner at six.\nBring bread.\n\
         3/12/24, 10:06 - +1 555 0100: <Media omitted>\n3/12/24, 10:07 - +1 555 0100: Will do.\n",
    );
    let expected = [
        "mum, 3/12/24, 10:05 > Dinner at six.",
        "mum, 3/12/24, 10:05 > Bring bread.",
        "+1 555 0100, 3/12/24, 10:07 > Will do.",
    ];
    assert_eq!(spoken(&document), expected);
}

#[test]
fn fields_glossaries_and_agendas_are_not_talk() {
    for text in [
        "Note: the pump is old.\nWarning: it leaks.\nNote: it is loud.\nWarning: it is hot.",
        "Berth: a place to moor.\nBuoy: a floating mark.\nQuay: a platform for loading.",
        "09:00 Welcome and coffee\n09:30 The year in figures\n10:30 Questions",
    ] {
        assert_eq!(spoken(&read(text)), [""; 0]);
    }
}

#[test]
fn subrip_cues_join_into_sentences_with_times() {
    let document = read_file(
        "talk.srt",
        "\u{FEFF}1\r\n00:00:01,000 --> 00:00:03,000\r\n{\\an8}The <i>tide</i> turns\r\nat noon,\r\n\r\n\
         2\r\n00:03:05,500 --> 00:03:07,000\r\nor so. Be early.\r\n\r\n3\r\n01:00:00,000 --> 01:00:02,000\r\n- Why?\r\n- Mud.\r\n",
    );
    let expected = ["0:01 > The tide turns at noon, or so.", "3:05 > Be early.", "1:00:00 > Why?", "1:00:00 > Mud."];
    assert_eq!(spoken(&document), expected);
}

#[test]
fn colours_and_fonts_change_nothing_in_subtitles() {
    let styles = [
        ("\u{1B}[38;5;71m", "\u{1B}[0m"),
        ("<font face=\"Open Sans\" color=\"#ffff00\"><b>", "</b></font>"),
        ("<c.yellow>", "</c>"),
        ("{\\i1}", "{\\i0}"),
        ("{y:i}", ""),
    ];
    for (on, off) in styles {
        let cue = |second, name, words| {
            let times = format!("00:00:0{second},000 --> 00:00:0{second},900");
            let times = if on.contains('[') { format!("{on}{times}{off}") } else { times };
            format!("{second}\n{times}\n{on}{name}:{off} {on}{words}{off}\n\n")
        };
        let document =
            read(&[cue(1, "Ana", "The tide\\Nturns"), cue(2, "Ana", "at<br>noon."), cue(3, "Bo", "Good.")].concat());
        assert_eq!(spoken(&document), ["Ana, 0:01 > The tide turns at noon.", "Bo, 0:03 > Good."], "{on}");
    }
}

#[test]
fn webvtt_keeps_its_speakers() {
    for (ana, bo) in [("<v.loud Ana>", "<v Bo>"), ("Ana: ", "Bo: "), ("Ana\n", "Bo\n")] {
        let document = read(&format!(
            "WEBVTT\n\nNOTE not spoken\n\nintro\n00:01.000 --> 00:02.000 align:left\n{ana}Salt &amp; rope\n\n\
             00:02.000 --> 00:04.000\n{ana}are on board.\n\n00:04.000 --> 00:05.000\n{bo}Good.\n"
        ));
        assert_eq!(spoken(&document), ["Ana, 0:01 > Salt & rope are on board.", "Bo, 0:04 > Good."]);
    }
}

#[test]
fn rolling_captions_and_translations_are_read_once() {
    let rolling = "WEBVTT\n\n00:01.000 --> 00:02.000\nthe tide<00:01.500><c> turns</c>\n\n\
                   00:02.000 --> 00:02.010\nthe tide turns\n\n00:02.010 --> 00:04.000\nthe tide turns\nat noon\n";
    assert_eq!(read(rolling).text, "the tide turns at noon");
    let document = read(&"1\n00:00:01,000 --> 00:00:02,000\n涨潮了。\nThe tide is in.\n\n".repeat(3));
    assert_eq!(document.text, "涨潮了。".repeat(3));
    assert_eq!(document.sources[0].reading.warnings.len(), 1);
}

#[test]
fn a_transcript_copied_from_a_video_page_joins_across_its_times() {
    let document = read(
        "0:00\nThe tide turns\n0:03\nat noon. Boats that\n0:07\nleave later will\n1:10\nrun aground.\n1:15\nBe early.",
    );
    assert_eq!(
        spoken(&document),
        ["0:00 > The tide turns at noon.", "0:03 > Boats that leave later will run aground.", "1:15 > Be early."]
    );
}

#[test]
fn cues_of_whisper_and_youtube_are_joined() {
    let whisper = "[00:00.000 --> 00:04.000]  We build a small\n[00:04.000 --> 00:08.000]  bridge. It holds.\n";
    let sbv = "0:00:00.000,0:00:04.000\nWe build a small\n\n0:00:04.000,0:00:08.000\nbridge. It holds.\n";
    let copied = "Paper bridges\n0:00\nWe\n0:01\nbuild\n0:02\na\n0:03\nsmall\n0:04\nbridge. It holds.\n";
    for text in [whisper, sbv, copied] {
        assert_eq!(spoken(&read(text)), ["0:00 > We build a small bridge.", "0:04 > It holds."], "{text}");
    }
    assert_eq!(read(copied).title.as_deref(), Some("Paper bridges"));
}

#[test]
fn notices_of_chat_programs_are_not_turns() {
    let notices = [
        "\u{200E}Nachrichten und Anrufe sind verschlüsselt.",
        "<Medien ausgeschlossen>",
        "Reacted to \"Ship it\" with 👍",
        ":eyes:",
        "3 replies",
        "Last reply 2 days agoView thread",
    ];
    for notice in notices {
        let text = format!("[10:05] Ana: Ship it\n[10:06] Bo: {notice}\n[10:07] Ana: Done\n");
        assert_eq!(spoken(&read(&text)), ["Ana, 10:05 > Ship it", "Ana, 10:07 > Done"]);
    }
}
