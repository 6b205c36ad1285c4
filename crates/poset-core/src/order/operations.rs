//! New posets from old, and the linear extensions of one.

use super::{Element, Poset};
use posetgames_game_core::{Error, Result};
use std::collections::BTreeSet;

impl Poset {
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.covers().map(|(x, y)| (x.index(), y.index()))
    }

    /// The same elements, upside down.
    #[must_use]
    pub fn dual(&self) -> Self {
        let pairs = self.pairs().map(|(x, y)| (y, x));
        Self::build(self.len(), self.names.clone(), pairs, |_| None).expect("a dual has no cycle")
    }

    /// The two side by side: the sum of the games. The elements of `other` are numbered after
    /// these, and a name x becomes `1.x` or `2.x`.
    ///
    /// ```
    /// # use posetgames_poset_core::families::chain;
    /// # let budget = &posetgames_game_core::Budget::unlimited();
    /// let (two, three) = (chain(2, budget)?, chain(3, budget)?);
    /// assert_eq!(two.sum(&three)?.height(), 3);
    /// assert_eq!(two.ordinal_sum(&three)?.height(), 5);
    /// assert_eq!(two.product(&three)?.height(), 4);
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn sum(&self, other: &Self) -> Result<Self> {
        self.join(other, [])
    }

    /// All of `upper` above all of this, numbered and named as in [`Poset::sum`].
    pub fn ordinal_sum(&self, upper: &Self) -> Result<Self> {
        let minimal: Vec<_> = upper.minimal_elements().map(|y| self.len() + y.index()).collect();
        let links =
            self.maximal_elements().flat_map(|x| minimal.iter().map(move |&y| (x.index(), y)));
        self.join(upper, links)
    }

    fn join(&self, other: &Self, links: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let sides = [(1, self), (2, other)].into_iter();
        let names = sides
            .flat_map(|(side, it)| it.elements().map(move |x| format!("{side}.{}", it.name(x))));
        let shifted = other.pairs().map(|(x, y)| (x + self.len(), y + self.len()));
        Self::named(names, self.pairs().chain(shifted).chain(links))
    }

    /// Pairs named `(x,y)`, ordered in both places at once, and numbered with y changing fastest.
    pub fn product(&self, other: &Self) -> Result<Self> {
        let (rows, columns) = (self.len(), other.len());
        if rows.saturating_mul(columns) > Self::MAX_ELEMENTS {
            return Err(Error::exhausted("the product is over the limit of 2^28 elements"));
        }
        let row =
            |x| other.elements().map(move |y| format!("({},{})", self.name(x), other.name(y)));
        let up = self
            .pairs()
            .flat_map(|(a, b)| (0..columns).map(move |y| (a * columns + y, b * columns + y)));
        let along = other
            .pairs()
            .flat_map(|(a, b)| (0..rows).map(move |x| (x * columns + a, x * columns + b)));
        Self::named(self.elements().flat_map(row), up.chain(along))
    }

    /// The poset without its least element, if it has one. Playing on it is the same as playing
    /// with that element poisoned. The others keep their names.
    #[must_use]
    pub fn without_least(&self) -> Self {
        let Some(least) = self.least().map(Element::index) else { return self.clone() };
        let names = self.elements().filter(|x| x.index() != least).map(|x| self.name(x).into());
        let number = |x: usize| x - usize::from(x > least);
        let pairs = self.pairs().filter(|&(x, _)| x != least).map(|(x, y)| (number(x), number(y)));
        Self::build(self.len() - 1, names.collect(), pairs, |_| None).expect("a part has no cycle")
    }

    /// The elements with nothing below them.
    pub fn minimal_elements(&self) -> impl Iterator<Item = Element> {
        self.elements().filter(|&x| self.lower_covers(x).is_empty())
    }

    /// The elements with nothing above them.
    pub fn maximal_elements(&self) -> impl Iterator<Item = Element> {
        self.elements().filter(|&x| self.upper_covers(x).is_empty())
    }

    /// The element below all others, if there is one.
    pub fn least(&self) -> Option<Element> {
        self.minimal_elements().next().filter(|_| self.minimal_elements().nth(1).is_none())
    }

    /// The element above all others, if there is one.
    pub fn greatest(&self) -> Option<Element> {
        self.maximal_elements().next().filter(|_| self.maximal_elements().nth(1).is_none())
    }

    /// Every linear extension, in lexicographic order.
    ///
    /// ```
    /// # use posetgames_poset_core::Poset;
    /// assert_eq!(Poset::new(4, [(0, 1), (2, 3)])?.linear_extensions().count(), 6);
    /// # Ok::<(), posetgames_game_core::Error>(())
    /// ```
    pub fn linear_extensions(&self) -> impl Iterator<Item = Vec<Element>> {
        let mut waiting: Vec<_> = self.elements().map(|x| self.lower_covers(x).len()).collect();
        let mut free: BTreeSet<_> = self.minimal_elements().collect();
        let (mut order, mut started) = (Vec::new(), false);
        std::iter::from_fn(move || {
            let mut next = free.first().copied();
            // Take elements back until one can give way to a larger one.
            while started && next.is_none() {
                let x = order.pop()?;
                for y in self.upper_covers(x) {
                    waiting[y.index()] += 1;
                    free.remove(y);
                }
                free.insert(x);
                next = free.range(x..).nth(1).copied();
            }
            while let Some(x) = next {
                free.remove(&x);
                order.push(x);
                for &y in self.upper_covers(x) {
                    waiting[y.index()] -= 1;
                    free.extend((waiting[y.index()] == 0).then_some(y));
                }
                next = free.first().copied();
            }
            started = true;
            Some(order.clone())
        })
        .fuse()
    }
}
