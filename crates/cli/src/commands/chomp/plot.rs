//! `posetgames chomp plot`.

use crate::context::Context;
use posetgames_game_core::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result<()> {
    Err(Error::input("this command is not built yet"))
}

/// The table of winning bites as SVG.
pub fn bites_svg(
    _boards: &[(posetgames_chomp::Position, posetgames_chomp::Solution)],
) -> Result<String> {
    Err(Error::input("this picture is not built yet"))
}
