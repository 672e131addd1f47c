//! The stock phrases by which an author marks what matters, and what does not.

use crate::document::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// Says what the text sets out to do.
    Aim,
    Finding,
    Conclusion,
    Recommendation,
    /// "Should": a recommendation, where a heading has announced some.
    Advice,
    /// Says that something rose or fell.
    Change,
    /// Says how the work was done.
    Method,
    /// Fixes the sense of a term, as a contract does.
    Definition,
    /// Grants a right or lays down a duty.
    Obligation,
    /// "This agreement": the text calls itself a contract.
    Contract,
    /// The main terms of one.
    Grant,
    Payment,
    Termination,
    Liability,
    /// Opens an appendix, whether or not it was set as a heading.
    Appendix,
    /// Points at a figure, a table or another part of the text.
    Pointer,
    Citation,
    Example,
    /// Thanks, greetings, and a publisher's appeals.
    Courtesy,
    /// Acknowledges help or claims rights, in words that mean nothing else.
    Credit,
    /// "I" and "you".
    Personal,
    /// Stands for something that is named elsewhere.
    Pronoun,
    /// A word of talk that carries nothing.
    Filler,
    /// An article or preposition: the frame of a sentence that names things.
    Link,
    SummaryHeading,
    ClosingHeading,
    ReferencesHeading,
    StepHeading,
    /// Heads background, method or an appendix.
    AsideHeading,
    BackMatterHeading,
}

pub const CUE_COUNT: usize = Cue::BackMatterHeading as usize + 1;

type Phrases = &'static [(Cue, &'static str)];

/// A language without a list is ranked by the other evidence alone.
pub fn phrases(language: Language) -> Phrases {
    match language.code() {
        "de" => GERMAN,
        "en" => ENGLISH,
        "es" => SPANISH,
        "fr" => FRENCH,
        "ru" => RUSSIAN,
        "zh" => CHINESE,
        _ => &[],
    }
}

