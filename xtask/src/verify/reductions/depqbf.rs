//! DepQBF reads the formulas that we write, and must find what we find.

use super::inputs::{self, Scale};
use super::shrink;
use crate::process::capture;
use crate::verify::{Verifier, ensure};
use posetgames_game_core::{Budget, Error, Game, Result};
use posetgames_reductions::{Instance, Kind, Route, Rule, Solver};
use std::path::Path;
use std::process::Command;

/// Fails unless DepQBF finds `formula` true exactly if the first player wins `game`.
fn agrees(depqbf: &Path, formula: &Instance, game: &Instance) -> Result<()> {
    let mut file = Vec::new();
    formula.write(&mut file)?;
    let output = capture(&mut Command::new(depqbf), &file)?;
    let value = match output.status.code() {
        Some(10) => true,
        Some(20) => false,
        _ => {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::check_failed(format!("depqbf gave no answer: {}", said.trim())));
        }
    };
    let outcome = Solver::new(game, &Budget::unlimited())?.outcome(&game.start())?;
    ensure(value == outcome.is_win(), || format!("depqbf finds {value}, and the game is {outcome}"))
}

pub fn run(verifier: &mut Verifier, scale: Scale) {
    verifier.check_with("reduction depqbf: the formula solver", &["depqbf"], |depqbf, random| {
        let (mut formulas, _) = inputs::all_small(Kind::Qbf, Scale::Small)?;
        for _ in 0..scale.pick([50, 50, 2000]) {
            formulas.push(inputs::random_formula(random)?);
        }
        shrink::check_all("depqbf", &formulas, |formula| agrees(&depqbf, formula, formula))?;
        Ok(format!("the same value on {} formulas", formulas.len()))
    });
    for rule in Rule::ALL.iter().filter(|rule| rule.to() == Kind::Qbf) {
        verifier.check_with(
            &format!("reduction depqbf: {}", rule.name()),
            &["depqbf"],
            |depqbf, random| {
                let route = Route::new([rule])?;
                let (mut games, covered) = inputs::all_small(rule.from(), Scale::Medium)?;
                let small = games.len();
                for _ in 0..scale.pick([10, 10, 100]) {
                    games.push(inputs::random(rule.from(), Scale::Small, random)?);
                }
                shrink::check_all(&format!("depqbf-{}", rule.name()), &games, |game| {
                    agrees(&depqbf, route.apply(game.clone(), &Budget::unlimited())?.target(), game)
                })?;
                Ok(format!(
                    "true exactly if N: all {small} {covered}, {} random",
                    games.len() - small
                ))
            },
        );
    }
}
