//! One row of the table: a route, audited on all small inputs and on random larger ones.

use super::inputs::{self, Scale};
use super::shrink;
use crate::verify::ensure;
use posetgames_game_core::{Budget, ErrorKind, Result};
use posetgames_reductions::audit::{self, Opponents, Plays};
use posetgames_reductions::{Instance, Kind, Route, Size};

/// Up to this many elements, vertices or variables, every play of a source is visited.
const EVERY_PLAY_UP_TO: u64 = 6;

/// What became of one input.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The target was solved, and moves were carried back after this many plays.
    Solved {
        plays: u64,
    },
    /// The target is too large to solve, so it was only played.
    Played,
    TooLargeToBuild,
    /// The rule does not apply, as an inscription does not to a poset of dimension 3.
    Refused,
}

/// The largest target of each kind that is solved, and the largest in which every reply is tried
/// against the strategy carried forward.
fn reach(target: Size) -> (u64, u64) {
    match target.kind() {
        Kind::Poset => (300, 20),
        Kind::Geography => (80, 80),
        Kind::Kayles => (64, 32),
        Kind::Qbf => (240, 20),
        _ => (30, 12),
    }
}

fn audit_one(route: &Route, source: &Instance, seed: u64) -> Result<Fate> {
    let budget = Budget::unlimited();
    let reduction = match route.apply(source.clone(), &budget) {
        Ok(reduction) => reduction,
        Err(error) if error.kind() == ErrorKind::Exhausted => return Ok(Fate::TooLargeToBuild),
        Err(_) if route.rules().iter().any(|rule| rule.to() == Kind::LabeledChomp) => {
            return Ok(Fate::Refused);
        }
        Err(error) => return Err(error),
    };
    audit::sizes(&reduction)?;
    let target = reduction.target().size();
    let (solved_up_to, every_reply_up_to) = reach(target);
    let opponents = match target.pieces() <= every_reply_up_to {
        true => Opponents::Every,
        false => Opponents::Seeded { seed, games: if target.pieces() < 1000 { 5 } else { 2 } },
    };
    audit::carried_forward(&reduction, opponents, &budget)?;
    if target.pieces() > solved_up_to {
        return Ok(Fate::Played);
    }
    let plays =
        if source.size().pieces() <= EVERY_PLAY_UP_TO { Plays::Every } else { Plays::Strategy };
    Ok(Fate::Solved { plays: audit::carried_back(&reduction, plays, &budget)? })
}

pub fn check(route: Route, scale: Scale, random: &mut fastrand::Rng) -> Result<String> {
    let route = route.with_limit(scale.pick([1_000_000, 5_000_000, Route::DEFAULT_LIMIT]));
    let (mut sources, covered) = inputs::all_small(route.from(), scale)?;
    let small = sources.len();
    for _ in 0..inputs::random_count(route.from(), scale) {
        sources.push(inputs::random(route.from(), scale, random)?);
    }
    let names: Vec<_> = route.rules().iter().map(|rule| rule.name()).collect();
    let seed = random.u64(..);
    let fates = shrink::check_all(&names.join("-then-"), &sources, |source| {
        audit_one(&route, source, seed)
    })?;

    let plays = fates.iter().filter_map(|&fate| match fate {
        Fate::Solved { plays } => Some(plays),
        _ => None,
    });
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count();
    let (solved, plays) = (plays.clone().count(), plays.sum::<u64>());
    ensure(names.len() > 1 || solved > 0, || "no target was small enough to solve".to_owned())?;
    let parts = [
        (solved, format!("solved and played both ways ({plays} plays carried back)")),
        (
            count(Fate::Played),
            "too large to solve: played forward against seeded opponents".to_owned(),
        ),
        (count(Fate::TooLargeToBuild), "too large to build".to_owned()),
        (count(Fate::Refused), "refused as not inscribable".to_owned()),
    ];
    let parts: Vec<_> =
        parts.iter().filter(|part| part.0 > 0).map(|(n, what)| format!("{n} {what}")).collect();
    Ok(format!("all {small} {covered}, {} random: {}", sources.len() - small, parts.join("; ")))
}
