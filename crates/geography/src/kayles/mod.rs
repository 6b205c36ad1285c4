//! Node Kayles.

mod classify;
mod component;
mod families;
mod game;
mod mirror;
mod proof;
mod search;
mod set;
mod shape;
mod small;
mod solver;
mod table;
mod team;

pub use game::{NodeKayles, Remaining};
pub use proof::KaylesCertificate;
pub use solver::KaylesSolver;
