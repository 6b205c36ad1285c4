//! `posetgames machine run`.

use super::input::{ProgramArgs, RouteArgs, describe};
use crate::context::{Context, counted};
use crate::terminal::plain;
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::Snapshot;
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames machine run 1RB1LB_1LA1RZ --steps 100 --via subtraction"
)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Stop after T steps [default: when the machine halts]
    #[arg(long, value_name = "T")]
    steps: Option<u64>,
    #[command(flatten)]
    route: RouteArgs,
    /// Print a line for every step
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let program = args.program.read(args.route.via, context)?;
    let mut run = args.route.start(&program, context)?;
    let mut now = run.advance_to(0)?;
    if args.steps.is_none() && now.state().is_none() {
        return Err(Error::input("an automaton never halts; say how long to run with --steps"));
    }
    let steps = args.steps.unwrap_or(u64::MAX);
    if !args.trace {
        context.budget.begin("Running steps", args.steps.unwrap_or(0));
        now = run.advance_to(steps)?;
        return context.answer(&as_json(&now), || in_words(&now, &describe(&program).1));
    }
    loop {
        context.answer(&as_json(&now), || as_line(&now))?;
        if now.halted() || now.steps() == steps {
            return Ok(());
        }
        now = run.advance_to(now.steps() + 1)?;
    }
}

fn as_json(now: &Snapshot) -> Value {
    json!({
        "steps": now.steps(),
        "halted": now.halted(),
        "ones": now.non_blank(),
        "tape": now.tape(),
        "first_cell": now.first_cell(),
        "head": now.head(),
        "state": now.state(),
    })
}

fn tape_in_words(now: &Snapshot) -> String {
    match now.tape() {
        "" => "all blank".to_owned(),
        tape => format!("from cell {}: {}", now.first_cell(), plain(tape)),
    }
}

fn head_in_words(now: &Snapshot) -> String {
    let head = now.state().zip(now.head());
    head.map_or(String::new(), |(state, cell)| {
        format!(", in state {} at cell {cell}", plain(state))
    })
}

fn as_line(now: &Snapshot) -> String {
    format!("step {}{}, tape {}", now.steps(), head_in_words(now), tape_in_words(now))
}

fn in_words(now: &Snapshot, stage: &str) -> String {
    format!(
        "{} after {}{}.\n{}, tape {}\nRun as {stage}.",
        if now.halted() { "Halted" } else { "Still running" },
        counted(now.steps(), "step"),
        head_in_words(now),
        counted(now.non_blank(), "non-blank cell"),
        tape_in_words(now),
    )
}
