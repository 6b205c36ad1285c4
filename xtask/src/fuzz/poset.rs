//! Posets from graph files, and their certificates.

use posetgames_game_core::{Budget, Game, Result, container};
use posetgames_graph_formats::{ReadOptions, read};
use posetgames_poset_core::{Certificate, Poset, Solver};

pub const ORDERS: &[&str] = &[
    "a b\nb c\na c\nd c\nd e\n",
    "digraph { 1 -> {2 3} -> 6; 2 -> 4 -> 4; {4 6} -> 12 }",
    "&CG`?",
];

fn read_poset(bytes: &[u8], budget: &Budget) -> Result<Poset> {
    Poset::from_graph(&read(bytes, &ReadOptions::default(), budget)?.graph)
}

pub fn order(bytes: &[u8], budget: &Budget) -> Result<()> {
    let poset = read_poset(bytes, budget)?;
    Solver::new(&poset, budget).winning_moves(&poset.start()).map(drop)
}

pub fn certificates() -> Result<Vec<Vec<u8>>> {
    let budget = Budget::unlimited();
    let certificate = |file: &&str| {
        let poset = read_poset(file.as_bytes(), &budget)?;
        container::seal(&Certificate::record(&mut Solver::new(&poset, &budget))?)
    };
    ORDERS.iter().map(certificate).collect()
}

/// A certificate that passes proves what is true.
pub fn certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let proof = container::open::<Certificate>(bytes)?.check(budget)?;
    let mut solver = Solver::new(proof.poset(), budget).with_convention(proof.convention());
    assert_eq!(proof.outcome(), solver.outcome(&proof.poset().start())?);
    Ok(())
}
