//! Barcodes against lophat's, and on shapes whose homology is known.
#![cfg(all(feature = "analysis", not(target_arch = "wasm32")))]

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use fastrand::Rng;
use glosa::embed::Vectors;
use glosa::neighbors::Neighbors;
use glosa::topology::{Bar, Clusters, Graph, cycles};
use lophat::algorithms::{Decomposition, DecompositionAlgo, SerialAlgorithm};
use lophat::columns::VecColumn;
use lophat::utils::ExtendedUsize;

/// A birth, and a death unless the bar is immortal.
type Barcode = Vec<(f32, Option<f32>)>;

fn sorted(mut barcode: Barcode) -> Barcode {
    barcode.retain(|&(birth, death)| death != Some(birth));
    barcode.sort_by(|a, b| a.partial_cmp(b).unwrap());
    barcode
}

fn barcode(bars: impl Iterator<Item = Bar>) -> Barcode {
    sorted(bars.map(|bar| (bar.birth, (!bar.immortal).then_some(bar.death))).collect())
}

/// H0 and H1 of the flag complex, with every simplex listed by brute force.
fn lophat_barcodes(births: &[f32], edges: &BTreeMap<(usize, usize), f32>) -> [Barcode; 2] {
    let mut simplices: Vec<(f32, Vec<usize>)> = births.iter().enumerate().map(|(v, &at)| (at, vec![v])).collect();
    for (&(a, b), &weight) in edges {
        simplices.push((weight, vec![a, b]));
        for c in b + 1..births.len() {
            if let (Some(left), Some(right)) = (edges.get(&(a, c)), edges.get(&(b, c))) {
                simplices.push((weight.max(*left).max(*right), vec![a, b, c]));
            }
        }
    }
    simplices.sort_by(|x, y| x.0.total_cmp(&y.0).then(x.1.len().cmp(&y.1.len())));
    let places: BTreeMap<_, _> = simplices.iter().enumerate().map(|(place, simplex)| (&simplex.1, place)).collect();
    let columns = simplices.iter().map(|(_, vertices)| {
        let faces = (0..vertices.len()).map(|skip| [&vertices[..skip], &vertices[skip + 1..]].concat());
        let mut boundary: Vec<usize> = faces.filter_map(|face| places.get(&face).copied()).collect();
        boundary.sort_unstable();
        VecColumn::from((vertices.len() - 1, boundary))
    });
    let diagram = SerialAlgorithm::init(None).add_cols(columns).decompose().diagram();
    [1, 2].map(|vertices| {
        let bars = diagram.iter().filter(|(birth, _)| simplices[**birth].1.len() == vertices);
        let death = |death: &ExtendedUsize| match death {
            ExtendedUsize::Finite(place) => Some(simplices[*place].0),
            ExtendedUsize::Infinity => None,
        };
        sorted(bars.map(|(birth, end)| (simplices[*birth].0, death(end))).collect())
    })
}

/// Sparse to dense graphs; every other one has few distinct weights, and so many ties.
fn random_graph(seed: u64) -> Graph {
    let mut rng = Rng::with_seed(seed);
    let (vertices, density) = (rng.usize(0..32), rng.f32() * 0.6);
    let levels = if seed.is_multiple_of(2) { 5 } else { 100_000 };
    let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut weights = rng.fork();
    let edges = pairs.filter(|_| rng.f32() < density).map(|(a, b)| (a, b, weights.u32(1..=levels) as f32));
    Graph::from_edges(vertices, edges.collect())
}

fn weights(graph: &Graph) -> BTreeMap<(usize, usize), f32> {
    graph.edges().map(|(a, b, weight)| ((a, b), weight)).collect()
}

/// The neighbour graph of points in the plane, lifted onto a sphere.
fn plane_graph(points: &[(f32, f32)], k: usize) -> Graph {
    let mut vectors = Vectors::with_capacity(3, points.len());
    points.iter().for_each(|&(x, y)| vectors.push(&[x, y, 1.5]));
    Graph::mutual(&Neighbors::search(&vectors, k), |_, _, cosine| (1.0 - cosine).sqrt())
}

fn circle(centre: f32, points: usize) -> impl Iterator<Item = (f32, f32)> {
    (0..points).map(move |i| (TAU * (i as f32 + 0.5) / points as f32).sin_cos()).map(move |(y, x)| (centre + x, y))
}

fn long_cycles(graph: &Graph) -> Vec<Vec<usize>> {
    let long = cycles(graph).into_iter().filter(|cycle| cycle.bar.persistence() > graph.largest_weight() / 3.0);
    long.map(|cycle| cycle.vertices(graph)).collect()
}

