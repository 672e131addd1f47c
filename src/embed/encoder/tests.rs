use prost::Message;
use tract_onnx::pb::{AttributeProto, GraphProto, ModelProto, ValueInfoProto};

use super::toy_model::{POSITIONS, Storage, Toy};
use super::*;
use crate::embed::tokenizer::tests::letters_json;

const FLOAT: Toy = Toy { storage: Storage::Float, modern: false, relu: [false; 2] };
const SIGNED: Toy = Toy { storage: Storage::Signed, modern: true, ..FLOAT };
/// A letter is a token, so these fall on both sides of the tiles' edges.
const TEXTS: [&str; 7] =
    ["", "q", "fox", "jumped", "over it", "the lazy dogs", "pack my box with five dozen liquor jugs"];

fn settings() -> EncoderSettings {
    EncoderSettings { max_tokens: POSITIONS, ..Default::default() }
}

fn letters() -> Tokenizer {
    Tokenizer::from_json(&letters_json()).unwrap()
}

fn load(toy: Toy, settings: EncoderSettings) -> Encoder {
    Encoder::new(&*toy.bytes(), letters(), &settings).unwrap()
}

fn encode(encoder: &Encoder, texts: &[&str]) -> Vectors {
    encoder.encode(texts, TextRole::Passage).unwrap()
}

/// The greatest distance between a text's fused vector and its vector from tract's own operators.
fn gap_to_stock(toy: Toy, kernel: EncoderKernel) -> f32 {
    let [fused, stock] = [true, false].map(|fuse| load(toy, EncoderSettings { fuse, ..settings() }));
    assert_eq!((fused.kernel(), stock.kernel()), (kernel, EncoderKernel::Stock), "{toy:?}");
    let (fused, stock) = (encode(&fused, &TEXTS), encode(&stock, &TEXTS));
    assert!(stock.cosine(1, 6) < 0.9, "the toy must tell texts apart");
    let distance = |(a, b): (&[f32], &[f32])| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
    fused.rows().zip(stock.rows()).map(distance).fold(0.0, f32::max)
}

#[test]
fn fused_floats_equal_stock_operators() {
    for modern in [false, true] {
        let gap = gap_to_stock(Toy { modern, ..FLOAT }, EncoderKernel::Simd128);
        assert!(gap < 2e-5, "{gap}");
    }
}

/// The two round their activations differently. A distance of 0.045 is a cosine of 0.999.
#[test]
fn fused_integers_are_close_to_stock_operators() {
    for toy in [SIGNED, Toy { storage: Storage::Unsigned, ..FLOAT }] {
        let gap = gap_to_stock(toy, EncoderKernel::Simd128);
        assert!(gap < 0.045, "{toy:?}: {gap}");
    }
}

#[test]
fn a_table_may_be_a_list_of_floats_or_have_another_reader() {
    let expected = encode(&load(FLOAT, settings()), &TEXTS);
    let as_lists = |graph: &mut GraphProto| {
        for tensor in graph.initializer.iter_mut().filter(|tensor| tensor.dims.len() == 2) {
            let bytes = std::mem::take(&mut tensor.raw_data);
            tensor.float_data = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        }
    };
    // Anything may be read by a subgraph, so nothing is taken out of a graph that has one.
    let with_subgraph = |graph: &mut GraphProto| {
        graph.node[0].attribute.push(AttributeProto { g: Some(GraphProto::default()), ..Default::default() });
    };
    for change in [as_lists, with_subgraph] {
        let mut model = ModelProto::decode(&*FLOAT.bytes()).unwrap();
        change(model.graph.as_mut().unwrap());
        let encoder = Encoder::new(&*model.encode_to_vec(), letters(), &settings()).unwrap();
        assert_eq!((encoder.kernel(), encode(&encoder, &TEXTS)), (EncoderKernel::Simd128, expected.clone()));
    }
}

#[test]
fn what_is_not_recognized_runs_on_stock_operators() {
    assert_eq!(gap_to_stock(Toy { relu: [true, true], ..FLOAT }, EncoderKernel::Stock), 0.0);
    assert!(gap_to_stock(Toy { relu: [true, false], ..FLOAT }, EncoderKernel::Simd128) < 2e-5);
}

