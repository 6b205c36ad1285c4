//! Generalized Geography.

mod game;
mod solver;

pub use game::{Geography, Link, Start, Step, Trail, Variant};
pub use solver::GeographySolver;
