//! A complex as one word, with a bit for each set of points.
//!
//! ```text
//!  bit    7      6     5     4    3     2    1    0
//!  face   abc    bc    ac    c    ab    b    a    (empty, never set)
//! ```
//!
//! A face's number is greater than those of its subsets, and adding point p to it adds 2^p.

pub(super) const POINTS: usize = 7;
pub(super) const FACES: usize = 1 << POINTS;

/// For each set of points, the faces that hold all of them.
pub(super) const HOLDING: [u128; FACES] = {
    let mut holding = [0; FACES];
    let mut pair = 0;
    while pair < FACES * FACES {
        let (points, face) = (pair / FACES, pair % FACES);
        holding[points] |= ((face & points == points) as u128) << face;
        pair += 1;
    }
    holding
};

/// The position with the points `low` and `high` exchanged.
#[inline(always)]
pub(super) fn swapped(position: u128, low: usize, high: usize) -> u128 {
    let distance = (1 << high) - (1 << low);
    let differ = (position ^ position >> distance) & HOLDING[1 << low] & !HOLDING[1 << high];
    position ^ differ ^ differ << distance
}
