//! Solving subtraction games.

mod memo;
mod search;

use crate::SubtractionGame;
use crate::meter::Meter;
use posetgames_game_core::{Budget, Game, Nimber, Outcome, Result};

pub(crate) type Value = u32;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    misere: bool,
    grundy: bool,
}

impl Rules {
    fn value_of(self, options: &mut [Value]) -> Value {
        if options.is_empty() {
            return self.misere.into();
        }
        if !self.grundy {
            return options.contains(&0).into();
        }
        options.sort_unstable();
        options.iter().fold(0, |least, &value| least + Value::from(value == least))
    }
}

/// Solves positions of one game.
pub struct Solver<'a> {
    game: &'a SubtractionGame,
    budget: &'a Budget,
    rules: Rules,
}

/// Who wins a position, and how.
pub struct Solution {
    value: Value,
    grundy: bool,
    winning_moves: Vec<Vec<i64>>,
}

impl Solution {
    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_win(self.value != 0)
    }

    /// The Grundy value, if it was asked for.
    pub fn grundy(&self) -> Option<Nimber> {
        self.grundy.then_some(Nimber(self.value.into()))
    }

    /// Every move to a P-position, in the game's order.
    pub fn winning_moves(&self) -> &[Vec<i64>] {
        &self.winning_moves
    }
}

impl<'a> Solver<'a> {
    /// A solver for outcomes in normal play.
    pub fn new(game: &'a SubtractionGame, budget: &'a Budget) -> Self {
        Self { game, budget, rules: Rules::default() }
    }

    /// Finds Grundy values too.
    pub fn with_grundy(self, grundy: bool) -> Self {
        Self { rules: Rules { grundy, ..self.rules }, ..self }
    }

    /// Solves a position.
    pub fn solve(&self, position: &[u64]) -> Result<Solution> {
        self.game.check_position(position)?;
        let mut search = search::Search::new(self.game, self.rules, Meter::new(self.budget))?;
        let position = position.to_vec();
        let mut winning_moves = Vec::new();
        for chosen in self.game.moves(&position) {
            if search.value(&self.game.play(&position, &chosen))? == 0 {
                winning_moves.push(chosen);
            }
        }
        Ok(Solution { value: search.value(&position)?, grundy: self.rules.grundy, winning_moves })
    }
}
