//! How a leaf turns its accumulators into marks.
//!
//! Stage k says, for each setting of rows 1..k-1, that a bite in one of rows 1..=k wins. It is the
//! accumulator of row k, ORed with one prefix of stage k-1 for each length of row k-1:
//!
//! ```text
//!  stage k-1   [ a b c d e f ]
//!  stage k     [ a | a b c | a b c d e f ]
//! ```
//!
//! The stage after the last row is the marks.

use super::leaves::{MOST_ROWS, Mask, WORDS};
use super::ranking::Ranking;

const UNROLL: usize = 4;
/// A byte indexes the scratch, so no step needs a bounds check.
const SCRATCH_WORDS: usize = 256;
const _: () = assert!(MOST_ROWS * WORDS <= SCRATCH_WORDS);

/// A leaf's marks, and then its stages from the last row down.
pub(crate) struct Scratch([u64; SCRATCH_WORDS]);

impl Scratch {
    pub fn boxed() -> Box<Self> {
        Box::new(Self([0; SCRATCH_WORDS]))
    }

    #[inline(always)]
    pub fn marks(&mut self) -> &mut [u64] {
        &mut self.0[..WORDS]
    }

    #[inline(always)]
    fn run(&mut self, steps: &[Step]) {
        for batch in steps.as_chunks::<UNROLL>().0 {
            for step in batch {
                let word = self.0[usize::from(step.from)].rotate_left(step.turn.into());
                self.0[usize::from(step.to)] |= word & step.mask;
            }
        }
    }
}

/// `scratch[to] |= scratch[from].rotate_left(turn) & mask`
#[derive(Clone, Copy, Default)]
struct Step {
    mask: u64,
    from: u8,
    to: u8,
    turn: u8,
}

/// The spreading for one shape of leaf, as a list of steps.
pub(crate) struct Spread {
    /// For each quad of an accumulator: its row, its word there, and its word in the scratch.
    loads: Vec<[u8; 3]>,
    steps: Vec<Step>,
    /// Those of `steps` that go from the last row's stage to the marks.
    last_steps: Vec<Step>,
}

impl Spread {
    pub fn new(ranking: &Ranking, rows: usize, least: usize) -> Self {
        // Stage 1 is never set: a block where a bite in row 1 wins is not solved at all.
        let mut stages = vec![0; rows + 2];
        let (mut loads, mut free) = (Vec::new(), WORDS);
        for (row, stage) in stages.iter_mut().enumerate().take(rows + 1).skip(2).rev() {
            *stage = free;
            for word in (0..ranking.size(row - 1, least).div_ceil(64) as usize).step_by(4) {
                loads.push([row, word, free].map(|n| n as u8));
                free += 4;
            }
        }
        let (mut steps, mut last) = (Vec::new(), 0);
        for row in 2..=rows {
            last = steps.len();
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
        let mut last_steps = steps[last..].to_vec();
        for steps in [&mut steps, &mut last_steps] {
            steps.resize(steps.len().next_multiple_of(UNROLL), Step::default());
        }
        Self { loads, steps, last_steps }
    }

    /// ORs into the scratch's marks all that the accumulators say. The accumulator of row k begins
    /// at word `pieces[k]` of `accumulators`.
    #[inline(always)]
    pub fn accumulators(&self, accumulators: &[u64], pieces: &[usize], scratch: &mut Scratch) {
        for &[row, from, to] in &self.loads {
            let (from, to) = (pieces[usize::from(row)] + usize::from(from), usize::from(to));
            scratch.0[to..to + 4].copy_from_slice(&accumulators[from..from + 4]);
        }
        scratch.run(&self.steps);
    }

    /// The same, when the stage of the last row is known.
    #[inline(always)]
    pub fn last_stage(&self, stage: &Mask, scratch: &mut Scratch) {
        scratch.0[WORDS..2 * WORDS].copy_from_slice(&stage.0);
        scratch.run(&self.last_steps);
    }
}
