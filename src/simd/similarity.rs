//! Integer dot products of four rows with eight, and which of them are worth a closer look.

pub const PANEL_ROWS: usize = 8;
pub const TILE_ROWS: usize = 4;

/// Two neighbouring dimensions of each of a panel's rows: 8-bit values, widened for `i32x4.dot_i16x8`.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Pairs(pub [[i16; 2]; PANEL_ROWS]);

pub type Tile = [[i32; PANEL_ROWS]; TILE_ROWS];

/// Multiplies rows `FIRST..FIRST + TILE_ROWS` of the panel `rows` with the whole panel `columns`, into `tile`.
/// Bit `PANEL_ROWS * r + c` of the result is set when that sum is above its row's floor or its column's.
/// When no bit is set, `tile` may be left as it was.
#[cfg(not(target_arch = "wasm32"))]
pub fn multiply<const FIRST: usize>(
    rows: &[Pairs],
    columns: &[Pairs],
    row_floors: &[i32; PANEL_ROWS],
    column_floors: &[i32; PANEL_ROWS],
    tile: &mut Tile,
) -> u32 {
    let mut hits = 0;
    for (r, sums) in tile.iter_mut().enumerate() {
        let mut products = [[0; 2]; PANEL_ROWS];
        for (row, column) in rows.iter().zip(columns) {
            let [x, y] = row.0[FIRST + r];
            for (product, [a, b]) in products.iter_mut().zip(column.0) {
                product[0] += i32::from(x * a);
                product[1] += i32::from(y * b);
            }
        }
        *sums = products.map(|[even, odd]| even + odd);
        for (c, &sum) in sums.iter().enumerate() {
            hits |= u32::from(sum > row_floors[FIRST + r].min(column_floors[c])) << (PANEL_ROWS * r + c);
        }
    }
    hits
}

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code)]
#[inline(always)]
pub fn multiply<const FIRST: usize>(
    rows: &[Pairs],
    columns: &[Pairs],
    row_floors: &[i32; PANEL_ROWS],
    column_floors: &[i32; PANEL_ROWS],
    tile: &mut Tile,
) -> u32 {
    use std::arch::wasm32::*;

    let mut sums = [[i32x4_splat(0); 2]; TILE_ROWS];
    for at in 0..rows.len().min(columns.len()) {
        let (row, column) = ((&raw const rows[at]).cast::<i32>(), (&raw const columns[at]).cast::<v128>());
        // SAFETY: a `Pairs` is two aligned vectors. Volatile keeps LLVM from hoisting loads, which spills registers.
        let halves = unsafe { [column.read_volatile(), column.add(1).read_volatile()] };
        for (r, sums) in sums.iter_mut().enumerate() {
            const { assert!(FIRST + TILE_ROWS <= PANEL_ROWS) };
            // SAFETY: a `Pairs` is also `PANEL_ROWS` aligned 32-bit words, and the assertion bounds the index.
            let pair = i32x4_splat(unsafe { row.add(FIRST + r).read_volatile() });
            sums[0] = i32x4_add(sums[0], i32x4_dot_i16x8(pair, halves[0]));
            sums[1] = i32x4_add(sums[1], i32x4_dot_i16x8(pair, halves[1]));
        }
    }

    let [a, b, c, d, e, f, g, h] = *column_floors;
    let floors = [i32x4(a, b, c, d), i32x4(e, f, g, h)];
    let mut above = [i32x4_splat(0); TILE_ROWS];
    for r in 0..TILE_ROWS {
        let floor = i32x4_splat(row_floors[FIRST + r]);
        let low = i32x4_gt(sums[r][0], i32x4_min(floor, floors[0]));
        let high = i32x4_gt(sums[r][1], i32x4_min(floor, floors[1]));
        above[r] = i16x8_narrow_i32x4(low, high);
    }
    let (top, bottom) = (i8x16_narrow_i16x8(above[0], above[1]), i8x16_narrow_i16x8(above[2], above[3]));
    if !v128_any_true(v128_or(top, bottom)) {
        return 0;
    }
    // SAFETY: both types are 32 plain 32-bit integers, in the same order.
    *tile = unsafe { std::mem::transmute::<[[v128; 2]; TILE_ROWS], Tile>(sums) };
    u32::from(i8x16_bitmask(top)) | u32::from(i8x16_bitmask(bottom)) << 16
}
