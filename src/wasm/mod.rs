//! The only module that knows that JavaScript exists.

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "encoder")]
mod bytes;
#[cfg(feature = "analysis")]
mod document;
#[cfg(feature = "encoder")]
mod encoder;
#[cfg(feature = "analysis")]
mod engine;
mod error;
#[cfg(feature = "analysis")]
mod host;
#[cfg(feature = "analysis")]
mod knowledge;
#[cfg(feature = "analysis")]
mod mind_map;
#[cfg(feature = "analysis")]
mod neighbors;
#[cfg(feature = "analysis")]
mod readers;
#[cfg(feature = "analysis")]
mod rewrite;
#[cfg(feature = "analysis")]
mod structure;
#[cfg(feature = "analysis")]
mod trap;
#[cfg(feature = "analysis")]
mod verify;
