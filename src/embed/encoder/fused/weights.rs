//! Reads the weights on a fused node into the forms that the kernels take.

use tract_onnx::model::ParsingContext;
use tract_onnx::pb::NodeProto;
use tract_onnx::tract_hir::internal::*;

use crate::simd::encoder::{LayerNorm, Linear};

pub struct NodeWeights<'a> {
    pub context: &'a ParsingContext<'a>,
    pub node: &'a NodeProto,
}

impl NodeWeights<'_> {
    pub fn tensor(&self, part: &str, field: &str) -> TractResult<Tensor> {
        self.context.load_tensor(self.node.get_attr(&format!("{part}.{field}"))?)
    }

    /// `count` numbers, which the model may give as one for all.
    pub fn floats(&self, part: &str, field: &str, count: usize) -> TractResult<Vec<f32>> {
        let tensor = self.tensor(part, field)?;
        match values::<f32>(&*tensor.cast_to::<f32>()?)? {
            [value] => Ok(vec![*value; count]),
            values if values.len() == count => Ok(values.to_vec()),
            values => bail!("a layer has {} {field} where it needs {count}", values.len()),
        }
    }

    pub fn norm(&self, part: &str, width: usize) -> TractResult<LayerNorm> {
        let epsilon = self.node.get_attr(&format!("{part}.epsilon"))?;
        Ok(LayerNorm::new(&self.floats(part, "gains", width)?, &self.floats(part, "biases", width)?, epsilon))
    }

    /// One product that gives the outputs of `parts` side by side. Their matrices are of one shape and type.
    pub fn linear(&self, parts: &[&str]) -> TractResult<Linear> {
        let matrices = parts.iter().map(|part| self.tensor(part, "weights")).collect::<TractResult<Vec<_>>>()?;
        let &[_, columns] = matrices[0].shape() else { bail!("a layer's weights are not a matrix") };
        let joined = |field| -> TractResult<Vec<f32>> {
            Ok(parts.iter().map(|part| self.floats(part, field, columns)).collect::<TractResult<Vec<_>>>()?.concat())
        };
        let biases = joined("biases")?;
        if matrices[0].datum_type() == DatumType::F32 {
            return Ok(Linear::from_floats(&side_by_side(&matrices, columns)?, &biases));
        }
        let (mut scales, zeros) = (joined("scales")?, joined("zeros")?);
        let integers = match matrices[0].datum_type() {
            DatumType::U8 => centre(&side_by_side::<u8>(&matrices, columns)?, &zeros, &mut scales),
            _ if zeros.iter().all(|zero| *zero == 0.0) => side_by_side(&matrices, columns)?,
            _ => centre(&side_by_side::<i8>(&matrices, columns)?, &zeros, &mut scales),
        };
        Ok(Linear::from_integers(&integers, &scales, &biases))
    }
}

pub fn values<T: Datum>(tensor: &Tensor) -> TractResult<&[T]> {
    tensor.try_as_plain_ram()?.as_slice()
}

fn side_by_side<T: Datum + Copy>(matrices: &[Tensor], columns: usize) -> TractResult<Vec<T>> {
    let matrices = matrices.iter().map(values::<T>).collect::<TractResult<Vec<_>>>()?;
    let mut joined = Vec::with_capacity(matrices.len() * matrices[0].len());
    for start in (0..matrices[0].len()).step_by(columns) {
        matrices.iter().for_each(|matrix| joined.extend_from_slice(&matrix[start..][..columns]));
    }
    Ok(joined)
}

/// Moves each column's zero point to 0. A column that then exceeds a signed byte is rounded to a coarser scale.
fn centre<T: Copy + Into<f32>>(weights: &[T], zeros: &[f32], scales: &mut [f32]) -> Vec<i8> {
    let mut largest = vec![127f32; zeros.len()];
    for row in weights.chunks_exact(zeros.len()) {
        for ((weight, zero), largest) in row.iter().zip(zeros).zip(&mut largest) {
            *largest = largest.max(((*weight).into() - zero).abs());
        }
    }
    scales.iter_mut().zip(&largest).for_each(|(scale, largest)| *scale *= largest / 127.0);
    let mut centred = Vec::with_capacity(weights.len());
    for row in weights.chunks_exact(zeros.len()) {
        let columns = row.iter().zip(zeros).zip(&largest);
        centred.extend(
            columns.map(|((weight, zero), largest)| {
                (((*weight).into() - zero) * (127.0 / largest)).round_ties_even() as i8
            }),
        );
    }
    centred
}
