//! A part that does not decompose, and the choice between the sieve and the search.

use super::oracle::Oracle;
use super::{Engine, Wanted};
use crate::bipartite::Incidence;
use crate::complex::Complex;
use crate::dense::{Colouring, Dense, Set, bits};
use crate::search::{Search, Subject};
use crate::sieve::{Detail, Diagram, Table};
use crate::zigzag::Zigzag;
use crate::{Convention, Element, Poset};
use posetgames_game_core::internal::search::{self, Flow, Halt, Knowledge};
use posetgames_game_core::{Budget, Result};
use std::sync::Arc;

/// Raise this when a key comes to mean something else, so that no checkpoint misleads the search.
const KEY_LAYOUT: u64 = 1;
const MAX_DOWN_SETS: u64 = 1 << 44;
const MAX_TABLES: usize = 16;

/// When the search is tried ahead of the sieve.
#[derive(Clone, Copy)]
struct Tries {
    /// The steps that the search gets before any diagram is built.
    first: u64,
    /// From this many down-sets on, the search gets a share of the time that the sieve would take.
    second_from: u64,
    /// That share, as the steps for every 64 down-sets, or for every 8 when values are wanted.
    share: u64,
}

const TRIES: Tries = Tries { first: 1 << 16, second_from: 1 << 25, share: 1 };

/// An engine for one shape of part, in normal play.
enum Special<'a> {
    Zigzag(Zigzag),
    Complex(Box<Complex<'a>>),
}

/// Its methods take any convex subset, so that it serves the later positions of a game too.
pub(super) struct Core<'a> {
    subject: Subject,
    engine: Engine,
    budget: &'a Budget,
    tries: Tries,
    special: Option<Special<'a>>,
    /// Each table covers the down-sets of its set. The largest is first.
    tables: Vec<(Set, Table)>,
    known: Arc<search::Table<u64>>,
    /// The most that a long search has found out; it is then trusted with later questions too.
    searched: Option<Detail>,
}

/// A table for the general search of a part, or for the search of a complex.
fn search_table(subject: &Subject, is_complex: bool, budget: &Budget) -> Arc<search::Table<u64>> {
    search::Table::resumed(budget, subject.dense.len(), || {
        let elements = subject.dense.elements.iter().map(|x| x.index() as u64);
        let rules = [KEY_LAYOUT, subject.convention as u64, is_complex.into()];
        rules.into_iter().chain(elements).collect()
    })
}

/// The result of a question that was put outside any search, where only the budget can stop it.
fn finished<T>(answer: Flow<T>) -> Result<T> {
    answer.map_err(|halt| match halt {
        Halt::Failed(error) => error,
        _ => unreachable!("no other thread was at work"),
    })
}

impl<'a> Core<'a> {
    pub fn new(
        poset: &Poset,
        part: &[Element],
        (convention, engine): (Convention, Engine),
        budget: &'a Budget,
    ) -> Result<Self> {
        let dense = Dense::new(poset, part, budget)?;
        let symmetric = part.len() <= Colouring::LIMIT
            && 5 * Colouring::new(&dense, &dense.all()).classes() <= 3 * part.len();
        let subject = Subject { incidence: Incidence::new(&dense), dense, convention, symmetric };
        let mut special = None;
        if (convention, engine) == (Convention::Normal, Engine::Automatic) {
            let table = || search_table(&subject, true, budget);
            let complex = || Complex::new(&subject.dense, budget, table).map(Box::new);
            special = Zigzag::new(&subject.dense, budget)?.map(Special::Zigzag);
            special = special.or_else(|| complex().map(Special::Complex));
        }
        let known = search_table(&subject, false, budget);
        Ok(Self {
            subject,
            engine,
            budget,
            tries: TRIES,
            special,
            tables: Vec::new(),
            known,
            searched: None,
        })
    }

    pub fn dense(&self) -> &Dense {
        &self.subject.dense
    }

