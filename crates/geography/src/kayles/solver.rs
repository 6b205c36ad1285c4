//! Who wins Node Kayles.

use super::game::{NodeKayles, Remaining};
use crate::Vertex;
use posetgames_game_core::{Budget, Exhaustive, Nimber, Outcome, Result};

/// Solves positions of one [`NodeKayles`] game, and remembers what it has learnt.
pub struct KaylesSolver<'a>(Exhaustive<'a, NodeKayles>);

impl<'a> KaylesSolver<'a> {
    /// A solver that has seen nothing yet.
    pub fn new(game: &'a NodeKayles, budget: &'a Budget) -> Self {
        Self(Exhaustive::new(game, budget))
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &Remaining) -> Result<Outcome> {
        self.0.outcome(position)
    }

    /// The Grundy value.
    pub fn grundy(&mut self, position: &Remaining) -> Result<Nimber> {
        self.0.grundy(position)
    }

    /// Every winning move, in the order of the game's moves.
    pub fn winning_moves(&mut self, position: &Remaining) -> Result<Vec<Vertex>> {
        self.0.winning_moves(position)
    }

    /// One winning move, or `None` if the position is lost.
    pub fn winning_move(&mut self, position: &Remaining) -> Result<Option<Vertex>> {
        Ok(self.winning_moves(position)?.into_iter().next())
    }
}
