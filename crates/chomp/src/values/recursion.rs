//! The block recursion with sets of values in place of bits.
//!
//! The accumulators of a block lie end to end, the top row's first. Those of its right half are then
//! a suffix of them, and the right half's own values line up with the next accumulators:
//!
//! ```text
//!  accumulators of (L, t)     [ Block(L-1, t)   | Block(L-2, t)   | ... ]
//!  values of (L-1, t)         [ Block(L-1, t+1) | Block(L-2, t+1) | ... ]
//!  accumulators of (L, t+1)     a prefix of each piece above, with the value below it added
//! ```

use super::{Valuation, Values};
use crate::engine::lanes::{Kernel, Lanes};
use crate::engine::plan::{Block, Plan, Source};
use crate::engine::ranking::Ranking;
use posetgames_game_core::{Budget, Reservation, Result};
use rustc_hash::FxHashMap;

const LEAF: u64 = 64;
/// Taller blocks are split on, which bounds the leaves' tables.
const LEAF_ROWS: usize = 16;
/// Sources are read this many positions at a time, so that their sets stay in the first cache.
const WINDOW: usize = 512;

/// For each position of a leaf, by falling rank: where its accumulators and its options are.
struct Leaf {
    /// One index for each row.
    accumulators: Vec<u16>,
    options: Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
struct Frame {
    block: Block,
    /// Where its accumulators begin.
    accumulators: usize,
    /// Whether it may overwrite them. At first they are its parent's.
    owned: bool,
    /// The end of all the accumulators in use.
    top: usize,
}

pub(super) struct Workspace<V: Valuation> {
    /// For each position, the values of its options outside the block in hand.
    marks: Vec<V::Set>,
    accumulators: Vec<V::Set>,
    leaves: FxHashMap<(usize, usize), Leaf>,
    leaf_limit: u64,
    memory: Reservation,
}

pub(super) struct SolveTile<'a, V: Valuation> {
    pub plan: &'a Plan,
    pub values: &'a Values<V>,
    pub earlier: Option<&'a [V::Value]>,
    pub tile: usize,
    pub workspace: &'a mut Workspace<V>,
}

impl<V: Valuation> Kernel for SolveTile<'_, V> {
    type Output = Result<Box<[V::Value]>>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Self::Output {
        let Self { plan, values, earlier, tile, workspace } = self;
        let (block, size) = (Block { start: 0, ..plan.tiles()[tile] }, plan.size(tile) as usize);
        let mut pieces = vec![0; block.rows + 1];
        for row in (1..=block.rows).rev() {
            pieces[row - 1] = pieces[row] + plan.ranking.size(row - 1, block.least) as usize;
        }
        workspace.make_room(size, pieces[0])?;
        workspace.marks[..size].fill(V::EMPTY);
        workspace.accumulators[..pieces[0]].fill(V::EMPTY);
        let mut sources = plan.sources(tile);
        let own_row = |source: &Source| Some(source.row).filter(|&row| row <= block.rows);
        sources.sort_by_key(own_row);
        for alike in sources.chunk_by(|a, b| own_row(a) == own_row(b)) {
            let sets = match own_row(&alike[0]) {
                Some(row) => &mut workspace.accumulators[pieces[row]..],
                None => &mut workspace.marks[..],
            };
            let ranges: Vec<_> = alike
                .iter()
                .map(|source| &values.tile(source.tile)[source.offset as usize..])
                .collect();
            add_values::<V>(&mut sets[..alike[0].length as usize], &ranges);
        }
        let mut solved: Box<[_]> = vec![V::NOTHING; size].into();
        let mut output = Output::<V> {
            values: &mut solved,
            earlier,
            empty_board: if tile == 0 { size - 1 } else { size },
        };
        let frame = Frame { block, accumulators: 0, owned: true, top: pieces[0] };
        workspace.solve(lanes, &plan.ranking, frame, &mut output)?;
        Ok(solved)
    }
}

/// Adds to each set the value at its index in every range, four ranges to a pass.
#[inline(always)]
fn add_values<V: Valuation>(sets: &mut [V::Set], ranges: &[&[V::Value]]) {
    for (window, sets) in sets.chunks_mut(WINDOW).enumerate() {
        for group in ranges.chunks(4) {
            // A short group repeats a range, which adds nothing new.
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|i| &group[i % group.len()][window * WINDOW..][..sets.len()]);
            for (i, set) in sets.iter_mut().enumerate() {
                let pair =
                    |x: &[V::Value], y: &[V::Value]| V::union(V::single(x[i]), V::single(y[i]));
                *set = V::union(*set, V::union(pair(a, b), pair(c, d)));
            }
        }
    }
}

/// The values of the tile in hand.
struct Output<'a, V: Valuation> {
    values: &'a mut [V::Value],
    earlier: Option<&'a [V::Value]>,
    empty_board: usize,
}

impl<V: Valuation> Output<'_, V> {
    /// Settles a position from the values of its options, and gives its own as a set.
    #[inline(always)]
    fn settle(&mut self, lanes: impl Lanes, at: usize, options: V::Set) -> V::Set {
        if at == self.empty_board {
            return V::EMPTY;
        }
        let value = V::value(lanes, options, self.earlier.map(|earlier| earlier[at]));
        self.values[at] = value;
        V::single(value)
    }
}

