//! The nine formulas that say how one bite changes a path (section 6.4).

use super::Path;
use crate::Bite;
use serde::Serialize;
use std::fmt;

/// A named part of Φ. In its [`Clause::text`], X is a segment and Y is the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Clause {
    /// ψ1: the square is still there.
    Psi1,
    /// ψ2: where the change begins.
    Psi2,
    /// ψ3: where it ends.
    Psi3,
    /// ψ4: nothing changes before it.
    Psi4,
    /// ψ5: nothing changes after it.
    Psi5,
    /// ψ6: within it, the ones come first.
    Psi6,
    /// ψ7: the zeros follow.
    Psi7,
    /// ψ8: ψ6 and ψ7, within the change.
    Psi8,
    /// ψ9: ψ4, ψ5 and ψ8, at every bit.
    Psi9,
    /// The number and the length of the segments.
    Length,
    /// The first segment is the start.
    Init,
    /// Each segment yields the next, or both are the empty board.
    Move,
    /// The last segment is the empty board.
    Final,
}

impl Clause {
    /// The formulas of one bite, ψ1 to ψ9.
    pub const OF_A_BITE: [Self; 9] = {
        use Clause::*;
        [Psi1, Psi2, Psi3, Psi4, Psi5, Psi6, Psi7, Psi8, Psi9]
    };

    /// The conjuncts of Φ.
    pub const OF_A_GAME: [Self; 4] = [Self::Length, Self::Init, Self::Move, Self::Final];

    /// The formula, as it is evaluated.
    pub fn text(self) -> &'static str {
        self.name_and_text().1
    }

    fn name_and_text(self) -> (&'static str, &'static str) {
        match self {
            Self::Psi1 => ("ψ1", "F0(1,k,X) < F1(1,j,X)"),
            Self::Psi2 => ("ψ2", "p = F0(1,k-1,X) + 1"),
            Self::Psi3 => ("ψ3", "q = F1(1,j,X), and t is the number of ones in X[p..q]"),
            Self::Psi4 => ("ψ4", "r < p → Y(r) = X(r)"),
            Self::Psi5 => ("ψ5", "r > q → Y(r) = X(r)"),
            Self::Psi6 => ("ψ6", "r < p+t → Y(r) = 1"),
            Self::Psi7 => ("ψ7", "r ≥ p+t → Y(r) = 0"),
            Self::Psi8 => ("ψ8", "p ≤ r ≤ q → ψ6 ∧ ψ7"),
            Self::Psi9 => ("ψ9", "∀r ≤ n+m (ψ4 ∧ ψ5 ∧ ψ8)"),
            Self::Length => ("length", "G has nm+1 segments, each of n+m bits"),
            Self::Init => ("φ_init", "G[1] = start"),
            Self::Move => ("φ_move", "∀i ≤ nm (yields(G[i], G[i+1]) ∨ G[i] = G[i+1] = empty)"),
            Self::Final => ("φ_final", "G[nm+1] = empty"),
        }
    }
}

/// The clause's name, such as `ψ4` or `φ_init`.
impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name_and_text().0)
    }
}

/// One bite on one path X, with the values that ψ1 to ψ3 give their variables.
///
/// ```
/// use posetgames_chomp::{Bite, theory::logic::Step};
///
/// let x = "01001101".parse()?;
/// let step = Step::new(&x, Bite::new(3, 3)).unwrap();
/// assert_eq!((step.j, step.k, step.p, step.q, step.t), (2, 3, 4, 5, 1));
/// assert_eq!(step.result().to_string(), "01010101");
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<'a> {
    x: &'a Path,
    /// The row, counted from the top as chapter 6 counts it.
    pub j: usize,
    /// The column.
    pub k: usize,
    /// The first bit that may change.
    pub p: usize,
    /// The last bit that may change.
    pub q: usize,
    /// The number of rows that the bite shortens.
    pub t: usize,
}

impl<'a> Step<'a> {
    /// The step for a bite, or `None` if its square lies outside the bar or fails ψ1.
    pub fn new(x: &'a Path, bite: Bite) -> Option<Self> {
        let (n, m) = x.sides();
        if !(1..=n as u64).contains(&bite.row.0) || !(1..=m as u64).contains(&bite.column.0) {
            return None;
        }
        let (j, k) = (n + 1 - bite.row.0 as usize, bite.column.0 as usize);
        let psi1 = x.f0(1, k) < x.f1(1, j);
        let (p, q) = (x.f0(1, k - 1) + 1, x.f1(1, j));
        psi1.then(|| Self { x, j, k, p, q, t: x.ones(p, q) })
    }

    /// The one of ψ4 to ψ7 that governs bit `r` of Y, and the value that it demands.
    fn demand(&self, r: usize) -> (Clause, bool) {
        if r < self.p {
            (Clause::Psi4, self.x.bit(r))
        } else if r > self.q {
            (Clause::Psi5, self.x.bit(r))
        } else if r < self.p + self.t {
            (Clause::Psi6, true)
        } else {
            (Clause::Psi7, false)
        }
    }

    /// The one Y that satisfies ψ9.
    pub fn result(&self) -> Path {
        Path((1..=self.x.len()).map(|r| self.demand(r).1).collect())
    }

    /// The first bit at which ψ9 fails for a `y` as long as X, with the clause that it breaks.
    pub(super) fn first_fault(&self, y: &Path) -> Option<(Clause, usize)> {
        (1..=self.x.len()).find(|&r| self.demand(r).1 != y.bit(r)).map(|r| (self.demand(r).0, r))
    }
}

/// The only square that could turn `x` into a `y` of the same length: the first bit that a bite
/// changes is the zero of its column, and the last is the one of its row. `None` if they are equal.
pub(super) fn only_candidate(x: &Path, y: &Path) -> Option<Bite> {
    let mut changed = (1..=x.len()).filter(|&r| x.bit(r) != y.bit(r));
    let first = changed.next()?;
    let last = changed.next_back().unwrap_or(first);
    let (n, m) = x.sides();
    let (j, k) = (x.ones(1, last).max(1), (first - x.ones(1, first - 1)).min(m));
    Some(Bite::new((n + 1 - j) as u64, k as u64))
}
