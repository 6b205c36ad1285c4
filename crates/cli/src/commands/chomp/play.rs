//! `posetgames chomp play`.

use crate::context::Context;
use posetgames_game_core::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result<()> {
    Err(Error::input("this command is not built yet"))
}
