//! Forests with their roots at the bottom, inscribed in Labeled Chomp (Wilson, section 5 and
//! appendix A, corrected).
//!
//! Each node sits at the bottom left of a square block, and its children's blocks run down the
//! block's other diagonal, so that no two of them are comparable:
//!
//! ```text
//!     A A . .
//!     A A . .        the blocks of the children A, B and C of r
//!     . . B .
//!     r . . C
//! ```

use super::dimension_two::{self, inscribe};
use super::map::Built;
use super::{Rule, WRONG_KIND};
use crate::Instance;
use posetgames_chomp::Position;
use posetgames_game_core::{Budget, Error, Result};
use posetgames_poset_core::{Element, Poset};

pub(super) const EQUAL_BLOCKS: Rule = Rule {
    name: "forest-in-equal-blocks",
    about: "Wilson's Algorithm 16, corrected: the bar's side is exponential in the height",
    build: equal_blocks,
    ..dimension_two::RULE
};

pub(super) const PACKED: Rule = Rule {
    name: "forest-packed",
    about: "Wilson's Algorithms 23 and 24, corrected: the bar's side is linear",
    build: packed,
    ..dimension_two::RULE
};

/// A forest as one tree. If it has no single root, node n is a new one that will get no label.
struct Tree {
    children: Vec<Vec<usize>>,
    /// Parents before their children, from the root.
    top_down: Vec<usize>,
}

impl Tree {
    fn new(poset: &Poset) -> Result<Self> {
        for x in poset.elements() {
            if let [one, other, ..] = *poset.lower_covers(x) {
                let [x, one, other] = [x, one, other].map(|element| poset.name(element));
                let fault = format!(
                    "this is no forest with its roots at the bottom: {x} covers both {one} and {other}"
                );
                return Err(Error::input(fault).remark("poset-to-labeled-chomp takes other posets"));
            }
        }
        let numbers = |elements: &[Element]| elements.iter().map(|x| x.index()).collect::<Vec<_>>();
        let mut children: Vec<_> =
            poset.elements().map(|x| numbers(poset.upper_covers(x))).collect();
        let mut top_down = numbers(poset.linear_extension());
        let roots: Vec<_> =
            poset.elements().filter(|&x| poset.lower_covers(x).is_empty()).collect();
        if roots.len() != 1 {
            top_down.insert(0, poset.len());
            children.push(numbers(&roots));
        }
        Ok(Self { children, top_down })
    }
}

/// A block of side S holds d blocks of side S/d, where d is at least 2 even if the tree is a path.
fn equal_blocks(source: &Instance, _: &Budget) -> Result<Built> {
    let Instance::Poset(poset) = source else { unreachable!("{WRONG_KIND}") };
    let Tree { children, top_down } = Tree::new(poset)?;
    let d = children.iter().map(Vec::len).fold(2, usize::max) as u64;
    let mut depths = vec![0u32; children.len()];
    for &node in &top_down {
        children[node].iter().for_each(|&child| depths[child] = depths[node] + 1);
    }
    let deepest = depths.iter().copied().fold(0, u32::max);
    if d.checked_pow(deepest).is_none_or(|side| side >= Position::MAX_SIDE) {
        let fault =
            format!("equal blocks need a bar of side {d}^{deepest}, and the limit is below 2^60");
        return Err(Error::exhausted(fault).remark("forest-packed needs a small one"));
    }
    let mut corners = vec![(0, 0); children.len()];
    for &node in &top_down {
        let (row, column) = corners[node];
        for (i, &child) in (0..).zip(&children[node]) {
            let side = d.pow(deepest - depths[child]);
            corners[child] = (row + (d - 1 - i) * side, column + i * side);
        }
    }
    inscribe(poset, corners)
}

/// A block is as large as its children's together. An only child needs one more row and column,
/// or it would land on its parent.
fn packed(source: &Instance, _: &Budget) -> Result<Built> {
    let Instance::Poset(poset) = source else { unreachable!("{WRONG_KIND}") };
    let Tree { children, top_down } = Tree::new(poset)?;
    let mut sides = vec![0; children.len()];
    for &node in top_down.iter().rev() {
        let inner: u64 = children[node].iter().map(|&child| sides[child]).sum();
        sides[node] = inner + u64::from(children[node].len() < 2);
    }
    let mut corners = vec![(0, 0); children.len()];
    for &node in &top_down {
        let (row, column) = corners[node];
        let mut before = 0;
        for &child in &children[node] {
            corners[child] = match children[node].len() {
                1 => (row + 1, column + 1),
                _ => (row + sides[node] - before - sides[child], column + before),
            };
            before += sides[child];
        }
    }
    inscribe(poset, corners)
}
