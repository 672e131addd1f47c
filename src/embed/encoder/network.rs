//! The ONNX graph as tract runs it: token ids in, a state for each token out.

use prost::Message;
use prost::bytes::Buf;
use tract_onnx::pb::{GraphProto, ModelProto};
use tract_onnx::tract_hir::internal::*;

use super::{EncoderKernel, fused, validate};
use crate::error::{Error, Result};

const OUTPUT_NAMES: [&str; 2] = ["last_hidden_state", "token_embeddings"];
const PRODUCTS: [&str; 3] = ["MatMul", "MatMulInteger", "Gemm"];

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Ids,
    Mask,
    TokenTypes,
}

pub struct Network {
    plan: Arc<TypedSimplePlan>,
    inputs: Vec<(Input, DatumType)>,
    dimensions: usize,
    kernel: EncoderKernel,
    can_batch: bool,
}

impl Network {
    pub fn load(onnx: impl Buf, fuse: bool) -> Result<Self> {
        let proto =
            ModelProto::decode(onnx).map_err(|_| Error::invalid_model("its file is cut short, damaged or not ONNX"))?;
        Self::from_proto(proto, fuse).map_err(unusable)
    }

    fn from_proto(mut proto: ModelProto, fuse: bool) -> TractResult<Self> {
        let graph = proto.graph.as_mut().context("its file holds no graph")?;
        keep_token_states(graph);
        validate::graph(graph)?;
        let operators = if fuse { fused::rewrite(graph)? } else { fused::Operators::default() };
        // tract's own quantization takes its range from the whole batch, which would tie a vector to its neighbours.
        let can_batch =
            !operators.is_empty() && !graph.node.iter().any(|node| PRODUCTS.contains(&node.op_type.as_str()));

        let onnx = tract_onnx::onnx().with_ignore_value_info(true).with_ignore_output_shapes(true);
        let mut model = onnx.model_for_proto_model(&proto)?;
        drop(proto);
        operators.install(&mut model);
        let inputs = declare_inputs(&mut model, can_batch)?;
        let model = model.into_optimized()?;

        let dimensions = match &*model.output_fact(0)?.shape {
            [_, _, width] => width.to_usize()?,
            _ => bail!("its output is not a state for each token"),
        };
        ensure!(dimensions > 0, "its output is empty");
        let kernel = fused::kernel(&model);
        Ok(Self { plan: model.into_runnable()?, inputs, dimensions, kernel, can_batch })
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn kernel(&self) -> EncoderKernel {
        self.kernel
    }

    /// Whether `run` takes more than one text.
    pub fn can_batch(&self) -> bool {
        self.can_batch
    }

    /// Calls `receive` with the index of each text and its tokens' states, row after row.
    pub fn run(&self, texts: &[Vec<u32>], receive: impl FnMut(usize, &[f32])) -> Result<()> {
        self.try_run(texts, receive).map_err(unusable)
    }

    fn try_run(&self, texts: &[Vec<u32>], mut receive: impl FnMut(usize, &[f32])) -> TractResult<()> {
        let length = texts.iter().map(Vec::len).max().unwrap_or(0);
        let tensors = self.inputs.iter().map(|&(input, datum_type)| {
            let mut values = vec![0i64; texts.len() * length];
            for (row, ids) in values.chunks_exact_mut(length).zip(texts) {
                match input {
                    Input::Ids => row.iter_mut().zip(ids).for_each(|(value, id)| *value = i64::from(*id)),
                    Input::Mask => row[..ids.len()].fill(1),
                    Input::TokenTypes => {}
                }
            }
            Ok(Tensor::from_shape(&[texts.len(), length], &values)?.cast_to_dt(datum_type)?.into_owned().into())
        });
        let outputs = self.plan.run(tensors.collect::<TractResult<_>>()?)?;
        let states = outputs[0].cast_to::<f32>()?;
        ensure!(states.shape() == [texts.len(), length, self.dimensions], "its output is not a state for each token");
        let states = states.try_as_plain_ram()?.as_slice::<f32>()?;
        for (index, (states, ids)) in states.chunks_exact(length * self.dimensions).zip(texts).enumerate() {
            receive(index, &states[..ids.len() * self.dimensions]);
        }
        Ok(())
    }
}

/// tract's outer contexts describe its own passes; the innermost cause describes the model.
fn unusable(error: TractError) -> Error {
    Error::invalid_model(error.root_cause().to_string().chars().take(300).collect::<String>())
}

/// Drops a pooled output, or any other that an exporter added.
fn keep_token_states(graph: &mut GraphProto) {
    if let Some(index) = graph.output.iter().position(|output| OUTPUT_NAMES.contains(&output.name.as_str())) {
        graph.output.swap(0, index);
    }
    graph.output.truncate(1);
}

fn declare_inputs(model: &mut InferenceModel, can_batch: bool) -> TractResult<Vec<(Input, DatumType)>> {
    let batch = if can_batch { model.symbols.sym("texts").to_dim() } else { 1.to_dim() };
    let shape = [batch, model.symbols.sym("tokens").to_dim()];
    let mut inputs = Vec::new();
    for (index, outlet) in model.input_outlets()?.to_vec().into_iter().enumerate() {
        let input = match model.node(outlet.node).name.as_str() {
            "input_ids" => Input::Ids,
            fused::MASK => Input::Mask,
            "token_type_ids" => Input::TokenTypes,
            name => bail!("it asks for an input, `{name}`, that no text encoder has"),
        };
        let datum_type = model.input_fact(index)?.datum_type().unwrap_or(DatumType::I64);
        model.set_input_fact(index, InferenceFact::dt_shape(datum_type, &shape))?;
        inputs.push((input, datum_type));
    }
    ensure!(inputs.iter().any(|(input, _)| *input == Input::Ids), "it has no `input_ids`");
    Ok(inputs)
}
