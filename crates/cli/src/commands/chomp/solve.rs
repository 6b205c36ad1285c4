//! `chomp solve`, and the checking of its certificates.

use super::board::{self, BoardArgs};
use crate::commands::check::{self, Checker, Proved};
use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use crate::files;
use posetgames_chomp::{self as chomp, Bite, Certificate, Lengths, Position, Solution, Table};
use posetgames_game_core::container::{self, Stored};
use posetgames_game_core::{Error, Result};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp solve 10x42\n  \
                        posetgames chomp solve 5,5,3 --grundy --length")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Also give the Grundy value, where the poison may not be taken
    #[arg(long)]
    grundy: bool,
    /// Also give the number of bites when the winner hurries and the loser delays
    #[arg(long)]
    length: bool,
    /// Leave the winning moves out
    #[arg(long)]
    value_only: bool,
    /// Write a proof that `posetgames check` verifies
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (position, budget) = (args.board.position()?, &context.budget);
    let stored = args.board.stored(context)?;
    // These take the most memory, so a board too large for them is refused before any work is done.
    let length =
        args.length.then(|| Lengths::build(&position, budget)?.of(&position)).transpose()?;
    let grundy = args.grundy.then(|| chomp::grundy(&position, budget)).transpose()?;
    let table = match stored {
        None if args.certificate.is_some() => Some(Table::build(&position, budget)?),
        stored => stored,
    };
    let solution = match &table {
        Some(table) => table.solve(&position)?,
        None => chomp::solve(&position, budget)?,
    };
    if let (Some(path), Some(table)) = (&args.certificate, &table) {
        files::store(path, &Certificate::new(&position, table)?)?;
    }

    let mut json = json!({ "board": position.to_string(), "outcome": solution.outcome() });
    let mut lines = vec![
        format!(
            "Chomp on {position}. A bite is (row,column); whoever eats the poison at (1,1) loses."
        ),
        outcome_in_words(solution.outcome()).to_owned(),
    ];
    if !args.value_only {
        json["winning_moves"] = json!(solution.winning_bites());
        lines.push(bites_in_words(&solution));
    }
    if let Some(grundy) = grundy {
        json["grundy"] = json!(grundy);
        lines.push(format!("Grundy value: {grundy}"));
    }
    if let Some(length) = length {
        json["length"] = json!(length);
        lines.push(format!(
            "Length: {length}, with the poisoned bite, if the winner hurries and the loser delays"
        ));
    }
    if let Some(picture) =
        board::draw(&position, solution.winning_bites()).filter(|_| !args.value_only)
    {
        let key = if solution.outcome().is_win() { ", * winning bite" } else { "" };
        lines.push(format!("\n{picture}     X poison{key}"));
    }
    context.answer(&json, || lines.join("\n"))
}

fn bites_in_words(solution: &Solution) -> String {
    winning_moves_in_words(solution.winning_bites().iter().map(Bite::to_string))
}

pub const CERTIFICATES: &[Checker] = &[(Certificate::KIND, check_certificate)];

fn check_certificate(bytes: &[u8], args: &check::Args, context: &Context) -> Result<Proved> {
    let certificate: Certificate = container::open(bytes)?;
    let position = certificate.position();
    if let Some(game) = &args.game {
        let wanted = match game.to_string_lossy().parse::<Position>() {
            Err(_) if game.is_file() => files::read_text(context, game)?.parse(),
            board => board,
        }?;
        if wanted != *position {
            return Err(Error::check_failed(format!(
                "it is for Chomp on {position}, not on {wanted}"
            )));
        }
    }
    let solution = certificate.check(&context.budget)?;
    Ok(Proved {
        game: format!("Chomp on {position}"),
        claim: format!("{} {}", outcome_in_words(solution.outcome()), bites_in_words(&solution)),
        fields: json!({ "outcome": solution.outcome(), "winning_moves": solution.winning_bites() }),
    })
}
