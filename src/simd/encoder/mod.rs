//! The arithmetic of a transformer layer.
//!
//! Integer sums are exact, no multiply-add is contracted and no row depends on its neighbours, so a text gets the
//! same bits from every kernel and in every batch.

mod attention;
mod elementwise;
mod kernel;
mod linear;
mod matrix;
mod quantize;
#[cfg(all(target_arch = "wasm32", feature = "relaxed-simd"))]
mod relaxed;

pub use attention::{Attention, ScoreBias};
pub use elementwise::{LayerNorm, gelu};
pub use linear::{Linear, LinearScratch, WIDTH_MULTIPLE};
pub use matrix::{Matrix, TILE_ROWS};
