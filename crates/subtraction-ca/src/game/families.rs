//! Ready-made rules.
//!
//! All but slow nim have infinitely many moves. They are listed up to a largest heap, which the game
//! remembers: it refuses a position with a larger one.

use super::{Builder, SubtractionGame};
use crate::solve::query::next_in;
use posetgames_game_core::{Budget, Error, Result};
use std::ops::RangeInclusive;

impl SubtractionGame {
    /// Exact slow nim: take one counter from each of exactly `chosen` of the heaps.
    pub fn exact_slow_nim(heaps: usize, chosen: usize) -> Result<Self> {
        let edges = subsets(heaps, chosen..=chosen)?;
        Self::from_sparse(heaps, edges.into_iter().map(|edge| edge.into_iter().map(|a| (a, 1))))
    }

    /// Wythoff's game: take any number from one of two heaps, or the same number from both.
    pub fn wythoff(largest_heap: u64, budget: &Budget) -> Result<Self> {
        Builder::check_move_count(3 * u128::from(largest_heap))?;
        let _memory = budget.reserve(Builder::bytes(3 * largest_heap as usize, 2), "the game")?;
        let moves = (1..=largest_heap as i64).flat_map(|n| [[n, 0], [0, n], [n, n]]);
        Ok(Self::new(2, moves)?.cut_off_at(largest_heap))
    }

    /// Moore's nim: take any numbers from at least one and at most `chosen` of the heaps.
    pub fn moore_nim(
        heaps: usize,
        chosen: usize,
        largest_heap: u64,
        budget: &Budget,
    ) -> Result<Self> {
        Self::hypergraph_nim(heaps, &subsets(heaps, 1..=chosen)?, largest_heap, budget)
    }

    /// Exact nim: take any positive numbers from exactly `chosen` of the heaps.
    pub fn exact_nim(
        heaps: usize,
        chosen: usize,
        largest_heap: u64,
        budget: &Budget,
    ) -> Result<Self> {
        Self::hypergraph_nim(heaps, &subsets(heaps, chosen..=chosen)?, largest_heap, budget)
    }

    /// Hypergraph nim: pick an edge, and take a positive number from each of its heaps. Heaps are
    /// counted from 0.
    pub fn hypergraph_nim(
        heaps: usize,
        edges: &[Vec<usize>],
        largest_heap: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let moves_on = |edge: &Vec<_>| u128::from(largest_heap).saturating_pow(edge.len() as u32);
        let moves = edges.iter().map(moves_on).fold(0, u128::saturating_add);
        Builder::check_move_count(moves)?;
        let widest = edges.iter().map(Vec::len).max().unwrap_or(0);
        let _memory = budget.reserve(Builder::bytes(moves as usize, widest), "the game")?;
        let mut builder = Builder::new(heaps, 1)?;
        for edge in edges.iter().filter(|_| largest_heap > 0) {
            let (ranges, mut taken) = (vec![1..largest_heap + 1; edge.len()], vec![1; edge.len()]);
            loop {
                builder.push(0, edge.iter().zip(&taken).map(|(&axis, &n)| (axis, n as i64)))?;
                if !next_in(&ranges, &mut taken) {
                    break;
                }
            }
        }
        Ok(builder.finish().cut_off_at(largest_heap))
    }
}

/// The subsets of `0..heaps` whose size is in `sizes`, by size and then in dictionary order.
fn subsets(heaps: usize, sizes: RangeInclusive<usize>) -> Result<Vec<Vec<usize>>> {
    const MAX_ENTRIES: u128 = 20_000_000;
    if !(1..=heaps).contains(sizes.end()) {
        let message = format!("a move cannot take from {} of {heaps} heaps", sizes.end());
        return Err(Error::input(message));
    }
    let mut entries = 0;
    for size in sizes.clone() {
        let mut count = size as u128;
        for i in 0..size.min(heaps - size) {
            count = count * (heaps - i) as u128 / (i + 1) as u128;
            if count > MAX_ENTRIES {
                break;
            }
        }
        entries += count;
        if entries > MAX_ENTRIES {
            return Err(Error::exhausted(format!(
                "the ways to choose the heaps name over {MAX_ENTRIES} heaps in all, the limit"
            )));
        }
    }
    let mut all = Vec::new();
    for size in sizes {
        let mut subset: Vec<_> = (0..size).collect();
        all.push(subset.clone());
        while let Some(free) = (0..size).rfind(|&i| subset[i] < heaps - size + i) {
            let first = subset[free] + 1;
            subset[free..].iter_mut().zip(first..).for_each(|(heap, next)| *heap = next);
            all.push(subset.clone());
        }
    }
    Ok(all)
}
