//! A hash table keyed by sets, which keeps to the memory budget.

use super::bits;
use hashbrown::HashTable;
use posetgames_game_core::{Budget, Error, Reservation, Result};

/// Keys lie end to end in one array, and entries are numbered in the order they were made.
pub(crate) struct SetTable<V> {
    index: HashTable<u32>,
    words: Vec<u64>,
    /// Where each entry's key ends, and its value.
    entries: Vec<(usize, V)>,
    memory: Reservation,
}

fn key_of<'a, V>(words: &'a [u64], entries: &[(usize, V)], id: u32) -> &'a [u64] {
    let start = id.checked_sub(1).map_or(0, |before| entries[before as usize].0);
    &words[start..entries[id as usize].0]
}

impl<V> SetTable<V> {
    pub fn new(budget: &Budget, what: &'static str) -> Result<Self> {
        let memory = budget.reserve(0, what)?;
        Ok(Self { index: HashTable::new(), words: Vec::new(), entries: Vec::new(), memory })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn find(&self, key: &[u64]) -> Option<u32> {
        let same = |&id: &u32| key_of(&self.words, &self.entries, id).iter().eq(key);
        self.index.find(bits::hash(key.iter().copied()), same).copied()
    }

    pub fn get(&self, key: &[u64]) -> Option<&V> {
        self.find(key).map(|id| &self.entries[id as usize].1)
    }

    pub fn value_mut(&mut self, id: u32) -> &mut V {
        &mut self.entries[id as usize].1
    }

    /// Adds a key that is not there yet.
    pub fn push(&mut self, key: &[u64], value: V) -> Result<u32> {
        let id = u32::try_from(self.len()).map_err(|_| Error::exhausted("over 2^32 positions"))?;
        if self.len() == self.entries.capacity()
            || self.words.len() + key.len() > self.words.capacity()
        {
            self.grow(key.len())?;
        }
        self.words.extend_from_slice(key);
        self.entries.push((self.words.len(), value));
        let hash = |&id: &u32| bits::hash(key_of(&self.words, &self.entries, id).iter().copied());
        self.index.insert_unique(hash(&id), id, hash);
        Ok(id)
    }

    fn grow(&mut self, key_length: usize) -> Result<()> {
        // While the index doubles it holds both its old and its new slots, of five bytes each.
        const INDEX_BYTES: usize = 18;
        let entries = self.entries.capacity().max(self.len() + self.len() / 4 + 64);
        let words = self.words.capacity().max(self.words.len() / 4 * 5 + 64 * key_length + 4);
        let bytes = entries * (size_of::<(usize, V)>() + INDEX_BYTES) + 8 * words;
        self.memory.resize(bytes as u64)?;
        self.entries.reserve_exact(entries - self.len());
        self.words.reserve_exact(words - self.words.len());
        Ok(())
    }
}
