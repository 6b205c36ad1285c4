//! An instance as a [`Game`]: each call goes to the game inside.

use super::Instance;
use crate::qbf;
use posetgames_chomp::{self as chomp, Bite};
use posetgames_game_core::{Error, Game, Result};
use posetgames_geography::{Remaining, Step, Trail, Vertex};
use posetgames_poset_core::{DownSet, Element};

pub(super) const FOREIGN: &str = "the move or the position belongs to another game";

/// A move of an [`Instance`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Of a poset game.
    Element(Element),
    /// Of Chomp or Labeled Chomp.
    Bite(Bite),
    /// Of Geography or Treeography.
    Step(Step),
    /// Of Node Kayles.
    Vertex(Vertex),
    /// Of the formula game.
    Formula(qbf::Step),
    /// Of a subtraction game.
    Vector(Vec<i64>),
}

impl Move {
    pub(crate) fn element(index: usize) -> Self {
        Self::Element(Element::new(index))
    }

    pub(crate) fn step(vertex: usize) -> Self {
        Self::Step(Step::onto(Vertex(vertex)))
    }

    /// The number of the element or vertex that a move takes or enters.
    pub(crate) fn index(&self) -> usize {
        match self {
            Self::Element(element) => element.index(),
            Self::Step(step) => step.target().0,
            Self::Vertex(vertex) => vertex.0,
            _ => panic!("{FOREIGN}"),
        }
    }
}

/// A position of an [`Instance`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(super) State);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum State {
    DownSet(DownSet),
    Bar(chomp::Position),
    Trail(Trail),
    Remaining(Remaining),
    Formula(qbf::Position),
    Heaps(Vec<u64>),
}

/// Runs `$body` with the game inside an instance, and the variants that hold its positions and moves.
macro_rules! with_game {
    ($instance:expr, |$game:ident, $state:ident, $chosen:ident| $body:expr) => {
        with_game!(@each $instance, $game, $state, $chosen, $body,
            Poset: DownSet Element,
            Chomp: Bar Bite,
            LabeledChomp: Bar Bite,
            Geography: Trail Step,
            Kayles: Remaining Vertex,
            Qbf: Formula Formula,
            Subtraction: Heaps Vector,
            Tree: Trail Step)
    };
    (@each $instance:expr, $game:ident, $state:ident, $chosen:ident, $body:expr,
        $($kind:ident: $its_state:ident $its_move:ident),*) => {
        match $instance {$(
            Instance::$kind($game) => {
                #[allow(unused_imports, reason = "not every call needs both")]
                use {Move::$its_move as $chosen, State::$its_state as $state};
                $body
            }
        )*}
    };
}

/// Its methods panic if they are given a position or a move of another kind of game.
impl Game for Instance {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        with_game!(self, |game, Own, OwnMove| Position(Own(game.start())))
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        with_game!(self, |game, Own, OwnMove| {
            let Own(position) = &position.0 else { panic!("{FOREIGN}") };
            game.moves(position).into_iter().map(OwnMove).collect()
        })
    }

    fn play(&self, position: &Position, chosen: &Move) -> Position {
        with_game!(self, |game, Own, OwnMove| {
            let (Own(position), OwnMove(chosen)) = (&position.0, chosen) else {
                panic!("{FOREIGN}")
            };
            Position(Own(game.play(position, chosen)))
        })
    }

    fn heap_size(&self, position: &Position) -> usize {
        with_game!(self, |game, Own, OwnMove| {
            let Own(position) = &position.0 else { panic!("{FOREIGN}") };
            game.heap_size(position)
        })
    }
}

impl Instance {
    /// The position after a play from the start. It fails at the first illegal move.
    pub fn after(&self, play: &[Move]) -> Result<Position> {
        (1..).zip(play).try_fold(self.start(), |position, (number, chosen)| {
            if !self.moves(&position).contains(chosen) {
                let kind = self.kind();
                return Err(Error::input(format!("move {number} of the {kind} play is not legal")));
            }
            Ok(self.play(&position, chosen))
        })
    }
}
