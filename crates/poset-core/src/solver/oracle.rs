//! The engines that can answer questions about the positions of a part.

use crate::complex::Complex;
use crate::search::Search;
use crate::sieve;
use crate::zigzag::Zigzag;
use posetgames_game_core::internal::search::Flow;

pub(super) enum Oracle<'a, 'b> {
    Sieve(&'a sieve::Table),
    Zigzag(&'a Zigzag),
    /// With the position whose down-sets are asked about.
    Complex(&'a mut Complex<'b>, &'a [u64]),
    Search(Box<Search<'a>>),
}

impl Oracle<'_, '_> {
    pub fn value(&mut self, set: &[u64]) -> Flow<u32> {
        match self {
            Self::Sieve(table) => Ok(table.value(set)),
            Self::Zigzag(zigzag) => Ok(zigzag.value(set)),
            Self::Complex(complex, _) => Ok(complex.value(set)?.into()),
            Self::Search(search) => search.value(set),
        }
    }

    /// Whether `set`, which the move `last` led to, has this value.
    pub fn has_value(&mut self, set: &[u64], value: u32, last: Option<usize>) -> Flow<bool> {
        match (self, u16::try_from(value)) {
            (Self::Complex(complex, whole), Ok(0)) => Ok(complex.is_lost(set, whole)?),
            (Self::Complex(complex, _), Ok(value)) => Ok(complex.has_value(set, value)?),
            (Self::Search(search), _) => search.has_value(set, value, last),
            (other, _) => Ok(other.value(set)? == value),
        }
    }
}
