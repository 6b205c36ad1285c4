//! One moment of a run.

use crate::machine::Names;
use crate::solve::intervals::Interval;

/// The tape after some steps. It is the same whichever stage was run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    steps: u64,
    halted: bool,
    first_cell: i64,
    cells: Vec<u32>,
    tape: String,
    head: Option<(i64, String)>,
}

impl Snapshot {
    fn new(
        steps: u64,
        marked: &[(i64, usize)],
        name: impl Fn(usize) -> String,
        spaced: bool,
    ) -> Self {
        let first_cell = marked.first().map_or(0, |(at, _)| *at);
        let mut cells = vec![0; marked.last().map_or(0, |(at, _)| at + 1 - first_cell) as usize];
        marked.iter().for_each(|&(at, symbol)| cells[(at - first_cell) as usize] = symbol as u32);
        let mut tape = String::new();
        for &symbol in &cells {
            tape.extend((spaced && !tape.is_empty()).then_some(' '));
            tape += &name(symbol as usize);
        }
        Self { steps, halted: false, first_cell, cells, tape, head: None }
    }

    pub(super) fn of_bits(steps: u64, zeros: Vec<Interval>) -> Self {
        let marked: Vec<_> = zeros.into_iter().flatten().map(|at| (at, 1)).collect();
        Self::new(steps, &marked, |marked| (1 - marked).to_string(), false)
    }

    pub(super) fn of_numbers(steps: u64, marked: &[(i64, usize)]) -> Self {
        let spaced = marked.iter().any(|(_, symbol)| *symbol > 9);
        Self::new(steps, marked, |symbol| symbol.to_string(), spaced)
    }

    pub(super) fn of_machine(
        steps: u64,
        halted: bool,
        marked: &[(i64, usize)],
        (head, state): (i64, usize),
        names: &Names,
    ) -> Self {
        let spaced = names.symbols.iter().any(|name| name.chars().count() > 1);
        let tape = Self::new(steps, marked, |symbol| names.symbols[symbol].clone(), spaced);
        Self { halted, head: Some((head, names.states[state].clone())), ..tape }
    }

    /// The steps taken, the halting one included.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether the machine has halted. An automaton that stands for no machine never does.
    pub fn halted(&self) -> bool {
        self.halted
    }

    /// The number of cells that are not blank.
    pub fn non_blank(&self) -> usize {
        self.cells.iter().filter(|&&symbol| symbol != 0).count()
    }

    /// The symbols' names, from the first cell that is not blank to the last. Spaces part them if a
    /// name is longer than one character.
    pub fn tape(&self) -> &str {
        &self.tape
    }

    /// The same cells as [`Self::tape`], as numbers. The blank is 0, even where its name is `1`.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The cell at which [`Self::tape`] begins.
    pub fn first_cell(&self) -> i64 {
        self.first_cell
    }

    /// The cell under a machine's head.
    pub fn head(&self) -> Option<i64> {
        self.head.as_ref().map(|(cell, _)| *cell)
    }

    /// The name of a machine's state.
    pub fn state(&self) -> Option<&str> {
        self.head.as_ref().map(|(_, state)| state.as_str())
    }
}
