//! `poset solve`: one poset, or a stream answered line by line.

use super::input::PosetInput;
use super::{ConventionOption, convention_name, names};
use crate::context::{Context, counted, outcome_in_words, winning_moves_in_words};
use crate::files;
use crate::graph_input::Graphs;
use posetgames_game_core::{Error, Game, Nimber, Outcome, Result};
use posetgames_graph_formats::{BareGraph, Line, Stream};
use posetgames_poset_core::{Certificate, Engine, Poset, Solver};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset solve hasse.dot --grundy")]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
    #[command(flatten)]
    convention: ConventionOption,
    /// Also give the Grundy value
    #[arg(long)]
    grundy: bool,
    /// Leave the winning moves out
    #[arg(long)]
    value_only: bool,
    /// Write a proof that `posetgames check` verifies
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Solve the parts that do not decompose in this way [default: whichever suits each]
    #[arg(long, value_enum)]
    engine: Option<EngineName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    Sieve,
    Search,
}

struct Answer {
    elements: usize,
    outcome: Outcome,
    grundy: Option<Nimber>,
    winning_moves: Option<Vec<String>>,
}

impl Answer {
    fn json(&self, args: &Args) -> Value {
        let mut json = json!({ "outcome": self.outcome });
        if let Some(moves) = &self.winning_moves {
            json["winning_moves"] = json!(moves);
        }
        if let Some(grundy) = self.grundy {
            json["grundy"] = json!(grundy);
        }
        json["elements"] = json!(self.elements);
        json["convention"] = json!(convention_name(args.convention.get()));
        json
    }

    fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![outcome_in_words(self.outcome).to_owned()];
        sentences.extend(self.grundy.map(|grundy| format!("Grundy value: {grundy}")));
        sentences.extend(self.winning_moves.as_ref().map(|moves| match self.outcome {
            Outcome::Next if moves.is_empty() => "No move is left to make.".to_owned(),
            _ => winning_moves_in_words(moves),
        }));
        sentences
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let poset = match args.input.open(context)? {
        Graphs::One(graph) => args.input.of_graph(graph)?,
        Graphs::Stream(stream) => return solve_stream(args, stream, context),
    };
    let answer = solve(args, &poset, context)?;
    context.answer(&answer.json(args), || {
        let rules = args.input.rules_in_words(args.convention.get());
        let size = counted(poset.len(), "element");
        format!("A poset of {size}.\n{rules}\n{}", answer.sentences().join("\n"))
    })
}

fn solve(args: &Args, poset: &Poset, context: &Context) -> Result<Answer> {
    let engine = match args.engine {
        None => Engine::Automatic,
        Some(EngineName::Sieve) => Engine::Sieve,
        Some(EngineName::Search) => Engine::Search,
    };
    let solver = Solver::new(poset, &context.budget).with_convention(args.convention.get());
    let (mut solver, start) = (solver.with_engine(engine), poset.start());
    let grundy = args.grundy.then(|| solver.grundy(&start)).transpose()?;
    let moves = (!args.value_only).then(|| solver.winning_moves(&start)).transpose()?;
    let outcome = match (grundy, &moves) {
        (Some(grundy), _) => grundy.outcome(),
        (_, Some(moves)) if !poset.is_empty() => Outcome::from_win(!moves.is_empty()),
        _ => solver.outcome(&start)?,
    };
    if let Some(path) = &args.certificate {
        let certificate = Certificate::record(&mut solver).map_err(|error| {
            error.remark(format!("the outcome is {outcome}, but no certificate was written"))
        })?;
        files::store(path, &certificate.with_flipped(args.input.is_flipped()))?;
    }
    let winning_moves = moves.map(|moves| names(poset, &moves));
    Ok(Answer { elements: poset.len(), outcome, grundy, winning_moves })
}

fn solve_stream(args: &Args, stream: Stream, context: &Context) -> Result<()> {
    if args.certificate.is_some() {
        return Err(args
            .input
            .named(Error::input("a certificate is for one poset, and this is a stream")));
    }
    context.note(&args.input.rules_in_words(args.convention.get()));
    let answer_line = |graph: &mut BareGraph, line: &Line| -> Result<String> {
        context.budget.check_time()?;
        let answer = solve(args, &args.input.of_line(line, graph, &context.budget)?, context)?;
        if !context.json {
            let sentences = answer.sentences();
            let sentences: Vec<_> = sentences.iter().map(|it| it.trim_end_matches('.')).collect();
            return Ok(format!("Line {}: {}.", line.number(), sentences.join(". ")));
        }
        let mut json = answer.json(args);
        json["line"] = json!(line.number());
        Ok(json.to_string())
    };
    for batch in stream {
        let batch = batch.map_err(|error| args.input.named(error))?;
        let lines: Vec<_> = batch.lines().collect();
        let answers: Vec<_> = lines.par_iter().map_init(BareGraph::default, answer_line).collect();
        files::write(None, |out| {
            lines.iter().zip(answers).try_for_each(|(line, answer)| {
                let answer =
                    answer.map_err(|error| args.input.named(error.at_line(line.number())))?;
                Ok(writeln!(out, "{answer}")?)
            })
        })?;
    }
    Ok(())
}
