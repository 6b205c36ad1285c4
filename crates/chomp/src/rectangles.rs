//! The winning bites of every rectangle inside a board, read from its table.
//!
//! A bite in row k that leaves t squares turns a rectangle of r rows and c columns into
//!
//! ```text
//!  rows k..=r    t t t
//!  rows 1..k     c c c c c c
//! ```
//!
//! For given r, k and t, the settings of the lower rows are one interval of ranks. If this one is a
//! P-position then a bite in row 1 reaches it from all of lower rank, so it is the interval's first
//! P-position. That makes one look-up serve every c.

use crate::engine::shape::Fitted;
use crate::{Bite, Position, Solution, Table};
use posetgames_game_core::Result;
use std::collections::BTreeMap;

impl Table {
    /// Solves every rectangle that fits in `board`, by rows and then columns.
    pub fn rectangles(&self, board: &Position) -> Result<Vec<(Position, Solution)>> {
        let (ranking, fitted) = (&self.design.plan.ranking, Fitted::new(self.board(), board)?);
        let rectangles =
            || (1..).zip(&fitted.lengths).flat_map(|(r, &most)| (1..=most).map(move |c| (r, c)));
        let intervals: u64 =
            (1..).zip(&fitted.lengths).map(|(rows, &most)| rows * most as u64).sum();
        let _memory = self.budget.reserve(intervals.saturating_mul(192), "the table of bites")?;

        let mut cuts = Vec::new();
        for (rows, cut) in rectangles().filter(|&(rows, cut)| cut < fitted.lengths[rows - 1]) {
            let mut start: u64 = (rows + 1..=ranking.rows()).map(|row| ranking.term(row, 0)).sum();
            for row in (2..=rows).rev() {
                start += ranking.term(row, cut);
                cuts.push((start..start + ranking.term(row - 1, cut), rows, row, cut));
            }
        }
        cuts.sort_unstable_by_key(|cut| cut.0.start);
        let ranges: Vec<_> = cuts.iter().map(|cut| cut.0.clone()).collect();

        let mut bites: BTreeMap<Bite, Vec<Bite>> = BTreeMap::new();
        for (rows, columns) in rectangles() {
            // A bite in row 1 or column 1 leaves a rectangle, and by strategy stealing the only one
            // that is lost is the lone poison.
            let to_the_poison = match (rows, columns) {
                (1, 2..) => vec![fitted.square(1, 2)],
                (2.., 1) => vec![fitted.square(2, 1)],
                _ => Vec::new(),
            };
            bites.insert(fitted.square(rows, columns), to_the_poison);
        }
        let mut lengths = fitted.lengths.clone();
        for (&(_, rows, row, cut), first) in cuts.iter().zip(self.first_in_each(&ranges)?) {
            let Some(rank) = first else { continue };
            ranking.unrank(rank, &mut lengths);
            if lengths[0] == lengths[row - 2]
                && let Some(winning) = bites.get_mut(&fitted.square(rows, lengths[0]))
            {
                winning.push(fitted.square(row, cut + 1));
            }
        }
        let solved =
            |(corner, winning)| Ok((Position::try_from(vec![corner])?, Solution::new(winning)));
        bites.into_iter().map(solved).collect()
    }
}
