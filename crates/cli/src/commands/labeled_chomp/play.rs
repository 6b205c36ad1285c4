//! Labeled Chomp in the shared play loop.

use super::grid::Grid;
use crate::context::Context;
use crate::play::{self, PlayOptions, Table};
use posetgames_chomp::labeled::{LabeledChomp, Solver};
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Game, Result};
use std::cmp::Reverse;

struct Board<'a> {
    grid: Grid<'a>,
    solver: Solver<'a>,
}

impl Table for Board<'_> {
    type Game = LabeledChomp;

    fn game(&self) -> &LabeledChomp {
        self.grid.board
    }

    fn show(&self, position: &Position) -> String {
        self.grid.text(position, &[])
    }

    fn name(&self, _: &Position, bite: &Bite) -> String {
        self.game().label(*bite).unwrap_or_default().to_owned()
    }

    fn winning_moves(&mut self, position: &Position) -> Result<Vec<Bite>> {
        self.solver.winning_moves(position)
    }

    /// The largest bite that wins, or else the smallest bite.
    fn choose(&mut self, position: &Position) -> Result<Option<Bite>> {
        let winning = self.winning_moves(position)?;
        let board = self.game();
        let left = |bite: &Bite| board.moves(&board.play(position, bite)).len();
        let slowest = || board.moves(position).into_iter().min_by_key(|bite| Reverse(left(bite)));
        Ok(winning.into_iter().min_by_key(left).or_else(slowest))
    }

    fn ending(&self) -> &'static str {
        "Only the poison is left"
    }
}

pub fn run(board: &LabeledChomp, options: &PlayOptions, context: &Context) -> Result<()> {
    let mut table = Board { grid: Grid::new(board)?, solver: Solver::new(board, &context.budget)? };
    play::run(context, &mut table, options)
}
