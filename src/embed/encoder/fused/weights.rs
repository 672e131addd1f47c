//! Reads a part's tensors into the forms that the kernels take.

use tract_onnx::data_resolver::FopenDataResolver;
use tract_onnx::pb::TensorProto;
use tract_onnx::tensor::load_tensor;
use tract_onnx::tract_hir::internal::*;

use super::patterns::{Dense, Norm, Weights};
use crate::simd::encoder::{LayerNorm, Linear};

pub fn tensor(proto: &TensorProto) -> TractResult<Tensor> {
    load_tensor(&FopenDataResolver, proto, None)
}

/// `count` numbers, which the model may give as one for all.
fn floats(proto: &TensorProto, count: usize) -> TractResult<Vec<f32>> {
    match values::<f32>(&*tensor(proto)?.cast_to::<f32>()?)? {
        [value] => Ok(vec![*value; count]),
        values if values.len() == count => Ok(values.to_vec()),
        values => bail!("its tensor `{}` has {} values where it needs {count}", proto.name, values.len()),
    }
}

pub fn norm(norm: &Norm, width: usize) -> TractResult<LayerNorm> {
    Ok(LayerNorm::new(&floats(norm.gains, width)?, &floats(norm.biases, width)?, norm.epsilon))
}

/// Of weights that have one for all their values.
pub fn scale_and_zero(weights: &Weights) -> TractResult<(f32, f32)> {
    let Some([scale, zero]) = weights.quantization else { return Ok((1.0, 0.0)) };
    Ok((floats(scale, 1)?[0], floats(zero, 1)?[0]))
}

/// One product that gives the outputs of `parts` side by side. Their matrices are of one shape and type.
pub fn linear(parts: &[Dense]) -> TractResult<Linear> {
    let matrices = parts.iter().map(|part| tensor(part.weights.values)).collect::<TractResult<Vec<_>>>()?;
    let &[_, columns] = matrices[0].shape() else { bail!("a layer's weights are not a matrix") };
    let (mut biases, mut scales, mut zeros) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        biases.extend(floats(part.biases, columns)?);
        if let Some([scale, zero]) = part.weights.quantization {
            scales.extend(floats(scale, columns)?);
            zeros.extend(floats(zero, columns)?);
        }
    }
    let integers = match matrices[0].datum_type() {
        DatumType::F32 => return Ok(Linear::from_floats(&side_by_side(&matrices, columns)?, &biases)),
        DatumType::U8 => centre(&side_by_side::<u8>(&matrices, columns)?, &zeros, &mut scales),
        _ if zeros.iter().all(|zero| *zero == 0.0) => side_by_side(&matrices, columns)?,
        _ => centre(&side_by_side::<i8>(&matrices, columns)?, &zeros, &mut scales),
    };
    Ok(Linear::from_integers(&integers, &scales, &biases))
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
