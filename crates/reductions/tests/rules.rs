//! Each construction on a few games, with the figures that its source states.
//! `cargo xtask verify` runs the same audits on all small games.

use posetgames_chomp::labeled::LabeledChomp;
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Budget, ErrorKind, Exhaustive, Game, Result};
use posetgames_geography::{Geography, Link, NodeKayles, Start, Variant, Vertex};
use posetgames_graph_formats::{Graph, Orientation};
use posetgames_poset_core::Poset;
use posetgames_reductions::audit::{self, Opponents, Plays};
use posetgames_reductions::qbf::Formula;
use posetgames_reductions::qbf::Quantifier::{Exists, ForAll};
use posetgames_reductions::{Instance, Kind, Move, Reduction, Route, Rule};

fn apply(rule: &str, source: impl Into<Instance>) -> Result<Reduction> {
    Route::new([Rule::named(rule)?])?.apply(source.into(), &Budget::unlimited())
}

fn three_variables() -> Formula {
    Formula::new([(Exists, 1), (ForAll, 2), (Exists, 3)], [[1, 2], [-2, 3]]).unwrap()
}

fn games() -> Result<Vec<Instance>> {
    let links =
        [Link::arc(0, 1), Link::arc(0, 1), Link::edge(1, 2), Link::arc(2, 0), Link::arc(1, 1)];
    let mut games = vec![
        Poset::new(0, [])?.into(),
        Poset::named(["s", "s'", "s.1", "x"], [(0, 1), (0, 2)])?.into(),
        Poset::new(4, [(0, 1), (2, 3)])?.into(),
        Position::rectangle(1, 1)?.into(),
        Position::from_rows([3, 2, 1])?.into(),
        LabeledChomp::new([("a", Bite::new(1, 9)), ("b", Bite::new(7, 9))])?.into(),
        NodeKayles::new([""; 0], [])?.into(),
        NodeKayles::new(["a", "b", "c", "pad1"], [(0, 1), (1, 2)])?.into(),
        NodeKayles::new(["twin", "other twin"], [(0, 1)])?.into(),
        three_variables().into(),
        Formula::new([], [[0; 0]; 0])?.into(),
        Formula::new([(ForAll, 7), (ForAll, 2)], [[7, -7], [2, 7]])?.into(),
    ];
    for variant in [Variant::Vertex, Variant::Edge] {
        for start in [Start::Anywhere, Start::Token(Vertex(0)), Start::FirstMove(Vertex(1))] {
            games.push(Geography::new(["a", "b", "c"], links, variant, start)?.into());
        }
    }
    Ok(games)
}

#[test]
fn every_rule_passes_every_audit() -> Result<()> {
    let (games, budget) = (games()?, Budget::unlimited());
    for rule in Rule::ALL.iter().filter(|rule| rule.keeps_winner()) {
        let mut plays = 0;
        for game in games.iter().filter(|game| game.kind() == rule.from()) {
            let reduction = apply(rule.name(), game.clone())?;
            audit::sizes(&reduction)?;
            plays += audit::carried_back(&reduction, Plays::Every, &budget)?;
            audit::carried_forward(&reduction, Opponents::Seeded { seed: 1, games: 20 }, &budget)?;
        }
        assert!(plays > 0, "{} has no game to try", rule.name());
    }
    Ok(())
}

#[test]
fn a_formulas_strategy_wins_its_poset_against_cheats() -> Result<()> {
    let budget = Budget::unlimited();
    let reduction =
        Route::find(Kind::Qbf, Kind::Poset)?.apply(three_variables().into(), &budget)?;
    assert_eq!(reduction.target().size().pieces(), 143);
    assert!(
        audit::carried_forward(&reduction, Opponents::Seeded { seed: 1, games: 200 }, &budget)?
            > 200
    );

    let (source, target) = (reduction.source(), reduction.target());
    let mut search = Exhaustive::new(source, &budget);
    let best = |play: &[Move]| Ok(search.winning_moves(&source.after(play)?)?.pop());
    let opening = reduction.carry_forward(&[], best)?.unwrap();
    assert_eq!(target.move_name(&opening), "x1=true");
    assert!(reduction.back(&[opening.clone(), opening]).is_err());
    Ok(())
}

#[test]
fn sizes_are_those_of_the_constructions() -> Result<()> {
    let poset = || Poset::new(5, [(0, 1), (0, 2), (3, 2)]);
    let cycle = (0..5).map(|v| Link::arc(v, (v + 1) % 5));
    let cycle =
        Geography::new(["a", "b", "c", "d", "e"], cycle, Variant::Vertex, Start::Token(Vertex(0)))?;
    assert_eq!(apply("poset-to-qbf", poset()?)?.target().size().pieces(), 5 * 3 + 3 * 25 + 11);
    assert_eq!(apply("geography-to-qbf", cycle)?.target().size().pieces(), 5 * 3 + 4 * 25 + 11);
    for (rule, source, size) in [
        ("poset-to-geography", Instance::from(poset()?), "27 vertices, 51 edges"),
        ("qbf-to-geography", three_variables().into(), "21 vertices, 27 edges"),
        ("qbf-to-kayles", three_variables().into(), "15 vertices, 54 edges"),
    ] {
        assert_eq!(apply(rule, source.clone())?.target().size().to_string(), size);
        assert_eq!(Rule::named(rule)?.bound(source.size()).to_string(), size);
    }
    Ok(())
}

