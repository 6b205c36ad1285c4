//! The stored form of a comparison's evidence.

use crate::Player::{self, Right};
use crate::{Comparer, Form, Forms, Number, Position, ProvisionalGame, Side};
use posetgames_game_core::container::Stored;
use posetgames_game_core::{Error, Result, Strategy};
use serde::{Deserialize, Serialize};

/// Proves how G stands to H. For each of G ≥ H and H ≥ G it holds Left's strategy if that is true,
/// and a distinguishing game if it is false.
///
/// ```
/// # use posetgames_game_core::Budget;
/// # use posetgames_game_order::*;
/// let budget = Budget::unlimited();
/// let mut comparer = Comparer::new(universe_named("dead-ending")?, &budget)?;
/// let (g, h) = (comparer.read("1")?, comparer.read("{0|4}")?);
/// let certificate = Certificate::new(&mut comparer, g, h)?;
/// assert_eq!(certificate.check(UNIVERSES, &budget)?.relation, Relation::Greater);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    pub(super) universe: String,
    /// Each form after its options. Loading them in this order keeps the order of options, which a
    /// strategy counts its moves by.
    forms: Vec<[StoredSide; 2]>,
    pub(super) games: [Index; 2],
    pub(super) claims: [Claim; 2],
}

/// A place in the list of forms.
type Index = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StoredSide {
    /// The adorn times 2^62.
    Atom(i128),
    Options(Vec<Index>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Claim {
    Strategy(Strategy),
    Distinction(Index),
}

impl Stored for Certificate {
    const KIND: &'static str = "game-comparison-certificate";
    const VERSION: u16 = 1;
}

impl Certificate {
    /// Compares `g` with `h` and records the evidence.
    pub fn new(comparer: &mut Comparer, g: Form, h: Form) -> Result<Self> {
        let found = [comparer.distinguish(g, h)?, comparer.distinguish(h, g)?];
        let roots = [g, h].into_iter().chain(found.iter().flatten().map(|found| found.game));
        let followers = comparer.forms.followers(&roots.collect::<Vec<_>>());
        let index = |form| followers.partition_point(|&other| other < form) as Index;
        let mut claim = |direction: usize, g, h| match found[direction] {
            Some(found) => Ok(Claim::Distinction(index(found.game))),
            None => {
                let game = ProvisionalGame::new(comparer, Position::new(g, h, Right))?;
                let budget = comparer.forms.budget().clone();
                Strategy::record(&game, &budget, |&position| comparer.winning_move(position))
                    .map(Claim::Strategy)
            }
        };
        let claims = [claim(0, g, h)?, claim(1, h, g)?];
        let store = |side: &Side| match side {
            Side::Atom(adorn) => StoredSide::Atom(adorn.bits()),
            Side::Options(options) => {
                StoredSide::Options(options.iter().map(|&o| index(o)).collect())
            }
        };
        let sides =
            |&form: &Form| Player::BOTH.map(|player| store(comparer.forms.side(form, player)));
        Ok(Self {
            universe: comparer.universe.name().to_owned(),
            forms: followers.iter().map(sides).collect(),
            games: [g, h].map(index),
            claims,
        })
    }

    /// Builds the stored forms in `forms`.
    pub(super) fn load(&self, forms: &mut Forms) -> Result<Vec<Form>> {
        let mut loaded = Vec::new();
        for sides in &self.forms {
            let [left, right] = sides.each_ref().map(|side| match side {
                StoredSide::Atom(bits) => Number::from_bits(*bits)
                    .map(Side::Atom)
                    .map_err(|_| Error::check_failed("a score is out of range")),
                StoredSide::Options(options) => {
                    let options = options.iter().map(|&index| look_up(&loaded, index));
                    options.collect::<Result<_>>().map(Side::Options)
                }
            });
            loaded.push(forms.make(left?, right?)?);
        }
        Ok(loaded)
    }
}

pub(super) fn look_up(loaded: &[Form], index: Index) -> Result<Form> {
    let form = loaded.get(index as usize).copied();
    form.ok_or_else(|| Error::check_failed("a game is used before it is defined"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{UNIVERSES, universe_named};
    use posetgames_game_core::{Budget, ErrorKind};

    fn certificate(universe: &str, g: &str, h: &str) -> Certificate {
        let universe = universe_named(universe).unwrap();
        let mut comparer = Comparer::new(universe, &Budget::unlimited()).unwrap();
        let (g, h) = (comparer.read(g).unwrap(), comparer.read(h).unwrap());
        Certificate::new(&mut comparer, g, h).unwrap()
    }

    #[track_caller]
    fn rejected(mut forged: Certificate, change: impl FnOnce(&mut Certificate), cause: &str) {
        assert!(forged.check(UNIVERSES, &Budget::unlimited()).is_ok());
        change(&mut forged);
        let error = forged.check(UNIVERSES, &Budget::unlimited()).err().expect("a forgery passed");
        assert!(
            error.kind() == ErrorKind::CheckFailed && error.message().contains(cause),
            "{error}"
        );
    }

    #[test]
    fn false_claims_are_rejected() {
        let greater = || certificate("dicot-misere", "{0,*|0}", "*");
        rejected(greater(), |c| c.claims[0] = c.claims[1].clone(), "does not distinguish");
        rejected(greater(), |c| c.claims[1] = c.claims[0].clone(), "Proviso");
        rejected(greater(), |c| c.games[0] = 99, "before it is defined");
        rejected(greater(), |c| c.forms[1][0] = StoredSide::Options(vec![1]), "before it is");
        rejected(greater(), |c| c.forms[0][0] = StoredSide::Atom(i128::MIN), "out of range");
        rejected(greater(), |c| c.forms[0][0] = StoredSide::Atom(1), "has a score");
    }

    #[test]
    fn evidence_does_not_carry_over_to_another_universe() {
        let moved = |name: &'static str| move |c: &mut Certificate| c.universe = name.to_owned();
        rejected(certificate("normal", "^", "0"), moved("dicot-misere"), "Proviso");
        rejected(certificate("dicot-misere", "*+*", "0"), moved("misere"), "Proviso");
        // The games are dicots, but no dicot tells them apart.
        rejected(certificate("misere", "*+*", "0"), moved("dicot-misere"), "not a game of");
    }

    #[test]
    fn a_strategy_for_right_proves_nothing_for_left() {
        let mut comparer = Comparer::new(UNIVERSES[0], &Budget::unlimited()).unwrap();
        let star = comparer.read("*").unwrap();
        let game = ProvisionalGame::new(&mut comparer, Position::new(star, Form::ZERO, Right));
        let solver = |position: &Position| comparer.winning_move(*position);
        let lost = Strategy::record(&game.unwrap(), &Budget::unlimited(), solver).unwrap();
        rejected(
            certificate("normal", "*", "0"),
            |c| c.claims[0] = Claim::Strategy(lost),
            "unanswered",
        );
    }
}
