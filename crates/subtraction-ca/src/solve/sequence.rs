//! The values of a one-heap game, heap after heap.
//!
//! Each value depends only on the heap's residue and on the last few values: as many as the longest
//! move. Those are the *state*, and equal states have equal futures.

use super::{Rules, Value};

pub(super) trait Sequence: Clone {
    /// Computes the next heap's value.
    fn advance(&mut self) -> Value;
    /// The value computed `steps` ago, from 1 up to the longest move.
    fn recent(&self, steps: u64) -> Value;
    fn same_state(&self, other: &Self) -> bool;
    /// How many values make up the state.
    fn span(&self) -> u64;
    /// The work in one [`Self::advance`].
    fn work(&self) -> u64;
}

/// Outcomes of an ordinary game with short moves. Bit `a - 1` stands for the heap `a` below the next.
#[derive(Clone)]
pub(super) struct Register {
    lost: u128,
    moves: u128,
    state: u128,
    /// In misère play, the heaps still to come that have no move.
    winning_ends: u64,
}

impl Register {
    /// `moves` is sorted. Gives `None` if one is too long for the register.
    pub fn new(moves: &[u64], misere: bool) -> Option<Self> {
        let (&shortest, &longest) = (moves.first()?, moves.last().filter(|&&a| a <= 128)?);
        Some(Self {
            lost: 0,
            moves: moves.iter().fold(0, |bits, a| bits | 1 << (a - 1)),
            state: u128::MAX >> (128 - longest),
            winning_ends: if misere { shortest } else { 0 },
        })
    }
}

impl Sequence for Register {
    #[inline]
    fn advance(&mut self) -> Value {
        if self.winning_ends > 0 {
            self.winning_ends -= 1;
            return 1;
        }
        let wins = self.lost & self.moves != 0;
        self.lost = self.lost << 1 | u128::from(!wins);
        wins.into()
    }

    fn recent(&self, steps: u64) -> Value {
        (self.lost >> (steps - 1) & 1 == 0).into()
    }

    #[inline]
    fn same_state(&self, other: &Self) -> bool {
        (self.lost ^ other.lost) & self.state == 0 && self.winning_ends == other.winning_ends
    }

    fn span(&self) -> u64 {
        self.state.count_ones().into()
    }

    fn work(&self) -> u64 {
        1
    }
}

/// Stands in the ring for the heaps below zero.
const OFF_BOARD: Value = Value::MAX;
/// The base of the rolling hash.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// Values of any game, in a ring buffer.
#[derive(Clone)]
pub(super) struct Ring<'a> {
    /// The sorted moves of each residue.
    sets: &'a [Vec<u64>],
    rules: Rules,
    /// Its length is a power of two, and at least `span`.
    values: Vec<Value>,
    span: u64,
    next: u64,
    residue: usize,
    /// A hash of the last `span` values, which spares nearly every comparison of them.
    hash: u64,
    base_to_the_span: u64,
    options: Vec<Value>,
}

impl<'a> Ring<'a> {
    fn span_of(sets: &[Vec<u64>]) -> u64 {
        sets.iter().filter_map(|moves| moves.last().copied()).max().unwrap_or(1)
    }

    pub fn bytes(sets: &[Vec<u64>]) -> u64 {
        Self::span_of(sets).next_power_of_two() * size_of::<Value>() as u64
    }

    pub fn new(sets: &'a [Vec<u64>], rules: Rules) -> Self {
        let span = Self::span_of(sets);
        Self {
            sets,
            rules,
            values: vec![OFF_BOARD; span.next_power_of_two() as usize],
            span,
            next: 0,
            residue: 0,
            hash: 0,
            base_to_the_span: (0..span).fold(1, |power, _| BASE.wrapping_mul(power)),
            options: vec![0; sets.iter().map(Vec::len).max().unwrap_or(0)],
        }
    }

    fn slot(&self, steps_ago: u64) -> usize {
        self.next.wrapping_sub(steps_ago) as usize & (self.values.len() - 1)
    }
}

impl Sequence for Ring<'_> {
    #[inline]
    fn advance(&mut self) -> Value {
        let mut moves = &self.sets[self.residue][..];
        if self.next < self.span {
            moves = &moves[..moves.partition_point(|&taken| taken <= self.next)];
        }
        for (index, &taken) in moves.iter().enumerate() {
            self.options[index] = self.recent(taken);
        }
        let value = self.rules.value_of(&mut self.options[..moves.len()]);
        // Adding 1 makes `OFF_BOARD` weigh nothing, so the first state hashes to zero.
        let weight = |value: Value| u64::from(value.wrapping_add(1));
        let leaving = weight(self.recent(self.span)).wrapping_mul(self.base_to_the_span);
        self.hash = self.hash.wrapping_mul(BASE).wrapping_add(weight(value).wrapping_sub(leaving));
        let slot = self.slot(0);
        self.values[slot] = value;
        self.next += 1;
        self.residue = if self.residue + 1 == self.sets.len() { 0 } else { self.residue + 1 };
        value
    }

    #[inline]
    fn recent(&self, steps: u64) -> Value {
        self.values[self.slot(steps)]
    }

    #[inline]
    fn same_state(&self, other: &Self) -> bool {
        (self.hash, self.residue) == (other.hash, other.residue)
            && (1..=self.span).all(|steps| self.recent(steps) == other.recent(steps))
    }

    fn span(&self) -> u64 {
        self.span
    }

    fn work(&self) -> u64 {
        1 + self.options.len() as u64
    }
}
