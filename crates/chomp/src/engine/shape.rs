//! A board laid the way round that suits the engines, and what solving it would take.

use super::ranking::Ranking;
use crate::{Bite, Position};
use posetgames_game_core::{Budget, Bytes, Error, Reservation, Result};

/// The most squares of a board that is searched. Even a single row this long has 2^24 positions.
const MOST_SQUARES: u128 = 1 << 24;

/// The size of a board's search, known before it starts.
pub(crate) struct Shape {
    /// The board, or its transpose: whichever has the fewer, and so the longer, lines.
    pub laid: Position,
    /// The common logarithm of the number of positions.
    pub log_positions: f64,
    /// The mean number of positions that differ only in the first row.
    pub line_length: f64,
}

impl Shape {
    pub fn new(board: &Position) -> Result<Self> {
        if board.squares() > MOST_SQUARES {
            return Err(Error::exhausted(format!(
                "this board has {} squares, and a search takes at most {MOST_SQUARES}",
                board.squares()
            )));
        }
        let [upright, turned] = [board.clone(), board.transposed()].map(|laid| {
            let log_positions = log_settings(laid.row_lengths());
            let line_length = 10f64.powf(log_positions - log_settings(laid.row_lengths().skip(1)));
            Self { laid, log_positions, line_length }
        });
        Ok(if turned.line_length > upright.line_length * 1.001 { turned } else { upright })
    }

    /// The common logarithm of a low estimate of the table's size in bytes.
    ///
    /// Boards from 8x8 to 23x23 have at least 1.2 P-positions in each `squares` positions, and a
    /// P-position takes more than a byte.
    pub fn log_table_bytes(&self) -> f64 {
        self.log_positions + (1.3 / self.laid.squares() as f64).log10()
    }

    /// The error for a board that would need `10^log_bytes` of something that it has `limit` of.
    pub fn refusal(&self, log_bytes: f64, what: &str, limit: u64) -> Error {
        let power = |log: f64| format!("{:.1}e{}", 10f64.powf(log.fract()), log.floor());
        let needed = match 10f64.powf(log_bytes) {
            bytes @ ..1e18 => Bytes(bytes as u64).to_string(),
            _ => format!("{} bytes", power(log_bytes)),
        };
        Error::exhausted(format!(
            "this board has about {} positions and would need about {needed} of {what}, \
             but there is {}",
            power(self.log_positions),
            Bytes(limit)
        ))
    }
}

/// Ranks the positions inside `laid`, if their number fits a rank.
pub(crate) fn rank_board(laid: &Position, budget: &Budget) -> Result<(Ranking, Reservation)> {
    // The table of block sizes, once more for the few-row engine's, and a few vectors by row.
    let words = 2 * laid.squares() + 8 * u128::from(laid.rows() + laid.columns());
    let memory =
        budget.reserve(u64::try_from(8 * words).unwrap_or(u64::MAX), "ranking the board")?;
    let ranking = Ranking::new(&lengths_of(laid));
    Ok((ranking.ok_or_else(|| Error::exhausted("this board has over 2^63 positions"))?, memory))
}

fn lengths_of(position: &Position) -> Vec<usize> {
    position.row_lengths().map(|length| length as usize).collect()
}

/// A position inside a laid board.
pub(crate) struct Fitted {
    /// Its row lengths as laid, one for each row of the board.
    pub lengths: Vec<usize>,
    /// Whether it was transposed to fit.
    pub turned: bool,
}

impl Fitted {
    pub fn new(laid: &Position, position: &Position) -> Result<Self> {
        let turned = !laid.contains(position);
        let inside = if turned { position.transposed() } else { position.clone() };
        if !laid.contains(&inside) {
            return Err(Error::input(format!(
                "{position} does not fit in the table's board, {laid}"
            )));
        }
        let mut lengths = lengths_of(&inside);
        lengths.resize(laid.rows() as usize, 0);
        Ok(Self { lengths, turned })
    }

    /// The caller's name for the square in this row and column of the laid board.
    pub fn square(&self, row: usize, column: usize) -> Bite {
        let square = Bite::new(row as u64, column as u64);
        if self.turned { square.transposed() } else { square }
    }

    /// Every bite but the poison, column by column, with the rank that it leads to.
    pub fn options<'a>(&'a self, ranking: &'a Ranking) -> impl Iterator<Item = (Bite, u64)> + 'a {
        let options = ranking.options(&self.lengths, 0);
        let named = options.map(|option| (self.square(option.row, option.cut + 1), option.rank));
        named.filter(|option| option.0 != Bite::POISON)
    }
}

/// The common logarithm of the number of settings of rows with these greatest lengths.
fn log_settings(mut lengths: impl Iterator<Item = u64>) -> f64 {
    let Some(first) = lengths.next() else { return 0.0 };
    // The share of the settings so far whose last row is at least each length.
    let mut at_least: Vec<f64> = (1..=first + 1).rev().map(|n| n as f64).collect();
    let mut log = 0.0;
    for length in lengths {
        at_least.truncate(length as usize + 1);
        let (scale, mut sum) = (at_least[0], 0.0);
        for share in at_least.iter_mut().rev() {
            sum += *share / scale;
            *share = sum;
        }
        log += scale.log10();
    }
    log + at_least[0].log10()
}
