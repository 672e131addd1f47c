//! The English words that decide a check.

use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashSet;

/// Forms that the stemmer does not trace to their verb.
const IRREGULAR: &str = "began:begin begun:begin bought:buy brought:bring built:build came:come caught:catch \
    chose:choose chosen:choose fell:fall fallen:fall forbidden:forbid found:find gave:give given:give got:get \
    grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide kept:keep knew:know known:know led:lead left:leave \
    lent:lend lost:lose loss:lose made:make met:meet paid:pay ran:run rose:rise risen:rise saw:see seen:see sent:send \
    shown:show shrank:shrink slept:sleep sold:sell spent:spend taught:teach told:tell took:take taken:take \
    upheld:uphold went:go withdrew:withdraw withheld:withhold won:win wrote:write written:write \
    jan:january feb:february mar:march apr:april jun:june jul:july aug:august sep:september sept:september \
    oct:october nov:november dec:december";

pub fn stem(lower: &str) -> String {
    let base = IRREGULAR.split(' ').find_map(|pair| pair.strip_prefix(lower)?.strip_prefix(':'));
    Stemmer::create(Algorithm::English).stem(base.unwrap_or(lower)).into_owned()
}

/// Whether `word` is one of the space-separated `words`.
pub fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Words in any of their regular forms.
pub type Stems = LazyLock<FxHashSet<String>>;

fn stems(words: &str) -> FxHashSet<String> {
    words.split_whitespace().map(stem).collect()
}

pub const TITLES: &str = "mr mrs ms miss dr doctor prof professor sir dame lord lady st mayor councillor councilor \
    councilman councilwoman judge justice captain coach chief president senator governor minister director chair \
    chairman chairwoman inspector detective sergeant officer principal superintendent reverend ceo inc ltd co corp sen \
    rep gov gen lt sgt rev";
pub const PERSONS: &str = "he she him her his";
pub const PRONOUNS: &str = "he she him her his it its they them their there i we my our";
pub const CLAUSE_OPENERS: &str =
    "and but because although though while whereas which who whose when after so unless if yet";
pub const FORMS_OF_BE: &str = "am is are was were be been being get gets got isn't aren't wasn't weren't";
pub const ROUGHLY: &str = "about around roughly nearly almost some approximately over under than least most to";

/// With these a model speaks of the document, not of its subject.
pub const FRAMING: &str = "text document article passage report author summary states notes discusses describes \
    mentions explains highlights overall additionally finally notably ultimately";

pub const NEGATORS: &str = "not no never none nobody nothing nowhere neither nor without cannot unable";

pub const POSSIBLE: &str = "may might could";
pub const ABSOLUTES: &str = "all every always everyone";
pub const PARTS: &str = "some many most several few half often sometimes usually may might could can";
pub const CAUSES: &str = "because due caused causing causes owing";
/// With one of these, a sentence opens on the cause or the effect of the one before.
pub const EXPLAINING: &str = "this that these it so thus therefore hence consequently result reason because why";

/// Other ways to say that something is possible, allowed or intended.
pub static HEDGES: Stems = LazyLock::new(|| {
    stems(
        "can would should if whether unless possible possibly possibility perhaps maybe likely probably potential \
         potentially apparently reportedly allegedly seem appear suggest believe think suspect fear risk threat threaten \
         danger chance hope expect plan intend aim consider propose allow permit entitle free able option right \
         opportunity face forecast predict estimate",
    )
});

/// Beside these, a number needs no minus.
pub static DOWNWARD: Stems = LazyLock::new(|| {
    stems(
        "lose deficit shortfall outflow burn negative fall drop decline decrease shrink contract reduce cut down below",
    )
});

/// They negate the verb that follows them with "to".
pub static REFUSALS: Stems = LazyLock::new(|| stems("fail refuse decline neglect yet"));

/// Words that can say what another sentence says with "not".
pub static NEGATIVE: Stems = LazyLock::new(|| {
    stems(
        "fail failure refuse refusal decline reject deny denial dismiss oppose opposition object against veto block \
         ban bar forbid prohibit prevent stop halt cease end cancel scrap abandon drop suspend postpone delay \
         defer withhold withdraw avoid escape spare exempt exclude except omit skip miss ignore \
         overlook neglect lack absent absence devoid empty zero free shut close closure rule out off short \
         only barely hardly scarcely rarely seldom instead rather same steady stable flat constant identical equal \
         frozen freeze lose doubt dispute optional voluntary silent secret wrong false first pending await waive \
         impossible illegal ineligible inadequate insufficient ineffective inconclusive incomplete inaccessible \
         invalid inactive incorrect inability disagree disapprove dislike dissatisfied discontinue non regardless \
         negative hide conceal ago uncertain",
    )
});

/// With these a sentence reports what it does not hold to be true or in force.
pub static FALSEHOODS: Stems =
    LazyLock::new(|| stems("myth misconception fallacy rumour rumor untrue mistake remove deprecate obsolete"));

/// With these a sentence tells what someone said, thought or meant to do, and not that it is so.
pub static REPORTING: Stems = LazyLock::new(|| {
    stems(
        "ask question wonder whether propose proposal move motion suggest recommend request apply want plan decide agree \
         vote rumour rumor claim allege accuse believe think thought suspect blame expect hope said say told advise report \
         initially originally first earlier previously once long wrongly incorrectly mistakenly",
    )
});
pub static ADOPTED: Stems = LazyLock::new(|| stems("carry pass approve adopt accept agree"));

/// Words that can do so only in place of what is denied: "stayed" for "did not move".
pub static LIMITING: Stems = LazyLock::new(|| {
    stems(
        "just alone sole solely few little less fewer below within still remain stay keep hold intact leave \
         clear safe survive all every everyone always too until unless yet wait outstanding away continue despite last preserve retain",
    )
});

/// With "from", their subject is the one who is given something.
pub static RECEIVING: Stems = LazyLock::new(|| {
    stems(
        "receive get buy purchase acquire borrow inherit learn learnt obtain rent lease take \
         win secure hear accept order collect import source",
    )
});

/// With the word after them, their subject is the one to whom something is done.
pub const UNDERGOING: &str = "lost:to loses:to lose:to losing:to fell:to reports:to reported:to works:for worked:for \
    belongs:to belonged:to studied:under studying:under trained:under";

/// Pairs of opposite meanings, which the encoder takes for near synonyms.
pub static OPPOSITES: LazyLock<Vec<[FxHashSet<String>; 2]>> = LazyLock::new(|| {
    let pairs = [
        [
            "rise increase grow growth climb jump raise boost expand gain surge soar",
            "fall decrease drop decline shrink reduce reduction cut lower slump plunge dip",
        ],
        [
            "approve accept pass adopt back support endorse agree grant uphold favour favor",
            "reject refuse oppose veto block dismiss deny overturn against",
        ],
        ["allow permit legal", "ban forbid prohibit bar"],
        ["admit confirm acknowledge concede", "deny dispute"],
        ["succeed success successful pass meet", "fail failure miss"],
        ["improve better", "worsen worse deteriorate"],
        ["open reopen", "close shut"],
        ["include", "exclude omit"],
        ["guilty convict", "innocent acquit"],
        ["profit surplus", "lose deficit"],
        ["safe harmless", "dangerous harmful"],
        ["mandatory compulsory require", "optional voluntary"],
        ["present attend", "absent"],
        ["early ahead", "late behind"],
    ];
    pairs.into_iter().map(|pair| pair.map(stems)).collect()
});
