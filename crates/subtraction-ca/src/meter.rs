//! Keeping to a [`Budget`] from inside a hot loop.

use posetgames_game_core::{Budget, Error, Reservation, Result};

/// Units of work between looks at the clock. A unit takes from 0.1 to 100 ns.
const BATCH: u64 = 1 << 16;

/// Counts work, and stops it when time or its allowance is spent.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    allowance: u64,
    work: u64,
    progress: u64,
    reports: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self::with_allowance(budget, u64::MAX)
    }

    /// A meter for a solver that is only on trial, and gives way after `allowance` units.
    pub fn with_allowance(budget: &'a Budget, allowance: u64) -> Self {
        Self { budget, allowance, work: 0, progress: 0, reports: true }
    }

    /// A meter for a solver inside a task that reports progress in other units.
    pub fn silent(budget: &'a Budget) -> Self {
        Self { reports: false, ..Self::new(budget) }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts `work` units, which took the progress bar `progress` steps further.
    #[inline(always)]
    pub fn spend(&mut self, work: u64, progress: u64) -> Result<()> {
        self.work += work;
        self.progress += progress;
        if self.work < BATCH { Ok(()) } else { self.settle() }
    }

    #[cold]
    fn settle(&mut self) -> Result<()> {
        let left = self.allowance.checked_sub(std::mem::take(&mut self.work));
        self.allowance = left.ok_or_else(|| Error::exhausted("this solver's trial is over"))?;
        self.budget.advance(std::mem::take(&mut self.progress) * u64::from(self.reports))
    }
}

/// Makes room for `more` items, and charges any growth to `memory` first.
#[inline]
pub(crate) fn make_room<T>(
    items: &mut Vec<T>,
    more: usize,
    memory: &mut Reservation,
) -> Result<()> {
    if items.capacity() - items.len() < more {
        let capacity = (items.len() + more).max(items.capacity() + items.capacity() / 2);
        memory.grow(((capacity - items.capacity()) * size_of::<T>()) as u64)?;
        items.reserve_exact(capacity - items.len());
    }
    Ok(())
}
