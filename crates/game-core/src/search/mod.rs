//! The search that all impartial games share.
//!
//! It has two layers. A [`Table`] and its [`Worker`]s give any recursion a memory that forgets, all
//! the threads, and a checkpoint. On top of them, [`answer`] searches any game that has [`Rules`].

mod any_game;
mod cache;
mod checkpoint;
mod knowledge;
mod rules;
mod standing;
mod sums;
mod table;
mod worker;

pub use any_game::Search;
pub use checkpoint::Checkpoint;
pub use knowledge::{Knowledge, Question, Value};
pub use rules::{Identity, Rules, Sums};
pub use sums::{answer, recall};
pub use table::Table;
pub use worker::{Flow, Halt, Worker, with_stack};
