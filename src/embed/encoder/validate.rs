//! Refuses the kinds of damage that tract's loader assumes away, and would panic on.

use rustc_hash::FxHashSet;
use tract_onnx::pb::tensor_proto::DataType;
use tract_onnx::pb::{GraphProto, TensorProto};
use tract_onnx::tract_hir::internal::*;

/// Afterwards each value is defined once and before its uses, and each tensor holds as much as its shape says.
pub fn graph(graph: &GraphProto) -> TractResult<()> {
    let constants = graph.node.iter().flat_map(|node| &node.attribute).filter_map(|attribute| attribute.t.as_ref());
    graph.initializer.iter().chain(constants).try_for_each(tensor)?;

    let mut defined: FxHashSet<&str> = graph.input.iter().map(|input| input.name.as_str()).collect();
    defined.extend(graph.initializer.iter().map(|tensor| tensor.name.as_str()));
    for node in &graph.node {
        for input in node.input.iter().filter(|name| !name.is_empty()) {
            ensure!(defined.contains(input.as_str()), "its graph uses `{input}` without defining it");
        }
        ensure!(node.output.first().is_some_and(|name| !name.is_empty()), "a node of its graph has no output");
        for output in node.output.iter().filter(|name| !name.is_empty()) {
            ensure!(defined.insert(output), "its graph defines `{output}` twice");
        }
    }
    ensure!(graph.output.iter().any(|output| defined.contains(output.name.as_str())), "its graph has no output");
    Ok(())
}

fn tensor(tensor: &TensorProto) -> TractResult<()> {
    let name = &tensor.name;
    ensure!(tensor.external_data.is_empty(), "it keeps its weights in a second file, which Glosa does not read");
    let datum_type: DatumType = DataType::try_from(tensor.data_type)?.try_into()?;
    ensure!(datum_type.is_copy(), "its tensor `{name}` does not hold numbers");
    let held = match tensor.raw_data.len() {
        0 => tensor.float_data.len() + tensor.int32_data.len() + tensor.int64_data.len() + tensor.double_data.len(),
        bytes if bytes.is_multiple_of(datum_type.size_of()) => bytes / datum_type.size_of(),
        _ => bail!("its tensor `{name}` is cut short"),
    };
    let expected = tensor.dims.iter().try_fold(1usize, |count, size| count.checked_mul(usize::try_from(*size).ok()?));
    ensure!(expected == Some(held), "its tensor `{name}` is not the size of its shape");
    Ok(())
}