impl<V: Valuation> Workspace<V> {
    pub fn new(leaf_limit: u64, budget: &Budget) -> Result<Self> {
        Ok(Self {
            marks: Vec::new(),
            accumulators: Vec::new(),
            leaves: FxHashMap::default(),
            leaf_limit: leaf_limit.min(LEAF),
            memory: budget.reserve(0, "a thread's working space")?,
        })
    }

    fn make_room(&mut self, marks: usize, accumulators: usize) -> Result<()> {
        if marks > self.marks.len() || accumulators > self.accumulators.len() {
            let marks = marks.max(self.marks.len());
            let accumulators = accumulators.max(self.accumulators.len());
            self.memory.resize(((marks + accumulators) * size_of::<V::Set>()) as u64)?;
            self.marks.resize(marks, V::EMPTY);
            self.accumulators.resize(accumulators, V::EMPTY);
        }
        Ok(())
    }

    #[inline(always)]
    fn solve(
        &mut self,
        lanes: impl Lanes,
        ranking: &Ranking,
        mut frame: Frame,
        output: &mut Output<V>,
    ) -> Result<()> {
        let mut frames = Vec::new();
        loop {
            let Block { start, rows, least } = frame.block;
            let size = ranking.size(rows, least);
            if rows == 1 {
                let mut shorter = self.accumulators[frame.accumulators];
                for at in (start as usize..(start + size) as usize).rev() {
                    shorter = V::union(
                        shorter,
                        output.settle(lanes, at, V::union(shorter, self.marks[at])),
                    );
                }
            } else if size <= self.leaf_limit && rows <= LEAF_ROWS {
                self.solve_leaf(lanes, ranking, frame, output);
            } else {
                let right =
                    Block { start: start + ranking.term(rows, least), rows: rows - 1, least };
                let length = ranking.size(rows - 1, least) as usize;
                let own = &self.accumulators[frame.accumulators..][..length];
                for (mark, &set) in self.marks[right.start as usize..].iter_mut().zip(own) {
                    *mark = V::union(*mark, set);
                }
                if right.start > start {
                    frames.push(frame);
                }
                let accumulators = frame.accumulators + length;
                frame = Frame { block: right, accumulators, owned: false, top: frame.top };
                continue;
            }
            let Some(parent) = frames.pop() else { return Ok(()) };
            frame = self.left_half(ranking, parent, output.values)?;
        }
    }

    /// The frame that follows once the right half is solved.
    #[inline(always)]
    fn left_half(&mut self, ranking: &Ranking, frame: Frame, values: &[V::Value]) -> Result<Frame> {
        let Block { start, rows, least } = frame.block;
        let accumulators = if frame.owned { frame.accumulators } else { frame.top };
        let top = accumulators + ranking.size(rows - 1, least) as usize;
        self.make_room(0, top)?;
        let mut values = &values[(start + ranking.term(rows, least)) as usize..];
        let sets = std::cell::Cell::from_mut(&mut self.accumulators[..]).as_slice_of_cells();
        let (mut old, mut new) = (&sets[frame.accumulators..], &sets[accumulators..]);
        for row in (1..=rows).rev() {
            let kept = ranking.term(row - 1, least) as usize;
            for ((new, old), &value) in new[..kept].iter().zip(old).zip(values) {
                new.set(V::union(old.get(), V::single(value)));
            }
            (new, values) = (&new[kept..], &values[kept..]);
            old = &old[ranking.size(row - 1, least) as usize..];
        }
        Ok(Frame { block: Block { start, rows, least: least + 1 }, accumulators, owned: true, top })
    }

    #[inline(always)]
    fn solve_leaf(
        &mut self,
        lanes: impl Lanes,
        ranking: &Ranking,
        frame: Frame,
        output: &mut Output<V>,
    ) {
        let Block { start, rows, least } = frame.block;
        let leaf =
            self.leaves.entry((rows, least)).or_insert_with(|| Leaf::new(ranking, rows, least));
        let accumulators = &self.accumulators[frame.accumulators..];
        // A settled position's mark becomes its own value, for its parents in the leaf to read.
        let marks = &mut self.marks[start as usize..][..leaf.options.len()];
        let tables = leaf.accumulators.chunks_exact(rows).zip(&leaf.options);
        for (at, (indices, options)) in (0..marks.len()).rev().zip(tables) {
            let mut set = marks[at];
            for &index in indices {
                set = V::union(set, accumulators[usize::from(index)]);
            }
            for &option in options {
                set = V::union(set, marks[usize::from(option)]);
            }
            marks[at] = output.settle(lanes, start as usize + at, set);
        }
    }
}

impl Leaf {
    fn new(ranking: &Ranking, rows: usize, least: usize) -> Self {
        let mut leaf = Self { accumulators: Vec::new(), options: Vec::new() };
        let mut lengths = vec![0; rows];
        for rank in (0..ranking.size(rows, least)).rev() {
            ranking.unrank(rank, &mut lengths);
            let mut piece = 0;
            for row in (1..=rows).rev() {
                leaf.accumulators.push((piece + ranking.rank(&lengths[..row - 1])) as u16);
                piece += ranking.size(row - 1, least);
            }
            leaf.options
                .push(ranking.options(&lengths, least).map(|option| option.rank as u8).collect());
        }
        leaf
    }
}
