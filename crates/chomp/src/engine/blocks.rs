//! The block recursion that solves one tile.
//!
//! A block is entered with marks (some bite above its rows wins) and one accumulator for each of its
//! rows k, shaped like `Block(k-1, t)`: "from this setting of rows 1..k-1, a bite that leaves row k
//! shorter than t wins". The right half `Block(L-1, t)` takes accumulator L as marks and copies of
//! the others. Its P-positions are ORed into the accumulators, and the left half goes on with t + 1.

use super::found::Found;
use super::lanes::{Kernel, Lanes};
use super::leaves::{LeafTables, Leaves, Mask, WORDS};
use super::plan::{Block, Plan};
use super::ranking::Ranking;
use super::shelf::Shelf;
use super::spread::Scratch;
use super::tile::Tile;
use posetgames_game_core::{Budget, Reservation, Result};

/// Vector loops may run this many words past the end of a bit vector. What they leave there belongs
/// to positions that are solved already, or that no later block has, and is never read.
const SLACK: usize = WORDS + 8;

/// Sources are read this many positions at a time, so that the bits they set stay in the cache.
const WINDOW: u64 = 1 << 21;

/// A block whose right half is next, or is being solved.
#[derive(Clone, Copy)]
struct Frame {
    block: Block,
    /// The word where its accumulators begin.
    accumulators: usize,
    /// How many P-positions had been found when its right half began.
    found_before: usize,
}

/// One thread's buffers, kept from tile to tile because fresh pages are slow.
pub(crate) struct Workspace {
    marks: Vec<u64>,
    /// A stack of accumulator sets, each laid out by `pieces`.
    accumulators: Vec<u64>,
    /// The word where the accumulator of each row begins, and where the last ends.
    pieces: Vec<usize>,
    found: Found,
    frames: Vec<Frame>,
    scratch: Box<Scratch>,
    memory: Reservation,
}

/// The solving of one tile from its finished sources.
pub(crate) struct SolveTile<'a> {
    pub plan: &'a Plan,
    pub leaves: &'a Leaves,
    pub shelf: &'a dyn Shelf,
    pub tile: usize,
    pub workspace: &'a mut Workspace,
}

impl Kernel for SolveTile<'_> {
    type Output = Result<Tile>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Result<Tile> {
        let Self { plan, leaves, shelf, tile, workspace } = self;
        let (block, size) = (Block { start: 0, ..plan.tiles()[tile] }, plan.size(tile));
        let (first_row, others): (Vec<_>, Vec<_>) =
            plan.sources(tile).into_iter().partition(|source| source.own_row == Some(1));
        for source in first_row {
            // One winning bite in row 1 wins from every position of the tile.
            if shelf.get(source.tile)?.offsets(source.offset..source.offset + 1).next().is_some() {
                return Ok(Tile::default());
            }
        }
        workspace.clear(&plan.ranking, block)?;
        if tile == 0 {
            // The empty board is a win: the opponent has eaten the poison.
            set_bit(&mut workspace.marks, size as usize - 1);
        }
        for first in (0..size).step_by(WINDOW as usize) {
            for source in others.iter().filter(|source| source.length > first) {
                let bits = match source.own_row {
                    Some(row) => &mut workspace.accumulators[workspace.pieces[row]..],
                    None => &mut workspace.marks[..],
                };
                let window = &mut bits[words(first)..words(source.length.min(first + WINDOW))];
                shelf.get(source.tile)?.scatter(source.offset + first, window);
            }
        }
        workspace.solve(lanes, &plan.ranking, leaves, block);
        Ok(Tile::from_falling(workspace.found.ranks()))
    }
}