const ENGLISH: Phrases = &[
    (
        Cue::Aim,
        "this paper|this study|this work|this article|this review|this letter|this research|this note|this essay|\
         this post|this guide|this contribution|present paper|present study|present work|current study|our study|\
         here we|here , we|aim of|aims of|aim was|aim is|aimed to|purpose of this|purpose of the|objective of|\
         objective was|objectives were|goal of this|our goal|we report|we present|we propose|we describe|we introduce|\
         we investigate*|we study|we examine|we develop*|report examines|report describes|you asked",
    ),
    (
        Cue::Finding,
        "we show|we showed|we have shown|we find|we found|we have found|we demonstrate*|we observe*|results show*|\
         results suggest*|results indicate*|results demonstrate*|results reveal*|results support*|results confirm*|\
         findings show*|findings suggest*|findings indicate*|data show*|data suggest*|data indicate*|analysis show*|\
         analysis reveal*|study show*|study found|study suggests|study demonstrate*|study reveal*|researchers found|\
         review found|audit found|investigation found|significantly|outperform*|root cause|main finding*|key finding*",
    ),
    (
        Cue::Conclusion,
        "in conclusion|in summary|^in short|^in sum|to conclude|to summarize|to summarise|to sum up|we conclude*|\
         ^overall|^taken together|bottom line|key takeaway*|^tl dr|to recap",
    ),
    (
        Cue::Recommendation,
        "we recommend|we are recommending|we also recommend|we therefore recommend|we strongly recommend|\
         recommends that|is recommending|our recommendation is|^recommendation|we urge|we advise|i recommend",
    ),
    (
        Cue::Method,
        "was performed|were performed|was used|were used|was obtained|were obtained|was measured|were measured|\
         was collected|were collected|was calculated|were calculated|was carried out|were carried out|was conducted|\
         were conducted|was analy*|were analy*|approved by the|we interviewed|we reviewed|we used|we conducted|\
         we analy*|we obtained|we visited|we surveyed|we collected|we also reviewed|we also interviewed|methodology|\
         we examined|we assessed|we selected|we spoke with|we met with|^to assess|^to determine|^to do so|draft of this",
    ),
    (
        Cue::Obligation,
        "hereby|agrees to|shall pay|must pay|be liable|shall terminate|may terminate|in no event|you must|shall not|\
         you may not|provided that you|is entitled to|are entitled to",
    ),
    (Cue::Contract, "this agreement|this contract|this license|this licence|this lease|these terms"),
    (
        Cue::Grant,
        "hereby grant*|grants you|grants to|is hereby granted|hereby lease*|agrees to provide|agrees to sell|\
         shall provide|will provide|you may copy|you may reproduce|you may convey|you may use|you may distribute",
    ),
    (Cue::Payment, "shall pay|must pay|will pay|agrees to pay|agree to pay|is payable|are payable|is due"),
    (Cue::Termination, "terminate|terminates|may cancel|shall expire|expires"),
    (
        Cue::Liability,
        "be liable|is not liable|are not liable|liability is limited|no warranty|without warrant*|as is basis",
    ),
    (Cue::ReferencesHeading, "references|bibliography"),
    (Cue::StepHeading, "^step"),
    (Cue::Appendix, "^appendix|^annex|^exhibit a"),
    (
        Cue::Definition,
        "shall mean|shall have the meaning|has the meaning|have the meanings|^for the purposes of this|^for purposes of this",
    ),
    (Cue::Pointer, "fig|figs|figure|figures|table|tables|section|sec|appendix|eq|eqs|equation|chapter|see below"),
    (Cue::Advice, "should|must|ought to|needs to|need to"),
    (
        Cue::Change,
        "rose|risen|fell|fallen|dropped|grew|increased|decreased|reduced|declined|improved|doubled|halved|cut the|\
         higher than|lower than|compared with|compared to|associated with",
    ),
    (Cue::Pronoun, "it|it's|its|they|them|their|he|him|his|she|her|these|those|there|that's|one|ones"),
    (Cue::Citation, "et al|ibid|cf"),
    (Cue::Example, "for example|for instance|e g|such as"),
    (
        Cue::Courtesy,
        "thank you|to thank the|^thanks|thanks ,|thanks for|welcome to|good morning|good afternoon|click here|subscribe to our|\
         our newsletter|sign up for|follow us|contact us",
    ),
    (
        Cue::Credit,
        "^we thank|^we also thank|^we would like to thank|^we wish to thank|authors thank|authors would like to thank|\
         ^we are grateful|^we gratefully|work was supported|work is supported|research was supported|study was funded|\
         all rights reserved|contributed to this report|no conflict of interest|no conflicts of interest|\
         no competing interests",
    ),
    (Cue::Personal, "i|i'm|i've|i'll|i'd|me|my|you|you're|you've|you'll|your"),
    (
        Cue::Filler,
        "um|uh|er|erm|yeah|yep|yes|okay|ok|oh|ah|mm|hmm|huh|like|well|just|mean|know|think|guess|gonna|wanna|something|\
         anything|thing|things|stuff|really|actually|basically|maybe|kind|kinda|sort|get|got|go|going|right|alright|\
         want|see|say|bit|lot|good|great|fine|sure|cool|nice|sorry|exactly|pretty|lol|hi|hey|hello|bye|let's",
    ),
    (Cue::Link, "the|a|an|of|and|to|in|for|on|as|by|with|from|was|were"),
    (
        Cue::SummaryHeading,
        "summary|abstract|in brief|highlights|overview|key points|key findings|main findings|takeaways|tl dr|\
         at a glance|decisions",
    ),
    (Cue::ClosingHeading, "conclu*|recommendation*|findings|next steps|action items"),
    (Cue::AsideHeading, "background|method*|related work|setup|^how we|scope|appendix|definitions|glossary|comments"),
    (
        Cue::BackMatterHeading,
        "acknowledg*|^about the author*|^authors|further reading|^see also|^external links|^trademarks|^disclaimer|\
         conflict of interest|conflicts of interest|competing interests|^related articles|^related stories",
    ),
];

const RUSSIAN: Phrases = &[
    (
        Cue::Aim,
        "данной работ*|настоящей работ*|этой работ*|данной стать*|настоящей стать*|этой стать*|данного исследования|\
         настоящего исследования|данном исследовании|в статье|в работе|цель|целью|предлага*|предложен*|рассматрива*|\
         рассмотрен*",
    ),
    (Cue::Finding, "показал*|показан*|установлен*|выявлен*|доказан*|позволя*|позволил*|результат*"),
    (Cue::Conclusion, "таким образом|вывод*|^итак|в заключени*|подводя итог*"),
    (Cue::Recommendation, "рекомендуем|рекомендуется"),
    (Cue::Pointer, "рис|рисун*|табл*|см"),
    (Cue::Example, "например"),
    (Cue::Courtesy, "благодар*|спасибо|при поддержке|при финансовой поддержке"),
    (Cue::Personal, "я|меня|мне|ты|вы|вам|вас"),
    (Cue::Filler, "ну|вот|ага|угу|да|ладно|типа|короче|просто"),
    (Cue::Link, "и|в|на|с|для|по"),
    (Cue::SummaryHeading, "аннотация|резюме|кратко"),
    (Cue::ClosingHeading, "заключение|выводы|рекомендации"),
    (Cue::AsideHeading, "метод*|приложение"),
    (Cue::BackMatterHeading, "благодарности"),
];

