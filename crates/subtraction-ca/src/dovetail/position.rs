//! From a word to its position (Proposition 10), and how long U needs (Proposition 9).

use super::Dovetail;
use crate::pipeline::cell_bits;
use crate::{Automaton, BinaryAutomaton, Circuit, CircuitForm};
use num_bigint::BigUint;
use posetgames_game_core::{Budget, Error, Result};

/// The most bits in a zone's size.
const MAX_BITS: u64 = 150_000;

/// The position (N t + u, N t − u, 1, 0, …, 0) that stands for a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordPosition {
    result_cell: BigUint,
    bit: BigUint,
    steps: BigUint,
    layers: usize,
}

impl WordPosition {
    /// The cell of U's tape that holds the word's result.
    pub fn result_cell(&self) -> &BigUint {
        &self.result_cell
    }

    /// u: the bit of the binary automaton that is 0 when that cell holds `yes`.
    pub fn bit(&self) -> &BigUint {
        &self.bit
    }

    /// t: the steps of U after which the bit is read.
    pub fn steps(&self) -> &BigUint {
        &self.steps
    }

    /// The first two heaps. The third holds one counter, and the rest are empty.
    pub fn heaps(&self) -> [BigUint; 2] {
        let middle = &self.steps * self.layers;
        [&middle + &self.bit, middle - &self.bit]
    }

    /// The number of heaps, 2N + 2.
    pub fn dimension(&self) -> usize {
        2 * self.layers + 2
    }
}

impl Dovetail {
    /// The position for a word of zeros and ones, in the game that [`Self::machine`] compiles to.
    ///
    /// It is read after `steps` steps of U, an even number, or by default after
    /// [`Self::enough_steps`]. With too few, a word that M accepts may still be an N-position.
    pub fn position(
        &self,
        word: &str,
        steps: Option<BigUint>,
        form: CircuitForm,
        budget: &Budget,
    ) -> Result<WordPosition> {
        let steps = steps.map_or_else(|| self.enough_steps(word), Ok)?;
        // Zones have even sizes, so results lie on odd cells, and at even times the head does not.
        if steps.bit(0) {
            return Err(Error::input("the steps must be even, or the head might cover the result"));
        }
        let result_cell = self.result_cell(word)?;
        let bound = u64::try_from(self.time_bound(word.len() as u64)?).unwrap_or(u64::MAX);
        self.check_time_bound(word, bound, budget)?;

        let automaton = Automaton::from_machine(&self.machine()?, budget)?;
        let symbols = automaton.symbol_count();
        let circuit = Circuit::from_binary(&BinaryAutomaton::from_automaton(automaton), budget)?;
        let layers = match form {
            CircuitForm::Shifted => circuit.layers(),
            CircuitForm::Paper => circuit.unroll(budget)?.layers(),
        };
        // `yes` has the longest run of zeros, L - 1, and this is the far end of it.
        let bit = &result_cell * cell_bits(symbols) + 2u8 - symbols;
        if bit > &steps * layers {
            return Err(Error::input(format!(
                "{steps} steps are too few for the board to hold this word"
            )));
        }
        Ok(WordPosition { result_cell, bit, steps, layers })
    }

    /// The cell of U's tape that holds the word's result.
    pub fn result_cell(&self, word: &str) -> Result<BigUint> {
        let length = word.len() as u64;
        let mut cell = self.zone_size(length)? * value_of(word)? + 1u8;
        for shorter in 0..length {
            cell += self.zone_size(shorter)? << shorter;
        }
        Ok(cell)
    }

    /// A power of two of steps after which U has certainly settled the word.
    ///
    /// The word's zone is opened in stage 2^n + w, and each later stage takes M one step, so J, that
    /// number plus T(n), is enough stages. With z the size of the J-th zone, no stage takes over
    /// 5 J z steps to sweep the tape and return, nor over (2k + 9) z² to open a zone.
    pub fn enough_steps(&self, word: &str) -> Result<BigUint> {
        let length = word.len() as u64;
        let stages = self.time_bound(length)? + (BigUint::from(1u8) << length) + value_of(word)?;
        let zone = self.zone_size(stages.bits() - 1)?;
        let stage = (&stages * 5u8 + &zone * (2 * self.power + 9)) * zone;
        Ok(BigUint::from(1u8) << (stages * stage).bits())
    }

    /// T(n).
    fn time_bound(&self, length: u64) -> Result<BigUint> {
        match length.checked_pow(self.power).filter(|&bits| bits <= MAX_BITS) {
            Some(bits) => Ok(BigUint::from(self.constant) << bits),
            None => Err(Error::exhausted(format!(
                "this word needs zones of over 2^{MAX_BITS} cells, the limit"
            ))),
        }
    }

    /// The cells in the zone of a word of this length, with the mark on its left.
    fn zone_size(&self, length: u64) -> Result<BigUint> {
        Ok((self.time_bound(length)? + length + 2u8) * 2u8)
    }
}

fn value_of(word: &str) -> Result<BigUint> {
    match word.chars().zip(1..).find(|(bit, _)| !matches!(bit, '0' | '1')) {
        Some((other, column)) => {
            Err(Error::input(format!("a word holds only 0 and 1, not {other:?}")).at_column(column))
        }
        None => Ok(BigUint::parse_bytes(word.as_bytes(), 2).unwrap_or_default()),
    }
}
