//! Numbers, in digits or in words.

use super::english::{ROUGHLY, among};

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
/// How far a rounded number may be from the exact one.
const ROUNDING: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    value: f64,
    /// The same amount in another unit: 24 for "2 years", 50 for "half".
    converted: Option<f64>,
    /// A word such as "one", "first" or "doubled", which often counts nothing.
    pub is_loose: bool,
    is_rounded: bool,
    pub is_year: bool,
}

impl Figure {
    /// The figure that starts at `words[at]`, which are in lower case, and how many words it takes.
    /// `joined` says of each word that no punctuation stands before it.
    pub fn read(words: &[&str], joined: &[bool], at: usize) -> Option<(Self, usize)> {
        let end = (at + 1..words.len()).find(|&next| !joined[next]).unwrap_or(words.len());
        let rest = &words[at..end];
        let before = |back: usize| at.checked_sub(back).map_or("", |at| words[at]);
        let (mut value, mut length, mut converted) = match cardinal(rest) {
            Some((value, length)) => (value, length, None),
            None => loose(rest[0]).map(|(value, converted)| (value, 1, converted))?,
        };
        let mut is_loose = length == 1 && (among(rest[0], "one first second") || loose(rest[0]).is_some());
        let is_fraction = |word: &str| parts_of_a_whole(word).filter(|_| value < 10.0);
        match rest[length..] {
            ["and", "a", "half", ..] => {
                let scale = rest.get(length + 3).and_then(|word| scale(word));
                (value, length) = ((value + 0.5) * scale.unwrap_or(1.0), length + 3 + usize::from(scale.is_some()));
                is_loose = false;
            }
            ["a", word, ..] if rest[0] == "half" && scale(word).is_some() => {
                (value, length, converted, is_loose) = (scale(word)? / 2.0, 3, None, false);
            }
            [word, ..] if is_fraction(word).is_some() && cardinal(&rest[..1]).is_some() && !is_ordinal(rest[0]) => {
                (value, length, is_loose) = (100.0 * value / is_fraction(word)?, length + 1, false);
            }
            ["in", word, ..] | ["out", "of", word, ..] if value < 10.0 => {
                converted = cardinal(&[word]).map(|(whole, _)| 100.0 * value / whole);
            }
            _ if length == 1 && before(1) == "a" => {
                converted = converted.or(parts_of_a_whole(rest[0]).map(|parts| 100.0 / parts));
            }
            _ => {}
        }
        is_loose |= before(1) == "in" && cardinal(&[before(2)]).is_some() && value <= 100.0;
        let converted = converted.or_else(|| in_smaller_unit(value, rest.get(length)?));
        let is_year = length == 1 && rest[0].len() == 4 && (1500.0..2200.0).contains(&value) && value.fract() == 0.0;
        let hedge = if before(1) == "a" { before(2) } else { before(1) };
        let is_rounded = !is_year && among(hedge, ROUGHLY) && (hedge != "to" || among(before(2), "close up"));
        Some((Self { value, converted, is_loose, is_rounded, is_year }, length))
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.value == other.value
    }

    /// Whether a writer may put this figure for the source's.
    pub fn restates(&self, source: &Self) -> bool {
        let agree = |written: f64, exact: f64| {
            let is_share = written.fract() != 0.0 && (written * 100.0).fract().abs() > 1e-6 && written < 100.0;
            let rounds = self.is_rounded && !source.is_rounded && digits(written) < digits(exact);
            let tolerance = if rounds {
                ROUNDING
            } else if is_share {
                0.03
            } else {
                1e-9
            };
            (written - exact).abs() <= tolerance * exact.abs()
        };
        agree(self.value, source.value)
            || self.converted.is_some_and(|value| agree(value, source.value))
            || source.converted.is_some_and(|value| agree(self.value, value))
    }
}

/// Significant digits, with a final 5 as half of one.
fn digits(value: f64) -> usize {
    let written = format!("{value:.2}").replace('.', "");
    let significant = written.trim_matches('0');
    2 * significant.len() - usize::from(significant.ends_with('5'))
}

fn place(word: &str, words: &str) -> Option<f64> {
    words.split(' ').position(|listed| listed == word).map(|at| at as f64)
}

fn is_ordinal(word: &str) -> bool {
    among(word, ORDINALS) || word.ends_with("th")
}

fn scale(word: &str) -> Option<f64> {
    Some(match word {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" => 1e3,
        "million" => 1e6,
        "billion" | "bn" => 1e9,
        "trillion" => 1e12,
        _ => return None,
    })
}

