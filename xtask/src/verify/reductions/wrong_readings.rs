//! Plausible mistakes in the constructions. A run that could not catch them would prove little.

use super::inputs::{self, Scale};
use super::shrink::{self, part};
use crate::verify::{Verifier, ensure};
use posetgames_game_core::{Budget, Error, ErrorKind, Exhaustive, Game, Result};
use posetgames_geography::{Geography, Link, Vertex};
use posetgames_graph_formats::{Graph, Orientation};
use posetgames_reductions::{Instance, Kind, Route, Rule, Solver};

/// Turns the right target into the wrong one, given the source and that target.
type Mistake = fn(&Instance, &Instance) -> Option<Instance>;

const MISTAKES: [(&str, &str, Mistake); 5] = [
    ("direct arcs between incomparables", "poset-to-geography", with_direct_arcs),
    ("no arcs to challenge with", "poset-to-geography", without_challenges),
    ("no padding", "kayles-to-poset", |_, poset| without_pieces_named(poset, "pad")),
    ("no tautology", "qbf-to-kayles", |_, graph| without_pieces_named(graph, "tautology")),
    ("isolated vertices dropped", "kayles-to-subtraction", without_isolated_vertices),
];

fn with_direct_arcs(source: &Instance, target: &Instance) -> Option<Instance> {
    let (Instance::Poset(poset), Instance::Geography(game)) = (source, target) else { return None };
    let pairs = poset.elements().flat_map(|x| poset.elements().map(move |z| (x, z)));
    let direct = pairs
        .filter(|&(x, z)| !poset.comparable(x, z))
        .map(|(x, z)| Link::arc(x.index(), z.index()));
    let links = game.links().iter().copied().chain(direct);
    Some(Geography::new(game.names(), links, game.variant(), game.convention()).ok()?.into())
}

fn without_challenges(_: &Instance, target: &Instance) -> Option<Instance> {
    let Instance::Geography(game) = target else { return None };
    let challenges = |(from, to)| game.name(to).ends_with(".1") && !game.name(from).ends_with(".4");
    part(target, |_| true, |link| !challenges(game.links()[link].ends()))
}

fn without_pieces_named(target: &Instance, text: &str) -> Option<Instance> {
    let graph = target.to_graph()?;
    part(target, |piece| !graph.name(piece).contains(text), |_| true)
}

fn without_isolated_vertices(source: &Instance, _: &Instance) -> Option<Instance> {
    let Instance::Kayles(graph) = source else { return None };
    let joined = part(source, |v| graph.neighbours(Vertex(v)).next().is_some(), |_| true)?;
    target_of(&Route::find(Kind::Kayles, Kind::Subtraction).ok()?, &joined).ok()
}

fn target_of(route: &Route, source: &Instance) -> Result<Instance> {
    Ok(route.apply(source.clone(), &Budget::unlimited())?.target().clone())
}

/// Whether the first player wins the source, and whether they win the target.
fn winners(source: &Instance, target: &Instance) -> Result<[bool; 2]> {
    let budget = Budget::unlimited();
    let truth = Exhaustive::new(source, &budget).outcome(&source.start())?;
    Ok([truth, Solver::new(target, &budget)?.outcome(&target.start())?]
        .map(|outcome| outcome.is_win()))
}

pub fn run(verifier: &mut Verifier) {
    for (name, rule, mistake) in MISTAKES {
        verifier.check(&format!("reduction misread: {name}"), |_| {
            let route = Route::new([Rule::named(rule)?])?;
            let (sources, _) = inputs::all_small(route.from(), Scale::Medium)?;
            let file = format!("misread-{}", name.replace(' ', "-"));
            let checked = shrink::check_all(&file, &sources, |source| {
                let wrong = mistake(source, &target_of(&route, source)?);
                let [truth, found] =
                    winners(source, &wrong.ok_or(Error::input("it cannot be built"))?)?;
                ensure(truth == found, || "the winners differ".to_owned())
            });
            match checked {
                Err(error)
                    if error.kind() == ErrorKind::CheckFailed
                        && error.message().starts_with("the winners differ") =>
                {
                    Ok(format!("caught: {}", error.message().split(';').next().unwrap_or_default()))
                }
                Err(error) => Err(error),
                Ok(_) => Err(Error::check_failed("the mistake was not caught")),
            }
        });
    }
    verifier.check("reduction misread: tree-to-poset keeps the winner", |_| {
        let (route, trees) = (Route::find(Kind::Tree, Kind::Poset)?, inputs::ordered_trees(7));
        let mut changed = 0;
        for parents in &trees {
            let mut graph = Graph::new(Orientation::Directed);
            graph.add_vertex("root");
            for &parent in parents {
                let child = graph.add_vertex(graph.vertex_count().to_string());
                graph.add_edge(parent, child);
            }
            let tree = Instance::tree(&graph)?;
            let [truth, found] = winners(&tree, &target_of(&route, &tree)?)?;
            ensure(found, || format!("the first player loses the poset of the tree {parents:?}"))?;
            changed += usize::from(!truth);
        }
        ensure(changed > 0, || "the mistake was not caught".to_owned())?;
        Ok(format!("caught: the poset is always N, and {changed} of {} trees are P", trees.len()))
    });
}
