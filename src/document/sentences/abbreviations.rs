//! The words after which a full stop need not end a sentence, and those that show that it did.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::document::vocabulary::WordList;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Abbreviation {
    /// Always leads into more: "Dr.", "e.g.".
    Leading,
    /// Leads into a number, and is otherwise an ordinary word: "No.", "art.".
    BeforeNumber,
    /// Ends a sentence only before a word that typically opens one: "Inc.", "U.S.", an initial.
    Inner,
    /// Ends a sentence before any capital: "etc.".
    Trailing,
}

const LEADING: &str = "mr mrs messrs mme mlle dr drs prof profs capt lt sgt cpl pvt maj adm cmdr brig gov supt insp \
    e.g eg i.e ie cf viz vs approx incl excl esp mt mts ste fr hr frl skt sra srta dra lic ing dott sig.ra avv dhr mevr \
    z.b d.h bzw vgl ggf evtl sog inkl bzgl zzgl u.a z.t p.ex t.ex f.eks bl.a bijv np tzw \
    т.е т.к т.н напр ул проф акад тов св гр доц डॉ प्रो रु พ.ศ ค.ศ ดร د";
/// Titles that in lower case are words or units.
static CAPITALIZED_TITLES: WordList = WordList::new("ms|gen|col|rep|reps|sen|sens|rev|hon|pres|rt|det|sig|fa");
const BEFORE_NUMBER: &str = "no nos art arts sec secs sect ch chap para par pt ex app mar sat sun wed ca est ext tel \
    op reg rule apt rm fl ct env gem fig tab col rev id им табл рис гл ст п пп";
/// Months that are cut short before a year, where they are no English word.
const MONTHS: &str = "jän mär mrz okt dez janv févr fév avr juil déc ene abr dic giu ott mrt fev \
    янв фев февр апр авг сен сент окт ноя нояб дек";
const INNER: &str = "al inc ltd co corp bros jr sr st ave blvd rd dept univ assn esq ph.d figs eq eqs eqn ref refs vol \
    vols pp ed eds jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thurs fri calif fla conn ariz colo \
    mich tenn stat pub cong supp cir fed bankr civ crim evid sp spp subsp var resp ibid proc phys lett nucl conf chem biol natl intl govt suppl n° nº \
    nr abs abb bd str hrsg mio mrd dipl pág núm av см ср стр англ лат нем греч обл пер ред изд";
const TRAILING: &str = "etc usw osv enz ecc ft lb lbs oz min mins hrs sq yr yrs mph т.д т.п др пр гг вв руб коп тыс \
    млн млрд долл чел шт мин сек кв куб";

static STARTERS: WordList = WordList::new(
    "a|after|all|also|although|an|and|another|are|as|at|because|before|both|but|by|can|despite|did|do|does|during|\
     each|even|finally|for|from|furthermore|he|her|here|his|how|however|i|if|in|instead|is|it|its|let|many|\
     meanwhile|more|moreover|most|my|nevertheless|no|not|now|on|once|one|only|our|please|she|since|so|some|still|\
     such|that|the|their|then|there|therefore|these|they|this|those|though|thus|to|today|under|unlike|was|we|were|\
     what|when|where|whether|which|while|who|why|with|yes|yet|you|your|according|earlier|everyone|few|given|later|neither|nobody|none|nothing|others|overall|several|similarly|\
     aber|als|auch|da|dann|das|der|die|dies|\
     diese|doch|dort|ein|eine|er|es|ich|im|sie|und|wir|ce|cette|elle|il|ils|je|la|le|les|mais|nous|el|ella|los|\
     las|pero|de|det|het|hvad|а|в|вот|для|если|и|из|как|мы|на|но|однако|он|она|они|по|при|так|также|таким|это|\
     этот|я",
);

