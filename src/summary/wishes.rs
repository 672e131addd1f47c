//! The user's options: whether they make sense, and the sentences that they keep or leave out.

use rustc_hash::FxHashSet;

use super::SummaryOptions;
use super::budget::Budget;
use super::selection::Status;
use crate::analysis::{Analysis, exhibits};
use crate::document::{BlockKind, SentenceId};
use crate::{Error, Result};

const LONGEST_QUERY: usize = 4000;

impl SummaryOptions {
    /// Refuses what is wrong whatever the document, so that nobody waits for an analysis to hear of it.
    pub fn check(&self) -> Result<()> {
        Budget::from_options(self, 0)?;
        if self.question().is_some_and(|question| question.chars().nth(LONGEST_QUERY).is_some()) {
            let problem = format!("is over the limit of {LONGEST_QUERY} characters: ask a shorter question");
            return Err(Error::invalid_option("query", problem));
        }
        let excluded: FxHashSet<_> = self.exclude.iter().collect();
        match self.pin.iter().find(|id| excluded.contains(id)) {
            Some(id) => {
                Err(Error::invalid_option("pin", format!("names sentence {id}, and so does `exclude`: choose one")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn question(&self) -> Option<&str> {
        self.query.as_deref().map(str::trim).filter(|query| !query.is_empty())
    }
}

/// Each sentence's standing before any is chosen.
pub fn statuses(analysis: &Analysis, options: &SummaryOptions, queried: bool) -> Result<Vec<Status>> {
    let document = &analysis.document;
    check_ids("pin", &options.pin, "sentence", document.sentences.len())?;
    check_ids("exclude", &options.exclude, "sentence", document.sentences.len())?;
    check_ids("excludeSections", &options.exclude_sections, "section", document.sections.len())?;

    let mut status = vec![Status::Barred; document.sentences.len()];
    analysis.candidates.iter().for_each(|&id| status[id] = Status::Open);
    if queried {
        // What is too slight for a summary may still be the answer to a question.
        let speaks = |id: SentenceId| {
            let least = if document.block_of(id).kind == BlockKind::ListItem { 1 } else { 2 };
            exhibits::is_quotable(document, id) && document.terms.of(id).len() >= least
        };
        (0..status.len()).filter(|&id| speaks(id)).for_each(|id| status[id] = Status::Open);
    }
    for &id in &options.exclude {
        // A command is shown as part of the sentence that announces it.
        let announcer = id.checked_sub(1).filter(|&before| exhibits::announced(document, before).is_some());
        status[announcer.unwrap_or(id)..=id].fill(Status::Excluded);
    }
    let mut excluded = vec![false; document.sections.len()];
    options.exclude_sections.iter().for_each(|&id| excluded[id] = true);
    for (id, section) in document.sections.iter().enumerate() {
        excluded[id] |= section.parent.is_some_and(|parent| excluded[parent]);
        if excluded[id] {
            status[section.sentences.clone()].fill(Status::Excluded);
        }
    }
    if options.pin.is_empty() && !status.contains(&Status::Open) {
        let name = if options.exclude_sections.is_empty() { "exclude" } else { "excludeSections" };
        return Err(Error::invalid_option(name, "leaves no sentence to choose from: exclude less"));
    }
    Ok(status)
}

fn check_ids(name: &'static str, ids: &[usize], what: &str, count: usize) -> Result<()> {
    match ids.iter().find(|&&id| id >= count) {
        Some(id) => {
            Err(Error::invalid_option(name, format!("names {what} {id}, but their ids run from 0 to {}", count - 1)))
        }
        None => Ok(()),
    }
}
