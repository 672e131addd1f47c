//! Fused operators for tract, and the rewrite that puts them into an ONNX graph.
//!
//! `patterns` finds an embedding block or a whole transformer layer, `rewrite` replaces it with one node that carries
//! its weights as attributes, and tract builds the operator from that node. What is not found runs on tract's own.

mod embedding;
mod graph;
mod layer;
mod operator;
mod patterns;
mod rewrite;
mod weights;

pub use operator::{kernel, register};
pub use rewrite::rewrite;

/// The graph input that tells tokens from padding, and the first input of each fused node.
pub const MASK: &str = "attention_mask";
const EMBEDDING: &str = "GlosaEmbedding";
const LAYER: &str = "GlosaLayer";
