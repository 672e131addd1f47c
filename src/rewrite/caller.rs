//! Sends prompts: a bounded number at once, from the cache if it can, and again when that can help.

use std::cell::{Cell, RefCell};

use futures_util::future::try_join_all;
use rustc_hash::FxHashSet;

use super::cache::{self, ReplyCache};
use super::fault::{Halt, Planned};
use super::llm::{Cause, Fault, Llm, LlmProfile, LlmReply, LlmRequest, LlmSetup, Tier};
use super::prompts::{Prompt, REPLY_MARGIN, REPLY_SLACK, SYSTEM};
use super::{LlmReport, Rejection, Usage, reply};
use crate::analysis::Analysis;
use crate::document::SentenceId;
use crate::engine::{Job, Pace, Stage};
use crate::summary::{Ties, estimate_tokens};
use crate::{Error, Result};

const DEFAULT_RETRIES: usize = 2;
const SMALLEST_WINDOW: usize = 512;
/// The same request would bring the same useless reply.
const RETRY_TEMPERATURE: f64 = 0.4;
/// A model that spoils this many structured replies in a row will spoil the rest.
const MAX_SPOILT: usize = 3;

enum Answer {
    Whole(String),
    /// It stopped at the length cap before it had said enough.
    Short(String),
}

/// One call's dealings with the model.
pub struct Caller<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) ties: &'a Ties,
    pub(super) job: Job<'a>,
    /// None in a rehearsal, which only counts.
    llm: Option<&'a dyn Llm>,
    setup: &'a LlmSetup,
    cache: &'a ReplyCache,
    /// By tier. They shrink when a model reports an overflow.
    windows: [Cell<usize>; 2],
    takes_schemas: [Cell<bool>; 2],
    report: RefCell<LlmReport>,
    rejected: RefCell<FxHashSet<String>>,
    done: Cell<usize>,
    expected: Cell<usize>,
}

impl<'a> Caller<'a> {
    pub fn new(
        analysis: &'a Analysis,
        ties: &'a Ties,
        llm: Option<&'a dyn Llm>,
        setup: &'a LlmSetup,
        cache: &'a ReplyCache,
        job: Job<'a>,
    ) -> Result<Self> {
        let profiles = [&setup.cheap, &setup.strong];
        if profiles.iter().any(|profile| profile.context_window < SMALLEST_WINDOW) {
            return Err(Error::invalid_option("contextWindow", format!("must be at least {SMALLEST_WINDOW}")));
        }
        let windows = profiles.map(|profile| Cell::new(profile.context_window));
        let (report, rejected, done, expected) = Default::default();
        let takes_schemas = [Cell::new(true), Cell::new(true)];
        Ok(Self { analysis, ties, job, llm, setup, cache, windows, takes_schemas, report, rejected, done, expected })
    }

    pub(super) fn rehearsal(&self) -> Result<Self> {
        Self::new(self.analysis, self.ties, None, self.setup, self.cache, self.job)
    }

    pub(super) fn standalone(&self, id: SentenceId, excluded: &[bool]) -> String {
        self.ties.standalone(&self.analysis.document, id, excluded)
    }

    pub(super) fn verifies(&self) -> bool {
        self.setup.verify != Some(false)
    }

    pub(super) fn tokens(&self, text: &str) -> usize {
        estimate_tokens(text, self.analysis.document.language.is_english())
    }

    /// The tokens of text that fit beside the instructions and a reply of `share` times as many.
    pub(super) fn room(&self, tier: Tier, overhead: usize, share: f64) -> usize {
        let free = self.windows[tier as usize].get().saturating_sub(overhead + REPLY_MARGIN);
        ((free as f64 / (1.0 + share * REPLY_SLACK)) as usize).max(SMALLEST_WINDOW / 8)
    }

