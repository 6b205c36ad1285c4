//! The crate's tests, one module for each subject.

mod dot;
mod guessing;
mod limits;
mod lists;
mod matrices;
mod nauty;
mod round_trip;
mod saving;
mod structured;
mod support;
