//! `cargo xtask ci`: every check that a change must pass.

use crate::process::{cargo, run_aloud};
use posetgames_game_core::Result;

pub fn run() -> Result<()> {
    run_aloud(&mut cargo("fmt --all --check"))?;
    run_aloud(&mut cargo("test --workspace"))?;
    run_aloud(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
    run_aloud(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
