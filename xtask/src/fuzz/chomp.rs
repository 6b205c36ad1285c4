//! Chomp's notation and files.

use super::targets::{assert_reads_back, decoded};
use posetgames_chomp::{Bite, Certificate, Position, Table};
use posetgames_game_core::{Budget, Result, container};

pub const BOARDS: &[&str] = &["8x10", "5,5,3", "path:01001101", "4 3 1"];

pub fn board(bytes: &[u8], budget: &Budget) -> Result<()> {
    let text = decoded(bytes, budget)?;
    if let Ok(bite) = text.parse::<Bite>() {
        assert_reads_back(&bite, str::parse);
    }
    let position: Position = text.parse()?;
    assert_reads_back(&position, str::parse);
    posetgames_chomp::solve(&position, budget).map(drop)
}

pub fn certificates() -> Result<Vec<Vec<u8>>> {
    let certificate = |board: &str| {
        let position = board.parse()?;
        let table = Table::build(&position, &Budget::unlimited())?;
        container::seal(&Certificate::new(&position, &table)?)
    };
    ["3x4", "3,1,1", "4,2,2"].into_iter().map(certificate).collect()
}

/// A certificate that passes proves what is true.
pub fn certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let certificate: Certificate = container::open(bytes)?;
    let proved = certificate.check(budget)?;
    assert_eq!(
        proved.outcome(),
        posetgames_chomp::solve(certificate.position(), budget)?.outcome()
    );
    Ok(())
}
