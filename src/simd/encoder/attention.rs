//! Self-attention within one text. Eight queries share a vector, so the softmax never works across lanes.

use std::array;
use std::ops::Range;

use wide::{f32x4, f32x8};

use super::elementwise::exponentiate;
use super::matrix::{LANES, Matrix, TILE_ROWS, outer_sum};

/// Something added to the scores: a mask, or relative positions. A stride of 0 repeats it along that axis.
pub struct ScoreBias<'a> {
    pub values: &'a [f32],
    pub head_stride: usize,
    pub query_stride: usize,
    pub key_stride: usize,
}

impl ScoreBias<'_> {
    fn add_to(&self, scores: &mut [f32x8], head: usize, queries: [usize; LANES]) {
        for (key, score) in scores.iter_mut().enumerate() {
            let values = &self.values[head * self.head_stride + key * self.key_stride..];
            *score += match self.query_stride {
                0 => f32x8::splat(values[0]),
                stride => f32x8::from_array(queries.map(|query| values[query * stride])),
            };
        }
    }
}

pub struct Attention {
    /// A multiple of `TILE_ROWS` that divides the width.
    pub head_size: usize,
    /// Multiplies each product of a query and a key.
    pub scale: f32,
}

impl Attention {
    /// Each row of `projected` holds a token's query, key and value, side by side. Fills the same rows of `context`.
    pub fn apply(&self, projected: &Matrix, text: Range<usize>, biases: &[ScoreBias], context: &mut Matrix) {
        let width = context.columns();
        let mut panel = vec![f32x8::ZERO; self.head_size];
        let mut scores = vec![f32x8::ZERO; text.len().next_multiple_of(TILE_ROWS)];
        for (head, column) in (0..width).step_by(self.head_size).enumerate() {
            for first in (0..text.len()).step_by(LANES) {
                // Spare lanes repeat the last query, and store its result again.
                let queries = array::from_fn(|lane| (first + lane).min(text.len() - 1));
                let rows = queries.map(|query| text.start + query);
                self.gather_queries(projected, rows, column, &mut panel);
                score(projected, text.start, width + column, &panel, &mut scores);
                let weights = &mut scores[..text.len()];
                biases.iter().for_each(|bias| bias.add_to(weights, head, queries));
                let share = f32x8::ONE / exponentiate(weights);
                mix(projected, text.start, 2 * width + column, weights, &mut panel);
                scatter(&panel, share, rows, column, context);
            }
        }
    }

    #[inline(never)]
    fn gather_queries(&self, projected: &Matrix, rows: [usize; LANES], column: usize, panel: &mut [f32x8]) {
        let (scale, length) = (f32x4::splat(self.scale), panel.len());
        for (half, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
            let rows = rows.map(|row| bytemuck::cast_slice::<_, f32x4>(&projected.row(row)[column..][..length]));
            for (index, steps) in bytemuck::cast_slice_mut::<_, [[f32x4; 2]; 4]>(panel).iter_mut().enumerate() {
                for (step, lanes) in steps.iter_mut().zip(f32x4::transpose(rows.map(|row| row[index]))) {
                    step[half] = lanes * scale;
                }
            }
        }
    }
}

#[inline(never)]
fn score(projected: &Matrix, first_row: usize, column: usize, queries: &[f32x8], scores: &mut [f32x8]) {
    for (tile, scores) in scores.as_chunks_mut().0.iter_mut().enumerate() {
        *scores = projected.tile_times(first_row + tile * TILE_ROWS, column, queries);
    }
}

#[inline(never)]
fn mix(projected: &Matrix, first_row: usize, column: usize, weights: &[f32x8], mixed: &mut [f32x8]) {
    for (tile, mixed) in mixed.as_chunks_mut().0.iter_mut().enumerate() {
        let values = projected.rows_from(first_row).map(|row| row.as_chunks().0[column / TILE_ROWS + tile]);
        *mixed = outer_sum(values.zip(weights.iter().copied()));
    }
}

#[inline(never)]
fn scatter(mixed: &[f32x8], share: f32x8, rows: [usize; LANES], column: usize, context: &mut Matrix) {
    let shares: [f32x4; 2] = bytemuck::cast(share);
    for (half, rows) in rows.as_chunks::<4>().0.iter().enumerate() {
        for (index, steps) in bytemuck::cast_slice::<_, [[f32x4; 2]; 4]>(mixed).iter().enumerate() {
            for (row, values) in rows.iter().zip(f32x4::transpose(steps.map(|step| step[half] * shares[half]))) {
                context.row_mut(*row)[column + 4 * index..][..4].copy_from_slice(values.as_array());
            }
        }
    }
}
