//! Node Kayles: the players take turns to delete a vertex of a graph, with its neighbours.
//!
//! [`NodeKayles`] is the rules, [`KaylesSolver`] says who wins, and [`KaylesCertificate`] proves it.
//! In [`ArcKayles`] they delete the two ends of an edge instead, and [`ArcKaylesSolver`] solves that.
//!
//! ```
//! use posetgames_game_core::{Budget, Game, Nimber};
//! use posetgames_kayles::{KaylesSolver, NodeKayles};
//!
//! let (board, budget) = (NodeKayles::queens(5)?, Budget::unlimited());
//! assert_eq!(KaylesSolver::new(&board, &budget).grundy(&board.start())?, Nimber(3));
//! # Ok::<(), posetgames_game_core::Error>(())
//! ```

mod arc;
mod board;
mod colouring;
mod component;
mod convert;
mod crowd;
mod engine;
mod families;
mod game;
mod home;
mod interface;
mod mirror;
mod ordering;
mod pack;
mod piece;
mod proof;
mod ranking;
mod rules;
mod set;
mod shape;
mod small;
mod solver;

pub use arc::{ArcKayles, ArcKaylesSolver};
pub use engine::SharedTable;
pub use game::{NodeKayles, Remaining};
pub use piece::{Piece, Surface};
pub use posetgames_graph::Vertex;
pub use proof::KaylesCertificate;
pub use small::{small_arc_kayles, small_node_kayles};
pub use solver::KaylesSolver;

#[cfg(test)]
mod tests;
