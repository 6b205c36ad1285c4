//! `posetgames game`.

mod check;
mod compare;
mod evidence;
mod input;
mod order;
mod play;
mod value;

use crate::context::Context;
use posetgames_game_core::Result;
use posetgames_game_core::container::Stored;
use posetgames_game_order::Certificate;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames game compare '*+*' 0 --universe dicot-misere")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say how G stands to H, and show why
    Compare(compare::Args),
    /// Simplify a game to its canonical form
    Value(value::Args),
    /// Order the values born by a day, or the games in a file
    Order(order::Args),
    /// Play Right against Left's strategy for G >= H
    Play(play::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Compare(args) => compare::run(&args, context),
        Command::Value(args) => value::run(&args, context),
        Command::Order(args) => order::run(&args, context),
        Command::Play(args) => play::run(&args, context),
    }
}

pub const CERTIFICATES: &[super::check::Checker] = &[(Certificate::KIND, check::run)];
