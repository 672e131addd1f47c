//! Activations as integers from 0 to 127, with a scale for each row, in the order in which the kernels read them.
//!
//! A transformer's rows often hold one value many times larger than the rest. Leaving it out of the range, and adding
//! its product in floats, makes these 7 bits more accurate than a plain 8.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::{cast, cast_slice};
use wide::{f32x4, f32x8, i8x16, i16x8, i32x4, i32x8};

use super::kernel::Step;
use super::matrix::{Matrix, TILE_ROWS};

/// Sixteen values, which become one vector of bytes.
type Group = [f32x8; 2];

/// A row's value is `(integer - zero) * unit`, with `excess` added to the integer at `outlier`.
#[derive(Clone, Copy)]
pub struct RowScale {
    pub unit: f32,
    pub zero: f32,
    pub outlier: usize,
    pub excess: f32,
}

#[derive(Default)]
pub struct Quantized {
    /// Tile after tile of four rows. A last tile that is short repeats its last row.
    pub steps: Vec<Step>,
    pub scales: Vec<RowScale>,
}

impl Quantized {
    pub fn fill(&mut self, matrix: &Matrix, rows: Range<usize>) {
        let tile_steps = matrix.columns() / 4;
        self.steps.resize(rows.len().div_ceil(TILE_ROWS) * tile_steps, Step::ZERO);
        self.scales.clear();
        for (first, tile) in rows.clone().step_by(TILE_ROWS).zip(self.steps.chunks_exact_mut(tile_steps)) {
            let tile = tile.as_chunks_mut().0;
            for lane in 0..TILE_ROWS {
                let row = matrix.vectors((first + lane).min(rows.end - 1));
                self.scales.push(quantize(row.as_chunks().0, tile, lane));
            }
            interleave(tile);
        }
        self.scales.truncate(rows.len());
    }
}

#[inline(never)]
fn quantize(row: &[Group], tile: &mut [[Step; TILE_ROWS]], lane: usize) -> RowScale {
    let outlier = largest_position(row);
    let (least, most) = range_without(row, outlier);
    // One level is spent on making zero exact, which most of GELU's outputs are close to.
    let unit = ((most - least) / 126.0).max(1e-20);
    let inverse = unit.recip();
    let zero = (-least * inverse).ceil();

    // Adding 2^23 leaves the nearest integer in a float's low bits. The outlier gets an arbitrary one.
    let (factor, offset) = (f32x8::splat(inverse), f32x8::splat(zero + 8_388_608.0));
    let mask = i32x8::splat(black_box(0x7f));
    let round = |values: f32x8| i16x8::from_i32x8_saturate(cast::<_, i32x8>(values * factor + offset) & mask);
    for (steps, group) in tile.iter_mut().zip(row) {
        steps[lane] = cast(i8x16::from_i16x16_saturate(cast([round(group[0]), round(group[1])])));
    }
    let stored = bytemuck::bytes_of(&tile[outlier / 16][lane])[outlier % 16];
    let excess = cast_slice::<_, f32>(row)[outlier] * inverse + zero - f32::from(stored);
    RowScale { unit, zero, outlier, excess }
}

/// Where the value of the largest size is, to 9 bits of precision: its position replaces the rest of its bits.
#[inline(always)]
fn largest_position(row: &[Group]) -> usize {
    const GROUP_BITS: i32 = 0x3fff;
    let [size_bits, one] = black_box([i32::MAX & !GROUP_BITS, 1]).map(i32x4::splat);
    let (mut best, mut position) = ([i32x4::ZERO; 4], i32x4::ZERO);
    for group in cast_slice::<_, [i32x4; 4]>(row).iter().take(GROUP_BITS as usize) {
        for (best, values) in best.iter_mut().zip(group) {
            *best = (*best).max(*values & size_bits | position);
        }
        position += one;
    }
    let largest = best[0].max(best[1]).max(best[2].max(best[3])).reduce_max();
    let holders =
        (0..4).fold(0, |bits, part| bits | best[part].simd_eq(i32x4::splat(largest)).to_bitmask() << (4 * part));
    16 * (largest & GROUP_BITS) as usize + holders.trailing_zeros() as usize
}

/// The least and the greatest of zero and all values but one.
#[inline(always)]
fn range_without(row: &[Group], position: usize) -> (f32, f32) {
    let (mut least, mut most) = ([f32x8::ZERO; 2], [f32x8::ZERO; 2]);
    let mut include = |group: &Group| {
        for half in 0..2 {
            (least[half], most[half]) = (least[half].fast_min(group[half]), most[half].fast_max(group[half]));
        }
    };
    let (holder, lane) = (position / 16, f32x8::splat((position % 16) as f32));
    let lanes: Group = cast(std::array::from_fn::<_, 16, _>(|lane| lane as f32));
    let others = [0, 1].map(|half| row[holder][half] & lanes[half].simd_ne(lane));
    for (index, group) in row.iter().enumerate() {
        include(if index == holder { &others } else { group });
    }
    (least[0].fast_min(least[1]).fast_reduce_min(), most[0].fast_max(most[1]).fast_reduce_max())
}

/// From sixteen bytes of each row to four steps.
#[inline(never)]
fn interleave(tile: &mut [[Step; TILE_ROWS]]) {
    tile.iter_mut().for_each(|steps| *steps = cast(f32x4::transpose(cast(*steps))));
}
