//! What follows a verdict: one correction, and then the source's own sentence.

use rustc_hash::FxHashSet;

use super::caller::Caller;
use super::fault::Halt;
use super::reply::{self, Written};
use super::verify::{self, Check, Verdict};
use super::{RewriteSentence, SentenceStatus, prompts};
use crate::Result;
use crate::document::SentenceId;
use crate::error::ErrorCode;

const MAX_SOURCES_TO_CORRECT_BY: usize = 3;

/// Never fails for want of a verdict: what cannot be checked is unverified.
pub async fn checks(caller: &Caller<'_>, texts: &[&str]) -> Result<Vec<Check>> {
    let unverified = Check { verdict: Verdict::Unverified, support: Vec::new(), problem: None };
    let mut checks = Vec::new();
    if caller.verifies() && !texts.is_empty() {
        match verify::check(caller.analysis, caller.ties, texts, caller.job).await {
            Ok(found) => checks = found,
            Err(error) if matches!(error.code(), ErrorCode::Aborted | ErrorCode::Disposed) => return Err(error),
            Err(error) => caller.notice(format!("The wording could not be checked. {error}")),
        }
    }
    checks.resize(texts.len(), unverified);
    Ok(checks)
}

pub fn quoted(caller: &Caller<'_>, id: SentenceId, excluded: &[bool], paragraph: usize) -> RewriteSentence {
    let (text, sources) = (caller.standalone(id, excluded), vec![caller.analysis.document.passage(id)]);
    RewriteSentence { text, status: SentenceStatus::Quoted, sources, paragraph }
}

pub struct Settler<'a> {
    pub caller: &'a Caller<'a>,
    /// For each sentence, whether the caller left it out. It is then neither sent nor quoted.
    pub excluded: &'a [bool],
}

impl Settler<'_> {
    pub async fn settle(&self, mut written: Vec<Written>, correct: bool) -> Result<Vec<RewriteSentence>> {
        let document = &*self.caller.analysis.document;
        let mut checks = self.check(&written.iter().map(|it| it.text.as_str()).collect::<Vec<_>>()).await?;
        let failed: Vec<_> = (0..checks.len()).filter(|&at| checks[at].verdict == Verdict::Unsupported).collect();
        failed.iter().for_each(|&at| self.caller.reject(&written[at].text, checks[at].problem.as_deref()));

        // A sentence that nothing in the source comes near has nothing to be corrected by.
        let near: Vec<_> = failed.iter().copied().filter(|&at| correct && !checks[at].support.is_empty()).collect();
        let corrections = self.corrections(near.iter().map(|&at| (&written[at], &checks[at]))).await?;
        let second = self.check(&corrections.iter().map(String::as_str).collect::<Vec<_>>()).await?;
        for ((at, text), check) in near.into_iter().zip(corrections).zip(second) {
            if check.verdict == Verdict::Supported {
                (written[at].text, checks[at]) = (text, check);
            }
        }

        let standing = checks.iter().filter(|check| check.verdict == Verdict::Supported);
        let mut said: FxHashSet<SentenceId> = standing.filter_map(|check| check.support.first().copied()).collect();
        let mut seen = FxHashSet::default();
        let sentence = |(at, (Written { text, paragraph }, check)): (usize, (Written, Check))| {
            let status = match check.verdict {
                Verdict::Supported if failed.binary_search(&at).is_ok() => SentenceStatus::Corrected,
                Verdict::Supported => SentenceStatus::Supported,
                Verdict::Unverified => SentenceStatus::Unverified,
                Verdict::Unsupported => {
                    return check
                        .support
                        .first()
                        .filter(|&&id| said.insert(id))
                        .map(|&id| quoted(self.caller, id, self.excluded, paragraph));
                }
            };
            let sources = check.support.iter().map(|&id| document.passage(id)).collect();
            seen.insert(text.to_lowercase()).then_some(RewriteSentence { text, status, sources, paragraph })
        };
        Ok(written.into_iter().zip(checks).enumerate().filter_map(sentence).collect())
    }

    async fn check(&self, texts: &[&str]) -> Result<Vec<Check>> {
        let mut checks = checks(self.caller, texts).await?;
        for check in checks.iter_mut().filter(|check| check.verdict == Verdict::Unsupported) {
            check.support.retain(|&id| !self.excluded[id]);
        }
        Ok(checks)
    }

    /// A problem may quote the lead-in or the verdict of the closest source.
    fn may_quote_excluded(&self, check: &Check) -> bool {
        let (document, ties) = (&*self.caller.analysis.document, self.caller.ties);
        check.support.first().is_some_and(|&id| {
            ties.loses_reversal(document, id, self.excluded)
                || ties.of(document, id).iter().any(|need| self.excluded[need.0])
        })
    }

    /// A second wording of each sentence, or none at all if the model fails.
    async fn corrections(&self, failed: impl Iterator<Item = (&Written, &Check)>) -> Result<Vec<String>> {
        let prompt = |(written, check): (&Written, &Check)| {
            let sources = check
                .support
                .iter()
                .take(MAX_SOURCES_TO_CORRECT_BY)
                .map(|&id| self.caller.standalone(id, self.excluded));
            let (source, tokens) = (sources.collect::<Vec<_>>().join("\n"), self.caller.tokens(&written.text));
            let problem = check.problem.as_deref().filter(|_| !self.may_quote_excluded(check));
            prompts::correction(&source, &written.text, problem.unwrap_or("The source does not say this."), tokens)
        };
        let first_sentence = |reply: String| reply::sentences(&reply).into_iter().next().map(|written| written.text);
        match self.caller.ask_all(&failed.map(prompt).collect::<Vec<_>>()).await {
            Ok(replies) => Ok(replies.into_iter().map(|reply| first_sentence(reply).unwrap_or_default()).collect()),
            Err(Halt::Call(error)) => Err(error),
            Err(Halt::Model(fault)) => {
                self.caller.notice(format!("Unsupported sentences were not corrected. {}", fault.failure().message));
                Ok(Vec::new())
            }
        }
    }
}

/// The sentences as running text.
pub fn text_of(sentences: &[RewriteSentence]) -> String {
    let mut text = String::new();
    for (index, sentence) in sentences.iter().enumerate() {
        match index.checked_sub(1) {
            Some(before) if sentences[before].paragraph != sentence.paragraph => text += "\n\n",
            Some(_) => crate::summary::join(&mut text),
            None => {}
        }
        text += &sentence.text;
    }
    text
}

/// The sentences of the parts of one text, each once: a small model can fall into a loop.
pub fn sentences_of(parts: &[String]) -> Vec<Written> {
    let mut seen = FxHashSet::default();
    let mut written = reply::sentences(&parts.join("\n\n"));
    written.retain(|sentence| seen.insert(sentence.text.to_lowercase()));
    written
}