#[test]
fn a_vector_does_not_depend_on_its_batch() {
    for toy in [FLOAT, SIGNED, Toy { relu: [false, true], ..SIGNED }] {
        let encoder = load(toy, settings());
        let together = encode(&encoder, &TEXTS.repeat(4));
        for (text, row) in TEXTS.iter().cycle().zip(together.rows()).step_by(3) {
            assert_eq!(encode(&encoder, &[text]).row(0), row, "{toy:?}");
        }
    }
}

#[test]
fn a_long_text_is_pooled_over_equal_pieces() {
    let encoder = load(FLOAT, EncoderSettings { max_tokens: 7, ..settings() });
    let vectors = encode(&encoder, &["a b c d", "a b c d a b c d a b c d", "a b c d a b c d a b c z"]);
    assert!(vectors.cosine(0, 1) > 0.999_999);
    assert!(vectors.cosine(1, 2) < 0.999, "the last token counts");
}

#[test]
fn prefixes_and_pooling_follow_the_settings() {
    let plain = load(FLOAT, settings());
    let prefixed =
        load(FLOAT, EncoderSettings { query_prefix: "ask ".into(), passage_prefix: "p ".into(), ..settings() });
    assert_eq!(prefixed.encode(&["why"], TextRole::Query).unwrap(), encode(&plain, &["ask why"]));
    assert_eq!(encode(&prefixed, &["why"]), encode(&plain, &["p why"]));
    assert_eq!(prefixed.encode_tokens(3..5).unwrap(), encode(&plain, &["a", "b"]));
    assert!(plain.encode_tokens(50..56).is_err());

    let mut first_state = Vectors::with_capacity(plain.dimensions(), 1);
    plain.network.run(&[vec![1, 3, 2]], |_, states| first_state.push(&states[..plain.dimensions()])).unwrap();
    assert_eq!(encode(&load(FLOAT, EncoderSettings { pooling: Pooling::Cls, ..settings() }), &["a"]), first_state);
}

#[test]
fn a_window_that_does_not_fit_is_an_error_and_the_next_call_works() {
    let narrow = Encoder::new(&*FLOAT.bytes(), letters(), &EncoderSettings { max_tokens: 2, ..settings() });
    assert!(matches!(narrow, Err(Error::InvalidOption { name: "maxTokens", .. })));
    let wide = load(FLOAT, EncoderSettings { max_tokens: 100, ..settings() });
    assert!(matches!(wide.encode(&["a ".repeat(90)], TextRole::Passage), Err(Error::InvalidModel { .. })));
    assert_eq!(encode(&wide, &["a"]), encode(&load(FLOAT, settings()), &["a"]));
}

#[test]
fn damage_is_named() {
    type Damage = fn(&mut GraphProto);
    let cases: [(Damage, &str); 6] = [
        (|graph| graph.initializer[1].raw_data.truncate(8), "not the size of its shape"),
        (|graph| graph.initializer[1].raw_data.fill(0xff), "not numbers"),
        (|graph| graph.node.swap(0, 9), "without defining it"),
        (|graph| graph.output.clear(), "no output"),
        (|graph| graph.input.push(ValueInfoProto { name: "pixels".into(), ..graph.input[0].clone() }), "`pixels`"),
        (|graph| graph.initializer[1].external_data.push(Default::default()), "second file"),
    ];
    for (damage, cause) in cases {
        let mut model = ModelProto::decode(&*FLOAT.bytes()).unwrap();
        damage(model.graph.as_mut().unwrap());
        let encoder = Encoder::new(&*model.encode_to_vec(), letters(), &settings());
        let error = encoder.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let bytes = SIGNED.bytes();
    for length in (0..bytes.len() - 8).step_by(997) {
        let result = Encoder::new(&bytes[..length], letters(), &settings());
        assert!(matches!(result, Err(Error::InvalidModel { .. })), "{length}");
    }
}
