use fastrand::Rng;
use petgraph::algo::dijkstra;
use petgraph::graph::UnGraph;

use super::distances::Distances;
use super::pass::connected_graph;
use super::*;
use crate::embed::Vectors;
use crate::neighbors::Neighbors;
use crate::topology::{Clusters, Graph};

const DIMENSIONS: usize = 16;

/// One row for each entry of `topics`: that axis, plus noise.
fn vectors(topics: impl IntoIterator<Item = usize>, noise: f32) -> Vectors {
    let mut rng = Rng::with_seed(7);
    let mut vectors = Vectors::with_capacity(DIMENSIONS, 0);
    for topic in topics {
        let row: Vec<f32> = (0..DIMENSIONS).map(|axis| f32::from(axis == topic) + noise * (rng.f32() - 0.5)).collect();
        vectors.push(&row);
    }
    vectors
}

fn items(count: usize) -> Vec<Item> {
    (0..count).map(|id| Item { id, size: 1, pinned: false }).collect()
}

fn pruner(vectors: &Vectors) -> Pruner<'_> {
    Pruner { vectors, query_scores: None, alpha: 0.5, themes: 3, loops: 2 }
}

fn run(pruner: &Pruner, items: Vec<Item>, budget: usize) -> Outcome {
    pollster::block_on(compress(pruner, items, budget, |_, _| Boundary::Sentence, async |_| Ok(()))).unwrap()
}

fn kept(outcome: &Outcome, count: usize) -> Vec<usize> {
    let mut stays = vec![true; count];
    outcome.pruned.iter().for_each(|&id| stays[id] = false);
    (0..count).filter(|&id| stays[id]).collect()
}

fn protected(outcome: &Outcome) -> Vec<usize> {
    let themes = outcome.themes.iter().filter(|theme| theme.protected).map(|theme| &theme.feature.peak);
    let loops = outcome.loops.iter().filter(|cycle| cycle.protected).flat_map(|cycle| &cycle.feature.sentences);
    let mut ids = Vec::new();
    for &id in themes.chain(loops) {
        ids.extend((!ids.contains(&id)).then_some(id));
    }
    ids
}

/// Distances from each source, from scratch, by petgraph.
fn distances_without(graph: &Graph, removed: &[usize], sources: &[usize]) -> Vec<Vec<f32>> {
    let mut left = UnGraph::<(), f32, usize>::default();
    let nodes: Vec<_> = (0..graph.vertex_count()).map(|_| left.add_node(())).collect();
    left.extend_with_edges(graph.edges().filter(|(a, b, _)| !removed.contains(a) && !removed.contains(b)));
    let from = |&source: &usize| {
        let found = dijkstra(&left, nodes[source], None, |edge| *edge.weight());
        nodes.iter().map(|node| found.get(node).copied().unwrap_or(f32::INFINITY)).collect()
    };
    sources.iter().map(from).collect()
}

fn totals_without(graph: &Graph, removed: &[usize], sources: &[usize]) -> Vec<f32> {
    let at_first = distances_without(graph, &[], sources).concat();
    let penalty = 2.0 * at_first.into_iter().filter(|distance| distance.is_finite()).fold(0.5, f32::max);
    let now = distances_without(graph, removed, sources);
    (0..graph.vertex_count()).map(|vertex| now.iter().map(|from| from[vertex].min(penalty)).sum()).collect()
}

#[test]
fn updated_distances_equal_those_found_from_scratch() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let pairs = (0..30).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut weights = rng.fork();
        let edges = pairs.filter(|_| rng.f32() < 0.12).map(|(a, b)| (a, b, weights.u32(0..6) as f32 / 7.0));
        let graph = Graph::from_edges(30, edges.collect());
        let (sources, mut order) = ([0, 1, 2], (3..30).collect::<Vec<_>>());
        rng.shuffle(&mut order);
        let mut distances = Distances::new(&graph, &sources);
        for gone in 1..order.len() {
            distances.remove(order[gone - 1]);
            let expected = totals_without(&graph, &order[..gone], &sources);
            assert!(order[gone..].iter().all(|&vertex| distances.totals()[vertex] == expected[vertex]), "seed {seed}");
        }
    }
}

