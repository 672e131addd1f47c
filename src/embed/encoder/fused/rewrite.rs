//! Replaces each part that `patterns` finds with one node, and drops what is then unused.

use rustc_hash::FxHashSet;
use tract_onnx::pb::{GraphProto, NodeProto, TensorProto};
use tract_onnx::tract_hir::internal::*;

use super::MASK;
use super::embedding::{Embedding, Table};
use super::graph::Graph;
use super::layer::Layer;
use super::operator::Fused;
use super::weights;

/// The operators that belong on the rewritten graph's placeholder nodes, by the nodes' names.
#[derive(Default)]
pub struct Operators(Vec<(String, Fused)>);

impl Operators {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn install(self, model: &mut InferenceModel) {
        for (name, operator) in self.0 {
            if let Ok(node) = model.node_by_name_mut(&name) {
                node.op = expand(operator);
            }
        }
    }
}

/// Leaves a graph without a known layer as it is. A wasm memory never shrinks, so each part's weights are freed
/// before the next part's are packed.
pub fn rewrite(proto: &mut GraphProto) -> TractResult<Operators> {
    let graph = Graph::new(proto);
    let outputs = || proto.node.iter().filter_map(|node| node.output.first());
    let layers: Vec<_> = outputs().filter(|output| graph.layer(output).is_some()).cloned().collect();
    let embeddings: Vec<_> = outputs().filter(|output| graph.embedding(output).is_some()).cloned().collect();
    let mut operators = Operators::default();
    if layers.is_empty() || !proto.input.iter().any(|input| input.name == MASK) {
        return Ok(operators);
    }
    for output in layers {
        operators.0.extend(fuse_layer(proto, &output)?.map(|layer| (output, Fused::Layer(Arc::new(layer)))));
        drop_unused(proto);
    }
    for output in embeddings {
        operators.0.extend(fuse_embedding(proto, &output)?.map(|block| (output, Fused::Embedding(Arc::new(block)))));
        drop_unused(proto);
    }
    Ok(operators)
}

/// Its node takes the mask, the tokens' states, then whatever is added to the attention scores.
fn fuse_layer(proto: &mut GraphProto, output: &str) -> TractResult<Option<Layer>> {
    let Some(found) = Graph::new(proto).layer(output) else { return Ok(None) };
    let layer = Layer::new(&found)?;
    let states = found.attention.projections[0].input;
    let inputs = [states].iter().chain(&found.attention.score_biases).map(|name| name.to_string()).collect();
    replace(proto, output, inputs);
    Ok(Some(layer))
}

/// Its node takes the mask, then the indices into each table.
fn fuse_embedding(proto: &mut GraphProto, output: &str) -> TractResult<Option<Embedding>> {
    let Some(found) = Graph::new(proto).embedding(output) else { return Ok(None) };
    let width = found.norm.width();
    let norm = weights::norm(&found.norm, width)?;
    let (mut inputs, mut sources) = (Vec::new(), Vec::new());
    for lookup in &found.lookups {
        inputs.push(lookup.indices.to_string());
        sources.push((lookup.table.to_string(), weights::scale_and_zero(&lookup.weights)?));
    }
    replace(proto, output, inputs);
    let table = |(name, (scale, zero)): (String, _)| Table::new(take_constant(proto, &name)?, width, scale, zero);
    Ok(Some(Embedding { tables: sources.into_iter().map(table).collect::<TractResult<_>>()?, norm, width }))
}

fn replace(proto: &mut GraphProto, output: &str, mut input: Vec<String>) {
    input.insert(0, MASK.into());
    if let Some(node) = proto.node.iter_mut().find(|node| node.output.first().is_some_and(|name| name == output)) {
        let (name, op_type, output) = (output.into(), "Fused".into(), vec![output.into()]);
        *node = NodeProto { name, op_type, input, output, ..NodeProto::default() };
    }
}

/// A vocabulary's table is most of a small model, so it is copied only if the graph still needs it.
fn take_constant(proto: &mut GraphProto, name: &str) -> TractResult<TensorProto> {
    let is_unused = used_values(proto).is_some_and(|used| !used.contains(name));
    match proto.initializer.iter_mut().find(|tensor| is_unused && tensor.name == name) {
        Some(tensor) => {
            let raw_data = std::mem::take(&mut tensor.raw_data);
            Ok(TensorProto { raw_data, ..tensor.clone() })
        }
        None => Graph::new(proto).constant(name).cloned().context("an embedding table is missing"),
    }
}

/// What the output depends on. That is unknown with a subgraph, which may read any value without listing it.
fn used_values(proto: &GraphProto) -> Option<FxHashSet<&str>> {
    if proto.node.iter().flat_map(|node| &node.attribute).any(|attribute| attribute.g.is_some()) {
        return None;
    }
    let mut used: FxHashSet<_> = proto.output.iter().map(|output| output.name.as_str()).collect();
    for node in proto.node.iter().rev() {
        if node.output.iter().any(|output| used.contains(output.as_str())) {
            used.extend(node.input.iter().map(String::as_str).filter(|input| !input.is_empty()));
        }
    }
    Some(used)
}

fn drop_unused(proto: &mut GraphProto) {
    let Some(used) = used_values(proto) else { return };
    let is_used = |name: &String| used.contains(name.as_str());
    let is_weight = |name: &String| proto.initializer.iter().any(|tensor| tensor.name == *name);
    let nodes = proto.node.iter().map(|node| node.output.iter().any(is_used)).collect();
    let initializers = proto.initializer.iter().map(|tensor| is_used(&tensor.name)).collect();
    // Old exporters list their weights among the inputs as well.
    let inputs = proto.input.iter().map(|input| is_used(&input.name) || !is_weight(&input.name)).collect();
    keep(&mut proto.node, nodes);
    keep(&mut proto.initializer, initializers);
    keep(&mut proto.input, inputs);
}

fn keep<T>(items: &mut Vec<T>, kept: Vec<bool>) {
    let mut kept = kept.into_iter();
    items.retain(|_| kept.next() == Some(true));
}