/// The squares of an inscription, before the shift that makes room for the poison.
fn squares(rule: &str, poset: Poset) -> Result<Vec<(u64, u64)>> {
    let Instance::LabeledChomp(board) = apply(rule, poset)?.target().clone() else { panic!() };
    Ok(board.labels().map(|(_, square)| (square.row.0 - 1, square.column.0 - 1)).collect())
}

#[test]
fn the_tree_inscriptions_are_the_corrected_ones() -> Result<()> {
    let figure = || Poset::new(9, [(0, 1), (0, 2), (0, 3), (1, 4), (1, 5), (1, 6), (3, 7), (3, 8)]);
    let packed = [(1, 1), (4, 1), (3, 4), (1, 5), (6, 1), (5, 2), (4, 3), (2, 5), (1, 6)];
    assert_eq!(squares("forest-packed", figure()?)?, packed);
    let equal = [(1, 1), (7, 1), (4, 4), (1, 7), (9, 1), (8, 2), (7, 3), (3, 7), (2, 8)];
    assert_eq!(squares("forest-in-equal-blocks", figure()?)?, equal);

    let chain = |length| Poset::new(length, (1..length).map(|x| (x - 1, x)));
    assert_eq!(squares("forest-packed", chain(2)?)?, [(1, 1), (2, 2)]);
    assert_eq!(squares("forest-in-equal-blocks", chain(2)?)?, [(1, 1), (2, 1)]);
    assert_eq!(squares("forest-in-equal-blocks", chain(60)?)?[59], (1 << 59, 1));
    assert_eq!(
        squares("forest-in-equal-blocks", chain(61)?).unwrap_err().kind(),
        ErrorKind::Exhausted
    );
    assert_eq!(squares("forest-packed", chain(100_000)?)?[99_999], (100_000, 100_000));

    let error = squares("forest-packed", Poset::new(3, [(0, 2), (1, 2)])?).unwrap_err();
    assert!(error.message().contains("2 covers both 0 and 1"), "{error}");
    Ok(())
}

#[test]
fn a_poset_of_dimension_three_gets_a_chain_of_forced_pairs() -> Result<()> {
    let crown = [(0, 3), (1, 3), (0, 4), (2, 4), (1, 5), (2, 5)];
    let chevron = [(1, 2), (1, 3), (0, 4), (2, 4), (0, 5), (3, 5)];
    for pairs in [crown, chevron, chevron.map(|(low, high)| (high, low))] {
        let poset = Poset::new(6, pairs)?;
        let error = squares("poset-to-labeled-chomp", poset.clone()).unwrap_err();
        assert!(error.message().contains("dimension exceeds 2"));
        let chain = error.message().lines().last().unwrap().trim().split(", ");
        let chain = chain.map(|pair| <[&str; 2]>::from(pair.split_once(" under ").unwrap()));
        let chain: Vec<_> = chain.map(|pair| pair.map(|name| poset.find(name).unwrap())).collect();
        assert_eq!(chain[chain.len() - 1], [chain[0][1], chain[0][0]]);
        for &[[a, b], [c, d]] in chain.array_windows() {
            assert!(!poset.comparable(a, b));
            assert!(a == c && poset.comparable(b, d) || b == d && poset.comparable(a, c));
        }
    }
    let figure_a5 = Poset::new(8, [(0, 4), (2, 4), (4, 7), (1, 3), (3, 5), (3, 6)])?;
    assert_eq!(squares("poset-to-labeled-chomp", figure_a5)?.len(), 8);
    Ok(())
}

#[test]
fn tree_to_poset_loses_the_winner_and_is_never_chained() -> Result<()> {
    let mut graph = Graph::new(Orientation::Directed);
    let (root, leaf) = (graph.add_vertex("root"), graph.add_vertex("leaf"));
    graph.add_edge(root, leaf);
    let reduction = apply("tree-to-poset", Instance::tree(&graph)?)?;
    let budget = Budget::unlimited();
    let wins =
        |game: &Instance| Exhaustive::new(game, &budget).outcome(&game.start()).unwrap().is_win();
    assert!(!wins(reduction.source()) && wins(reduction.target()));
    let audited = audit::carried_back(&reduction, Plays::Every, &budget);
    assert_eq!(audited.unwrap_err().message(), "the winners differ at the start");
    assert!(Route::find(Kind::Tree, Kind::Qbf).unwrap_err().message().contains("never chained"));
    Ok(())
}

#[test]
fn a_huge_chain_is_refused_before_anything_is_built() -> Result<()> {
    let no_memory = Budget::unlimited().with_memory(0);
    for to in [Kind::Poset, Kind::Qbf, Kind::Subtraction] {
        let bar = Position::rectangle(Position::MAX_SIDE, Position::MAX_SIDE)?;
        let error = Route::find(Kind::Chomp, to)?.apply(bar.into(), &no_memory).err().unwrap();
        assert!(error.message().contains("over the size limit"), "{error}");
    }
    Ok(())
}
