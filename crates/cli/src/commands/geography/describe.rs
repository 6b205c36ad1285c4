//! Games and moves in words.

use crate::context::{counted, counted_as};
use crate::terminal::plain;
use posetgames_geography::{Accents, Geography, Start, Step, Trail, Variant, Word, WordChain};

pub const ANYWHERE: &str = "The first player puts the token on any vertex.";

pub fn token_in_words(name: &str) -> String {
    format!("The token is on {}, and the player to move leaves it.", plain(name))
}

pub fn first_move_in_words(name: &str) -> String {
    format!("The first player's move is to put the token on {}.", plain(name))
}

pub fn variant_in_words(variant: Variant) -> &'static str {
    match variant {
        Variant::Vertex => "Vertex",
        Variant::Edge => "Edge",
    }
}

/// `directed`, `undirected` or `mixed`.
pub fn kind(game: &Geography) -> &'static str {
    match game.links().iter().filter(|link| link.is_directed()).count() {
        0 => "undirected",
        arcs if arcs == game.links().len() => "directed",
        _ => "mixed",
    }
}

/// The game and its conventions, in two sentences joined by `separator`.
pub fn describe(game: &Geography, separator: &str) -> String {
    let start = match game.convention() {
        Start::Token(vertex) => token_in_words(game.name(vertex)),
        Start::FirstMove(vertex) => first_move_in_words(game.name(vertex)),
        _ => ANYWHERE.to_owned(),
    };
    format!(
        "{} Geography on {} and {}, {}, in normal play.{separator}{start}",
        variant_in_words(game.variant()),
        counted_as(game.vertex_count(), "vertex", "vertices"),
        counted(game.links().len(), "edge"),
        kind(game),
    )
}

pub fn describe_words(game: &WordChain, separator: &str) -> String {
    let start = match game.said() {
        Some(said) => format!("The player to move goes on from {}.", plain(said)),
        None => "The first player names any word.".to_owned(),
    };
    let ignored = match game.accents() {
        Accents::Distinct => "case",
        Accents::Ignored => "case and accents",
    };
    let words = counted(game.words().len(), "word");
    format!("Word Geography on {words}, ignoring {ignored}, in normal play.{separator}{start}")
}

/// A move goes by the vertex it leads to. Where an arc and an undirected edge both do, it says which.
pub fn step_name(game: &Geography, position: &Trail, step: Step) -> String {
    let (name, target) = (game.name(step.target()), step.target());
    if step.uses_undirected_edge() && game.allows(position, Step::onto(target)) {
        format!("{name} (undirected edge)")
    } else {
        name.to_owned()
    }
}

pub fn word_names(game: &WordChain, words: &[Word]) -> Vec<String> {
    words.iter().map(|word| game.words()[word.0].clone()).collect()
}
