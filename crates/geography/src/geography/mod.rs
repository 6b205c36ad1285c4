//! Generalized Geography.

mod components;
mod game;
mod kernel;
mod matching;
mod proof;
mod prune;
mod region;
mod search;
mod solver;
mod tree;

pub use game::{Geography, Link, Start, Step, Trail, Variant};
pub use proof::GeographyCertificate;
pub(crate) use proof::Simplified;
pub use solver::GeographySolver;
