//! Integer products of 7-bit activations and 8-bit weights. Every kernel gives the same sums.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::matrix::TILE_ROWS;
use crate::simd::load::load;

/// Four consecutive inputs of each of a tile's four rows, a byte each.
pub type Step = i32x4;
/// The weights that one `Step` meets: four bytes for each of eight columns.
pub type StepWeights = [i32x4; 2];
/// A tile's products: four rows by eight columns.
pub type Sums = [[i32x4; 2]; TILE_ROWS];
/// Multiplies each tile of activations by one panel of weights.
pub type Multiply = fn(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]);

#[derive(Clone, Copy)]
pub enum Kernel {
    /// Baseline SIMD has no product of bytes, so both sides are first widened to 16 bits.
    Widening,
    #[cfg_attr(not(all(target_arch = "wasm32", feature = "relaxed-simd")), expect(dead_code))]
    Relaxed(Multiply),
}

impl Kernel {
    /// The fastest kernel that is exact on this engine for weights of up to this size.
    pub fn choose(largest_weight: u8) -> Self {
        #[cfg(all(target_arch = "wasm32", feature = "relaxed-simd"))]
        for multiply in super::relaxed::fastest_first() {
            if is_exact(multiply, largest_weight) {
                return Self::Relaxed(multiply);
            }
        }
        let _ = largest_weight;
        Self::Widening
    }
}

/// The known-answer check. Relaxed instructions are the engine's to define, and some engines get them wrong. Its
/// first rows and columns hold the extremes, so it also fails a kernel that weights of this size would overflow.
#[cfg(any(test, all(target_arch = "wasm32", feature = "relaxed-simd")))]
fn is_exact(multiply: Multiply, largest_weight: u8) -> bool {
    const STEPS: usize = 4;
    let largest = i32::from(largest_weight);
    let input = |row: usize, index: usize| if row == 0 { 127 } else { ((row * 53 + index * 29) % 128) as i32 };
    let weight = |column: usize, index: usize| match column {
        0 => largest.min(127),
        1 => -largest,
        _ => ((column * 89 + index * 37) as i32 % (2 * largest).max(1)) - largest,
    };
    let bytes =
        |value: &dyn Fn(usize) -> i32, step| i32::from_le_bytes([0, 1, 2, 3].map(|at| value(4 * step + at) as u8));
    let tile: [[i32; 4]; STEPS] =
        std::array::from_fn(|step| std::array::from_fn(|row| bytes(&|at| input(row, at), step)));
    let panel: [[i32; 8]; STEPS] =
        std::array::from_fn(|step| std::array::from_fn(|column| bytes(&|at| weight(column, at), step)));
    let mut sums = [Sums::default()];
    std::hint::black_box(multiply)(&tile.map(cast), &panel.map(cast), &mut sums);
    bytemuck::cast_slice::<_, i32>(&sums).iter().enumerate().all(|(cell, sum)| {
        *sum == (0..4 * STEPS).map(|index| input(cell / 8, index) * weight(cell % 8, index)).sum::<i32>()
    })
}

/// Splits each step of `N` vectors into two steps of 16-bit pairs: its even bytes, then its odd bytes.
#[inline(never)]
pub fn widen<'a, const N: usize>(steps: &[[i32x4; N]], widened: &'a mut Vec<[i32x4; N]>) -> &'a [[i32x4; N]] {
    let length = 2 * steps.len();
    if widened.len() < length {
        widened.resize(length, [i32x4::ZERO; N]);
    }
    for (step, pair) in steps.iter().zip(widened.as_chunks_mut().0) {
        let lanes = step.map(cast::<_, i16x8>);
        *pair = [lanes.map(|lanes| cast((lanes << 8) >> 8)), lanes.map(|lanes| cast(lanes >> 8))];
    }
    &widened[..length]
}

/// A `Multiply` for widened activations and weights.
#[inline(never)]
pub fn multiply_widened(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]) {
    multiply_with(tiles, panel, sums, |sum, weights, inputs| sum + cast::<_, i16x8>(weights).dot(cast(inputs)));
}

/// The loop of a kernel that folds each step into its sums with `add_products(sum, weights, inputs)`.
#[inline(always)]
pub fn multiply_with(
    tiles: &[Step],
    panel: &[StepWeights],
    sums: &mut [Sums],
    add_products: impl Fn(i32x4, i32x4, i32x4) -> i32x4,
) {
    for (tile, sums) in tiles.chunks_exact(panel.len()).zip(sums) {
        let mut totals = Sums::default();
        for (step, weights) in tile.iter().zip(panel) {
            let weights = [load(&weights[0]), load(&weights[1])];
            for (totals, inputs) in totals.iter_mut().zip(step.as_array()) {
                let inputs = i32x4::splat(load(inputs));
                *totals = [add_products(totals[0], weights[0], inputs), add_products(totals[1], weights[1], inputs)];
            }
        }
        *sums = totals;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widening(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]) {
        let (mut wide_tiles, mut wide_panel) = (Vec::new(), Vec::new());
        let tiles = widen::<1>(tiles.as_chunks().0, &mut wide_tiles).as_flattened();
        multiply_widened(tiles, widen(panel, &mut wide_panel), sums);
    }

    /// Sums the four products of a step in 16 bits, or reads weights as unsigned.
    fn flawed<const UNSIGNED: bool>(tiles: &[Step], panel: &[StepWeights], sums: &mut [Sums]) {
        multiply_with(tiles, panel, sums, |sum, weights, inputs| {
            let (weights, inputs): ([[i8; 4]; 4], [[i8; 4]; 4]) = (cast(weights), cast(inputs));
            let read = |weight: i8| if UNSIGNED { i32::from(weight as u8) } else { i32::from(weight) };
            let dot = |weights: [i8; 4]| (0..4).map(|at| read(weights[at]) * i32::from(inputs[0][at])).sum::<i32>();
            sum + i32x4::from_array(
                weights.map(|weights| if UNSIGNED { dot(weights) } else { i32::from(dot(weights) as i16) }),
            )
        });
    }

    #[test]
    fn the_widening_kernel_is_exact_for_any_weights() {
        assert!((0..=128).all(|largest| is_exact(widening, largest)));
    }

    #[test]
    fn the_check_refuses_a_wrong_sign_and_an_overflow() {
        assert!(!is_exact(flawed::<true>, 64));
        assert!(is_exact(flawed::<false>, 64));
        assert!(!is_exact(flawed::<false>, 65));
    }
}
