//! A stored proof of who wins a poset game, and by which moves.

use crate::{Convention, DownSet, Element, Poset, Solver};
use posetgames_game_core::container::Stored;
use posetgames_game_core::{Budget, Error, Misere, Outcome, Result, Strategy};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A poset and a winning strategy for it. Checking uses the rules of the game and no solver.
///
/// ```
/// # use posetgames_game_core::{Budget, Outcome, container};
/// # use posetgames_poset_core::{Certificate, Poset, Solver};
/// let (poset, budget) = (Poset::new(3, [(0, 1)])?, Budget::unlimited());
/// let bytes = container::seal(&Certificate::record(&mut Solver::new(&poset, &budget))?)?;
/// let proof = container::open::<Certificate>(&bytes)?.check(&budget)?;
/// assert!(proof.is_about(&poset));
/// assert_eq!(proof.outcome(), Outcome::Next);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    names: Vec<String>,
    covers: Vec<(u32, u32)>,
    convention: Convention,
    flipped: bool,
    strategy: Strategy,
}

impl Stored for Certificate {
    const KIND: &'static str = "poset-certificate";
    const VERSION: u16 = 1;
}

impl Certificate {
    /// Writes down how `solver` answers every line of play from the start of its poset.
    pub fn record(solver: &mut Solver) -> Result<Self> {
        let (poset, convention, budget) = solver.setting();
        let strategy = match convention {
            Convention::Normal => {
                Strategy::record(poset, budget, |position| solver.winning_move(position))
            }
            Convention::Misere => Strategy::record(
                &Misere(poset),
                budget,
                |position: &Option<DownSet>| match position {
                    None => Ok(None),
                    Some(position) if position.is_empty() => Ok(Some(None)),
                    Some(position) => Ok(solver.winning_move(position)?.map(Some)),
                },
            ),
        }?;
        let names = poset.elements().map(|x| poset.name(x).into()).collect();
        let covers = poset.pairs().map(|(x, y)| (x as u32, y as u32)).collect();
        Ok(Self { names, covers, convention, flipped: false, strategy })
    }

    /// Notes whether the poset came from a file whose arcs point down.
    #[must_use]
    pub fn with_flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// What [`Certificate::with_flipped`] noted. The proof does not depend on it.
    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    /// Plays every move against the strategy, and says what that proves.
    pub fn check(&self, budget: &Budget) -> Result<Proof> {
        let covers = self.covers.iter().map(|&(x, y)| (x as usize, y as usize));
        let poset = Poset::named(&self.names, covers).map_err(|error| {
            Error::check_failed(format!("it holds no poset: {}", error.message()))
        })?;
        let moves = match self.convention {
            Convention::Normal => {
                self.strategy.check(&poset, budget)?.into_iter().map(Some).collect()
            }
            Convention::Misere => self.strategy.check(&Misere(&poset), budget)?,
        };
        let outcome = Outcome::from_win(!moves.is_empty());
        let winning_moves = moves.into_iter().flatten().collect();
        Ok(Proof { poset, convention: self.convention, outcome, winning_moves })
    }
}

/// What a [`Certificate`] has been found to prove.
#[derive(Clone, Debug)]
pub struct Proof {
    poset: Poset,
    convention: Convention,
    outcome: Outcome,
    winning_moves: Vec<Element>,
}

impl Proof {
    /// The poset that is played on.
    pub fn poset(&self) -> &Poset {
        &self.poset
    }

    /// The convention that it is played under.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Exactly the first moves that win.
    pub fn winning_moves(&self) -> &[Element] {
        &self.winning_moves
    }

    /// Whether `other` has the same names and the same order on them, however it is numbered.
    pub fn is_about(&self, other: &Poset) -> bool {
        let own: FxHashMap<_, _> = self.poset.elements().map(|x| (self.poset.name(x), x)).collect();
        let same: Option<Vec<_>> = other.elements().map(|x| own.get(&other.name(x))).collect();
        let Some(same) = same.filter(|same| same.len() == own.len()) else { return false };
        let mut covers: Vec<_> = other.pairs().map(|(x, y)| (*same[x], *same[y])).collect();
        covers.sort_unstable();
        self.poset.covers().eq(covers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families;
    use posetgames_game_core::{ErrorKind, Exhaustive, Game, container};

    #[test]
    fn a_strategy_under_a_good_checksum_proves_only_what_is_true() {
        let budget = Budget::unlimited();
        let poset = |seed| families::random(7, 0.3, seed, &budget).unwrap();
        let mut refused = 0;
        for seed in 0..200 {
            let (right, other) = (poset(seed), poset(seed + 1));
            let record = |poset| Certificate::record(&mut Solver::new(poset, &budget)).unwrap();
            let forged = Certificate { strategy: record(&other).strategy, ..record(&right) };
            let forged: Certificate = container::open(&container::seal(&forged).unwrap()).unwrap();
            let truth = Exhaustive::new(&right, &budget).winning_moves(&right.start()).unwrap();
            assert_eq!(record(&right).check(&budget).unwrap().winning_moves(), truth);
            match forged.check(&budget) {
                Ok(proof) => assert_eq!(proof.winning_moves(), truth),
                Err(error) => refused += usize::from(error.kind() == ErrorKind::CheckFailed),
            }
        }
        assert!(refused > 190);
    }

    #[test]
    fn a_certificate_that_holds_no_poset_fails() {
        let (poset, budget) = (Poset::new(2, []).unwrap(), Budget::unlimited());
        let good = Certificate::record(&mut Solver::new(&poset, &budget)).unwrap();
        for covers in [vec![(0, 1), (1, 0)], vec![(0, 9)]] {
            let error = Certificate { covers, ..good.clone() }.check(&budget).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::CheckFailed);
        }
    }
}
