//! The English phrases by which a sentence shows what it does.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Must,
    Shall,
    /// A duty, in words that mean nothing else.
    Required,
    /// A duty or a ban, but only in a text that lays down rules.
    Rule,
    /// A duty, if a law or a contract is its subject.
    Requires,
    Should,
    /// Advice, when someone else is its subject.
    Needs,
    Recommends,
    /// A choice that was made.
    Decided,
    /// The same, when it is a verb and not an adjective.
    Approved,
    /// The same, in a meeting.
    Settles,
    Will,
    Intends,
    Asks,
    /// What follows may not be so.
    Hedges,
    Forecasts,
    Says,
    Finding,
    /// Cause, effect or comparison: what an argument is made of.
    Asserts,
    /// The same, unless the sentence merely tells what happened.
    Explains,
    Failure,
    Insight,
    Simile,
    Like,
    Change,
    /// Growth or decline, which is a change when a period is named.
    Trend,
    Period,
    Formerly,
    Now,
    First,
    Then,
    /// "Second": the next step, or merely the next reason.
    Ordinal,
}

/// In the notation of `Phrasebook::new`.
pub const PHRASES: &[(Cue, &str)] = &[
    (Cue::Must, "must|mustn't"),
    (Cue::Shall, "shall"),
    (
        Cue::Required,
        "is required to|are required to|be required to|is also required to|are also required to|is obliged to|\
         are obliged to|is obligated to|are obligated to|is prohibited|are prohibited|be prohibited|is forbidden|\
         are forbidden|strictly prohibited|is not permitted|are not permitted|is not allowed|are not allowed|\
         no one may|no one is permitted|no person may|neither party may|no party may|is mandatory|are mandatory|\
         is compulsory|has a duty to|have a duty to|has an obligation to|have an obligation to|undertakes to|\
         you agree to|you agree not|agrees not to|is barred from|are barred from|you may not",
    ),
    (
        Cue::Rule,
        "may not|may also not|cannot|may only|is responsible for|are responsible for|is to be|are to be|agrees to|agree to|\
         is required|are required|is due|are due|is payable|are payable|will pay|will not be permitted",
    ),
    (Cue::Requires, "requires|require|mandates|mandated|prohibits|prohibit|forbids|obliges|obligates|directs"),
    (Cue::Needs, "need to|needs to|would do well to"),
    (Cue::Should, "should|shouldn't|ought to|ought not"),
    (
        Cue::Recommends,
        "recommend|recommends|recommended that|we recommended|are recommending|is recommending|is recommended|\
         are recommended|not recommended|strongly recommended|highly recommended|we suggest|i suggest|i'd suggest|\
         i would suggest|we advise|advises that|advises against|is advised to|are advised to|is advisable|is encouraged to|\
         are encouraged to|we encourage|is discouraged|are discouraged|we urge|urges|it is best to|it's best to|\
         it is better to|it's better to|best practice is|good practice to|a good idea to|be a good idea|\
         may wish to|may want to|might want to|may consider|might consider|you need to|you'll want to|\
         our recommendation is|my advice is|is a better strategy|is a better approach|be sure to|works best|work best|\
         is probably unnecessary|is usually unnecessary|it is essential that|it is imperative that|the best way to",
    ),
    (
        Cue::Decided,
        "decided|voted to|voted against|voted for|voted unanimously|voted down|ruled that|ruled against|ruled in|\
         resolved to|resolved that|opted to|opted for|opted not|chose to|chose not|we chose|elected to proceed|\
         was chosen|were chosen|settled on|we agreed|we've agreed|have agreed|has agreed|was agreed|is agreed|\
         it's agreed|board agreed|committee agreed|council agreed|team agreed|members agreed|parties agreed|\
         concurred|did not concur|agreed with our|agreed with the recommend*|made the decision|took the decision|\
         the decision is to|the decision was to|our decision is|motion carried|motion passed|motion carries|\
         motion passes|motion failed|motion fails|motion is carried|motion was carried",
    ),
    (
        Cue::Approved,
        "approved|rejected|vetoed|ratified|overturned|upheld|chose|declined to|postponed|cancelled|canceled",
    ),
    (
        Cue::Settles,
        "let's go with|let's go for|we'll go with|we'll go for|we're going with|we are going with|we will go with|\
         we're going for|we're gonna go with|we're gonna go for|we'll stick|let's stick|we'll keep the|let's keep the|\
         we'll drop|let's drop|we drop the|we're dropping|we'll use|let's use|we'll go ahead|that's settled|\
         it's settled|final decision is|^agreed , we|we all agree",
    ),
    (Cue::Will, "will|i'll|we'll|you'll|he'll|she'll|they'll|is going to|are going to|i'm going to|i'm gonna|i can"),
    (
        Cue::Intends,
        "plans to|plan to|intends to|intend to|expects to|expect to|is expected to|are expected to|agreed to|\
         promised to|promises to|pledged to|pledges to|vowed to|committed to|volunteered to|is scheduled to|\
         are scheduled to|aims to|aim to|was asked to",
    ),
    (Cue::Asks, "can you|could you|would you|will you|please|you have to|you need to|i need you to|i'd like you to"),
    (Cue::Hedges, "if|whether|unless|until|once|when|maybe|perhaps|might|could|would|suppose|not sure|don't know"),
    (Cue::Forecasts, "projected|projects that|projection*|forecast*|predict*|estimat*|could|might|likely"),
    (
        Cue::Says,
        "said|says|told|tells|wrote|writes|added|adds|stated|states|statement|according to|asked|argued|argues|noted|\
         notes|explained|explains|warned|declared|admitted|acknowledged|insisted|recalled|observed|remarked|replied|\
         cried|continued|puts it|put it|in the words of|testified",
    ),
    (
        Cue::Finding,
        "we show|we showed|we have shown|we find|we found|we also found|we have found|we demonstrate|we observe|\
         we observed|we conclude*|we argue|we believe|we verify|we confirm|we estimate|found that|finds that|\
         show that|shows that|showed that|shown that|has been shown|have been shown|suggest that|suggests that|\
         results suggest*|results show*|results indicate*|findings suggest*|data suggest*|research shows|\
         study shows|studies show|evidence suggests|indicate that|indicates that|demonstrates that|demonstrated that|\
         revealed that|reveals that|concluded that|concludes that|argued that|argues that|argue that|have argued|\
         claims that|contends that|estimates that|estimated that|have reported that|previously reported that|\
         analysts said|analysts say|experts say|experts said|researchers say|scientists say|critics say|\
         outperform*|was associated with|were associated with|significantly higher|significantly lower|\
         ^in conclusion|^in summary|^overall ,",
    ),
    (
        Cue::Asserts,
        "leads to|lead to|led to|results in|resulted in|causes|caused|reduces|reduced|increases|improves|improved|\
         prevents|depends on|therefore|consequently|better than|worse than|higher than|lower than|\
         faster than|cheaper than|more likely|less likely|more effective|is essential|\
         is critical|is crucial|is unlikely|is likely|lacks|lack|may not be able|threatens|\
         undermines|performs",
    ),
    (Cue::Explains, "because|as a result|compared to|compared with|cannot"),
    (
        Cue::Failure,
        "a mistake|the mistake|common mistake*|mistakenly|common error*|pitfall*|anti pattern*|antipattern*|went wrong|\
         goes wrong|failed to|failed because|failed when|has failed|have failed|had failed|was a failure|his failure|\
         her failure|their failure|our failure|its failure|the outage|root cause was|root cause of the outage|\
         suffers from|suffered from|weaknesses|shortcoming*|a drawback|main drawback|deficiencies in|a flaw|flawed|\
         backfired|unsuccessful|did not work|didn't work|fell short|falls short|behind schedule|months late|\
         over budget|cost overrun*|we missed|often missed|been unable to|was unable to|were unable to|broke down|\
         can be tempting|it is tempting|it's tempting|red flag|fragile|error prone|unmaintainable|suboptimal|\
         degradation|was inadequate|were inadequate|is inadequate|are inadequate",
    ),
    (
        Cue::Insight,
        "realized that|realised that|we realized|we realised|i realized|i realised|came to realize|came to realise|\
         dawned on|it struck her that|it struck him that|it struck me that|turns out that|as it turns out|turned out that|it turned out|we learned|\
         we learnt|i learned|i learnt|we've learned|we have learned|the lesson|one lesson|key lesson|taught us|\
         taught me|key insight|the insight|main insight|key idea|the trick is|the secret is|the key is|key takeaway|\
         ^surprisingly|is surprisingly|was surprisingly|to our surprise|^interestingly|counterintuitive*|\
         counter intuitive*|paradoxically|in hindsight|in retrospect|discovered that|in our experience|\
         in my experience|the opposite is true",
    ),
    (
        Cue::Simile,
        "akin to|analogous to|by analogy|the analogy|an analogy|a metaphor for|likened|likens|think of it as|\
         think of them as|^think of|can be thought of as|as if it were|as though it were|as if they were|\
         much like a|much like an|just like a|just as a",
    ),
    (Cue::Like, "like a|like an"),
    (
        Cue::Change,
        "used to be|we used to|i used to|they used to|people used to|for the first time since|for the first time in|\
         has since|have since|had since|^since then|has shifted|have shifted|shifted from|has evolved|have evolved|\
         evolved from|evolved into|switched from|migrated from|changed from|transitioned from|was replaced by|\
         were replaced by|been replaced by|been superseded|gave way to|was renamed|on the rise|^until recently|\
         has changed over|have changed over|has changed since|have changed since|has expanded|have expanded|is no longer|are no longer|now consider*",
    ),
    (
        Cue::Trend,
        "increased|decreased|rose|risen|fell|fallen|grew|grown|declined|dropped|doubled|tripled|halved|shrank|shrunk|\
         climbed|soared|plunged|was up|were up|was down|were down|improved|worsened",
    ),
    (
        Cue::Period,
        "over time|since 1*|since 2*|since fiscal|from 19*|from 20*|between 19*|between 20*|in 19*|in 20*|\
         over the past|over the last|in the past|in recent years|last year|a year earlier|year over year|\
         year on year|previous year|last quarter|from fiscal|in fiscal",
    ),
    (
        Cue::Formerly,
        "originally|previously|formerly|initially|at first|in the past|years ago|historically|once a|once the",
    ),
    (Cue::Now, "now|today|nowadays|later|these days"),
    (
        Cue::First,
        "^first|^firstly|~first ,|we first|you first|must first|is first|are first|^start by|^begin by|^to begin|^to start|first step|first stage|first phase|begins with|begins by|begins when|starts with|starts by|starts when",
    ),
    (
        Cue::Then,
        "^then|^next ,|^next we|^next the|^after that|^after this|^afterward*|^once|^after|^subsequently|we then|you then|\
         it then|they then|is then|are then|was then|were then|must then|~then|we next|next step|second step|third step|\
         final step|last step|second stage|third stage|final stage|second phase|third phase|final phase",
    ),
    (Cue::Ordinal, "^second ,|^secondly|^third ,|^thirdly|^fourth ,|^fifth ,|^finally|^lastly|^last ,|we finally"),
];
