//! The first block of an encoder: the sum of a token's rows in a few tables, normalized.

use tract_onnx::pb::TensorProto;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::tract_hir::internal::*;

use super::operator::{Batch, broadcast_strides};
use super::weights::{self, values};
use crate::simd::encoder::{LayerNorm, Matrix};

pub struct Embedding {
    pub tables: Vec<Table>,
    pub norm: LayerNorm,
    pub width: usize,
}

/// An entry stands for `(entry - zero) * scale`. The entries stay as the file has them.
pub struct Table {
    bytes: Vec<u8>,
    entry: DatumType,
    rows: usize,
    scale: f32,
    zero: f32,
}

impl Embedding {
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
    pub fn new(proto: TensorProto, width: usize, scale: f32, zero: f32) -> TractResult<Self> {
        ensure!(proto.dims[1] == width as i64, "its embedding tables differ in width");
        let entry: DatumType = DataType::try_from(proto.data_type)?.try_into()?;
        let bytes =
            if proto.raw_data.is_empty() { weights::tensor(&proto)?.as_bytes().to_vec() } else { proto.raw_data };
        Ok(Self { rows: bytes.len() / entry.size_of() / width, bytes, entry, scale, zero })
    }

    fn add_row(&self, index: i64, sum: &mut [f32]) -> TractResult<()> {
        let rows = self.rows;
        let row = usize::try_from(index).ok().filter(|row| *row < rows).with_context(|| {
            format!(
                "a table of {rows} embeddings has no row {index}, so its tokenizer or its window is another model's"
            )
        })?;
        match self.entry {
            DatumType::U8 => self.add_entries(row, sum, |[byte]| f32::from(byte)),
            DatumType::I8 => self.add_entries(row, sum, |[byte]| f32::from(byte as i8)),
            _ => self.add_entries(row, sum, f32::from_le_bytes),
        }
        Ok(())
    }

    #[inline(never)]
    fn add_entries<const SIZE: usize>(&self, row: usize, sum: &mut [f32], read: impl Fn([u8; SIZE]) -> f32) {
        let entries = &self.bytes.as_chunks().0[row * sum.len()..];
        sum.iter_mut().zip(entries).for_each(|(sum, entry)| *sum += (read(*entry) - self.zero) * self.scale);
    }
}
