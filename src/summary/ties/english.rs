//! The cue phrases of English.

use super::cues::{Cue, Phrases};

/// In speech these open a sentence without tying it to another.
pub const HESITATIONS: &[&str] = &[
    ",", "um", "uh", "er", "erm", "mm", "hmm", "oh", "ah", "so", "and", "well", "yeah", "okay", "ok", "alright", "now",
];

pub const PHRASES: Phrases = &[
    (
        Cue::Refers,
        "^he|^she|^they|^his|^her|^their|^its|^he'*|^she'*|^they'*|^that|^that'*|^those|^such|^this|^these|^both of|\
         ^both are|^both were|^both have|^neither of|^each of them|^the latter|^the former is|^the former was|^the same|\
         ^the other|^the others|^the rest|^others|^another|^here is why|^doing so|^to do so|^in doing so|^if so|^if not|\
         ^which|~this|~these|~of those|~of them|~of such|~in such|~for such|~after that|~at that|~by that|~for that|\
         ~in that|~by then|~since then|~until then|, he said|, she said|, he added|, she added|, he says|, she says|\
         , he told|, she told|, they said|, he wrote|, she wrote|said he ,|said she ,",
    ),
    (Cue::Person, "^he|^she|^his|^her|^he'*|^she'*|, he said|, she said|, he added|, she added|, he told|, she told"),
    (Cue::RefersUnlessNamed, "~, he|~, she|~, they|~, his|~, her|~, their|~he was|~she was|~he had|~she had"),
    (
        Cue::Stands,
        "~this paper*|~this study|~this report*|~this article|~this work|~this review|~this chapter|~this book|\
         ~this document|~this guide|~this post|~this page|~this talk|~this video|~this letter|~this essay|~this thesis|\
         ~this research|~this survey|~this trial|~this testimony|~this manual|~this handbook|~this tutorial|\
         ~this agreement|~this contract|~this license|~this licence|~this lease|~this policy|~this act|~this meeting|\
         ~this publication|~this presentation|~this session|~this project|~this year*|~this month*|~this week*|\
         ~this morning|~this afternoon|~this evening|~this summer|~this winter|~this spring|~this autumn|~this season|\
         ~this country|~these days|~these terms|^those who|^those with|^those having|^as a result of|^as a consequence of|\
         ^thus far|^so far|^those of you|^he who|^such as",
    ),
    (
        Cue::Recalls,
        "^the group said|^the group has|^the group is|^the company|^the firm|^the pair|^the couple|^the man|^the woman|\
         ^the suspect|^the move|^the deal|^the incident|^the attack|^the announcement|^the comments|^the ruling",
    ),
    (Cue::It, "^it|^it'*"),
    (
        Cue::Impersonal,
        "~important|~possible|~impossible|~necessary|~essential|~vital|~crucial|~clear|~unclear|~evident|~obvious|\
         ~likely|~unlikely|~easy|~hard to|~difficult|~worth|~time to|~time for|~known|~estimated that|~believed|\
         ~thought|~said that|~reported that|~shown|~found that|~suggested|~assumed|~expected that|~recommended|\
         ~noted|~concluded|~agreed|~decided|~resolved|~interesting|~true that|~a truth|~best to|~better to|\
         ~a good idea|~common|~useful to|~seems that|~appears that|~turns out|~turned out|~follows that|~takes|\
         ~remains to|~not until",
    ),
    (
        Cue::Follows,
        "^we agree ,|^we disagree|^therefore|^thus|^hence|^consequently|^accordingly|^as a result|^as a consequence|^as such|^so ,|^then|\
         ^for example|^for instance|^specifically|^in particular|^in other words|^that is|^namely|^otherwise|\
         ^instead ,|^rather ,|^in turn|^or|^nor|^because of that|^alternatively|^conversely|^in contrast ,|\
         ^by contrast|^on the other hand|^afterwards|^afterward|^thereafter|~, for example|~, for instance|\
         ~, therefore|~, in turn|~, by contrast|~, on the other hand",
    ),
    (
        Cue::Adds,
        "^and|^also|^so|^moreover|^furthermore|^further ,|^in addition ,|^additionally|^besides ,|^similarly|^likewise|\
         ^meanwhile|^indeed|^in fact|^again|^second ,|^secondly|^third ,|^thirdly|^fourth ,|^fifth ,|^finally|^lastly|\
         ^next ,|^later ,|^plus|^what's more|^at the same time",
    ),
    (
        Cue::Contrasts,
        "^however|^yet|^nevertheless|^nonetheless|^even so|^still ,|^that said|^despite this|^despite that|\
         ^despite these|^unfortunately|^alas|, however|, though ,|, nevertheless",
    ),
    (Cue::But, "^but|^instead ,|^actually|^in practice|^in fact"),
    (
        Cue::Refutes,
        "the opposite is|the opposite was|the reverse is|shows the opposite|show the opposite|showed the opposite|\
         found the opposite|suggests the opposite|suggest the opposite|just the opposite|exactly the opposite|\
         quite the opposite|the exact opposite|^on the contrary|^in reality|^in truth|^the truth is|^the reality is|\
         shows otherwise|show otherwise|showed otherwise|suggests otherwise|suggest otherwise|says otherwise|\
         proved otherwise|~not true|~isn't true|~wasn't true|~not the case|~isn't the case|^not so|^wrong|^false ,|\
         ^fact|^reality|^correction|^except|^provided ,|^provided that|^the exception|^the only exception|\
         ^notwithstanding the foregoing|^notwithstanding the above|^this does not apply|^this doesn't apply|\
         ^this applies only|^this only applies|^that does not apply|^it does not ,|^it did not ,|^that changed|\
         it does not $|it doesn't $|it did not $|it didn't $|it is not $|it isn't $|it was not $|\
         it wasn't $|they do not $|they don't $|they did not $|they didn't $|they are not $|they aren't $|^or so|\
         ^at least , that|^that , at least|so the story goes|^that is the theory|^that's the theory|^that was the plan|\
         ^this excludes|^that excludes|^it excludes|^this does not cover|^this does not include|^not any more|^not anymore|\
         ^only when|^only if|^only after|^only with|^but only|^not until|^not unless|^not if|^not while|^not before",
    ),
    (
        Cue::Denies,
        "a myth|misconception|is false|was false|are false|were false|untrue|is wrong|was wrong|are wrong|were wrong|\
         be wrong|be false|proved wrong|proved false|mistaken|unfounded|baseless|a hoax|debunk*|disprov*|refuted|\
         discredited|retracted|overturned|reversed|backfired|no evidence|no connection|excludes|does not include|\
         no such|no link|never happened|denied|denies|\
         deny the|acquitted|does not apply|do not apply|shall not apply|does not cover|does not extend|not covered|\
         applies only|apply only|is void|the opposite",
    ),
    (
        Cue::Belief,
        "^myth|^claim|^or so|^at least , that|so the story goes|according to legend|\
         ^for years|^for decades|^for centuries|^for generations|^for a long time|^until recently|\
         ^at first|at first $|initially|^originally|we said that|previously said|was suspected|^traditionally|^historically|^in theory|^on paper|long thought|long believed|\
         long held|long been|once thought|once believed|was thought|were thought|is thought|was believed|is believed|\
         widely believed|widely held|widely assumed|commonly believed|often said|often assumed|was assumed|\
         people believe|people think|people assume|many believe|many think|many assume|some believe|some say|\
         you might think|you may think|you may have heard|one might|conventional wisdom|common belief|popular belief|\
         were told|been told|were advised|doctors advised|doctors told|used to think|used to believe|supposed to|\
         supposedly|rumour*|rumor*|claimed that|claimed it|claimed to|claimed he|claimed she|\
         claims that|alleg*|accused|early reports|initial reports|early studies|\
         we expected|we hypothesi*|had expected|had hoped|had planned|was expected",
    ),
    (
        Cue::Update,
        "now know|now show*|now suggest*|now say*|now recommend*|now advise*|new research|newer research|new evidence|\
         new study|new studies|recent research|recent studies|recent evidence|later studies|later research|\
         later found|later showed|has since|have since|tests showed|~showed that it|~confirmed that it|found no|turns out|turned out|actually|in fact|no longer",
    ),
    (
        Cue::Negates,
        "not|no|never|none|neither|nor|cannot|without|failed|fails|lack*|don't|doesn't|didn't|isn't|aren't|\
                    wasn't|weren't|won't|wouldn't|can't|couldn't|hasn't|haven't|hadn't|shouldn't",
    ),
    (
        Cue::Proposes,
        "i propose|we propose to|proposed|proposal|i suggest|i'd suggest|i would suggest|suggested|i recommend|i move|\
         moved that|the question is that|how about|what about|what if we|why don't we|why not|shall we|should we|\
         could we|can we|we could|we should|we might|we ought|we can|i'd like to|i would like to|i'd go|i would go|\
         i vote|i'd prefer|let's|let us|my idea|the idea is|the plan is|plans to|planned to",
    ),
    (Cue::Commits, "will|we'll|it'll|i'll|shall|going to|gonna|should have|should be|must|is set for|is scheduled"),
    (
        Cue::Decides,
        "decided|^decision|the decision is|our decision is|final decision|final answer|we agreed|we've agreed|\
         have agreed|we all agree|we agree to|we agree on|is agreed|was agreed|it's agreed|are agreed|not agreed|therefore agreed|\
         ^agreed|settled|approved|is carried|motion carries|motion passes|is passed|is adopted|voted to|resolved to|\
         let's go with|let's go for|we'll go with|we'll go for|we go with|we go for|we're going with|we are going with|\
         we're going for|we will go with|gonna go with|gonna go for|we'll stick|we stick|let's stick|we chose|\
         we'll keep|we keep the|let's keep|we'll use|we will use|it is then|go ahead with|is confirmed",
    ),
    (
        Cue::Drops,
        "we drop|we'll drop|will drop|let's drop|to drop the|drop it|drop that|^drop|dropping the|we dropped|\
         is dropped|are dropped|scrap|scrapping|ditch*|get rid of|getting rid of|got rid of|leave out|leave it out|\
         leaving out|take out the|we cut|let's cut|we're cutting|we lose the|we skip|let's skip|we remove|\
         let's remove|do without|go without|forget the|forget about the|is off $|is off ,|is out $|\
         has to go|have to go ,|is out ,|won't have|\
         will not have|there won't be|will be no|won't use|will not use|not going to have|not gonna have|not going to use|\
         not gonna use|not doing|can't afford|cannot afford|instead|after all|change of plan*|scratch that|\
         on second thought*|changed my mind|changed our mind*|switch to|switching to|we switch|\
         let's move the|we'll move the|moving the|moved to|moves to|we push the|we'll push the|let's push the|pushing the|pushed to|pushed back|\
         slips to|postpon*|cancel|cancelling|canceling|withdraw|not agreed|motion fails|is defeated|is lost|no longer|^correction",
    ),
    (
        Cue::Revokes,
        "overturned|overruled|reversed|rescinded|revoked|repealed|withdrawn|withdrew|cancelled|canceled|called off|\
         scrapped|abandoned|shelved|rejected|voted down|voted against|decided against|decided not|postponed|\
         rescheduled|superseded|dropped the|been dropped|was dropped",
    ),
    (
        Cue::Date,
        "monday|tuesday|wednesday|thursday|friday|saturday|sunday|january|february|march|april|in may|june|july|august|\
         september|october|november|december",
    ),
    (
        Cue::Hedges,
        "if|when|until|whether|maybe|perhaps|might|could|unless|suppose|not sure|don't know|not decided|haven't decided|\
         not yet|be decided|be agreed|be approved|instead of",
    ),
    (
        Cue::Agrees,
        "^agreed|^i agree|^sounds good|^that works|^works for me|^good idea|^great idea|^let's do it|^let's do that|\
         ^approved|^seconded|^yes , let's|^fine by me|^deal|^go ahead",
    ),
    (
        Cue::Objects,
        "^no ,|^nope|^no way|^no we|^no that|^i disagree|^i don't think|^i'd rather not|^i'm against|^we can't|\
         ^we cannot|^let's not|~won't work|~wouldn't work|~too expensive|~too risky|~bad idea|~not possible|\
         ~out of the question",
    ),
    (
        Cue::Aside,
        "^figure|^fig|^table|^appendix|^see|^the following table|^the following figure|^the table below|next slide|\
         on slide|^all those in favo*|^all in favo*|^all those against|^any abstentions|do you wish to|show of hands|\
         the question is that|^for the record|i call on|take the floor|you're on mute|can you hear me|share my screen|\
         ^hi|^hello|^welcome|^good morning|^good afternoon|^thank you|^thanks|we'll move on|let's move on",
    ),
    (Cue::GivesReason, "because|since|too|costs|cost|expensive|cheaper|faster|slower|risk*|budget|the problem|results"),
    (
        Cue::Moves,
        "moved that|moved to|moved for|moved the|moved an|moved a|^motion|^resolution|^proposal|a motion|motion to|\
         motion that|motion by|motion was made|proposed|proposal to|proposal that|proposal for|suggested|recommended|\
         requested|request to|request for|asked for|asked that|applied for|applied to|application for|application to",
    ),
    (Cue::Seconds, "seconded|^seconder|^moved by|^proposed by|^mover|^proposer"),
    (
        Cue::Verdict,
        "^carried $|^carried ,|^carried by|^carried with|^carried nem|^defeated $|^defeated ,|^lost $|^lost ,|\
         ^passed $|^passed ,|^failed $|^approved $|^approved ,|^approved with|^approved as|^approved subject|\
         ^agreed $|^agreed ,|^adopted $|^rejected $|^rejected ,|^refused $|^declined $|^denied $|^withdrawn $|^withdrawn by|\
         ^deferred $|^deferred ,|^deferred to|^deferred until|^deferred pending|^tabled $|^tabled until|^tabled ,|\
         ^postponed $|^postponed to|^postponed until|^not carried|\
         ^not approved|^not agreed|^not seconded|^no seconder|was no seconder|^all in favo*|^all agreed|^unanimously|\
         ~carried unanimously|~passed unanimously|~approved unanimously|~agreed unanimously|\
         ^result carried|^result lost|^result defeated|^result passed|^result failed|^outcome approved|\
         ^outcome rejected|^decision approved|^decision rejected|^decision refused|^decision deferred|\
         motion carrie*|motion pass*|motion fail*|motion defeated|motion lost|motion approved|motion adopted|\
         motion denied|motion rejected|motion withdrawn|motion tabled|motion died|motion fell|motion did not|\
         motion was carried|motion was passed|motion was defeated|motion was lost|motion was approved|\
         motion was adopted|motion was denied|motion was rejected|motion was withdrawn|motion was tabled|\
         motion was deferred|motion was not|amendment carried|amendment failed|amendment defeated|amendment lost|\
         amendment was carried|amendment was defeated|amendment was lost|amendment was withdrawn|\
         the proposal was rejected|the proposal was approved|the proposal was defeated|the proposal was deferred|\
         the proposal was withdrawn|the proposal was not|the request was refused|the request was denied|\
         the vote failed|^this was agreed|^this was approved|^this was rejected|^this was carried|^this was deferred|\
         ^this was defeated",
    ),
    (
        Cue::Fails,
        "defeated|lost|fail*|rejected|refused|declined|denied|withdrawn|deferred|tabled|postponed|died|fell|not|no seconder",
    ),
    (
        Cue::Undoes,
        "been moved|was moved|is now on|is now at|been changed|rescheduled|postponed|put back|brought forward|cancelled|\
         canceled|called off|withdrawn|ruled out|ruled this out|ruled it out|ruled that out|unrelated|was incorrect|\
         is incorrect|was a mistake|was an error|a false alarm|a red herring|not the cause|nothing to do with",
    ),
    (
        Cue::Disowns,
        "an earlier version|a previous version|misidentified|misstated|misspelled|~incorrectly|~wrongly|~mistakenly|\
         ~falsely|~erroneously|false claim*|rumour*|rumor*",
    ),
    (
        Cue::Replies,
        "^yes|^no $|^no ,|^only|^not|^never $|^sometimes|^usually $|^usually ,|^maybe|^absolutely|^of course|^it depends",
    ),
    (
        Cue::Limits,
        "not apply|doesn't apply|don't apply|not extend|not cover|not include|not hold|not permitted|not allowed|\
         not available|not valid|no longer|subject to|applies only|apply only|only applies|only apply|only if|unless|\
         except|excludes|notwithstanding|ends after|ends when|expires|lapses|is void|is waived|ruled out|^none of",
    ),
    (Cue::Resumes, "^this|^these|^that|^such|, this|, these|the preceding|the previous sentence|the foregoing"),
    (
        Cue::Surveys,
        "~the foregoing|^the above|^none of the above|^none of this|^none of these|^notwithstanding the above|\
         ^this section|^this clause|^this paragraph|^this provision|^these rules|^these restrictions|^these limits",
    ),
    (
        Cue::Reverses,
        "myth|myths|misconception*|^false|^wrong|^incorrect|fallacies|rumours|rumors|don'ts|donts|mistakes|\
         avoid $|^avoid|avoid the following|avoid these|\
         anti pattern*|antipattern*|bad practice*|prohibit*|forbidden|banned|unacceptable|contraindicat*|exclusions|\
         ^excluded|^exceptions $|out of scope|non goals|unsupported|deprecat*|obsolete|removed $|^removed|^removals|\
         ^dropped|stopped $|^stopped|^ceased|discontinued|withdrawn|cancelled|canceled|rejected|superseded|^fixed $|^fixes $|\
         ^bug fixes|^bugs fixed|^fixed issues|^resolved issues|^planned|^unreleased|^coming soon|^roadmap|^wish list|\
         ^wishlist|^to do $|^todo|alternatives considered|^allergies",
    ),
    (
        Cue::Affirms,
        "^fact|^facts|and fact*|or fact*|vs fact*|versus fact*|truth*|reality|realities|dos and|do's|true or|or not|\
         if not|not forget|don't forget|never forget|not hesitate|don't hesitate|not limited to|without limitation",
    ),
    (
        Cue::Bans,
        "not $|not to $|never $|never to $|cannot $|don't $|can't $|mustn't $|shouldn't $|not , without|not without|\
         not , under|not , at any|not to do|not do the following|not do any of|never do|^don'ts|^donts|avoid $|\
         avoid the following|avoid these|refrain from|prohibited|forbidden|banned|not allowed|not permitted|\
         rejected|anti pattern*|antipattern*|bad practice*",
    ),
];

/// Words of talk that name no matter under discussion.
pub const EMPTY_WORDS: &str = "actually agree anyway back basically best better bit call case change choice come course \
    decide decision definitely done else even everyone fine first get give go going good got great guess idea keep kind \
    know last later leave like little look lot make maybe mean meeting much need new next one option part people plan \
    point pretty probably put quite rather really right said say see something sort start still stuff sure take talk \
    team thank thing think time today try two use used using want way well whole work \
    problem place therefore thus voted favour three four five";

/// With a number after it, each of these names one matter: amendment 3 is not amendment 4.
pub const NUMBERED: &str = "amendment motion item option proposal resolution bill clause section article phase ticket";

/// Words with which a query says what to do, rather than what about.
pub const ASKING_WORDS: &str = "summarize summarise summary describe explain tell discuss discussion discussing talk \
    mention say said think thought opinion view happen mean name called known kind type example many much long often \
    main key whole text document article report paper author meeting group team please give list anything something";

pub const ASKING_FOR_FIGURE: &str = "when did|when was|when were|when is|when will|when does|when?|what year|which year|\
    what date|what time|what percent|how many|how much|how long|how old|how far|how large|how big|how often";
