//! How large a game is, or can become.

use crate::Kind;
use std::fmt;

/// The size of an [`Instance`](crate::Instance), or an upper bound on it.
///
/// ```
/// # use posetgames_reductions::Instance;
/// let chain = posetgames_poset_core::Poset::new(2, [(0, 1)])?;
/// assert_eq!(Instance::from(chain).size().to_string(), "2 elements, 1 cover");
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
// Floating point is exact far beyond any game that can be built, and lets the bound of a long
// chain grow without overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub(crate) kind: Kind,
    /// Elements, squares, labels, vertices, variables or moves.
    pub(crate) pieces: f64,
    /// Covers, edges, literals or heaps.
    pub(crate) links: f64,
    /// Of a formula.
    pub(crate) clauses: f64,
    /// The length of a formula's prefix, once it is padded to ∃∀∃…∃.
    pub(crate) turns: f64,
    /// Whether it is the edge game of Geography.
    pub(crate) uses_up_edges: bool,
}

impl Size {
    pub(crate) fn new(kind: Kind, pieces: f64, links: f64) -> Self {
        Self { kind, pieces, links, clauses: 0.0, turns: 0.0, uses_up_edges: false }
    }

    /// The kind of game that was measured.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The first of [`Size::counts`].
    pub fn pieces(&self) -> u64 {
        self.pieces as u64
    }

    /// What it has, by plural name. A count that does not fit is `u64::MAX`.
    pub fn counts(&self) -> Vec<(&'static str, u64)> {
        self.parts().into_iter().map(|(_, plural, count)| (plural, count as u64)).collect()
    }

    /// The sum of the counts; for a subtraction game, the entries of its table of moves.
    pub fn total(&self) -> u64 {
        match self.kind {
            Kind::Subtraction => ((self.pieces + 1.0) * self.links) as u64,
            _ => (self.pieces + self.links + self.clauses) as u64,
        }
    }

    /// Whether no measure exceeds that of `bound`.
    pub fn is_within(&self, bound: &Self) -> bool {
        let measures = |size: &Self| [size.pieces, size.links, size.clauses, size.turns];
        let each_fits = measures(self).into_iter().zip(measures(bound)).all(|(n, most)| n <= most);
        self.kind == bound.kind && each_fits
    }

    fn parts(&self) -> Vec<(&'static str, &'static str, f64)> {
        let Self { pieces, links, clauses, .. } = *self;
        match self.kind {
            Kind::Poset => vec![("element", "elements", pieces), ("cover", "covers", links)],
            Kind::Chomp => vec![("square", "squares", pieces)],
            Kind::LabeledChomp => vec![("label", "labels", pieces)],
            Kind::Geography | Kind::Kayles | Kind::Tree => {
                vec![("vertex", "vertices", pieces), ("edge", "edges", links)]
            }
            Kind::Qbf => vec![
                ("variable", "variables", pieces),
                ("clause", "clauses", clauses),
                ("literal", "literals", links),
            ],
            Kind::Subtraction => vec![("move", "moves", pieces), ("heap", "heaps", links)],
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_words = |(singular, plural, count): (&str, &str, f64)| match count {
            1.0 => format!("1 {singular}"),
            ..1e12 => format!("{count:.0} {plural}"),
            _ => format!("{count:.1e} {plural}"),
        };
        f.write_str(&self.parts().into_iter().map(in_words).collect::<Vec<_>>().join(", "))
    }
}
