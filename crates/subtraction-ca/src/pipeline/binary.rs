//! Binary cellular automata, and any automaton as one (Lemma 8).
//!
//! With L symbols, a cell takes B = L + 2 bits. The symbol h at cell i is h zeros ending at bit B i:
//!
//! ```text
//!  ... 1 | 1 1 1 1 0 0 | 1 1 1 1 1 1 | 1 1 1 1 1 0 | 1 ...          L = 4
//!           h = 2    ^      h = 0         h = 1  ^ bit B i
//! ```
//!
//! So "0 then 1" is found only at the end of a cell, and tells a window where its cells lie.

use super::Automaton;
use crate::document::{self, VERSION, statements, words};
use posetgames_game_core::{Error, Result};
use std::fmt;

const MAX_TABLE_RADIUS: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BinaryRule {
    /// Indexed by the window, with its leftmost cell as the highest bit.
    Table(Vec<bool>),
    Coded(Automaton),
}

/// A cellular automaton on bits. **The blank is 1**, and the first row has a 0 at cell 0.
///
/// ```
/// # use posetgames_subtraction_ca::BinaryAutomaton;
/// let pascal = BinaryAutomaton::elementary(165)?;
/// assert!(!pascal.apply(&[false, true, true]));
/// assert!(BinaryAutomaton::elementary(90).is_err());
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BinaryAutomaton(pub(super) BinaryRule);

/// B, the bits in a cell of an automaton with this many symbols.
pub(crate) fn cell_bits(symbols: usize) -> usize {
    symbols + 2
}

impl BinaryAutomaton {
    pub(super) const KIND: &str = "binary-automaton";

    /// The elementary automaton with this Wolfram number, which keeps the blank from 128 up.
    pub fn elementary(rule: u8) -> Result<Self> {
        let table = (0..8).map(|window| rule >> window & 1 == 1).collect();
        Self::from_table(table).map_err(|error| match rule % 2 {
            0 => error.remark(format_args!(
                "rule {} is rule {rule} with 0 and 1 exchanged",
                !rule.reverse_bits()
            )),
            _ => error.remark("rules 128 to 255 keep it"),
        })
    }

    /// The automaton with this output for each window, read as a binary number from left to right.
    pub fn from_table(table: Vec<bool>) -> Result<Self> {
        if !(1..=MAX_TABLE_RADIUS).any(|radius| table.len() == 2 << (2 * radius)) {
            return Err(Error::input(format!(
                "a table of radius r, from 1 to {MAX_TABLE_RADIUS}, has 2^(2r+1) entries, and this \
                 has {}",
                table.len()
            )));
        }
        if table.last() == Some(&false) {
            return Err(changes_the_blank());
        }
        Ok(Self(BinaryRule::Table(table)))
    }

    /// The automaton that runs `automaton` with each symbol written as a run of zeros.
    pub fn from_automaton(automaton: Automaton) -> Self {
        Self(BinaryRule::Coded(automaton))
    }

    /// How far the rule looks to each side.
    pub fn radius(&self) -> usize {
        match &self.0 {
            BinaryRule::Table(table) => table.len().ilog2() as usize / 2,
            BinaryRule::Coded(automaton) => 2 * cell_bits(automaton.symbol_count()),
        }
    }

    /// The next value of the middle bit.
    ///
    /// # Panics
    ///
    /// Unless the window has [`Self::radius`] bits on each side of the middle.
    pub fn apply(&self, window: &[bool]) -> bool {
        let middle = self.radius();
        assert_eq!(window.len(), 2 * middle + 1, "the window must fit the radius");
        let automaton = match &self.0 {
            BinaryRule::Table(table) => {
                return table[window.iter().fold(0, |index, &bit| 2 * index + usize::from(bit))];
            }
            BinaryRule::Coded(automaton) => automaton,
        };
        // If no cell ends in sight, any zeros are two cells off, and the three that matter are blank.
        let Some(an_end) = window.windows(2).position(|pair| !pair[0] && pair[1]) else {
            return true;
        };
        let bits = cell_bits(automaton.symbol_count());
        let end = middle + an_end % bits;
        let symbol = |end: usize| window[..=end].iter().rev().take_while(|&&bit| !bit).count();
        end - middle >= automaton.apply([end - bits, end, end + bits].map(symbol))
    }

    /// Reads `rule 165`; or `table` and the outputs from the window of ones down; or the lines of an
    /// [`Automaton`] to be coded.
    pub fn read(text: &str) -> Result<Self> {
        if statements(text).any(|statement| statement.is("symbols")) {
            return Automaton::read_as(text, Self::KIND).map(Self::from_automaton);
        }
        let mut automaton = None;
        document::read_each(text, Self::KIND, |statement| {
            let read = if statement.is("table") {
                let digit = |c| match c {
                    '0' | '1' => Ok(c == '1'),
                    _ => Err(Error::input("a table holds only 0 and 1")),
                };
                let digits: String = words(statement.rest).collect();
                Self::from_table(digits.chars().rev().map(digit).collect::<Result<_>>()?)
            } else {
                let fault =
                    || Error::input("expected an elementary rule from 0 to 255, or a table");
                let number = rule_number(statement.text).and_then(|digits| digits.parse().ok());
                Self::elementary(number.ok_or_else(fault)?)
            };
            statement.set_once(&mut automaton, read?)
        })?;
        automaton.ok_or_else(|| Error::input("the automaton has no rule or table"))
    }
}

/// The digits of `165`, `rule165`, `rule:165` or `Rule 165`.
pub(super) fn rule_number(text: &str) -> Option<String> {
    let text = words(text).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let digits =
        text.strip_prefix("rule").map_or(&*text, |n| n.trim_start_matches([' ', ':', '=', '-']));
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.into())
}

pub(super) fn changes_the_blank() -> Error {
    Error::input(
        "this rule changes the blank: the blank is 1, and it turns a window of ones into 0",
    )
}

/// Writes what [`BinaryAutomaton::read`] reads.
impl fmt::Display for BinaryAutomaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            BinaryRule::Table(table) => {
                let digits: String =
                    table.iter().rev().map(|&bit| if bit { '1' } else { '0' }).collect();
                writeln!(f, "{} {VERSION}\ntable {digits}", Self::KIND)
            }
            BinaryRule::Coded(automaton) => automaton.write_as(f, Self::KIND),
        }
    }
}