pub fn abbreviation(word: &str) -> Option<Abbreviation> {
    static KNOWN: LazyLock<FxHashMap<&str, Abbreviation>> = LazyLock::new(|| {
        use Abbreviation::*;
        let lists = [
            (LEADING, Leading),
            (BEFORE_NUMBER, BeforeNumber),
            (MONTHS, Trailing),
            (INNER, Inner),
            (TRAILING, Trailing),
        ];
        lists.into_iter().flat_map(|(list, kind)| list.split_whitespace().map(move |word| (word, kind))).collect()
    });
    if word.len() > 12 {
        return None;
    }
    let lower = word.to_lowercase();
    let mut letters = word.chars();
    let capital = letters.next().is_some_and(char::is_uppercase);
    let (alone, title_case) =
        (letters.as_str().is_empty(), capital && letters.as_str().starts_with(char::is_lowercase));
    if title_case && CAPITALIZED_TITLES.contains(word) {
        return Some(Abbreviation::Leading);
    }
    // French "Messieurs", and the first half of Spanish "EE. UU.".
    if matches!(word, "MM" | "EE") {
        return Some(Abbreviation::Inner);
    }
    let dotted = word.contains('.')
        && word.split('.').all(|part| matches!(part.chars().count(), 1 | 2) && part.chars().all(is_cased));
    match KNOWN.get(lower.as_str()) {
        _ if alone && word.starts_with(is_cased) => Some(Abbreviation::Inner),
        Some(Abbreviation::BeforeNumber) if title_case && matches!(word, "Fig" | "App" | "Sec" | "Ch") => {
            Some(Abbreviation::Inner)
        }
        // "HR" and "SEC" are acronyms, though a heading in capitals may hold "MR." or "INC.".
        Some(_) if capital && !title_case && !dotted && !matches!(word, "MR" | "MRS" | "DR" | "INC" | "LTD" | "N°") => {
            Some(Abbreviation::BeforeNumber)
        }
        Some(&kind) => Some(kind),
        None => dotted.then_some(Abbreviation::Inner),
    }
}

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// Whether `word`, in either case, is a function word that often opens a sentence.
pub fn is_starter(word: &str) -> bool {
    STARTERS.contains(word)
}

/// German writes ordinals with a stop: "am 3. Mai", "im 19. Jahrhundert".
pub fn is_ordinal_between(before: &str, after: &str) -> bool {
    let articles =
        "am vom zum zur im beim der des den dem das die ins sein seine seinem seinen seiner ihr ihre ihrem ihren";
    let nouns = "Januar Februar März Mai Juni Juli Oktober Dezember Mär Mrz Okt Dez Jahrhundert Jahrhunderts";
    articles.split(' ').any(|article| article.eq_ignore_ascii_case(before))
        || nouns.split(' ').any(|noun| noun == after)
}

/// Plurals that go on with a country's name.
static NATIONAL_BODIES: WordList = WordList::new(
    "airways|attorneys|championships|citizens|courts|customs|embassies|forces|marines|marshals|masters|nationals|\
     representatives|senators|states|territories|trustees",
);

/// "…in the U.S. Prices rose", where the capital is the sentence's, but not "…in the U.S. Senate vote".
pub fn is_place_before_subject(before: &str, word: &str, after: &str) -> bool {
    if !matches!(word, "U.S" | "U.S.A" | "U.K" | "E.U") {
        return false;
    }
    let mut earlier = before.split_whitespace().rev().take(2).skip_while(|&word| word == "the");
    let mut later = after.split_whitespace();
    let is_plural = |noun: &str| noun.ends_with('s') && !["ss", "us", "'s", "’s"].iter().any(|end| noun.ends_with(end));
    earlier.next().is_some_and(|word| matches!(word, "in" | "to" | "into" | "from" | "across" | "outside" | "within"))
        && later.next().is_some_and(|noun| is_plural(noun) && !NATIONAL_BODIES.contains(noun))
        && later
            .next()
            .is_some_and(|word| word.starts_with(char::is_lowercase) && !matches!(word, "of" | "and" | "for"))
}

pub fn is_verb_of_speech(word: &str) -> bool {
    matches!(
        word,
        "said" | "says" | "asked" | "asks" | "cried" | "replied" | "shouted" | "exclaimed" | "whispered" | "wondered"
    )
}
