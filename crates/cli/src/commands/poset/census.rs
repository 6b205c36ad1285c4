//! `poset census`: a histogram of Grundy values over a stream, in constant memory.

use super::input::PosetInput;
use super::{ConventionOption, convention_name};
use crate::context::{Context, counted};
use crate::graph_input::Graphs;
use posetgames_game_core::{Budget, Error, Game, Result};
use posetgames_graph_formats::{BareGraph, Batch, Stream};
use posetgames_poset_core::{Poset, Solver};
use rayon::prelude::*;
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  nauty-genposetg 8 o q | posetgames poset census --flip -")]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
    #[command(flatten)]
    convention: ConventionOption,
}

/// How many posets have each value.
#[derive(Default)]
struct Histogram(Vec<u64>);

impl Histogram {
    fn add(&mut self, value: usize, count: u64) {
        self.0.resize(self.0.len().max(value + 1), 0);
        self.0[value] += count;
    }

    fn add_poset(&mut self, poset: &Poset, args: &Args, budget: &Budget) -> Result<()> {
        let mut solver = Solver::new(poset, budget).with_convention(args.convention.get());
        self.add(solver.grundy(&poset.start())?.0 as usize, 1);
        Ok(())
    }

    fn of_batch(batch: &Batch, args: &Args, budget: &Budget) -> Result<Self> {
        let (mut histogram, mut graph) = (Self::default(), BareGraph::default());
        for line in batch.lines() {
            let poset = args.input.of_line(&line, &mut graph, budget);
            let added = poset.and_then(|poset| histogram.add_poset(&poset, args, budget));
            added.map_err(|error| error.at_line(line.number()))?;
        }
        budget.advance(histogram.0.iter().sum())?;
        Ok(histogram)
    }

    /// Of several faults it reports the first in the file, whichever thread met it.
    fn of_stream(stream: Stream, args: &Args, budget: &Budget) -> Result<Self> {
        budget.begin("Solving posets", 0);
        let failed = AtomicBool::new(false);
        let batches = stream.take_while(|_| !failed.load(Relaxed)).par_bridge();
        let histograms = batches.map(|batch| {
            let histogram = batch.and_then(|batch| Self::of_batch(&batch, args, budget));
            histogram.inspect_err(|_| failed.store(true, Relaxed))
        });
        let place = |error: &Error| error.line().unwrap_or(usize::MAX);
        let merge = |a: Result<Self>, b: Result<Self>| match (a, b) {
            (Ok(mut sum), Ok(more)) => {
                more.0.into_iter().enumerate().for_each(|(value, count)| sum.add(value, count));
                Ok(sum)
            }
            (Err(a), Err(b)) => Err(std::cmp::min_by_key(a, b, place)),
            (Err(error), _) | (_, Err(error)) => Err(error),
        };
        histograms.reduce(|| Ok(Self::default()), merge)
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let mut histogram = Histogram::default();
    match args.input.open(context)? {
        Graphs::One(graph) => {
            histogram.add_poset(&args.input.of_graph(graph)?, args, &context.budget)?
        }
        Graphs::Stream(stream) => {
            let counted = Histogram::of_stream(stream, args, &context.budget);
            histogram = counted.map_err(|error| args.input.named(error))?;
        }
    }
    let (Histogram(counts), convention) = (histogram, args.convention.get());
    let count: u64 = counts.iter().sum();
    let json = json!({ "count": count, "grundy_histogram": counts, "convention": convention_name(convention) });
    context.answer(&json, || {
        let lost = counts.first().unwrap_or(&0);
        let mut lines = vec![
            args.input.rules_in_words(convention),
            format!("The player to move loses {lost} of {}.", counted(count as usize, "poset")),
            format!("Grundy value {:>12}", "Posets"),
        ];
        let rows = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        lines.extend(rows.map(|(value, count)| format!("{value:12} {count:12}")));
        lines.join("\n")
    })
}
