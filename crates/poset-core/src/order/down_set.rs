//! Positions, and the rules of the game.

use super::{Element, Poset};
use fixedbitset::FixedBitSet;
use posetgames_game_core::{Error, Game, Result};

/// A set that holds everything below each of its elements: a position of the poset game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DownSet(pub(crate) FixedBitSet);

impl DownSet {
    /// Whether `x` is in the set.
    pub fn contains(&self, x: Element) -> bool {
        self.0.contains(x.index())
    }

    /// The elements, by number.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Element> {
        self.0.ones().map(Element::new)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.count_ones(..)
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    /// Whether every element is also in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0)
    }
}

impl Poset {
    /// Everything at or below one of `tops`.
    ///
    /// For single elements this is the down-set embedding: x ≤ y exactly when the down-set of x is
    /// a subset of that of y.
    ///
    /// ```
    /// # use posetgames_poset_core::{Element, Poset};
    /// let poset = Poset::new(3, [(0, 1), (0, 2)])?;
    /// let [bottom, left] = [0, 1].map(|x| poset.down_set([Element::new(x)]));
    /// assert!(bottom.is_subset(&left));
    /// assert_eq!(poset.bit_string(&left), "110");
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn down_set(&self, tops: impl IntoIterator<Item = Element>) -> DownSet {
        let mut set = FixedBitSet::with_capacity(self.len());
        tops.into_iter().for_each(|top| self.lower.flood(top, |x| !set.put(x.index())));
        DownSet(set)
    }

    /// A `1` for each element in `set` and a `0` for each other, along the
    /// [linear extension](Poset::linear_extension).
    pub fn bit_string(&self, set: &DownSet) -> String {
        self.extension.iter().map(|&x| if set.contains(x) { '1' } else { '0' }).collect()
    }

    /// Fails unless `position` is a down-set of this poset.
    pub(crate) fn admit(&self, position: &DownSet) -> Result<()> {
        let supported = |x| self.lower_covers(x).iter().all(|&y| position.contains(y));
        if position.0.len() == self.len() && position.iter().all(supported) {
            return Ok(());
        }
        Err(Error::input("the position is not a down-set of this poset"))
    }
}

/// A move takes an element and everything above it. Moves are listed by number.
impl Game for Poset {
    type Position = DownSet;
    type Move = Element;

    fn start(&self) -> DownSet {
        let mut all = FixedBitSet::with_capacity(self.len());
        all.insert_range(..);
        DownSet(all)
    }

    fn moves(&self, position: &DownSet) -> Vec<Element> {
        position.iter().collect()
    }

    fn play(&self, position: &DownSet, chosen: &Element) -> DownSet {
        let mut left = position.0.clone();
        self.upper.flood(*chosen, |x| {
            let present = left.contains(x.index());
            left.remove(x.index());
            present
        });
        DownSet(left)
    }

    fn heap_size(&self, position: &DownSet) -> usize {
        position.0.len().div_ceil(256) * 32
    }
}
