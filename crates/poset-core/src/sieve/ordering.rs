//! Orders in which to decide the elements. They come from the diagram, not from the numbering.

use crate::dense::{Dense, bits};
use posetgames_game_core::{Budget, Result};

/// What is known of an element whose lower covers have all been placed.
struct Candidate {
    /// How much placing it widens the frontier: the unplaced elements that cover a placed one.
    growth: i64,
    above: i64,
    level: i64,
    /// When the last of its lower covers was placed.
    freed: i64,
}

/// A rule for choosing the next element: the least key goes first.
#[derive(Clone, Copy)]
pub(super) struct Rule(fn(&Candidate) -> [i64; 3]);

pub(super) const RULES: [Rule; 3] = [
    Rule(|x| [x.growth, x.above, -x.freed]),
    Rule(|x| [x.above, x.growth, -x.freed]),
    Rule(|x| [x.level, x.growth, x.above]),
];

/// A linear extension of `set` that tends to keep few elements half decided.
pub(crate) fn narrow_order(dense: &Dense, set: &[u64], budget: &Budget) -> Result<Vec<usize>> {
    RULES[0].order(dense, set, budget)
}

impl Rule {
    /// A linear extension of the convex set `set`.
    pub fn order(self, dense: &Dense, set: &[u64], budget: &Budget) -> Result<Vec<usize>> {
        let covers = |x: usize| {
            dense.upper_covers[x].iter().map(|&y| y as usize).filter(|&y| bits::contains(set, y))
        };
        let size = dense.len();
        let (mut waiting, mut level, mut above) = (vec![0; size], vec![0; size], vec![0; size]);
        for x in bits::ones(set) {
            above[x] = (bits::count(set) - bits::count(&dense.after(set, x))) as i64;
            for y in covers(x) {
                waiting[y] += 1;
                level[y] = level[y].max(level[x] + 1);
            }
        }
        let mut free: Vec<_> = bits::ones(set).filter(|&x| waiting[x] == 0).collect();
        let (mut frontier, mut freed) = (vec![false; size], vec![0; size]);
        let mut order = Vec::new();
        loop {
            budget.check_time()?;
            let key = |x: usize| {
                let growth =
                    covers(x).filter(|&y| !frontier[y]).count() as i64 - i64::from(frontier[x]);
                self.0(&Candidate { growth, above: above[x], level: level[x], freed: freed[x] })
            };
            let Some(best) = (0..free.len()).min_by_key(|&i| key(free[i])) else {
                return Ok(order);
            };
            let x = free.remove(best);
            order.push(x);
            for y in covers(x) {
                (frontier[y], freed[y]) = (true, order.len() as i64);
                waiting[y] -= 1;
                if waiting[y] == 0 {
                    free.push(y);
                }
            }
        }
    }
}
