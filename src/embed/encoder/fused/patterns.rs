//! The shapes that exporters give to the parts of a BERT-family encoder. Each function takes the name of a part's
//! output, and returns `None` unless the part is exactly what a fused operator computes.

use std::f32::consts::SQRT_2;

use tract_onnx::pb::TensorProto;
use tract_onnx::pb::tensor_proto::DataType;

use super::graph::Graph;
use crate::simd::encoder::{TILE_ROWS, WIDTH_MULTIPLE};

/// More terms than any encoder adds to its embeddings or its scores.
const MOST_TERMS: usize = 4;

/// A matrix of floats, or of bytes with their scales and zero points.
pub struct Weights<'a> {
    pub values: &'a TensorProto,
    pub quantization: Option<[&'a TensorProto; 2]>,
}

pub struct Dense<'a> {
    pub input: &'a str,
    pub weights: Weights<'a>,
    pub biases: &'a TensorProto,
}

pub struct Norm<'a> {
    input: &'a str,
    pub gains: &'a TensorProto,
    pub biases: &'a TensorProto,
    pub epsilon: f32,
}

impl Norm<'_> {
    pub fn width(&self) -> usize {
        self.gains.dims[0] as usize
    }
}

pub struct Lookup<'a> {
    pub indices: &'a str,
    pub table: &'a str,
    pub weights: Weights<'a>,
}

pub struct Embedding<'a> {
    pub lookups: Vec<Lookup<'a>>,
    pub norm: Norm<'a>,
}

pub struct Attention<'a> {
    /// Query, key and value.
    pub projections: [Dense<'a>; 3],
    pub head_size: usize,
    pub scale: f32,
    pub score_biases: Vec<&'a str>,
}

pub struct Layer<'a> {
    pub attention: Attention<'a>,
    pub merge: Dense<'a>,
    pub attention_norm: Norm<'a>,
    pub expand: Dense<'a>,
    pub contract: Dense<'a>,
    pub output_norm: Norm<'a>,
}

