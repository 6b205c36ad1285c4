//! The neighbours of every element, in one array.

use super::Element;

/// The neighbours of x are `targets[starts[x]..starts[x + 1]]`, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<Element>,
}

impl Adjacency {
    /// Loops and repeated arcs are dropped.
    pub fn new(size: usize, arcs: impl Iterator<Item = (Element, Element)> + Clone) -> Self {
        let arcs = arcs.filter(|(from, to)| from != to);
        let mut ends = vec![0u32; size + 1];
        arcs.clone().for_each(|(from, _)| ends[from.index() + 1] += 1);
        (0..size).for_each(|x| ends[x + 1] += ends[x]);
        let mut targets = vec![Element(0); ends[size] as usize];
        for (from, to) in arcs {
            targets[ends[from.index()] as usize] = to;
            ends[from.index()] += 1;
        }

        let mut starts = ends;
        let (mut read, mut kept) = (0, 0);
        for start in &mut starts[..size] {
            let end = std::mem::replace(start, kept as u32) as usize;
            targets[read..end].sort_unstable();
            let mut previous = None;
            for i in read..end {
                if previous.replace(targets[i]) != Some(targets[i]) {
                    targets[kept] = targets[i];
                    kept += 1;
                }
            }
            read = end;
        }
        starts[size] = kept as u32;
        targets.truncate(kept);
        Self { starts, targets }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, x: Element) -> &[Element] {
        &self.targets[self.starts[x.index()] as usize..self.starts[x.index() + 1] as usize]
    }

    pub fn arcs(&self) -> impl Iterator<Item = (Element, Element)> + Clone {
        (0..self.len() as u32).map(Element).flat_map(|x| self.of(x).iter().map(move |&y| (x, y)))
    }

    pub fn reversed(&self) -> Self {
        Self::new(self.len(), self.arcs().map(|(from, to)| (to, from)))
    }

    /// Walks from `start`, going on from each element for which `enter` says true.
    pub fn flood(&self, start: Element, mut enter: impl FnMut(Element) -> bool) {
        let mut stack = vec![start];
        while let Some(x) = stack.pop() {
            if enter(x) {
                stack.extend(self.of(x));
            }
        }
    }
}
