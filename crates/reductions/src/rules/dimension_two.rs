//! Any poset of order dimension at most 2, inscribed in Labeled Chomp. No other poset can be.
//!
//! Of two incomparable elements, one has the lower row and the other the lower column. Write u → v
//! if u has the lower row. The elements fit on a grid exactly when these choices can be made
//! transitive (Dushnik and Miller), which is decided one class of forced choices at a time
//! (Golumbic): a → b forces a → z unless the pair bz is still open, and z → b unless az is.

use super::map::{Built, Pairing};
use super::{Rule, WRONG_KIND};
use crate::{Instance, Kind, Move, Size};
use fixedbitset::FixedBitSet;
use posetgames_chomp::Bite;
use posetgames_chomp::labeled::LabeledChomp;
use posetgames_game_core::{Budget, Error, Game, Result};
use posetgames_poset_core::{Element, Poset};

pub(super) const RULE: Rule = Rule {
    name: "poset-to-labeled-chomp",
    about: "one label for each element, if the order dimension is at most 2",
    from: Kind::Poset,
    to: Kind::LabeledChomp,
    keeps_winner: true,
    bound: |poset| Size::new(Kind::LabeledChomp, poset.pieces, 0.0),
    build,
};

/// The time is cubic in the number of elements.
const MOST_ELEMENTS: usize = 20_000;

/// Puts each element at its (row, column), counted from 0 just inside the poison's row and column.
pub(super) fn inscribe(poset: &Poset, corners: Vec<(u64, u64)>) -> Result<Built> {
    let squares = corners.into_iter().map(|(row, column)| Bite::new(row + 2, column + 2));
    let squares = poset.elements().zip(squares);
    let board = LabeledChomp::new(squares.clone().map(|(x, square)| (poset.name(x), square)))?;
    Ok(Built::new(
        board,
        Pairing::new(squares.map(|(x, square)| (Move::Element(x), Move::Bite(square)))),
    ))
}

fn build(source: &Instance, budget: &Budget) -> Result<Built> {
    let Instance::Poset(poset) = source else { unreachable!("{WRONG_KIND}") };
    let n = poset.len();
    if n > MOST_ELEMENTS {
        let fault = format!("{n} elements is over this inscription's limit of {MOST_ELEMENTS}");
        return Err(Error::exhausted(fault).remark("forest-packed takes a forest of any size"));
    }
    let _memory = budget.reserve((n * (n + 512) / 2) as u64, "the incomparable pairs")?;
    let mut orientation = Orientation::new(poset);
    if orientation.orient_all(Closed::Remove, budget)?.is_some() {
        // A conflict among the pairs that were left implies one among all pairs, and that one can
        // be followed without knowing what was removed.
        let conflict = Orientation::new(poset).orient_all(Closed::Keep, budget)?;
        return Err(obstruction(poset, &conflict.unwrap_or_default()));
    }
    let corner = |x: Element| {
        let below = poset.down_set([x]).len() - 1;
        let [row, column] = [&orientation.lower, &orientation.higher]
            .map(|others| below + others[x.index()].count_ones(..));
        (row as u64, column as u64)
    };
    inscribe(poset, poset.elements().map(corner).collect())
}

type Pair = (usize, usize);

/// What becomes of a class of pairs once it is oriented.
#[derive(Clone, Copy, PartialEq)]
enum Closed {
    Remove,
    Keep,
}

struct Orientation {
    /// For each element, the incomparable ones that have not been removed.
    open: Vec<FixedBitSet>,
    /// For each u, the v with u → v.
    higher: Vec<FixedBitSet>,
    /// For each v, the u with u → v.
    lower: Vec<FixedBitSet>,
}

impl Orientation {
    fn new(poset: &Poset) -> Self {
        let none = vec![FixedBitSet::with_capacity(poset.len()); poset.len()];
        let mut open = none.clone();
        for (x, incomparable) in poset.elements().zip(&mut open) {
            incomparable.extend(poset.play(&poset.start(), &x).iter().map(Element::index));
            poset.down_set([x]).iter().for_each(|below| incomparable.remove(below.index()));
        }
        Self { open, higher: none.clone(), lower: none }
    }

