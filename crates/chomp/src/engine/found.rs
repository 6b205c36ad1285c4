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

    /// Makes room for [`LEAF`] more ranks. A leaf does this before it loads its vectors, since any
    /// that were live across the call would be kept on the stack.
    #[inline(always)]
    pub fn make_room(&mut self) {
        if self.ranks.len() < self.count + LEAF as usize {
            self.grow();
        }
    }

    /// Adds the ranks that `next` gives, for which room has been made.
    #[inline(always)]
    pub fn extend(&mut self, mut next: impl FnMut() -> Option<u64>) {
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