    /// What the searches so far have shown of `set`.
    pub fn recall(&self, set: &[u64]) -> Knowledge {
        match (&self.special, self.table_for(set, Detail::Outcome)) {
            (_, Some(table)) if table.detail() == Detail::Value => {
                Knowledge::exactly(table.value(set) as u16)
            }
            (_, Some(table)) => Knowledge::default().with(0, table.value(set) == 0),
            (Some(Special::Complex(complex)), _) if self.is_down_set(set) => complex.recall(set),
            _ => self.known.recall(set),
        }
    }

    fn is_down_set(&self, set: &[u64]) -> bool {
        self.dense().is_down_set(set, &self.dense().all())
    }

    pub fn value(&mut self, set: &[u64]) -> Result<u32> {
        let set = self.fold(set, Detail::Value);
        self.ask(&set, Detail::Value, |_, oracle| oracle.value(&set))
    }

    /// The value that each move leaves.
    pub fn options(&mut self, set: &[u64]) -> Result<Vec<u32>> {
        self.ask(set, Detail::Value, |dense, oracle| {
            bits::ones(set).map(|x| oracle.value(&dense.after(set, x))).collect()
        })
    }

    pub fn moves_to(&mut self, set: &[u64], target: u32, wanted: Wanted) -> Result<Vec<Element>> {
        let detail = if target == 0 { Detail::Outcome } else { Detail::Value };
        let folded = self.fold(set, detail);
        if folded != set
            && self.ask(&folded, detail, |_, it| it.has_value(&folded, target, None))?
        {
            return Ok(Vec::new());
        }
        self.ask(set, detail, |dense, oracle| {
            let mut moves: Vec<_> = bits::ones(set).collect();
            moves.sort_by_cached_key(|&x| bits::count(&dense.after(set, x)));
            let mut found = Vec::new();
            for x in moves {
                if oracle.has_value(&dense.after(set, x), target, Some(x))? {
                    found.push(dense.elements[x]);
                    if wanted == Wanted::One {
                        break;
                    }
                }
            }
            Ok(found)
        })
    }

    /// A set of the same value, with all that mirrors cancel taken out.
    fn fold(&self, set: &[u64], detail: Detail) -> Set {
        let mut set = set.to_vec();
        let worthwhile = self.special.is_none()
            && self.subject.symmetric
            && self.subject.convention == Convention::Normal;
        if worthwhile && self.engine != Engine::Sieve && self.table_for(&set, detail).is_none() {
            while let Some(fixed) = Colouring::new(self.dense(), &set).mirror() {
                set = fixed;
            }
        }
        set
    }

    fn table_for(&self, set: &[u64], detail: Detail) -> Option<&Table> {
        let mut tables = self.tables.iter().filter(|(_, table)| table.detail() >= detail);
        tables.find(|(whole, _)| self.dense().is_down_set(set, whole)).map(|(_, table)| table)
    }

