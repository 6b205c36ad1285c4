//! `posetgames machine`.

mod compile;
pub(super) mod diagram;
mod dovetail;
mod input;
mod run;

use crate::context::Context;
use posetgames_game_core::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames machine run 1RB1LB_1LA1RZ --steps 100 --via subtraction"
)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run a machine, directly or through a later stage, and print its tape
    Run(run::Args),
    /// Write a later stage: an automaton, a circuit or a game
    Compile(compile::Args),
    /// Draw a space-time diagram as PNG
    Diagram(diagram::Args),
    /// Write the machine U that runs a machine on every word at once
    Dovetail(dovetail::Args),
    /// Give the position of U's game that is P exactly when a word is accepted
    Position(dovetail::PositionArgs),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Run(args) => run::run(args, context),
        Command::Compile(args) => compile::run(args, context),
        Command::Diagram(args) => diagram::run(args, context),
        Command::Dovetail(args) => dovetail::run(args, context),
        Command::Position(args) => dovetail::position(args, context),
    }
}
