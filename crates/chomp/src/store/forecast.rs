//! What a build would take, worked out from its tile graph without solving anything.

use crate::Position;
use crate::engine::design::{Design, Engine, Recipe};
use crate::engine::shape::Shape;
use posetgames_game_core::{Budget, Result};

/// A model of a build, in which a tile costs time and bytes in proportion to its positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// The positions inside the board: the total work.
    pub positions: u64,
    /// The number of tiles.
    pub tiles: usize,
    /// The positions in the longest chain of tiles that each need the one before.
    pub critical_path: u64,
    /// A low estimate of the table's size.
    pub table_bytes: f64,
    /// The bytes that tiles would read from each other if no rank kept a cache.
    pub bytes_read: f64,
}

impl Forecast {
    /// How many times as fast as one core this many are, at least and at most, if none idles while a
    /// tile is ready and reading costs nothing (Graham's bound).
    pub fn speedup(&self, cores: u32) -> (f64, f64) {
        let (work, path, cores) =
            (self.positions as f64, self.critical_path as f64, f64::from(cores));
        (work / (path + (work - path) / cores), cores.min(work / path))
    }
}

/// Walks the tile graph that [`build`](super::build) would use for `board`.
pub fn forecast(board: &Position, budget: &Budget) -> Result<Forecast> {
    let shape = Shape::new(board)?;
    let design = Design::new(Recipe::choose(&shape, budget)?, budget)?;
    let (plan, positions) = (&design.plan, design.plan.ranking.total());
    let (mut critical_path, mut positions_read) = (positions, 0.0);
    if design.recipe.engine == Engine::Blocks {
        budget.begin("Walking the tile graph", plan.tiles().len() as u64);
        let mut paths: Vec<u64> = Vec::with_capacity(plan.tiles().len());
        for tile in 0..plan.tiles().len() {
            let mut sources: Vec<_> = plan.sources(tile).iter().map(|source| source.tile).collect();
            sources.sort_unstable();
            sources.dedup();
            positions_read += sources.iter().map(|&source| plan.size(source) as f64).sum::<f64>();
            paths.push(
                plan.size(tile) + sources.iter().map(|&source| paths[source]).max().unwrap_or(0),
            );
            budget.advance(1)?;
        }
        critical_path = paths.into_iter().max().unwrap_or(0);
    }
    let table_bytes = 10f64.powf(shape.log_table_bytes());
    let bytes_read = positions_read / positions as f64 * table_bytes;
    Ok(Forecast { positions, tiles: plan.tiles().len(), critical_path, table_bytes, bytes_read })
}
