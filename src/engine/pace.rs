//! Checkpoints for a long loop, so that other calls get in and an abort lands.

use std::cell::Cell;

use super::{Host, Job, Progress, Stage};
use crate::Result;

/// A step is about the work on one sentence.
const STEPS_PER_CHECKPOINT: usize = 256;

/// Short work passes no checkpoint, and so reports no progress.
pub struct Pace<'a> {
    host: Option<&'a dyn Host>,
    progress: Cell<Progress>,
    steps: Cell<usize>,
}

impl<'a> Job<'a> {
    pub fn pace(&self, stage: Stage) -> Pace<'a> {
        Pace::new(Some(self.host), stage)
    }
}

impl<'a> Pace<'a> {
    fn new(host: Option<&'a dyn Host>, stage: Stage) -> Self {
        Self { host, progress: Cell::new(Progress { stage, done: 0, total: 1 }), steps: Cell::new(0) }
    }

    /// For work that nobody waits on.
    pub fn unwatched() -> Self {
        Self::new(None, Stage::Select)
    }

    /// Sets the progress that the next checkpoints report.
    pub fn at(&self, done: usize, total: usize) -> &Self {
        self.progress.set(Progress { done, total, ..self.progress.get() });
        self
    }

    pub async fn step(&self) -> Result<()> {
        self.steps(1).await
    }

    pub async fn steps(&self, count: usize) -> Result<()> {
        self.steps.set(self.steps.get() + count);
        if let Some(host) = self.host.filter(|_| self.steps.get() >= STEPS_PER_CHECKPOINT) {
            self.steps.set(0);
            host.checkpoint(self.progress.get()).await?;
        }
        Ok(())
    }
}
