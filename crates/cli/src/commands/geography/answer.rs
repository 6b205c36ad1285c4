//! How `geography solve` and `kayles solve` answer, for one graph or a stream of them.

use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use crate::terminal::{self, plain};
use posetgames_game_core::{Error, Nimber, Outcome, Result};
use posetgames_graph_formats::{Graph, Line, Stream};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct SolveOptions {
    /// Also give the Grundy value
    #[arg(long)]
    pub grundy: bool,
    /// Leave the winning moves out, which can be much faster
    #[arg(long)]
    pub value_only: bool,
    /// Write a proof of the answer, for `posetgames check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
}

/// What a solver found.
pub struct Answer {
    pub outcome: Outcome,
    pub grundy: Option<Nimber>,
    pub winning_moves: Option<Vec<String>>,
}

impl Answer {
    /// The answer that a complete list of winning moves amounts to.
    pub fn from_moves(winning: Vec<String>, grundy: Option<Nimber>) -> Self {
        Self {
            outcome: Outcome::from_win(!winning.is_empty()),
            grundy,
            winning_moves: Some(winning),
        }
    }

    /// The fields of the answer, followed by those of `about`.
    pub fn json(&self, about: Value) -> Value {
        let mut json = json!({ "outcome": self.outcome });
        if let Some(moves) = &self.winning_moves {
            json["winning_moves"] = json!(moves);
        }
        if let Some(grundy) = self.grundy {
            json["grundy"] = json!(grundy);
        }
        for (name, value) in about.as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        json
    }

    /// The answer in sentences, joined by `separator`.
    pub fn text(&self, separator: &str) -> String {
        let mut parts = vec![outcome_in_words(self.outcome).to_owned()];
        parts.extend(self.grundy.map(|grundy| format!("Grundy value {grundy}.")));
        parts.extend(self.winning_moves.as_ref().map(winning_moves_in_words));
        parts.join(separator)
    }
}

/// Some of `names`, safe to print, and how many more there are.
pub fn abridged<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(40).map(|name| plain(name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Answers each line of a stream, in order. Lines that arrive together are solved side by side.
///
/// `solve` gives the answer, and the JSON fields that describe the game.
pub fn each_line(
    context: &Context,
    stream: Stream,
    (options, rules): (&SolveOptions, &str),
    solve: impl Fn(&Graph) -> Result<(Answer, Value)> + Sync,
) -> Result<()> {
    if options.certificate.is_some() {
        return Err(Error::input("a certificate is for one graph, and this file holds several"));
    }
    context.note(rules);
    let answer_line = |line: &Line| {
        context.budget.check_time()?;
        let (answer, mut about) = solve(&line.graph(&context.budget)?)?;
        about["line"] = json!(line.number());
        about["graph"] = json!(line.text());
        Ok(match context.json {
            true => answer.json(about).to_string(),
            false => format!("{}\t{}", plain(line.text()), answer.text(" ")),
        })
    };
    for batch in stream {
        let batch = batch?;
        let lines: Vec<_> = batch.lines().collect();
        // Hard graphs should not keep the answers before them waiting long.
        for lines in lines.chunks(256) {
            let answers: Vec<Result<String>> = lines.par_iter().map(answer_line).collect();
            let good: Vec<_> = answers.iter().map_while(|answer| answer.as_deref().ok()).collect();
            if !good.is_empty() {
                terminal::print(&good.join("\n"))?;
            }
            if let Some(Err(error)) = answers.get(good.len()) {
                return Err(error.clone().at_line(lines[good.len()].number()));
            }
        }
    }
    Ok(())
}
