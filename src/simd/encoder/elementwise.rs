//! GELU, the exponential and layer normalization.

use std::f32::consts::{LN_2, LOG2_E};
use std::hint::black_box;

use bytemuck::{cast, cast_slice};
use wide::{f32x4, f32x8, i32x4};

use super::matrix::{Matrix, to_vectors};

/// V8 rebuilds a vector constant at each use, but keeps an opaque value in a register.
#[inline(always)]
fn constants<const N: usize>(values: [f32; N]) -> [f32x4; N] {
    black_box(values).map(f32x4::splat)
}

/// Replaces each `x` with `x Φ(x)`.
pub fn gelu(matrix: &mut Matrix) {
    (0..matrix.rows()).for_each(|row| gelu_row(bytemuck::cast_slice_mut(matrix.vectors_mut(row))));
}

/// `x Φ(x) = max(x, 0) - |x| Φ(-|x|)`, with Abramowitz and Stegun's 26.2.19 for the tail (error under 2e-7).
#[inline(never)]
fn gelu_row(row: &mut [f32x4]) {
    // The polynomial is raised to the 16th power, so this factor doubles the divisor.
    const HALVE: f32 = 1.044_273_8;
    let [d0, d1, d2, d3, d4, d5, d6] = constants(
        [1.0, 4.986_734_7e-2, 2.114_100_6e-2, 3.277_626e-3, 3.800_36e-5, 4.889_06e-5, 5.383e-6].map(|d| d * HALVE),
    );
    for x in row {
        let size = x.abs();
        let mut divisor = (((((d6 * size + d5) * size + d4) * size + d3) * size + d2) * size + d1) * size + d0;
        for _ in 0..4 {
            divisor *= divisor;
        }
        *x = x.fast_max(f32x4::ZERO) - size / divisor;
    }
}

/// Replaces each score with `exp(score - the largest in its lane)`, and returns the sum of each lane.
#[inline(never)]
pub(super) fn exponentiate(scores: &mut [f32x8]) -> f32x8 {
    /// Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let largest: [f32x4; 2] = cast(scores.iter().fold(f32x8::splat(f32::MIN), |most, score| most.fast_max(*score)));
    let [log2_e, floor, rounder] = constants([LOG2_E, -64.0, ROUNDER]);
    let [c0, c1, c2, c3, c4, c5] = constants([1.0, LN_2, 0.240_221_2, 0.055_507_13, 0.009_675_541, 0.001_327_647]);
    let mut sums = [f32x4::ZERO; 2];
    for (half, sum) in sums.iter_mut().enumerate() {
        for score in scores.iter_mut() {
            let score = &mut bytemuck::cast_mut::<_, [f32x4; 2]>(score)[half];
            let power = ((*score - largest[half]) * log2_e).fast_max(floor);
            let rounded = power + rounder;
            let rest = power - (rounded - rounder);
            let mantissa = ((((c5 * rest + c4) * rest + c3) * rest + c2) * rest + c1) * rest + c0;
            *score = cast(cast::<_, i32x4>(mantissa) + (cast::<_, i32x4>(rounded) << 23));
            *sum += *score;
        }
    }
    cast(sums)
}

pub struct LayerNorm {
    gains: Vec<f32x8>,
    biases: Vec<f32x8>,
    epsilon: f32,
}

impl LayerNorm {
    /// `gains` and `biases` are as wide as the rows to normalize.
    pub fn new(gains: &[f32], biases: &[f32], epsilon: f32) -> Self {
        Self { gains: to_vectors(gains), biases: to_vectors(biases), epsilon }
    }

    pub fn apply(&self, matrix: &mut Matrix) {
        (0..matrix.rows()).for_each(|row| self.normalize(matrix.vectors_mut(row)));
    }

    /// `matrix = norm(matrix + addend)`.
    pub fn add_and_apply(&self, matrix: &mut Matrix, addend: &Matrix) {
        for index in 0..matrix.rows() {
            let row = matrix.vectors_mut(index);
            row.iter_mut().zip(addend.vectors(index)).for_each(|(value, addend)| *value += *addend);
            self.normalize(row);
        }
    }

    #[inline(never)]
    fn normalize(&self, row: &mut [f32x8]) {
        let count = cast_slice::<_, f32>(row).len() as f32;
        let mean = f32x8::splat(row.iter().fold(f32x8::ZERO, |sum, value| sum + *value).reduce_add() / count);
        let squares = row.iter().fold(f32x8::ZERO, |sum, value| sum + (*value - mean) * (*value - mean));
        let scale = f32x8::splat((squares.reduce_add() / count + self.epsilon).sqrt().recip());
        for ((value, gain), bias) in row.iter_mut().zip(&self.gains).zip(&self.biases) {
            *value = (*value - mean) * scale * *gain + *bias;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gelu_matches_tabulated_values() {
        let mut row = [f32x4::from_array([-1e30, -3.0, -1.0, 0.0]), f32x4::from_array([0.5, 1.0, 3.0, 1e30])];
        gelu_row(&mut row);
        let expected = [0.0, -0.004_049_694, -0.158_655_25, 0.0, 0.345_731_23, 0.841_344_8, 2.995_950_3, 1e30];
        for (found, expected) in cast_slice::<_, f32>(&row).iter().zip(expected) {
            assert!((found - expected).abs() < 2e-6, "{found} is not {expected}");
        }
    }

    #[test]
    fn exponentials_are_relative_to_the_largest_score() {
        let mut scores: Vec<_> = (0..300).map(|step| f32x8::splat(90.0 - step as f32 / 8.0)).collect();
        scores.push(f32x8::splat(f32::MIN));
        let sum = exponentiate(&mut scores).to_array()[5];
        for (step, found) in scores[..300].iter().enumerate() {
            assert!((found.to_array()[5] / (-(step as f32) / 8.0).exp() - 1.0).abs() < 1e-5);
        }
        assert!(scores[300].to_array()[5] < 1e-18);
        assert!((sum * (1.0 - (-0.125f32).exp()) - 1.0).abs() < 1e-5);
    }
}
