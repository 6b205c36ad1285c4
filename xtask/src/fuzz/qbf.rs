//! QDIMACS.

use super::targets::assert_same;
use posetgames_game_core::{Budget, Result};
use posetgames_reductions::qbf::{Formula, Solver};

pub const FORMULAS: &[&str] = &[
    "c remark\np cnf 3 3\ne 1 0\na 2 0\ne 3 0\n1 2 0\n-2 3 0\n-1\n-3 2 0\n",
    "p cnf 2 2\na 1 0\n1 -2 0\n-1 2 0\n",
    "p cnf 0 0\n",
];

/// A formula that is written out keeps its value.
pub fn formula(bytes: &[u8], budget: &Budget) -> Result<()> {
    let value = |formula: &Formula| Ok(Solver::new(formula, budget)?.solve()?.value());
    let (formula, _notes) = Formula::read_qdimacs(bytes, budget)?;
    let mut file = Vec::new();
    formula.write_qdimacs(&mut file)?;
    let original = value(&formula)?;
    assert_same(Formula::read_qdimacs(&file, budget).and_then(|(back, _)| value(&back)), &original);
    Ok(())
}