    /// Puts a question about the down-sets of `set` to the engine that suits it.
    fn ask<T: Send + Sync>(
        &mut self,
        set: &[u64],
        detail: Detail,
        question: impl Fn(&Dense, &mut Oracle) -> Flow<T> + Sync,
    ) -> Result<T> {
        let dense = &self.subject.dense;
        let at_hand = match &mut self.special {
            Some(Special::Zigzag(zigzag)) => Some(Oracle::Zigzag(zigzag)),
            Some(Special::Complex(complex)) if dense.is_down_set(set, &dense.all()) => {
                Some(Oracle::Complex(complex, set))
            }
            _ => None,
        };
        if let Some(mut oracle) = at_hand {
            return finished(question(dense, &mut oracle));
        }
        if let Some(table) = self.table_for(set, detail) {
            return finished(question(dense, &mut Oracle::Sieve(table)));
        }
        if self.engine == Engine::Search || self.searched >= Some(detail) {
            return self.search(u64::MAX, &question);
        }
        let may_search = self.engine == Engine::Automatic;
        if may_search && let Ok(answer) = self.search(self.tries.first, &question) {
            return Ok(answer);
        }
        let bits_each = detail.bits_each(bits::count(set));
        let limit = (self.budget.memory_left().saturating_mul(8) / bits_each).min(MAX_DOWN_SETS);
        let sieved = match Diagram::new(self.dense(), set, limit, self.budget) {
            Ok(diagram) => {
                if may_search && diagram.count >= self.tries.second_from {
                    let share = self.tries.share * diagram.count
                        / if detail == Detail::Value { 8 } else { 64 };
                    if let Ok(answer) = self.search(share, &question) {
                        self.searched = Some(detail);
                        return Ok(answer);
                    }
                    self.budget.check_time()?;
                    self.known = search_table(&self.subject, false, self.budget);
                }
                Table::sieve(diagram, detail, self.subject.convention, self.budget)
            }
            Err(error) => Err(error),
        };
        match sieved {
            Ok(table) => {
                let answer = finished(question(self.dense(), &mut Oracle::Sieve(&table)));
                self.tables.truncate(MAX_TABLES - 1);
                self.tables.push((set.to_vec(), table));
                self.tables.sort_by_key(|(_, table)| std::cmp::Reverse(table.len()));
                answer
            }
            Err(error) if !may_search => Err(error),
            Err(_) => {
                self.budget.check_time()?;
                let answer = self.search(u64::MAX, &question).map_err(|error| {
                    let size = bits::count(set);
                    error.remark(format!("a part of {size} elements is also too large to sieve"))
                })?;
                self.searched = Some(detail);
                Ok(answer)
            }
        }
    }

    fn search<T: Send + Sync>(
        &mut self,
        allowance: u64,
        question: &(impl Fn(&Dense, &mut Oracle) -> Flow<T> + Sync),
    ) -> Result<T> {
        let hire = |worker| Oracle::Search(Box::new(Search::new(&self.subject, worker, allowance)));
        let dense = self.dense();
        Ok(self.known.ask(1, hire, |oracle, _| question(dense, oracle))?.remove(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use posetgames_game_core::{Exhaustive, Game};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    use std::cell::Cell;

    /// With the limits shrunk, small posets take the route of large ones: a second search, and the
    /// sieve if that gives up.
    #[test]
    fn the_route_for_large_sieves_agrees_with_the_twin() {
        let (searched, sieved) = (Cell::new(0), Cell::new(0));
        let pairs = prop::collection::vec((0..16usize, 0..16usize), 10..30);
        let config =
            Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
        let run = TestRunner::new(config).run(&(pairs, 0..12u32), |(pairs, generosity)| {
            let pairs = pairs.into_iter().map(|(x, y)| (x.min(y), x.max(y)));
            let (poset, budget) = (Poset::new(16, pairs)?, Budget::unlimited());
            let rules = (Convention::Normal, Engine::Automatic);
            let mut core = Core::new(&poset, poset.linear_extension(), rules, &budget)?;
            core.tries = Tries { first: 0, second_from: 0, share: 8 << generosity };
            let (all, mut twin) = (core.dense().all(), Exhaustive::new(&poset, &budget));

            let mut winning = core.moves_to(&all, 0, Wanted::All)?;
            winning.sort_unstable();
            prop_assert_eq!(winning, twin.winning_moves(&poset.start())?);
            prop_assert_eq!(u64::from(core.value(&all)?), twin.grundy(&poset.start())?.0);
            searched.set(searched.get() + usize::from(core.searched.is_some()));
            sieved.set(sieved.get() + usize::from(!core.tables.is_empty()));
            Ok(())
        });
        run.unwrap();
        assert!(searched.get() > 20 && sieved.get() > 20, "{searched:?} {sieved:?}");
    }
}
