//! The cue phrases of other languages: fewer than for English, and only those that seldom mean anything else.

use super::cues::{Cue, Phrases};

pub fn phrases(language: &str) -> Phrases {
    match language {
        "ar" => ARABIC,
        "de" => GERMAN,
        "es" => SPANISH,
        "fr" => FRENCH,
        "it" => ITALIAN,
        "ja" => JAPANESE,
        "ko" => KOREAN,
        "nl" => DUTCH,
        "pl" => POLISH,
        "pt" => PORTUGUESE,
        "ru" => RUSSIAN,
        "uk" => UKRAINIAN,
        "zh" => CHINESE,
        _ => &[],
    }
}

const GERMAN: Phrases = &[
    (
        Cue::Refers,
        "^er|^ihm|^ihn|^sein|^seine*|^dies*|^jene*|^solche*|^das ist|^das war|^das heißt|^das bedeutet|^das gilt|\
         ^dabei|^dazu|^dafür|^damit|^davon|^daran|^darauf|^darin|^dadurch|^dort|^letztere*|^sie ist|^sie war|^sie hat",
    ),
    (Cue::Stands, "^diese studie|^diese arbeit|^dieser bericht|^dieser artikel|^dieser vertrag|^dieses jahr"),
    (Cue::Follows, "^deshalb|^deswegen|^daher|^darum|^somit|^folglich|^denn|^dann|^danach|^stattdessen|^zum beispiel"),
    (Cue::Adds, "^und|^auch|^außerdem|^zudem|^ferner|^ebenso|^darüber hinaus|^schließlich"),
    (Cue::Contrasts, "^allerdings|^jedoch|^dennoch|^trotzdem|^doch|^hingegen|~jedoch|~allerdings"),
    (Cue::But, "^aber|^tatsächlich"),
    (Cue::Refutes, "das gegenteil|^im gegenteil|^in wirklichkeit|^das stimmt nicht|^dies gilt nicht"),
    (Cue::Denies, "widerlegt|ein mythos|ein irrtum|ist falsch|war falsch"),
    (Cue::Belief, "^lange|^jahrelang|^jahrzehntelang|glaubte*|angeblich|galt als|galten als"),
    (Cue::Negates, "nicht|kein*|nie|niemals"),
    (Cue::Proposes, "schlage vor|vorschlag|sollten wir|wir sollten|wir könnten|lasst uns"),
    (Cue::Commits, "wird|werden"),
    (Cue::Decides, "beschlossen|entschieden|geeinigt"),
    (Cue::Drops, "streichen|verzichten|stattdessen|doch nicht|verschieben"),
    (Cue::Revokes, "gestrichen|abgelehnt|abgesagt|aufgehoben|verworfen|zurückgezogen"),
    (Cue::Moves, "beantragt*|^antrag|den antrag|schlug vor|beschlussvorschlag"),
    (
        Cue::Verdict,
        "^der antrag wurde|^der antrag wird|^der antrag ist|^antrag angenommen|^antrag abgelehnt|^einstimmig|^angenommen $|^abgelehnt $",
    ),
    (Cue::Fails, "abgelehnt|vertagt|zurückgezogen|nicht"),
];

