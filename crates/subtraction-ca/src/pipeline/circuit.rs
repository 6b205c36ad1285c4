//! NAND circuits that compute a binary automaton's rule at every cell at once.

use super::binary::changes_the_blank;
use crate::document::{self, VERSION, excerpt, words};
use crate::game::Builder;
use posetgames_game_core::{Budget, Error, Result};
use rustc_hash::FxHashMap;
use std::collections::{BTreeSet, HashMap};
use std::fmt;

/// A game's modulus is at most 4,000,000, and at least twice the radius.
const MAX_RADIUS: usize = 2_000_000;

/// An argument of a gate: the tape or an earlier gate, read `shift` cells to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wire {
    /// 0 for the tape, and gates count from 1.
    pub source: usize,
    pub shift: i64,
}

impl Wire {
    pub const TAPE: Self = Self { source: 0, shift: 0 };

    pub fn at(self, shift: i64) -> Self {
        Self { shift: self.shift + shift, ..self }
    }
}

/// NAND gates of any fan-in, the last of which gives a cell's next bit. All ones must give 1.
///
/// A gate may read an earlier gate at another cell. The paper's circuits do not, and are larger:
/// [`Circuit::unroll`] gives that form.
///
/// ```
/// # use posetgames_subtraction_ca::Circuit;
/// let left_and_right = Circuit::read("nand = x[-1] x[1]\nand = nand")?;
/// assert_eq!((left_and_right.gate_count(), left_and_right.radius()), (2, 1));
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    /// Each feeds the last, and the last does not read the tape.
    pub(super) gates: Vec<Vec<Wire>>,
    radius: usize,
    /// ρ: how far from its own cell the output depends on a gate.
    pub(super) spread: usize,
}

impl Circuit {
    pub(super) const KIND: &str = "nand-circuit";

    /// Drops the gates that feed nothing, and widens `radius` to cover those that are left.
    pub(super) fn new(mut gates: Vec<Vec<Wire>>, radius: usize) -> Result<Self> {
        let output = gates.last().ok_or_else(|| Error::input("the circuit has no gates"))?;
        // Such a move would take a whole period, and so could not move the token. Two NOTs cure it.
        if output.iter().any(|wire| wire.source == 0) {
            gates.extend([0, 1].map(|n| vec![Wire { source: gates.len() + n, shift: 0 }]));
        }
        // For the tape and each gate, the least and greatest shift at which the output needs it.
        let mut needed = vec![None; gates.len()];
        needed.push(Some((0, 0)));
        for (index, wires) in gates.iter().enumerate().rev() {
            let Some((least, most)) = needed[index + 1] else { continue };
            for wire in wires {
                let (least, most) = (least + wire.shift, most + wire.shift);
                let (low, high) = needed[wire.source].unwrap_or((least, most));
                needed[wire.source] = Some((least.min(low), most.max(high)));
            }
        }
        let reach = |of: &[Option<(i64, i64)>]| {
            of.iter().flatten().map(|&(least, most)| most.max(-least) as usize).max().unwrap_or(0)
        };
        let (radius, spread) = (radius.max(reach(&needed)), reach(&needed[1..]));
        if radius > MAX_RADIUS {
            return Err(Error::exhausted(format!(
                "the radius {radius} is over the limit of {MAX_RADIUS}"
            )));
        }
        let (mut kept, mut renumbered) = (Vec::new(), vec![0]);
        for (mut wires, needed) in gates.into_iter().zip(&needed[1..]) {
            if needed.is_some() {
                wires.iter_mut().for_each(|wire| wire.source = renumbered[wire.source]);
                kept.push(wires);
            }
            renumbered.push(kept.len());
        }
        let mut on_blank = vec![true];
        for wires in &kept {
            on_blank.push(wires.iter().any(|wire| !on_blank[wire.source]));
        }
        if on_blank.last() == Some(&false) {
            return Err(changes_the_blank());
        }
        Ok(Self { gates: kept, radius, spread })
    }

    /// The number of gates.
    pub fn gate_count(&self) -> usize {
        self.gates.len()
    }

    /// The number of arguments of all the gates.
    pub fn wire_count(&self) -> usize {
        self.gates.iter().map(Vec::len).sum()
    }

