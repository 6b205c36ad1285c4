//! Values of positions other than the outcome: Grundy values, and the length of best play.

pub(crate) mod grundy;
mod length;
mod recursion;

pub use grundy::{grundy, grundy_values};
pub use length::Lengths;

use crate::Position;
use crate::engine::design::{Design, Engine, Recipe};
use crate::engine::lanes::Lanes;
use crate::engine::schedule::Schedule;
use crate::engine::shape::{Fitted, Shape};
use posetgames_game_core::{Budget, Reservation, Result};
use recursion::{SolveTile, Workspace};
use std::sync::OnceLock;

/// Smaller tiles read more of each other's values, and the sets of larger ones leave the cache.
const TILE_LIMIT: u64 = 1 << 16;

/// A value that follows from a summary of the values of a position's options.
pub(crate) trait Valuation {
    type Value: Copy + Send + Sync;
    type Set: Copy;
    const EMPTY: Self::Set;
    /// The value of the empty board, which adds nothing to a set.
    const NOTHING: Self::Value;

    fn single(value: Self::Value) -> Self::Set;
    fn union(a: Self::Set, b: Self::Set) -> Self::Set;
    /// The value of a position with these options, which had `earlier` in the last pass, if any.
    fn value(lanes: impl Lanes, options: Self::Set, earlier: Option<Self::Value>) -> Self::Value;
}

/// The value of every position of a design, tile by tile.
pub(crate) struct Values<V: Valuation> {
    tiles: Vec<OnceLock<Box<[V::Value]>>>,
    _memory: Reservation,
}

/// The tiles for a board whose every position takes `bytes`.
fn design_for(board: &Position, bytes: usize, budget: &Budget) -> Result<Design> {
    let shape = Shape::new(board)?;
    let log_bytes = shape.log_positions + (bytes as f64).log10();
    if log_bytes > (budget.memory_left() as f64).log10() {
        return Err(shape.refusal(log_bytes, "memory", budget.memory_left()));
    }
    Design::new(Recipe { laid: shape.laid, engine: Engine::Blocks, tile_limit: TILE_LIMIT }, budget)
}

impl<V: Valuation> Values<V> {
    pub fn new(design: &Design, earlier: Option<&Self>, budget: &Budget) -> Result<Self> {
        let plan = &design.plan;
        let bytes = plan.ranking.total().saturating_mul(size_of::<V::Value>() as u64);
        let all = Self {
            _memory: budget.reserve(bytes, "a value for every position")?,
            tiles: plan.tiles().iter().map(|_| OnceLock::new()).collect(),
        };
        let values = &all;
        Schedule::new(plan, budget, |_| true).run(
            4 * TILE_LIMIT * size_of::<V::Set>() as u64,
            || {
                let mut workspace = Workspace::new(design.leaf_limit, budget)?;
                Ok(move |tile| {
                    let earlier = earlier.map(|earlier| earlier.tile(tile));
                    let solve =
                        SolveTile { plan, values, earlier, tile, workspace: &mut workspace };
                    let solved = design.path.run(solve)?;
                    values.tiles[tile].get_or_init(|| solved);
                    Ok(())
                })
            },
        )?;
        Ok(all)
    }

    fn tile(&self, tile: usize) -> &[V::Value] {
        self.tiles[tile].get().expect("a tile is read only once it is finished")
    }

    pub fn of(&self, design: &Design, position: &Position) -> Result<V::Value> {
        let rank = design.plan.ranking.rank(&Fitted::new(&design.recipe.laid, position)?.lengths);
        let tile = design.plan.tile_of(rank);
        Ok(self.tile(tile)[(rank - design.plan.tiles()[tile].start) as usize])
    }
}
