//! What the search knows of the positions it has met.

use crate::dense::SetTable;
use posetgames_game_core::{Budget, Result};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Default)]
struct Facts {
    value: Option<u32>,
    /// Bit v: the value is not v.
    ruled_out: u64,
}

/// Grundy values that are known or ruled out, by key.
pub(super) struct Memo {
    facts: SetTable<Facts>,
    /// Entries, and the values from 64 up that they do not have.
    ruled_out: FxHashSet<(u32, u32)>,
    memory: posetgames_game_core::Reservation,
}

impl Memo {
    pub fn new(budget: &Budget) -> Result<Self> {
        const WHAT: &str = "the search's table";
        let (facts, memory) = (SetTable::new(budget, WHAT)?, budget.reserve(0, WHAT)?);
        Ok(Self { facts, ruled_out: FxHashSet::default(), memory })
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn value(&self, key: &[u64]) -> Option<u32> {
        self.facts.get(key)?.value
    }

    /// Whether the position has this value, if that is known.
    pub fn recall(&self, key: &[u64], value: u32) -> Option<bool> {
        let facts = self.facts.get(key)?;
        let ruled_out = match (facts.value, value) {
            (Some(known), _) => return Some(known == value),
            (None, ..64) => facts.ruled_out >> value & 1 == 1,
            (None, _) => self.ruled_out.contains(&(self.facts.find(key)?, value)),
        };
        ruled_out.then_some(false)
    }

    pub fn record(&mut self, key: &[u64], value: u32, holds: bool) -> Result<()> {
        let id = self.facts.find(key).map_or_else(|| self.facts.push(key, Facts::default()), Ok)?;
        if holds {
            self.facts.value_mut(id).value = Some(value);
        } else if value < 64 {
            self.facts.value_mut(id).ruled_out |= 1 << value;
        } else {
            self.memory.grow(32)?;
            self.ruled_out.insert((id, value));
        }
        Ok(())
    }
}
