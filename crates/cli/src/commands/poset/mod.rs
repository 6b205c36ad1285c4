//! `posetgames poset`.

mod census;
mod certificate;
mod draw;
mod explain;
mod info;
mod input;
mod make;
mod play;
mod solve;

use crate::context::Context;
use posetgames_game_core::Result;
use posetgames_game_core::container::Stored;
use posetgames_poset_core::{Certificate, Convention, Element, Poset};

pub const CERTIFICATES: &[super::check::Checker] = &[(Certificate::KIND, certificate::check)];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset make divisors 360 | posetgames poset solve -")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins, and list every winning move
    Solve(solve::Args),
    /// Count the posets of a stream by Grundy value
    Census(census::Args),
    /// Write a poset of a well-known family
    Make(make::Args),
    /// Draw the Hasse diagram, with the winning moves marked
    Draw(draw::Args),
    /// Play against the solver
    Play(play::Args),
    /// Give the height, the width and the number of down-sets
    Info(info::Args),
    /// Name the rule that settles a tree, a forest or a sum
    Explain(explain::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Census(args) => census::run(&args, context),
        Command::Make(args) => make::run(&args, context),
        Command::Draw(args) => draw::run(&args, context),
        Command::Play(args) => play::run(&args, context),
        Command::Info(args) => info::run(&args, context),
        Command::Explain(args) => explain::run(&args, context),
    }
}

#[derive(clap::Args)]
pub struct ConventionOption {
    /// The player who moves last loses
    #[arg(long)]
    misere: bool,
}

impl ConventionOption {
    pub fn get(&self) -> Convention {
        if self.misere { Convention::Misere } else { Convention::Normal }
    }
}

/// The convention, as JSON names it.
pub fn convention_name(convention: Convention) -> &'static str {
    match convention {
        Convention::Normal => "normal",
        Convention::Misere => "misere",
    }
}

pub fn convention_in_words(convention: Convention) -> &'static str {
    match convention {
        Convention::Normal => "Normal play: the last to move wins.",
        Convention::Misere => "Misère play: the last to move loses.",
    }
}

fn names(poset: &Poset, elements: &[Element]) -> Vec<String> {
    elements.iter().map(|&x| poset.name(x).into()).collect()
}