    /// How far the rule looks to each side.
    pub fn radius(&self) -> usize {
        self.radius
    }

    /// The paper's form: a copy of each gate for each cell at which it is read.
    pub fn unroll(&self, budget: &Budget) -> Result<Self> {
        let mut memory = budget.reserve(0, "the unrolled circuit")?;
        let mut shifts = vec![BTreeSet::new(); self.gates.len()];
        shifts.push(BTreeSet::from([0]));
        let mut wire_count = 0;
        for (index, wires) in self.gates.iter().enumerate().rev() {
            let (earlier, own) = shifts.split_at_mut(index + 1);
            wire_count += (own[0].len() * wires.len()) as u128;
            Builder::check_move_count(wire_count)?;
            memory.grow((own[0].len() * (120 + 40 * wires.len())) as u64)?;
            budget.check_time()?;
            for wire in wires.iter().filter(|wire| wire.source > 0) {
                earlier[wire.source].extend(own[0].iter().map(|shift| shift + wire.shift));
            }
        }
        let (mut gates, mut copies) = (Vec::new(), FxHashMap::default());
        for (source, wires) in (1..).zip(&self.gates) {
            for &shift in &shifts[source] {
                let copy = |wire: Wire| if wire.source == 0 { wire } else { copies[&wire] };
                gates.push(wires.iter().map(|wire| copy(wire.at(shift))).collect());
                copies.insert(Wire { source, shift }, Wire { source: gates.len(), shift: 0 });
            }
        }
        Self::new(gates, self.radius)
    }

    /// The next value of each bit of `row` that has [`Self::radius`] bits on both sides.
    pub(super) fn apply_to_row(&self, row: &[bool]) -> Vec<bool> {
        let mut values = vec![row.to_vec()];
        for wires in &self.gates {
            let mut gate = vec![false; row.len()];
            for wire in wires {
                let skip = |shift: i64| (shift.max(0) as usize).min(row.len());
                let read = &values[wire.source][skip(wire.shift)..];
                gate[skip(-wire.shift)..]
                    .iter_mut()
                    .zip(read)
                    .for_each(|(bit, read)| *bit |= !read);
            }
            values.push(gate);
        }
        values[self.gates.len()][self.radius..row.len() - self.radius].to_vec()
    }

    /// Reads one gate a line, as `NAME = ARGUMENTS`. An argument is `x` for the tape or an earlier
    /// name, with any shift in brackets. A line `radius R` may claim more room than the gates need.
    pub fn read(text: &str) -> Result<Self> {
        let (mut gates, mut radius) = (Vec::new(), None);
        let mut sources = HashMap::from([("x", 0), ("X", 0)]);
        document::read_each(text, Self::KIND, |statement| {
            if statement.is("radius") {
                return statement.set_once(&mut radius, statement.number()?);
            }
            if !statement.text.contains('=') {
                return Err(Error::input("expected a gate, such as: g2 = g1 x[-1]"));
            }
            let wire = |word: &str| {
                let shifted = word.strip_suffix(']').and_then(|word| word.split_once('['));
                let (name, shift) = shifted.unwrap_or((word, "0"));
                let unknown =
                    || Error::input(format!("{} is not x or a gate above", excerpt(name)));
                let source = *sources.get(name).ok_or_else(unknown)?;
                Ok(Wire { source, shift: document::number::<i32>(shift)?.into() })
            };
            let arguments = words(statement.rest).take_while(|word| !word.starts_with('#'));
            gates.push(arguments.map(wire).collect::<Result<_>>()?);
            match sources.insert(statement.keyword, gates.len()) {
                None => Ok(()),
                Some(_) => Err(Error::input(format!("{} is taken", excerpt(statement.keyword)))),
            }
        })?;
        Self::new(gates, radius.unwrap_or(1))
    }
}

/// Writes what [`Circuit::read`] reads.
impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {VERSION}\nradius {}", Self::KIND, self.radius)?;
        for (number, wires) in (1..).zip(&self.gates) {
            write!(f, "g{number} =")?;
            for wire in wires {
                match wire.source {
                    0 => write!(f, " x")?,
                    gate => write!(f, " g{gate}")?,
                }
                if wire.shift != 0 {
                    write!(f, "[{}]", wire.shift)?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
