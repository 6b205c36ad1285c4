//! Two games played on a graph: [`Geography`] and [`NodeKayles`].

mod convert;
mod geography;
mod kayles;
mod vertex;

pub use convert::Direction;
pub use geography::{Geography, GeographySolver, Link, Start, Step, Trail, Variant};
pub use kayles::{KaylesSolver, NodeKayles, Remaining};
pub use vertex::Vertex;

#[cfg(test)]
mod tests;
