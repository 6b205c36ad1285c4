//! Which searches a person will wait for. The size decides, and not the clock, so that answers are
//! the same on every machine.

use crate::Position;
use crate::engine::design::{Engine, Recipe};
use crate::engine::shape::Shape;
use posetgames_game_core::Budget;

/// The common logarithm of the most positions in a quick search: 17x17 is inside, 18x18 is not.
const QUICK: f64 = 9.7;
/// The same for a search that keeps a length for each position: 14x14 is inside, 14x15 is not.
const QUICK_LENGTHS: f64 = 7.7;
/// What a line costs the few-row engine, in positions of the other.
const LINE_COST: f64 = 12.0;

/// Whether solving every position inside `board` is a matter of seconds.
pub fn search_is_quick(board: &Position) -> bool {
    let Ok(shape) = Shape::new(board) else { return false };
    match Recipe::choose(&shape, &Budget::unlimited()).map(|recipe| recipe.engine) {
        Ok(Engine::Lines) => shape.log_positions + (LINE_COST / shape.line_length).log10() <= QUICK,
        Ok(_) => shape.log_positions <= QUICK,
        Err(_) => false,
    }
}

pub(super) fn lengths_are_quick(board: &Position) -> bool {
    Shape::new(board).is_ok_and(|shape| shape.log_positions <= QUICK_LENGTHS)
}
