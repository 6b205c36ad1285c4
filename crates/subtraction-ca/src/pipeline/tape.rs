//! A two-way infinite row of cells, of which a finite part is stored.

use posetgames_game_core::{Budget, Reservation, Result};
use std::ops::Range;

pub(super) struct Tape<T> {
    cells: Vec<T>,
    /// The number of `cells[0]`.
    first: i64,
    blank: T,
    memory: Reservation,
}

impl<T: Copy + PartialEq> Tape<T> {
    /// A tape with `cells` from cell 0 on.
    pub fn new(cells: Vec<T>, blank: T, budget: &Budget) -> Result<Self> {
        Ok(Self { cells, first: 0, blank, memory: budget.reserve(0, "the tape")? })
    }

    #[inline]
    pub fn part(&mut self, range: Range<i64>) -> Result<&mut [T]> {
        if range.start < self.first || range.end > self.first + self.cells.len() as i64 {
            self.grow_over(&range)?;
        }
        Ok(&mut self.cells[(range.start - self.first) as usize..(range.end - self.first) as usize])
    }

    #[cold]
    fn grow_over(&mut self, range: &Range<i64>) -> Result<()> {
        let stored = self.cells.len() as i64;
        let padding = |lacking: i64| if lacking > 0 { (lacking + stored / 2) as usize } else { 0 };
        let before = padding(self.first - range.start);
        let length = before + self.cells.len() + padding(range.end - self.first - stored);
        // The old cells are alive while they are copied, and a snapshot copies them later.
        self.memory.resize((length * (2 * size_of::<T>() + 32)) as u64)?;
        let mut cells = vec![self.blank; length];
        cells[before..][..self.cells.len()].copy_from_slice(&self.cells);
        (self.cells, self.first) = (cells, self.first - before as i64);
        Ok(())
    }

    /// The cells that are not blank, from left to right.
    pub fn marked(&self) -> impl Iterator<Item = (i64, T)> {
        (self.first..).zip(self.cells.iter().copied()).filter(|(_, cell)| *cell != self.blank)
    }
}
