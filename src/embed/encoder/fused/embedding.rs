//! The first block of an encoder: the sum of a token's rows in a few tables, normalized.

use tract_onnx::tract_hir::internal::*;

use super::operator::{Batch, broadcast_strides};
use super::weights::{NodeWeights, values};
use crate::simd::encoder::{LayerNorm, Matrix};

pub struct Embedding {
    tables: Vec<Table>,
    norm: LayerNorm,
    pub width: usize,
}

/// An entry stands for `(entry - zero) * scale`. Bytes stay bytes: a vocabulary is most of a small model.
struct Table {
    entries: Tensor,
    scale: f32,
    zero: f32,
}

impl Embedding {
    pub fn new(weights: &NodeWeights) -> TractResult<Self> {
        let width = weights.tensor("norm", "gains")?.len();
        let table = |index| {
            let part = format!("table{index}");
            let entries = weights.tensor(&part, "weights")?;
            ensure!(entries.shape().get(1) == Some(&width), "its embedding tables differ in width");
            let (scale, zero) = match entries.datum_type() {
                DatumType::F32 => (1.0, 0.0),
                _ => (weights.floats(&part, "scales", 1)?[0], weights.floats(&part, "zeros", 1)?[0]),
            };
            Ok(Table { entries, scale, zero })
        };
        let tables = (0..weights.node.input.len().saturating_sub(1)).map(table).collect::<TractResult<_>>()?;
        Ok(Self { tables, norm: weights.norm("norm", width)?, width })
    }

    pub fn run(&self, batch: &Batch, indices: &[TValue], states: &mut Matrix) -> TractResult<()> {
        (0..states.rows()).for_each(|row| states.row_mut(row).fill(0.0));
        for (table, indices) in self.tables.iter().zip(indices) {
            let [text_stride, token_stride] = broadcast_strides(indices, [batch.texts.len(), batch.length])?;
            let indices = values::<i64>(indices)?;
            for (text, rows) in batch.texts.iter().enumerate() {
                for (token, row) in rows.clone().enumerate() {
                    table.add_row(indices[text * text_stride + token * token_stride], states.row_mut(row))?;
                }
            }
        }
        self.norm.apply(states);
        Ok(())
    }
}

impl Table {
    fn add_row(&self, index: i64, sum: &mut [f32]) -> TractResult<()> {
        let rows = self.entries.shape()[0];
        let row = usize::try_from(index).ok().filter(|row| *row < rows).with_context(|| {
            format!(
                "a table of {rows} embeddings has no row {index}, so its tokenizer or its window is another model's"
            )
        })?;
        match self.entries.datum_type() {
            DatumType::U8 => self.add_entries::<u8>(row, sum),
            DatumType::I8 => self.add_entries::<i8>(row, sum),
            _ => self.add_entries::<f32>(row, sum),
        }
    }

    #[inline(never)]
    fn add_entries<T: Datum + Copy + Into<f32>>(&self, row: usize, sum: &mut [f32]) -> TractResult<()> {
        let entries = &values::<T>(&self.entries)?[row * sum.len()..];
        sum.iter_mut().zip(entries).for_each(|(sum, entry)| *sum += ((*entry).into() - self.zero) * self.scale);
        Ok(())
    }
}
