//! The Hasse diagram of squares ordered by row and column, in time near linear in its size.
//!
//! Read the squares row by row. Among those after x and not to its left, the leftmost covers x.
//! The other covers come before that one, so the same question is asked of the range between.
//!
//! ```text
//!     . 1 . .
//!     . . 2 .      the covers of x, in the order found
//!     x . . 3
//! ```

use crate::Bite;
use posetgames_game_core::{Budget, Result};
use std::ops::Range;

/// Pairs `(lower, upper)` of indices into `squares`, which must be distinct.
pub(super) fn covers(squares: &[Bite], budget: &Budget) -> Result<Vec<(usize, usize)>> {
    /// For one cover, here and in the poset that is built from the list.
    const BYTES: u64 = 64;

    let mut memory = budget.reserve(BYTES * squares.len() as u64, "the order of the labels")?;
    let mut by_row: Vec<_> = (0..squares.len()).collect();
    by_row.sort_unstable_by_key(|&index| squares[index]);
    let mut by_column: Vec<_> = (0..squares.len()).collect();
    by_column.sort_unstable_by_key(|&place| squares[by_row[place]].transposed());

    let mut covers = Vec::new();
    let mut to_the_right = RangeMinimum(vec![usize::MAX; 2 * squares.len()]);
    for (rank, &place) in by_column.iter().enumerate().rev() {
        let (mut end, known) = (squares.len(), covers.len());
        while let Some(&cover) = by_column.get(to_the_right.least(place + 1..end)) {
            covers.push((by_row[place], by_row[cover]));
            end = cover;
        }
        to_the_right.lower(place, rank);
        memory.grow(BYTES * (covers.len() - known) as u64)?;
        budget.check_time()?;
    }
    Ok(covers)
}

/// A segment tree: the leaves fill the second half, and node i holds the lesser of 2i and 2i + 1.
struct RangeMinimum(Vec<usize>);

impl RangeMinimum {
    /// Sets a leaf to `value`, which must be less than every value so far.
    fn lower(&mut self, leaf: usize, value: usize) {
        let mut node = self.0.len() / 2 + leaf;
        while node > 0 {
            self.0[node] = value;
            node /= 2;
        }
    }

    fn least(&self, leaves: Range<usize>) -> usize {
        let first_leaf = self.0.len() / 2;
        let (mut start, mut end) = (first_leaf + leaves.start, first_leaf + leaves.end);
        let mut least = usize::MAX;
        while start < end {
            least = least.min(self.0[start]).min(self.0[end - 1]);
            (start, end) = (start.div_ceil(2), end / 2);
        }
        least
    }
}
