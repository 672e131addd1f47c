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
    ("opens_article", 0.45),
    ("early", 0.40),
    ("late", 0.29),
    ("last", 0.38),
    ("opens_section", 0.23),
    ("opens_paragraph", 0.05),
    ("under_summary", 0.69),
    ("under_conclusions", 0.29),
    ("under_aside", -0.17),
    ("length", 0.06),
    ("short", -0.59),
    ("long", -0.21),
    ("figures_in_article", 0.30),
    ("figures", 0.21),
    ("symbols", -0.39),
    ("commas", -0.44),
    ("quotation", -0.09),
    ("question", -0.09),
    ("unfinished", -0.60),
    ("aim", 0.32),
    ("finding", 0.16),
    ("conclusion", 0.10),
    ("recommendation", 0.50),
    ("method", -0.23),
    ("pointer", -0.13),
    ("citation", -0.32),
    ("example", -0.14),
    ("courtesy", -0.48),
    ("personal", -0.66),
    ("filler", -0.48),
];

pub const WORD: Weights = &[
    ("bias", -0.56),
    ("expected_mentions", 0.85),
    ("sentences", 0.01),
    ("spread", 0.25),
    ("text_length", -0.02),
    ("stop", -0.17),
    ("link", 0.03),
    ("filler", -0.37),
    ("figure", -0.14),
    ("stop_in_talk", -0.51),
    ("link_in_talk", 0.51),
    ("filler_in_talk", -1.76),
    ("letters_in_talk", 0.19),
];

pub const PAIR: Weights = &[
    ("bias", -0.86),
    ("expected_mentions", 0.91),
    ("sentences", -0.04),
    ("spread", 0.50),
    ("text_length", 0.05),
    ("stop", -0.25),
    ("link", -0.01),
    ("filler", -0.42),
    ("figure", -0.11),
    ("stop_in_talk", -0.44),
    ("link_in_talk", 0.07),
    ("filler_in_talk", -1.78),
    ("letters_in_talk", 0.00),
];
