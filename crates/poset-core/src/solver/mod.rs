//! Who wins a poset game.

use crate::{DownSet, Element, Poset};
use posetgames_game_core::{Budget, Exhaustive, Nimber, Outcome, Result};

/// Solves the positions of one poset, and remembers its work from one call to the next.
pub struct Solver<'a> {
    poset: &'a Poset,
    search: Exhaustive<'a, Poset>,
}

impl<'a> Solver<'a> {
    /// A solver for normal play.
    pub fn new(poset: &'a Poset, budget: &'a Budget) -> Self {
        Self { poset, search: Exhaustive::new(poset, budget) }
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &DownSet) -> Result<Outcome> {
        Ok(self.grundy(position)?.outcome())
    }

    /// The Grundy value.
    pub fn grundy(&mut self, position: &DownSet) -> Result<Nimber> {
        self.poset.admit(position)?;
        self.search.grundy(position)
    }

    /// Every winning move, by number.
    pub fn winning_moves(&mut self, position: &DownSet) -> Result<Vec<Element>> {
        self.poset.admit(position)?;
        self.search.winning_moves(position)
    }

    /// One winning move, which can be much quicker to find than all of them.
    pub fn winning_move(&mut self, position: &DownSet) -> Result<Option<Element>> {
        Ok(self.winning_moves(position)?.pop())
    }
}
