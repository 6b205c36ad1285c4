//! `poset draw`: the Hasse diagram.

use super::ConventionOption;
use super::input::PosetInput;
use crate::context::{Context, outcome_in_words};
use crate::graph_input::GraphOutput;
use posetgames_game_core::{Game, Result};
use posetgames_graph_formats::Drawing;
use posetgames_poset_core::{Convention, Solver};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  posetgames poset make divisors 60 | posetgames poset draw - -o divisors.svg"
)]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
    #[command(flatten)]
    output: GraphOutput,
    #[command(flatten)]
    convention: ConventionOption,
    /// Draw the diagram without solving the game
    #[arg(long, conflicts_with = "misere")]
    no_solve: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let poset = args.input.read(context)?;
    let graph = poset.to_graph();
    let mut drawing = Drawing::new(&graph).upward().without_arrowheads();
    if !args.no_solve {
        let convention = args.convention.get();
        let mut solver = Solver::new(&poset, &context.budget).with_convention(convention);
        let moves = solver.winning_moves(&poset.start());
        let moves = moves.map_err(|error| error.remark("--no-solve draws the diagram alone"))?;
        let play = if convention == Convention::Normal { "Normal" } else { "Misère" };
        let title = format!("{play} play. {}", outcome_in_words(solver.outcome(&poset.start())?));
        drawing = drawing.title(title).mark("winning move", moves.iter().map(|x| x.index()));
    }
    args.output.write_drawing(context, &drawing)
}
