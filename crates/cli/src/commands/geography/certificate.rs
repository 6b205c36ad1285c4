//! What `posetgames check` does with a Geography certificate.

use super::answer::Answer;
use super::describe::{describe, describe_words, step_name, word_names};
use super::input::{direction_of, read_words};
use crate::commands::check::{Args, Checker, Proved};
use crate::context::Context;
use crate::files;
use crate::graph_input::FormatOptions;
use posetgames_game_core::container::{self, Stored};
use posetgames_game_core::{Error, Game, Result};
use posetgames_geography::{
    Direction, Geography, GeographyCertificate, Start, WordCertificate, WordChain,
};
use posetgames_graph_formats::{Graph, Orientation};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;

pub const CERTIFICATES: &[Checker] =
    &[(GeographyCertificate::KIND, check_graph), (WordCertificate::KIND, check_words)];

impl Answer {
    /// This answer as the claim of a certificate about `game`.
    pub fn proved(&self, game: String) -> Proved {
        Proved { game, claim: self.text(" "), fields: self.json(json!({})) }
    }
}

/// Fails unless the certificate is for the `same` game as the file at `path`.
pub fn require_same(same: bool, path: &Path) -> Result<()> {
    let other =
        || format!("it proves a claim about another game than the one in {}", files::name(path));
    if same { Ok(()) } else { Err(Error::check_failed(other())) }
}

fn check_graph(bytes: &[u8], args: &Args, context: &Context) -> Result<Proved> {
    let (game, winning) = container::open::<GeographyCertificate>(bytes)?.check(&context.budget)?;
    if let Some(path) = &args.game {
        let graph = FormatOptions::default().read(context, path)?;
        let same = is_played_on(&game, &graph).map_err(|error| error.in_file(files::name(path)))?;
        require_same(same, path)?;
    }
    let start = game.start();
    let names = winning.into_iter().map(|step| step_name(&game, &start, step));
    Ok(Answer::from_moves(names.collect(), None).proved(describe(&game, " ")))
}

/// Whether `game` agrees with all that `graph` states. What it leaves open, options may have set.
fn is_played_on(game: &Geography, graph: &Graph) -> Result<bool> {
    let mut readings = vec![direction_of(graph).0];
    if graph.orientation() == Orientation::Unstated {
        readings.extend([Direction::Directed, Direction::Undirected]);
    }
    for reading in readings {
        let stated = Geography::from_graph_as(graph, reading)?;
        if by_name(&stated) == by_name(game)
            && (graph.attribute("variant").is_none() || stated.variant() == game.variant())
            && start_by_name(&stated).is_none_or(|start| Some(start) == start_by_name(game))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The vertices and links, in a form that does not depend on the order of a file.
fn by_name(game: &Geography) -> (Vec<&String>, Vec<([&str; 2], bool)>) {
    let mut names: Vec<_> = game.names().iter().collect();
    names.sort_unstable();
    let mut links = Vec::new();
    for link in game.links() {
        let mut ends = <[_; 2]>::from(link.ends()).map(|end| game.name(end));
        if !link.is_directed() {
            ends.sort_unstable();
        }
        links.push((ends, link.is_directed()));
    }
    links.sort_unstable();
    (names, links)
}

/// The start vertex, and whether the token is on it already.
fn start_by_name(game: &Geography) -> Option<(&str, bool)> {
    match game.convention() {
        Start::Token(vertex) => Some((game.name(vertex), true)),
        Start::FirstMove(vertex) => Some((game.name(vertex), false)),
        _ => None,
    }
}

fn check_words(bytes: &[u8], args: &Args, context: &Context) -> Result<Proved> {
    let (game, winning) = container::open::<WordCertificate>(bytes)?.check(&context.budget)?;
    if let Some(path) = &args.game {
        let listed = WordChain::new(read_words(context, path)?, game.accents())?;
        require_same(
            BTreeSet::from_iter(listed.words()) == BTreeSet::from_iter(game.words()),
            path,
        )?;
    }
    Ok(Answer::from_moves(word_names(&game, &winning), None).proved(describe_words(&game, " ")))
}
