//! Complexes as rules for the shared search.
//!
//! Renaming the points changes nothing, so a position's key is its word with the points in an order
//! that depends only on their surroundings.

use super::faces::{HOLDING, POINTS, swapped};
use crate::dense::bits;
use posetgames_game_core::internal::search::{Identity, Knowledge, Question, Rules, Sums};
use posetgames_game_core::internal::vectorised;
use std::ops::ControlFlow;

pub(super) struct Takeaway;

/// For each point, a hash of how many faces it shares with each other point, and so on outwards.
#[inline(always)]
fn colours(position: u128) -> [u32; POINTS] {
    let mut shared = [[0; POINTS + 1]; POINTS];
    let mut colours = [0; POINTS + 1];
    for high in 0..POINTS {
        colours[high] = (position & HOLDING[1 << high]).count_ones();
        for low in 0..high {
            let count = (position & HOLDING[1 << high | 1 << low]).count_ones();
            shared[high][low] = count;
            shared[low][high] = count;
        }
    }
    let mix = |value: u32| (value ^ value >> 15).wrapping_mul(0x9e37_79b1);
    for _ in 0..2 {
        let old = colours.map(|colour| mix(mix(colour + 1)));
        for (point, shared) in shared.iter().enumerate() {
            let around = shared.iter().zip(old).map(|(count, colour)| mix(colour ^ count << 8));
            colours[point] = around.fold(old[point], u32::wrapping_add) >> 1;
        }
    }
    std::array::from_fn(|point| colours[point])
}

/// The same position with its points in order of colour. Ties are broken by exchanges that lessen
/// the word, which nearly always gives isomorphic positions the same one. Points that cancel are
/// left out.
pub(super) fn canonical(mut position: u128) -> u128 {
    vectorised(
        #[inline(always)]
        || loop {
            match arranged(position) {
                ControlFlow::Continue(smaller) => position = smaller,
                ControlFlow::Break(arranged) => return arranged,
            }
        },
    )
}

/// Puts the points in order, unless it first finds two that cancel.
#[inline(always)]
fn arranged(mut position: u128) -> ControlFlow<u128, u128> {
    let mut colours = colours(position);
    for low in 0..POINTS - 1 {
        let least = (low..POINTS).min_by_key(|&point| colours[point]).unwrap_or(low);
        colours.swap(low, least);
        position = swapped(position, low, least);
    }
    loop {
        let before = position;
        for low in 0..POINTS {
            for high in (low + 1..POINTS).take_while(|&high| colours[high] == colours[low]) {
                let other = swapped(position, low, high);
                let faces = |points: usize| position & HOLDING[points];
                // Two points that can be exchanged and share no face are a mirror, and cancel.
                if other == position && faces(1 << low) != 0 && faces(1 << low | 1 << high) == 0 {
                    return ControlFlow::Continue(position - faces(1 << low) - faces(1 << high));
                }
                position = position.min(other);
            }
        }
        if position == before {
            return ControlFlow::Break(position);
        }
    }
}

impl Rules for Takeaway {
    type Part = u128;
    type Word = u64;
    /// The position last identified, in its canonical form.
    type Scratch = u128;

    const CACHED: bool = true;

    fn scratch(&self) -> u128 {
        0
    }

    fn identify(
        &self,
        &part: &u128,
        _: Question,
        position: &mut u128,
        key: &mut Vec<u64>,
    ) -> Identity {
        *position = canonical(part);
        if *position == 0 {
            return Identity::Settled(Knowledge::exactly(0), 1);
        }
        key.extend([*position as u64, (*position >> 64) as u64]);
        Identity::Keyed
    }

    fn options(&self, _: &u128, &mut position: &mut u128, out: &mut Sums<u128>) {
        for face in bits::ones(&[position as u64, (position >> 64) as u64]) {
            let option = position & !HOLDING[face];
            out.begin();
            out.add_part(option, option.count_ones());
        }
    }
}
