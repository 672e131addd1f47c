//! `x W + b`, with the weights packed once into panels of eight columns.

use std::ops::Range;

use bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i32x4, i32x8};

use super::kernel::{Kernel, Step, StepWeights, Sums, multiply_widened, widen};
use super::matrix::{LANES, Matrix, TILE_ROWS, to_vectors};
use super::quantize::{Quantized, RowScale};

/// Both sides of a weight matrix must be multiples of this.
pub const WIDTH_MULTIPLE: usize = 16;
/// Activations that stay in the second-level cache while each panel passes over them.
const BLOCK_VALUES: usize = 128 * 1024;

pub struct Linear {
    inputs: usize,
    biases: Vec<f32x8>,
    weights: Weights,
}

enum Weights {
    Float(Vec<f32x8>),
    Integer(IntegerWeights),
}

struct IntegerWeights {
    panels: Vec<StepWeights>,
    scales: Vec<f32x8>,
    /// Corrects for the activations' zero points.
    column_sums: Vec<f32x8>,
    kernel: Kernel,
}

#[derive(Default)]
pub struct LinearScratch {
    quantized: Quantized,
    wide_steps: Vec<[Step; 1]>,
    wide_panel: Vec<StepWeights>,
    sums: Vec<Sums>,
}

impl Linear {
    /// `weights` has a row for each input and a column for each bias.
    pub fn from_floats(weights: &[f32], biases: &[f32]) -> Self {
        let (inputs, panel_count) = (weights.len() / biases.len(), biases.len() / LANES);
        let rows = weights.as_chunks::<LANES>().0;
        let mut panels = Vec::with_capacity(rows.len());
        for panel in 0..panel_count {
            panels.extend(rows[panel..].iter().step_by(panel_count).map(|lanes| f32x8::from_array(*lanes)));
        }
        Self { inputs, biases: to_vectors(biases), weights: Weights::Float(panels) }
    }

    /// As `from_floats`, where a weight stands for itself times its column's scale.
    pub fn from_integers(weights: &[i8], scales: &[f32], biases: &[f32]) -> Self {
        let (inputs, columns) = (weights.len() / biases.len(), biases.len());
        let mut panels = vec![StepWeights::default(); weights.len() / size_of::<StepWeights>()];
        let mut column_sums = vec![0; columns];
        let mut largest = 0;
        for (step, rows) in weights.chunks_exact(4 * columns).enumerate() {
            largest = largest.max(pack_step(rows, &mut panels[step..], inputs / 4, &mut column_sums));
        }
        let column_sums: Vec<_> = column_sums.into_iter().map(|sum| sum as f32).collect();
        let weights = IntegerWeights {
            panels,
            scales: to_vectors(scales),
            column_sums: to_vectors(&column_sums),
            kernel: Kernel::choose(largest),
        };
        Self { inputs, biases: to_vectors(biases), weights: Weights::Integer(weights) }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn outputs(&self) -> usize {
        self.biases.len() * LANES
    }

    pub fn uses_relaxed_simd(&self) -> bool {
        matches!(self.weights, Weights::Integer(IntegerWeights { kernel: Kernel::Relaxed(_), .. }))
    }

    pub fn apply(&self, input: &Matrix, output: &mut Matrix, scratch: &mut LinearScratch) {
        debug_assert_eq!(input.columns(), self.inputs);
        output.reshape(input.rows(), self.outputs());
        let blocks = input.rows().div_ceil((BLOCK_VALUES / self.inputs).max(8 * TILE_ROWS));
        for block in 0..blocks {
            let edge = |block: usize| (block * input.rows() / blocks).next_multiple_of(TILE_ROWS).min(input.rows());
            let rows = edge(block)..edge(block + 1);
            match &self.weights {
                Weights::Float(panels) => self.apply_floats(panels, input, rows, output),
                Weights::Integer(weights) => self.apply_integers(weights, input, rows, output, scratch),
            }
        }
    }

    fn apply_floats(&self, panels: &[f32x8], input: &Matrix, rows: Range<usize>, output: &mut Matrix) {
        for (column, (panel, bias)) in panels.chunks_exact(self.inputs).zip(&self.biases).enumerate() {
            float_panel(input, rows.clone(), panel, *bias, output.column_mut(rows.start, column));
        }
    }

    fn apply_integers(
        &self,
        weights: &IntegerWeights,
        input: &Matrix,
        rows: Range<usize>,
        output: &mut Matrix,
        LinearScratch { quantized, wide_steps, wide_panel, sums }: &mut LinearScratch,
    ) {
        quantized.fill(input, rows.clone());
        sums.resize(rows.len().div_ceil(TILE_ROWS), Sums::default());
        let tiles = match weights.kernel {
            Kernel::Relaxed(_) => &quantized.steps,
            Kernel::Widening => widen(quantized.steps.as_chunks().0, wide_steps).as_flattened(),
        };
        for (column, panel) in weights.panels.chunks_exact(self.inputs / 4).enumerate() {
            match weights.kernel {
                Kernel::Relaxed(multiply) => multiply(tiles, panel, sums),
                Kernel::Widening => multiply_widened(tiles, widen(panel, wide_panel), sums),
            }
            let columns = [weights.column_sums[column], weights.scales[column], self.biases[column]];
            dequantize(sums.as_flattened(), &quantized.scales, panel, &columns, output.column_mut(rows.start, column));
        }
    }
}

/// Spreads four rows of weights over `panels`, which start `stride` apart, and returns the largest one's size.
#[inline(never)]
fn pack_step(rows: &[i8], panels: &mut [StepWeights], stride: usize, column_sums: &mut [i32]) -> u8 {
    let width = column_sums.len();
    let ones = i16x8::splat(1);
    for (group, sums) in column_sums.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| i8x16::from_slice_unaligned(&rows[row * width + 16 * group..]));
        let pairs = |a: i8x16, b| cast::<_, [i16x8; 2]>([a.interleave_low(b), a.interleave_high(b)]);
        let ([a, b], [c, d]) = (pairs(a, b), pairs(c, d));
        let quads = [a.interleave_low(c), a.interleave_high(c), b.interleave_low(d), b.interleave_high(d)];
        [panels[2 * group * stride], panels[(2 * group + 1) * stride]] = cast(quads);
        for (sums, quad) in sums.as_chunks_mut().0.iter_mut().zip(quads) {
            let pairs: i16x8 = ((quad << 8) >> 8) + (quad >> 8);
            *sums = (i32x4::from_array(*sums) + pairs.dot(ones)).to_array();
        }
    }
    rows.iter().fold(0, |largest, weight| largest.max(weight.unsigned_abs()))
}

