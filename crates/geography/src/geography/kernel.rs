//! Undirected edge Geography on a bipartite graph, by linear algebra.
//!
//! The player who must leave v loses exactly when v lies in an even kernel: a set within v's side
//! that every other vertex meets an even number of times (Fraenkel, Scheinerman and Ullman). That
//! is, when v's row of the adjacency matrix is a sum of other rows from its side, modulo 2.

use crate::vertex::Lists;
use fixedbitset::FixedBitSet;
use posetgames_game_core::{Budget, Result};

/// Whether the player to move loses, or `None` if the token's component is not bipartite.
pub fn is_lost(graph: &Lists, token: u32, budget: &Budget) -> Result<Option<bool>> {
    // Each vertex's side, and its place among the vertices of that side.
    let mut places = vec![None; graph.order()];
    places[token as usize] = Some((0, 0));
    let (mut order, mut sizes, mut done) = (vec![(token, 0)], [1, 0], 0);
    while let Some(&(u, side)) = order.get(done) {
        done += 1;
        for &v in graph.of(u) {
            match places[v as usize] {
                Some((same, _)) if same == side => return Ok(None),
                Some(_) => {}
                None => {
                    places[v as usize] = Some((1 - side, sizes[1 - side]));
                    sizes[1 - side] += 1;
                    order.push((v, 1 - side));
                }
            }
        }
    }
    let _memory = budget.reserve(sizes[1] as u64 * (sizes[1] as u64 / 8 + 48), "the matrix")?;
    let mut pivots: Vec<Option<FixedBitSet>> = vec![None; sizes[1]];
    let mut dependent = false;
    // The token's row comes last.
    for &(u, _) in order.iter().rev().filter(|&&(_, side)| side == 0) {
        budget.check_time()?;
        let mut row = FixedBitSet::with_capacity(sizes[1]);
        row.extend(graph.of(u).iter().filter_map(|&v| places[v as usize]).map(|(_, place)| place));
        dependent = loop {
            let Some(column) = row.minimum() else { break true };
            let Some(pivot) = &pivots[column] else {
                pivots[column] = Some(row);
                break false;
            };
            row ^= pivot;
        };
    }
    Ok(Some(dependent))
}