#[test]
fn edge_barcodes_match_lophat() {
    let mut mortal_cycles = 0;
    for seed in 0..200 {
        let graph = random_graph(seed);
        let [h0, h1] = lophat_barcodes(&vec![0.0; graph.vertex_count()], &weights(&graph));
        assert_eq!(barcode(Clusters::of_edges(&graph).bars.iter().map(|cluster| cluster.bar)), h0, "seed {seed}");
        assert_eq!(barcode(cycles(&graph).iter().map(|cycle| cycle.bar)), h1, "seed {seed}");
        mortal_cycles += h1.iter().filter(|bar| bar.1.is_some()).count();
    }
    assert!(mortal_cycles > 500);
}

#[test]
fn peak_barcodes_match_lophat() {
    for seed in 0..200 {
        let (graph, mut rng) = (random_graph(seed), Rng::with_seed(seed));
        let depths: Vec<f32> = (0..graph.vertex_count()).map(|_| rng.u32(1..20) as f32).collect();
        let edges = graph.edges().map(|(a, b, _)| ((a, b), depths[a].max(depths[b]))).collect();
        let heights: Vec<f32> = depths.iter().map(|depth| -depth).collect();
        let bars = Clusters::of_peaks(&graph, &heights).bars;
        let flipped = bars.iter().map(|c| Bar { birth: -c.bar.birth, death: -c.bar.death, ..c.bar });
        assert_eq!(barcode(flipped), lophat_barcodes(&depths, &edges)[0], "seed {seed}");
    }
}

#[test]
fn a_representative_is_a_shortest_cycle_that_its_birth_edge_closes() {
    for seed in (1..100).step_by(2) {
        let graph = random_graph(seed);
        let weights = weights(&graph);
        for cycle in cycles(&graph) {
            let vertices = cycle.vertices(&graph);
            let sides = vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(&a, &b)| (a.min(b), a.max(b)));
            let newest = sides.max_by_key(|side| (weights[side].to_bits(), *side)).unwrap();
            assert_eq!(weights[&newest], cycle.bar.birth);

            let earlier: Vec<_> = graph.edges().take_while(|&(a, b, _)| (a, b) != newest).collect();
            let mut hops = vec![usize::MAX / 2; graph.vertex_count()];
            hops[newest.0] = 0;
            for &(a, b, _) in earlier.iter().cycle().take(earlier.len() * vertices.len()) {
                (hops[a], hops[b]) = (hops[a].min(hops[b] + 1), hops[b].min(hops[a] + 1));
            }
            assert_eq!(vertices.len(), hops[newest.1] + 1);
            assert!(vertices.len() >= 4);
        }
    }
}

#[test]
fn a_circle_has_one_long_bar_and_a_figure_eight_two() {
    let ring = plane_graph(&circle(0.0, 40).collect::<Vec<_>>(), 8);
    assert!(ring.edges().len() > 3 * ring.vertex_count(), "the graph has many cycles, which triangles must fill");
    assert_eq!(long_cycles(&ring), [(0..40).collect::<Vec<_>>()]);

    let eight = plane_graph(&circle(-1.02, 24).chain(circle(1.02, 24)).collect::<Vec<_>>(), 8);
    let lobes = long_cycles(&eight);
    assert_eq!(lobes.len(), 2);
    assert!(lobes.iter().all(|lobe| lobe.len() >= 20));
}

#[test]
fn a_diagonal_fills_a_square_and_an_open_one_lives_to_the_end() {
    let square = vec![(0, 1, 1.0), (1, 2, 1.0), (2, 3, 1.0), (0, 3, 2.0), (3, 4, 9.0)];
    let bars = |edges| cycles(&Graph::from_edges(5, edges)).iter().map(|cycle| cycle.bar).collect::<Vec<_>>();
    assert_eq!(bars(square.clone()), [Bar { birth: 2.0, death: 9.0, immortal: true }]);
    assert_eq!(bars([square, vec![(0, 2, 5.0)]].concat()), [Bar { birth: 2.0, death: 5.0, immortal: false }]);
}

#[test]
fn peaks_hold_their_hills() {
    let heights = [1.0, 5.0, 4.0, 2.0, 3.0, 9.0, 6.0, 7.0, 0.0, 4.0];
    let path = Graph::from_edges(10, (0..8).map(|a| (a, a + 1, 1.0)).collect());
    let clusters = Clusters::of_peaks(&path, &heights);
    let found: Vec<_> = clusters.bars.iter().map(|c| (c.peak, c.bar.death, c.size)).collect();
    let expected = [(5, 0.0, 9), (9, 0.0, 1), (1, 2.0, 3), (7, 6.0, 1)];
    assert_eq!(found, expected);
    assert_eq!(clusters.basins(&[5, 1]), [vec![4, 5, 6, 7, 8], vec![0, 1, 2, 3]]);
}

#[test]
fn only_mutual_neighbours_are_joined() {
    let graph = plane_graph(&[(0.0, 0.0), (0.3, 0.0), (1.5, 0.0)], 1);
    assert_eq!(weights(&graph).into_keys().collect::<Vec<_>>(), [(0, 1)]);
}