impl Workspace {
    pub fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            marks: Vec::new(),
            accumulators: Vec::new(),
            pieces: Vec::new(),
            found: Found::default(),
            frames: Vec::new(),
            scratch: Scratch::boxed(),
            memory: budget.reserve(0, "a thread's working space")?,
        })
    }

    /// Lays out and zeroes the marks and the first set of accumulators.
    fn clear(&mut self, ranking: &Ranking, block: Block) -> Result<()> {
        self.pieces.clear();
        self.pieces.extend([0, 0]);
        let mut stack = SLACK;
        for row in 1..=block.rows {
            let end =
                self.pieces[row] + words(ranking.size(row - 1, block.least)).next_multiple_of(4);
            self.pieces.push(end);
            // Only a block with a left half needs to keep its accumulators from its right half.
            if row == block.rows || ranking.length(row + 1) > block.least {
                stack += end;
            }
        }
        let marks = words(ranking.size(block.rows, block.least)) + SLACK;
        let (all_marks, stack) = (marks.max(self.marks.len()), stack.max(self.accumulators.len()));
        self.memory.resize(8 * (2 * all_marks + stack) as u64 + self.found.list_bytes())?;
        for (buffer, length) in [(&mut self.marks, all_marks), (&mut self.accumulators, stack)] {
            buffer.reserve_exact(length - buffer.len());
            buffer.resize(length, 0);
        }
        self.marks[..marks].fill(0);
        self.accumulators[..self.pieces[block.rows + 1]].fill(0);
        self.found.clear(marks);
        Ok(())
    }

    #[inline(always)]
    fn solve(&mut self, lanes: impl Lanes, ranking: &Ranking, leaves: &Leaves, block: Block) {
        let mut frame = Frame { block, accumulators: 0, found_before: 0 };
        loop {
            // Go down the right halves, to a block that can be settled at once.
            let Frame { block: block @ Block { start, rows, least }, accumulators, .. } = frame;
            let size = ranking.size(rows, least);
            if size == 0 || self.accumulators[accumulators] & 1 == 1 {
                // Nothing is left, or a bite in row 1 wins from all that is.
            } else if let Some(tables) = leaves.get(ranking, rows, size) {
                self.load_marks(lanes, start);
                let accumulators = &self.accumulators[accumulators..];
                tables.spread(least).accumulators(accumulators, &self.pieces, &mut self.scratch);
                self.sieve_scratch(lanes, tables, block);
            } else if rows == 1 {
                self.solve_line(start, size);
            } else if let Some(tables) =
                leaves.get(ranking, rows - 1, ranking.size(rows - 1, least))
            {
                self.solve_run(lanes, ranking, leaves, tables, frame);
            } else {
                let right =
                    Block { start: start + ranking.term(rows, least), rows: rows - 1, least };
                let right_size = ranking.size(rows - 1, least);
                let from = &self.accumulators[accumulators + self.pieces[rows]..];
                or_shifted(lanes, &mut self.marks, right.start, from, words(right_size));
                frame.found_before = self.found.count();
                self.frames.push(frame);
                frame.block = right;
                // Lines and leaves only read accumulators, and with no left half they are free to take.
                if right.start > start && rows > 2 {
                    frame.accumulators += self.pieces[rows + 1];
                    self.copy_accumulators(ranking, right, accumulators, frame.accumulators);
                }
                continue;
            }
            let Some(parent) = self.frames.pop() else { return };
            if self.found.count() > parent.found_before {
                self.record_right_half(lanes, ranking, parent);
            }
            frame = parent;
            frame.block.least += 1;
        }
    }

    #[inline(always)]
    fn copy_accumulators(&mut self, ranking: &Ranking, block: Block, from: usize, to: usize) {
        let (old, new) = self.accumulators.split_at_mut(to);
        for row in 1..=block.rows {
            let at = self.pieces[row];
            let quads = words(ranking.size(row - 1, block.least)).div_ceil(4);
            let (old, new) =
                (old[from + at..].as_chunks::<4>().0, new[at..].as_chunks_mut::<4>().0);
            match quads {
                1 => new[0] = old[0],
                _ => new[..quads].copy_from_slice(&old[..quads]),
            }
        }
    }

    /// ORs the P-positions of the frame's right half into its accumulators. Read left to right, they
    /// are the updates for row L, row L-1 and so on, each shaped like `Block(row - 1, t + 1)`.
    #[inline(always)]
    fn record_right_half(&mut self, lanes: impl Lanes, ranking: &Ranking, frame: Frame) {
        let Block { start, rows, least } = frame.block;
        let mut at = start + ranking.term(rows, least);
        if at == start {
            return;
        }
        for row in (1..=rows).rev() {
            let length = ranking.term(row - 1, least);
            let to = &mut self.accumulators[frame.accumulators + self.pieces[row]..];
            let quads = to[..words(length).next_multiple_of(4)].as_chunks_mut().0;
            for (quad, lost) in quads.iter_mut().zip(quads_from(lanes, self.found.bits(), at)) {
                *quad = lanes.store(lanes.or(lanes.load(quad), lost));
            }
            at += length;
        }
    }

    /// Solves a block whose right half is a leaf, and which is therefore a run of ever smaller leaves.
    /// The accumulators are spread once, over the first, and each leaf carries them on to the next.
    #[inline(always)]
    fn solve_run(
        &mut self,
        lanes: impl Lanes,
        ranking: &Ranking,
        leaves: &Leaves,
        tables: &LeafTables,
        frame: Frame,
    ) {
        let Block { start, rows, mut least } = frame.block;
        let accumulators = &self.accumulators[frame.accumulators..];
        self.scratch.marks().copy_from_slice(&accumulators[self.pieces[rows]..][..WORDS]);
        tables.spread(least).accumulators(accumulators, &self.pieces, &mut self.scratch);
        let mut carry = Mask::default();
        carry.0.copy_from_slice(self.scratch.marks());
        loop {
            let left_size = ranking.term(rows, least);
            let right = Block { start: start + left_size, rows: rows - 1, least };
            let marks = leaf_quads(lanes, &self.marks, right.start);
            tables.sieve(lanes, right, marks, Some(&mut carry), &mut self.found);
            least += 1;
            if left_size == 0 {
                return;
            }
            if let Some(tables) = leaves.get(ranking, rows, left_size) {
                self.load_marks(lanes, start);
                tables.spread(least).last_stage(&carry, &mut self.scratch);
                return self.sieve_scratch(lanes, tables, Block { start, rows, least });
            }
        }
    }

    #[inline(always)]
    fn load_marks(&mut self, lanes: impl Lanes, start: u64) {
        let quads = self.scratch.marks().as_chunks_mut().0;
        for (quad, marks) in quads.iter_mut().zip(leaf_quads(lanes, &self.marks, start)) {
            *quad = lanes.store(marks);
        }
    }

    #[inline(always)]
    fn sieve_scratch(&mut self, lanes: impl Lanes, tables: &LeafTables, block: Block) {
        let marks = self.scratch.marks().as_chunks().0.iter().map(
            #[inline(always)]
            |quad| lanes.load(quad),
        );
        tables.sieve(lanes, block, marks, None, &mut self.found);
    }

    /// A block of one row has at most one P-position: its shortest unmarked one.
    fn solve_line(&mut self, start: u64, size: u64) {
        let mut end = start + size;
        while end > start {
            let unread = (end - 1) % 64 + 1;
            let marked = (self.marks[(end - 1) as usize / 64] << (64 - unread)).leading_ones();
            end -= u64::from(marked);
            if u64::from(marked) < unread && end > start {
                let mut lost = Some(end - 1);
                return self.found.extend(|| lost.take());
            }
        }
    }
}

