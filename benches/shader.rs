//! Times the neighbour shader on a native GPU, and checks that it agrees with the CPU.
//!
//! Usage: cargo run --release --no-default-features --features vulkan --example shader [-- ROWS...]

use std::time::Instant;

use glosa::embed::Vectors;
use glosa::neighbors::{GpuChoice, NeighborBackend, NeighborSearch, Neighbors};
use glosa::topology::neighbor_count;

const RUNS: usize = 7;

/// Rows scattered around topics that change every few dozen rows and come back, as a book's do.
fn topical_vectors(rows: usize, dimensions: usize) -> Vectors {
    let mut rng = fastrand::Rng::with_seed(1);
    let topics: Vec<f32> = (0..64 * dimensions).map(|_| rng.f32() - 0.5).collect();
    let mut vectors = Vectors::with_capacity(dimensions, rows);
    for row in 0..rows {
        let topic = &topics[row / 40 % 64 * dimensions..][..dimensions];
        vectors.push(&topic.iter().map(|value| value / 2.0 + rng.f32() - 0.5).collect::<Vec<_>>());
    }
    vectors
}

/// The result, and the milliseconds from the floats to the lists.
fn run(search: &NeighborSearch, vectors: &Vectors) -> (Neighbors, f64) {
    let start = Instant::now();
    let found = pollster::block_on(search.top_k(vectors, neighbor_count(vectors.len()), async |_, _| Ok(())));
    let neighbors = found.expect("nothing aborts the search");
    assert_eq!(neighbors.backend, NeighborBackend::Webgpu, "no Vulkan device ran the shader");
    (neighbors, start.elapsed().as_secs_f64() * 1e3)
}

fn main() {
    let mut sizes: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![1_000, 2_000, 5_000, 10_000, 20_000, 50_000];
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let start = Instant::now();
    let search = NeighborSearch::new(GpuChoice::Always);
    run(&search, &topical_vectors(100, 128));
    let set_up = start.elapsed().as_millis();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("an adapter ran above");
    println!("{}: device and shader ready in {set_up} ms", adapter.get_info().name);

    let mut results = Vec::new();
    for dimensions in [128, 384] {
        for &rows in &sizes {
            let vectors = topical_vectors(rows, dimensions);
            let mut runs: Vec<_> = (0..RUNS).map(|_| run(&search, &vectors)).collect();
            runs.sort_by(|a, b| a.1.total_cmp(&b.1));
            println!("{rows:>6} x {dimensions}: {:8.1} ms", runs[RUNS / 2].1);
            results.push((vectors, runs));
        }
    }
    std::thread::scope(|scope| {
        for (vectors, runs) in &results {
            scope.spawn(move || {
                let expected = Neighbors::search(vectors, neighbor_count(vectors.len()));
                for (found, _) in runs {
                    assert!((0..vectors.len()).all(|row| found.of(row) == expected.of(row)), "the lists differ");
                }
            });
        }
    });
    println!("Every list of every run equals the CPU's.");
}
