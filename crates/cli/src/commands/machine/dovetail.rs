//! `posetgames machine dovetail` and `posetgames machine position`.

use super::input::{FormName, describe, read_program};
use crate::commands::subtraction::input::write_text;
use crate::context::{Context, outcome_in_words};
use crate::files;
use num_bigint::BigUint;
use posetgames_game_core::{Error, Game, Outcome, Result};
use posetgames_subtraction_ca::{Code, Dovetail, Program, Solver, Stage, WordPosition};
use serde_json::{Number, Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
struct BoundedMachine {
    /// A machine file for M, with the symbols 0 and 1 and an accepting state
    #[arg(value_name = "TM")]
    source: String,
    /// C, where M halts in fewer than C * 2^(n^k) steps on words of length n
    #[arg(long, value_name = "C", default_value_t = 2)]
    constant: u32,
    /// k in that bound: 1 for Theorem 3, more for Theorem 4
    #[arg(long, value_name = "K", default_value_t = 1)]
    power: u32,
}

impl BoundedMachine {
    fn read(&self, context: &Context) -> Result<Dovetail> {
        let program = read_program(&self.source, context)?;
        match program.code() {
            Code::Machine(machine) => Dovetail::new(machine.clone(), self.constant, self.power),
            _ => Err(Error::input(format!("expected a machine, found a {}", program.stage()))),
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames machine dovetail even-ones.tm --constant 2 -o u.tm")]
pub struct Args {
    #[command(flatten)]
    machine: BoundedMachine,
    /// Write U here [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let program = Program::new(Code::Machine(args.machine.read(context)?.machine()?));
    write_text(context, args.output.as_deref(), &program, describe(&program))
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames machine position even-ones.tm 0 --steps 1000 --solve"
)]
pub struct PositionArgs {
    #[command(flatten)]
    machine: BoundedMachine,
    /// Zeros and ones; '' is the empty word
    word: String,
    /// Read the result after T steps of U, an even number [default: a bound proved to be enough]
    #[arg(long, value_name = "T")]
    steps: Option<BigUint>,
    /// Which circuit the game is built from
    #[arg(long, value_enum, value_name = "FORM", default_value = "shifted")]
    circuit: FormName,
    /// Build the game and solve the position, which is practical for some thousands of steps
    #[arg(long)]
    solve: bool,
    /// Write the game here, with the position as its start
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
}

fn big(number: &BigUint) -> Value {
    number.to_string().parse::<Number>().map_or(Value::Null, Value::Number)
}

pub fn position(args: PositionArgs, context: &Context) -> Result<()> {
    let (dovetail, word) = (args.machine.read(context)?, args.word.trim());
    let found =
        dovetail.position(word, args.steps.clone(), args.circuit.into(), &context.budget)?;
    let [x1, x2] = found.heaps();
    let position = format!("(1:{x1}, 2:{x2}, 3:1)");
    let mut json = json!({
        "position": position,
        "heaps": [big(&x1), big(&x2)],
        "dimension": found.dimension(),
        "steps": big(found.steps()),
        "result_cell": big(found.result_cell()),
        "bit": big(found.bit()),
    });
    let is_early = args.steps.is_some() && *found.steps() < dovetail.enough_steps(word)?;
    let meaning = match is_early {
        true => "if U has seen the machine accept the word by then",
        false => "if the machine accepts the word",
    };
    let mut text = format!(
        "{position} in a game of {} heaps; those not named are empty.\n\
         It stands for cell {} of U after {} steps, and is P {meaning}, and N if not.",
        found.dimension(),
        found.result_cell(),
        found.steps(),
    );
    if let Some(outcome) = build_game(&args, &dovetail, &found, context)? {
        json["outcome"] = json!(outcome);
        text = format!("{text}\n{}", outcome_in_words(outcome));
    }
    match args.output.is_some_and(|path| path.as_os_str() == "-") {
        true => Ok(()),
        false => context.answer(&json, || text),
    }
}

/// Writes the game, solves it, or both, as asked.
fn build_game(
    args: &PositionArgs,
    dovetail: &Dovetail,
    found: &WordPosition,
    context: &Context,
) -> Result<Option<Outcome>> {
    if !args.solve && args.output.is_none() {
        return Ok(None);
    }
    let (Ok(steps), Ok(bit)) = (found.steps().try_into(), found.bit().try_into()) else {
        return Err(Error::exhausted(
            "this position has over 10^18 counters: it can only be printed",
        ));
    };
    let program = Program::new(Code::Machine(dovetail.machine()?));
    let program = program.compile(Stage::Subtraction, args.circuit.into(), &context.budget)?;
    let program = program.with_start(steps, bit)?;
    if let Some(path) = &args.output {
        files::write(Some(path), |out| Ok(write!(out, "{program}")?))?;
    }
    match program.code() {
        Code::Subtraction(stage) if args.solve => {
            let solver = Solver::new(stage.game(), &context.budget).with_winning_moves(false);
            Ok(Some(solver.solve(&stage.game().start())?.outcome()))
        }
        _ => Ok(None),
    }
}
