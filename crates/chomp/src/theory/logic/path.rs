//! Path strings (section 2.8), and the functions F0 and F1 on them (Definition 18).

use crate::{Bite, Position};
use posetgames_game_core::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The edge of what is left of a bar, walked from the top left: 0 goes right, and 1 goes down.
///
/// ```text
///  o            01
///  o o o        001        together 01001101
///  o o o        1
///  X o o o      01
/// ```
///
/// Bits are counted from 1. Any string of bits is a `Path`; a formula says if it suits a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path(pub(super) Vec<bool>);

impl Path {
    /// The path of a position, in the least bar that holds it.
    pub(super) fn of(position: &Position) -> Self {
        let (mut bits, mut zeros) = (Vec::new(), 0);
        for length in position.row_lengths().collect::<Vec<_>>().into_iter().rev() {
            bits.extend((zeros..length).map(|_| false));
            bits.push(true);
            zeros = length;
        }
        Self(bits)
    }

    /// The position, or `None` for the empty board.
    pub fn position(&self) -> Option<Position> {
        format!("path:{self}").parse().ok()
    }

    /// F0(a,b,X): the least c such that bits a to c hold b zeros. It is 0 if b is 0, and the length
    /// of the path if there are too few.
    pub fn f0(&self, a: usize, b: usize) -> usize {
        self.find(false, a, b)
    }

    /// F1(a,b,X): the same as [`Path::f0`], for ones.
    pub fn f1(&self, a: usize, b: usize) -> usize {
        self.find(true, a, b)
    }

    fn find(&self, wanted: bool, a: usize, b: usize) -> usize {
        let Some(earlier) = b.checked_sub(1) else { return 0 };
        let mut places = (1..).zip(&self.0).filter(|&(c, &bit)| c >= a && bit == wanted);
        places.nth(earlier).map_or(self.len(), |(c, _)| c)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn bit(&self, r: usize) -> bool {
        self.0[r - 1]
    }

    /// The number of ones among bits `a` to `c`.
    pub(super) fn ones(&self, a: usize, c: usize) -> usize {
        (a..=c).filter(|&r| self.bit(r)).count()
    }

    /// The numbers n and m of ones and zeros.
    pub(super) fn sides(&self) -> (usize, usize) {
        let rows = self.ones(1, self.len());
        (rows, self.len() - rows)
    }

    /// Whether no zero comes before a one.
    pub(super) fn is_empty_board(&self) -> bool {
        self.0.is_sorted_by(|a, b| a >= b)
    }

    /// Every square that is left, the poison first.
    pub(super) fn squares(&self) -> Vec<Bite> {
        let (n, _) = self.sides();
        let row = |j| (1..=self.f1(1, j) - j).map(move |k| Bite::new((n + 1 - j) as u64, k as u64));
        (1..=n).rev().flat_map(row).collect()
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bit = |(place, c)| match c {
            '0' | '1' => Ok(c == '1'),
            _ => Err(Error::input(format!("bit {place} of a segment is \"{c}\", not 0 or 1"))),
        };
        (1..).zip(text.chars()).map(bit).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|&bit| if bit { '1' } else { '0' }).collect::<String>())
    }
}