const FRENCH: Phrases = &[
    (
        Cue::Refers,
        "^il|^elle|^ils|^elles|^ce|^cet|^cette|^ces|^cela|^ceci|^ça|^c'est|^c'était|^celui|^celle*|^ceux|^son|^sa|^ses|\
         ^leur|^leurs|^un tel|^une telle|^de tels",
    ),
    (
        Cue::Stands,
        "^il y|^il faut|^il existe|^il s'agit|^il semble|^il est possible|^il est important|^il convient|^cet article|\
         ^cette étude|^ce rapport|^ce contrat|^cette année|^cette semaine|^ce matin|^ceux qui",
    ),
    (Cue::Follows, "^donc|^ainsi|^par conséquent|^c'est pourquoi|^car|^puis|^ensuite|^par exemple|^en effet|^sinon"),
    (Cue::Adds, "^et|^aussi|^de plus|^en outre|^par ailleurs|^de même|^enfin"),
    (Cue::Contrasts, "^cependant|^pourtant|^toutefois|^néanmoins|^or|^en revanche|~cependant|~pourtant|~toutefois"),
    (Cue::But, "^mais|^en fait"),
    (Cue::Refutes, "le contraire|l'inverse|^au contraire|^en réalité|^c'est faux|^il n'en est rien"),
    (Cue::Denies, "un mythe|idée reçue|démenti*|réfuté*"),
    (Cue::Belief, "longtemps|^pendant des années|on croyait|on pensait|prétend*"),
    (Cue::Negates, "pas|jamais|aucun*"),
    (Cue::Proposes, "je propose|proposition|on pourrait|nous pourrions|on devrait"),
    (Cue::Decides, "décidé|convenu|adopté*"),
    (Cue::Drops, "on abandonne|on supprime|renonçons|finalement"),
    (Cue::Revokes, "annulé*|abandonné*|rejeté*|retiré*"),
    (Cue::Moves, "propose|proposé|^motion|^résolution"),
    (Cue::Verdict, "^la motion est|^la proposition est|^la résolution est|^cette résolution est|^adopté*|^rejeté*"),
    (Cue::Fails, "rejeté*|retiré*|reporté*|pas"),
];

const SPANISH: Phrases = &[
    (
        Cue::Refers,
        "^él|^ella|^ellos|^ellas|^esto|^eso|^ello|^este|^esta|^estos|^estas|^ese|^esa|^esos|^esas|^su|^sus|^dich*",
    ),
    (Cue::Stands, "^este artículo|^este estudio|^este informe|^este trabajo|^este contrato|^este año|^esta semana"),
    (
        Cue::Follows,
        "^por eso|^por ello|^por tanto|^por lo tanto|^así|^entonces|^luego|^por ejemplo|^es decir|^en cambio",
    ),
    (Cue::Adds, "^y|^también|^además|^asimismo|^por último"),
    (Cue::Contrasts, "^sin embargo|^no obstante|^aun así|, sin embargo"),
    (Cue::But, "^pero|^de hecho"),
    (Cue::Refutes, "lo contrario|^al contrario|^en realidad|^no es cierto|^no es así"),
    (Cue::Denies, "un mito|es falso|desmint*|desmentid*"),
    (Cue::Belief, "^durante años|^durante décadas|se creía|se pensaba|supuestamente"),
    (Cue::Negates, "no|nunca|ningún|ninguna"),
    (Cue::Proposes, "propongo|propuesta|podríamos|deberíamos"),
    (Cue::Decides, "decidido|decidimos|acordado|acordamos|aprobad*"),
    (Cue::Drops, "descartamos|quitamos|eliminamos|en su lugar"),
    (Cue::Revokes, "cancelad*|rechazad*|anulad*|descartad*"),
];

const PORTUGUESE: Phrases = &[
    (
        Cue::Refers,
        "^ele|^ela|^eles|^elas|^isso|^isto|^este|^esta|^estes|^estas|^esse*|^essa*|^seu*|^sua|^suas|^tal|^tais",
    ),
    (Cue::Stands, "^este artigo|^este estudo|^este relatório|^este trabalho|^este contrato|^este ano|^esta semana"),
    (Cue::Follows, "^por isso|^portanto|^assim|^então|^depois ,|^por exemplo|^ou seja|^com isso"),
    (Cue::Adds, "^e|^também|^além disso|^ademais|^por fim"),
    (Cue::Contrasts, "^no entanto|^entretanto|^porém|^contudo|^todavia|, porém|, no entanto|, contudo"),
    (Cue::But, "^mas"),
    (Cue::Refutes, "o contrário|o oposto|^pelo contrário|^na verdade|^na realidade"),
    (Cue::Belief, "^durante anos|^durante décadas|acreditava*|supostamente"),
    (Cue::Negates, "não|nunca|nenhum*"),
];

