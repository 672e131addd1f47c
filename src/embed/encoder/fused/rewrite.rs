//! Replaces each part that `patterns` finds with one node, and drops what is then unused.

use rustc_hash::FxHashSet;
use tract_onnx::pb::attribute_proto::AttributeType;
use tract_onnx::pb::{AttributeProto, GraphProto, NodeProto, TensorProto};

use super::graph::Graph;
use super::patterns::{Dense, Embedding, Layer, Norm, Weights};
use super::{EMBEDDING, LAYER, MASK};

/// Returns whether any layer was fused.
pub fn rewrite(proto: &mut GraphProto) -> bool {
    if !proto.input.iter().any(|input| input.name == MASK) {
        return false;
    }
    let graph = Graph::new(proto);
    let fuse = |output: &str| match graph.layer(output) {
        Some(layer) => Some(layer_node(output, &layer)),
        None => graph.embedding(output).map(|embedding| embedding_node(output, &embedding)),
    };
    let fused: Vec<_> =
        proto.node.iter().enumerate().filter_map(|(index, node)| Some((index, fuse(node.output.first()?)?))).collect();
    if !fused.iter().any(|(_, node)| node.op_type == LAYER) {
        return false;
    }
    for (index, node) in fused {
        proto.node[index] = node;
    }
    drop_unused(proto);
    true
}

/// Inputs: the mask, then the indices into each table.
fn embedding_node(output: &str, embedding: &Embedding) -> NodeProto {
    let mut node = Node::new(EMBEDDING, output);
    for (index, (indices, table)) in embedding.lookups.iter().enumerate() {
        node.0.input.push(indices.to_string());
        node.weights(&format!("table{index}"), table);
    }
    node.norm("norm", &embedding.norm);
    node.0
}

/// Inputs: the mask, the tokens' states, then whatever is added to the attention scores.
fn layer_node(output: &str, layer: &Layer) -> NodeProto {
    let mut node = Node::new(LAYER, output);
    let attention = &layer.attention;
    let [query, key, value] = &attention.projections;
    node.0.input.extend([query.input].iter().chain(&attention.score_biases).map(|name| name.to_string()));
    node.attribute("head_size", AttributeType::Int).i = attention.head_size as i64;
    node.attribute("score_scale", AttributeType::Float).f = attention.scale;
    node.dense("query", query);
    node.dense("key", key);
    node.dense("value", value);
    node.dense("merge", &layer.merge);
    node.norm("attention_norm", &layer.attention_norm);
    node.dense("expand", &layer.expand);
    node.dense("contract", &layer.contract);
    node.norm("output_norm", &layer.output_norm);
    node.0
}

/// Writes the attributes that `weights` reads.
struct Node(NodeProto);

impl Node {
    fn new(operator: &str, output: &str) -> Self {
        let (input, output) = (vec![MASK.into()], vec![output.into()]);
        Self(NodeProto { op_type: operator.into(), input, output, ..NodeProto::default() })
    }

    fn attribute(&mut self, name: impl Into<String>, kind: AttributeType) -> &mut AttributeProto {
        self.0.attribute.push_mut(AttributeProto { name: name.into(), r#type: kind as i32, ..Default::default() })
    }

    fn tensor(&mut self, part: &str, field: &str, tensor: &TensorProto) {
        self.attribute(format!("{part}.{field}"), AttributeType::Tensor).t = Some(tensor.clone());
    }

    fn weights(&mut self, part: &str, weights: &Weights) {
        self.tensor(part, "weights", weights.values);
        if let Some([scales, zeros]) = weights.quantization {
            self.tensor(part, "scales", scales);
            self.tensor(part, "zeros", zeros);
        }
    }

    fn dense(&mut self, part: &str, dense: &Dense) {
        self.weights(part, &dense.weights);
        self.tensor(part, "biases", dense.biases);
    }

    fn norm(&mut self, part: &str, norm: &Norm) {
        self.tensor(part, "gains", norm.gains);
        self.tensor(part, "biases", norm.biases);
        self.attribute(format!("{part}.epsilon"), AttributeType::Float).f = norm.epsilon;
    }
}

fn drop_unused(proto: &mut GraphProto) {
    // A subgraph may read any value around it without listing it as an input.
    if proto.node.iter().flat_map(|node| &node.attribute).any(|attribute| attribute.g.is_some()) {
        return;
    }
    let mut used: FxHashSet<String> = proto.output.iter().map(|output| output.name.clone()).collect();
    proto.node.reverse();
    proto.node.retain(|node| {
        let is_used = node.output.iter().any(|output| used.contains(output));
        if is_used {
            used.extend(node.input.iter().filter(|input| !input.is_empty()).cloned());
        }
        is_used
    });
    proto.node.reverse();
    // Old exporters list their weights among the inputs as well.
    let is_unused = |name: &str| !used.contains(name) && proto.initializer.iter().any(|tensor| tensor.name == name);
    proto.input.retain(|input| !is_unused(&input.name));
    proto.initializer.retain(|tensor| used.contains(&tensor.name));
}
