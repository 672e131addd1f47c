//! The 8-bit rows that both back ends rank. Integer sums have no rounding, so the two agree exactly.

use crate::embed::Vectors;

/// Rows are padded to whole `vec4<u32>`s of the shader.
pub const ROW_ALIGNMENT: usize = 16;

pub struct Quantized {
    /// The row of the input behind each row here. Rows of zeros are left out.
    pub origins: Vec<u32>,
    /// The padded length of a row.
    pub width: usize,
    pub values: Vec<i8>,
}

impl Quantized {
    /// One scale serves every row, so that a plain integer dot product ranks them.
    pub fn new(vectors: &Vectors) -> Self {
        // The bits of non-negative floats sort as the floats do, and an integer maximum vectorizes.
        let largest = |row: &[f32]| f32::from_bits(row.iter().fold(0, |top, value| top.max(value.abs().to_bits())));
        let (mut origins, mut range) = (Vec::with_capacity(vectors.len()), 0.0_f32);
        for (index, top) in vectors.rows().map(largest).enumerate().filter(|(_, top)| top.is_normal()) {
            origins.push(index as u32);
            range = range.max(top);
        }
        let scale = f32::from(i8::MAX) / range;
        let width = vectors.dimensions().max(1).next_multiple_of(ROW_ALIGNMENT);
        let mut values = vec![0; origins.len() * width];
        for (row, &origin) in values.chunks_exact_mut(width).zip(&origins) {
            for (byte, value) in row.iter_mut().zip(vectors.row(origin as usize)) {
                *byte = nearest(value * scale);
            }
        }
        Self { origins, width, values }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }
}

/// Adding 1.5 x 2^23 leaves the nearest integer in the low bits, on every target and in SIMD.
fn nearest(value: f32) -> i8 {
    (value + 12_582_912.0).to_bits() as i8
}
