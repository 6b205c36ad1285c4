//! The kinds of game that can be translated.

use posetgames_game_core::Error;
use std::fmt;
use std::str::FromStr;

/// A family of games. It is parsed from, and displayed as, its name on the command line.
///
/// ```
/// # use posetgames_reductions::Kind;
/// assert_eq!("labeled-chomp".parse(), Ok(Kind::LabeledChomp));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Poset games.
    Poset,
    /// Chomp.
    Chomp,
    /// Labeled Chomp.
    LabeledChomp,
    /// Generalized Geography, on vertices or edges.
    Geography,
    /// Node Kayles.
    Kayles,
    /// Quantified Boolean formulas.
    Qbf,
    /// Subtraction games.
    Subtraction,
    /// Treeography: Geography down a rooted tree, in which the first move is the root.
    Tree,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Poset,
        Self::Chomp,
        Self::LabeledChomp,
        Self::Geography,
        Self::Kayles,
        Self::Qbf,
        Self::Subtraction,
        Self::Tree,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Poset => "poset",
            Self::Chomp => "chomp",
            Self::LabeledChomp => "labeled-chomp",
            Self::Geography => "geography",
            Self::Kayles => "kayles",
            Self::Qbf => "qbf",
            Self::Subtraction => "subtraction",
            Self::Tree => "tree",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wanted = text.trim().to_lowercase().replace('_', "-").replace("labelled", "labeled");
        let wanted = wanted.strip_prefix("node-").unwrap_or(&wanted);
        Self::ALL.iter().copied().find(|kind| kind.name() == wanted).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|kind| kind.name()).collect();
            Error::input(format!("`{text}` is not one of the kinds: {}", names.join(", ")))
        })
    }
}
