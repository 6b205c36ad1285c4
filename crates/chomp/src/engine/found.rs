//! The P-positions that a tile has yielded so far.

use super::leaves::LEAF;

/// One set, kept twice: as a list for the tile's code, and as bits for the accumulators.
#[derive(Default)]
pub(crate) struct Found {
    /// By falling rank. Only the first `count` mean anything.
    ranks: Vec<u64>,
    count: usize,
    bits: Vec<u64>,
}

impl Found {
    /// Empties the set, and gives it this many words of bits.
    pub fn clear(&mut self, words: usize) {
        self.count = 0;
        self.bits.clear();
        self.bits.reserve_exact(words);
        self.bits.resize(words, 0);
    }

    /// The memory that the list takes.
    pub fn list_bytes(&self) -> u64 {
        8 * self.ranks.capacity() as u64
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn ranks(&self) -> &[u64] {
        &self.ranks[..self.count]
    }

    #[inline(always)]
    pub fn bits(&self) -> &[u64] {
        &self.bits
    }

    /// Adds the ranks that `next` gives, at most [`LEAF`] of them.
    ///
    /// Room is made first, since a call inside the loop would push a leaf out of its registers.
    #[inline(always)]
    pub fn extend(&mut self, mut next: impl FnMut() -> Option<u64>) {
        if self.ranks.len() < self.count + LEAF as usize {
            self.grow();
        }
        let (ranks, bits, mut count) = (&mut self.ranks[..], &mut self.bits[..], self.count);
        while let Some(rank) = next() {
            ranks[count] = rank;
            bits[rank as usize / 64] |= 1 << (rank % 64);
            count += 1;
        }
        self.count = count;
    }

    #[cold]
    fn grow(&mut self) {
        self.ranks.resize(self.count + 4 * LEAF as usize, 0);
    }
}
