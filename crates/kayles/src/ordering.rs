//! How hard an option looks. The search tries the easy ones first, so no answer depends on this.
//!
//! A graph is easy once it has fallen into small pieces. So a move is good if it leaves small
//! components and breaks many cycles. A move in Arc Kayles deletes too little to cut a board at once,
//! so there it should also lie near the middle, where a later cut halves the board. The weights were
//! fitted to the number of positions searched on grids and Petersen graphs.

use crate::board::{Board, Variant};
use crate::set::Set;

/// What each vertex of the largest component adds to an option's difficulty.
pub const PER_VERTEX: u32 = 128;
/// Added to every handicap, so that few would be negative.
const BASE: i32 = 1 << 20;

struct Weights {
    /// What each cycle that the move breaks takes off.
    per_cycle: i32,
    /// What each unit of the move's offset from the middle adds.
    per_offset: i32,
    /// What a vertex beside the move adds, if it is left with no neighbour, one, two, or more.
    by_degree: [i32; 4],
}

impl Variant {
    fn weights(self) -> &'static Weights {
        match self {
            Self::Node => &Weights { per_cycle: 96, per_offset: 0, by_degree: [0, -24, 32, 0] },
            Self::Arc => &Weights { per_cycle: 64, per_offset: 5, by_degree: [-28, -48, 64, 0] },
        }
    }
}

/// How far each vertex of a connected subgraph lies from its middle, and to which side.
///
/// A breadth-first sweep from one far end gives each vertex the number of vertices in earlier layers,
/// less the number in later ones. Its offset is that, less the same from the other end.
///
/// ```text
///  path      a ─── b ─── c ─── d ─── e
///  offset   -8    -4     0     4     8
/// ```
pub struct Offsets(Vec<i32>);

impl Offsets {
    pub fn new(order: usize) -> Self {
        Self(vec![0; order])
    }

    /// Finds the offsets in `set`, unless they carry no weight on this board.
    #[inline(always)]
    pub fn measure<const W: usize>(&mut self, board: &Board<W>, set: Set<W>) {
        if board.variant.weights().per_offset == 0 {
            return;
        }
        let one_end = sweep(board, set, set, |_, _| {});
        let other_end = sweep(board, set, one_end, |layer, at| layer.each(|v| self.0[v] = at));
        sweep(board, set, other_end, |layer, at| layer.each(|v| self.0[v] -= at));
    }
}

/// Visits the layers of `set` around the first vertex of `from`, each with the number of vertices
/// before it less the number after. It gives the last layer.
#[inline(always)]
fn sweep<const W: usize>(
    board: &Board<W>,
    set: Set<W>,
    from: Set<W>,
    mut visit: impl FnMut(Set<W>, i32),
) -> Set<W> {
    let mut layer = Set::of(from.first());
    let mut rest = set - layer;
    let mut before = 0;
    loop {
        visit(layer, before - rest.len() as i32);
        before += layer.len() as i32;
        let next = board.spread(layer) & rest;
        if next.is_empty() {
            return layer;
        }
        layer = next;
        rest = rest - next;
    }
}

impl<const W: usize> Board<W> {
    /// What to add to the difficulty of a move's largest component, if the move is made in `set` and
    /// leaves that many `pieces`.
    #[inline(always)]
    pub fn handicap(
        &self,
        set: Set<W>,
        chosen: (usize, usize),
        pieces: i32,
        offsets: &Offsets,
    ) -> u32 {
        let Weights { per_cycle, per_offset, by_degree } = self.variant.weights();
        let left = self.after(set, chosen);
        let broken = self.cycles_broken(set, left, chosen) - pieces;
        let offset = (offsets.0[chosen.0] + offsets.0[chosen.1]).abs();
        let mut handicap = BASE - per_cycle * broken + per_offset * offset;
        (left & self.touched_by(chosen)).each(|v| {
            let degree = (self.closed[v] & left).len() - 1;
            handicap += by_degree[degree.min(by_degree.len() - 1)];
        });
        handicap.max(0) as u32
    }

    /// Up to a constant, the edges that a move deletes less its vertices. Less the number of pieces
    /// that it leaves, that is about how many independent cycles it breaks.
    #[inline(always)]
    fn cycles_broken(&self, set: Set<W>, left: Set<W>, (u, v): (usize, usize)) -> i32 {
        let mut broken = 0;
        let mut delete = |v: usize| broken += (self.closed[v] & set).len() as i32 - 3;
        match self.variant {
            Variant::Node => (set - left).each(delete),
            Variant::Arc => [u, v].into_iter().for_each(&mut delete),
        }
        broken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::NodeKayles;
    use posetgames_graph::internal::Lists;

    fn measured(graph: &Lists) -> (Board<1>, Set<1>, Offsets) {
        let (board, all) = (Board::new(0, Variant::Arc, graph), Set::of(0..graph.order()));
        let mut offsets = Offsets::new(graph.order());
        offsets.measure(&board, all);
        (board, all, offsets)
    }

    #[test]
    fn offsets_run_from_one_end_to_the_other() {
        let path = Lists::undirected(5, [(3, 1), (1, 0), (0, 4), (4, 2)].into_iter());
        let (_, _, offsets) = measured(&path);
        assert_eq!([2, 4, 0, 1, 3].map(|v| offsets.0[v]), [-8, -4, 0, 4, 8]);
    }

    /// Cram 3x21 is won in the middle column, and a move near an end is very hard to refute.
    #[test]
    fn a_long_strip_is_opened_in_the_middle() {
        let (board, all, offsets) = measured(&NodeKayles::grid(3, 21).unwrap().neighbours);
        let mut moves = Vec::new();
        board.each_edge(all, |u, v| moves.push((u, v)));
        let first = moves.into_iter().min_by_key(|&edge| board.handicap(all, edge, 1, &offsets));
        assert!(first.is_some_and(|(u, v)| u % 21 == 10 || v % 21 == 10), "{first:?}");
    }
}
