//! Recursive k-means inside a segment, with k chosen by silhouette.
//!
//! It works on the sentences' pairwise similarities, which are computed once for all levels and every k.

use super::{MAX_CHILDREN, MindNode, MindNodeKind};
use crate::document::SentenceId;
use crate::embed::Vectors;

/// So few sentences are clearer as a list than under more labels.
const MAX_LISTED: usize = 4;
const MAX_ROUNDS: usize = 8;
/// Added to the cosine of neighbouring sentences, which lean on each other, and halved with each step apart.
const NEARNESS: f32 = 0.2;

/// The nodes under a topic made of these sentences.
pub fn cluster(vectors: &Vectors, sentences: &[SentenceId]) -> Vec<MindNode> {
    let count = sentences.len();
    let mut values = vec![0.0; count * count];
    for a in 0..count {
        let mut nearness = 2.0 * NEARNESS;
        for b in a..count {
            let similarity = if a == b { 1.0 } else { vectors.cosine(sentences[a], sentences[b]) } + nearness;
            (values[a * count + b], values[b * count + a]) = (similarity, similarity);
            nearness = if b - a < 8 { nearness / 2.0 } else { 0.0 };
        }
    }
    Similarities { sentences: sentences.to_vec(), values }.nodes()
}

struct Similarities {
    sentences: Vec<SentenceId>,
    values: Vec<f32>,
}

/// For each cluster: its size, and each point's total similarity to its members.
struct Totals {
    sizes: Vec<usize>,
    sums: Vec<Vec<f32>>,
}

impl Similarities {
    fn len(&self) -> usize {
        self.sentences.len()
    }

    fn row(&self, point: usize) -> &[f32] {
        &self.values[point * self.len()..][..self.len()]
    }

    fn nodes(&self) -> Vec<MindNode> {
        if self.len() <= MAX_LISTED {
            return self.sentences.iter().map(|&id| MindNode::leaf(vec![id])).collect();
        }
        let node = |members: Vec<usize>| {
            let sentences: Vec<_> = members.iter().map(|&point| self.sentences[point]).collect();
            if sentences.len() == 1 {
                return MindNode::leaf(sentences);
            }
            let values = members.iter().flat_map(|&a| members.iter().map(move |&b| self.row(a)[b])).collect();
            MindNode::over(MindNodeKind::Concept, Self { sentences, values }.nodes())
        };
        let mut clusters = self.best_split();
        // Two or three sentences seldom share a name, so they stand apart where there is room.
        let smallest = |clusters: &[Vec<usize>]| {
            let at = (0..clusters.len()).filter(|&at| clusters[at].len() > 1).min_by_key(|&at| clusters[at].len())?;
            (clusters[at].len() <= 3 && clusters.len() + clusters[at].len() - 1 <= MAX_CHILDREN).then_some(at)
        };
        while let Some(at) = smallest(&clusters) {
            let members = clusters.remove(at);
            clusters.extend(members.into_iter().map(|point| vec![point]));
        }
        clusters.sort_unstable();
        clusters.into_iter().map(node).collect()
    }

    /// Two or more clusters.
    fn best_split(&self) -> Vec<Vec<usize>> {
        let count = self.len();
        let seeds = self.seeds(MAX_CHILDREN.min(count.div_ceil(2)));
        // Silhouettes favour two clusters, which would make a long segment deep and narrow.
        let fewest = if count > 12 { 3 } else { 2 };
        let best = (fewest..=seeds.len())
            .map(|k| self.k_means(&seeds[..k]))
            // Splitting a few odd sentences from all the rest says nothing, and would never end on identical ones.
            .filter(|(_, totals)| totals.sizes.iter().all(|&size| size * 4 <= count * 3))
            .map(|(assignment, totals)| (self.silhouette(&assignment, &totals), assignment))
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        let assignment = best.map_or_else(|| (0..count).map(|point| point * fewest / count).collect(), |best| best.1);
        let mut clusters = vec![Vec::new(); MAX_CHILDREN];
        assignment.iter().enumerate().for_each(|(point, &cluster)| clusters[cluster].push(point));
        clusters.retain(|members| !members.is_empty());
        clusters
    }

    /// Each seed is the point that most raises the others' similarity to their nearest seed: no chance is involved.
    fn seeds(&self, count: usize) -> Vec<usize> {
        let mut nearest = vec![-1.0_f32; self.len()];
        let mut seeds = Vec::new();
        while seeds.len() < count {
            let gain = |point: usize| -> f32 {
                let raised: f32 = self.row(point).iter().zip(&nearest).map(|(new, old)| (new - old).max(0.0)).sum();
                raised - (self.row(point)[point] - nearest[point])
            };
            let gains = (0..self.len()).filter(|point| !seeds.contains(point)).map(|point| (gain(point), point));
            let Some((_, seed)) = gains.reduce(|best, next| if next.0 > best.0 { next } else { best }) else { break };
            nearest.iter_mut().zip(self.row(seed)).for_each(|(old, &new)| *old = old.max(new));
            seeds.push(seed);
        }
        seeds
    }