impl<'a> Graph<'a> {
    pub fn embedding(&self, output: &str) -> Option<Embedding<'a>> {
        let norm = self.norm(output)?;
        let (mut lookups, mut sum) = (Vec::new(), norm.input);
        while let Some((rest, lookup)) = self.either(sum, "Add", |rest, term| Some((rest, self.lookup(term)?))) {
            lookups.push(lookup);
            sum = rest;
        }
        lookups.push(self.lookup(sum)?);
        (lookups.len() <= MOST_TERMS).then_some(Embedding { lookups, norm })
    }

    pub fn layer(&self, output: &str) -> Option<Layer<'a>> {
        let (output_norm, contract, middle) = self.residual(output)?;
        let expand = self.dense(self.gelu(contract.input)?).filter(|dense| dense.input == middle)?;
        let (attention_norm, merge, input) = self.residual(middle)?;
        let attention = self.attention(merge.input)?;
        let reads_input = attention.projections.iter().all(|dense| dense.input == input);
        reads_input.then_some(Layer { attention, merge, attention_norm, expand, contract, output_norm })
    }

    /// `norm(dense + skipped)`.
    fn residual(&self, output: &str) -> Option<(Norm<'a>, Dense<'a>, &'a str)> {
        let norm = self.norm(output)?;
        let (dense, skipped) = self.either(norm.input, "Add", |dense, skipped| Some((self.dense(dense)?, skipped)))?;
        Some((norm, dense, skipped))
    }

    fn lookup(&self, output: &str) -> Option<Lookup<'a>> {
        let (rows, quantization) = match self.inputs(output, "DequantizeLinear") {
            Some([rows, scale, zero]) => {
                self.scalar(scale)?;
                (rows, Some([self.constant(scale)?, self.constant(zero)?]))
            }
            None => (output, None),
        };
        let [table, indices] = self.inputs(rows, "Gather")?;
        let along_rows = self.integer(rows, "Gather", "axis").unwrap_or(0) == 0;
        let values = self.constant(table).filter(|table| along_rows && table.dims.len() == 2)?;
        Some(Lookup { indices, table, weights: Weights::new(values, quantization)? })
    }

    fn norm(&self, output: &str) -> Option<Norm<'a>> {
        let vector = |name| self.constant(name).filter(|tensor| tensor.dims.len() == 1 && is_tileable(tensor));
        if let Some([input, gains, biases]) = self.inputs(output, "LayerNormalization") {
            let epsilon = self.node(output, "LayerNormalization")?.get_attr_opt("epsilon").ok()?.unwrap_or(1e-5);
            let over_width = matches!(self.integer(output, "LayerNormalization", "axis"), None | Some(-1 | 2));
            return over_width.then_some(Norm { input, gains: vector(gains)?, biases: vector(biases)?, epsilon });
        }
        let (scaled, biases) = self.either(output, "Add", |scaled, biases| Some((scaled, vector(biases)?)))?;
        let (unit, gains) = self.either(scaled, "Mul", |unit, gains| Some((unit, vector(gains)?)))?;
        let [centred, deviation] = self.inputs(unit, "Div")?;
        let [input, mean] = self.inputs(centred, "Sub")?;
        let [padded] = self.inputs(deviation, "Sqrt")?;
        let (variance, epsilon) = self.either(padded, "Add", |variance, tiny| Some((variance, self.scalar(tiny)?)))?;
        let [base, exponent] = self.inputs(self.row_mean(variance)?, "Pow")?;
        let is_norm = self.row_mean(mean)? == input && base == centred && self.is(exponent, 2.0);
        is_norm.then_some(Norm { input, gains, biases, epsilon })
    }

    fn row_mean(&self, output: &str) -> Option<&'a str> {
        let node = self.node(output, "ReduceMean")?;
        let keeps_axis = self.integer(output, "ReduceMean", "keepdims").unwrap_or(1) == 1;
        let axes = node.get_attr_opt_slice::<i64>("axes").ok()?;
        (keeps_axis && matches!(axes, Some([-1 | 2]))).then_some(node.input.first()?)
    }

    fn dense(&self, output: &str) -> Option<Dense<'a>> {
        self.either(output, "Add", |product, biases| {
            let biases = self.constant(biases)?;
            let (input, weights) = match self.inputs(product, "MatMul") {
                Some([input, weights]) => (input, Weights::new(self.constant(weights)?, None)?),
                None => self.either(product, "Mul", |sums, scales| self.quantized_product(sums, scales))?,
            };
            let fits = matches!(weights.values.dims[..], [_, columns] if biases.dims == [columns]);
            (fits && is_tileable(weights.values)).then_some(Dense { input, weights, biases })
        })
    }

    /// What ONNX Runtime's dynamic quantization makes of a `MatMul`.
    fn quantized_product(&self, sums: &str, scales: &str) -> Option<(&'a str, Weights<'a>)> {
        let [integers] = self.inputs(sums, "Cast")?;
        let [bytes, weights, input_zero, zeros] = self.inputs(integers, "MatMulInteger")?;
        let [input] = self.inputs(bytes, "DynamicQuantizeLinear")?;
        let made = &self.node(bytes, "DynamicQuantizeLinear")?.output;
        let scales = self.either(scales, "Mul", |input_scale, scales| {
            self.constant(scales).filter(|_| *made == [bytes, input_scale, input_zero])
        })?;
        Some((input, Weights::new(self.constant(weights)?, Some([scales, self.constant(zeros)?]))?))
    }

    /// Returns the input.
    fn gelu(&self, output: &str) -> Option<&'a str> {
        if let Some([input]) = self.inputs(output, "Gelu") {
            let approximation = self.node(output, "Gelu")?.get_attr_opt::<&str>("approximate").ok()?;
            return matches!(approximation, None | Some("none")).then_some(input);
        }
        // x (1 + erf(x / √2)) / 2, with the half on the product or on either factor.
        let halved = |value| self.beside(value, "Mul", 0.5);
        let product = |input: &'a str, gate: &'a str| {
            let [ratio] = self.inputs(self.beside(gate, "Add", 1.0)?, "Erf")?;
            let [argument, divisor] = self.inputs(ratio, "Div")?;
            (argument == input && self.is(divisor, SQRT_2)).then_some(input)
        };
        match self.beside(output, "Mul", 0.5) {
            Some(whole) => self.either(whole, "Mul", product),
            None => self.either(output, "Mul", |half, other| {
                product(halved(half)?, other).or_else(|| product(other, halved(half)?))
            }),
        }
    }

    fn attention(&self, output: &str) -> Option<Attention<'a>> {
        let [by_token, _] = self.inputs(output, "Reshape")?;
        let [weights, values] = self.inputs(self.transposed(by_token, &[0, 2, 1, 3])?, "MatMul")?;
        let weights = self.without_nan_guard(weights);
        let [mut scores] = self.inputs(weights, "Softmax")?;
        self.integer(weights, "Softmax", "axis").filter(|axis| matches!(axis, -1 | 3))?;

        let mut score_biases = Vec::new();
        while let Some([rest, bias]) = self.inputs(scores, "Add").filter(|_| score_biases.len() < MOST_TERMS) {
            score_biases.insert(0, bias);
            scores = rest;
        }
        let (product, scale) = self.scaled(scores);
        let [(queries, query_scale), (keys, key_scale)] = self.inputs(product, "MatMul")?.map(|side| self.scaled(side));
        let (query, head_size) = self.heads(queries, &[0, 2, 1, 3])?;
        let (key, _) = self.heads(keys, &[0, 2, 3, 1]).filter(|(_, size)| *size == head_size)?;
        let (value, _) = self.heads(values, &[0, 2, 1, 3]).filter(|(_, size)| *size == head_size)?;
        let alike = |other: &Dense| {
            let [a, b] = [query.weights.values, other.weights.values];
            a.dims == b.dims && a.data_type == b.data_type
        };
        let scale = scale * query_scale * key_scale;
        (alike(&key) && alike(&value)).then_some(Attention {
            projections: [query, key, value],
            head_size,
            scale,
            score_biases,
        })
    }

    /// PyTorch zeroes the weights of a query whose keys are all masked, which no query of a text is.
    fn without_nan_guard(&self, weights: &'a str) -> &'a str {
        match self.inputs(weights, "Where") {
            Some([condition, _, plain]) if self.inputs(condition, "IsNaN") == Some([plain]) => plain,
            _ => weights,
        }
    }

    /// A projection that is cut into heads, and the size of a head.
    fn heads(&self, output: &str, order: &[i64]) -> Option<(Dense<'a>, usize)> {
        let [projection, shape] = self.inputs(self.transposed(output, order)?, "Reshape")?;
        let size = match self.inputs(shape, "Concat") {
            Some([_, _, _, size]) => self.scalar(size)?,
            None => <[f32; 4]>::try_from(self.numbers(shape)?).ok()?[3],
        } as usize;
        let dense = self.dense(projection)?;
        let divides = size > 0 && (dense.biases.dims[0] as usize).is_multiple_of(size);
        (divides && size.is_multiple_of(TILE_ROWS)).then_some((dense, size))
    }

    /// Splits off a factor that is the same for every text, if there is one.
    fn scaled(&self, output: &'a str) -> (&'a str, f32) {
        let divided = || self.inputs(output, "Div").and_then(|[value, by]| Some((value, self.scalar(by)?.recip())));
        let multiplied = |value, by| Some((value, self.scalar(by).or_else(|| self.root_of_head_scale(by))?));
        divided().or_else(|| self.either(output, "Mul", multiplied)).unwrap_or((output, 1.0))
    }

    /// `scaled_dot_product_attention` exports `√(1 / √head_size)` as a computation on the queries' shape.
    fn root_of_head_scale(&self, output: &str) -> Option<f32> {
        let uncast = |value: &'a str| self.inputs(value, "Cast").map_or(value, |[input]| input);
        let [scale] = self.inputs(output, "Sqrt")?;
        let [one, root] = self.inputs(uncast(scale), "Div")?;
        let [size] = self.inputs(root, "Sqrt")?;
        let [shape, start, _] = self.inputs(uncast(size), "Slice")?;
        let [queries] = self.inputs(shape, "Shape")?;
        let (_, head_size) = self.heads(queries, &[0, 2, 1, 3])?;
        (self.is(one, 1.0) && self.is(start, -1.0)).then(|| (head_size as f32).powf(-0.25))
    }

    fn transposed(&self, output: &str, order: &[i64]) -> Option<&'a str> {
        let node = self.node(output, "Transpose")?;
        (node.get_attr_slice::<i64>("perm").ok()? == order).then_some(node.input.first()?)
    }

    fn integer(&self, output: &str, operator: &str, attribute: &str) -> Option<i64> {
        self.node(output, operator)?.get_attr(attribute).ok()
    }
}

impl<'a> Weights<'a> {
    fn new(values: &'a TensorProto, quantization: Option<[&'a TensorProto; 2]>) -> Option<Self> {
        let is_supported = match DataType::try_from(values.data_type).ok()? {
            DataType::Float => quantization.is_none(),
            DataType::Int8 | DataType::Uint8 => quantization.is_some(),
            _ => false,
        };
        is_supported.then_some(Self { values, quantization })
    }
}

fn is_tileable(tensor: &TensorProto) -> bool {
    tensor.dims.iter().all(|size| *size > 0 && size % WIDTH_MULTIPLE as i64 == 0)
}
