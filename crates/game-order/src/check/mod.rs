//! Certificates of a comparison, and their checker.
//!
//! The checker knows the forms, the universe's rules and the rules of the Left Provisional Game. It
//! shares no search with [`Comparer`](crate::Comparer): every outcome it needs comes from [`Minimax`].

mod certificate;
mod minimax;

pub use certificate::Certificate;
pub use minimax::Minimax;

use crate::Player::{self, Right};
use crate::universe::{require_members, tests_for, worst_for};
use crate::{Distinction, Form, Forms, Outcomes, Position, ProvisionalGame, Relation, Universe};
use certificate::Claim;
use posetgames_game_core::{Budget, Error, ErrorKind, Result, Strategy};

/// What settles whether one game is at least another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It is: Left has a strategy, which answers this many moves.
    Strategy(usize),
    /// It is not.
    Distinction(Distinction),
}

/// What a [`Certificate`] that passed its check proves.
#[non_exhaustive]
pub struct Proof {
    /// Where the games were compared.
    pub universe: &'static dyn Universe,
    /// The store that holds them.
    pub forms: Forms,
    /// G and H.
    pub games: [Form; 2],
    /// How G stands to H.
    pub relation: Relation,
    /// The evidence on G ≥ H, and on H ≥ G.
    pub evidence: [Evidence; 2],
}

impl Certificate {
    /// Checks the certificate, in the one of `universes` that it names.
    pub fn check(&self, universes: &[&'static dyn Universe], budget: &Budget) -> Result<Proof> {
        let named = universes.iter().find(|universe| universe.name() == self.universe);
        let &universe = named.ok_or_else(|| {
            Error::input(format!("this program has no universe called {:?}", self.universe))
        })?;
        let mut forms = Forms::new(budget)?;
        let loaded = self.load(&mut forms)?;
        require_members(universe, &forms, &forms.followers(&loaded)).map_err(|error| {
            if error.kind() == ErrorKind::Input {
                Error::check_failed(error.message())
            } else {
                error
            }
        })?;
        let form = |index| certificate::look_up(&loaded, index);
        let [g, h] = [form(self.games[0])?, form(self.games[1])?];
        let minimax = Minimax::new(universe.convention(), budget)?;
        let mut checker = Checker { universe, forms, minimax };
        let mut check = |claim: &Claim, games| match claim {
            Claim::Strategy(strategy) => checker.strategy(games, strategy),
            Claim::Distinction(x) => checker.distinction(games, form(*x)?),
        };
        let evidence = [check(&self.claims[0], [g, h])?, check(&self.claims[1], [h, g])?];
        let [at_least, at_most] = evidence.map(|found| matches!(found, Evidence::Strategy(_)));
        let relation = Relation::new(at_least, at_most);
        Ok(Proof { universe, forms: checker.forms, games: [g, h], relation, evidence })
    }
}

struct Checker {
    universe: &'static dyn Universe,
    forms: Forms,
    minimax: Minimax,
}

impl Checker {
    fn distinction(&mut self, [g, h]: [Form; 2], x: Form) -> Result<Evidence> {
        let outcomes =
            [self.minimax.outcomes(&self.forms, g, x)?, self.minimax.outcomes(&self.forms, h, x)?];
        let found = Distinction::new(x, outcomes).map(Evidence::Distinction);
        found.ok_or_else(|| Error::check_failed("the distinguishing game does not distinguish"))
    }

    fn strategy(&mut self, [g, h]: [Form; 2], strategy: &Strategy) -> Result<Evidence> {
        let followers = self.forms.followers(&[g, h]).into_iter();
        let strong = followers.map(|form| Ok((form, self.strong_outcomes(form)?)));
        let strong = strong.collect::<Result<_>>()?;
        let start = Position::new(g, h, Right);
        let game = ProvisionalGame::with_strong_outcomes(&self.forms, start, strong)?;
        if !game.meets_proviso(start) {
            Err(Error::check_failed("the two games do not meet the Proviso"))
        } else if !strategy.check(&game, self.forms.budget())?.is_empty() {
            Err(Error::check_failed("the strategy leaves a first move of Right's unanswered"))
        } else {
            Ok(Evidence::Strategy(strategy.size()))
        }
    }

    /// Plays out every test, even where the universe offers a theorem instead.
    fn strong_outcomes(&mut self, form: Form) -> Result<Outcomes> {
        Outcomes::from_fn(|first: Player| {
            let tests = tests_for(self.universe, &mut self.forms, form, first)?.into_iter();
            let results = tests
                .map(|test| Ok(self.minimax.outcomes(&self.forms, form, test)?.starting(first)));
            Ok(worst_for(first, results.collect::<Result<_>>()?))
        })
    }
}
