//! Amounts, time limits and citations, as they are written.

use std::sync::LazyLock;

use regex::Regex;

use super::cues::Cue;
use super::line::Line;
use super::pattern;

/// More than a sentence of prose holds.
const MAX_VALUES: usize = 24;
const SPELT: &str = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|\
    (?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?)";
const MONTH: &str = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b";

/// It reads lower case, as `LIMIT` does: ignoring case would make them slow to build.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    let figure = "[0-9]+(?:[.,\u{a0}\u{202f}][0-9]+| [0-9]{3}\\b)*";
    let range = format!("{figure}(?:(?:[-–]| to ){figure})?");
    let scale = r"(?:[ -]?(?:thousand|million|billion|trillion|bn|mn)\b)";
    pattern(&format!(
        r"(?:(?:\b(?:us|au?|ca?|nz|hk|r))?[$€£¥₹₽]|\b(?:usd|eur|gbp|jpy|chf|cad|aud|cny|inr)) ?(?:[-−]?{range}|\({range}\))(?:{scale}|[kmb]\b)?|(?:\b{range}|\b(?:{SPELT}|a)(?: hundred)?){scale}?[ -]?(?:[%％€£₽元]|[万亿億]美?元|руб|(?:per ?cent|percentage points?|basis points|dollars|euros?|pounds|cents|yen|yuan|rupees|francs|guineas|usd|eur|gbp|chf)\b)|\b{range}[ -](?:million|billion|trillion)\b"
    ))
});

/// Its groups: a limit in so many words, a span of time, a day or month, a bare year, and a day to act on.
static LIMIT: LazyLock<Regex> = LazyLock::new(|| {
    let unit = r"(?:(?:business|working|calendar|banking|school) )?(?:minute|hour|day|week|month|year)s?\b";
    let span = format!(
        r"(?:(?:[0-9]+|an?|{SPELT})(?: \([0-9]+\))?[ -]{unit}|a reasonable (?:period of )?time|the time (?:provided|specified|required|allowed))"
    );
    let from = r"(?: (?:of|after|from|before|following|prior to|in advance of)(?: [\w'’-]+){1,7})?";
    let year = r"(?:(?:fiscal year|fy) ?)?(?:19|20)[0-9]{2}\b";
    let ordinal = r"[0-9]{1,2}(?:st|nd|rd|th)";
    let day = format!(
        r"(?:(?:the )?[0-9]{{1,2}}(?:st|nd|rd|th)?(?: of)? {MONTH}(?:,? {year})?|(?:(?:early|mid|late)[ -])?{MONTH}\.?(?: [0-9]{{1,2}}(?:st|nd|rd|th)?\b)?(?:,? {year})?|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|[0-9]{{1,2}}/[0-9]{{1,2}}/[0-9]{{2,4}})"
    );
    let weekday = r"(?:(?:next|this) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day";
    let clock = r"(?:[0-9]{1,2}(?::[0-9]{2})? ?[ap]\.?m\b|[0-9]{1,2}:[0-9]{2}|noon|midnight)";
    let period = "(?:day|week|month|quarter|year|sprint|term)";
    let date = format!(
        r"(?:(?:{clock} (?:on )?)?(?:{weekday}(?:,? {day})?|{day}|tomorrow|today|tonight)|{clock}|(?:the )?(?:end|close|start|beginning) of (?:(?:the|this|next|each|every) )?(?:(?:fiscal|calendar) )?(?:{period}\b(?: [0-9]{{4}})?|business|{day}|{year}|q[1-4])|the (?:{ordinal}|first|fifth|tenth|last) (?:(?:business |working )?day )?of (?:each|every|the)(?: following)? {period}|the {ordinal}|(?:the |our )?next (?:{period}|meeting)|year[ -]end|q[1-4](?: {year})?|eo[dwm]\b|cob\b)"
    );
    pattern(&format!(
        r"\b(?:((?:(?:no|not) later than|on or before|(?:is|are|falls?|be) due(?: on| by| in| within)?|due(?: on| by| date(?: is| of)?)?:?|deadline(?: (?:for|to)(?: [\w-]+){{1,6}})?(?: is| of|:)?|(?:has|have) until|expires? on|closes? on) (?:{date}|{span}{from}|{year}))|((?:within|prior to) {span}{from}|(?:at least|not less than|no less than|for) {span} (?:before|prior to|in advance)(?: [\w'’-]+){{0,5}}|{span}['’]?s?(?: (?:prior|advance|written))* notice|(?:has|have|given|allowed|granted|guaranteed) {span} (?:to|from)|for at least {span})|((?:by|before) {date})|((?:by|before) {year})|(on (?:{day}|the (?:{ordinal}|first|last) (?:day )?of (?:each|every) {period})))"
    ))
});

/// A time that is no limit in itself, but is one for a task: "on Friday", "tomorrow".
static WHEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?i:(?:on|next|this) (?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|today|tonight|(?:this|next) (?:week|month|afternoon))\b",
    )
});

