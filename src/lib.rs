//! Glosa summarizes and maps prose on the reader's own device.
//!
//! docs/architecture.md gives each module's job, and the order in which they may import one another.

pub mod embed;
pub mod error;
mod simd;

#[cfg(feature = "analysis")]
pub mod analysis;
#[cfg(feature = "analysis")]
pub mod document;
#[cfg(feature = "analysis")]
pub mod engine;
#[cfg(feature = "analysis")]
pub mod maps;
#[cfg(feature = "analysis")]
pub mod markdown;
#[cfg(feature = "analysis")]
pub mod neighbors;
#[cfg(feature = "analysis")]
pub mod rewrite;
#[cfg(feature = "analysis")]
pub mod summary;
#[cfg(feature = "analysis")]
pub mod topology;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Error, Result};
