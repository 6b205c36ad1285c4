//! Running a check on many games, and cutting down one that fails it.

use crate::verify::mismatch;
use posetgames_chomp::labeled::LabeledChomp;
use posetgames_game_core::{Error, Result};
use posetgames_geography::{Geography, Link, NodeKayles, Start, Vertex};
use posetgames_poset_core::Poset;
use posetgames_reductions::qbf::Formula;
use posetgames_reductions::{Instance, Kind};
use rayon::prelude::*;

/// What `check` says of each game. If one fails, it is shrunk and saved under `name`.
pub fn check_all<T: Send>(
    name: &str,
    games: &[Instance],
    check: impl Fn(&Instance) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let results: Vec<_> = games.par_iter().map(&check).collect();
    let report = |game: &Instance, error| {
        let (game, error) = shrink(game.clone(), error, &check);
        let extension = match game.kind() {
            Kind::Qbf => "qdimacs",
            Kind::Chomp | Kind::LabeledChomp => "txt",
            _ => "dot",
        };
        let mut file = Vec::new();
        let what = format!("{error}, for a {} game of {}", game.kind(), game.size());
        game.write(&mut file)
            .err()
            .unwrap_or_else(|| mismatch(&what, &format!("{name}.{extension}"), &file))
    };
    games
        .iter()
        .zip(results)
        .map(|(game, result)| result.map_err(|error| report(game, error)))
        .collect()
}

/// Removes one piece or link at a time for as long as the check still fails.
fn shrink<T>(
    mut game: Instance,
    mut error: Error,
    check: impl Fn(&Instance) -> Result<T>,
) -> (Instance, Error) {
    loop {
        let (pieces, links) = match &game {
            Instance::Qbf(formula) => (formula.prefix().len(), formula.clauses().len()),
            _ => (game.size().pieces() as usize, game.size().total() as usize),
        };
        let fewer_pieces = (0..pieces).map(|gone| part(&game, |piece| piece != gone, |_| true));
        let fewer_links = (0..links).map(|gone| part(&game, |_| true, |link| link != gone));
        let mut smaller = fewer_pieces.chain(fewer_links).flatten();
        let failing = smaller.find_map(|smaller| {
            let failure = (smaller.size() != game.size()).then(|| check(&smaller).err())??;
            Some((smaller, failure))
        });
        match failing {
            Some(found) => (game, error) = found,
            None => return (game, error),
        }
    }
}

/// The game on the pieces and links, by number, that are kept. A formula's links are its clauses.
pub fn part(
    game: &Instance,
    keeps_piece: impl Fn(usize) -> bool,
    keeps_link: impl Fn(usize) -> bool,
) -> Option<Instance> {
    fn kept<T>(items: impl IntoIterator<Item = T>, keeps: impl Fn(usize) -> bool) -> Vec<T> {
        items.into_iter().enumerate().filter(|(i, _)| keeps(*i)).map(|(_, item)| item).collect()
    }
    let pieces = kept(0..game.size().pieces() as usize, &keeps_piece);
    let number = |old: usize| pieces.binary_search(&old).ok();
    let renumber = |(u, v): (usize, usize)| Some((number(u)?, number(v)?));
    Some(match game {
        Instance::Poset(poset) => {
            let covers = kept(poset.covers().map(|(x, y)| (x.index(), y.index())), keeps_link);
            let names = kept(poset.elements().map(|x| poset.name(x)), keeps_piece);
            Poset::named(names, covers.into_iter().filter_map(renumber)).ok()?.into()
        }
        Instance::Chomp(bar) => {
            bar.after(bar.bites().enumerate().find(|(i, _)| !keeps_piece(*i))?.1).ok()?.into()
        }
        Instance::LabeledChomp(board) => {
            LabeledChomp::new(kept(board.labels(), keeps_piece)).ok()?.into()
        }
        Instance::Kayles(graph) => {
            let edges = kept(graph.edges().map(|(u, v)| (u.0, v.0)), keeps_link);
            NodeKayles::new(
                kept(graph.names(), keeps_piece),
                edges.into_iter().filter_map(renumber),
            )
            .ok()?
            .into()
        }
        Instance::Geography(graph) => {
            let links = kept(graph.links(), keeps_link).into_iter().filter_map(|link| {
                let (from, to) = renumber((link.ends().0.0, link.ends().1.0))?;
                Some(if link.is_directed() { Link::arc(from, to) } else { Link::edge(from, to) })
            });
            let start = match graph.convention() {
                Start::Token(v) => Start::Token(Vertex(number(v.0)?)),
                Start::FirstMove(v) => Start::FirstMove(Vertex(number(v.0)?)),
                other => other,
            };
            Geography::new(kept(graph.names(), keeps_piece), links, graph.variant(), start)
                .ok()?
                .into()
        }
        Instance::Qbf(formula) => {
            let prefix = kept(formula.prefix().iter().copied(), keeps_piece);
            let clauses = kept(formula.clauses(), keeps_link).into_iter().map(|clause| {
                let clause = clause.filter(|l| prefix.iter().any(|bound| bound.1 == l.variable()));
                clause.map(i32::from).collect()
            });
            let clauses: Vec<Vec<i32>> = clauses.collect();
            Formula::new(prefix, clauses).ok()?.into()
        }
        _ => return None,
    })
}
