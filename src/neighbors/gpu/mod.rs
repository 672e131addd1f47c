//! Top-k on the GPU: cuts the rows into chunks that fit a buffer, and the work into slices that end soon.

mod device;

use wgpu::BufferUsages;

use super::quantized::{Quantized, ROW_ALIGNMENT};
use crate::{Error, Result};
use device::Buffer;
pub use device::Gpu;

/// As in the shader.
const GROUP_ROWS: usize = 64;
/// Multiplications in one dispatch. A long one would delay an abort and stall the user's screen.
const SLICE_WORK: u64 = 1 << 32;
const SOFTWARE_SLICE_WORK: u64 = 1 << 24;

pub enum Stop {
    Caller(Error),
    Device,
}

struct Chunk {
    origin: usize,
    rows: usize,
    buffer: Buffer,
}

/// Each row's `k` nearest, nearest first. `k` is at least 1 and less than the number of rows.
pub async fn search(
    gpu: &Gpu,
    rows: &Quantized,
    k: usize,
    report: impl AsyncFn(f64) -> Result<()>,
) -> std::result::Result<Vec<u32>, Stop> {
    let (count, width) = (rows.len(), rows.width);
    let chunk_rows = chunk_rows(&gpu.limits(), width, k).ok_or(Stop::Device)?;
    let upload = |(index, values): (usize, &[i8])| Chunk {
        origin: index * chunk_rows,
        rows: values.len() / width,
        buffer: gpu.upload(bytemuck::cast_slice(&interleave(values, width)), BufferUsages::STORAGE),
    };
    let upload_all = || rows.values.chunks(chunk_rows * width).enumerate().map(upload).collect();
    let chunks: Vec<Chunk> = gpu.checked(upload_all).await.ok_or(Stop::Device)?;

    let mut nearest = Vec::with_capacity(count * k);
    for own in &chunks {
        let list_bytes = own.rows * k * size_of::<u32>();
        let empty_lists = || [(); 2].map(|()| gpu.zeros(list_bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
        let [sums, columns] = gpu.checked(empty_lists).await.ok_or(Stop::Device)?;
        let work = if gpu.is_software { SOFTWARE_SLICE_WORK } else { SLICE_WORK };
        let step = ((work / (own.rows * width) as u64).clamp(1, count as u64) as usize).next_multiple_of(GROUP_ROWS);

        let mut lists = Vec::new();
        for (other, start) in chunks.iter().flat_map(|other| (0..other.rows).step_by(step).map(move |at| (other, at))) {
            let end = other.rows.min(start + step);
            let slice = [width / ROW_ALIGNMENT, k, own.rows, own.origin, start, end, other.origin, 0].map(|n| n as u32);
            // Until the last slice, one word is enough to learn that the device has finished and is still there.
            let bytes = if other.origin + end == count { list_bytes } else { size_of::<u32>() };
            let dispatch = || {
                let slice = gpu.upload(bytemuck::cast_slice(&slice), BufferUsages::UNIFORM);
                let bindings = [&slice, &own.buffer, &other.buffer, &sums, &columns];
                (gpu.dispatch(bindings, own.rows.div_ceil(GROUP_ROWS), bytes), slice)
            };
            let (copy, _slice) = gpu.checked(dispatch).await.ok_or(Stop::Device)?;
            lists = gpu.read(&copy).await.ok_or(Stop::Device)?;
            let done = own.origin as f64 + own.rows as f64 * (other.origin + end) as f64 / count as f64;
            report(done / count as f64).await.map_err(Stop::Caller)?;
        }
        nearest.extend((0..own.rows).flat_map(|row| lists[row..].iter().step_by(own.rows)));
    }
    // A faulty driver must not be able to cause a panic further on.
    let sound =
        |(row, list): (usize, &[u32])| list.iter().all(|&other| (other as usize) < count && other as usize != row);
    if nearest.chunks_exact(k).enumerate().all(sound) { Ok(nearest) } else { Err(Stop::Device) }
}

/// The most rows, in whole groups, whose values and lists each fit a binding and whose groups fit a dispatch.
fn chunk_rows(limits: &wgpu::Limits, width: usize, k: usize) -> Option<usize> {
    let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 30) as usize;
    let groups = bytes / width.max(k * size_of::<u32>()) / GROUP_ROWS;
    let groups = groups.min(limits.max_compute_workgroups_per_dimension as usize);
    (groups > 0).then_some(groups * GROUP_ROWS)
}

/// Lays rows out as the shader's `address` finds them.
fn interleave(values: &[i8], width: usize) -> Vec<[i8; ROW_ALIGNMENT]> {
    let depth = width / ROW_ALIGNMENT;
    let mut words = vec![[0; ROW_ALIGNMENT]; (values.len() / width).next_multiple_of(GROUP_ROWS) * depth];
    for (row, values) in values.chunks_exact(width).enumerate() {
        for (word, values) in values.as_chunks().0.iter().enumerate() {
            words[(row / GROUP_ROWS * depth + word) * GROUP_ROWS + row % GROUP_ROWS] = *values;
        }
    }
    words
}
