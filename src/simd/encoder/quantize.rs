//! Activations as integers from 0 to 127, with a scale for each row, in the order in which the kernels read them.

use std::ops::Range;

use bytemuck::cast;
use wide::{f32x4, f32x8, i8x16, i16x8, i32x8};

use super::kernel::Step;
use super::matrix::{Matrix, TILE_ROWS};

/// A row's value is `(integer - zero) * step`.
#[derive(Clone, Copy)]
pub struct RowScale {
    pub step: f32,
    pub zero: f32,
}

impl RowScale {
    #[inline(always)]
    fn of(row: &[[f32x8; 2]]) -> Self {
        let (mut least, mut most) = ([f32x8::ZERO; 2], [f32x8::ZERO; 2]);
        for pair in row {
            for half in 0..2 {
                (least[half], most[half]) = (least[half].fast_min(pair[half]), most[half].fast_max(pair[half]));
            }
        }
        let least = least[0].fast_min(least[1]).fast_reduce_min();
        let most = most[0].fast_max(most[1]).fast_reduce_max();
        // One level is spent on making zero exact, which most of GELU's outputs are close to.
        let step = ((most - least) / 126.0).max(1e-30);
        Self { step, zero: (-least * step.recip()).ceil() }
    }
}

#[derive(Default)]
pub struct Quantized {
    /// Tile after tile of four rows. A last tile that is short repeats its last row.
    pub steps: Vec<Step>,
    pub scales: Vec<RowScale>,
}

impl Quantized {
    pub fn fill(&mut self, matrix: &Matrix, rows: Range<usize>) {
        self.steps.clear();
        self.scales.clear();
        for first in rows.clone().step_by(TILE_ROWS) {
            self.push_tile([0, 1, 2, 3].map(|row| matrix.vectors((first + row).min(rows.end - 1)).as_chunks().0));
        }
        self.scales.truncate(rows.len());
    }

    #[inline(never)]
    fn push_tile(&mut self, rows: [&[[f32x8; 2]]; TILE_ROWS]) {
        let start = self.steps.len();
        self.steps.resize(start + 4 * rows[0].len(), Step::default());
        let groups = self.steps[start..].as_chunks_mut::<4>().0;
        for (index, row) in rows.into_iter().enumerate() {
            let scale = RowScale::of(row);
            self.scales.push(scale);
            // Adding 2^23 leaves the nearest integer in a float's low bits.
            let (inverse, offset) = (f32x8::splat(scale.step.recip()), f32x8::splat(scale.zero + 8_388_608.0));
            let mask = i32x8::splat(std::hint::black_box(0x7f));
            let round = |values: f32x8| i16x8::from_i32x8_saturate(cast::<_, i32x8>(values * inverse + offset) & mask);
            for (group, pair) in groups.iter_mut().zip(row) {
                group[index] = cast(i8x16::from_i16x16_saturate(cast([round(pair[0]), round(pair[1])])));
            }
        }
        for group in groups {
            *group = cast(f32x4::transpose(cast(*group)));
        }
    }
}
