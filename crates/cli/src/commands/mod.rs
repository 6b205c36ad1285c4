//! The command tree: one module for each command.

mod check;
mod chomp;
mod game;
mod geography;
mod kayles;
mod labeled_chomp;
mod machine;
mod manual;
mod nim;
mod poset;
mod qbf;
mod reduce;
mod subtraction;

use crate::context::Context;
use posetgames_game_core::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Chomp: bite a chocolate bar, and avoid the poisoned corner
    Chomp(chomp::Args),
    /// Poset games: take an element and all above it
    Poset(poset::Args),
    /// Chomp in which only labelled squares can be bitten
    LabeledChomp(labeled_chomp::Args),
    /// Nim, in normal and misère play
    Nim(nim::Args),
    /// Generalized Geography, on vertices, edges or words
    Geography(geography::Args),
    /// Node Kayles: take a vertex and its neighbours
    Kayles(kayles::Args),
    /// Quantified Boolean formulas, played as a game
    Qbf(qbf::Args),
    /// Translate one game into another with the same winner
    Reduce(reduce::Args),
    /// Subtraction games in any dimension
    Subtraction(subtraction::Args),
    /// Turing machines, run directly or compiled into a subtraction game
    Machine(machine::Args),
    /// Compare and simplify games in normal, misère and scoring play
    Game(game::Args),
    /// Check a certificate, and print what it proves
    Check(check::Args),
    /// Print a shell's completion script
    Completions(manual::CompletionsArgs),
    /// Write the manual pages
    Man(manual::ManArgs),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Chomp(args) => chomp::run(args, context),
            Self::Poset(args) => poset::run(args, context),
            Self::LabeledChomp(args) => labeled_chomp::run(args, context),
            Self::Nim(args) => nim::run(args, context),
            Self::Geography(args) => geography::run(args, context),
            Self::Kayles(args) => kayles::run(args, context),
            Self::Qbf(args) => qbf::run(args, context),
            Self::Reduce(args) => reduce::run(args, context),
            Self::Subtraction(args) => subtraction::run(args, context),
            Self::Machine(args) => machine::run(args, context),
            Self::Game(args) => game::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Completions(args) => manual::completions(args, context),
            Self::Man(args) => manual::man(args, context),
        }
    }
}
