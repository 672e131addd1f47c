//! Rows of equal length in one allocation.

use crate::simd;

/// Each row has unit length, or is all zeros when its text gave nothing to go on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Vectors {
    dimensions: usize,
    values: Vec<f32>,
}

impl Vectors {
    pub fn with_capacity(dimensions: usize, rows: usize) -> Self {
        Self { dimensions, values: Vec::with_capacity(dimensions * rows) }
    }

    /// Takes rows that already have unit length.
    pub fn from_unit_rows(dimensions: usize, values: Vec<f32>) -> Self {
        debug_assert!(values.len().is_multiple_of(dimensions));
        Self { dimensions, values }
    }

    /// Appends `row`, scaled to unit length.
    pub fn push(&mut self, row: &[f32]) {
        debug_assert_eq!(row.len(), self.dimensions);
        let length = simd::dot(row, row).sqrt();
        let scale = if length > 0.0 { length.recip() } else { 0.0 };
        self.values.extend(row.iter().map(|value| value * scale));
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn len(&self) -> usize {
        self.values.len().checked_div(self.dimensions).unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.dimensions..][..self.dimensions]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.dimensions.max(1))
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn cosine(&self, a: usize, b: usize) -> f32 {
        self.dot(a, self.row(b))
    }

    pub fn dot(&self, index: usize, other: &[f32]) -> f32 {
        simd::dot(self.row(index), other)
    }

    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut values = Vec::new();
        for index in indices {
            values.extend_from_slice(self.row(index));
        }
        Self { dimensions: self.dimensions, values }
    }

    /// The unit vector along the sum of the given rows.
    pub fn centroid(&self, indices: impl IntoIterator<Item = usize>) -> Vec<f32> {
        let mut sum = vec![0.0; self.dimensions];
        for index in indices {
            sum.iter_mut().zip(self.row(index)).for_each(|(total, value)| *total += value);
        }
        let mut centroid = Self::with_capacity(self.dimensions, 1);
        centroid.push(&sum);
        centroid.values
    }
}
