//! `posetgames subtraction solve`.

use super::input::GameArgs;
use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::{parse_position, vector_text};
use serde_json::json;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames subtraction solve --moves '(2,6),(3,3)' --at '(40,40)'"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The position: 100 or (40,40) [default: the game file's start]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    at: Option<String>,
    /// Give the Grundy value too
    #[arg(long)]
    grundy: bool,
    /// Leave out the winning moves
    #[arg(long)]
    value_only: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (game, _) = args.game.read(context)?;
    let solver = args.game.solver(&game, context).with_grundy(args.grundy);
    let solver = solver.with_winning_moves(!args.value_only);
    let solution = match (&args.at, game.start_position()) {
        (Some(at), _) => {
            let position = parse_position(at, game.dimension());
            solver.solve_big(&position.map_err(|error| error.in_file("--at"))?)?
        }
        (None, Some(start)) => solver.solve(start)?,
        (None, None) => return Err(Error::input("no position is given; name one with --at")),
    };
    let mut json = json!({ "outcome": solution.outcome() });
    let mut lines = vec![outcome_in_words(solution.outcome()).to_owned()];
    if !args.value_only {
        json["winning_moves"] = json!(solution.winning_moves());
        lines.push(winning_moves_in_words(solution.winning_moves().iter().map(|m| vector_text(m))));
    }
    if let Some(grundy) = solution.grundy() {
        json["grundy"] = json!(grundy);
        lines.push(format!("Grundy value: {grundy}"));
    }
    json["solver"] = solution.method().to_string().into();
    lines.push(format!("{} A move is what is taken.", args.game.convention()));
    context.answer(&json, || lines.join("\n"))
}
