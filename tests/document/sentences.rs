use crate::read;

/// `marked` has a "|" wherever a sentence ends.
#[track_caller]
fn assert_splits(marked: &[&str]) {
    for marked in marked {
        let document = read(&marked.replace('|', ""));
        let found: Vec<&str> = (0..document.sentences.len()).map(|id| document.sentence_text(id)).collect();
        assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
    }
}

#[test]
fn abbreviations_and_initials() {
    assert_splits(&[
        "Dr. Okafor met Prof. J. R. Lind on Jan. 5.| They spoke for an hour.",
        "Some metals, e.g. Copper, conduct well.| Others, i.e. Lead, do not.",
        "She joined Arden Ltd. in May.| She left Arden Ltd.| It had closed.",
        "The U.N. Charter applies.| It was signed in the U.S.| Nobody objected.",
        "See Fig. 3 and No. 12 on p. 40.| He said no.| Nothing changed.",
        "We bought nails, glue, etc.| Work began at 9 a.m. on Monday.",
        "Wages fell in the U.S.| Prices rose there, and sales to the U.K.| Officials said so.",
        "He served in the U.S. Marines until 1990, then in the U.S. Congress and in U.S. Centers for Disease Control.",
        "It reached 30 m/s.| Engineers were pleased.",
        "They called the SEC.| Lawyers came.",
        "Die Frist endet am 3. Oktober, d.h. Freitag.| Danach z. B. Montag.",
        "Это показал А.В. Петров в 2010 г.| Работа шла в г. Томске, т.е. в Сибири.",
    ]);
}

#[test]
fn short_months_of_other_languages() {
    assert_splits(&[
        "Die Brücke bleibt bis zum 31. Dez. 2025 geschlossen.| Stand: Montag, 7. Okt. 2024.| Sie öffnet im Dez.| Danke.",
        "Le budget date du 3 janv. 2024.| Il sera voté le 9 févr. au soir.",
        "El plazo vence el 4 de dic. de 2025.| Se abre el 2 ene. 2026.",
        "Мост закрыт до 31 дек. 2025 года.| Ремонт начнётся в мае.",
    ]);
}

#[test]
fn citations_stay_with_their_sentence() {
    assert_splits(&[
        "Moss et al. [2004] found the same.| Ito et al. (2010) did not.",
        "It works as shown.[1]| Next comes the proof.[2][3]| Nobody doubts it.[citation needed]| We do.",
        "Rates fell.12,13| Later they rose.²| Then they held.",
        "Rates fell. [4]| Later they rose (see Sec. 2. It has more).| Then they held.",
    ]);
}

#[test]
fn quotes_and_brackets() {
    assert_splits(&[
        "“Is it far?” she asked.| “Not very.”| They walked on.",
        "\"Where now?\" Tom asked.| Nobody knew.",
        "Il a dit : « C’est fini. »| Puis il est parti.",
        "Он сказал: «Хватит!»| Все замолчали.",
        "Er rief: „Halt!“| Niemand blieb stehen.",
        "It was late.--|Nobody came.| (The door was locked.)| We left.",
        "Well... maybe.| It could be...| Nobody knows.",
    ]);
}

#[test]
fn numbers_addresses_and_lists() {
    assert_splits(&[
        "It costs $3.50, or 2.5 times more.| 40 people paid.",
        "Open https://example.org/a.b?Next=1.| Write to a.b@example.org.| Call System.Console.WriteLine.",
        "1. Wash the rice| 2. Boil the water| 3. Wait",
        "There are two steps: 1. Wash the rice.| 2. Boil it.",
        "It rained.|The match was off.",
    ]);
}

#[test]
fn other_scripts() {
    assert_splits(&[
        "今天下雨。|你带伞了吗？|他说：“没有。”|我们就走了！",
        "彼は「行こう。」と言った。|値は３．５です。",
        "هل وصل القطار؟| نعم وصل.",
        "बारिश हो रही है।| हम घर पर हैं।",
    ]);
}

#[test]
fn lower_case_text() {
    assert_splits(&[
        "we met at noon.| it went well, e.g. the demo worked.| any questions?| none so far",
        "cells were washed ( fig . 2 ) .| s. aureus grew , as lee et al . reported .| see fig . 4 for counts .",
    ]);
}

#[test]
fn unpunctuated_text_comes_in_pieces_of_about_fifty_words() {
    for text in
        ["we walked along the river and talked about the harvest ".repeat(60), "我们沿着河边走谈论收成".repeat(60)]
    {
        let words: Vec<usize> = read(&text).sentences.iter().map(|sentence| sentence.words).collect();
        let (last, others) = words.split_last().unwrap();
        assert!(others.len() >= 10 && others.iter().all(|words| (38..=62).contains(words)), "{words:?}");
        assert!(*last <= 75);
    }
}

#[test]
fn a_very_long_run_without_a_stop_is_cut_only_between_words() {
    let document = read(&format!("{}and stopped. Then we slept.", "we walked along the river ".repeat(8000)));
    let sentences: Vec<&str> = (0..document.sentences.len()).map(|id| document.sentence_text(id)).collect();
    assert_eq!(sentences.join(" "), document.text);
    assert_eq!(sentences.last(), Some(&"Then we slept."));
}

#[test]
fn a_long_sentence_is_whole_until_it_is_too_long_and_then_cut_at_a_clause() {
    let clause = "the tenant shall keep the garden, the roof and the drains in good repair; ";
    assert_eq!(read(&format!("{}and that is all.", clause.repeat(8))).sentences.len(), 1);
    let document = read(&format!("{}and that is all.", clause.repeat(30)));
    assert!(document.sentences.iter().all(|sentence| sentence.words <= 150));
    assert!(document.sentence_text(0).ends_with("repair;"));
}

#[test]
fn legal_citations_stay_with_what_they_support() {
    assert_splits(&[
        "Payments start in 30 days. 11 U.S.C. § 1326(a)(2).| The trustee keeps them. See Fed. R. Bankr. P. 3015(b).",
        "It was void. Roe v. Doe, 129 S. Ct. 12, 14 (2009). Id. at 15.| Nobody appealed. Id.| The case ended.",
        "Payments start in 30 days.| 11 U.S.C. § 1326 says so.| Roe v. Doe agreed in 2009.",
        "MM. Martin et Roy ont payé env. 5 euros.| Ana vive en EE. UU. desde 2010.",
        "Das gilt gem. § 3 Abs. 2 BGB nicht.| Er fand eine Lösung.",
    ]);
}

#[test]
fn abbreviations_and_quotations_of_asian_scripts() {
    assert_splits(&[
        "डॉ. शर्मा आए।| उन्होंने तीन लाख रु. दिए।",
        "เมื่อ พ.ศ. 2554 เกิดน้ำท่วมใหญ่",
        "彼は「行くよ。待って。」と言った。|「はい。|そうです。」",
    ]);
}

#[test]
fn thai_is_cut_at_its_spaces() {
    let sentence = "วันนี้ฝนตกหนักมากในกรุงเทพมหานคร ทำให้การจราจรติดขัดหลายพื้นที่ เจ้าหน้าที่เร่งระบายน้ำตั้งแต่ช่วงเช้า";
    assert_splits(&[&[sentence; 3].join("| ")]);
}
