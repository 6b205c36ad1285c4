//! `posetgames subtraction make`.

use super::input::{small_position, write_text};
use crate::context::{Context, counted};
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::SubtractionGame;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames subtraction make slow-nim 3 2 -o slow.game")]
pub struct Args {
    #[command(subcommand)]
    rule: Rule,
    /// Put this start position in the file
    #[arg(long, global = true, value_name = "X")]
    at: Option<String>,
    /// List the moves for heaps up to N, where they have no end [default: the largest in --at]
    #[arg(long, global = true, value_name = "N")]
    largest_heap: Option<u64>,
    /// Write the game here [default: standard output]
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Rule {
    /// Exact slow nim: take one counter from each of exactly K of N heaps
    #[command(
        alias = "exact-slow-nim",
        after_help = "Example:\n  posetgames subtraction make slow-nim 3 2"
    )]
    SlowNim(Choice),
    /// Wythoff's game: take from one of two heaps, or equally from both
    #[command(after_help = "Example:\n  posetgames subtraction make wythoff --largest-heap 60")]
    Wythoff,
    /// Moore's nim: take from at most K of N heaps
    #[command(
        alias = "moore",
        after_help = "Example:\n  posetgames subtraction make moore-nim 4 2 --at 3,4,5,6"
    )]
    MooreNim(Choice),
    /// Exact nim: take from exactly K of N heaps
    #[command(
        after_help = "Example:\n  posetgames subtraction make exact-nim 5 2 --largest-heap 6"
    )]
    ExactNim(Choice),
    /// Hypergraph nim: take from every heap of one edge
    #[command(
        after_help = "Example:\n  posetgames subtraction make hypergraph-nim 1,2 2,3 3 --at 4,5,6"
    )]
    HypergraphNim {
        /// Each a list of heaps, counted from 1, such as 1,2,4
        #[arg(required = true, value_name = "EDGE", value_parser = parse_edge)]
        edges: Vec<Edge>,
    },
}

#[derive(clap::Args)]
struct Choice {
    /// The number of heaps
    n: usize,
    /// The number that a move takes from
    k: usize,
}

/// Heaps, counted from 0.
#[derive(Clone)]
struct Edge(Vec<usize>);

fn parse_edge(text: &str) -> Result<Edge, &'static str> {
    let heap = |heap: &str| heap.trim().parse::<usize>().ok()?.checked_sub(1);
    let heaps: Option<_> = text.trim_matches(['(', ')', '{', '}']).split(',').map(heap).collect();
    heaps.map(Edge).ok_or("expected heaps counted from 1, such as 1,2,4")
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let heaps = match &args.rule {
        Rule::SlowNim(choice) | Rule::MooreNim(choice) | Rule::ExactNim(choice) => choice.n,
        Rule::Wythoff => 2,
        Rule::HypergraphNim { edges } => edges.iter().flat_map(|e| &e.0).max().map_or(0, |n| n + 1),
    };
    // This refuses too many heaps before a position of that size is made.
    SubtractionGame::new(heaps, [[0; 0]; 0])?;
    let start = args.at.as_ref().map(|at| small_position(at, heaps)).transpose()?;
    let largest = args.largest_heap.or(start.iter().flatten().max().copied()).ok_or_else(|| {
        Error::input("this rule has moves of every size; give --largest-heap or --at")
    });
    let budget = &context.budget;
    let mut game = match args.rule {
        Rule::SlowNim(Choice { n, k }) => SubtractionGame::exact_slow_nim(n, k)?,
        Rule::Wythoff => SubtractionGame::wythoff(largest?, budget)?,
        Rule::MooreNim(Choice { n, k }) => SubtractionGame::moore_nim(n, k, largest?, budget)?,
        Rule::ExactNim(Choice { n, k }) => SubtractionGame::exact_nim(n, k, largest?, budget)?,
        Rule::HypergraphNim { edges } => {
            let edges: Vec<_> = edges.into_iter().map(|edge| edge.0).collect();
            SubtractionGame::hypergraph_nim(heaps, &edges, largest?, budget)?
        }
    };
    if let Some(start) = start {
        game = game.with_start(start)?;
    }
    let json = json!({ "dimension": heaps, "moves": game.move_count() });
    let summary = format!("{} and {}", counted(heaps, "heap"), counted(game.move_count(), "move"));
    write_text(context, args.output.as_deref(), &game, (json, summary))
}
