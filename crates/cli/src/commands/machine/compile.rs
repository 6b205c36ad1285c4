//! `posetgames machine compile`.

use super::input::{ProgramArgs, StageName, describe};
use crate::commands::subtraction::input::write_text;
use crate::context::Context;
use posetgames_game_core::Result;
use posetgames_subtraction_ca::Stage;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames machine compile 1RB1LB_1LA1RZ --to subtraction -o beaver.game"
)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// The stage to write
    #[arg(long, value_enum, value_name = "STAGE", default_value = "subtraction")]
    to: StageName,
    /// Start a game at the position for the binary automaton's step T [default: 1]
    #[arg(long, value_name = "T")]
    steps: Option<u64>,
    /// Start a game at the position for the binary automaton's cell U [default: 0]
    #[arg(long, value_name = "U", allow_negative_numbers = true)]
    cell: Option<i64>,
    /// Write the stage here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut program = args.program.read(Some(args.to), context)?;
    if program.stage() >= Stage::Modular || args.steps.is_some() || args.cell.is_some() {
        program = program.with_start(args.steps.unwrap_or(1), args.cell.unwrap_or(0))?;
    }
    write_text(context, args.output.as_deref(), &program, describe(&program))
}
