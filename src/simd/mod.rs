//! The vector kernels, and the crate's only `unsafe`.

mod dot;
#[cfg(feature = "encoder")]
pub mod encoder;
mod load;
#[cfg(feature = "analysis")]
pub mod similarity;

pub use dot::dot;
