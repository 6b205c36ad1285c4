//! `posetgames geography`.

pub(super) mod answer;
pub(super) mod certificate;
mod describe;
pub(super) mod draw;
mod input;
mod play;
mod solve;

pub use certificate::CERTIFICATES;
pub use input::from_graph;

use crate::context::Context;
use posetgames_game_core::Result;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames geography solve map.dot --start Paris")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins, and name every winning move
    Solve(solve::Args),
    /// Draw the graph, with the start and the winning moves marked
    Draw(draw::Args),
    /// Play against the solver
    Play(play::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Draw(args) => draw::run(&args, context),
        Command::Play(args) => play::run(&args, context),
    }
}
