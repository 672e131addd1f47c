//! What stands around a number and changes what it says: its unit, its minus, and a "less than".

use super::english::{DOWNWARD, among};
use super::evidence::Evidence;
use super::statement::{Mention, Statement};

const CURRENCY_SIGNS: [char; 4] = ['$', '€', '£', '¥'];
/// Each with its other spellings.
const MEASURES: &str = "dollars $ usd, euros € eur, pounds £ gbp lbs, yen yuan ¥, seconds, minutes mins, hours, days, \
    weeks, months, years, millimetres millimeters mm, centimetres centimeters cm, metres meters, \
    kilometres kilometers km, inches inch, feet foot ft, yards, miles, acres, hectares, micrograms, milligrams mg, grams, \
    kilograms kilos kg, tonnes tons, ounces oz, millilitres milliliters ml, litres liters, gallons, kilobytes kb, \
    megabytes mb, gigabytes gb, terabytes tb, watts, kilowatts kw, megawatts mw, gigawatts gw";

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Measure {
    unit: Option<&'static str>,
    is_negative: bool,
    /// Whether the true amount is above the number or below it.
    is_above: Option<bool>,
}

impl Measure {
    /// From the text `before` a number, and the word after it in lower case.
    pub fn read(before: &str, next: &str) -> Self {
        let lead = before.trim_end_matches(CURRENCY_SIGNS);
        let dashed = lead.strip_suffix(['-', '−']).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        let earlier: Vec<String> = before.split_whitespace().rev().take(4).map(str::to_lowercase).collect();
        let mut earlier = earlier.iter().map(|word| word.trim_matches(CURRENCY_SIGNS)).filter(|word| !word.is_empty());
        let [last, second, third] = std::array::from_fn(|_| earlier.next().unwrap_or(""));
        let is_above = match (second, last) {
            (_, ">" | "≥" | ">=" | "above" | "exceeding") | ("at", "least") => Some(true),
            (_, "<" | "≤" | "<=" | "below" | "under") | ("at", "most") => Some(false),
            ("more" | "greater" | "higher", "than") => Some(!among(third, "no not")),
            ("less" | "fewer" | "lower", "than") => Some(among(third, "no not")),
            _ => None,
        };
        let bare = before.trim_end_matches([' ', '-', '−', '(']);
        let sign = bare.strip_suffix(CURRENCY_SIGNS).map(|rest| &bare[rest.len()..]);
        let is_negative = dashed || is_bracketed_sum(before) || among(last, "minus negative");
        Self { unit: unit(sign.unwrap_or(next)), is_negative, is_above }
    }
}

/// Accounts write a loss as "$(1.2) million".
pub fn is_bracketed_sum(before: &str) -> bool {
    before.strip_suffix('(').is_some_and(|rest| rest.ends_with(CURRENCY_SIGNS))
}

fn unit(written: &str) -> Option<&'static str> {
    let spells = |spelling: &str| spelling == written || spelling.strip_suffix('s') == Some(written);
    MEASURES.split(", ").find(|spellings| spellings.split(' ').any(spells))?.split(' ').next()
}

pub fn fault(claim: &Statement, evidence: &Evidence) -> Option<String> {
    Mention::all(claim).filter(|written| written.token().figure().is_some()).find_map(|written| {
        let sources = evidence.mentions().filter(|source| written.token().restates(source.token()));
        sources.map(|source| difference(written, source)).collect::<Option<Vec<_>>>()?.pop()
    })
}

fn difference(written: Mention<'_>, source: Mention<'_>) -> Option<String> {
    let (ours, theirs, number) = (written.token().measure, source.token().measure, &source.token().text);
    // "A loss of 3" says what "-3" does.
    let unsigned = if ours.is_negative { source } else { written };
    let falls = unsigned.statement.tokens.iter().any(|token| DOWNWARD.contains(token.stem()));
    let is_unconverted = written.token().figure()?.equals(source.token().figure()?);
    match (ours.unit.zip(theirs.unit), ours.is_above.zip(theirs.is_above)) {
        (Some((our, their)), _) if our != their && is_unconverted => {
            Some(format!("The source gives “{number}” in {their}, not in {our}."))
        }
        (_, Some((our, their))) if our != their => {
            Some(format!("The source says {} than “{number}”.", if their { "more" } else { "less" }))
        }
        _ if ours.is_negative != theirs.is_negative && !falls => {
            Some(format!("In the source, “{number}” is {}.", if theirs.is_negative { "negative" } else { "positive" }))
        }
        _ => None,
    }
}