const ITALIAN: Phrases = &[
    (Cue::Refers, "^lui|^lei|^egli|^essa|^esso|^essi|^esse|^loro|^ciò|^quest*|^tale|^tali"),
    (Cue::Stands, "^questo articolo|^questo studio|^questo lavoro|^questo contratto|^quest'anno"),
    (Cue::Follows, "^quindi|^perciò|^pertanto|^dunque|^così|^poi|^infatti|^ad esempio|^per esempio|^invece"),
    (Cue::Adds, "^e|^anche|^inoltre|^infine"),
    (Cue::Contrasts, "^tuttavia|^però|^eppure|, tuttavia|, però"),
    (Cue::But, "^ma"),
    (Cue::Refutes, "il contrario|^al contrario|^in realtà"),
    (Cue::Belief, "^per anni|^per decenni|si credeva|si pensava"),
    (Cue::Negates, "non|mai|nessun*"),
];

const DUTCH: Phrases = &[
    (Cue::Refers, "^hij|^zij|^ze|^dit|^dat|^deze|^die|^hun|^haar|^daarbij|^daarmee|^hierdoor|^daardoor|^zulke"),
    (Cue::Stands, "^dit artikel|^dit onderzoek|^dit rapport|^deze studie|^dit jaar|^deze week"),
    (Cue::Follows, "^daarom|^dus|^want|^daarna|^bijvoorbeeld"),
    (Cue::Adds, "^en|^ook|^bovendien|^daarnaast|^verder"),
    (Cue::Contrasts, "^toch|^desondanks|~echter"),
    (Cue::But, "^maar"),
    (Cue::Refutes, "het tegendeel|^integendeel|^in werkelijkheid"),
    (Cue::Negates, "niet|geen|nooit"),
];

const POLISH: Phrases = &[
    (Cue::Refers, "^on|^ona|^oni|^one|^to|^ten|^ta|^te|^jego|^jej|^ich|^taki*|^taka"),
    (Cue::Follows, "^dlatego|^zatem|^więc|^potem|^na przykład"),
    (Cue::Adds, "^i|^a|^ponadto|^również|^także|^poza tym"),
    (Cue::Contrasts, "~jednak|^jednakże|^mimo to|^natomiast"),
    (Cue::But, "^ale|^lecz"),
    (Cue::Refutes, "^przeciwnie|^wręcz przeciwnie|^w rzeczywistości"),
    (Cue::Negates, "nie|nigdy"),
];

const RUSSIAN: Phrases = &[
    (
        Cue::Refers,
        "^он|^она|^оно|^они|^его|^её|^ее|^их|^ему|^ей|^им|^это|^этот|^эта|^эти|^этим|^такой|^такая|^такое|^такие|\
         ^данный|^данная|^данное|^там|~этом|~этого|~этой|~этих|~них|~него|~ней",
    ),
    (
        Cue::Stands,
        "~этой статье|~этой работе|~этой работы|~этом году|~этом видео|^данная статья|^данная работа|^эта статья",
    ),
    (Cue::Follows, "^поэтому|^следовательно|^тогда|^затем|^например|^то есть|^так ,|^в частности|^иначе|^отсюда"),
    (
        Cue::Adds,
        "^и|^а|^также|^кроме того|^более того|^помимо этого|^наконец|^во вторых|^в третьих|^далее|^таким образом",
    ),
    (Cue::Contrasts, "^однако|^тем не менее|^впрочем|^несмотря на это|, однако ,"),
    (Cue::But, "^но|^зато"),
    (Cue::Refutes, "обратное|^наоборот|^напротив ,|^на самом деле|^в действительности|это не так"),
    (Cue::Denies, "миф|заблуждение|опроверг*|ошибочн*"),
    (Cue::Belief, "считалось|считали|^долгое время|^годами|принято считать|якобы"),
    (Cue::Negates, "не|нет|никогда"),
    (Cue::Proposes, "предлагаю|предложение|давайте|можно было бы"),
    (Cue::Commits, "будет|будем|будут"),
    (Cue::Decides, "решили|решено|договорились|утвержд*"),
    (Cue::Drops, "отказываемся|убираем|отменяем|переносим|не будет|вместо этого"),
    (Cue::Revokes, "отменен*|отменён|отменили|отклонен*|отклонили|отказались"),
];

