//! Bit vectors read and written at any offset.

use super::lanes::Lanes;
use super::leaves::WORDS;

#[inline(always)]
pub(super) fn words(bits: u64) -> usize {
    bits.div_ceil(64) as usize
}

#[inline(always)]
pub(super) fn set_bit(bits: &mut [u64], at: usize) {
    bits[at / 64] |= 1 << (at % 64);
}

/// The bits of `from`, starting at bit `at`, a vector at a time.
#[inline(always)]
pub(super) fn quads_from<L: Lanes>(
    lanes: L,
    from: &[u64],
    at: u64,
) -> impl Iterator<Item = L::Vector> {
    let from = &from[at as usize / 64..];
    let pairs = from.as_chunks().0.iter().zip(from[1..].as_chunks().0);
    pairs.map(
        #[inline(always)]
        move |(low, high)| lanes.funnel(lanes.load(low), lanes.load(high), at as u32 % 64),
    )
}

/// The same, for one leaf.
#[inline(always)]
pub(super) fn leaf_quads<L: Lanes>(
    lanes: L,
    from: &[u64],
    at: u64,
) -> impl Iterator<Item = L::Vector> {
    quads_from(lanes, &from[at as usize / 64..][..=WORDS], at % 64)
}

/// ORs at least `words` words of `from` into `to`, starting at bit `at`.
#[inline(always)]
pub(super) fn or_shifted(lanes: impl Lanes, to: &mut [u64], at: u64, from: &[u64], words: usize) {
    let (to, shift) = (&mut to[at as usize / 64..], at as u32 % 64);
    to[0] |= from[0] << shift;
    let words = words.next_multiple_of(4);
    let pairs = from[..words].as_chunks().0.iter().zip(from[1..=words].as_chunks().0);
    for ((low, high), quad) in pairs.zip(to[1..=words].as_chunks_mut().0) {
        let moved = lanes.funnel(lanes.load(low), lanes.load(high), 64 - shift);
        *quad = lanes.store(lanes.or(lanes.load(quad), moved));
    }
}
