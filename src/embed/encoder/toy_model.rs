//! A two-layer encoder with random weights, written in the dialects of the common exporters.

use prost::Message;
use tract_onnx::pb::attribute_proto::AttributeType;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::{self, AttributeProto, GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto};

pub const POSITIONS: usize = 48;
const WIDTH: usize = 48;
const HEADS: usize = 4;
const INNER: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Float,
    Signed,
    /// With zero points, far enough from the middle that some columns exceed a signed byte.
    Unsigned,
}

#[derive(Clone, Copy, Debug)]
pub struct Toy {
    pub storage: Storage,
    /// `LayerNormalization` as one node, the scale on queries and keys, and a second term in the scores.
    pub modern: bool,
    /// For each layer, whether it has ReLU, which no fused operator computes, in place of GELU.
    pub relu: [bool; 2],
}

impl Toy {
    pub fn bytes(self) -> Vec<u8> {
        let mut writer = Writer { toy: self, graph: GraphProto::default(), random: fastrand::Rng::with_seed(1) };
        writer.encoder();
        let opset_import = vec![pb::OperatorSetIdProto { domain: String::new(), version: 17 }];
        ModelProto { graph: Some(writer.graph), opset_import, ..Default::default() }.encode_to_vec()
    }
}

struct Writer {
    toy: Toy,
    graph: GraphProto,
    random: fastrand::Rng,
}

