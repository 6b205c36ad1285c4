//! CGSuite's notation for games, with `E(a)` added for the atoms of scoring play.

mod literal;
mod parse;
mod print;
mod tokens;

pub use parse::parse;
pub use print::{Shape, print};

use crate::named::Named;
use crate::{Number, Player};
use posetgames_game_core::{Error, Result};

/// The place of a term in an [`Expression`].
type TermId = usize;

/// One step in building a game from the games before it.
enum Term {
    Named(Named),
    Braces([Options<TermId>; 2]),
    Sum(TermId, TermId),
    Negative(TermId),
}

/// One side of a pair of braces.
pub enum Options<G> {
    List(Vec<G>),
    Atom(Number),
}

/// A game as it was written. It is a flat list, so its depth costs no stack.
pub struct Expression<'a> {
    text: &'a str,
    /// Each term, with the offset of the byte where it begins.
    terms: Vec<(Term, usize)>,
    root: TermId,
}

/// What the operations of the notation mean.
pub trait Algebra {
    type Game: Copy;
    fn named(&mut self, name: Named) -> Result<Self::Game>;
    fn braces(&mut self, sides: [Options<Self::Game>; 2]) -> Result<Self::Game>;
    fn sum(&mut self, g: Self::Game, h: Self::Game) -> Result<Self::Game>;
    fn negative(&mut self, g: Self::Game) -> Result<Self::Game>;
}

impl Expression<'_> {
    pub fn evaluate<A: Algebra>(&self, algebra: &mut A) -> Result<A::Game> {
        let mut games = Vec::with_capacity(self.terms.len());
        for (term, offset) in &self.terms {
            let game = match term {
                Term::Named(name) => algebra.named(*name),
                Term::Braces(sides) => algebra.braces(sides.each_ref().map(|side| match side {
                    Options::List(ids) => Options::List(ids.iter().map(|&id| games[id]).collect()),
                    Options::Atom(adorn) => Options::Atom(*adorn),
                })),
                Term::Sum(g, h) => algebra.sum(games[*g], games[*h]),
                Term::Negative(g) => algebra.negative(games[*g]),
            };
            games.push(game.map_err(|error| point_at(self.text, *offset, error))?);
        }
        Ok(games[self.root])
    }
}

impl<G> Options<G> {
    /// The options of a side in win/loss play.
    pub fn without_scores(self, player: Player) -> Result<Vec<G>> {
        match self {
            Self::List(options) => Ok(options),
            Self::Atom(adorn) => Err(Error::input(format!(
                "{player}'s side is E({adorn}), but only scoring play has scores"
            ))),
        }
    }
}

/// Gives an error the place of a byte, and if the input is at fault a caret under that place.
fn point_at(text: &str, offset: usize, error: Error) -> Error {
    const SHOWN: usize = 30;
    let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let column = text[start..offset].chars().count();
    let mut error = error;
    if error.kind() == posetgames_game_core::ErrorKind::Input {
        let line = text[start..].lines().next().unwrap_or("").chars();
        let visible = line.map(|c| if c.is_control() { ' ' } else { c });
        let excerpt: String = visible.skip(column.saturating_sub(SHOWN)).take(2 * SHOWN).collect();
        let indent = " ".repeat(column.min(SHOWN));
        error = Error::input(format!("{}\n  {excerpt}\n  {indent}^", error.message()));
    }
    if text.trim_end().contains('\n') {
        error = error.at_line(1 + text[..offset].matches('\n').count());
    }
    error.at_column(column + 1)
}