#[inline(always)]
fn words(bits: u64) -> usize {
    bits.div_ceil(64) as usize
}

#[inline(always)]
fn set_bit(bits: &mut [u64], at: usize) {
    bits[at / 64] |= 1 << (at % 64);
}

/// The bits of `from`, starting at bit `at`, a vector at a time.
#[inline(always)]
fn quads_from<L: Lanes>(lanes: L, from: &[u64], at: u64) -> impl Iterator<Item = L::Vector> {
    let from = &from[at as usize / 64..];
    let pairs = from.as_chunks().0.iter().zip(from[1..].as_chunks().0);
    pairs.map(
        #[inline(always)]
        move |(low, high)| lanes.funnel(lanes.load(low), lanes.load(high), at as u32 % 64),
    )
}

/// The same, for one leaf.
#[inline(always)]
fn leaf_quads<L: Lanes>(lanes: L, from: &[u64], at: u64) -> impl Iterator<Item = L::Vector> {
    quads_from(lanes, &from[at as usize / 64..][..=WORDS], at % 64)
}

/// ORs at least `words` words of `from` into `to`, starting at bit `at`.
#[inline(always)]
fn or_shifted(lanes: impl Lanes, to: &mut [u64], at: u64, from: &[u64], words: usize) {
    let (to, shift) = (&mut to[at as usize / 64..], at as u32 % 64);
    to[0] |= from[0] << shift;
    let words = words.next_multiple_of(4);
    let pairs = from[..words].as_chunks().0.iter().zip(from[1..=words].as_chunks().0);
    for ((low, high), quad) in pairs.zip(to[1..=words].as_chunks_mut().0) {
        let moved = lanes.funnel(lanes.load(low), lanes.load(high), 64 - shift);
        *quad = lanes.store(lanes.or(lanes.load(quad), moved));
    }
}