#[test]
fn each_step_prunes_the_lowest_combined_score() {
    let vectors = vectors((0..48).map(|id| id % 4), 1.5);
    let outcome = run(&pruner(&vectors), items(48), 20);
    let pool = protected(&outcome);
    assert!(pool.len() > 3 && outcome.pruned.len() == 28);

    let graph = connected_graph(&Neighbors::search(&vectors, 20), &vectors, 0.5);
    let centroid = vectors.centroid(0..48);
    let unprotected = || (0..48).filter(|id| !pool.contains(id));
    let scaled = |value: f32, at_first: &dyn Fn(usize) -> f32| {
        let (least, most) = unprotected().map(at_first).fold((f32::MAX, f32::MIN), |(a, b), it| (a.min(it), b.max(it)));
        ((value - least) / (most - least)).max(0.0)
    };
    let (first_totals, task) = (totals_without(&graph, &[], &pool), |id| vectors.dot(id, &centroid));
    for (step, pruned) in outcome.pruned.iter().enumerate() {
        let gone = &outcome.pruned[..step];
        let open: Vec<usize> = unprotected().filter(|id| !gone.contains(id)).collect();
        let totals = totals_without(&graph, gone, &pool);
        let score = |id: usize| 0.7 * scaled(-totals[id], &|id| -first_totals[id]) + 0.3 * scaled(task(id), &task);
        assert_eq!(open.iter().min_by(|&&a, &&b| score(a).total_cmp(&score(b))), Some(pruned), "step {step}");
    }
}

#[test]
fn each_of_three_topics_has_a_protected_theme() {
    let vectors = vectors((0..45).map(|id| id / 15), 0.3);
    let outcome = run(&Pruner { alpha: 0.7, ..pruner(&vectors) }, items(45), 3);
    assert_eq!(kept(&outcome, 45).iter().map(|id| id / 15).collect::<Vec<_>>(), [0, 1, 2]);
    assert!(outcome.themes.iter().all(|theme| theme.protected && theme.feature.sentences.len() == 15));
}

#[test]
fn a_pool_too_large_gives_up_loops_and_then_themes() {
    let vectors = vectors((0..48).map(|id| id % 4), 1.5);
    let flags = |budget, loops| {
        let outcome = run(&Pruner { loops, ..pruner(&vectors) }, items(48), budget);
        assert!(protected(&outcome).len() <= budget.min(24));
        let themes = outcome.themes.iter().map(|theme| theme.protected);
        themes.chain(outcome.loops.iter().map(|cycle| cycle.protected)).collect::<Vec<_>>()
    };
    assert_eq!(flags(30, 2), [true; 5]);
    assert_eq!(flags(3, 2), [true, true, true, false, false]);
    assert_eq!(flags(2, 2), [true, true, false, false, false]);
    assert_eq!(flags(48, 50).last(), Some(&false));
}

#[test]
fn a_short_text_is_ranked_by_its_centroid_or_its_query() {
    let vectors = vectors([1, 0, 2, 0, 3, 0], 0.1);
    let outcome = run(&pruner(&vectors), items(6), 3);
    assert!(outcome.themes.is_empty());
    assert_eq!(kept(&outcome, 6), [1, 3, 5]);
    let asked = Pruner { query_scores: Some(&[0.0, 0.1, 1.0, 0.2, 0.9, 0.0]), ..pruner(&vectors) };
    assert_eq!(run(&asked, items(6), 2).survivors, [2, 4]);
}

#[test]
fn sentences_that_are_all_alike_are_sampled_evenly() {
    assert_eq!(kept(&run(&pruner(&vectors([0; 40], 0.01)), items(40), 4), 40), [0, 10, 20, 30]);
}

#[test]
fn k_grows_only_until_the_graph_is_connected() {
    let parts = |graph: &Graph| Clusters::of_edges(graph).bars.iter().filter(|cluster| cluster.bar.immortal).count();
    let vectors = vectors((0..20).map(|id| id / 10), 0.2);
    let mutual = |k| Graph::mutual(&Neighbors::search(&vectors, k), |_, _, _| 0.0);
    let least = (5..20).map(mutual).find(|graph| parts(graph) == 1).unwrap();
    let graph = connected_graph(&Neighbors::search(&vectors, 20), &vectors, 0.5);
    assert!(parts(&mutual(5)) > 1);
    assert_eq!((parts(&graph), graph.edges().len()), (1, least.edges().len()));
}

#[test]
fn a_long_text_meets_its_count_and_keeps_its_pins() {
    for (count, budget) in [(51, 1), (300, 12), (300, 250), (300, 400)] {
        let vectors = vectors((0..count).map(|id| id / 25), 1.0);
        let mut items = items(count);
        items[17] = Item { id: 17, size: 0, pinned: true };
        let outcome = run(&pruner(&vectors), items, budget);
        let kept = kept(&outcome, count);
        assert_eq!(kept.len(), count.min(budget + 1));
        assert!(kept.contains(&17) && protected(&outcome).iter().all(|id| kept.contains(id)));
    }
}

#[test]
fn segments_end_at_natural_boundaries() {
    let boundary = |_, next| match next {
        3 | 12 | 94 => Boundary::Section,
        20 | 35 => Boundary::Paragraph,
        _ => Boundary::Sentence,
    };
    let items = items(100);
    assert_eq!(segments(&items, boundary).iter().map(|segment| segment[0].id).collect::<Vec<_>>(), [0, 12, 35, 55, 75]);
}
