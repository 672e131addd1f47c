//! Fused operators for tract, and the rewrite that puts them into an ONNX graph.
//!
//! `patterns` finds an embedding block or a whole transformer layer, and `rewrite` builds its operator and leaves one
//! node in its place. What is not found runs on tract's own operators.

mod embedding;
mod graph;
mod layer;
mod operator;
mod patterns;
mod rewrite;
mod weights;

pub use operator::kernel;
pub use rewrite::{Operators, rewrite};

/// The graph input that tells tokens from padding, and the first input of each fused node.
pub const MASK: &str = "attention_mask";
