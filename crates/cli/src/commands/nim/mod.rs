//! `posetgames nim`.

use super::poset::{ConventionOption, convention_in_words, convention_name};
use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use num_bigint::BigUint;
use posetgames_game_core::Result;
use posetgames_poset_core::{Nim, NimMove};
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames nim solve 6 4 5")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins, and list every winning move
    #[command(after_help = "Example:\n  posetgames nim solve 6 4 5 --misere")]
    Solve(Solve),
}

#[derive(clap::Args)]
struct Solve {
    /// The size of each heap
    #[arg(required = true, value_delimiter = ',', allow_negative_numbers = true, value_parser = parse_heap)]
    heaps: Vec<BigUint>,
    #[command(flatten)]
    convention: ConventionOption,
    /// Also give the Grundy value
    #[arg(long)]
    grundy: bool,
    /// Leave the winning moves out
    #[arg(long)]
    value_only: bool,
}

fn parse_heap(text: &str) -> Result<BigUint, &'static str> {
    text.trim().parse().map_err(|_| "a heap is a whole number of counters, 0 or more")
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Command::Solve(args) = args.command;
    let convention = args.convention.get();
    let nim = Nim::new(args.heaps, convention);
    let mut json = json!({ "outcome": nim.outcome(), "convention": convention_name(convention) });
    let mut lines = vec![
        format!("Nim: a move takes counters from one heap. {}", convention_in_words(convention)),
        outcome_in_words(nim.outcome()).to_owned(),
    ];
    if args.grundy {
        json["grundy"] = number(&nim.grundy());
        lines.push(format!("Grundy value: {}", nim.grundy()));
    }
    if !args.value_only {
        let moves = nim.winning_moves();
        let from = |chosen: &NimMove| &nim.heaps()[chosen.heap()];
        let as_json = |m| json!({ "heap": NimMove::heap(m) + 1, "from": number(from(m)), "to": number(m.leaves()) });
        json["winning_moves"] = moves.iter().map(as_json).collect();
        let in_words =
            |m| format!("heap {} from {} to {}", NimMove::heap(m) + 1, from(m), m.leaves());
        lines.push(winning_moves_in_words(moves.iter().map(in_words)));
    }
    context.answer(&json, || lines.join("\n"))
}

/// A JSON number of any length.
pub fn number(value: &BigUint) -> Value {
    Value::Number(value.to_string().parse().expect("digits are a JSON number"))
}
