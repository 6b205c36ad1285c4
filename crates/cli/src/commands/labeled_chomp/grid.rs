//! The rows and columns of a board that are worth showing, and the board as text.

use crate::terminal::plain;
use posetgames_chomp::labeled::LabeledChomp;
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Error, Result};
use unicode_width::UnicodeWidthStr;

/// Along a side longer than this, the lines that hold no label are left out.
const SHOWN_WHOLE: u64 = 20;
const MOST_SQUARES: usize = 250_000;

pub struct Grid<'a> {
    pub board: &'a LabeledChomp,
    /// Rising, from the poison's.
    pub rows: Vec<u64>,
    pub columns: Vec<u64>,
}

impl<'a> Grid<'a> {
    pub fn new(board: &'a LabeledChomp) -> Result<Self> {
        let lines = |line_of: fn(Bite) -> u64| {
            let mut used: Vec<_> =
                board.labels().map(|(_, square)| line_of(square)).chain([1]).collect();
            used.sort_unstable();
            used.dedup();
            match used[used.len() - 1] {
                last @ ..=SHOWN_WHOLE => (1..=last).collect(),
                _ => used,
            }
        };
        let (rows, columns) = (lines(|square| square.row.0), lines(|square| square.column.0));
        if rows.len().saturating_mul(columns.len()) > MOST_SQUARES {
            return Err(Error::exhausted(format!(
                "the labels lie in {} rows and {} columns, and a picture holds at most {MOST_SQUARES} squares",
                rows.len(),
                columns.len()
            )));
        }
        Ok(Self { board, rows, columns })
    }

    /// A remark for the reader, if some rows or columns are not shown.
    pub fn omission(&self) -> Option<&'static str> {
        let has_gaps = |lines: &[u64]| lines[lines.len() - 1] != lines.len() as u64;
        (has_gaps(&self.rows) || has_gaps(&self.columns))
            .then_some("Lines with no label are left out.")
    }

    /// What is left of the board, with the poison at the bottom left.
    pub fn text(&self, position: &Position, winning: &[Bite]) -> String {
        let cell = |square| match self.board.label(square) {
            _ if !position.has(square) => String::new(),
            None if square == Bite::POISON => "X".to_owned(),
            None => ".".to_owned(),
            Some(label) if winning.contains(&square) => format!("[{}]", plain(label)),
            Some(label) => plain(label),
        };
        let mut table = Vec::new();
        for &row in self.rows.iter().rev() {
            let cells = self.columns.iter().map(|&column| cell(Bite::new(row, column)));
            table.push((format!("{row} |"), cells.collect::<Vec<_>>()));
        }
        table.push((String::new(), self.columns.iter().map(u64::to_string).collect()));

        let margin = table[0].0.len();
        let width = |column: usize| table.iter().map(|(_, cells)| cells[column].width()).max();
        let widths: Vec<_> = (0..self.columns.len()).filter_map(width).collect();
        let mut lines = Vec::new();
        for (heading, cells) in &table {
            let padded = cells
                .iter()
                .zip(&widths)
                .map(|(cell, width)| format!(" {cell}{}", " ".repeat(width - cell.width())));
            lines.push(
                format!("{heading:>margin$}{}", padded.collect::<String>()).trim_end().to_owned(),
            );
        }
        let marks = if winning.is_empty() { "" } else { " Winning moves are in brackets." };
        lines.push(format!("The poison, X, is at (1,1).{marks}"));
        lines.extend(self.omission().map(str::to_owned));
        lines.join("\n")
    }
}
