use std::cell::RefCell;
use std::cmp::Reverse;

use fastrand::Rng;

use super::*;
use crate::Error;

/// Every seventh row repeats an earlier one, and every thirteenth is zeros.
fn random_vectors(rows: usize, dimensions: usize) -> Vectors {
    let mut rng = Rng::with_seed((rows * dimensions) as u64);
    let mut vectors = Vectors::with_capacity(dimensions, rows);
    for row in 1..=rows {
        vectors.push(&match (row % 7, row % 13) {
            (_, 0) => vec![0.0; dimensions],
            (0, _) => vectors.row(rng.usize(..row - 1)).to_vec(),
            _ => (0..dimensions).map(|_| rng.f32() - 0.5).collect(),
        });
    }
    vectors
}

fn brute_force(vectors: &Vectors, k: usize) -> Vec<Vec<u32>> {
    let scale = 127.0 / vectors.values().iter().fold(0.0, |top: f32, value| top.max(value.abs()));
    let round = |row: &[f32]| row.iter().map(|value| (value * scale).round_ties_even() as i32).collect();
    let rows: Vec<Vec<i32>> = vectors.rows().map(round).collect();
    let filled = |row: usize| vectors.row(row).iter().any(|&value| value != 0.0);
    let nearest = |a: usize| {
        let mut others: Vec<usize> = (0..rows.len()).filter(|&b| a != b && filled(a) && filled(b)).collect();
        others.sort_by_cached_key(|&b| Reverse(rows[a].iter().zip(&rows[b]).map(|(x, y)| x * y).sum::<i32>()));
        others.truncate(k);
        others
            .sort_by(|&b, &c| vectors.cosine(a, c).min(1.0).total_cmp(&vectors.cosine(a, b).min(1.0)).then(b.cmp(&c)));
        others.into_iter().map(|b| b as u32).collect()
    };
    (0..rows.len()).map(nearest).collect()
}

fn indices(neighbors: &Neighbors) -> Vec<Vec<u32>> {
    (0..neighbors.rows()).map(|row| neighbors.of(row).iter().map(|neighbor| neighbor.index).collect()).collect()
}

fn top_k(gpu: GpuChoice, vectors: &Vectors, k: usize) -> Neighbors {
    pollster::block_on(NeighborSearch::new(gpu).top_k(vectors, k, async |_, _| Ok(()))).unwrap()
}

const SHAPES: [(usize, usize, usize); 8] =
    [(2, 3, 1), (9, 1, 3), (7, 17, 50), (33, 5, 32), (65, 130, 6), (131, 384, 7), (301, 31, 20), (40, 1100, 5)];

#[test]
fn simd_matches_brute_force() {
    for (rows, dimensions, k) in [(0, 4, 3), (1, 4, 3), (5, 4, 0)].into_iter().chain(SHAPES) {
        let vectors = random_vectors(rows, dimensions);
        let expected = brute_force(&vectors, k);
        assert_eq!(indices(&top_k(GpuChoice::Never, &vectors, k)), expected, "{rows} x {dimensions}");
        assert_eq!(indices(&Neighbors::search(&vectors, k)), expected, "{rows} x {dimensions}");
    }
}

#[cfg(not(feature = "vulkan"))]
#[test]
fn a_forced_gpu_that_is_missing_leaves_the_work_to_the_cpu() {
    let vectors = random_vectors(20, 8);
    let neighbors = top_k(GpuChoice::Always, &vectors, 3);
    assert_eq!((neighbors.backend, indices(&neighbors)), (NeighborBackend::Simd, brute_force(&vectors, 3)));
}

#[test]
fn identical_rows_take_the_first_of_their_kind() {
    let vectors = Vectors::from_unit_rows(2, [0.6, 0.8].repeat(30));
    let found = indices(&Neighbors::search(&vectors, 3));
    assert_eq!([&found[0], &found[2], &found[29]], [&[1, 2, 3], &[0, 1, 3], &[0, 1, 2]]);
}

#[test]
fn eight_bits_lose_little() {
    let vectors = random_vectors(200, 128);
    let neighbors = Neighbors::search(&vectors, 1);
    for row in (0..200).filter(|&row| !neighbors.of(row).is_empty()) {
        let best = (0..200).filter(|&other| other != row).map(|other| vectors.cosine(row, other)).fold(0.0, f32::max);
        assert!(neighbors.of(row)[0].cosine > best - 0.005);
    }
}

#[test]
fn an_error_between_slices_ends_the_search() {
    let calls = RefCell::new(Vec::new());
    let abort = async |done, total| {
        calls.borrow_mut().push((done, total));
        Err(Error::Aborted)
    };
    let result = pollster::block_on(NeighborSearch::new(GpuChoice::Never).top_k(&random_vectors(1200, 384), 5, abort));
    assert_eq!(result.err(), Some(Error::Aborted));
    assert!(matches!(calls.borrow()[..], [(done, total)] if done < total));
}
