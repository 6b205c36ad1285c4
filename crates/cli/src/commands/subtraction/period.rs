//! `posetgames subtraction period`.

use super::input::GameArgs;
use crate::context::Context;
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::Periodicity;
use serde_json::json;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames subtraction period --moves 4,9,12 --grundy")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Find the period of the Grundy values, not of the outcomes
    #[arg(long)]
    grundy: bool,
    /// Give up if the first N heaps prove no period [default: no limit]
    #[arg(long, value_name = "N")]
    max_heaps: Option<u64>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (game, _) = args.game.read(context)?;
    let solver = args.game.solver(&game, context).with_grundy(args.grundy);
    match solver.period(args.max_heaps.unwrap_or(u64::MAX))? {
        Periodicity::Unproved { heaps } => {
            Err(Error::exhausted(format!("no period was proved in {heaps} heaps; raise --max-heaps")))
        }
        Periodicity::Proved { preperiod, period } => {
            context.answer(&json!({ "preperiod": preperiod, "period": period }), || {
                let values = if args.grundy { "Grundy values" } else { "outcomes" };
                let convention = args.game.convention();
                format!("The {values} have period {period} and preperiod {preperiod} (proved).\n{convention}")
            })
        }
    }
}