    /// Gives a chain of pairs that forces its own first pair the other way, if it meets one.
    fn orient_all(&mut self, closed: Closed, budget: &Budget) -> Result<Option<Vec<Pair>>> {
        budget.begin("Placing the elements", self.open.len() as u64);
        for a in 0..self.open.len() {
            for b in a + 1..self.open.len() {
                let is_new = self.open[a][b] && !self.higher[a][b] && !self.lower[a][b];
                if is_new && let Some(conflict) = self.orient_class((a, b), closed, budget)? {
                    return Ok(Some(conflict));
                }
            }
            budget.advance(1)?;
        }
        Ok(None)
    }

    fn orient_class(
        &mut self,
        first: Pair,
        closed: Closed,
        budget: &Budget,
    ) -> Result<Option<Vec<Pair>>> {
        let mut memory = budget.reserve(0, "a class of forced pairs")?;
        // Each pair, and the place of the one that forced it.
        let mut class = vec![(first, 0)];
        self.orient(first);
        let mut done = 0;
        while let Some(&((a, b), _)) = class.get(done) {
            if done % 1024 == 1023 {
                budget.check_time()?;
                memory.resize((2 * class.capacity() * size_of::<(Pair, usize)>()) as u64)?;
            }
            let heads = only_in(&self.open[a], [&self.open[b], &self.higher[a]]).map(|z| (a, z));
            let tails = only_in(&self.open[b], [&self.open[a], &self.lower[b]]).map(|z| (z, b));
            for (u, v) in heads.chain(tails).collect::<Vec<_>>() {
                class.push(((u, v), done));
                if self.higher[v][u] {
                    return Ok(Some(conflict(&class)));
                }
                self.orient((u, v));
            }
            done += 1;
        }
        for &((u, v), _) in class.iter().filter(|_| closed == Closed::Remove) {
            self.open[u].remove(v);
            self.open[v].remove(u);
        }
        Ok(None)
    }

    fn orient(&mut self, (u, v): Pair) {
        self.higher[u].insert(v);
        self.lower[v].insert(u);
    }
}

/// The members of `set` that are in neither of the others, found a word at a time.
fn only_in<'a>(set: &'a FixedBitSet, others: [&'a FixedBitSet; 2]) -> impl Iterator<Item = usize> {
    let words = set.as_slice().iter().zip(others[0].as_slice()).zip(others[1].as_slice());
    let words = words.map(|((own, one), other)| own & !(one | other)).enumerate();
    words.filter(|&(_, word)| word != 0).flat_map(|(index, word)| {
        let without_lowest = |&word: &usize| Some(word & (word - 1)).filter(|&rest| rest != 0);
        let first = index * usize::BITS as usize;
        std::iter::successors(Some(word), without_lowest)
            .map(move |rest| first + rest.trailing_zeros() as usize)
    })
}

/// The path through the class from the reverse of its last pair to that pair. Forcing is mutual.
fn conflict(class: &[(Pair, usize)]) -> Vec<Pair> {
    let ((u, v), _) = class[class.len() - 1];
    let mut one = class.iter().position(|&(pair, _)| pair == (v, u)).unwrap_or(0);
    let mut other = class.len() - 1;
    let (mut outward, mut homeward) = (Vec::new(), Vec::new());
    while one != other {
        let (later, path) =
            if one > other { (&mut one, &mut outward) } else { (&mut other, &mut homeward) };
        path.push(class[*later].0);
        *later = class[*later].1;
    }
    outward.into_iter().chain([class[one].0]).chain(homeward.into_iter().rev()).collect()
}

fn obstruction(poset: &Poset, chain: &[Pair]) -> Error {
    const LISTED: usize = 60;

    let name = |index| poset.name(Element::new(index));
    let mut pairs: Vec<_> =
        chain.iter().map(|&(u, v)| format!("{} under {}", name(u), name(v))).collect();
    if pairs.len() > LISTED {
        pairs.splice(LISTED - 2..pairs.len() - 1, [format!("({} more)", pairs.len() + 1 - LISTED)]);
    }
    Error::input(format!(
        "the order dimension exceeds 2, so no Labeled Chomp board holds this poset\n  \
         Of two incomparable elements one must lie in a row under the other's.\n  \
         Each choice here forces the next, and the last is the reverse of the first:\n  {}",
        pairs.join(", ")
    ))
}
