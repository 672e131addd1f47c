//! A whole transformer layer, over the tokens of a batch with its padding left out.

use std::slice;

use tract_onnx::tract_hir::internal::*;

use super::operator::{Batch, broadcast_strides};
use super::patterns;
use super::weights::{linear, norm, values};
use crate::simd::encoder::{Attention, LayerNorm, Linear, LinearScratch, Matrix, ScoreBias, gelu};

pub struct Layer {
    /// Query, key and value at once.
    project: Linear,
    attention: Attention,
    merge: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
    output_norm: LayerNorm,
}

#[derive(Default)]
pub struct LayerScratch {
    wide: Matrix,
    narrow: Matrix,
    linear: LinearScratch,
}

impl Layer {
    pub fn new(found: &patterns::Layer) -> TractResult<Self> {
        let project = linear(&found.attention.projections)?;
        let width = project.inputs();
        let layer = Self {
            project,
            attention: Attention { head_size: found.attention.head_size, scale: found.attention.scale },
            merge: linear(slice::from_ref(&found.merge))?,
            attention_norm: norm(&found.attention_norm, width)?,
            expand: linear(slice::from_ref(&found.expand))?,
            contract: linear(slice::from_ref(&found.contract))?,
            output_norm: norm(&found.output_norm, width)?,
        };
        let Self { project, merge, expand, contract, .. } = &layer;
        let inner_sizes_agree = project.outputs() == 3 * merge.inputs() && expand.outputs() == contract.inputs();
        let widths_agree = [merge.outputs(), expand.inputs(), contract.outputs()] == [width; 3];
        ensure!(inner_sizes_agree && widths_agree, "the matrices of a layer do not fit one another");
        Ok(layer)
    }

    pub fn width(&self) -> usize {
        self.project.inputs()
    }

    pub fn uses_relaxed_simd(&self) -> bool {
        [&self.project, &self.merge, &self.expand, &self.contract].into_iter().all(Linear::uses_relaxed_simd)
    }

    /// Turns the layer's input in `states` into its output.
    pub fn run(
        &self,
        batch: &Batch,
        score_biases: &[TValue],
        states: &mut Matrix,
        LayerScratch { wide, narrow, linear }: &mut LayerScratch,
    ) -> TractResult<()> {
        self.project.apply(states, wide, linear);
        narrow.reshape(states.rows(), self.merge.inputs());
        for (text, rows) in batch.texts.iter().enumerate() {
            let biases = score_biases.iter().map(|bias| self.score_bias(bias, batch, text));
            self.attention.apply(wide, rows.clone(), &biases.collect::<TractResult<Vec<_>>>()?, narrow);
        }
        self.merge.apply(narrow, wide, linear);
        self.attention_norm.add_and_apply(states, wide);

        self.expand.apply(states, wide, linear);
        gelu(wide);
        self.contract.apply(wide, narrow, linear);
        self.output_norm.add_and_apply(states, narrow);
        Ok(())
    }

    fn score_bias<'a>(&self, bias: &'a Tensor, batch: &Batch, text: usize) -> TractResult<ScoreBias<'a>> {
        let heads = self.merge.inputs() / self.attention.head_size;
        let [text_stride, head_stride, query_stride, key_stride] =
            broadcast_strides(bias, [batch.texts.len(), heads, batch.length, batch.length])?;
        Ok(ScoreBias { values: &values(bias)?[text * text_stride..], head_stride, query_stride, key_stride })
    }
}
