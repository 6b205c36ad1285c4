//! `posetgames chomp`.

mod board;
mod census;
mod explain;
mod formula;
mod play;
mod plot;
mod solve;
mod store;
mod table;

use crate::context::Context;
use posetgames_game_core::Result;

pub use solve::CERTIFICATES;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp solve 8x10")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins a position, and name every winning bite
    Solve(solve::Args),
    /// Count the positions and the P-positions inside a board
    Count(census::CountArgs),
    /// Give the winning bites of every rectangle inside a board
    Table(table::Args),
    /// List the P-positions inside a board as CSV
    List(census::ListArgs),
    /// Write a board's table to a folder, or resume or repair the one there
    Build(store::BuildArgs),
    /// Check a stored table against its checksums and the rule of the game
    Verify(store::VerifyArgs),
    /// Model the work, size and parallelism of a build without running it
    Forecast(store::ForecastArgs),
    /// Play against the solver
    Play(play::Args),
    /// Say why a bite wins
    Explain(explain::Args),
    /// Print the logic of a board, or check a recorded game against it
    Formula(formula::Args),
    /// Draw winning bites, Grundy values or three-row P-positions
    Plot(plot::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(args, context),
        Command::Count(args) => census::count(args, context),
        Command::Table(args) => table::run(args, context),
        Command::List(args) => census::list(args, context),
        Command::Build(args) => store::build(args, context),
        Command::Verify(args) => store::verify(args, context),
        Command::Forecast(args) => store::forecast(args, context),
        Command::Play(args) => play::run(args, context),
        Command::Explain(args) => explain::run(args, context),
        Command::Formula(args) => formula::run(args, context),
        Command::Plot(args) => plot::run(args, context),
    }
}
