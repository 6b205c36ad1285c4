//! `posetgames qbf`.

use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use crate::files;
use posetgames_game_core::{Game, Outcome, Result};
use posetgames_reductions::qbf::{Formula, Literal, Quantifier, Solver, Step};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames qbf solve formula.qdimacs")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say whether a formula is true, and how its winner sets the first variables
    Solve(Solve),
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames qbf solve formula.qdimacs --all")]
struct Solve {
    /// A formula in QDIMACS or DIMACS CNF, or - for standard input
    file: PathBuf,
    /// List every winning assignment of the outermost block
    #[arg(long, conflicts_with = "value_only")]
    all: bool,
    /// Leave the moves and the assignment out
    #[arg(long)]
    value_only: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Command::Solve(args) = args.command;
    solve(&args, context)
}

pub fn read(context: &Context, path: &Path) -> Result<Formula> {
    let read = Formula::read_qdimacs(&files::read(context, path)?, &context.budget);
    let (formula, notes) = read.map_err(|error| error.in_file(files::name(path)))?;
    notes.iter().for_each(|note| context.note(&format!("{}: {note}", files::name(path))));
    Ok(formula)
}

/// What JSON calls a move: a literal as the file writes it.
pub fn name_in_file(step: &Step) -> String {
    match step {
        Step::Assign(literal) => literal.to_string(),
        other => other.to_string(),
    }
}

fn solve(args: &Solve, context: &Context) -> Result<()> {
    let formula = read(context, &args.file)?;
    let mut solver = Solver::new(&formula, &context.budget)?;
    let solution = solver.solve()?;
    let outcome = Outcome::from_win(solution.value());
    let mut json = json!({
        "value": solution.value(),
        "outcome": outcome,
        "variables": formula.prefix().len(),
        "clauses": formula.clauses().len(),
    });
    let mut lines = vec![
        format!("The formula is {}.", solution.value()),
        "As a game, ∃ moves first, and each move sets the next variable or passes.".to_owned(),
        outcome_in_words(outcome).to_owned(),
    ];
    if args.value_only {
        return context.answer(&json, || lines.join("\n"));
    }

    let winning =
        if solution.value() { solver.winning_moves(&formula.start())? } else { Vec::new() };
    json["winning_moves"] = winning.iter().map(name_in_file).collect();
    lines.push(winning_moves_in_words(winning.iter().map(Step::to_string)));

    let mut assignments = Vec::from_iter(solution.first_assignment().map(<[_]>::to_vec));
    let numbers =
        |literals: &Vec<Literal>| literals.iter().map(|&l| i32::from(l)).collect::<Vec<_>>();
    json["first_assignment"] = json!(assignments.first().map(numbers));
    let mut memory = context.budget.reserve(0, "the list of assignments")?;
    if args.all {
        assignments.clear();
        solver.each_first_assignment(|literals| {
            memory.grow(128 * (literals.len() as u64 + 1))?;
            assignments.push(literals);
            Ok(())
        })?;
        json["first_assignments"] = assignments.iter().map(numbers).collect();
    }
    if let Some(&(opener, _)) = formula.prefix().first() {
        let player = if opener == Quantifier::Exists { '∃' } else { '∀' };
        lines.extend(assignments.iter().map(|literals| {
            let values: Vec<_> = literals.iter().map(|&l| Step::Assign(l).to_string()).collect();
            format!("{player} wins by setting the outermost block to {}", values.join(" "))
        }));
    }
    context.answer(&json, || lines.join("\n"))
}
