//! Thin positions, whose P-positions have a closed form.
//!
//! ```text
//!  n   o
//!  :   o
//!  3   o o              c <= 2 squares
//!  2   o o o o          b
//!  1   X o o o o o o    a
//! ```
//!
//! They include one row, two rows, L shapes and (a,b,1), and a bite keeps a position thin. That the
//! formulas hold at every size, and that the bites tried here miss none, is stated for an SMT solver
//! in `fixtures/chomp-theory/thin-positions.smt2`.

use crate::{Bite, Position, Row};

/// Signed, and wide enough that no formula overflows.
#[derive(Clone, Copy)]
pub(super) struct Thin {
    pub a: i128,
    pub b: i128,
    pub c: i128,
    pub n: i128,
}

impl Thin {
    pub fn new(position: &Position) -> Option<Self> {
        let [a, b, c, fourth] = [1, 2, 3, 4].map(|row| position.row_length(Row(row)).into());
        (c <= 2 && fourth <= 1).then(|| Self { a, b, c, n: position.rows().into() })
    }

    /// The one number of rows, if any, that makes these first three rows a P-position: equation 3.5
    /// if c = 2, and otherwise its companion.
    pub fn losing_rows(self) -> Option<i128> {
        let Self { a, b, c, .. } = self;
        let even = (a + b) % 2 == 0;
        let tall = a + b / 2;
        let short = (a - b / 2).min((3 * (a - b) + 1) / 2);
        match c {
            _ if b == 0 => (a == 1).then_some(1),
            ..2 => Some(if even { tall } else { short }),
            _ if a == b + 1 => None,
            _ if !even => Some(tall),
            _ if a == b => Some(tall + 1),
            _ => Some(short),
        }
    }

    pub fn is_lost(self) -> bool {
        self.losing_rows() == Some(self.n)
    }

    /// Every winning bite, by row and then column.
    pub fn winning_bites(self) -> Vec<Bite> {
        let Self { a, b, c, n } = self;
        // Each branch of the formulas, solved for the number that a bite changes. The neighbours of
        // a solution cover its rounding.
        let near = |solutions: &[i128], old: i128| -> Vec<i128> {
            let rounded = solutions.iter().flat_map(|&k| k - 1..=k + 1);
            rounded.filter(|k| (1..old).contains(k)).collect()
        };
        let (third, half) = (2 * n / 3, b / 2);
        let mut options = Vec::new();
        for k in near(&[1, third, b + third, n - half, n + half], a) {
            options.push((1, k + 1, Self { a: k, b: b.min(k), c: c.min(k), n }));
        }
        for k in near(&[1, a - third, 2 * (n - a), 2 * (a - n)], b) {
            options.push((2, k + 1, Self { b: k, c: c.min(k), ..self }));
        }
        if c == 2 {
            options.push((3, 2, Self { c: 1, ..self }));
        }
        for k in near(&[1, a + half, a - half, 3 * (a - b) / 2], n) {
            let (b, c) = (if k < 2 { 0 } else { b }, if k < 3 { 0 } else { c });
            options.push((k + 1, 1, Self { a, b, c, n: k }));
        }
        let winning = options.into_iter().filter(|(_, _, left)| left.is_lost());
        let mut bites: Vec<_> =
            winning.map(|(row, column, _)| Bite::new(row as u64, column as u64)).collect();
        bites.sort_unstable();
        bites.dedup();
        bites
    }
}