fn in_digits(word: &str) -> Option<f64> {
    let (number, suffix) =
        word.split_at(word.find(|c: char| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(word.len()));
    let groups_thousands =
        number.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|it| it.len() == 3));
    let value: f64 = number.replace(',', if groups_thousands { "" } else { "." }).parse().ok()?;
    Some(value * if suffix == "k" { 1e3 } else { scale(suffix).unwrap_or(1.0) })
}

/// "two hundred and five", "3.4 million", "twenty-first".
fn cardinal(words: &[&str]) -> Option<(f64, usize)> {
    let (mut total, mut group, mut length) = (0.0, 0.0, 0);
    // The next word may add anything less than this.
    let mut room = f64::INFINITY;
    for (at, &word) in words.iter().enumerate() {
        let small = place(word, UNITS).or(place(word, TENS).map(|tens| 10.0 * tens + 20.0));
        let ordinal = place(word, ORDINALS).map(|place| place + 1.0);
        if let Some(value) = in_digits(word).filter(|_| at == 0) {
            (group, room) = (value, 0.0);
        } else if let Some(value) = small.or(ordinal).filter(|&value| value < room) {
            (group, room) = (group + value, if value >= 20.0 && small.is_some() { 10.0 } else { 0.0 });
        } else if let Some(scale) = scale(word) {
            group = if at == 0 { scale } else { group * scale };
            if scale >= 1e3 {
                (total, group) = (total + group, 0.0);
            }
            room = if scale < 1e2 { 0.0 } else { 100.0 };
        } else if word == "and" && room == 100.0 {
            continue;
        } else {
            break;
        }
        length = at + 1;
    }
    (length > 0).then_some((total + group, length))
}

fn loose(word: &str) -> Option<(f64, Option<f64>)> {
    Some(match word {
        "single" | "once" => (1.0, None),
        "both" | "pair" | "couple" | "twice" | "double" | "doubled" | "doubling" | "twofold" => (2.0, None),
        "triple" | "tripled" | "tripling" | "trebled" | "threefold" | "trio" => (3.0, None),
        "quadrupled" | "fourfold" => (4.0, None),
        "half" | "halved" | "halving" => (50.0, Some(30.0)),
        "quarter" => (25.0, Some(15.0)),
        "fortnight" => (2.0, Some(14.0)),
        "decade" => (10.0, None),
        "century" => (100.0, None),
        "noon" | "midday" | "midnight" => (12.0, None),
        _ => return None,
    })
}

fn parts_of_a_whole(word: &str) -> Option<f64> {
    match word.trim_end_matches('s') {
        "half" => Some(2.0),
        "quarter" => Some(4.0),
        word => place(word, ORDINALS).map(|place| place + 1.0).filter(|&parts| parts > 2.0),
    }
}

fn in_smaller_unit(value: f64, unit: &str) -> Option<f64> {
    Some(match unit.trim_end_matches('s') {
        "centurie" => value * 100.0,
        "decade" => value * 10.0,
        "year" => value * 12.0,
        "week" => value * 7.0,
        "day" => value * 24.0,
        "hour" | "minute" => value * 60.0,
        "km" | "kilometre" | "kilometer" | "kg" | "kilogram" | "tonne" => value * 1e3,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(text: &str) -> Figure {
        let words: Vec<&str> = text.split(' ').collect();
        (0..words.len()).find_map(|at| Figure::read(&words, &vec![true; words.len()], at)).unwrap().0
    }

    #[test]
    fn one_amount_has_many_spellings() {
        for (written, source) in [
            ("two hundred and five", "205"),
            ("twelve thousand", "12,000"),
            ("3,400,000", "3.4 million"),
            ("two and a half million", "2.5 million"),
            ("half a million", "500,000"),
            ("twenty first", "21st"),
            ("three quarters", "75 percent"),
            ("two thirds", "67 percent"),
            ("one in five", "20 percent"),
            ("a dozen", "12"),
            ("24 months", "two years"),
            ("about 400", "412"),
        ] {
            assert!(first(written).restates(&first(source)), "{written} for {source}");
        }
    }

    #[test]
    fn other_amounts_differ() {
        for (written, source) in [
            ("400", "412"),
            ("about 300", "412"),
            ("about 430", "about 410"),
            ("around 2020", "2019"),
            ("3.4 billion", "3.4 million"),
            ("two thirds", "three quarters"),
        ] {
            assert!(!first(written).restates(&first(source)), "{written} for {source}");
        }
    }
}
