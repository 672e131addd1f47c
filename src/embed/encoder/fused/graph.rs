//! Walks an ONNX graph backwards, from a value's name to what made it.

use rustc_hash::FxHashMap;
use tract_onnx::pb::{GraphProto, NodeProto, TensorProto};

use super::weights;

pub struct Graph<'a> {
    producers: FxHashMap<&'a str, &'a NodeProto>,
    constants: FxHashMap<&'a str, &'a TensorProto>,
}

impl<'a> Graph<'a> {
    pub fn new(proto: &'a GraphProto) -> Self {
        let mut constants: FxHashMap<_, _> = proto.initializer.iter().map(|tensor| (&*tensor.name, tensor)).collect();
        let mut producers = FxHashMap::default();
        for node in &proto.node {
            let constant = match node.op_type.as_str() {
                "Constant" => node.attribute.first().and_then(|attribute| attribute.t.as_ref()),
                // Exporters store equal weights once and copy them this way.
                "Identity" => node.input.first().and_then(|input| constants.get(input.as_str()).copied()),
                _ => None,
            };
            for output in &node.output {
                producers.insert(output.as_str(), node);
                constants.extend(constant.map(|tensor| (output.as_str(), tensor)));
            }
        }
        Self { producers, constants }
    }

    /// The node that makes `value`, if it is an `operator`.
    pub fn node(&self, value: &str, operator: &str) -> Option<&'a NodeProto> {
        self.producers.get(value).copied().filter(|node| node.op_type == operator)
    }

    /// The inputs of the `operator` that makes `value`, if there are `N`.
    pub fn inputs<const N: usize>(&self, value: &str, operator: &str) -> Option<[&'a str; N]> {
        let inputs: &[String; N] = self.node(value, operator)?.input.as_slice().try_into().ok()?;
        Some(inputs.each_ref().map(String::as_str))
    }

    /// Tries `find` on the inputs of a commutative `operator`, in both orders.
    pub fn either<T>(&self, value: &str, operator: &str, find: impl Fn(&'a str, &'a str) -> Option<T>) -> Option<T> {
        let [a, b] = self.inputs(value, operator)?;
        find(a, b).or_else(|| find(b, a))
    }

    /// The other input of a commutative `operator`, if one is the scalar `number`.
    pub fn beside(&self, value: &str, operator: &str, number: f32) -> Option<&'a str> {
        self.either(value, operator, |other, scalar| self.is(scalar, number).then_some(other))
    }

    pub fn constant(&self, value: &str) -> Option<&'a TensorProto> {
        self.constants.get(value).copied()
    }

    /// The contents of a constant of a few numbers.
    pub fn numbers(&self, value: &str) -> Option<Vec<f32>> {
        let proto = self.constant(value).filter(|tensor| tensor.dims.iter().all(|size| *size <= 4))?;
        let tensor = weights::tensor(proto).ok()?;
        Some(tensor.cast_to::<f32>().ok()?.as_plain_ram()?.as_slice().ok()?.to_vec())
    }

    pub fn scalar(&self, value: &str) -> Option<f32> {
        <[f32; 1]>::try_from(self.numbers(value)?).ok().map(|[number]| number)
    }

    pub fn is(&self, value: &str, number: f32) -> bool {
        self.scalar(value).is_some_and(|found| (found - number).abs() < 1e-5)
    }
}