impl Writer {
    fn encoder(&mut self) {
        let ids = pb::type_proto::Tensor { elem_type: DataType::Int64 as i32, shape: None };
        let r#type = Some(pb::TypeProto { value: Some(pb::type_proto::Value::TensorType(ids)), ..Default::default() });
        let input = |name: &str| ValueInfoProto { name: name.into(), r#type: r#type.clone(), ..Default::default() };
        self.graph.input = vec![input("input_ids"), input("attention_mask")];

        let axis = self.integers(&[], &[1]);
        let positions = self.node("CumSum", &["attention_mask", &axis]);
        let rows = [self.lookup("input_ids", 55), self.lookup(&positions, POSITIONS + 1)];
        let sum = self.node("Add", &[&rows[0], &rows[1]]);
        let mut states = self.norm(&sum);

        let mask = self.node_with("Cast", &["attention_mask"], "to", &[1]);
        let axes = self.integers(&[2], &[1, 2]);
        let mask = self.node("Unsqueeze", &[&mask, &axes]);
        let mask = self.with_number("Sub", &mask, 1.0);
        let mut biases = vec![self.with_number("Mul", &mask, f32::MAX)];
        if self.toy.modern {
            biases.insert(0, self.position_bias(&positions));
        }
        for relu in self.toy.relu {
            states = self.layer(&states, &biases, relu);
        }
        self.graph.output = vec![ValueInfoProto { name: states, ..Default::default() }];
    }

    /// Differs by head, query and key.
    fn position_bias(&mut self, positions: &str) -> String {
        let table = self.floats(&[POSITIONS + 1, HEADS], 1.5, 0.0);
        let rows = self.node("Gather", &[&table, positions]);
        let by_head = self.node_with("Transpose", &[&rows], "perm", &[0, 2, 1]);
        let [by_query, by_key] = [3, 2].map(|axis| {
            let axes = self.integers(&[1], &[axis]);
            self.node("Unsqueeze", &[&by_head, &axes])
        });
        let by_key = self.with_number("Add", &by_key, 0.7);
        let by_key = self.node("Abs", &[&by_key]);
        self.node("Mul", &[&by_query, &by_key])
    }

    fn layer(&mut self, input: &str, biases: &[String], relu: bool) -> String {
        let [mut queries, mut keys, values] = [[0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3]].map(|order| {
            let projected = self.dense(input, WIDTH, WIDTH);
            let shape = self.integers(&[4], &[0, 0, HEADS as i64, (WIDTH / HEADS) as i64]);
            let heads = self.node("Reshape", &[&projected, &shape]);
            self.node_with("Transpose", &[&heads], "perm", &order)
        });
        if self.toy.modern {
            (queries, keys) = (self.with_number("Mul", &queries, 0.5), self.with_number("Mul", &keys, 0.6));
        }
        let mut scores = self.node("MatMul", &[&queries, &keys]);
        if !self.toy.modern {
            scores = self.with_number("Div", &scores, 3.5);
        }
        let scores = biases.iter().fold(scores, |scores, bias| self.node("Add", &[&scores, bias]));
        let weights = self.node_with("Softmax", &[&scores], "axis", &[-1]);
        let mixed = self.node("MatMul", &[&weights, &values]);
        let by_token = self.node_with("Transpose", &[&mixed], "perm", &[0, 2, 1, 3]);
        let shape = self.integers(&[3], &[0, 0, WIDTH as i64]);
        let context = self.node("Reshape", &[&by_token, &shape]);
        let middle = self.residual(&context, WIDTH, input);
        let expanded = self.dense(&middle, WIDTH, INNER);
        let activated = if relu { self.node("Relu", &[&expanded]) } else { self.gelu(&expanded) };
        self.residual(&activated, INNER, &middle)
    }

    fn residual(&mut self, input: &str, inputs: usize, skipped: &str) -> String {
        let dense = self.dense(input, inputs, WIDTH);
        let sum = self.node("Add", &[&dense, skipped]);
        self.norm(&sum)
    }

    fn gelu(&mut self, input: &str) -> String {
        let ratio = self.with_number("Div", input, std::f32::consts::SQRT_2);
        let erf = self.node("Erf", &[&ratio]);
        let gate = self.with_number("Add", &erf, 1.0);
        if self.toy.modern {
            let half = self.with_number("Mul", &gate, 0.5);
            return self.node("Mul", &[input, &half]);
        }
        let whole = self.node("Mul", &[input, &gate]);
        self.with_number("Mul", &whole, 0.5)
    }

    fn norm(&mut self, input: &str) -> String {
        let (gains, biases) = (self.floats(&[WIDTH], 0.5, 1.0), self.floats(&[WIDTH], 0.1, 0.0));
        if self.toy.modern {
            return self.node("LayerNormalization", &[input, &gains, &biases]);
        }
        let mean = self.node_with("ReduceMean", &[input], "axes", &[-1]);
        let centred = self.node("Sub", &[input, &mean]);
        let squares = self.with_number("Pow", &centred, 2.0);
        let variance = self.node_with("ReduceMean", &[&squares], "axes", &[-1]);
        let padded = self.with_number("Add", &variance, 0.01);
        let deviation = self.node("Sqrt", &[&padded]);
        let unit = self.node("Div", &[&centred, &deviation]);
        let scaled = self.node("Mul", &[&unit, &gains]);
        self.node("Add", &[&scaled, &biases])
    }

    fn dense(&mut self, input: &str, inputs: usize, outputs: usize) -> String {
        let product = if self.toy.storage == Storage::Float {
            let weights = self.floats(&[inputs, outputs], 0.3, 0.0);
            self.node("MatMul", &[input, &weights])
        } else {
            let [weights, scales, zeros] = self.quantized(&[inputs, outputs], &[outputs]);
            let bytes = self.node("DynamicQuantizeLinear", &[input]);
            let [scale, zero] = ["scale", "zero"].map(|part| format!("{bytes}.{part}"));
            self.graph.node.last_mut().unwrap().output.extend([scale.clone(), zero.clone()]);
            let sums = self.node("MatMulInteger", &[&bytes, &weights, &zero, &zeros]);
            let sums = self.node_with("Cast", &[&sums], "to", &[1]);
            let scales = self.node("Mul", &[&scale, &scales]);
            self.node("Mul", &[&sums, &scales])
        };
        let biases = self.floats(&[outputs], 0.1, 0.0);
        self.node("Add", &[&biases, &product])
    }

    fn lookup(&mut self, indices: &str, rows: usize) -> String {
        if self.toy.storage == Storage::Float {
            let table = self.floats(&[rows, WIDTH], 0.3, 0.0);
            return self.node("Gather", &[&table, indices]);
        }
        let [table, scale, zero] = self.quantized(&[rows, WIDTH], &[]);
        let bytes = self.node("Gather", &[&table, indices]);
        self.node("DequantizeLinear", &[&bytes, &scale, &zero])
    }

    /// Bytes, their scales and their zero points.
    fn quantized(&mut self, shape: &[usize], scale_shape: &[usize]) -> [String; 3] {
        let is_signed = self.toy.storage == Storage::Signed;
        let data_type = if is_signed { DataType::Int8 } else { DataType::Uint8 };
        let bytes = (0..shape.iter().product()).map(|_| self.random.u8(..)).collect();
        let zeros = (0..scale_shape.iter().product()).map(|_| if is_signed { 0 } else { self.random.u8(110..146) });
        let zeros = zeros.collect();
        let scales = self.floats(scale_shape, 0.001, 0.002);
        [self.tensor(shape, data_type, bytes), scales, self.tensor(scale_shape, data_type, zeros)]
    }

    fn with_number(&mut self, operator: &str, input: &str, number: f32) -> String {
        let number = self.floats(&[], 0.0, number);
        self.node(operator, &[input, &number])
    }

    fn floats(&mut self, shape: &[usize], spread: f32, centre: f32) -> String {
        let values = (0..shape.iter().product()).map(|_| centre + spread * (2.0 * self.random.f32() - 1.0));
        let bytes = values.flat_map(f32::to_le_bytes).collect();
        self.tensor(shape, DataType::Float, bytes)
    }

    fn integers(&mut self, shape: &[usize], values: &[i64]) -> String {
        self.tensor(shape, DataType::Int64, values.iter().flat_map(|value| value.to_le_bytes()).collect())
    }

    fn tensor(&mut self, shape: &[usize], data_type: DataType, raw_data: Vec<u8>) -> String {
        let (name, dims) =
            (format!("t{}", self.graph.initializer.len()), shape.iter().map(|size| *size as i64).collect());
        let tensor = TensorProto { name, dims, data_type: data_type as i32, raw_data, ..Default::default() };
        self.graph.initializer.push_mut(tensor).name.clone()
    }

    fn node(&mut self, operator: &str, inputs: &[&str]) -> String {
        let (input, output) =
            (inputs.iter().map(|name| name.to_string()).collect(), format!("v{}", self.graph.node.len()));
        let node = NodeProto { op_type: operator.into(), input, output: vec![output.clone()], ..Default::default() };
        self.graph.node.push(node);
        output
    }

    fn node_with(&mut self, operator: &str, inputs: &[&str], name: &str, values: &[i64]) -> String {
        let output = self.node(operator, inputs);
        let kind = if matches!(name, "perm" | "axes") { AttributeType::Ints } else { AttributeType::Int };
        let (name, ints) = (name.into(), values.to_vec());
        let attribute = AttributeProto { name, r#type: kind as i32, i: values[0], ints, ..Default::default() };
        self.graph.node.last_mut().unwrap().attribute.push(attribute);
        output
    }
}
