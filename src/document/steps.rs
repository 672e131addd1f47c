//! Cuts the reading of a long text into steps, between which the caller may report progress or give up.

use crate::Result;

/// The text read in one step: a few hundredths of a second.
const STEP_BYTES: usize = 256 << 10;
/// What a line or a block costs beyond its length.
const ITEM_BYTES: usize = 32;

pub trait Pause {
    /// Called after each line, block or sentence, with its length.
    async fn after(&mut self, bytes: usize) -> Result<()>;
}

pub struct Steps<F> {
    pause: F,
    /// The share of the text that is done, from 0 to 1.
    pub share: f32,
    since_pause: usize,
}

impl<F> Steps<F> {
    pub fn new(pause: F) -> Self {
        Self { pause, share: 0.0, since_pause: 0 }
    }
}

impl<F: AsyncFnMut(f32) -> Result<()>> Pause for Steps<F> {
    async fn after(&mut self, bytes: usize) -> Result<()> {
        self.since_pause += bytes + ITEM_BYTES;
        if self.since_pause < STEP_BYTES {
            return Ok(());
        }
        self.since_pause = 0;
        (self.pause)(self.share).await
    }
}
