//! The vector kernels, and the crate's only `unsafe`.

mod dot;

pub use dot::dot;
