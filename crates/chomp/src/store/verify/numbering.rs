//! The rank of a position, as the store's format defines it.
//!
//! Positions are sorted by their top row, longest first, then by the next row down, and so on. A
//! position's rank is the number that come before it.

use crate::Position;
use posetgames_game_core::{Error, Result};

pub(super) struct Numbering {
    /// The board's row lengths. Rows count from 0 here.
    pub board: Vec<u32>,
    /// `before[i][a]` is the number of ways to set rows 0..=i with row i longer than a.
    before: Vec<Vec<u64>>,
    pub total: u64,
}

impl Numbering {
    /// The board must have fewer than 2^32 squares.
    pub fn new(board: &Position) -> Result<Self> {
        let board: Vec<u32> = board.row_lengths().map(|length| length as u32).collect();
        // The ways to set the rows so far with the last of them at least each length.
        let mut at_least = vec![1u64; board[0] as usize + 1];
        let mut before = Vec::new();
        for &length in &board {
            let (mut longer, mut sum) = (vec![0; length as usize + 1], 0u64);
            for a in (0..=length as usize).rev() {
                longer[a] = sum;
                sum = sum
                    .checked_add(at_least[a])
                    .ok_or_else(|| Error::exhausted("over 2^64 positions"))?;
                at_least[a] = sum;
            }
            before.push(longer);
        }
        Ok(Self { board, before, total: at_least[0] })
    }

    /// What row `row` adds to the rank when it has this length.
    pub fn weight(&self, row: usize, length: u32) -> u64 {
        self.before[row][length as usize]
    }

    pub fn rank(&self, rows: &[u32]) -> u64 {
        rows.iter().enumerate().map(|(row, &length)| self.weight(row, length)).sum()
    }

    pub fn rows_at(&self, mut rank: u64) -> Vec<u32> {
        let mut rows = vec![0; self.board.len()];
        for row in (0..rows.len()).rev() {
            rows[row] = self.before[row].partition_point(|&weight| weight > rank) as u32;
            rank -= self.weight(row, rows[row]);
        }
        rows
    }

    pub fn rows_of(&self, position: &Position) -> Vec<u32> {
        let lengths = position.row_lengths().map(|length| length as u32);
        lengths.chain(std::iter::repeat(0)).take(self.board.len()).collect()
    }
}
