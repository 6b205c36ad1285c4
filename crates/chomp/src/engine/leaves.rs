//! Leaves: blocks small enough to solve from tables, in a few vector registers.

use super::lanes::{Lanes, Quad};
use super::ranking::Ranking;
use std::sync::OnceLock;

/// The most positions in a leaf.
pub(crate) const LEAF: u64 = 1024;
const QUADS: usize = LEAF as usize / 256;
const UNROLL: usize = 4;
const WORDS: usize = 4 * QUADS;
/// Taller blocks are split on, which bounds the tables for a long hook.
const MOST_ROWS: usize = 15;
/// Room for the leaf's marks and one stage of spreading for each row. A byte indexes it.
pub(crate) const SCRATCH_WORDS: usize = 256;
const _: () = assert!(MOST_ROWS * WORDS + 4 <= SCRATCH_WORDS);

/// A set of positions of a leaf, on as few cache lines as it can be.
#[derive(Clone)]
#[repr(align(128))]
struct Mask([Quad; QUADS]);

/// `scratch[to] |= scratch[from].rotate_left(turn) & mask`
#[derive(Clone, Copy, Default)]
struct Step {
    mask: u64,
    from: u8,
    to: u8,
    turn: u8,
}

/// How one leaf shape turns its accumulators into marks.
///
/// Stage k says, for each setting of rows 1..k-1, that a bite in one of rows 1..=k wins. It is the
/// accumulator of row k, ORed with one prefix of stage k-1 for each length of row k-1:
///
/// ```text
///  stage k-1   [ a b c d e f ]
///  stage k     [ a | a b c | a b c d e f ]
/// ```
///
/// The stage after the last row is the marks, at the start of the scratch words.
struct Spread {
    /// For each quad of an accumulator: its row, its word there, and its word in the scratch.
    loads: Vec<[u8; 3]>,
    steps: Vec<Step>,
}

/// The tables for all leaves of one height. The smaller ones are prefixes of the largest.
pub(crate) struct LeafTables {
    least: usize,
    /// For each position: itself, and those with a bite that leads to it.
    parents: Vec<Mask>,
    spreads: Vec<Spread>,
}

/// The leaf tables of a shape, each built when first needed.
pub(crate) struct Leaves {
    limit: u64,
    tables: Vec<OnceLock<LeafTables>>,
}

impl Leaves {
    pub fn new(limit: u64) -> Self {
        Self { limit, tables: (0..=MOST_ROWS).map(|_| OnceLock::new()).collect() }
    }

    /// The most memory that the tables of a shape can take.
    pub fn bytes(ranking: &Ranking) -> u64 {
        let heights = 1..=ranking.rows().min(MOST_ROWS);
        heights.map(|rows| ranking.size(rows, 0).min(LEAF) * (LEAF / 8 + 16)).sum()
    }

    /// The tables for a block of this height and size, if it is a leaf.
    #[inline(always)]
    pub fn get(&self, ranking: &Ranking, rows: usize, size: u64) -> Option<&LeafTables> {
        let tables = self.tables.get(rows).filter(|_| rows > 1 && size <= self.limit)?;
        Some(tables.get_or_init(|| LeafTables::new(ranking, rows, self.limit)))
    }
}

impl LeafTables {
    fn new(ranking: &Ranking, rows: usize, limit: u64) -> Self {
        let least = ranking.sizes(rows).partition_point(|&size| size > limit);
        let size = ranking.size(rows, least) as usize;
        let mut parents = vec![Mask([[0; 4]; QUADS]); size];
        let mut lengths = vec![0; rows];
        for rank in 0..size {
            ranking.unrank(rank as u64, &mut lengths);
            let mut add_to =
                |child: usize| parents[child].0[rank / 256][rank / 64 % 4] |= 1 << (rank % 64);
            add_to(rank);
            ranking.options(&lengths, least).for_each(|option| add_to(option.rank as usize));
        }
        let spreads = (least..=ranking.length(rows)).map(|t| Spread::new(ranking, rows, t));
        Self { least, parents, spreads: spreads.collect() }
    }

