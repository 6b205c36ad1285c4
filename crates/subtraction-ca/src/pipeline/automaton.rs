//! Cellular automata of radius 1, and a Turing machine as one (section 5 of the paper).

use super::legend::Legend;
use crate::Machine;
use crate::document::{self, Statement, VERSION, excerpt, number, words};
use crate::machine::{Direction, Transition};
use posetgames_game_core::{Budget, Error, Result};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

const MAX_SYMBOLS: usize = 4_000_000;

/// The left and right neighbours that a rule wants. `None` matches any.
pub(super) type Pattern = [Option<usize>; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rule {
    /// Any one of them makes the rule apply.
    pub patterns: Vec<Pattern>,
    pub new: usize,
}

/// A cellular automaton on the symbols `0..L`. The blank is 0, and the first row has a 1 at cell 0.
///
/// A cell follows the first rule that matches it and its two neighbours, and otherwise stays.
///
/// ```
/// # use posetgames_subtraction_ca::Automaton;
/// let glider = Automaton::read("symbols 2\n1 0 * -> 1\n* 1 * -> 0")?;
/// assert_eq!(glider.apply([1, 0, 0]), 1);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    symbols: usize,
    /// By the symbol in the cell itself.
    pub(super) rules: BTreeMap<usize, Vec<Rule>>,
}

impl Automaton {
    pub(super) const KIND: &str = "cellular-automaton";

    /// The automaton whose cells hold a machine's symbols and its head. A head with no rule stays.
    pub fn from_machine(machine: &Machine, budget: &Budget) -> Result<Self> {
        let legend = Legend::of(machine);
        let coding = legend.coding()?.expect("a machine's legend has names");
        let shift = legend.loading_steps();
        let written = machine.input.iter().rev().map(|&symbol| (symbol, Direction::Left));
        let loading = written.chain([(0, Direction::Right)]).take(shift).zip(0..);
        let loading = loading.map(|((write, direction), state)| {
            (state, 0, Transition { write, direction, next: state + 1 })
        });
        let own = machine.rules().map(|(state, read, transition)| {
            (state + shift, read, Transition { next: transition.next + shift, ..transition })
        });
        let bytes =
            100 * coding.len() + 40 * (machine.rule_count() + shift) * machine.symbol_count();
        let _memory = budget.reserve(bytes as u64, "the automaton")?;

        let mut rules = BTreeMap::<_, Vec<_>>::new();
        let mut arrivals = BTreeMap::<_, Vec<_>>::new();
        for (state, read, Transition { write, direction, next }) in loading.chain(own) {
            let head = coding.encode(Some(state), read);
            let leaves = Rule { patterns: vec![[None; 2]], new: coding.encode(None, write) };
            rules.insert(head, vec![leaves]);
            arrivals.entry(next).or_default().push(match direction {
                Direction::Right => [Some(head), None],
                Direction::Left => [None, Some(head)],
            });
        }
        for symbol in 0..machine.symbol_count() {
            let old = coding.encode(None, symbol);
            let arrives = |(&state, patterns): (&usize, &Vec<_>)| Rule {
                patterns: patterns.clone(),
                new: coding.encode(Some(state), symbol),
            };
            let mut arriving: Vec<_> = arrivals.iter().map(arrives).collect();
            // With one head no two of these apply at once, so their order is free. In this order
            // the circuit needs no wires to rank them.
            arriving.sort_by_key(|rule| Reverse(rule.new.abs_diff(old)));
            rules.extend((!arriving.is_empty()).then_some((old, arriving)));
        }
        Ok(Self { symbols: coding.len(), rules })
    }

    /// L, the number of symbols.
    pub fn symbol_count(&self) -> usize {
        self.symbols
    }

    /// The next symbol of the middle cell of three.
    pub fn apply(&self, [left, middle, right]: [usize; 3]) -> usize {
        let matches =
            |[l, r]: &Pattern| l.is_none_or(|l| l == left) && r.is_none_or(|r| r == right);
        let mut rules = self.rules.get(&middle).into_iter().flatten();
        rules.find(|rule| rule.patterns.iter().any(matches)).map_or(middle, |rule| rule.new)
    }

    /// Reads a line `symbols L`, and then rules `LEFT MIDDLE RIGHT -> NEW`, where a neighbour may
    /// be `*`.
    pub fn read(text: &str) -> Result<Self> {
        Self::read_as(text, Self::KIND)
    }

    pub(super) fn read_as(text: &str, kind: &str) -> Result<Self> {
        let mut automaton = None;
        document::read_each(text, kind, |statement| match &mut automaton {
            _ if statement.is("symbols") => match statement.number()? {
                symbols @ 2..=MAX_SYMBOLS => {
                    statement.set_once(&mut automaton, Self { symbols, rules: BTreeMap::new() })
                }
                _ => Err(Error::input(format!("an automaton has 2 to {MAX_SYMBOLS} symbols"))),
            },
            Some(automaton) => automaton.read_rule(&statement),
            None => Err(Error::input("expected a line such as: symbols 3")),
        })?;
        automaton.ok_or_else(|| Error::input("the automaton has no symbols line"))
    }

    fn read_rule(&mut self, statement: &Statement) -> Result<()> {
        let fields = statement.text.split("->").flat_map(words).take_while(|w| !w.starts_with('#'));
        let [left, middle, right, new] = fields.collect::<Vec<_>>()[..] else {
            return Err(Error::input("expected a rule: LEFT MIDDLE RIGHT -> NEW"));
        };
        let symbol = |word| match number(word)? {
            symbol if symbol < self.symbols => Ok(symbol),
            _ => Err(Error::input(format!(
                "the symbol {} is not below {}",
                excerpt(word),
                self.symbols
            ))),
        };
        let neighbour = |word| (word != "*").then(|| symbol(word)).transpose();
        let (pattern, middle, new) =
            ([neighbour(left)?, neighbour(right)?], symbol(middle)?, symbol(new)?);
        if middle == 0 && new != 0 && pattern.iter().all(|side| side.unwrap_or(0) == 0) {
            return Err(Error::input(
                "this rule changes the blank: it matches 0 0 0, which must stay 0",
            ));
        }
        let rules = self.rules.entry(middle).or_default();
        match rules.last_mut() {
            Some(last) if last.new == new => last.patterns.push(pattern),
            _ => rules.push(Rule { patterns: vec![pattern], new }),
        }
        Ok(())
    }

    pub(super) fn write_as(&self, f: &mut fmt::Formatter<'_>, kind: &str) -> fmt::Result {
        writeln!(f, "{kind} {VERSION}\nsymbols {}", self.symbols)?;
        for (middle, rules) in &self.rules {
            for Rule { patterns, new } in rules {
                for pattern in patterns {
                    let [left, right] =
                        pattern.map(|side| side.map_or("*".into(), |s| s.to_string()));
                    writeln!(f, "{left} {middle} {right} -> {new}")?;
                }
            }
        }
        Ok(())
    }
}

/// Writes what [`Automaton::read`] reads.
impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_as(f, Self::KIND)
    }
}
