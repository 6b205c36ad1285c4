//! The `posetgames` program: the only crate that prints, reads the environment or exits.

mod commands;
mod context;
mod files;
mod graph_input;
mod limits;
mod picture;
mod play;
mod terminal;

use clap::Parser;
use context::{CommonOptions, Context};
use std::process::ExitCode;

/// An exact solver for combinatorial games: who wins, and every winning move.
#[derive(Parser)]
#[command(name = "posetgames", version, after_help = "Example:\n  posetgames chomp solve 8x10")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    options: CommonOptions,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = Context::start(&cli.options).and_then(|context| cli.command.run(&context));
    ExitCode::from(result.map_or_else(|error| terminal::report(&error), |()| 0))
}
