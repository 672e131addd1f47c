use glosa::document::{Document, TextKind, count_words};

use crate::{read, source};

#[test]
fn languages_are_detected() {
    for (code, text) in [
        ("de", "Der Hafen wurde im letzten Jahr zweimal ausgebaggert, und der Schlick kam wieder."),
        ("fr", "Le port a été dragué deux fois l’an dernier, et la vase est revenue dans le mois."),
        ("es", "El puerto fue dragado dos veces el año pasado y el lodo volvió en un mes."),
        ("pl", "Port był pogłębiany dwa razy w zeszłym roku, ale muł wrócił już po miesiącu."),
        ("ru", "В прошлом году порт углубляли дважды, и каждый раз ил возвращался через месяц."),
        ("ru", "Мама мыла раму."),
        ("uk", "Минулого року порт поглиблювали двічі, і щоразу мул повертався за місяць."),
        ("ar", "تم تجريف الميناء مرتين في العام الماضي وعاد الطمي خلال شهر."),
        ("zh", "去年港口疏浚了两次，用的是 GPS 定位，淤泥一个月就回来了。"),
        ("ja", "去年は港を二度浚渫したが、泥は一か月で戻ってきた。"),
        ("ko", "작년에 항구를 두 번 준설했지만 진흙은 한 달 만에 돌아왔다."),
    ] {
        let language = read(text).language;
        assert_eq!((language.code(), language.suits_english_model()), (code, false));
    }
}

#[test]
fn short_and_spoken_english_is_english() {
    for text in [
        "Hello",
        "Quarterly revenue data",
        "Mm-hmm. Yeah. Uh, okay. Um, menu button, LCD, banana.",
        "Los Angeles, San Diego, Las Vegas, El Paso",
        "Café menu: crème brûlée is back",
        "Staphylococcus aureus in vitro assay",
        "The sign said 出口, which means exit.",
        "2024",
    ] {
        assert!(read(text).language.suits_english_model(), "{text}");
    }
}

fn is_found(document: &Document, query: &str) -> bool {
    let words = document.terms.words(query);
    words.iter().any(|word| !word.stop) && words.iter().all(|word| word.stop || word.term.is_some())
}

#[test]
fn inflected_words_meet_in_one_term() {
    assert!(is_found(&read("The harbour’s boats were sinking."), "Did a boat sink in the harbours?"));
    assert!(is_found(&read("Die Häuser an der Küste sind alt und werden nicht saniert."), "das Haus"));
    assert!(is_found(&read("Большие корабли стояли в старом порту всю зиму."), "корабль и порт"));
    assert!(is_found(&read("去年的港口疏浚工程很成功。"), "港口疏浚"));
    assert!(is_found(&read("Port był pogłębiany dwa razy, ale muł wrócił już po miesiącu."), "pogłębianie w miesiąc"));
    assert!(!is_found(&read("The boats were sinking."), "the goats"));
}

#[test]
fn terms_leave_out_stop_words_and_count_sentences() {
    let document = read("The boat hit a boat. It wasn't the last boat. So we swam.");
    let terms = &document.terms;
    assert_eq!((terms.of(0), terms.of(1), terms.of(2)), (&[0, 1, 0][..], &[2, 0][..], &[3][..]));
    assert_eq!((terms.count(), terms.sentence_frequency(0)), (4, 2));
}

#[test]
fn each_source_is_read_in_its_own_language() {
    let english = source("The ships were waiting in the old harbour for the whole of the winter and the spring.");
    let german = source("Die Häuser an der Küste sind alt und werden nicht saniert.");
    let document = Document::read(vec![english, german], None).unwrap();
    assert!(document.language.is_english() && !document.language.suits_english_model());
    assert!(is_found(&document, "ship") && is_found(&document, "Haus"));
    assert_eq!(document.terms.of(1).len(), 4);
}

#[test]
fn words_are_counted_by_spaces_and_han_characters() {
    assert_eq!(["a well-known fact — 3.5 %", "港口 GPS定位です。", "", "…"].map(count_words), [4, 7, 0, 0]);
}

#[test]
fn kinds_of_text() {
    let kind = |text: &str| read(&text.repeat(5)).kind;
    assert_eq!(kind("Costs rose 4% in 2020. The board reviewed the contract. "), TextKind::Structured);
    assert_eq!(kind("She crossed the yard. “Wait,” he called after her. "), TextKind::Narrative);
    assert_eq!(kind("Yeah, so we tried that. Um, it broke again. "), TextKind::Conversation);
    assert_eq!(kind("- rope\n- two lamps\n- tar for the hull\n"), TextKind::Loose);
    assert_eq!(Document::read(vec![source("Costs rose.")], Some(TextKind::Loose)).unwrap().kind, TextKind::Loose);
}
