//! Principal components by orthogonal iteration. Only the subspace matters: cosines are the same in any basis of it.

use crate::embed::Vectors;
use crate::simd::dot;

const ITERATIONS: usize = 40;

/// The centred rows in the `rank` directions of greatest variance, row after row.
pub fn project(rows: &Vectors, rank: usize) -> Vec<f32> {
    let columns = centred_columns(rows);
    let covariance: Vec<Vec<f32>> = columns.iter().map(|a| columns.iter().map(|b| dot(a, b)).collect()).collect();
    let mut basis = covariance[..rank].to_vec();
    for _ in 0..ITERATIONS {
        for direction in &mut basis {
            *direction = covariance.iter().map(|row| dot(row, direction)).collect();
        }
        orthonormalize(&mut basis);
    }
    (0..rows.len())
        .flat_map(|index| {
            let row: Vec<f32> = columns.iter().map(|column| column[index]).collect();
            basis.iter().map(move |direction| dot(direction, &row))
        })
        .collect()
}

fn centred_columns(rows: &Vectors) -> Vec<Vec<f32>> {
    (0..rows.dimensions())
        .map(|column| {
            let mean = rows.rows().map(|row| row[column]).sum::<f32>() / rows.len() as f32;
            rows.rows().map(|row| row[column] - mean).collect()
        })
        .collect()
}

fn orthonormalize(basis: &mut [Vec<f32>]) {
    for index in 0..basis.len() {
        let (earlier, rest) = basis.split_at_mut(index);
        let direction = &mut rest[0];
        // Twice, as one pass leaves a direction with almost no variance far from orthogonal.
        for other in earlier.iter().chain(earlier.iter()) {
            let overlap = dot(direction, other);
            direction.iter_mut().zip(other).for_each(|(value, other)| *value -= overlap * other);
        }
        let length = dot(direction, direction).sqrt().max(f32::MIN_POSITIVE);
        direction.iter_mut().for_each(|value| *value /= length);
    }
}
