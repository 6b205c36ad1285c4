//! `posetgames check` for the certificate of a comparison.

use super::evidence::{DIRECTIONS, Names};
use super::input::Source;
use crate::commands::check::{Args, Proved};
use crate::context::Context;
use crate::files;
use posetgames_game_core::{Error, Result, container};
use posetgames_game_order::{Certificate, Evidence, Proof, UNIVERSES, universe_named};
use serde_json::json;
use std::path::Path;

pub fn run(bytes: &[u8], args: &Args, context: &Context) -> Result<Proved> {
    context.budget.begin("checking positions", 0);
    let mut proof = container::open::<Certificate>(bytes)?.check(UNIVERSES, &context.budget)?;
    if let Some(path) = &args.game {
        require_games(&mut proof, path, context)?;
    }
    let write = |form| proof.forms.write(form, proof.universe.convention());
    let reason = |[g, h]: Names, evidence| match evidence {
        Evidence::Strategy(moves) => Ok(format!(
            "{g} >= {h} holds: Left's strategy answers every move of Right's ({moves} in all)."
        )),
        Evidence::Distinction(found) => write(found.game).map(|x| {
            format!(
                "{g} >= {h} fails: when {} starts, Left does worse in {g} + X. X is {x}",
                found.first
            )
        }),
    };
    let [forwards, backwards] = [0, 1].map(|way| reason(DIRECTIONS[way], proof.evidence[way]));
    let (g, h) = (write(proof.games[0])?, write(proof.games[1])?);
    Ok(Proved {
        game: format!("G is {g} and H is {h}, in {}", proof.universe.title()),
        claim: format!("G {} H\n  {}\n  {}", proof.relation, forwards?, backwards?),
        fields: json!({
            "relation": proof.relation.to_string(),
            "universe": proof.universe.name(),
            "G": g,
            "H": h,
        }),
    })
}

/// The file holds G, H and perhaps the universe, a line each.
fn require_games(proof: &mut Proof, path: &Path, context: &Context) -> Result<()> {
    let (lines, name) = (Source::lines(context, path)?, files::name(path));
    if !(2..=3).contains(&lines.len()) {
        let expected = "expected G, H and perhaps the universe, each on a line of its own";
        return Err(Error::input(expected).in_file(name));
    }
    let differs = |what| Error::check_failed(format!("its {what} is not the one in {name}"));
    if let Some(line) = lines.get(2)
        && line.read(universe_named)?.name() != proof.universe.name()
    {
        return Err(differs("universe"));
    }
    for ((line, game), what) in lines.iter().zip(proof.games).zip(DIRECTIONS[0]) {
        if line.read(|text| proof.forms.read(text, proof.universe.convention()))? != game {
            return Err(differs(what));
        }
    }
    Ok(())
}
