//! `posetgames subtraction count`.

use super::input::{GameArgs, sides};
use crate::context::{Context, counted};
use posetgames_game_core::Result;
use serde_json::json;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames subtraction count --moves '(2,6),(3,3)' --box 512x512"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Each heap runs from 0 to below its side: 512x512, or one number for every side
    #[arg(long = "box", value_name = "SIDES")]
    sides: String,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (game, _) = args.game.read(context)?;
    let sides = sides(&args.sides, game.dimension())?;
    let count = args.game.solver(&game, context).count(&sides)?;
    context.answer(&json!({ "p_positions": count, "box": sides }), || {
        let sides: Vec<_> = sides.iter().map(u64::to_string).collect();
        let (count, convention) = (counted(count, "P-position"), args.game.convention());
        format!("{count} in the box {}.\n{convention}", sides.join("x"))
    })
}
