//! `cargo xtask fuzz`.

use posetgames_game_core::{Error, Result};

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_options: &Options) -> Result<()> {
    Err(Error::input("this task is not built yet"))
}
