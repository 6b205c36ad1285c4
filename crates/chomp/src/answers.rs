//! What the solver reports.

use crate::Bite;
use posetgames_game_core::Outcome;

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    winning_bites: Vec<Bite>,
}

impl Solution {
    pub(crate) fn new(winning_bites: impl IntoIterator<Item = Bite>) -> Self {
        let mut winning_bites: Vec<_> = winning_bites.into_iter().collect();
        winning_bites.sort_unstable();
        Self { winning_bites }
    }

    /// Who wins, given that whoever eats the poison loses.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_win(!self.winning_bites.is_empty())
    }

    /// Every bite that leaves a P-position, by row and then column.
    pub fn winning_bites(&self) -> &[Bite] {
        &self.winning_bites
    }
}

/// The census of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) positions: u64,
    pub(crate) p_positions: u64,
}

impl Count {
    /// The positions that fit in the board, the empty board among them.
    pub fn positions(self) -> u64 {
        self.positions
    }

    /// Those that the player to move loses: the lone poison is one, and the empty board is not.
    pub fn p_positions(self) -> u64 {
        self.p_positions
    }
}
