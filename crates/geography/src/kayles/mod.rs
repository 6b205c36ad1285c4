//! Node Kayles.

mod classify;
mod families;
mod game;
mod mirror;
mod search;
mod set;
mod shape;
mod small;
mod solver;
mod table;
mod team;

pub use game::{NodeKayles, Remaining};
pub use solver::KaylesSolver;
