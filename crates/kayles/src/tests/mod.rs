//! The fast solvers held to their slow twin, `Exhaustive`, and to known values.

mod known;
mod progress;
mod twins;

use crate::NodeKayles;
use fastrand::Rng;

type Edges = Vec<(usize, usize)>;

fn names(order: usize) -> impl Iterator<Item = String> {
    (0..order).map(|v| v.to_string())
}

fn renumbered(random: &mut Rng, order: usize, edges: &[(usize, usize)]) -> Edges {
    let mut places: Vec<_> = (0..order).collect();
    random.shuffle(&mut places);
    edges.iter().map(|&(u, v)| (places[u], places[v])).collect()
}

fn shuffled(game: &NodeKayles) -> NodeKayles {
    let edges: Edges = game.edges().map(|(u, v)| (u.0, v.0)).collect();
    let edges = renumbered(&mut Rng::with_seed(1), game.vertex_count(), &edges);
    NodeKayles::new(names(game.vertex_count()), edges).unwrap()
}
