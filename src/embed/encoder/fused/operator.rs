//! What tract needs to type and run a fused node. Its tensors are padded; the kernels' rows are not.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use tract_onnx::tract_core::ops::cast::cast;
use tract_onnx::tract_hir::internal::*;

use super::embedding::Embedding;
use super::layer::{Layer, LayerScratch};
use super::weights::values;
use crate::embed::EncoderKernel;
use crate::simd::encoder::Matrix;

thread_local! {
    /// Shared by all layers, so that it stays in the cache.
    static SCRATCH: RefCell<(Matrix, LayerScratch)> = RefCell::default();
}

/// The slowest kernel among a model's fused layers.
pub fn kernel(model: &TypedModel) -> EncoderKernel {
    let kernels = model.nodes().iter().filter_map(|node| match node.op_as()? {
        Fused::Layer(layer) if layer.uses_relaxed_simd() => Some(EncoderKernel::RelaxedSimd),
        Fused::Layer(_) => Some(EncoderKernel::Simd128),
        Fused::Embedding(_) => None,
    });
    kernels.min().unwrap_or(EncoderKernel::Stock)
}

pub struct Batch {
    /// The rows that each text's tokens have once the padding is gone.
    pub texts: Vec<Range<usize>>,
    /// Of each text, with its padding.
    pub length: usize,
}

impl Batch {
    fn from_mask(mask: &Tensor) -> TractResult<Self> {
        let &[_, length @ 1..=usize::MAX] = mask.shape() else { bail!("its attention mask is not a matrix") };
        let (mut texts, mut end) = (Vec::new(), 0);
        for row in values::<i64>(mask)?.chunks_exact(length) {
            let start = end;
            end += row.iter().rposition(|flag| *flag != 0).map_or(0, |last| last + 1);
            texts.push(start..end);
        }
        Ok(Self { texts, length })
    }

    /// Each token's row, and its place among the padded tokens.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.texts.iter().enumerate().flat_map(|(text, rows)| rows.clone().zip(text * self.length..))
    }
}

/// The strides that read `tensor` as if it were broadcast to `shape`.
pub fn broadcast_strides<const N: usize>(tensor: &Tensor, shape: [usize; N]) -> TractResult<[usize; N]> {
    ensure!(tensor.rank() <= N, "a tensor of shape {:?} does not fit {shape:?}", tensor.shape());
    let (mut strides, mut stride) = ([0; N], 1);
    for (axis, size) in (0..N).rev().zip(tensor.shape().iter().rev()).filter(|(_, size)| **size != 1) {
        ensure!(*size == shape[axis], "a tensor of shape {:?} does not fit {shape:?}", tensor.shape());
        strides[axis] = stride;
        stride *= size;
    }
    Ok(strides)
}

#[derive(Clone)]
pub enum Fused {
    Embedding(Arc<Embedding>),
    Layer(Arc<Layer>),
}

impl Fused {
    fn width(&self) -> usize {
        match self {
            Self::Embedding(embedding) => embedding.width,
            Self::Layer(layer) => layer.width(),
        }
    }
}

impl EvalOp for Fused {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let [mask, first, others @ ..] = &inputs[..] else { bail!("a fused node lacks an input") };
        let (batch, width) = (Batch::from_mask(mask)?, self.width());
        let shape = [batch.texts.len(), batch.length, width];
        SCRATCH.with_borrow_mut(|(states, scratch)| {
            states.reshape(batch.texts.last().map_or(0, |rows| rows.end), width);
            match self {
                Self::Embedding(embedding) => embedding.run(&batch, &inputs[1..], states)?,
                Self::Layer(layer) => {
                    ensure!(first.shape() == shape, "a layer is not as wide as the one before it");
                    let padded = values::<f32>(first)?;
                    for (row, place) in batch.places() {
                        states.row_mut(row).copy_from_slice(&padded[place * width..][..width]);
                    }
                    layer.run(&batch, others, states, scratch)?;
                }
            }
            let mut output = Tensor::zero::<f32>(&shape)?;
            let mut view = output.try_as_plain_ram_mut()?;
            let padded = view.as_slice_mut::<f32>()?;
            for (row, place) in batch.places() {
                padded[place * width..][..width].copy_from_slice(states.row(row));
            }
            Ok(tvec![output.into()])
        })
    }
}

impl Expansion for Fused {
    fn name(&self) -> StaticName {
        Op::name(self)
    }

    fn rules<'r, 'p: 'r, 's: 'r>(
        &'s self,
        solver: &mut Solver<'r>,
        inputs: &'p [TensorProxy],
        outputs: &'p [TensorProxy],
    ) -> InferenceResult {
        let ([mask, ..], [output]) = (inputs, outputs) else { bail!("a fused node lacks an input") };
        solver.equals(&output.datum_type, DatumType::F32)?;
        solver.equals(&output.rank, 3)?;
        solver.equals(&output.shape[0], &mask.shape[0])?;
        solver.equals(&output.shape[1], &mask.shape[1])?;
        solver.equals(&output.shape[2], self.width().to_dim())
    }

    fn wire(&self, prefix: &str, model: &mut TypedModel, inputs: &[OutletId]) -> TractResult<TVec<OutletId>> {
        let mut wires = TVec::new();
        for (index, input) in inputs.iter().enumerate() {
            let holds_floats = index > 0 && matches!(self, Self::Layer(_));
            let datum_type = if holds_floats { DatumType::F32 } else { DatumType::I64 };
            wires.extend(model.wire_node(format!("{prefix}.input{index}"), cast(datum_type), &[*input])?);
        }
        model.wire_node(prefix, self.clone(), &wires)
    }
}

impl TypedOp for Fused {
    as_op!();

    fn output_facts(&self, inputs: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        let shape = inputs[0].shape.iter().cloned().chain([self.width().to_dim()]);
        Ok(tvec![f32::fact(shape.collect::<TVec<_>>())])
    }
}

impl Op for Fused {
    op_as_typed_op!();

    fn name(&self) -> StaticName {
        match self {
            Self::Embedding(_) => "GlosaEmbedding".into(),
            Self::Layer(_) => "GlosaLayer".into(),
        }
    }
}

impl fmt::Debug for Fused {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&Op::name(self))
    }
}

/// tract merges nodes that have equal operators and inputs.
impl PartialEq for Fused {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Embedding(a), Self::Embedding(b)) => Arc::ptr_eq(a, b),
            (Self::Layer(a), Self::Layer(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Fused {}
