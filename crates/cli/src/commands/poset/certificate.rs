//! `posetgames check` for the certificates that `poset solve` writes.

use super::{convention_in_words, convention_name, names};
use crate::commands::check::{Args, Proved};
use crate::context::{Context, counted, outcome_in_words, winning_moves_in_words};
use crate::files;
use crate::graph_input::FormatOptions;
use posetgames_game_core::{Error, Result, container};
use posetgames_poset_core::{Certificate, Poset};
use serde_json::json;

pub fn check(bytes: &[u8], args: &Args, context: &Context) -> Result<Proved> {
    let certificate: Certificate = container::open(bytes)?;
    let proof = certificate.check(&context.budget)?;
    if let Some(path) = &args.game {
        let graph = FormatOptions::default().read(context, path)?;
        let turn = |poset: Poset| if certificate.is_flipped() { poset.dual() } else { poset };
        if !Poset::from_edges_as_written(&graph).is_ok_and(|poset| proof.is_about(&turn(poset))) {
            return Err(Error::check_failed(format!(
                "it is for a game other than {}",
                files::name(path)
            )));
        }
    }
    let (poset, moves) = (proof.poset(), names(proof.poset(), proof.winning_moves()));
    let game = format!(
        "a poset of {} and {}{}. {}",
        counted(poset.len(), "element"),
        counted(poset.covers().count(), "cover"),
        if certificate.is_flipped() { ", read with u -> v as u > v" } else { "" },
        convention_in_words(proof.convention()),
    );
    let claim = format!("{} {}", outcome_in_words(proof.outcome()), winning_moves_in_words(&moves));
    let fields = json!({
        "outcome": proof.outcome(),
        "winning_moves": moves,
        "elements": poset.len(),
        "convention": convention_name(proof.convention()),
    });
    Ok(Proved { game, claim, fields })
}
