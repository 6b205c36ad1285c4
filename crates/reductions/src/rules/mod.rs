//! The constructions, and the list that registers them.

mod dimension_two;
mod game_to_qbf;
mod kayles_to_poset;
mod kayles_to_subtraction;
mod map;
mod menu;
mod names;
mod poset_to_geography;
mod qbf_to_geography;
mod qbf_to_kayles;
mod to_poset;
mod tree_inscriptions;

pub(crate) use map::{Built, Next};
pub use poset_to_geography::GadgetNode;

use crate::{Instance, Kind, Size};
use posetgames_game_core::{Budget, Error, Result};

/// One construction that turns a game of one kind into a game of another.
///
/// ```
/// # use posetgames_reductions::{Kind, Rule};
/// let rule = Rule::named("kayles-to-poset")?;
/// assert_eq!((rule.from(), rule.to()), (Kind::Kayles, Kind::Poset));
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Rule {
    name: &'static str,
    about: &'static str,
    from: Kind,
    to: Kind,
    keeps_winner: bool,
    /// It must not fall as the source grows, since a chain applies it to a bound.
    bound: fn(Size) -> Size,
    build: fn(&Instance, &Budget) -> Result<Built>,
}

impl Rule {
    /// Every rule. Being listed here is all that `reduce` and `cargo xtask verify` need of one.
    pub const ALL: &[Self] = &[
        poset_to_geography::RULE,
        dimension_two::RULE,
        tree_inscriptions::EQUAL_BLOCKS,
        tree_inscriptions::PACKED,
        to_poset::FROM_CHOMP,
        to_poset::FROM_LABELED_CHOMP,
        to_poset::FROM_TREE,
        kayles_to_poset::RULE,
        kayles_to_subtraction::RULE,
        qbf_to_kayles::RULE,
        qbf_to_geography::RULE,
        game_to_qbf::FROM_POSET,
        game_to_qbf::FROM_CHOMP,
        game_to_qbf::FROM_GEOGRAPHY,
        game_to_qbf::FROM_KAYLES,
    ];

    /// The rule with this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::ALL.iter().find(|rule| rule.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(Self::name).collect();
            Error::input(format!("`{name}` is not one of the reductions: {}", names.join(", ")))
        })
    }

    /// Its name, such as `qbf-to-kayles`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whose it is and what it does, in a few words.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The kind of its source.
    pub fn from(&self) -> Kind {
        self.from
    }

    /// The kind of its target.
    pub fn to(&self) -> Kind {
        self.to
    }

    /// Whether the same player always wins both games. If not, it is only a translation.
    pub fn keeps_winner(&self) -> bool {
        self.keeps_winner
    }

    /// The most that it makes of a source no larger than `source`.
    pub fn bound(&self, source: Size) -> Size {
        (self.bound)(source)
    }

    pub(crate) fn build(&self, source: &Instance, budget: &Budget) -> Result<Built> {
        (self.build)(source, budget)
    }
}

/// What a rule says if it is handed another kind, which [`Route`](crate::Route) never does.
const WRONG_KIND: &str = "a route gives each rule the kind that it asks for";
