//! The complexes on six points that play can reach, with one to stand for all that are the same but
//! for the names of their points.

use super::faces::POINTS;
use super::links::{count_inside, holding};
use crate::dense::bits;
use posetgames_game_core::{Budget, Result};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// All 720 ways to rename six points.
static RENAMINGS: LazyLock<Vec<Renaming>> = LazyLock::new(|| {
    let mut renamings = vec![Renaming::default()];
    for high in 1..POINTS as u32 - 1 {
        let extended = |&(mut renaming): &Renaming, low: u32| {
            let moved = holding(1 << low) & !holding(1 << high);
            renaming.0[high as usize - 1] = (moved, (1 << high) - (1 << low));
            renaming
        };
        let choices = renamings.iter().flat_map(|it| (0..=high).map(move |low| extended(it, low)));
        renamings = choices.collect();
    }
    renamings
});

/// Five exchanges of points, each as the faces that move up and how far they go.
#[derive(Clone, Copy, Default)]
pub(super) struct Renaming([(u64, u32); POINTS - 2]);

#[inline(always)]
fn exchanged(complex: u64, &(moved, distance): &(u64, u32)) -> u64 {
    let differ = (complex ^ complex >> distance) & moved;
    complex ^ differ ^ differ << distance
}

impl Renaming {
    /// One that makes `complex` the least word that it can be. That word stands for its class.
    pub fn to_least(complex: u64) -> &'static Self {
        RENAMINGS.iter().min_by_key(|renaming| renaming.apply(complex)).expect("there are 720")
    }

    #[inline(always)]
    pub fn apply(&self, complex: u64) -> u64 {
        self.0.iter().fold(complex, exchanged)
    }

    #[inline(always)]
    pub fn undo(&self, complex: u64) -> u64 {
        self.0.iter().rev().fold(complex, exchanged)
    }
}

/// A move in a base.
pub(super) struct Move {
    pub face: u32,
    /// The word that stands for the base that it leaves, and the renaming that gives that word.
    pub leaves: u64,
    pub renaming: &'static Renaming,
}

/// The positions whose bases are the same but for names.
pub(super) struct Class {
    pub base: u64,
    /// A complex that contains every link that play can reach with this base.
    pub widest_link: u64,
    /// How many links that has room for.
    pub positions: u64,
    pub moves: Vec<Move>,
}

/// The order of the classes, in which every move leads to an earlier one.
pub(super) fn rank(base: u64) -> (u32, u64) {
    (base.count_ones(), base)
}

/// The classes that play can reach from a position, by [`rank`].
pub(super) fn reached_from(base: u64, link: u64, budget: &Budget) -> Result<Vec<Class>> {
    let renaming = Renaming::to_least(base);
    let mut waiting = BTreeMap::from([(rank(renaming.apply(base)), renaming.apply(link))]);
    let mut classes = Vec::new();
    let mut counts = FxHashMap::default();
    while let Some(((_, base), links)) = waiting.pop_last() {
        budget.check_time()?;
        // A position may come to this base by any of its symmetries.
        let symmetries = RENAMINGS.iter().filter(|renaming| renaming.apply(base) == base);
        let widest_link = symmetries.fold(0, |widest, symmetry| widest | symmetry.apply(links));
        let mut moves = Vec::new();
        for face in bits::ones(&[base & !1]).map(|face| face as u32) {
            let left = base & !holding(face);
            let renaming = Renaming::to_least(left);
            let leaves = renaming.apply(left);
            *waiting.entry(rank(leaves)).or_default() |= renaming.apply(widest_link & left);
            moves.push(Move { face, leaves, renaming });
        }
        let positions = count_inside(widest_link, &mut counts);
        classes.push(Class { base, widest_link, positions, moves });
    }
    classes.reverse();
    Ok(classes)
}
