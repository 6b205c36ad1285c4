//! Three rows, as Friedman and Landsberg describe them: two kinds of opening, and sheets.

use crate::{Bite, Position, Table};
use posetgames_game_core::{Budget, Error, Reservation, Result};
use std::f64::consts::SQRT_2;

/// The two kinds of winning opening on a bar of 3 rows and m columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// In row 2, leaving (m,b,b) with b near (2 − √2)m.
    MiddleRow,
    /// In row 3, leaving (m,m,c) with c near m/√2.
    TopRow,
}

impl Opening {
    /// Both kinds.
    pub const BOTH: [Self; 2] = [Self::MiddleRow, Self::TopRow];

    /// The row that is bitten.
    pub fn row(self) -> u64 {
        match self {
            Self::MiddleRow => 2,
            Self::TopRow => 3,
        }
    }

    /// The share of all widths that is predicted to have an opening of this kind. It is also the
    /// only thing that the estimate says about which kind wins.
    pub fn predicted_share(self) -> f64 {
        match self {
            Self::MiddleRow => 2.0 - SQRT_2,
            Self::TopRow => SQRT_2 - 1.0,
        }
    }

    /// Roughly where the winning bite is, if it is of this kind. This is no strategy: the exact bite
    /// is often a column or two away.
    ///
    /// ```
    /// use posetgames_chomp::{Bite, theory::Opening};
    ///
    /// // The exact bite is (2,59).
    /// assert_eq!(Opening::MiddleRow.estimate(100), Bite::new(2, 60));
    /// ```
    pub fn estimate(self, columns: u64) -> Bite {
        // Integer roots keep the rounding right past 2^53.
        let m = u128::from(columns.clamp(1, Position::MAX_SIDE));
        let left = match self {
            Self::MiddleRow => 2 * m - (8 * m * m).isqrt().div_ceil(2),
            Self::TopRow => (2 * m * m).isqrt().div_ceil(2),
        };
        Bite::new(self.row(), (left + 1).min(m) as u64)
    }
}

/// The exact openings of all three-row bars up to some width, set against their estimates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningCensus {
    /// Each winning bite, with the width of its bar.
    openings: Vec<(u64, Bite)>,
}

impl OpeningCensus {
    /// Solves the bars from 3x1 to 3x`columns`.
    pub fn measure(columns: u64, budget: &Budget) -> Result<Self> {
        let board = Position::rectangle(3, columns)?;
        let mut openings = Vec::new();
        for (bar, solution) in Table::transient(&board, budget)?.rectangles(&board)? {
            if bar.rows() == 3 {
                openings.extend(solution.winning_bites().iter().map(|&bite| (bar.columns(), bite)));
            }
        }
        Ok(Self { openings })
    }

    fn of_kind(&self, kind: Opening) -> impl Iterator<Item = &(u64, Bite)> {
        self.openings.iter().filter(move |(_, bite)| bite.row.0 == kind.row())
    }

    /// How many openings are of this kind.
    pub fn count(&self, kind: Opening) -> u64 {
        self.of_kind(kind).count() as u64
    }

    /// The most columns by which an opening of this kind misses its estimate.
    pub fn worst_error(&self, kind: Opening) -> u64 {
        let error = |&(m, bite): &(u64, Bite)| bite.column.0.abs_diff(kind.estimate(m).column.0);
        self.of_kind(kind).map(error).max().unwrap_or(0)
    }
}

/// What a [`Sheet`] says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetCell {
    /// A P-position.
    Lost,
    /// Won by a bite that shortens the top row, and so leads to a lower sheet.
    InstantWin,
    /// Won only by bites that stay in the sheet.
    OtherWin,
}

/// The three-row positions whose top row has x squares. The cell (y,z) is the position with rows
/// (x+y+z, x+y, x): it has y columns of height 2 and z of height 1.
#[derive(Debug)]
pub struct Sheet {
    side: usize,
    cells: Vec<SheetCell>,
    _memory: Reservation,
}

impl Sheet {
    /// The sheet of level `x`, for y and z below `side`.
    ///
    /// ```
    /// use posetgames_chomp::theory::{Sheet, SheetCell};
    ///
    /// let sheet = Sheet::new(1, 4, &posetgames_game_core::Budget::unlimited())?;
    /// assert_eq!(sheet.cell(0, 2), Some(SheetCell::Lost)); // rows 3,1,1
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn new(x: u64, side: u64, budget: &Budget) -> Result<Self> {
        if x == 0 || side == 0 {
            return Err(Error::input("a sheet needs a level and a side of at least 1"));
        }
        let _memory = budget.reserve(side.saturating_mul(side), "the sheet")?;
        let middle = x.saturating_add(side - 1);
        let board = Position::from_rows([middle.saturating_add(side - 1), middle, x])?;
        let table = Table::transient(&board, budget)?;
        let mut cells = vec![SheetCell::OtherWin; (side * side) as usize];
        let mut mark = |a: u64, b: u64, cell| {
            if b >= x && b - x < side && a - b < side {
                cells[((b - x) * side + a - b) as usize] = cell;
            }
        };
        table.for_each_p_position(&board, |rows| {
            let [a, b, c] = [0, 1, 2].map(|row| rows.get(row).copied().unwrap_or(0));
            if c == x {
                mark(a, b, SheetCell::Lost);
            } else if b == c {
                // A bite in the middle row leads here, however long that row was.
                (x..=a).for_each(|longer| mark(a, longer, SheetCell::InstantWin));
            } else {
                mark(a, b, SheetCell::InstantWin);
            }
            Ok(())
        })?;
        Ok(Self { side: side as usize, cells, _memory })
    }

    /// The cell (y,z), or `None` outside the part that was solved.
    pub fn cell(&self, y: usize, z: usize) -> Option<SheetCell> {
        (y.max(z) < self.side).then(|| self.cells[y * self.side + z])
    }
}
