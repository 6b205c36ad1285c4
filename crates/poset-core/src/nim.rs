//! Nim, by Bouton's theorem.

use crate::Convention;
use num_bigint::BigUint;
use posetgames_game_core::Outcome;

/// Heaps of any size. A move takes one or more counters from one heap.
///
/// ```
/// # use posetgames_poset_core::{Convention, Nim};
/// let nim = Nim::new([6u32, 4, 5], Convention::Normal);
/// let moves = nim.winning_moves();
/// assert_eq!(moves.len(), 3);
/// assert_eq!((moves[0].heap(), moves[0].leaves()), (0, &1u32.into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    heaps: Vec<BigUint>,
    convention: Convention,
}

/// A move in [`Nim`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NimMove {
    heap: usize,
    leaves: BigUint,
}

impl NimMove {
    /// The heap that is taken from, counted from 0.
    pub fn heap(&self) -> usize {
        self.heap
    }

    /// The counters left in it.
    pub fn leaves(&self) -> &BigUint {
        &self.leaves
    }
}

fn is_large(heap: &BigUint) -> bool {
    heap.bits() > 1
}

impl Nim {
    /// The game on these heaps, which may be empty.
    pub fn new(
        heaps: impl IntoIterator<Item = impl Into<BigUint>>,
        convention: Convention,
    ) -> Self {
        Self { heaps: heaps.into_iter().map(Into::into).collect(), convention }
    }

    /// The size of each heap.
    pub fn heaps(&self) -> &[BigUint] {
        &self.heaps
    }

    fn sum(&self) -> BigUint {
        self.heaps.iter().fold(BigUint::ZERO, |sum, heap| sum ^ heap)
    }

    /// The Grundy value: the xor of the heaps. Misère play swaps 0 and 1 if no heap exceeds 1.
    pub fn grundy(&self) -> BigUint {
        let swapped = self.convention == Convention::Misere && !self.heaps.iter().any(is_large);
        self.sum() ^ BigUint::from(swapped)
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_win(self.grundy() != BigUint::ZERO)
    }

    /// Every winning move, by heap. No heap has two.
    pub fn winning_moves(&self) -> Vec<NimMove> {
        let (sum, large) = (self.sum(), self.heaps.iter().filter(|heap| is_large(heap)).count());
        let moves = self.heaps.iter().enumerate().filter_map(|(heap, size)| {
            let swapped =
                self.convention == Convention::Misere && large == usize::from(is_large(size));
            let leaves = &sum ^ size ^ BigUint::from(swapped);
            (leaves < *size).then_some(NimMove { heap, leaves })
        });
        moves.collect()
    }
}
