//! The BOARD argument, and a board drawn in text.

use crate::context::Context;
use posetgames_chomp::{Bite, Position, Row, Table};
use posetgames_game_core::Result;
use std::fmt::Write;
use std::path::PathBuf;

/// The largest board that is drawn: it fits an ordinary terminal.
const MOST_ROWS: u64 = 30;
const MOST_COLUMNS: u64 = 48;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// 8x10 (rows by columns), 5,5,3 (row lengths from the poisoned row) or path:01001101
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Answer from the table that `chomp build` wrote in this folder
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

impl BoardArgs {
    pub fn position(&self) -> Result<Position> {
        self.board.parse()
    }

    /// The stored table, if one was named.
    pub fn stored(&self, context: &Context) -> Result<Option<Table>> {
        self.store.as_ref().map(|folder| Table::open(folder, &context.budget)).transpose()
    }

    /// The board, and a table to ask one question about it.
    pub fn with_table(&self, context: &Context) -> Result<(Position, Table)> {
        let board = self.position()?;
        let table =
            self.stored(context)?.map_or_else(|| Table::transient(&board, &context.budget), Ok)?;
        Ok((board, table))
    }
}

/// The board with its coordinates, the poison (`X`) at the bottom left and `marked` squares as `*`,
/// or `None` if it is too large to draw.
pub fn draw(position: &Position, marked: &[Bite]) -> Option<String> {
    if position.rows() > MOST_ROWS || position.columns() > MOST_COLUMNS {
        return None;
    }
    let mut picture = String::new();
    for row in (1..=position.rows()).rev() {
        write!(picture, "{row:>3} ").ok()?;
        for square in (1..=position.row_length(Row(row))).map(|column| Bite::new(row, column)) {
            picture += match square {
                Bite::POISON => " X",
                _ if marked.contains(&square) => " *",
                _ => " o",
            };
        }
        picture.push('\n');
    }
    // Column numbers read downwards: the tens, then the units.
    for place in [10, 1].into_iter().filter(|&place| place <= position.columns()) {
        picture += "    ";
        for column in 1..=position.columns() {
            match column / place {
                0 => picture += "  ",
                digits => write!(picture, " {}", digits % 10).ok()?,
            }
        }
        picture.push('\n');
    }
    Some(picture)
}
