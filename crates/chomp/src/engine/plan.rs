//! The cut of the ranks into tiles, and the ranges that each tile reads from earlier ones.

use super::ranking::Ranking;
use posetgames_game_core::Result;
use std::ops::Range;

/// `Block(rows, least)`, placed at a rank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub start: u64,
    pub rows: usize,
    pub least: usize,
}

/// The bites that lead from a tile to one range of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// The row of the bites. If it is one of the tile's own, the range is shaped like
    /// `Block(row - 1, least)`; otherwise it is shaped like the tile.
    pub row: usize,
    pub tile: usize,
    /// Where the range begins within `tile`.
    pub offset: u64,
    pub length: u64,
}

/// The tiles of a shape, numbered in an order in which they can be solved: by falling rank.
pub(crate) struct Plan {
    pub ranking: Ranking,
    tiles: Vec<Block>,
}

impl Plan {
    /// Splits blocks until each has at most `limit` positions or at most `whole_rows` rows.
    ///
    /// A tall, narrow block is also split until its accumulators total at most four times `limit`.
    /// Both tests hold of every block inside one that passes, so no source straddles two tiles.
    pub fn new(
        ranking: Ranking,
        limit: u64,
        whole_rows: usize,
        mut pay_for_tile: impl FnMut() -> Result<()>,
    ) -> Result<Self> {
        // The most rows that a tile can have, for each least length.
        let mut most_rows = vec![whole_rows; ranking.length(1) + 1];
        for (least, most) in most_rows.iter_mut().enumerate() {
            let mut accumulators = 0u64;
            for rows in (1..=ranking.rows()).take_while(|&rows| ranking.length(rows) >= least) {
                accumulators = accumulators.saturating_add(ranking.size(rows - 1, least));
                if ranking.size(rows, least) > limit || accumulators / 4 > limit {
                    break;
                }
                *most = rows.max(whole_rows);
            }
        }
        let mut tiles = Vec::new();
        let mut stack = vec![Block { start: 0, rows: ranking.rows(), least: 0 }];
        while let Some(block @ Block { start, rows, least }) = stack.pop() {
            if rows <= most_rows[least] {
                pay_for_tile()?;
                tiles.push(block);
                continue;
            }
            if least < ranking.length(rows) {
                stack.push(Block { least: least + 1, ..block });
            }
            stack.push(Block { start: start + ranking.term(rows, least), rows: rows - 1, least });
        }
        Ok(Self { ranking, tiles })
    }

    pub fn tiles(&self) -> &[Block] {
        &self.tiles
    }

    pub fn size(&self, tile: usize) -> u64 {
        self.ranking.size(self.tiles[tile].rows, self.tiles[tile].least)
    }

    pub fn ranks(&self, tile: usize) -> Range<u64> {
        self.tiles[tile].start..self.tiles[tile].start + self.size(tile)
    }

    /// The tile that holds a rank.
    pub fn tile_of(&self, rank: u64) -> usize {
        self.tiles.partition_point(|tile| tile.start > rank)
    }

    /// Whether the tile is the right half of a block that has a left half. Then the next tile, its
    /// sibling, is that left half or the right half of it. No other tile has a greater least length
    /// than the one before.
    pub fn has_sibling(&self, tile: usize) -> bool {
        self.tiles.get(tile + 1).is_some_and(|next| next.least > self.tiles[tile].least)
    }

    /// Every range that a bite out of the tile can land in.
    pub fn sources(&self, tile: usize) -> Vec<Source> {
        let (ranking, Block { start, rows, least }) = (&self.ranking, self.tiles[tile]);
        let mut lengths = vec![0; ranking.rows()];
        ranking.unrank(start, &mut lengths);
        let mut sources = Vec::new();
        let mut add = |row, rank: u64, length| {
            let tile = self.tile_of(rank);
            sources.push(Source { row, tile, offset: rank - self.tiles[tile].start, length });
        };
        for cut in 0..least {
            // The rank as the bite moves down from the top row, with the tile's own rows whole.
            let mut rank = start;
            let long_rows = rows + lengths[rows..].partition_point(|&length| length > cut);
            for row in (rows + 1..=long_rows).rev() {
                rank += ranking.term(row, cut) - ranking.term(row, lengths[row - 1]);
                add(row, rank, self.size(tile));
            }
            for row in (1..=rows).rev() {
                rank += ranking.term(row, cut);
                add(row, rank, ranking.size(row - 1, least));
            }
        }
        sources
    }
}
