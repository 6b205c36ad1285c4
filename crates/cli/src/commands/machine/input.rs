//! The options that name a machine or a later stage, and the route to run it by.

use crate::context::{Context, counted};
use crate::files;
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::{CircuitForm, Code, Program, Run, Stage};
use serde_json::{Value, json};
use std::path::Path;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum StageName {
    /// The Turing machine itself
    Machine,
    /// A cellular automaton of radius 1
    Automaton,
    /// A cellular automaton on bits
    Binary,
    /// NAND gates for that automaton's rule
    Circuit,
    /// A two-heap game whose moves depend on the sum
    Modular,
    /// An ordinary subtraction game
    Subtraction,
}

impl From<StageName> for Stage {
    fn from(name: StageName) -> Self {
        match name {
            StageName::Machine => Self::Machine,
            StageName::Automaton => Self::Automaton,
            StageName::Binary => Self::Binary,
            StageName::Circuit => Self::Circuit,
            StageName::Modular => Self::Modular,
            StageName::Subtraction => Self::Subtraction,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FormName {
    /// Gates are shared between cells, for a smaller game
    Shifted,
    /// Each cell has all its own gates, as in the paper
    Paper,
}

impl From<FormName> for CircuitForm {
    fn from(name: FormName) -> Self {
        match name {
            FormName::Shifted => Self::Shifted,
            FormName::Paper => Self::Paper,
        }
    }
}

/// Reads a file, or the argument itself if it is a machine or a rule and no file has that name.
pub fn read_program(source: &str, context: &Context) -> Result<Program> {
    let path = Path::new(source);
    let lower = source.trim().to_ascii_lowercase();
    let body = lower.strip_prefix("rule").unwrap_or(&lower).trim_start_matches([' ', ':', '=']);
    let is_inline = body.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && !body.contains(['.', '/', '\\']);
    if is_inline && source != "-" && !path.exists() {
        return Program::read(source).map_err(|error| {
            // An argument has no lines to count.
            let message = error.message().to_owned();
            let placed = error.column().map(|column| Error::input(&message).at_column(column));
            placed.unwrap_or(Error::input(message)).in_file(source)
        });
    }
    Program::read(&files::read_text(context, path)?)
        .map_err(|error| error.in_file(files::name(path)))
}

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// A machine such as 1RB1LB_1LA1RZ, an elementary rule such as 165, or any stage's file
    #[arg(value_name = "TM", allow_hyphen_values = true)]
    source: String,
    /// Start the machine on this word, in place of its file's
    #[arg(long, value_name = "WORD")]
    input: Option<String>,
    /// Which circuit to build
    #[arg(long, value_enum, value_name = "FORM", default_value = "shifted")]
    circuit: FormName,
}

impl ProgramArgs {
    /// The program, compiled to `stage` if one is given.
    pub fn read(&self, stage: Option<StageName>, context: &Context) -> Result<Program> {
        let mut program = read_program(&self.source, context)?;
        if let Some(word) = &self.input {
            let machine = match program.code() {
                Code::Machine(machine) => machine.clone().with_input(word),
                _ => Err(Error::input(format!("a {} takes no input word", program.stage()))),
            };
            program = Program::new(Code::Machine(machine.map_err(|e| e.in_file("--input"))?));
        }
        let stage = stage.map_or(program.stage(), Stage::from);
        program.compile(stage, self.circuit.into(), &context.budget)
    }
}

#[derive(clap::Args)]
pub struct RouteArgs {
    /// Compile to this stage, run that, and read the tape back [default: the stage given]
    #[arg(long, value_enum, value_name = "STAGE")]
    pub via: Option<StageName>,
    /// Solve the game by plain search, which takes no notice of its shape
    #[arg(long)]
    search: bool,
}

impl RouteArgs {
    pub fn start<'a>(&self, program: &'a Program, context: &'a Context) -> Result<Run<'a>> {
        match self.search {
            true => program.start_searching(&context.budget),
            false => program.start(&context.budget),
        }
    }
}

/// The stage and its size, as JSON and in words.
pub fn describe(program: &Program) -> (Value, String) {
    let sizes = match program.code() {
        Code::Machine(m) => {
            vec![("state", m.state_count()), ("symbol", m.symbol_count()), ("rule", m.rule_count())]
        }
        Code::Automaton(automaton) => vec![("symbol", automaton.symbol_count())],
        Code::Binary(automaton) => vec![("neighbour", 2 * automaton.radius())],
        Code::Circuit(c) => vec![("gate", c.gate_count()), ("wire", c.wire_count())],
        Code::Modular(m) => vec![("residue", m.game().modulus()), ("move", m.game().move_count())],
        Code::Subtraction(t) => {
            vec![("heap", t.game().dimension()), ("move", t.game().move_count())]
        }
        _ => Vec::new(),
    };
    let mut json = json!({ "stage": program.stage().to_string() });
    sizes.iter().for_each(|(noun, size)| json[format!("{noun}s")] = json!(size));
    let sizes: Vec<_> = sizes.iter().map(|(noun, size)| counted(size, noun)).collect();
    (json, format!("a {} with {}", program.stage(), sizes.join(", ")))
}