    /// Moves one point at a time while that lowers the squared error (Hartigan's rule). Moving all at once stalls in
    /// many dimensions, where a point is always nearest to the mean that it is part of.
    fn k_means(&self, seeds: &[usize]) -> (Vec<usize>, Totals) {
        let clusters = 0..seeds.len();
        let mut totals = Totals { sizes: vec![0; seeds.len()], sums: vec![vec![0.0; self.len()]; seeds.len()] };
        // The squared length of each cluster's sum.
        let mut squares = vec![0.0; seeds.len()];
        let shift = |totals: &mut Totals, squares: &mut [f32], point: usize, cluster: usize, sign: i8| {
            squares[cluster] += f32::from(sign) * 2.0 * totals.sums[cluster][point] + self.row(point)[point];
            totals.sizes[cluster] = totals.sizes[cluster].saturating_add_signed(sign.into());
            totals.sums[cluster]
                .iter_mut()
                .zip(self.row(point))
                .for_each(|(sum, value)| *sum += f32::from(sign) * value);
        };
        let mut assignment = Vec::with_capacity(self.len());
        for point in 0..self.len() {
            let cluster = largest(clusters.clone(), |cluster| self.row(point)[seeds[cluster]]);
            shift(&mut totals, &mut squares, point, cluster, 1);
            assignment.push(cluster);
        }
        for _ in 0..MAX_ROUNDS {
            let mut moved = false;
            for (point, home) in assignment.iter_mut().enumerate() {
                if totals.sizes[*home] == 1 {
                    continue;
                }
                let error = |cluster: usize| {
                    let size = totals.sizes[cluster].max(1) as f32;
                    let distance = self.row(point)[point] - 2.0 * totals.sums[cluster][point] / size
                        + squares[cluster] / (size * size);
                    distance * size / if cluster == *home { size - 1.0 } else { size + 1.0 }
                };
                let target = largest(clusters.clone(), |cluster| -error(cluster));
                if target != *home {
                    shift(&mut totals, &mut squares, point, *home, -1);
                    shift(&mut totals, &mut squares, point, target, 1);
                    (*home, moved) = (target, true);
                }
            }
            if !moved {
                break;
            }
        }
        (assignment, totals)
    }

    /// The mean silhouette under cosine distance; a point alone in its cluster counts 0.
    fn silhouette(&self, assignment: &[usize], Totals { sizes, sums }: &Totals) -> f32 {
        let of_point = |(point, &home): (usize, &usize)| {
            if sizes[home] == 1 {
                return 0.0;
            }
            let own = self.row(point)[point];
            let within = own - (sums[home][point] - own) / (sizes[home] - 1) as f32;
            let others = (0..sizes.len()).filter(|&cluster| cluster != home && sizes[cluster] > 0);
            let between =
                others.map(|cluster| own - sums[cluster][point] / sizes[cluster] as f32).fold(f32::MAX, f32::min);
            (between - within) / between.max(within).max(f32::EPSILON)
        };
        assignment.iter().enumerate().map(of_point).sum::<f32>() / self.len() as f32
    }
}

/// The first of the choices with the largest value.
fn largest(choices: std::ops::Range<usize>, value: impl Fn(usize) -> f32) -> usize {
    let valued = choices.map(|choice| (value(choice), choice));
    valued.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(0, |best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clusters_of(topics: &[usize]) -> Vec<MindNode> {
        let mut vectors = Vectors::with_capacity(8, topics.len());
        for &topic in topics {
            vectors.push(&std::array::from_fn::<f32, 8, _>(|axis| f32::from(axis == topic)));
        }
        cluster(&vectors, &(0..topics.len()).collect::<Vec<_>>())
    }

    #[test]
    fn the_silhouette_finds_the_number_of_interleaved_subjects() {
        for subjects in 2..=6 {
            let topics: Vec<_> = (0..subjects * 5).map(|id| id % subjects).collect();
            let found: Vec<_> = clusters_of(&topics).into_iter().map(|node| node.sentences).collect();
            let expected: Vec<Vec<_>> =
                (0..subjects).map(|first| (first..topics.len()).step_by(subjects).collect()).collect();
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn identical_vectors_still_end_in_small_leaves() {
        let root = MindNode::over(MindNodeKind::Topic, clusters_of(&[0; 200]));
        assert!(root.sentences.iter().copied().eq(0..200));
        for node in root.descendants() {
            assert!((2..=MAX_CHILDREN).contains(&node.children.len()) || node.sentences.len() == 1);
        }
    }
}
