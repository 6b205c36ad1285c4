//! Section 4.2 of Gurvich and Vyalyi, in both directions: a token in place of a modulus.
//!
//! ```text
//!  x1  x2 | z0 z1 ... z(K-1)      one z holds a token: the one numbered (x1 + x2) mod K
//! ```
//!
//! A move of residue j takes the token from z(j), so it is legal only there, and puts it down at the
//! residue that it leads to.

use crate::SubtractionGame;
use crate::game::Builder;
use posetgames_game_core::{Budget, Error, Result};

const PLANE: usize = 2;

fn residue_after(residue: usize, taken: u64, modulus: usize) -> usize {
    (residue + modulus - (taken % modulus as u64) as usize) % modulus
}

/// The ordinary game that plays as this two-heap modular game does (Proposition 6).
pub(crate) fn token_game(modular: &SubtractionGame, budget: &Budget) -> Result<SubtractionGame> {
    let modulus = modular.modulus();
    let _memory = budget.reserve(Builder::bytes(modular.move_count(), 4), "the compiled game")?;
    let mut builder = Builder::new(PLANE + modulus, 1)?;
    for residue in 0..modulus {
        for index in modular.set(residue) {
            let next = residue_after(residue, modular.sum(index), modulus);
            if next == residue {
                return Err(Error::input(format!(
                    "the move {} of residue {residue} takes a multiple of the modulus, so it would \
                     not move the token, and would be legal at every residue",
                    crate::vector_text(&modular.vector(index))
                )));
            }
            let plane = modular.terms(index).iter().map(|term| (term.axis, term.amount));
            builder.push(0, plane.chain([(PLANE + residue, 1), (PLANE + next, -1)]))?;
        }
    }
    let game = builder.finish();
    match modular.start_position() {
        Some(&[x1, x2]) => game.with_start(with_token([x1, x2], modulus)),
        _ => Ok(game),
    }
}

/// The position of the token game that stands for this one of the modular game.
pub(crate) fn with_token([x1, x2]: [u64; 2], modulus: usize) -> Vec<u64> {
    let mut position = vec![0; PLANE + modulus];
    position[..PLANE].copy_from_slice(&[x1, x2]);
    position[PLANE + ((x1 + x2) % modulus as u64) as usize] = 1;
    position
}

/// The modular game of which `game` is the token game, if its moves show that it is one.
pub(crate) fn modular_game(
    game: &SubtractionGame,
    budget: &Budget,
) -> Result<Option<SubtractionGame>> {
    let modulus = game.dimension().saturating_sub(PLANE);
    if game.modulus() > 1 || modulus < 2 {
        return Ok(None);
    }
    let _memory = budget.reserve(Builder::bytes(game.move_count(), 2), "the modular game")?;
    let mut builder = Builder::new(PLANE, modulus)?;
    for index in 0..game.move_count() {
        let terms = game.terms(index);
        let (plane, tokens) = terms.split_at(terms.partition_point(|term| term.axis < PLANE));
        let (from, to) = match tokens {
            [a, b] if (a.amount, b.amount) == (1, -1) => (a.axis - PLANE, b.axis - PLANE),
            [a, b] if (a.amount, b.amount) == (-1, 1) => (b.axis - PLANE, a.axis - PLANE),
            _ => return Ok(None),
        };
        if to != residue_after(from, game.sum(index), modulus) {
            return Ok(None);
        }
        builder.push(from, plane.iter().map(|term| (term.axis, term.amount)))?;
    }
    Ok(Some(builder.finish()))
}

/// As [`modular_game`], but only if `position` has its one token in the right place.
pub(super) fn modular_game_at(
    game: &SubtractionGame,
    position: &[u64],
    budget: &Budget,
) -> Result<Option<SubtractionGame>> {
    match *position {
        [x1, x2, _, ..] if position == with_token([x1, x2], position.len() - PLANE) => {
            modular_game(game, budget)
        }
        _ => Ok(None),
    }
}
