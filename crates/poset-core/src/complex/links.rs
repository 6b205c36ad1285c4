//! Complexes on six points, each as 64 bits. Here the empty face counts, and is bit 0.

use super::faces::{FACES, HOLDING, POINTS};
use rustc_hash::FxHashMap;

/// The bits that number a complex on five points. There are 7,581 of them.
const HALF_BITS: u32 = 13;
/// The complexes on four points number 168, which fits in a byte.
const QUARTERS: usize = 1 << u8::BITS;

/// The faces on six points that hold all the points of `face`.
#[inline(always)]
pub(super) fn holding(face: u32) -> u64 {
    HOLDING[face as usize % FACES] as u64
}

/// The faces that `complex` could take on next: they are not in it, and their subsets are.
#[inline(always)]
pub(super) fn addable(complex: u64) -> u64 {
    let supported = |point: usize| complex << (1 << point) | !holding(1 << point);
    (0..POINTS - 1).fold(!complex, |faces, point| faces & supported(point))
}

/// The faces that a move at `face` may have removed, if it left `complex`.
#[inline(always)]
pub(super) fn removable(complex: u64, face: u32) -> u64 {
    let supported =
        |point: usize| if face >> point & 1 == 1 { complex << (1 << point) } else { !0 };
    (0..POINTS - 1).fold(holding(face), |faces, point| faces & supported(point))
}

/// Visits every complex that is `least` with some of the faces `free`, each after all those that it
/// contains. `least | free` must be a complex.
///
/// The first free face has all its subsets in `least`. So the complexes are those without that
/// face, and then those with it.
#[inline(always)]
pub(super) fn each_between(least: u64, free: u64, mut visit: impl FnMut(u64)) {
    // The faces that were left out by choice, and not because a subset was.
    let mut declined = 0u64;
    let mut complex = least;
    let mut undecided = free;
    loop {
        declined |= undecided & addable(complex);
        visit(complex);
        let Some(face) = declined.checked_ilog2() else { return };
        declined ^= 1 << face;
        undecided = free & !1 << face;
        complex = complex & !undecided | 1 << face;
    }
}

/// How many complexes lie inside `complex`. `known` has that count for complexes on five points.
///
/// Each is a lower half, with an upper half that lies inside it.
pub(super) fn count_inside(complex: u64, known: &mut FxHashMap<u64, u64>) -> u64 {
    let mut count = 0;
    each_between(0, u64::from(complex as u32), |lower| {
        count += *known.entry(lower & complex >> u32::BITS).or_insert_with_key(|&upper| {
            let mut count = 0;
            each_between(0, upper, |_| count += 1);
            count
        });
    });
    count
}

/// Numbers the complexes on six points, with gaps.
///
/// Each half of such a word is a complex on five points, and each quarter one on four. So two small
/// tables number a half, and a complex's number is those of its halves side by side.
pub(super) struct Numbering {
    of_quarter: Box<[u8; 1 << u16::BITS]>,
    /// Indexed by the numbers of two quarters.
    of_half: Box<[u16; QUARTERS * QUARTERS]>,
    halves: Vec<u32>,
}

impl Numbering {
    /// Every number is less than this.
    pub const LIMIT: usize = 1 << (2 * HALF_BITS);

    pub fn new() -> Self {
        let mut numbering =
            Self { of_quarter: Box::new([0; _]), of_half: Box::new([0; _]), halves: Vec::new() };
        let mut quarters = 0..;
        each_between(0, u16::MAX.into(), |quarter| {
            numbering.of_quarter[quarter as usize] = quarters.next().unwrap_or_default();
        });
        each_between(0, u32::MAX.into(), |half| {
            numbering.of_half[numbering.place(half as u32)] = numbering.halves.len() as u16;
            numbering.halves.push(half as u32);
        });
        numbering
    }

    #[inline(always)]
    fn place(&self, half: u32) -> usize {
        let number = |quarter: u32| usize::from(self.of_quarter[usize::from(quarter as u16)]);
        number(half) * QUARTERS + number(half >> u16::BITS)
    }

    /// Numbers rise in the order of [`each_between`].
    #[inline(always)]
    pub fn number(&self, complex: u64) -> u32 {
        let number = |half: u64| u32::from(self.of_half[self.place(half as u32)]);
        number(complex) << HALF_BITS | number(complex >> u32::BITS)
    }

    #[inline(always)]
    pub fn complex(&self, number: u32) -> u64 {
        let half = |number: u32| u64::from(self.halves[number as usize % (1 << HALF_BITS)]);
        half(number >> HALF_BITS) | half(number) << u32::BITS
    }
}
