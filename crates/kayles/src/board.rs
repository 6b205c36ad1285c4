//! One connected graph as sets of bits, which is the form that is searched.

use crate::pack::Packer;
use crate::set::Set;
use crate::small::{self, TINY};
use posetgames_graph::internal::Lists;
use std::ops::RangeInclusive;

/// Above this average degree, small subgraphs seldom recur in other places.
const DENSE_DEGREE: usize = 10;
/// On a smaller board the tables take longer to make than the search; on a larger, to read.
const TABULATED: RangeInclusive<usize> = 28..=128;

/// What a move deletes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// A vertex and its neighbours.
    Node,
    /// The two ends of an edge.
    Arc,
}

/// A move, as the two ends of an edge, or as one vertex twice.
pub type Move = (u32, u32);

/// A connected graph with its vertices numbered from 0.
pub struct Board<const W: usize> {
    /// Tells this board from the others that share a table.
    pub id: u32,
    pub variant: Variant,
    /// Each vertex with its neighbours.
    pub closed: Vec<Set<W>>,
    /// For each vertex, those within two steps.
    pub near: Vec<Set<W>>,
    /// For each byte of a set and each value of it, those vertices with their neighbours. It is
    /// empty unless the board's size is in [`TABULATED`].
    by_byte: Vec<[Set<W>; 256]>,
    pub packer: Packer,
    pub dense: bool,
    /// The least size of subgraph that is filed by its shape, and not by its place.
    pub shaped_from: usize,
}

/// The union of each subset of up to eight sets.
fn unions<const W: usize>(sets: &[Set<W>]) -> [Set<W>; 256] {
    let mut unions = [Set::EMPTY; 256];
    for subset in 1..1usize << sets.len() {
        unions[subset] = unions[subset & (subset - 1)] | sets[subset.trailing_zeros() as usize];
    }
    unions
}

impl<const W: usize> Board<W> {
    pub fn new(id: u32, variant: Variant, graph: &Lists) -> Self {
        let vertices = 0..graph.order() as u32;
        let around = |v| graph.of(v).iter().map(|&w| w as usize).chain([v as usize]);
        let closed: Vec<_> = vertices.clone().map(|v| Set::of(around(v))).collect();
        let near =
            vertices.map(|v| around(v).fold(Set::EMPTY, |near, w| near | closed[w])).collect();
        let dense = variant == Variant::Node && graph.size() > DENSE_DEGREE * graph.order();
        let is_tabulated = TABULATED.contains(&graph.order());
        let by_byte = closed.chunks(8).filter(|_| is_tabulated).map(unions).collect();
        let mut board = Self {
            id,
            variant,
            closed,
            near,
            by_byte,
            packer: Packer::new(),
            dense,
            shaped_from: 0,
        };
        if dense {
            board.shaped_from = board.least_worth_shaping();
        }
        board
    }

    /// On a dense board a shape is dear, and pays mostly through the board's own symmetry.
    fn least_worth_shaping(&self) -> usize {
        /// The symmetries of a square, which only merge positions near the start.
        const FEW_SYMMETRIES: usize = 8;
        const WITH_MANY: usize = 32;
        const WITH_FEW: usize = 64;
        let order = self.closed.len();
        let mut colouring = crate::colouring::Colouring::new(order);
        colouring.load(self, Set::of(0..order));
        colouring.refine_briefly();
        let has_many = order > FEW_SYMMETRIES * colouring.count_colours();
        if has_many { WITH_MANY } else { (order / 2).clamp(WITH_MANY, WITH_FEW) }
    }

    /// What is left of `set` after a move.
    #[inline]
    pub fn after(&self, set: Set<W>, (u, v): (usize, usize)) -> Set<W> {
        match self.variant {
            Variant::Node => set - self.closed[u],
            Variant::Arc => set - Set::of([u, v]),
        }
    }

    /// The vertices that a move may delete, and their neighbours.
    #[inline]
    pub fn touched_by(&self, (u, v): (usize, usize)) -> Set<W> {
        match self.variant {
            Variant::Node => self.near[u],
            Variant::Arc => self.closed[u] | self.closed[v],
        }
    }

    /// Calls `visit` on each edge of the subgraph on `set`.
    #[inline(always)]
    pub fn each_edge(&self, set: Set<W>, mut visit: impl FnMut(usize, usize)) {
        let mut later = set;
        set.each(
            #[inline(always)]
            |u| {
                later.remove(u);
                (self.closed[u] & later).each(
                    #[inline(always)]
                    |v| visit(u, v),
                );
            },
        );
    }

    /// Whether `u` and `v` have the same other neighbours in `set`, so that they can be swapped.
    pub fn are_twins(&self, set: Set<W>, u: usize, v: usize) -> bool {
        let (a, b) = (self.closed[u], self.closed[v]);
        ((((a - b) | (b - a)) & set) - Set::of([u, v])).is_empty()
    }

    /// The vertices of `set`, with their neighbours.
    #[inline(always)]
    pub fn spread(&self, set: Set<W>) -> Set<W> {
        let mut reached = Set::EMPTY;
        if self.by_byte.is_empty() {
            set.each(|v| reached = reached | self.closed[v]);
            return reached;
        }
        let bytes = set.0.map(u64::to_le_bytes);
        for (table, &byte) in self.by_byte.iter().zip(bytes.as_flattened()) {
            reached = reached | table[usize::from(byte)];
        }
        reached
    }

    /// Calls `visit` on each component of the subgraph on `rest`, each of which must hold one of
    /// `seeds`. A search can stop once it has every seed, and so is short if they lie close together.
    #[inline(always)]
    pub fn components(&self, mut rest: Set<W>, seeds: Set<W>, mut visit: impl FnMut(Set<W>)) {
        while let Some(seed) = (seeds & rest).first() {
            let before = rest;
            let mut frontier = self.closed[seed] & rest;
            rest = rest - frontier;
            frontier.remove(seed);
            while !frontier.is_empty() && !(seeds & rest).is_empty() {
                frontier = self.spread(frontier) & rest;
                rest = rest - frontier;
            }
            if (seeds & rest).is_empty() {
                return visit(before);
            }
            visit(before - rest);
        }
    }

    /// The value of a subgraph of at most [`TINY`] vertices.
    pub fn tiny(&self, set: Set<W>) -> u16 {
        // The padding is any vertex, with an empty row.
        let mut members = [(0, Set::EMPTY); TINY];
        let mut size = 0;
        set.each(|v| {
            members[size] = (v, self.closed[v]);
            size += 1;
        });
        let index = small::index_of(|high, low| members[high].1.contains(members[low].0));
        small::tiny(self.variant, index, size)
    }
}
