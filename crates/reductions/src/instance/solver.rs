//! Each kind's own solver, behind one interface.

use super::game::{FOREIGN, State};
use super::{Instance, Move, Position};
use crate::qbf;
use posetgames_chomp::{self as chomp, labeled};
use posetgames_game_core::{Budget, Error, Outcome, Result};
use posetgames_geography::{GeographySolver, KaylesSolver};
use posetgames_poset_core as poset;
use posetgames_subtraction_ca as subtraction;

/// The solver that the instance's own `solve` command uses. It knows nothing of any reduction.
pub struct Solver<'a>(Engine<'a>);

enum Engine<'a> {
    Poset(Box<poset::Solver<'a>>),
    Chomp(&'a Budget),
    LabeledChomp(Box<labeled::Solver<'a>>),
    Geography(Box<GeographySolver<'a>>),
    Kayles(Box<KaylesSolver<'a>>),
    Qbf(Box<qbf::Solver<'a>>),
    Subtraction(subtraction::Solver<'a>),
}

impl<'a> Solver<'a> {
    /// A solver that has seen nothing yet. Keep it for all the positions of one game.
    pub fn new(instance: &'a Instance, budget: &'a Budget) -> Result<Self> {
        Ok(Self(match instance {
            Instance::Poset(poset) => Engine::Poset(poset::Solver::new(poset, budget).into()),
            Instance::Chomp(_) => Engine::Chomp(budget),
            Instance::LabeledChomp(board) => {
                Engine::LabeledChomp(labeled::Solver::new(board, budget)?.into())
            }
            Instance::Geography(game) | Instance::Tree(game) => {
                Engine::Geography(GeographySolver::new(game, budget).into())
            }
            Instance::Kayles(game) => Engine::Kayles(KaylesSolver::new(game, budget).into()),
            Instance::Qbf(formula) => Engine::Qbf(qbf::Solver::new(formula, budget)?.into()),
            Instance::Subtraction(game) => {
                Engine::Subtraction(subtraction::Solver::new(game, budget))
            }
        }))
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        match (&mut self.0, &position.0) {
            (Engine::Poset(solver), State::DownSet(at)) => solver.outcome(at),
            (Engine::Chomp(budget), State::Bar(at)) => Ok(chomp::solve(at, budget)?.outcome()),
            (Engine::LabeledChomp(solver), State::Bar(at)) => solver.outcome(at),
            (Engine::Geography(solver), State::Trail(at)) => solver.outcome(at),
            (Engine::Kayles(solver), State::Remaining(at)) => solver.outcome(at),
            (Engine::Qbf(solver), State::Formula(at)) => solver.outcome(at),
            (Engine::Subtraction(solver), State::Heaps(at)) => Ok(solver.solve(at)?.outcome()),
            _ => Err(Error::input(FOREIGN)),
        }
    }

    /// Every winning move.
    pub fn winning_moves(&mut self, position: &Position) -> Result<Vec<Move>> {
        fn all<M: Clone>(moves: &[M], wrap: fn(M) -> Move) -> Vec<Move> {
            moves.iter().cloned().map(wrap).collect()
        }
        Ok(match (&mut self.0, &position.0) {
            (Engine::Poset(solver), State::DownSet(at)) => {
                all(&solver.winning_moves(at)?, Move::Element)
            }
            (Engine::Chomp(budget), State::Bar(at)) => {
                all(chomp::solve(at, budget)?.winning_bites(), Move::Bite)
            }
            (Engine::LabeledChomp(solver), State::Bar(at)) => {
                all(&solver.winning_moves(at)?, Move::Bite)
            }
            (Engine::Geography(solver), State::Trail(at)) => {
                all(&solver.winning_moves(at)?, Move::Step)
            }
            (Engine::Kayles(solver), State::Remaining(at)) => {
                all(&solver.winning_moves(at)?, Move::Vertex)
            }
            (Engine::Qbf(solver), State::Formula(at)) => {
                all(&solver.winning_moves(at)?, Move::Formula)
            }
            (Engine::Subtraction(solver), State::Heaps(at)) => {
                all(solver.solve(at)?.winning_moves(), Move::Vector)
            }
            _ => return Err(Error::input(FOREIGN)),
        })
    }
}
