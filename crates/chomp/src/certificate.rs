//! A stored proof of a position's winning bites.

use crate::engine::shape::Fitted;
use crate::{Position, Solution, Table};
use posetgames_game_core::container::Stored;
use posetgames_game_core::{Budget, Error, Result, Strategy};
use serde::{Deserialize, Serialize};

/// A position, and a [`Strategy`] that proves exactly which of its bites win.
///
/// ```
/// use posetgames_chomp::{Bite, Certificate, Position, Table};
/// use posetgames_game_core::Budget;
///
/// let (bar, budget): (Position, _) = ("3x4".parse()?, Budget::unlimited());
/// let certificate = Certificate::new(&bar, &Table::build(&bar, &budget)?)?;
/// assert_eq!(certificate.check(&budget)?.winning_bites(), [Bite::new(2, 3)]);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Certificate {
    position: Position,
    strategy: Strategy,
}

impl Stored for Certificate {
    const KIND: &'static str = "chomp-certificate";
    const VERSION: u16 = 1;
}

impl Certificate {
    /// Reads a strategy for `position` off a table that holds it.
    pub fn new(position: &Position, table: &Table) -> Result<Self> {
        let strategy = Strategy::record(position, &table.budget, |position| {
            let fitted = Fitted::new(table.board(), position)?;
            // Bites near the poison come first, and keep the proof small.
            for (bite, rank) in fitted.options(&table.design.plan.ranking) {
                if table.first_in_each(std::slice::from_ref(&(rank..rank + 1)))?[0].is_some() {
                    return Ok(Some(bite));
                }
            }
            Ok(None)
        })?;
        Ok(Self { position: position.clone(), strategy })
    }

    /// The position that the proof is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Checks the proof against the rules alone, and gives what it proves.
    pub fn check(&self, budget: &Budget) -> Result<Solution> {
        if self.position.squares() - 1 > self.strategy.size() as u128 {
            return Err(Error::check_failed("the strategy does not cover every first bite"));
        }
        Ok(Solution::new(self.strategy.check(&self.position, budget)?))
    }
}
