//! Games played on a graph.
//!
//! | Rules | Solver | Proof |
//! |---|---|---|
//! | [`Geography`], on vertices or edges | [`GeographySolver`] | [`GeographyCertificate`] |
//! | [`WordChain`], Geography with words | [`WordSolver`] | [`WordCertificate`] |
//! | [`NodeKayles`] | [`KaylesSolver`] | [`KaylesCertificate`] |
//!
//! Each set of rules is a [`Game`](posetgames_game_core::Game), so
//! [`Exhaustive`](posetgames_game_core::Exhaustive) is the slow twin of every solver here.
//!
//! ```
//! use posetgames_game_core::{Budget, Game, Nimber};
//! use posetgames_geography::{KaylesSolver, NodeKayles};
//!
//! let (board, budget) = (NodeKayles::queens(5)?, Budget::unlimited());
//! assert_eq!(KaylesSolver::new(&board, &budget).grundy(&board.start())?, Nimber(3));
//! # Ok::<(), posetgames_game_core::Error>(())
//! ```

mod convert;
mod geography;
mod kayles;
mod vertex;
mod words;

pub use convert::Direction;
pub use geography::{
    Geography, GeographyCertificate, GeographySolver, Link, Start, Step, Trail, Variant,
};
pub use kayles::{KaylesCertificate, KaylesSolver, NodeKayles, Remaining};
pub use vertex::Vertex;
pub use words::{Accents, Word, WordCertificate, WordChain, WordSolver, parse_word_list};

#[cfg(test)]
mod tests;
