//! `posetgames kayles solve`, and the check of what it writes with `--certificate`.

use crate::commands::check::{self, Checker, Proved};
use crate::commands::geography::answer::{self, Answer, SolveOptions};
use crate::commands::geography::certificate::require_same;
use crate::context::{Context, counted, counted_as};
use crate::files;
use crate::graph_input::{FormatOptions, GraphInput, Graphs};
use posetgames_game_core::container::{self, Stored};
use posetgames_game_core::{Game, Result};
use posetgames_geography::{KaylesCertificate, KaylesSolver, NodeKayles, Vertex};
use posetgames_graph_formats::Orientation;
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames kayles solve graph.dot --grundy\n  \
                        geng 7 | posetgames kayles solve - --grundy --json")]
pub struct Args {
    #[command(flatten)]
    input: GraphInput,
    #[command(flatten)]
    options: SolveOptions,
}

pub const RULES: &str =
    "A move deletes a vertex and its neighbours, and whoever cannot move loses.";

pub fn describe(game: &NodeKayles) -> String {
    let vertices = counted_as(game.vertex_count(), "vertex", "vertices");
    format!("Node Kayles on {vertices} and {}.", counted(game.edge_count(), "edge"))
}

pub fn run(Args { input, options }: &Args, context: &Context) -> Result<()> {
    match input.open(context)? {
        Graphs::One(graph) => {
            if graph.orientation() == Orientation::Directed {
                context.note(&format!("{}: Node Kayles ignores directions", input.name()));
            }
            let game = NodeKayles::from_graph(&graph)?;
            let (answer, about) = solve(&game, options, context)?;
            let text = || format!("{}\n{RULES}\n{}", describe(&game), answer.text("\n"));
            context.answer(&answer.json(about), text)
        }
        Graphs::Stream(stream) => {
            let rules = format!("Node Kayles on each line. {RULES}");
            let solve = |graph: &_| solve(&NodeKayles::from_graph(graph)?, options, context);
            answer::each_line(context, stream, (options, &rules), solve)
                .map_err(|error| error.in_file(input.name()))
        }
    }
}

fn names(game: &NodeKayles, vertices: &[Vertex]) -> Vec<String> {
    vertices.iter().map(|&vertex| game.name(vertex).to_owned()).collect()
}

fn solve(game: &NodeKayles, options: &SolveOptions, context: &Context) -> Result<(Answer, Value)> {
    let (mut solver, start) = (KaylesSolver::new(game, &context.budget), game.start());
    let grundy = options.grundy.then(|| solver.grundy(&start)).transpose()?;
    let answer = if options.value_only {
        Answer { outcome: solver.outcome(&start)?, grundy, winning_moves: None }
    } else {
        Answer::from_moves(names(game, &solver.winning_moves(&start)?), grundy)
    };
    if let Some(path) = &options.certificate {
        files::store(path, &KaylesCertificate::new(&mut solver)?)?;
    }
    Ok((answer, json!({ "vertices": game.vertex_count(), "edges": game.edge_count() })))
}

pub const CERTIFICATES: &[Checker] = &[(KaylesCertificate::KIND, check)];

fn check(bytes: &[u8], args: &check::Args, context: &Context) -> Result<Proved> {
    let (game, value, winning) =
        container::open::<KaylesCertificate>(bytes)?.check(&context.budget)?;
    if let Some(path) = &args.game {
        let stated = NodeKayles::from_graph(&FormatOptions::default().read(context, path)?)?;
        let same =
            game.vertex_count() == stated.vertex_count() && by_name(&game) == by_name(&stated);
        require_same(same, path)?;
    }
    Ok(Answer::from_moves(names(&game, &winning), Some(value)).proved(describe(&game)))
}

/// The vertices and edges, in a form that does not depend on the order of a file.
fn by_name(game: &NodeKayles) -> (BTreeSet<&String>, BTreeSet<(&str, &str)>) {
    let ends = game.edges().map(|(u, v)| (game.name(u), game.name(v)));
    (game.names().iter().collect(), ends.map(|(u, v)| (u.min(v), u.max(v))).collect())
}