#[inline(never)]
fn float_panel<'a>(
    input: &Matrix,
    rows: Range<usize>,
    panel: &[f32x8],
    bias: f32x8,
    mut outputs: impl Iterator<Item = &'a mut f32x8>,
) {
    for first in rows.step_by(TILE_ROWS) {
        input.tile_times(first, 0, panel).into_iter().zip(&mut outputs).for_each(|(sum, output)| *output = sum + bias);
    }
}

#[inline(never)]
fn dequantize<'a>(
    sums: &[[i32x4; 2]],
    rows: &[RowScale],
    panel: &[StepWeights],
    &[column_sums, scales, biases]: &[f32x8; 3],
    outputs: impl Iterator<Item = &'a mut f32x8>,
) {
    for ((sums, row), output) in sums.iter().zip(rows).zip(outputs) {
        let outlier_weights = (cast::<_, i32x8>(panel[row.outlier / 4]) << (24 - 8 * (row.outlier % 4) as i32)) >> 24;
        let correction =
            f32x8::splat(row.excess) * i32x8::round_float(outlier_weights) - f32x8::splat(row.zero) * column_sums;
        *output = (cast::<_, i32x8>(*sums).round_float() + correction) * (f32x8::splat(row.unit) * scales) + biases;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The error of the integer product against the float one, as a share of the latter's size.
    fn relative_error(rows: usize, inputs: usize, value: impl Fn(usize, usize, f32) -> f32) -> f32 {
        let mut random = fastrand::Rng::with_seed(7);
        let integers: Vec<_> = (0..inputs * 48).map(|_| random.i8(..)).collect();
        let scales: Vec<_> = (0..48).map(|_| 0.01 + random.f32() / 100.0).collect();
        let biases: Vec<_> = (0..48).map(|_| random.f32()).collect();
        let floats: Vec<_> =
            integers.iter().zip(scales.iter().cycle()).map(|(a, scale)| f32::from(*a) * scale).collect();
        let mut input = Matrix::default();
        input.reshape(rows, inputs);
        for row in 0..rows {
            input.row_mut(row).iter_mut().zip(0..).for_each(|(cell, at)| *cell = value(row, at, random.f32() - 0.5));
        }
        let [exact, found] =
            [Linear::from_floats(&floats, &biases), Linear::from_integers(&integers, &scales, &biases)].map(|linear| {
                let mut output = Matrix::default();
                linear.apply(&input, &mut output, &mut LinearScratch::default());
                (0..rows).flat_map(|row| output.row(row).to_vec()).collect::<Vec<_>>()
            });
        let error: f32 = exact.iter().zip(found).map(|(exact, found)| (exact - found).powi(2)).sum();
        (error / exact.iter().map(|exact| exact * exact).sum::<f32>()).sqrt()
    }

    #[test]
    fn integers_track_floats_across_partial_tiles_and_blocks() {
        for (rows, inputs) in [(1, 16), (3, 32), (9, 48), (37, 4096)] {
            assert!(relative_error(rows, inputs, |_, _, noise| noise) < 0.01);
        }
    }

    #[test]
    fn an_outlier_anywhere_costs_the_rest_no_precision() {
        let spike = |row: usize| if row.is_multiple_of(3) { -200.0 } else { 200.0 };
        assert!(relative_error(64, 64, |row, at, noise| if row == at { spike(row) } else { noise }) < 2e-4);
    }

    #[test]
    fn rows_without_a_range_are_exact() {
        assert!(relative_error(5, 32, |_, _, _| 0.0) < 1e-6);
        assert!(relative_error(5, 32, |row, at, _| if row == at { 1e4 } else { 0.0 }) < 1e-6);
    }
}