const UKRAINIAN: Phrases = &[
    (Cue::Refers, "^він|^вона|^воно|^вони|^його|^її|^їх|^це|^цей|^ця|^ці|^такий|^така|^такі|~цьому|~цього"),
    (Cue::Follows, "^тому|^отже|^тоді|^потім|^наприклад|^тобто"),
    (Cue::Adds, "^і|^а|^також|^крім того"),
    (Cue::Contrasts, "^однак|^проте|^втім"),
    (Cue::But, "^але"),
    (Cue::Refutes, "^навпаки|^насправді"),
    (Cue::Negates, "не|ні|ніколи"),
];

const CHINESE: Phrases = &[
    (Cue::Refers, "^他|^她|^它|^这|^這|^那些|^那个|^那样|^此|^该|^該|^其中|^上述|^前者|^后者|^对此"),
    (Cue::Stands, "^这篇|^此外"),
    (Cue::Follows, "^因此|^因而|^于是|^於是|^所以|^例如|^比如|^也就是说|^否则|^随后"),
    (Cue::Adds, "^而且|^并且|^另外|^此外|^同时|^同時|^还有|^其次|^然后"),
    (Cue::Contrasts, "^然而|^不过|^不過|^尽管如此"),
    (Cue::But, "^但|^可是|^其实"),
    (Cue::Refutes, "恰恰相反|正好相反|^相反|并非如此|並非如此"),
    (Cue::Denies, "误区|谣言|是错误的|辟谣"),
    (Cue::Belief, "长期以来|多年来|一直认为|曾认为|普遍认为|据称|很多人认为|以为"),
    (Cue::Negates, "不|没|沒|未|并非"),
    (Cue::Proposes, "我建议|提议|要不要|不如"),
    (Cue::Decides, "我们决定|最终决定|就这么定|一致同意"),
    (Cue::Revokes, "决定取消|决定放弃|被否决|撤回|不再采用"),
];

const JAPANESE: Phrases = &[
    (Cue::Refers, "^彼|^これ|^それ|^あれ|^この|^その|^こう|^そう|^そこ|^同社|^同氏|^前者|^後者"),
    (Cue::Stands, "^この論文|^この記事|^この研究|^これまで|^これから|^それぞれ"),
    (Cue::Follows, "^したがって|^従って|^だから|^よって|^つまり|^例えば|^たとえば|^すると|^一方"),
    (Cue::Adds, "^また|^さらに|^そして|^なお|^しかも"),
    (Cue::Contrasts, "^しかし|^ところが|^だが|^けれども"),
    (Cue::But, "^でも|^実は"),
    (Cue::Refutes, "^ただし|^但し|^実際には|^逆に|正反対"),
    (Cue::Belief, "と考えられてきた|と信じられ|と言われてきた|長年"),
    (Cue::Negates, "ない|ません|なかった"),
];

const KOREAN: Phrases = &[
    (Cue::Refers, "^그는|^그녀*|^그들*|^이는|^이것*|^그것*|^이러한|^이런|^그런|^이를|^이에"),
    (Cue::Follows, "^따라서|^그래서|^그러므로|^즉|^예를 들어"),
    (Cue::Adds, "^또한|^그리고|^게다가|^또"),
    (Cue::Contrasts, "^그러나|^하지만|^그렇지만|^다만"),
];

const ARABIC: Phrases = &[
    (Cue::Refers, "^هو|^هي|^هم|^وهو|^وهي|^هذا|^هذه|^وهذا|^وهذه|^ذلك|^تلك|^هؤلاء|^وأضاف|^وأضافت"),
    (Cue::Follows, "^لذلك|^ولذلك|^لذا|^وبالتالي|^ثم|^على سبيل المثال"),
    (Cue::Adds, "^كما|^أيضا|^كذلك|^بالإضافة إلى ذلك"),
    (Cue::Contrasts, "^ومع ذلك|^مع ذلك|^غير أن|^إلا أن|^بيد أن"),
    (Cue::But, "^لكن*|^ولكن*"),
    (Cue::Negates, "لا|لم|لن|ليس"),
];
