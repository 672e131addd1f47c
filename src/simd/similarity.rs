//! Integer dot products of four rows with eight, and which of them are worth a closer look.

use bytemuck::{Pod, Zeroable, cast, cast_ref};
use wide::{i16x8, i32x4};

use super::load::load;

pub const PANEL_ROWS: usize = 8;
pub const TILE_ROWS: usize = 4;

/// Two neighbouring dimensions of each of a panel's rows: 8-bit values, widened for `i32x4.dot_i16x8`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Pairs(pub [[i16; 2]; PANEL_ROWS]);

pub type Tile = [[i32; PANEL_ROWS]; TILE_ROWS];

/// Multiplies rows `FIRST..FIRST + TILE_ROWS` of the panel `rows` with the whole panel `columns`, into `tile`.
/// Bit `PANEL_ROWS * r + c` of the result is set when that sum is above its row's floor or its column's.
/// When no bit is set, `tile` may be left as it was.
#[inline(always)]
pub fn multiply<const FIRST: usize>(
    rows: &[Pairs],
    columns: &[Pairs],
    row_floors: &[i32; PANEL_ROWS],
    column_floors: &[i32; PANEL_ROWS],
    tile: &mut Tile,
) -> u32 {
    let mut sums = [[i32x4::ZERO; 2]; TILE_ROWS];
    for (row, column) in rows.iter().zip(columns) {
        let (row, [low, high]): (&[i32; PANEL_ROWS], &[i16x8; 2]) = (cast_ref(row), cast_ref(column));
        let (low, high) = (load(low), load(high));
        for (r, sums) in sums.iter_mut().enumerate() {
            let pair: i16x8 = cast(i32x4::splat(load(&row[FIRST + r])));
            *sums = [sums[0] + pair.dot(low), sums[1] + pair.dot(high)];
        }
    }

    let column_floors: [i32x4; 2] = cast(*column_floors);
    let above =
        |r: usize, half: usize| sums[r][half].simd_gt(i32x4::splat(row_floors[FIRST + r]).min(column_floors[half]));
    if (0..TILE_ROWS).fold(i32x4::ZERO, |any, r| any | above(r, 0) | above(r, 1)).none() {
        return 0;
    }
    *tile = cast(sums);
    (0..2 * TILE_ROWS).fold(0, |hits, at| hits | above(at / 2, at % 2).to_bitmask() << (4 * at))
}
