//! Written by `node benches/eval/fit.mjs CORPUS_DIR`. To change a weight, change its prior there.

pub type Weights = &'static [(&'static str, f32)];

pub fn weight(table: Weights, name: &str) -> f32 {
    let found = table.iter().find(|entry| entry.0 == name);
    found.map_or(0.0, |entry| entry.1)
}

pub const SALIENCE: Weights = &[
    ("like_distant_text", 0.06),
    ("common_terms", 0.17),
    ("recurring_phrases", 0.21),
    ("introduces_terms", 0.06),
    ("like_opening_of_paper", 0.15),
    ("like_claims", 0.14),
    ("like_title", 0.15),
    ("opens_article", 0.46),
    ("early", 0.39),
    ("late", 0.32),
    ("last", 0.34),
    ("opens_section", 0.23),
    ("opens_paragraph", 0.05),
    ("under_summary", 0.69),
    ("under_conclusions", 0.26),
    ("under_aside", -0.27),
    ("in_appendix", -1.50),
    ("back_matter", -4.00),
    ("length", 0.06),
    ("short", -0.59),
    ("long", -0.21),
    ("figures_in_article", 0.28),
    ("figures", 0.22),
    ("symbols", -0.44),
    ("commas", -0.41),
    ("quotation", -0.08),
    ("dialogue_in_story", -1.00),
    ("question", -0.11),
    ("stutters", -0.60),
    ("starts_midway", -0.50),
    ("unfinished", -0.60),
    ("aim", 0.32),
    ("finding", 0.15),
    ("conclusion", 0.09),
    ("change", 0.09),
    ("method", -0.23),
    ("obligation", 0.70),
    ("definition", -1.00),
    ("pointer", -0.13),
    ("citation", -0.32),
    ("example", -0.14),
    ("courtesy", -0.68),
    ("recommendation", 0.50),
    ("personal", -0.66),
    ("filler", -0.47),
    ("pronouns", -0.48),
];

pub const WORD: Weights = &[
    ("bias", -0.57),
    ("expected_mentions", 0.84),
    ("sentences", 0.02),
    ("spread", 0.25),
    ("text_length", -0.03),
    ("stop", -0.16),
    ("link", 0.03),
    ("filler", -0.37),
    ("figure", -0.14),
    ("stop_in_talk", -0.50),
    ("link_in_talk", 0.53),
    ("filler_in_talk", -1.76),
    ("letters_in_talk", 0.19),
];

pub const PAIR: Weights = &[
    ("bias", -0.88),
    ("expected_mentions", 0.90),
    ("sentences", -0.04),
    ("spread", 0.51),
    ("text_length", 0.04),
    ("stop", -0.24),
    ("link", -0.01),
    ("filler", -0.41),
    ("figure", -0.10),
    ("stop_in_talk", -0.43),
    ("link_in_talk", 0.10),
    ("filler_in_talk", -1.79),
    ("letters_in_talk", 0.00),
];
