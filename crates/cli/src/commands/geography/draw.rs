//! `posetgames geography draw`.

use super::input::GameInput;
use crate::context::{Context, outcome_in_words};
use crate::graph_input::GraphOutput;
use posetgames_game_core::{Game, Outcome, Result};
use posetgames_geography::{Geography, GeographySolver, Link, Start, Variant, WordSolver};
use posetgames_graph_formats::Drawing;
use std::collections::HashSet;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames geography draw map.dot --start Paris -o map.svg")]
pub struct Args {
    #[command(flatten)]
    input: GameInput,
    #[command(flatten)]
    output: GraphOutput,
    /// Draw the graph without solving the game
    #[arg(long)]
    no_solve: bool,
}

/// A heading that gives the outcome, if the game was solved.
pub fn title<M>(game: &str, winning: Option<&Vec<M>>) -> String {
    match winning {
        Some(moves) => {
            format!("{game}. {}", outcome_in_words(Outcome::from_win(!moves.is_empty())))
        }
        None => game.to_owned(),
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.input.words {
        return draw_letters(args, context);
    }
    let source = args.input.source.read(context)?;
    let game = args.input.game(context, &source)?;
    let mut graph = game.to_graph();
    for group in source.groups() {
        graph.add_group(group.name(), group.vertices().iter().copied());
    }
    let solve = || GeographySolver::new(&game, &context.budget).winning_moves(&game.start());
    let winning = (!args.no_solve).then(solve).transpose()?;
    let name = if game.variant() == Variant::Edge { "Edge Geography" } else { "Vertex Geography" };
    let steps = winning.iter().flatten();
    let mut drawing = Drawing::new(&graph)
        .title(title(name, winning.as_ref()))
        .mark("winning move", steps.map(|step| step.target().0));
    match game.convention() {
        Start::Token(token) => drawing = drawing.mark("token", [token.0]),
        Start::FirstMove(first) if winning.is_none_or(|moves| moves.is_empty()) => {
            drawing = drawing.mark("forced first move", [first.0]);
        }
        _ => {}
    }
    args.output.write_drawing(context, &drawing)
}

/// Draws the letter graph, with one arc for all the words that have the same two ends.
fn draw_letters(args: &Args, context: &Context) -> Result<()> {
    let game = args.input.word_game(context)?;
    let (letters, start) = (game.letters(), game.start());
    let solve = || WordSolver::new(&game, &context.budget).winning_moves(&start);
    let winning = (!args.no_solve).then(solve).transpose()?;
    let won: HashSet<Link> = winning.iter().flatten().map(|word| letters.links()[word.0]).collect();
    let unused = letters.links().iter().enumerate().filter(|&(word, _)| !start.has_used(word));
    let mut arcs: Vec<_> = unused.map(|(_, &link)| link).collect();
    arcs.sort_unstable();
    arcs.dedup();
    let graph =
        Geography::new(letters.names(), arcs.clone(), Variant::Edge, Start::Anywhere)?.to_graph();
    let drawing = Drawing::new(&graph)
        .title(title("Word Geography, by first and last letter", winning.as_ref()))
        .mark_edges("winning word", (0..arcs.len()).filter(|&arc| won.contains(&arcs[arc])))
        .mark("letter to begin with", start.token().map(|letter| letter.0));
    args.output.write_drawing(context, &drawing)
}
