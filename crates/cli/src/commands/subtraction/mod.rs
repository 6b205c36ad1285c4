//! `posetgames subtraction`.

mod count;
pub(super) mod input;
mod make;
mod period;
mod plot;
mod solve;

use crate::context::Context;
use posetgames_game_core::Result;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames subtraction solve --moves 2,5,7 --at 100")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins a position, and name every winning move
    Solve(solve::Args),
    /// Count the P-positions in a box
    Count(count::Args),
    /// Prove the period and preperiod of a one-heap game
    Period(period::Args),
    /// Draw a game, or a slice of one, as PNG
    Plot(plot::Args),
    /// Write the game file for a ready-made rule
    Make(make::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(args, context),
        Command::Count(args) => count::run(args, context),
        Command::Period(args) => period::run(args, context),
        Command::Plot(args) => plot::run(args, context),
        Command::Make(args) => make::run(args, context),
    }
}
