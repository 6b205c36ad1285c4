//! From a binary automaton to a circuit. A gate is said to *fire* when it is 0, which is when all its
//! arguments are 1.

use super::automaton::Pattern;
use super::binary::{BinaryRule, cell_bits};
use super::circuit::Wire;
use super::{Automaton, BinaryAutomaton, Circuit};
use crate::game::Builder;
use posetgames_game_core::{Budget, Reservation, Result};
use rustc_hash::FxHashMap;
use std::ops::Range;

impl Circuit {
    /// The circuit for an automaton's rule, with gates shared between neighbouring cells.
    pub fn from_binary(automaton: &BinaryAutomaton, budget: &Budget) -> Result<Self> {
        let mut board = Board {
            gates: Vec::new(),
            known: FxHashMap::default(),
            wire_count: 0,
            memory: budget.reserve(0, "the circuit")?,
        };
        let is_zero = match &automaton.0 {
            BinaryRule::Table(table) => board.table(table, automaton.radius() as i64)?,
            BinaryRule::Coded(automaton) => board.coded(automaton, budget)?,
        };
        board.gates.push(vec![is_zero]);
        Self::new(board.gates, automaton.radius())
    }
}

struct Board {
    gates: Vec<Vec<Wire>>,
    known: FxHashMap<Vec<Wire>, Wire>,
    wire_count: usize,
    memory: Reservation,
}

impl Board {
    /// The gate with these arguments, made unless it is there already.
    fn nand(&mut self, wires: impl IntoIterator<Item = Wire>) -> Result<Wire> {
        let mut wires: Vec<_> = wires.into_iter().collect();
        wires.sort_unstable();
        wires.dedup();
        if let Some(&gate) = self.known.get(&wires) {
            return Ok(gate);
        }
        self.charge(wires.len())?;
        self.gates.push(wires.clone());
        let gate = Wire { source: self.gates.len(), shift: 0 };
        self.known.insert(wires, gate);
        Ok(gate)
    }

    fn charge(&mut self, wires: usize) -> Result<()> {
        self.wire_count += wires;
        Builder::check_move_count(self.wire_count as u128)?;
        self.memory.grow(128 + 48 * wires as u64)
    }

    /// One gate fires for each window that gives 0. The result is 1 where the next bit is 0.
    fn table(&mut self, table: &[bool], radius: i64) -> Result<Wire> {
        let zero = self.nand([Wire::TAPE])?;
        let mut windows = Vec::new();
        for window in (0..table.len()).filter(|&window| !table[window]) {
            let is_one = |shift: i64| window >> (radius - shift) & 1 == 1;
            let literal = |shift| if is_one(shift) { Wire::TAPE } else { zero }.at(shift);
            windows.push(self.nand((-radius..=radius).map(literal))?);
        }
        self.nand(windows)
    }

    /// Arguments that are all 1 at the last bit of a cell holding `symbol`. For a symbol other than
    /// the blank they are all 1 nowhere else.
    fn holds(&mut self, symbol: usize) -> Result<Vec<Wire>> {
        let (one, zero, length) = (Wire::TAPE, self.nand([Wire::TAPE])?, symbol as i64);
        Ok(match symbol {
            0 => vec![one],
            _ => vec![one.at(1), zero, zero.at(1 - length), one.at(-length)],
        })
    }

    /// A wire that is 0 at the end of a cell whose neighbours match.
    fn matches(&mut self, pattern: Pattern, bits: i64) -> Result<Wire> {
        let mut sides = Vec::new();
        for (side, shift) in pattern.into_iter().zip([-bits, bits]) {
            if let Some(symbol) = side {
                sides.push((self.holds(symbol)?, shift));
            }
        }
        match &sides[..] {
            [(wires, shift)] => Ok(self.nand(wires.clone())?.at(*shift)),
            _ => self.nand(sides.iter().flat_map(|(wires, by)| wires.iter().map(|w| w.at(*by)))),
        }
    }

    /// One gate fires for each rule, at the end of a cell where the rule applies. Read at a range of
    /// shifts, it lengthens or shortens the cell's run of zeros. The result is 1 where the next bit
    /// is 0.
    fn coded(&mut self, automaton: &Automaton, budget: &Budget) -> Result<Wire> {
        let bits = cell_bits(automaton.symbol_count()) as i64;
        let (mut set, mut clear) = (Vec::new(), Vec::new());
        for (&old, rules) in &automaton.rules {
            let mut earlier: Vec<(Wire, Range<usize>)> = Vec::new();
            for rule in rules {
                budget.check_time()?;
                let mut wires = self.holds(old)?;
                if !rule.patterns.contains(&[None; 2]) {
                    let matched = rule.patterns.iter().map(|&pattern| self.matches(pattern, bits));
                    let matched: Vec<_> = matched.collect::<Result<_>>()?;
                    wires.push(self.nand(matched)?);
                }
                // An earlier rule must silence this one, unless it changes all the same bits anyway.
                let changed = old.min(rule.new)..old.max(rule.new);
                let differs = |by: &Range<_>| changed.start < by.start || by.end < changed.end;
                wires.extend(earlier.iter().filter(|(_, by)| differs(by)).map(|(gate, _)| *gate));
                let gate = self.nand(wires)?;
                let list = if rule.new > old { &mut set } else { &mut clear };
                Builder::check_move_count((list.len() + changed.len()) as u128)?;
                self.memory.grow(32 * changed.len() as u64)?;
                list.extend(changed.clone().map(|depth| gate.at(depth as i64)));
                earlier.push((gate, changed));
            }
        }
        clear.push(self.nand([Wire::TAPE])?);
        let stays_zero = self.nand(clear)?;
        self.nand(set.into_iter().chain([stays_zero]))
    }
}
