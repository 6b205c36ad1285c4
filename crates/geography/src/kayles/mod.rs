//! Node Kayles.

mod game;
mod solver;

pub use game::{NodeKayles, Remaining};
pub use solver::KaylesSolver;
