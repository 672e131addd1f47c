use super::*;
use crate::document::Source;

fn read(text: &str) -> Document {
    Document::read(vec![Source { text: text.into(), ..Source::default() }], None).unwrap()
}

fn whole_phrases(text: &str) -> Vec<String> {
    let document = read(text);
    let phrases = Phrases::find(&document, 0..document.sentences.len());
    phrases.all().iter().filter(|phrase| phrase.is_whole()).map(|phrase| phrase.text.clone()).collect()
}

fn label_of(text: &str) -> String {
    let document = read(text);
    label_groups(&document, &[&(0..document.sentences.len()).collect::<Vec<_>>()]).remove(0)
}

#[test]
fn noun_phrases_leave_out_verbs_adverbs_and_fillers() {
    assert_eq!(
        whole_phrases("The new heat pump quickly reduces energy bills, and we use solar panels to power the old barn."),
        ["heat pump", "energy bills", "solar panels", "old barn"]
    );
}

#[test]
fn a_word_is_a_noun_or_a_verb_by_its_neighbours() {
    assert_eq!(whole_phrases("Pilots control the flaps."), ["Pilots", "flaps"]);
    assert_eq!(whole_phrases("They repaired the flight control."), ["flight control"]);
}

#[test]
fn names_and_hyphenated_words_stay_whole() {
    assert_eq!(
        whole_phrases("She showed it to Mr. Reed in New York on a state-of-the-art screen."),
        ["Mr. Reed", "New York", "state-of-the-art screen"]
    );
}

#[test]
fn groups_with_the_same_words_get_different_labels() {
    let document = read("It is so. The harbour crane failed. The harbour crane failed.");
    let labels = label_groups(&document, &[&[1], &[2], &[0], &[0]]);
    assert_eq!(labels[0], "Harbour crane");
    assert_eq!(labels.iter().collect::<rustc_hash::FxHashSet<_>>().len(), 4);
}

#[test]
fn repetition_finds_phrases_in_other_languages() {
    let chinese = label_of("人工智能正在改变医院。学校也开始使用人工智能。有人担心人工智能带来风险。");
    assert!(chinese.starts_with("人工智能"), "{chinese}");
    let russian = label_of(
        "Нейронная сеть обучается на примерах. Затем нейронная сеть распознаёт буквы. Ошибки нейронной сети редки.",
    );
    assert!(russian.starts_with("Нейронная сеть"), "{russian}");
}

#[test]
fn half_of_an_empty_chinese_word_begins_no_phrase() {
    let document = read("这位家长提了问题。那位家长没有问题。这位家长走了。");
    let phrases = Phrases::find(&document, 0..3);
    let texts: Vec<&str> = phrases.all().iter().map(|phrase| phrase.text.as_str()).collect();
    assert!(texts.contains(&"家长") && !texts.iter().any(|text| text.contains(['位', '题'])), "{texts:?}");
}

fn phrases_of(text: &str) -> Vec<String> {
    let document = read(text);
    Phrases::find(&document, 0..document.sentences.len()).all().iter().map(|phrase| phrase.text.clone()).collect()
}

#[test]
fn a_chinese_phrase_neither_cuts_a_word_nor_joins_characters_that_meet_once() {
    let found = phrases_of("课程内容向家长公开。课程内容会改变。天气改变，内容照旧。规则会改变。");
    assert!(["课程内容", "改变"].iter().all(|word| found.contains(&word.to_string())), "{found:?}");
    assert!(
        !found.iter().any(|phrase| ["程内", "容向", "会改"].iter().any(|scrap| phrase.starts_with(scrap))),
        "{found:?}"
    );
}

#[test]
fn a_french_verb_is_no_phrase() {
    let found = phrases_of(
        "Le gouvernement pourra surveiller les réseaux. La commission pourra ensuite donner un avis sur le projet de loi.",
    );
    assert!(found.contains(&"projet de loi".into()), "{found:?}");
    assert!(!found.iter().any(|phrase| ["pourra", "surveiller", "donner"].iter().any(|verb| phrase.starts_with(verb))));
}

#[test]
fn shortening_cuts_at_a_word_or_else_at_a_character() {
    assert_eq!(shorten("one two three", 13), "one two three");
    assert_eq!(shorten("one two, three", 12), "one two…");
    assert_eq!(shorten("一二三四五", 4), "一二三…");
}
