//! Positions and bites: the rules of Chomp.

use posetgames_game_core::{Error, Game, Result};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A row, counted from 1 at the poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Row(pub u64);

/// A column, counted from 1 at the poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Column(pub u64);

/// A move: it eats one square, and every square at or beyond both its row and its column.
///
/// It is displayed as `(row,column)` and serialised as `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub struct Bite {
    /// The row of the square.
    pub row: Row,
    /// The column of the square.
    pub column: Column,
}

impl Bite {
    /// The poisoned square.
    pub const POISON: Self = Self::new(1, 1);

    /// The bite at a row and a column.
    pub const fn new(row: u64, column: u64) -> Self {
        Self { row: Row(row), column: Column(column) }
    }

    /// The same bite on the transposed board.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self::new(self.column.0, self.row.0)
    }
}

impl From<(u64, u64)> for Bite {
    fn from((row, column): (u64, u64)) -> Self {
        Self::new(row, column)
    }
}

impl From<Bite> for (u64, u64) {
    fn from(bite: Bite) -> Self {
        (bite.row.0, bite.column.0)
    }
}

impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row.0, self.column.0)
    }
}

/// What is left of the bar. It always holds the poison.
///
/// Only its outer corners are stored, so a rectangle of any size is cheap. As a [`Game`] it is
/// played on the squares other than the poison, and whoever is left with the poison loses.
///
/// ```
/// use posetgames_chomp::{Bite, Position};
///
/// let bar: Position = "3x5".parse()?;
/// assert_eq!(bar.after(Bite::new(3, 4))?, Position::from_rows([5, 5, 3])?);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Bite>", into = "Vec<Bite>")]
pub struct Position {
    /// Never empty. Rows strictly rise and columns strictly fall.
    corners: Vec<Bite>,
}

impl Position {
    /// The most rows, and the most columns, of any position.
    pub const MAX_SIDE: u64 = 1 << 60;

    /// A whole bar.
    pub fn rectangle(rows: u64, columns: u64) -> Result<Self> {
        Self::try_from(vec![Bite::new(rows, columns)])
    }

    /// The position with these row lengths, the poisoned row first. Zeros at the end are ignored.
    pub fn from_rows(lengths: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut corners: Vec<Bite> = Vec::new();
        for (row, length) in (1..).zip(lengths) {
            match corners.last_mut() {
                Some(last) if last.column.0 < length => {
                    return Err(Self::longer_row(row, length, last.column.0));
                }
                Some(last) if last.column.0 == length => last.row = Row(row),
                _ => corners.push(Bite::new(row, length)),
            }
        }
        corners.pop_if(|last| last.column.0 == 0);
        Self::try_from(corners)
    }

    pub(crate) fn longer_row(row: u64, length: u64, below: u64) -> Error {
        Error::input(format!(
            "row {row} has {length} squares, more than the {below} of row {}; \
             list the rows in descending order, from the one that holds the poison",
            row - 1
        ))
    }

    /// The number of rows that hold a square.
    pub fn rows(&self) -> u64 {
        self.corners[self.corners.len() - 1].row.0
    }

    /// The number of columns that hold a square.
    pub fn columns(&self) -> u64 {
        self.corners[0].column.0
    }

    /// The squares with nothing beyond them, by rising row. A rectangle has one.
    pub fn corners(&self) -> &[Bite] {
        &self.corners
    }

    /// The number of squares in a row: zero past the last.
    pub fn row_length(&self, row: Row) -> u64 {
        let index = self.corners.partition_point(|corner| corner.row < row);
        self.corners.get(index).filter(|_| row.0 > 0).map_or(0, |corner| corner.column.0)
    }

    /// The lengths of the rows, the poisoned row first.
    pub fn row_lengths(&self) -> impl Iterator<Item = u64> + '_ {
        (1..=self.rows()).map(|row| self.row_length(Row(row)))
    }

    /// The number of squares, the poison included.
    pub fn squares(&self) -> u128 {
        let below = std::iter::once(0).chain(self.corners.iter().map(|corner| corner.row.0));
        let area = |(corner, below): (&Bite, u64)| {
            u128::from(corner.row.0 - below) * u128::from(corner.column.0)
        };
        self.corners.iter().zip(below).map(area).sum()
    }

    /// Whether the square is still there.
    pub fn has(&self, square: Bite) -> bool {
        (1..=self.row_length(square.row)).contains(&square.column.0)
    }

    /// Whether every square of `other` is still there.
    pub fn contains(&self, other: &Self) -> bool {
        other.corners.iter().all(|&corner| self.has(corner))
    }

    /// The position with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self { corners: self.corners.iter().rev().map(|corner| corner.transposed()).collect() }
    }

    /// Every square but the poison, row by row.
    pub fn bites(&self) -> impl Iterator<Item = Bite> + '_ {
        let row_of = |(row, length)| (1..=length).map(move |column| Bite::new(row, column));
        (1..).zip(self.row_lengths()).flat_map(row_of).skip(1)
    }

    /// The position after a bite, which must be a remaining square other than the poison.
    pub fn after(&self, bite: Bite) -> Result<Self> {
        if bite == Bite::POISON {
            Err(Error::input("(1,1) is the poison"))
        } else if self.has(bite) {
            Ok(self.play(self, &bite))
        } else {
            Err(Error::input(format!("there is no square at {bite}")))
        }
    }
}

impl Game for Position {
    type Position = Self;
    type Move = Bite;

    fn start(&self) -> Self {
        self.clone()
    }

    fn moves(&self, position: &Self) -> Vec<Bite> {
        position.bites().collect()
    }

    fn play(&self, position: &Self, bite: &Bite) -> Self {
        // What is left is the rows below the bite together with the columns to its left.
        let (below, left) = (bite.row.0 - 1, bite.column.0 - 1);
        let old = position.corners.iter().map(|corner| (corner.row.0, corner.column.0));
        let wide = old.clone().filter(|&(_, c)| c > left).map(|(r, c)| (r.min(below), c));
        let tall = old.filter(|&(r, _)| r > below).map(|(r, c)| (r, c.min(left)));
        let mut corners: Vec<Bite> = Vec::with_capacity(position.corners.len() + 1);
        for (row, column) in wide.chain(tall).filter(|&(r, c)| r > 0 && c > 0) {
            match corners.last_mut() {
                Some(last) if last.row.0 == row => {}
                Some(last) if last.column.0 == column => last.row = Row(row),
                _ => corners.push(Bite::new(row, column)),
            }
        }
        Self { corners }
    }

    fn heap_size(&self, position: &Self) -> usize {
        position.corners.capacity() * size_of::<Bite>()
    }
}

/// The position with these [`Position::corners`].
impl TryFrom<Vec<Bite>> for Position {
    type Error = Error;

    fn try_from(corners: Vec<Bite>) -> Result<Self> {
        let sides = || corners.iter().flat_map(|corner| [corner.row.0, corner.column.0]);
        if corners.is_empty() || sides().any(|side| side == 0) {
            Err(Error::input("a board needs at least one row and one column, for the poison"))
        } else if sides().any(|side| side > Self::MAX_SIDE) {
            Err(Error::exhausted("a board has at most 2^60 rows and 2^60 columns"))
        } else if !corners.is_sorted_by(|a, b| a.row < b.row && a.column > b.column) {
            Err(Error::input("corners must come by rising row and falling column"))
        } else {
            Ok(Self { corners })
        }
    }
}

impl From<Position> for Vec<Bite> {
    fn from(position: Position) -> Self {
        position.corners
    }
}
