//! Both kinds of Kayles as rules for the shared search, in which a part is a connected subgraph.
//!
//! With the search's one question, "does the graph G have the value n?", it all comes to this:
//!
//! ```text
//! equals(G, n):
//!     if G is tiny, a path, a cycle or a mirror: return whether its known value is n
//!     if the table knows the answer for G's shape: return it
//!     for each move, those that look easiest first:
//!         C = the largest component that the move leaves
//!         if equals(C, n xor the values of the other components): return false
//!     return not equals(G, m) for every m < n
//!
//! value(G) = the least n for which equals(G, n)
//! ```

use crate::board::{Board, Variant};
use crate::crowd::Crowd;
use crate::ordering::{Offsets, PER_VERTEX};
use crate::ranking::Symmetry;
use crate::set::Set;
use crate::shape::{self, Shape, Shaper};
use crate::{mirror, small};
use posetgames_game_core::internal::search::{Identity, Knowledge, Question, Rules, Sums, Value};
use posetgames_game_core::internal::vectorised;
use std::hint::select_unpredictable;

/// From this size on, each option of a symmetric graph is tried for a mirror before any is searched.
const MIRROR_MOVES_FROM: usize = 24;

pub struct Scratch<const W: usize> {
    shaper: Shaper,
    crowd: Crowd,
    /// What is left to search of the part last identified.
    essence: Set<W>,
    /// Whether that has been coloured, and its colours show some symmetry.
    symmetric: bool,
    moves: Vec<(u16, u16)>,
    offsets: Offsets,
}

impl<const W: usize> Rules for Board<W> {
    type Part = Set<W>;
    type Word = u64;
    type Scratch = Scratch<W>;

    const CACHED: bool = true;

    fn scratch(&self) -> Scratch<W> {
        let shaper = Shaper::new(self.closed.len());
        Scratch {
            shaper,
            crowd: Crowd::new(),
            essence: Set::EMPTY,
            symmetric: false,
            moves: Vec::new(),
            offsets: Offsets::new(self.closed.len()),
        }
    }

    fn identify(
        &self,
        &part: &Set<W>,
        question: Question,
        scratch: &mut Scratch<W>,
        key: &mut Vec<u64>,
    ) -> Identity {
        vectorised(
            #[inline(always)]
            || self.identity(part, question, scratch, key),
        )
    }

    fn options(&self, _: &Set<W>, scratch: &mut Scratch<W>, out: &mut Sums<Set<W>>) {
        vectorised(
            #[inline(always)]
            || self.list_options(scratch, out),
        );
    }
}

impl<const W: usize> Board<W> {
    #[inline(always)]
    fn identity(
        &self,
        part: Set<W>,
        question: Question,
        scratch: &mut Scratch<W>,
        key: &mut Vec<u64>,
    ) -> Identity {
        let set = if self.variant == Variant::Arc { self.without_spare_leaves(part) } else { part };
        let size = set.len();
        scratch.essence = set;
        scratch.symmetric = false;
        let settled = |value| Identity::Settled(Knowledge::exactly(value), 1);
        if size <= small::TINY {
            return settled(self.tiny(set));
        }
        if self.dense && Crowd::fits(self, set, size) {
            let (known, steps) = scratch.crowd.solve(self, set, question);
            return Identity::Settled(known, steps);
        }
        if size < self.shaped_from {
            shape::key_by_place(self, set, key);
            return Identity::Keyed;
        }
        match scratch.shaper.key(self, set, key) {
            Shape::Path => settled(self.variant.path(size)),
            Shape::Cycle => settled(small::cycle(size)),
            Shape::Other(Symmetry::Mirror) => settled(0),
            Shape::Other(symmetry) => {
                scratch.symmetric = symmetry == Symmetry::Possible && size >= MIRROR_MOVES_FROM;
                Identity::Keyed
            }
        }
    }

    #[inline(always)]
    fn list_options(&self, scratch: &mut Scratch<W>, out: &mut Sums<Set<W>>) {
        let (set, symmetric) = (scratch.essence, scratch.symmetric);
        let Scratch { moves, shaper, offsets, .. } = scratch;
        let colouring = &mut shaper.colouring;
        if symmetric {
            colouring.load(self, set);
            colouring.refine_briefly();
        }
        let unpaired = if symmetric { colouring.unpaired(set) } else { 0 };
        moves.clear();
        match self.variant {
            Variant::Node => set.each(|v| moves.push((v as u16, v as u16))),
            Variant::Arc => self.each_edge(set, |u, v| moves.push((u as u16, v as u16))),
        }
        offsets.measure(self, set);
        for &(u, v) in moves.iter() {
            let chosen = (u.into(), v.into());
            let left = self.after(set, chosen);
            out.begin();
            let is_mirror = symmetric
                && colouring.unpaired(set - left) == unpaired
                && mirror::pairing(self, left, &colouring.colours).is_some();
            if is_mirror {
                continue;
            }
            let mut pieces = 0;
            self.components(
                left,
                self.touched_by(chosen),
                #[inline(always)]
                |part| {
                    pieces += 1;
                    self.add(part, out);
                },
            );
            if !self.dense {
                out.add_handicap(self.handicap(set, chosen, pieces, offsets));
            }
        }
    }

    /// Adds a connected subgraph to the sum that has been begun.
    #[inline(always)]
    pub fn add(&self, part: Set<W>, out: &mut Sums<Set<W>>) {
        match part.len() {
            1 => out.add_value(Value::from(self.variant == Variant::Node)),
            2 => out.add_value(1),
            size => out.add_part(part, PER_VERTEX * size as u32),
        }
    }

    /// In Arc Kayles, one leaf on a vertex is as good as several.
    #[inline(always)]
    fn without_spare_leaves(&self, set: Set<W>) -> Set<W> {
        let mut kept = set;
        let mut stalks = Set::EMPTY;
        set.each(|v| {
            let around = (self.closed[v] & set) - Set::of([v]);
            let stalk = select_unpredictable(around.is_single(), around, Set::EMPTY);
            if !(stalk & stalks).is_empty() {
                kept.remove(v);
            }
            stalks = stalks | stalk;
        });
        kept
    }
}

impl Variant {
    /// The value of a path. Arc Kayles on a path is Node Kayles on the path of its edges.
    pub fn path(self, vertices: usize) -> Value {
        small::path(if self == Self::Arc { vertices - 1 } else { vertices })
    }
}
