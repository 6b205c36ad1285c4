//! Who wins Geography.

use super::game::Step;
use super::game::{Geography, Trail};
use posetgames_game_core::{Budget, Exhaustive, Nimber, Outcome, Result};

/// Solves positions of one [`Geography`] game, and remembers what it has learnt.
pub struct GeographySolver<'a>(Exhaustive<'a, Geography>);

impl<'a> GeographySolver<'a> {
    /// A solver that has seen nothing yet.
    pub fn new(game: &'a Geography, budget: &'a Budget) -> Self {
        Self(Exhaustive::new(game, budget))
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &Trail) -> Result<Outcome> {
        self.0.outcome(position)
    }

    /// The Grundy value.
    pub fn grundy(&mut self, position: &Trail) -> Result<Nimber> {
        self.0.grundy(position)
    }

    /// Every winning move, in the order of the game's moves.
    pub fn winning_moves(&mut self, position: &Trail) -> Result<Vec<Step>> {
        self.0.winning_moves(position)
    }

    /// One winning move, or `None` if the position is lost.
    pub fn winning_move(&mut self, position: &Trail) -> Result<Option<Step>> {
        Ok(self.winning_moves(position)?.into_iter().next())
    }
}
