//! How to read a machine's tape off a later stage. It holds names, and nothing of the rules.

use crate::Machine;
use crate::document::{number, statements, words};
use crate::machine::{Draft, Names, Role};
use posetgames_game_core::{Error, Result};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Legend {
    /// N: the layers in one step, if this is a game that a circuit was compiled to.
    pub layers: Option<usize>,
    /// L: how many symbols the automaton has, if the bits stand for one.
    pub codes: Option<usize>,
    /// The machine that the automaton stands for, if there is one.
    pub names: Option<Names>,
    pub input_length: usize,
}

impl Legend {
    pub fn of(machine: &Machine) -> Self {
        let (names, input_length) = (Some(machine.names.clone()), machine.input.len());
        Self { names, input_length, ..Self::default() }
    }

    /// The automaton must start on an empty tape, so extra states first write the input from right
    /// to left, and turn round. There are this many, and they take this many steps.
    pub fn loading_steps(&self) -> usize {
        if self.input_length == 0 { 0 } else { self.input_length + 1 }
    }

    /// The machine's number for the automaton's cell 0.
    pub fn origin(&self) -> i64 {
        self.input_length.saturating_sub(1) as i64
    }

    /// Reads the `legend` lines of a stage's file.
    pub fn read(text: &str) -> Result<Self> {
        let (mut legend, mut draft) = (Self::default(), None);
        let mut states = Vec::new();
        for statement in statements(text).filter(|statement| statement.is("legend")) {
            let mut words = words(statement.rest);
            let setting = words.next().unwrap_or_default().trim_end_matches(':');
            let mut read = || {
                match (
                    setting.to_ascii_lowercase().as_str(),
                    &words.by_ref().collect::<Vec<_>>()[..],
                    &mut draft,
                ) {
                    ("layers", [count], _) => legend.layers = Some(number(count)?),
                    ("codes", [count], _) => legend.codes = Some(number::<u32>(count)? as usize),
                    ("input-length", [n], _) => legend.input_length = number::<u32>(n)? as usize,
                    ("states", names, None) => states = names.to_vec(),
                    ("symbols", names @ [blank, ..], None) if !states.is_empty() => {
                        let draft = draft.insert(Draft::new(states[0], blank));
                        states.iter().for_each(|name| draft.set_role(name, Role::Works));
                        for name in names {
                            draft.symbol(name);
                        }
                    }
                    ("halt", names, Some(d)) => {
                        names.iter().for_each(|n| d.set_role(n, Role::Halts))
                    }
                    ("accept", names, Some(d)) => {
                        names.iter().for_each(|n| d.set_role(n, Role::Accepts))
                    }
                    ("signal", [name], Some(d)) => {
                        d.names.signal = Some(d.symbol(name)).filter(|&s| s > 0)
                    }
                    _ => return Err(Error::input("this legend line is malformed or out of order")),
                }
                Ok(())
            };
            read().map_err(|error| error.at_line(statement.line))?;
        }
        legend.names = draft.map(|draft| draft.names);
        Ok(legend)
    }

    /// The bijection π, if there is a machine.
    pub fn coding(&self) -> Result<Option<Coding>> {
        let Some(names) = &self.names else { return Ok(None) };
        let (heads, symbols) = (1 + self.loading_steps() + names.states.len(), names.symbols.len());
        Draft::check_size(heads, symbols)?;
        // The start pair must be 1, so that the first row has a single zero bit.
        let others = (1..heads * symbols).filter(|&p| p != symbols && Some(p) != names.signal);
        let pairs: Vec<_> = [0, symbols].into_iter().chain(others).chain(names.signal).collect();
        let mut codes = vec![0; pairs.len()];
        pairs.iter().enumerate().for_each(|(code, &pair)| codes[pair] = code);
        Ok(Some(Coding { symbols, pairs, codes }))
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layers) = self.layers {
            writeln!(f, "legend layers: {layers}")?;
        }
        if let Some(codes) = self.codes {
            writeln!(f, "legend codes: {codes}")?;
        }
        if self.input_length > 0 {
            writeln!(f, "legend input-length: {}", self.input_length)?;
        }
        self.names.as_ref().map_or(Ok(()), |names| names.write(f, "legend "))
    }
}

/// Numbers the pairs of a head, if any, and a symbol. The loading states come before the machine's.
pub(crate) struct Coding {
    symbols: usize,
    pairs: Vec<usize>,
    codes: Vec<usize>,
}

impl Coding {
    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn encode(&self, head: Option<usize>, symbol: usize) -> usize {
        self.codes[head.map_or(0, |state| state + 1) * self.symbols + symbol]
    }

    pub fn decode(&self, code: usize) -> Option<(Option<usize>, usize)> {
        let pair = self.pairs.get(code)?;
        Some(((pair / self.symbols).checked_sub(1), pair % self.symbols))
    }
}
