//! Generalized Geography.

mod components;
mod game;
mod kernel;
mod matching;
mod prune;
mod region;
mod search;
mod solver;
mod tree;

pub use game::{Geography, Link, Start, Step, Trail, Variant};
pub use solver::GeographySolver;
