//! `posetgames geography solve`.

use super::answer::{self, Answer, SolveOptions};
use super::describe::{describe, describe_words, kind, step_name, word_names};
use super::input::GameInput;
use crate::context::Context;
use crate::files;
use crate::graph_input::Graphs;
use posetgames_game_core::{Game, Result};
use posetgames_geography::{
    Geography, GeographyCertificate, GeographySolver, Start, Variant, WordCertificate, WordSolver,
};
use serde_json::{Value, json};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames geography solve map.dot --start Paris\n  \
                        posetgames geography solve countries.txt --words")]
pub struct Args {
    #[command(flatten)]
    input: GameInput,
    #[command(flatten)]
    options: SolveOptions,
}

pub fn run(Args { input, options }: &Args, context: &Context) -> Result<()> {
    if input.words {
        return solve_words(input, options, context);
    }
    match input.source.open(context)? {
        Graphs::One(graph) => {
            let game = input.game(context, &graph)?;
            let (answer, about) = solve(&game, options, context)?;
            let text = || format!("{}\n{}", describe(&game, "\n"), answer.text("\n"));
            context.answer(&answer.json(about), text)
        }
        Graphs::Stream(stream) => {
            let rules = input.stream_rules();
            let solve = |graph: &_| solve(&input.game(context, graph)?, options, context);
            answer::each_line(context, stream, (options, &rules), solve)
                .map_err(|error| error.in_file(input.source.name()))
        }
    }
}

fn solve(game: &Geography, options: &SolveOptions, context: &Context) -> Result<(Answer, Value)> {
    let (mut solver, start) = (GeographySolver::new(game, &context.budget), game.start());
    let grundy = options.grundy.then(|| solver.grundy(&start)).transpose()?;
    let answer = if options.value_only {
        Answer { outcome: solver.outcome(&start)?, grundy, winning_moves: None }
    } else {
        let steps = solver.winning_moves(&start)?.into_iter();
        Answer::from_moves(steps.map(|step| step_name(game, &start, step)).collect(), grundy)
    };
    let (convention, vertex) = match game.convention() {
        Start::Token(vertex) => ("token", Some(vertex)),
        Start::FirstMove(vertex) => ("first-move", Some(vertex)),
        _ => ("any-start", None),
    };
    let about = json!({
        "vertices": game.vertex_count(),
        "edges": game.links().len(),
        "direction": kind(game),
        "variant": if game.variant() == Variant::Edge { "edge" } else { "vertex" },
        "convention": convention,
        "start": vertex.map(|vertex| game.name(vertex)),
        "positions_searched": solver.positions_searched(),
    });
    if let Some(path) = &options.certificate {
        files::store(path, &GeographyCertificate::new(&mut solver)?)?;
    }
    Ok((answer, about))
}

fn solve_words(input: &GameInput, options: &SolveOptions, context: &Context) -> Result<()> {
    let game = input.word_game(context)?;
    let (mut solver, start) = (WordSolver::new(&game, &context.budget), game.start());
    let grundy = options.grundy.then(|| solver.grundy(&start)).transpose()?;
    let answer = if options.value_only {
        Answer { outcome: solver.outcome(&start)?, grundy, winning_moves: None }
    } else {
        Answer::from_moves(word_names(&game, &solver.winning_moves(&start)?), grundy)
    };
    let about = json!({
        "words": game.words().len(),
        "start": game.said(),
        "positions_searched": solver.positions_searched(),
    });
    if let Some(path) = &options.certificate {
        files::store(path, &WordCertificate::new(&mut solver)?)?;
    }
    let text = || format!("{}\n{}", describe_words(&game, "\n"), answer.text("\n"));
    context.answer(&answer.json(about), text)
}
