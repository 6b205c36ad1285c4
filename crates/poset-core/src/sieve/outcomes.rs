//! The sieve proper: one bit for each position, set if it is lost.
//!
//! Lost positions are rare. Each one marks all that lead to it, a block at a time, and a position
//! that nothing marks is lost in its turn.

use super::block::{Block, Blocks, LANES, Mask, WORDS};
use super::diagram::END;
use super::walk::{self, Source, Worker};
use crate::Convention;
use crate::dense::bits;
use posetgames_game_core::{Budget, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Threads read only what an earlier wave or they themselves wrote, so no ordering is needed.
pub(super) struct Lost(Vec<AtomicU64>);

impl Lost {
    pub fn sieve(blocks: &Blocks, convention: Convention, budget: &Budget) -> Result<Self> {
        let words = blocks.diagram.count as usize / 64 + WORDS + 2;
        let lost = Self((0..words).map(|_| AtomicU64::new(0)).collect());
        let sifter = || {
            Ok(Sifter {
                lost: &lost,
                blocks,
                block: Block::new(blocks),
                convention,
                found: Vec::new(),
            })
        };
        walk::run(blocks.diagram, sifter, budget)?;
        Ok(lost)
    }

    pub fn contains(&self, rank: u64) -> bool {
        self.word_from(rank) & 1 == 1
    }

    #[inline]
    fn word_from(&self, rank: u64) -> u64 {
        let pair = &self.0[(rank / 64) as usize..][..2];
        let both = u128::from(pair[1].load(Relaxed)) << 64 | u128::from(pair[0].load(Relaxed));
        (both >> (rank % 64)) as u64
    }

    #[inline]
    fn mask_from(&self, rank: u64) -> Mask {
        Mask(std::array::from_fn(|i| self.word_from(rank + 64 * i as u64)))
    }
}

struct Sifter<'a> {
    lost: &'a Lost,
    blocks: &'a Blocks<'a>,
    block: Block<'a>,
    convention: Convention,
    /// The lost positions among the sources, each as a node and a rank in it.
    found: Vec<(u32, u32)>,
}

impl Worker for Sifter<'_> {
    fn solve(&mut self, block: Source, sources: &[Source]) {
        let diagram = self.blocks.diagram;
        let mut open = Mask::below(diagram.node(block.node).size as usize);
        if block.start == 0 && self.convention == Convention::Misere {
            bits::remove(&mut open.0, 0);
        }
        self.found.clear();
        for source in sources {
            let size = diagram.node(source.node).size;
            if source.node == block.node {
                open = open & !self.lost.mask_from(source.start);
                continue;
            }
            for first in (0..size).step_by(64) {
                let beyond = (first + 64).saturating_sub(size);
                let mut word = self.lost.word_from(source.start + u64::from(first)) & !0 >> beyond;
                while word != 0 {
                    self.found.push((source.node, first + word.trailing_zeros()));
                    word &= word - 1;
                }
            }
        }
        self.block.enter(block.node);
        for targets in self.found.chunks(LANES) {
            let targets = std::array::from_fn(|i| targets[i.min(targets.len() - 1)]);
            open = open & !self.block.leading_to(targets);
            if open == Mask::default() {
                return;
            }
        }
        while let Some(rank) = bits::first(&open.0) {
            bits::remove(&mut open.0, rank);
            open = open & !self.block.parents(rank as u32);
            let rank = block.start as usize + rank;
            self.lost.0[rank / 64].fetch_or(1 << (rank % 64), Relaxed);
        }
    }

    fn prune(&self, sources: &mut Vec<Source>) -> bool {
        let (mut kept, mut all_won) = (0, false);
        for i in 0..sources.len() {
            let source = sources[i];
            let size = self.blocks.diagram.node(source.node).size;
            let live = (size > 64) | (self.lost.word_from(source.start).trailing_zeros() < size);
            all_won |= live & (source.node == END);
            sources[kept] = source;
            kept += usize::from(live);
        }
        sources.truncate(kept);
        !all_won
    }
}
