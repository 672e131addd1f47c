//! Activations, one row a token, and the float product that works on them.

use std::array;

use bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x8;

/// Products are computed in tiles of 4 rows by 8 columns: the most that stays in x86's 16 vector registers.
pub const TILE_ROWS: usize = 4;
pub const LANES: usize = 8;
/// Keeps the rows of one column from falling into the same cache set.
const ROW_PADDING: usize = 2;

#[derive(Default)]
pub struct Matrix {
    values: Vec<f32x8>,
    rows: usize,
    /// In vectors.
    width: usize,
}

impl Matrix {
    /// Changes the shape and keeps the allocation. The contents are left for the caller to overwrite.
    pub fn reshape(&mut self, rows: usize, columns: usize) {
        debug_assert!(columns.is_multiple_of(LANES));
        (self.rows, self.width) = (rows, columns / LANES);
        let needed = rows * self.stride();
        if self.values.len() < needed {
            self.values.resize(needed, f32x8::ZERO);
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.width * LANES
    }

    pub fn row(&self, index: usize) -> &[f32] {
        cast_slice(self.vectors(index))
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        cast_slice_mut(self.vectors_mut(index))
    }

    pub(super) fn vectors(&self, row: usize) -> &[f32x8] {
        &self.values[row * self.stride()..][..self.width]
    }

    pub(super) fn vectors_mut(&mut self, row: usize) -> &mut [f32x8] {
        let start = row * self.stride();
        &mut self.values[start..][..self.width]
    }

    /// The vectors at `column` (counted in vectors) of each row from `first_row` down.
    pub(super) fn column_mut(&mut self, first_row: usize, column: usize) -> impl Iterator<Item = &mut f32x8> {
        let stride = self.stride();
        self.values[first_row * stride..self.rows * stride].chunks_exact_mut(stride).map(move |row| &mut row[column])
    }

    /// Each row from `first_row` down, followed by its padding.
    pub(super) fn rows_from(&self, first_row: usize) -> impl Iterator<Item = &[f32]> {
        cast_slice(&self.values[first_row * self.stride()..]).chunks_exact(self.stride() * LANES)
    }

    /// Four rows from `first_row` down, times a panel of 8 columns. The panel meets the rows at `first_column`.
    #[inline]
    pub(super) fn tile_times(&self, first_row: usize, first_column: usize, panel: &[f32x8]) -> [f32x8; TILE_ROWS] {
        let row = |offset: usize| &self.row((first_row + offset).min(self.rows - 1))[first_column..][..panel.len()];
        let rows = [row(0), row(1), row(2), row(3)];
        outer_sum(panel.iter().enumerate().map(|(step, weights)| (array::from_fn(|row| rows[row][step]), *weights)))
    }

    fn stride(&self) -> usize {
        self.width + ROW_PADDING
    }
}

/// The sum of the outer products of four scalars and eight lanes.
#[inline(always)]
pub(super) fn outer_sum(steps: impl Iterator<Item = ([f32; TILE_ROWS], f32x8)>) -> [f32x8; TILE_ROWS] {
    let mut sums = [f32x8::ZERO; TILE_ROWS];
    for (scalars, lanes) in steps {
        for (sum, scalar) in sums.iter_mut().zip(scalars) {
            *sum += f32x8::splat(scalar) * lanes;
        }
    }
    sums
}

pub(super) fn to_vectors(values: &[f32]) -> Vec<f32x8> {
    values.as_chunks().0.iter().copied().map(f32x8::from_array).collect()
}