    /// For a loop between requests. Only requests count as progress, and a rehearsal has none.
    pub(super) fn pace(&self) -> Pace<'a> {
        let (stage, done, total) = self.progress();
        let pace = self.job.pace(stage);
        pace.at(done, total);
        pace
    }

    pub(super) async fn checkpoint(&self) -> Result<()> {
        let (stage, done, total) = self.progress();
        self.job.checkpoint(stage, done, total).await
    }

    fn progress(&self) -> (Stage, usize, usize) {
        match (self.llm, self.expected.get()) {
            (Some(_), expected @ 1..) => (Stage::Rewrite, self.done.get(), expected),
            _ => (Stage::Select, 1, 1),
        }
    }

    pub(super) fn expect_calls(&self, calls: usize) {
        self.expected.set(calls);
    }

    pub(super) fn usage(&self) -> Usage {
        self.report.borrow().usage
    }

    pub(super) fn notice(&self, notice: String) {
        let notices = &mut self.report.borrow_mut().notices;
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub(super) fn reject(&self, text: &str, problem: Option<&str>) {
        let problem = problem.unwrap_or("The source does not support it.").to_owned();
        if self.rejected.borrow_mut().insert(text.to_owned()) {
            self.report.borrow_mut().rejected.push(Rejection { text: text.to_owned(), problem });
        }
    }

    /// Runs a plan, and again in smaller pieces after each overflow. `None` when the model failed.
    pub(super) async fn fitting<T>(&self, plan: impl AsyncFn() -> Planned<T>) -> Result<Option<T>> {
        let sizes = || self.windows.each_ref().map(Cell::get);
        loop {
            let before = sizes();
            let fault = match plan().await {
                Ok(made) => return Ok(Some(made)),
                Err(Halt::Call(error)) => return Err(error),
                Err(Halt::Model(fault)) => fault,
            };
            if fault.cause == Cause::ContextOverflow && sizes() != before {
                self.notice("The text overflowed the LLM's context window, and was sent in smaller pieces.".into());
                continue;
            }
            let failure = fault.failure();
            self.notice(failure.message.clone());
            self.report.borrow_mut().failure = Some(failure);
            return Ok(None);
        }
    }

    pub(super) async fn finish(self) -> Result<LlmReport> {
        self.job.checkpoint(Stage::Rewrite, self.done.get(), self.done.get()).await?;
        Ok(self.report.into_inner())
    }

    /// The replies in order, for prompts of one tier. A spoilt structured reply is left empty, with a notice; any
    /// other fault ends the pass, once the requests under way have finished and been cached.
    pub(super) async fn ask_all(&self, prompts: &[Prompt]) -> Planned<Vec<String>> {
        let Some(first) = prompts.first() else { return Ok(Vec::new()) };
        self.expected.set(self.expected.get().max(self.done.get() + prompts.len()));
        let replies = RefCell::new(vec![String::new(); prompts.len()]);
        let (next, spoilt, fatal) = (Cell::new(0), Cell::new(0), RefCell::new(None));
        let work = async || loop {
            self.checkpoint().await?;
            let index = next.replace(next.get() + 1);
            let Some(prompt) = prompts.get(index).filter(|_| fatal.borrow().is_none()) else { return Ok(()) };
            match self.ask(prompt).await {
                Ok(reply) => (replies.borrow_mut()[index], _) = (reply, spoilt.replace(0)),
                Err(Halt::Call(error)) => return Err(error),
                Err(Halt::Model(fault)) => {
                    spoilt.set(spoilt.get() + 1);
                    let goes_on = spoilt.get() < MAX_SPOILT.min(prompts.len());
                    if prompt.schema.is_some() && fault.is_about_the_reply() && goes_on {
                        self.notice(format!("A part of the text keeps its own wording. {}", fault.failure().message));
                    } else {
                        fatal.borrow_mut().get_or_insert(fault);
                    }
                }
            }
            self.done.set(self.done.get() + 1);
        };
        try_join_all((0..self.profile(first.tier).concurrency.clamp(1, prompts.len())).map(|_| work())).await?;
        fatal.take().map_or_else(|| Ok(replies.take()), |fault| Err(fault.into()))
    }

    fn profile(&self, tier: Tier) -> &LlmProfile {
        if tier == Tier::Cheap { &self.setup.cheap } else { &self.setup.strong }
    }

    async fn ask(&self, prompt: &Prompt) -> Planned<String> {
        let tier = prompt.tier as usize;
        let input_tokens = estimate_tokens(SYSTEM, true) + self.tokens(&prompt.user);
        let key = cache::key(&self.profile(prompt.tier).id, prompt);
        if let Some(reply) = self.cache.borrow().get(&key).cloned() {
            self.report.borrow_mut().usage.cached += 1;
            return Ok(reply);
        }
        let Some(llm) = self.llm else { return Ok(self.rehearse(prompt, input_tokens)) };
        let most_tokens = self.windows[tier].get().saturating_sub(input_tokens).max(REPLY_MARGIN);
        let mut request = LlmRequest {
            tier: prompt.tier,
            system: SYSTEM.into(),
            user: prompt.user.clone(),
            max_tokens: most_tokens.min((prompt.reply_tokens as f64 * REPLY_SLACK) as usize + REPLY_MARGIN),
            temperature: 0.0,
            schema: prompt.schema.clone().filter(|_| self.takes_schemas[tier].get()),
            part: prompt.part,
            delay: 0,
        };
        let mut failures = 0;
        loop {
            let reply = llm.generate(&request).await?;
            self.count(input_tokens, &reply);
            let may_retry = failures < self.setup.retries.unwrap_or(DEFAULT_RETRIES);
            let fault = match self.read(prompt, reply, may_retry && request.max_tokens < most_tokens) {
                Ok(Answer::Whole(text)) => {
                    self.cache.borrow_mut().insert(key, text.clone());
                    return Ok(text);
                }
                // Not kept: a later call may have more room, and must warn again if it has not.
                Ok(Answer::Short(text)) => {
                    self.notice("A reply stopped at the LLM's length cap. Its unfinished sentence is left out.".into());
                    return Ok(text);
                }
                Err(fault) => fault,
            };
            match (fault.cause, fault.delay(failures).filter(|_| may_retry)) {
                // The prompt describes the shape too, so a server without structured output can do.
                (Cause::Rejected, _) if request.schema.take().is_some() => {
                    self.tiers_of(prompt.tier).for_each(|tier| self.takes_schemas[tier].set(false));
                }
                (Cause::ContextOverflow, _) => {
                    self.shrink(prompt.tier, &fault, input_tokens + request.max_tokens);
                    return Err(fault.into());
                }
                (_, None) => return Err(fault.into()),
                (cause, Some(delay)) => {
                    failures += 1;
                    request.delay = delay;
                    request.temperature = if fault.is_about_the_reply() { RETRY_TEMPERATURE } else { 0.0 };
                    if cause == Cause::LengthCapped {
                        request.max_tokens = most_tokens.min(request.max_tokens.saturating_mul(4));
                    }
                }
            }
            self.report.borrow_mut().usage.retries += 1;
        }
    }

    /// What can be used of a reply. `may_grow` says that a capped one can be asked for again with more room.
    fn read(&self, prompt: &Prompt, reply: LlmReply, may_grow: bool) -> std::result::Result<Answer, Fault> {
        if let Some(fault) = reply.fault {
            return Err(fault.diagnosed());
        }
        let mut text = reply::answer(&reply.text);
        let unusable = |cause| Err(Fault::new(if reply.capped { Cause::LengthCapped } else { cause }));
        if prompt.schema.is_some() && !text.is_empty() {
            let holds_list =
                |json: &serde_json::Value| json.as_object().is_some_and(|it| it.values().any(|v| v.is_array()));
            return if reply::json(text).is_some_and(|json| holds_list(&json)) {
                Ok(Answer::Whole(text.into()))
            } else {
                unusable(Cause::Malformed)
            };
        }
        if reply.capped {
            text = reply::finished_part(text);
        }
        // A model that ran on past the length asked for has said enough.
        let falls_short = reply.capped && self.tokens(text) < prompt.reply_tokens;
        if reply::sentences(text).is_empty() || (falls_short && may_grow) {
            return unusable(Cause::Empty);
        }
        Ok(if falls_short { Answer::Short(text.into()) } else { Answer::Whole(text.into()) })
    }

    fn count(&self, input_tokens: usize, reply: &LlmReply) {
        let output_tokens = reply.output_tokens.unwrap_or_else(|| self.tokens(&reply.text));
        let usage = &mut self.report.borrow_mut().usage;
        usage.calls += 1;
        usage.input_tokens = usage.input_tokens.saturating_add(reply.input_tokens.unwrap_or(input_tokens));
        usage.output_tokens = usage.output_tokens.saturating_add(output_tokens);
    }

    /// A stretch of the prompt stands in for a reply of the length asked for.
    fn rehearse(&self, prompt: &Prompt, input_tokens: usize) -> String {
        let share = prompt.reply_tokens as f64 / self.tokens(&prompt.user).max(1) as f64;
        let text = prompt.user[..prompt.user.floor_char_boundary((prompt.user.len() as f64 * share) as usize)].into();
        let reply = LlmReply { text, ..Default::default() };
        self.count(input_tokens, &reply);
        reply.text
    }

    fn shrink(&self, tier: Tier, overflow: &Fault, sent: usize) {
        let window = overflow.stated_window().filter(|&stated| stated < sent).unwrap_or(sent * 2 / 3);
        self.tiers_of(tier).for_each(|tier| self.windows[tier].update(|known| known.min(window.max(SMALLEST_WINDOW))));
    }

    /// Every tier that this tier's model serves.
    fn tiers_of(&self, tier: Tier) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&other| other == tier as usize || self.setup.cheap.id == self.setup.strong.id)
    }
}