    /// ORs into the marks at the start of `scratch` all that the accumulators say. The accumulator
    /// of row k begins at word `pieces[k]` of `accumulators`.
    #[inline(always)]
    pub fn spread(
        &self,
        least: usize,
        accumulators: &[u64],
        pieces: &[usize],
        scratch: &mut [u64; SCRATCH_WORDS],
    ) {
        let spread = &self.spreads[least - self.least];
        for &[row, from, to] in &spread.loads {
            let (from, to) = (pieces[usize::from(row)] + usize::from(from), usize::from(to));
            scratch[to..to + 4].copy_from_slice(&accumulators[from..from + 4]);
        }
        for batch in spread.steps.as_chunks::<UNROLL>().0 {
            for step in batch {
                let word = scratch[usize::from(step.from)].rotate_left(step.turn.into());
                scratch[usize::from(step.to)] |= word & step.mask;
            }
        }
    }

    /// Takes the last unmarked position as a P-position and marks its parents, until none is left.
    #[inline(always)]
    pub fn sieve(
        &self,
        lanes: impl Lanes,
        size: usize,
        marks: &mut [u64; SCRATCH_WORDS],
        found: impl FnMut(usize),
    ) {
        marks[size / 64] |= u64::MAX << (size % 64);
        if size <= 64 * WORDS / 2 {
            self.sieve_quads::<{ QUADS / 2 }, _>(lanes, size, marks, found);
        } else {
            self.sieve_quads::<QUADS, _>(lanes, size, marks, found);
        }
    }

    #[inline(always)]
    fn sieve_quads<const N: usize, L: Lanes>(
        &self,
        lanes: L,
        size: usize,
        marks: &mut [u64; SCRATCH_WORDS],
        mut found: impl FnMut(usize),
    ) {
        let in_use = u64::MAX >> (64 - size.div_ceil(64));
        let mut vectors = [lanes.load(&[0; 4]); N];
        for (vector, quad) in vectors.iter_mut().zip(marks.as_chunks().0) {
            *vector = lanes.load(quad);
        }
        // Each P-position waits for the last one's mask, so fetch the likely masks all at once.
        for (word, bits) in marks[..4 * N].iter().enumerate() {
            let rank = (64 * word + 63).wrapping_sub(bits.leading_ones() as usize);
            lanes.prefetch(self.parents.as_ptr().wrapping_add(rank).cast());
        }
        loop {
            let mut full = 0;
            for (i, (&vector, quad)) in vectors.iter().zip(marks.as_chunks_mut().0).enumerate() {
                full |= u64::from(lanes.full_words(vector)) << (4 * i);
                *quad = lanes.store(vector);
            }
            let Some(word) = (in_use & !full).checked_ilog2() else { return };
            let rank = (64 * word + 63 - marks[word as usize].leading_ones()) as usize;
            for (vector, parents) in vectors.iter_mut().zip(&self.parents[rank].0) {
                *vector = lanes.or(*vector, lanes.load(parents));
            }
            found(rank);
        }
    }
}

impl Spread {
    fn new(ranking: &Ranking, rows: usize, least: usize) -> Self {
        // Stage 1 is never set: a block where a bite in row 1 wins is not solved at all.
        let mut stages = vec![0; rows + 2];
        let (mut loads, mut free) = (Vec::new(), WORDS + 4);
        for (row, stage) in stages.iter_mut().enumerate().take(rows + 1).skip(2) {
            *stage = free;
            for word in (0..ranking.size(row - 1, least).div_ceil(64) as usize).step_by(4) {
                loads.push([row, word, free].map(|n| n as u8));
                free += 4;
            }
        }
        let mut steps = Vec::new();
        for row in 2..=rows {
            for length in least..=ranking.length(row) {
                let (at, bits) = (ranking.term(row, length), ranking.size(row - 1, length));
                let mut bit = 0;
                while bit < bits {
                    let run = (64 - bit % 64).min(64 - (at + bit) % 64).min(bits - bit);
                    steps.push(Step {
                        mask: u64::MAX >> (64 - run) << ((at + bit) % 64),
                        from: (stages[row] + bit as usize / 64) as u8,
                        to: (stages[row + 1] + (at + bit) as usize / 64) as u8,
                        turn: (at % 64) as u8,
                    });
                    bit += run;
                }
            }
        }
        steps.resize(steps.len().next_multiple_of(UNROLL), Step::default());
        Self { loads, steps }
    }
}
