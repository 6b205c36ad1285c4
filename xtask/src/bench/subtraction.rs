//! Benchmarks: subtraction.

pub fn run(_bench: &super::Bench) -> posetgames_game_core::Result<()> {
    Ok(())
}
