//! An exact solver for Chomp.

pub mod labeled;
mod notation;
mod position;
pub mod theory;

pub use position::{Bite, Column, Position, Row};
