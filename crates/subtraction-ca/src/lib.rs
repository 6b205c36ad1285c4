//! Subtraction games, and Turing machines compiled into them.

mod document;
mod game;
mod meter;
mod solve;

pub use game::{SubtractionGame, parse_position, vector_text};
pub use solve::{Method, Periodicity, Solution, Solver};
