//! Taking a position apart into sums, series and forests, on the Hasse diagram alone.

mod forest;
mod splitter;

pub(crate) use forest::{Forest, Roots};

use crate::{Convention, DownSet, Element, Poset};
use posetgames_game_core::{Budget, Reservation, Result};
use splitter::Splitter;
use std::ops::Range;

/// What decomposing and evaluating a part takes for each element, in bytes.
const BYTES_EACH: u64 = 64;

/// What a part is made of. A range holds the numbers of its own parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Forest(Roots),
    /// Parts with no relation between them.
    Sum(Range<usize>),
    /// Parts that each lie wholly below the next.
    Series(Range<usize>),
    /// A part that does not decompose under this convention.
    Core(Convention),
    /// Disjoint chains at the bottom of a misère game.
    MisereNim,
}

/// A tree of convex parts. Part 0 is the whole, and each part comes before its own parts.
pub(crate) struct Structure {
    /// Each part is a range of these, and a part that is not split is in a linear extension.
    elements: Vec<Element>,
    parts: Vec<(Range<usize>, Kind)>,
    memory: Reservation,
}

impl Structure {
    pub fn new(
        poset: &Poset,
        position: &DownSet,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self> {
        let memory =
            budget.reserve(BYTES_EACH * poset.len() as u64, "the poset's decomposition")?;
        let elements = poset.linear_extension().iter().copied().filter(|&x| position.contains(x));
        let mut this = Self { elements: elements.collect(), parts: Vec::new(), memory };
        let mut splitter = Splitter::new(poset);
        let size = this.elements.len();
        this.add_parts(0, [size])?;
        let mut next = 0;
        if convention == Convention::Misere && size > 0 {
            // Only the lowest factor is played to the end, so only it feels the convention.
            splitter.select(&this.elements);
            let lowest = splitter.factors(&this.elements)[0];
            if lowest < size {
                this.parts[0].1 = Kind::Series(this.add_parts(0, [lowest, size - lowest])?);
                next = 1;
            }
            let lowest = &this.elements[..lowest];
            splitter.select(lowest);
            let chains =
                [Roots::Below, Roots::Above].iter().all(|&roots| splitter.is_forest(lowest, roots));
            this.parts[next].1 = if chains { Kind::MisereNim } else { Kind::Core(convention) };
            next += 1;
        }
        while next < this.parts.len() {
            budget.check_time()?;
            this.parts[next].1 = this.split(next, &mut splitter)?;
            next += 1;
        }
        Ok(this)
    }

    fn split(&mut self, part: usize, splitter: &mut Splitter) -> Result<Kind> {
        let range = self.parts[part].0.clone();
        let elements = &mut self.elements[range.clone()];
        splitter.select(elements);
        let mut ways_up = [Roots::Below, Roots::Above].into_iter();
        if let Some(roots) = ways_up.find(|&roots| splitter.is_forest(elements, roots)) {
            return Ok(Kind::Forest(roots));
        }
        let components = splitter.gather_components(elements);
        if components.len() > 1 {
            return Ok(Kind::Sum(self.add_parts(range.start, components)?));
        }
        Ok(match splitter.factors(elements) {
            factors if factors.len() > 1 => Kind::Series(self.add_parts(range.start, factors)?),
            _ => Kind::Core(Convention::Normal),
        })
    }

    fn add_parts(
        &mut self,
        mut start: usize,
        sizes: impl IntoIterator<Item = usize>,
    ) -> Result<Range<usize>> {
        let first = self.parts.len();
        for size in sizes {
            self.memory.grow(4 * size_of::<(Range<usize>, Kind)>() as u64)?;
            self.parts.push((start..start + size, Kind::Core(Convention::Normal)));
            start += size;
        }
        Ok(first..self.parts.len())
    }

    /// The number of parts.
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn kind(&self, part: usize) -> Kind {
        self.parts[part].1.clone()
    }

    pub fn elements(&self, part: usize) -> &[Element] {
        &self.elements[self.parts[part].0.clone()]
    }
}
