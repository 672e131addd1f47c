//! Kernels on relaxed SIMD's products of bytes. `Kernel::choose` checks one before it is used.

use std::arch::wasm32::{
    i16x8_add, i16x8_relaxed_dot_i8x16_i7x16, i16x8_splat, i32x4_dot_i16x8, i32x4_extract_lane,
    i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat, u8x16_splat,
};
use std::hint::black_box;

use wide::i32x4;

use super::kernel::{Multiply, Step, StepWeights, Sums, multiply_with};
use crate::simd::load::load;

pub fn fastest_first() -> [Multiply; 2] {
    let (direct, paired): (Multiply, Multiply) = (direct, paired);
    if dot_is_emulated() { [paired, direct] } else { [direct, paired] }
}

/// x86 without VNNI builds the four-byte dot product from 16-bit sums, which saturate on inputs outside the defined
/// range. That tells the machines apart without a clock.
#[target_feature(enable = "relaxed-simd")]
fn dot_is_emulated() -> bool {
    let [weights, inputs] = black_box([127, 255]).map(|byte| u8x16_splat(byte));
    i32x4_extract_lane::<0>(i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, i32x4_splat(0)))
        == 2 * i32::from(i16::MAX)
}

/// One instruction a product with VNNI, and on ARM.
#[target_feature(enable = "relaxed-simd")]
fn direct(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]) {
    multiply_with(tiles, panel, sums, |sum, weights, inputs| {
        i32x4_relaxed_dot_i8x16_i7x16_add(weights.into(), inputs.into(), sum.into()).into()
    });
}

/// Adds two steps in 16 bits and widens once, which is exact for weights up to 64. Two rows fill the registers.
#[target_feature(enable = "relaxed-simd")]
fn paired(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]) {
    let ones = black_box(i16x8_splat(1));
    let dot = |weights: i32x4, inputs: i32x4| i16x8_relaxed_dot_i8x16_i7x16(weights.into(), inputs.into());
    for (tile, sums) in tiles.chunks_exact(panel.len()).zip(sums) {
        for (half, sums) in sums.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let mut totals = [[i32x4::ZERO; 2]; 2];
            for (steps, weights) in tile.as_chunks::<2>().0.iter().zip(panel.as_chunks::<2>().0) {
                let weights = [0, 1].map(|step| [load(&weights[step][0]), load(&weights[step][1])]);
                for (row, totals) in totals.iter_mut().enumerate() {
                    let inputs = [0, 1].map(|step| i32x4::splat(load(&steps[step].as_array()[2 * half + row])));
                    for (side, total) in totals.iter_mut().enumerate() {
                        let pair = i16x8_add(dot(weights[0][side], inputs[0]), dot(weights[1][side], inputs[1]));
                        *total += i32x4::from(i32x4_dot_i16x8(pair, ones));
                    }
                }
            }
            *sums = totals;
        }
    }
}
