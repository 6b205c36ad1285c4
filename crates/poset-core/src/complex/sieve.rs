//! The outcome of every position inside a complex on seven points.
//!
//! Call one point the *apex*. A position is then two complexes on the other six: its *base*, which
//! is the faces without the apex, and its *link*, which is the faces with it, less the apex itself.
//!
//! ```text
//!  position    a  b  ab  z  az      with the apex z
//!  base        {}  a  b  ab
//!  link        {}  a
//! ```
//!
//! A move either takes a face with the apex, and shrinks only the link, or takes one without, and
//! cuts the same faces from both. Renaming the six points changes nothing, so one base of each
//! class is enough. For the full game, that leaves about one position in 400.
//!
//! ```text
//! for each base, smallest first:
//!     for each face of the base, and each lost link of the base that a move there leaves:
//!         mark the links that the move turns into that one
//!     for each link of the base, smallest first:
//!         if it is not marked, it is lost: mark the links that have a move to it
//! ```
//!
//! Only the lost links are kept.

use super::classes::{self, Class, Move, Renaming};
use super::faces::{HOLDING, POINTS, swapped};
use super::links::{Numbering, addable, each_between, removable};
use crate::dense::bits;
use posetgames_game_core::internal::vectorised;
use posetgames_game_core::{Budget, Reservation, Result};
use rayon::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const WHAT: &str = "the table of complexes";
const MARK_WORDS: usize = Numbering::LIMIT / u64::BITS as usize;

/// The numbers of one base's lost links, in increasing order.
struct Lost {
    links: Vec<u32>,
    _memory: Reservation,
}

pub(super) struct Sieve {
    whole: u128,
    apex: usize,
    numbering: Numbering,
    classes: Vec<Class>,
    /// One for each class.
    lost: Vec<OnceLock<Lost>>,
    _memory: Reservation,
}

/// A position's base and link.
fn split(position: u128, apex: usize) -> (u64, u64) {
    let position = swapped(position, apex, POINTS - 1);
    (position as u64 | 1, (position >> u64::BITS) as u64)
}

impl Sieve {
    pub fn new(whole: u128, budget: &Budget) -> Result<Self> {
        let threads = rayon::current_num_threads();
        let _marks_memory = budget.reserve((threads * Numbering::LIMIT / 8) as u64, WHAT)?;
        let mut marks = vec![vec![0; MARK_WORDS]; threads];
        // The point in most faces leaves the smallest base, and so the fewest classes.
        let apex = (0..POINTS).max_by_key(|point| (whole & HOLDING[1 << point]).count_ones());
        let apex = apex.expect("there are points");
        let (base, link) = split(whole, apex);
        let classes = classes::reached_from(base, link, budget)?;
        let bytes = |class: &Class| size_of::<(Class, Lost)>() + size_of_val(&class.moves[..]);
        let sieve = Self {
            whole,
            apex,
            numbering: Numbering::new(),
            lost: classes.iter().map(|_| OnceLock::new()).collect(),
            _memory: budget.reserve(classes.iter().map(bytes).sum::<usize>() as u64, WHAT)?,
            classes,
        };

        budget.begin("Sieving complexes", sieve.classes.iter().map(|class| class.positions).sum());
        // There is no move between two bases of one size, so the threads can share those out.
        for level in sieve.classes.chunk_by(|a, b| a.base.count_ones() == b.base.count_ones()) {
            let next = AtomicUsize::new(0);
            marks.par_iter_mut().try_for_each(|marks| -> Result<()> {
                while let Some(class) = level.get(next.fetch_add(1, Relaxed)) {
                    let mut links = vectorised(
                        #[inline(always)]
                        || sieve.lost_links(class, marks),
                    );
                    links.shrink_to_fit();
                    let memory = budget.reserve(size_of_val(&links[..]) as u64, WHAT)?;
                    sieve.entry(class.base).get_or_init(|| Lost { links, _memory: memory });
                    budget.advance(class.positions)?;
                }
                Ok(())
            })?;
        }
        Ok(sieve)
    }

    /// Whether the player to move loses, if the position is inside the one that was sieved.
    pub fn is_lost(&self, position: u128) -> Option<bool> {
        (position & !self.whole == 0).then(|| {
            let (base, link) = split(position, self.apex);
            let renaming = Renaming::to_least(base);
            let link = self.numbering.number(renaming.apply(link));
            self.solved(renaming.apply(base)).binary_search(&link).is_ok()
        })
    }

    fn entry(&self, base: u64) -> &OnceLock<Lost> {
        let rank = |class: &Class| classes::rank(class.base);
        let place = self.classes.binary_search_by_key(&classes::rank(base), rank);
        &self.lost[place.expect("play reaches only the classes that were listed")]
    }

    fn solved(&self, base: u64) -> &[u32] {
        &self.entry(base).get().expect("smaller bases are sieved first").links
    }

    /// Sieves one class. `marks` has a bit for each link's number, and is clear before and after.
    #[inline(always)]
    fn lost_links(&self, class: &Class, marks: &mut [u64]) -> Vec<u32> {
        let widest = class.widest_link;
        for &Move { face, leaves, renaming } in &class.moves {
            for &number in self.solved(leaves) {
                let link = renaming.undo(self.numbering.complex(number));
                if link & !widest == 0 {
                    self.mark(link, removable(link, face) & widest, marks);
                }
            }
        }
        let mut lost = Vec::new();
        each_between(
            0,
            widest,
            #[inline(always)]
            |link| {
                let number = self.numbering.number(link);
                if bits::contains(marks, number as usize) {
                    return bits::remove(marks, number as usize);
                }
                lost.push(number);
                for face in bits::ones(&[addable(link) & widest]) {
                    let above = removable(link, face as u32) & widest;
                    self.mark(link | 1 << face, above ^ 1 << face, marks);
                }
            },
        );
        lost
    }

    /// Marks each link that is `least` with some of the faces `free`.
    #[inline(always)]
    fn mark(&self, least: u64, free: u64, marks: &mut [u64]) {
        each_between(
            least,
            free,
            #[inline(always)]
            |link| bits::insert(marks, self.numbering.number(link) as usize),
        );
    }
}
