//! Node Kayles as a subtraction game (Gurvich and Vyalyi, Proposition 2).
//!
//! Each edge is a heap of one counter, and playing a vertex takes the counters of its edges, so its
//! neighbours can no longer be played. An isolated vertex would take nothing, and could be played
//! for ever: it gets a heap of its own.

use super::map::{Built, Pairing};
use super::{Rule, WRONG_KIND};
use crate::{Instance, Kind, Move, Size};
use posetgames_game_core::{Budget, Result};
use posetgames_geography::Vertex;
use posetgames_subtraction_ca::SubtractionGame;

pub(super) const RULE: Rule = Rule {
    name: "kayles-to-subtraction",
    about: "Gurvich and Vyalyi: a heap for each edge, and a move for each vertex",
    from: Kind::Kayles,
    to: Kind::Subtraction,
    keeps_winner: true,
    bound: |graph| Size::new(Kind::Subtraction, graph.pieces, graph.links + graph.pieces),
    build,
};

fn build(source: &Instance, _: &Budget) -> Result<Built> {
    let Instance::Kayles(graph) = source else { unreachable!("{WRONG_KIND}") };
    let vertices = (0..graph.vertex_count()).map(Vertex);
    let isolated = vertices.clone().filter(|&v| graph.neighbours(v).next().is_none());
    let heaps: Vec<_> = graph.edges().chain(isolated.map(|v| (v, v))).collect();
    let takes = |v| heaps.iter().map(|&(one, other)| i64::from(v == one || v == other)).collect();
    let vectors: Vec<Vec<i64>> = vertices.clone().map(takes).collect();

    let game = SubtractionGame::new(heaps.len(), &vectors)?.with_start(vec![1; heaps.len()])?;
    let pairs = vertices.map(Move::Vertex).zip(vectors.into_iter().map(Move::Vector));
    Ok(Built::new(game, Pairing::new(pairs)))
}
