//! The token table: one short vector for each vocabulary token, so that a sentence's vector costs no inference.
//!
//! File layout, little-endian: `GLOSATB1`, tokens (u32), dimensions (u32), an f32 scale a token, then the i8 rows.

mod principal;

use super::Vectors;
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"GLOSATB1";
const DIMENSIONS: usize = 128;

pub struct TokenTable {
    dimensions: usize,
    scales: Vec<f32>,
    rows: Vec<i8>,
}

impl TokenTable {
    /// Keeps the principal components of each token's encoder vector, at 8 bits.
    pub fn derive(tokens: &Vectors) -> Self {
        let dimensions = DIMENSIONS.min(tokens.dimensions());
        let mut table = Self { dimensions, scales: Vec::new(), rows: Vec::new() };
        for row in principal::project(tokens, dimensions).chunks_exact(dimensions.max(1)) {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs())) / 127.0;
            table.scales.push(scale);
            table.rows.extend(row.iter().map(|value| (value / scale).round() as i8));
        }
        table
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([self.scales.len(), self.dimensions].into_iter().flat_map(|size| (size as u32).to_le_bytes()));
        bytes.extend(self.scales.iter().flat_map(|scale| scale.to_le_bytes()));
        bytes.extend(bytemuck::cast_slice::<i8, u8>(&self.rows));
        bytes
    }

    pub fn from_bytes(bytes: &[u8], vocabulary_size: usize) -> Result<Self> {
        let table = Self::parse(bytes).ok_or_else(|| Error::invalid_model("its table.bin is damaged"))?;
        if table.scales.len() != vocabulary_size {
            return Err(Error::invalid_model("its table.bin was derived from another vocabulary"));
        }
        Ok(table)
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (tokens, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (dimensions, rest) = rest.split_first_chunk()?;
        let [tokens, dimensions] = [tokens, dimensions].map(|size| u32::from_le_bytes(*size) as usize);
        let (scales, rows) = rest.split_at_checked(tokens.checked_mul(size_of::<f32>())?)?;
        let scales: Vec<f32> = scales.as_chunks().0.iter().map(|scale| f32::from_le_bytes(*scale)).collect();
        let sound = dimensions > 0 && rows.len() == tokens.checked_mul(dimensions)?;
        (sound && scales.iter().all(|scale| scale.is_finite())).then(|| Self {
            dimensions,
            scales,
            rows: bytemuck::cast_slice(rows).to_vec(),
        })
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// Adds `weight` times the token's row to `sum`.
    pub fn accumulate(&self, token: u32, weight: f32, sum: &mut [f32]) {
        let Some(scale) = self.scales.get(token as usize) else { return };
        let row = &self.rows[token as usize * self.dimensions..][..self.dimensions];
        let factor = weight * scale;
        sum.iter_mut().zip(row).for_each(|(total, value)| *total += factor * f32::from(*value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::dot;

    /// Tokens that vary in 40 of 200 directions, around a common offset that centring must remove.
    fn low_rank_tokens() -> Vectors {
        let mut random = fastrand::Rng::with_seed(7);
        let mut noise = |count| (0..count).map(|_| random.f32() - 0.5).collect::<Vec<f32>>();
        let directions: Vec<_> = (0..200).map(|_| noise(40)).collect();
        let mut tokens = Vectors::with_capacity(200, 150);
        for _ in 0..150 {
            let mix = noise(40);
            tokens.push(&directions.iter().map(|direction| 1.0 + dot(direction, &mix)).collect::<Vec<_>>());
        }
        tokens
    }

    #[test]
    fn a_stored_table_keeps_the_products_of_centred_tokens() {
        let tokens = low_rank_tokens();
        let table = TokenTable::from_bytes(&TokenTable::derive(&tokens).to_bytes(), 150).unwrap();
        let mean: Vec<f32> = (0..200).map(|at| tokens.rows().map(|row| row[at]).sum::<f32>() / 150.0).collect();
        let centred = |token| tokens.row(token).iter().zip(&mean).map(|(value, mean)| value - mean).collect::<Vec<_>>();
        let stored = |token| {
            let mut sum = vec![0.0; table.dimensions()];
            table.accumulate(token as u32, 1.0, &mut sum);
            sum
        };
        for (a, b) in (0..150).flat_map(|a| [(a, a), (a, (a + 1) % 150)]) {
            assert!((dot(&stored(a), &stored(b)) - dot(&centred(a), &centred(b))).abs() < 0.005);
        }
    }

    #[test]
    fn a_cut_or_foreign_table_is_refused() {
        let bytes = TokenTable { dimensions: 2, scales: vec![1.0; 3], rows: vec![1; 6] }.to_bytes();
        assert!(TokenTable::from_bytes(&bytes, 3).is_ok());
        assert!(TokenTable::from_bytes(&bytes, 4).is_err());
        assert!((0..bytes.len()).all(|length| TokenTable::from_bytes(&bytes[..length], 3).is_err()));
    }
}
