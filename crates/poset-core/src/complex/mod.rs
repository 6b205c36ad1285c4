//! Subset takeaway: parts that are simplicial complexes on at most seven points.
//!
//! Each element is then a set of points, called a face, and a position is one word. The shared
//! search finds Grundy values and the outcomes of small positions. The outcomes of large ones come
//! from a sieve.

mod classes;
mod faces;
mod links;
mod rules;
mod sieve;

use crate::dense::{Dense, bits};
use faces::{FACES, POINTS};
use posetgames_game_core::internal::search::{self, Knowledge, Question, Sums, Table, Value};
use posetgames_game_core::{Budget, Result};
use rules::{Takeaway, canonical};
use sieve::Sieve;
use std::sync::Arc;

/// With fewer faces than this, the search is over before the sieve has set itself up.
const SIEVED_FROM: u32 = 34;

pub(crate) struct Complex<'a> {
    /// The face that each element of the part stands for.
    faces: Vec<u8>,
    budget: &'a Budget,
    table: Arc<Table<u64>>,
    sieve: Option<Sieve>,
    /// Whether a sieve has run out of memory. The search, which can forget, then does all the work.
    is_cramped: bool,
}

impl<'a> Complex<'a> {
    /// Recognises a complex: each element lies above exactly one element for each non-empty subset
    /// of the minimal elements below it. If the part is one, `table` makes a table for its search.
    pub fn new(
        dense: &Dense,
        budget: &'a Budget,
        table: impl FnOnce() -> Arc<Table<u64>>,
    ) -> Option<Self> {
        if dense.len() >= FACES {
            return None;
        }
        let mut faces: Vec<u8> = Vec::new();
        let mut points = 0;
        for x in 0..dense.len() {
            let below = || bits::ones(dense.near(x)).take_while(|&y| y < x);
            let mut face = below().fold(0, |face, y| face | faces[y]);
            if face == 0 {
                face = (points < POINTS).then(|| 1 << points)?;
                points += 1;
            }
            if faces.contains(&face) || below().count() + 2 != 1 << face.count_ones() {
                return None;
            }
            faces.push(face);
        }
        Some(Self { faces, budget, table: table(), sieve: None, is_cramped: false })
    }

    fn position(&self, down_set: &[u64]) -> u128 {
        bits::ones(down_set).fold(0, |position, x| position | 1 << self.faces[x])
    }

    /// What has been shown so far of a down-set of the part.
    pub fn recall(&self, down_set: &[u64]) -> Knowledge {
        let position = self.position(down_set);
        let searched = search::recall(&Takeaway, &self.table, &position, Question::Value);
        self.sieved(position).map_or(searched, |is_lost| searched.with(0, is_lost))
    }

    pub fn value(&self, down_set: &[u64]) -> Result<Value> {
        let value = self.search(self.position(down_set), Question::Value)?;
        Ok(value.expect("the value was asked for"))
    }

    /// Whether the player to move loses `down_set`. Further questions may follow about other
    /// down-sets of `whole`, so that is what gets sieved.
    pub fn is_lost(&mut self, down_set: &[u64], whole: &[u64]) -> Result<bool> {
        let position = self.position(down_set);
        if self.sieved(position).is_none() && !self.is_cramped && is_large(position) {
            self.sieve = None;
            match Sieve::new(self.position(whole), self.budget) {
                Ok(sieve) => self.sieve = Some(sieve),
                Err(_) => {
                    self.budget.check_time()?;
                    self.is_cramped = true;
                }
            }
        }
        self.sieved(position).map_or_else(|| self.has_value(down_set, 0), Ok)
    }

    pub fn has_value(&self, down_set: &[u64], value: Value) -> Result<bool> {
        Ok(self.search(self.position(down_set), Question::Equals(value))? == Some(value))
    }

    fn sieved(&self, position: u128) -> Option<bool> {
        self.sieve.as_ref()?.is_lost(position)
    }

    fn search(&self, position: u128, question: Question) -> Result<Option<Value>> {
        let list = |_, out: &mut Sums<u128>| out.add_part(position, 0);
        Ok(search::answer(&Takeaway, &self.table, &[question], list)?[0])
    }
}

/// Whether a position has many faces, on seven points of which no two cancel.
fn is_large(position: u128) -> bool {
    let essence = canonical(position);
    let has_point = |point: usize| essence >> (1 << point) & 1 == 1;
    essence.count_ones() >= SIEVED_FROM && (0..POINTS).all(has_point)
}

#[cfg(test)]
mod tests;