static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    let name = r"\p{Lu}[\p{L}'’-]+";
    let authors = format!(r"{name}(?: et al\.?| (?:and|&) {name})");
    let year = "(?:1[89]|20)[0-9]{2}[a-z]?";
    let clause = r"[0-9]+[a-z]?(?:[.-][0-9]+)*(?:\([0-9a-zA-Z]{1,4}\))*";
    pattern(&format!(
        r#"(?:https?://|\bwww\.|\b(?:doi: ?)?10\.[0-9]{{4,}}/|\barXiv:)[^\s<>"“”\]]*[^\s<>"“”\].,;:)]|{authors}(?:,? {year}\b| \({year}\))|\({name}, {year}\)|\[[0-9]{{1,3}}(?:[,–-] ?[0-9]{{1,3}})*\]|\b[0-9]+ (?:U\.? ?S\.? ?C|C\.? ?F\.? ?R|Stat|Fed\. Reg)\.? (?:§+ ?|[Pp]art )?{clause}|§+ ?{clause}|\bFed\. R\.(?: \w+\.)*(?: {clause})?|\b(?:Pub\. L\.|Public Law|P\.L\.)(?: No\.)? [0-9]+-[0-9]+|\bGAO-[0-9]+-[0-9]+\w*|\b(?:RFC|ISO|ISBN) ?[0-9][0-9-]{{2,}}|\b(?:Regulation|Directive) (?:\(E[UC]\) )?[0-9]+/[0-9]+"#
    ))
});

/// Sums of money, percentages, and millions of anything.
pub fn amounts(text: &str) -> Vec<String> {
    let lower = text.to_ascii_lowercase();
    let signed = |found: regex::Match| {
        let unsigned = text[..found.start()].strip_suffix(['-', '−']);
        let start =
            unsigned.filter(|rest| rest.is_empty() || rest.ends_with([' ', '('])).map_or(found.start(), str::len);
        &text[start..found.end()]
    };
    let found = AMOUNT.find_iter(&lower).map(signed);
    found.filter(|amount| !amount.starts_with("a percent")).take(MAX_VALUES).map(str::to_owned).collect()
}

pub fn citations(text: &str) -> Vec<String> {
    CITATION.find_iter(text).take(MAX_VALUES).map(|found| found.as_str().to_owned()).collect()
}

/// The time limit of something that is still to be done. `directs` says that the line demands, advises or assigns it.
pub fn deadline(line: &Line, directs: bool) -> Option<String> {
    let lower = line.text.to_ascii_lowercase();
    if !LIMIT.is_match(&lower) || line.asks() && !directs {
        return None;
    }
    let has = |words: &[&str]| line.all().any(|word| words.contains(&word));
    let aims = line.has(Cue::Intends) || has(&["goal", "target", "deadline", "pledge", "commitment", "required"]);
    let demands = directs || line.has_any(&[Cue::Must, Cue::Shall, Cue::Required, Cue::Requires]);
    let foresees =
        line.has(Cue::Forecasts) || has(&["rise", "grow", "reach", "increase", "fall", "double", "decline", "peak"]);
    let lies_ahead = (aims || line.has(Cue::Will) || has(&["need", "needs", "needed", "due"])) && !foresees;
    let permits = has(&["may", "can", "unless", "fails", "if"]) && line.voice.lays_down_rules;
    let holds = |found: &regex::Captures| {
        let grants = ["has ", "have ", "given ", "allowed ", "granted ", "guaranteed "]
            .iter()
            .any(|verb| found[0].starts_with(verb));
        if found.get(5).is_some() {
            return line.has_any(&[Cue::Must, Cue::Shall]);
        }
        found.get(1).is_some()
            || demands
            || (found.get(2).is_some() && (lies_ahead || permits || grants))
            || (found.get(3).is_some() && (lies_ahead || permits))
            || (aims && !foresees)
    };
    let found = LIMIT.captures_iter(&lower).take(MAX_VALUES).find(holds)?;
    Some(trim_limit(&line.text[found.get(0)?.range()]))
}

pub fn when(line: &Line) -> Option<String> {
    WHEN.find(&line.text).map(|found| found.as_str().to_owned())
}

/// The pattern takes a fixed number of words after "30 days of", and so may run into the next clause.
fn trim_limit(limit: &str) -> String {
    const CLAUSES: [&str; 10] = ["but", "and", "or", "unless", "if", "which", "that", "must", "shall", "will"];
    const LOOSE_ENDS: [&str; 11] = ["the", "a", "an", "of", "to", "in", "for", "from", "is", "are", "on"];
    let words = limit.split(' ').enumerate();
    let mut words: Vec<&str> = words.take_while(|(at, word)| *at < 3 || !CLAUSES.contains(word)).map(|w| w.1).collect();
    while words.last().is_some_and(|word| LOOSE_ENDS.contains(word)) {
        words.pop();
    }
    words.join(" ")
}
