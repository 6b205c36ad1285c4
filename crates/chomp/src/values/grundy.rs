//! Grundy values, found 254 at a time so that a set of them is always one vector.

use super::{Valuation, Values, design_for};
use crate::Position;
use crate::engine::design::Design;
use crate::engine::lanes::Lanes;
use posetgames_game_core::{Budget, Nimber, Result};

/// The values in one pass's window. A byte below this is a value, counted from the window's start.
const WINDOW: u8 = 254;
/// The value lies above the window.
const ABOVE: u8 = 254;
/// The value lay in an earlier window.
const BELOW: u8 = 255;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Nimbers([u64; 4]);

static SINGLES: [Nimbers; 256] = {
    let mut singles = [Nimbers([0; 4]); 256];
    let mut value = 0;
    while value < WINDOW as usize {
        singles[value].0[value / 64] = 1 << (value % 64);
        value += 1;
    }
    singles
};

struct Grundy;

impl Valuation for Grundy {
    type Value = u8;
    type Set = Nimbers;
    const EMPTY: Nimbers = Nimbers([0; 4]);
    const NOTHING: u8 = BELOW;

    #[inline(always)]
    fn single(value: u8) -> Nimbers {
        SINGLES[usize::from(value)]
    }

    #[inline(always)]
    fn union(a: Nimbers, b: Nimbers) -> Nimbers {
        Nimbers(std::array::from_fn(|i| a.0[i] | b.0[i]))
    }

    #[inline(always)]
    fn value(lanes: impl Lanes, options: Nimbers, earlier: Option<u8>) -> u8 {
        if earlier.is_some_and(|earlier| earlier != ABOVE) {
            return BELOW;
        }
        // No set holds the last two bits, so a full window gives `ABOVE`.
        lanes.trailing_ones(lanes.load(&options.0)) as u8
    }
}

/// The Grundy value of a position, where the poison may not be taken.
///
/// ```
/// # use posetgames_game_core::{Budget, Nimber};
/// assert_eq!(posetgames_chomp::grundy(&"3x4".parse()?, &Budget::unlimited())?, Nimber(9));
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
pub fn grundy(position: &Position, budget: &Budget) -> Result<Nimber> {
    Ok(grundy_values(position, std::slice::from_ref(position), budget)?[0])
}

/// The Grundy values of `positions`, which all fit in `board`, from one search.
pub fn grundy_values(
    board: &Position,
    positions: &[Position],
    budget: &Budget,
) -> Result<Vec<Nimber>> {
    values_in(&design_for(board, 1, budget)?, positions, budget)
}

pub(crate) fn values_in(
    design: &Design,
    positions: &[Position],
    budget: &Budget,
) -> Result<Vec<Nimber>> {
    let mut nimbers = vec![Nimber(0); positions.len()];
    let mut earlier = None;
    loop {
        let values = Values::<Grundy>::new(design, earlier.as_ref(), budget)?;
        let mut settled = true;
        for (position, nimber) in positions.iter().zip(&mut nimbers) {
            let value = values.of(design, position)?;
            nimber.0 += if value == BELOW { 0 } else { u64::from(value) };
            settled &= value != ABOVE;
        }
        if settled {
            return Ok(nimbers);
        }
        earlier = Some(values);
    }
}