const CHINESE: Phrases = &[
    (Cue::Aim, "本文|本研究|本报告|旨在"),
    (Cue::Finding, "结果表明|研究发现|结果显示|研究表明"),
    (Cue::Conclusion, "总之|总结|总的来说|综上"),
    (Cue::Recommendation, "我们建议"),
    (Cue::Pointer, "如图|如表|见图|见表"),
    (Cue::Example, "比如|例如|举个"),
    (Cue::Courtesy, "谢谢|感谢|欢迎|大家好"),
    (Cue::Personal, "我|你|您"),
    (Cue::Filler, "就是|这个|那个|然后|的话|其实|觉得|什么|东西|呢|啊|吧|嗯"),
    (Cue::SummaryHeading, "摘要|概要|要点"),
    (Cue::ClosingHeading, "结论|总结|建议"),
    (Cue::AsideHeading, "背景|方法|附录"),
    (Cue::BackMatterHeading, "致谢"),
];

const GERMAN: Phrases = &[
    (
        Cue::Aim,
        "diese arbeit|dieser arbeit|diese studie|dieser studie|dieser beitrag|diesem beitrag|ziel dieser|ziel ist",
    ),
    (Cue::Finding, "ergebnisse zeigen|zeigt sich|zeigte sich|wir zeigen|ergab*"),
    (Cue::Conclusion, "zusammenfassend|^insgesamt|^fazit"),
    (Cue::Recommendation, "wir empfehlen|empfiehlt"),
    (Cue::Pointer, "abb|abbildung|tabelle|siehe"),
    (Cue::Example, "zum beispiel|z b|beispielsweise"),
    (Cue::Courtesy, "danke|danken|vielen dank"),
    (Cue::Personal, "ich|mir|mich|du|dir|dich"),
    (Cue::Filler, "äh|ähm|ja|halt|genau|okay|irgendwie"),
    (Cue::SummaryHeading, "zusammenfassung|kurzfassung|überblick"),
    (Cue::ClosingHeading, "fazit|schlussfolgerung*|empfehlung*"),
    (Cue::AsideHeading, "hintergrund|method*|anhang"),
    (Cue::BackMatterHeading, "danksagung"),
];

const FRENCH: Phrases = &[
    (Cue::Aim, "cet article|cette étude|ce travail|l'objectif de|nous proposons|nous présentons"),
    (Cue::Finding, "résultats montrent|résultats indiquent|nous montrons|il ressort"),
    (Cue::Conclusion, "en conclusion|en résumé|pour conclure|^en somme"),
    (Cue::Recommendation, "nous recommandons|recommande"),
    (Cue::Pointer, "fig|figure|tableau|annexe"),
    (Cue::Example, "par exemple"),
    (Cue::Courtesy, "merci|remerci*"),
    (Cue::Personal, "je|j'ai|moi|tu|toi|vous"),
    (Cue::Filler, "euh|ben|bah|ouais|oui|voilà|truc|d'accord"),
    (Cue::SummaryHeading, "résumé|synthèse|en bref"),
    (Cue::ClosingHeading, "conclusion*|recommandation*"),
    (Cue::AsideHeading, "contexte|méthod*|annexe*"),
    (Cue::BackMatterHeading, "remerciements"),
];

const SPANISH: Phrases = &[
    (Cue::Aim, "este artículo|este estudio|este trabajo|presente trabajo|el objetivo de|proponemos|presentamos"),
    (Cue::Finding, "resultados muestran|resultados indican|se encontró|encontramos que"),
    (Cue::Conclusion, "en conclusión|en resumen|se concluye|concluimos"),
    (Cue::Recommendation, "recomendamos|se recomienda"),
    (Cue::Pointer, "fig|figura|tabla|anexo|véase"),
    (Cue::Example, "por ejemplo"),
    (Cue::Courtesy, "muchas gracias|agradec*"),
    (Cue::Personal, "yo|me|mi|tú|te|usted"),
    (Cue::Filler, "eh|bueno|pues|vale|sí|claro"),
    (Cue::SummaryHeading, "resumen|síntesis"),
    (Cue::ClosingHeading, "conclusi*|recomendaciones"),
    (Cue::AsideHeading, "antecedentes|métod*|metodología|anexo*"),
    (Cue::BackMatterHeading, "agradecimientos"),
];
