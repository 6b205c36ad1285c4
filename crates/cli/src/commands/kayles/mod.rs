//! `posetgames kayles`.

mod make;
mod play;
mod solve;

pub use solve::CERTIFICATES;

use super::geography::draw::title;
use crate::context::Context;
use crate::graph_input::{GraphInput, GraphOutput};
use posetgames_game_core::{Game, Result};
use posetgames_geography::{KaylesSolver, NodeKayles};
use posetgames_graph_formats::Drawing;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames kayles make queens 8 | posetgames kayles solve -")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say who wins, and name every winning move
    Solve(solve::Args),
    /// Write a path, cycle, grid, queens' graph or generalized Petersen graph
    Make(make::Args),
    /// Draw the graph, with the winning moves marked
    Draw(DrawArgs),
    /// Play against the solver
    Play(play::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.command {
        Command::Solve(args) => solve::run(&args, context),
        Command::Make(args) => make::run(&args, context),
        Command::Draw(args) => draw(&args, context),
        Command::Play(args) => play::run(&args, context),
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames kayles draw graph.dot -o graph.svg")]
struct DrawArgs {
    #[command(flatten)]
    input: GraphInput,
    #[command(flatten)]
    output: GraphOutput,
    /// Draw the graph without solving the game
    #[arg(long)]
    no_solve: bool,
}

fn draw(args: &DrawArgs, context: &Context) -> Result<()> {
    let source = args.input.read(context)?;
    let game = NodeKayles::from_graph(&source)?;
    let mut graph = game.to_graph();
    for group in source.groups() {
        graph.add_group(group.name(), group.vertices().iter().copied());
    }
    let solve = || KaylesSolver::new(&game, &context.budget).winning_moves(&game.start());
    let winning = (!args.no_solve).then(solve).transpose()?;
    let drawing = Drawing::new(&graph)
        .title(title("Node Kayles", winning.as_ref()))
        .mark("winning move", winning.iter().flatten().map(|vertex| vertex.0));
    args.output.write_drawing(context, &drawing)
}
