//! The options that name a game, and the text files that games and machines travel in.

use crate::context::{Context, counted};
use crate::{files, terminal};
use posetgames_game_core::{Error, Result};
use posetgames_subtraction_ca::{Method, Solver, SubtractionGame, parse_position};
use serde_json::Value;
use std::fmt::Display;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct GameArgs {
    /// A game file, or - for standard input
    #[arg(required_unless_present = "moves", conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// The moves: 2,5,7 or (2,6),(3,3). Bars part the sets of a modular game: "1,2 | 3"
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    moves: Option<String>,
    /// A player with no move wins
    #[arg(long)]
    misere: bool,
    /// Use this solver [default: whichever suits the question]
    #[arg(long, value_enum, value_name = "NAME")]
    solver: Option<SolverName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolverName {
    /// Bit-packed tables, for 2 to 32 heaps
    Dense,
    /// Memoised search, for any game
    Search,
    /// Lists of intervals, for outcomes with two heaps
    Intervals,
    /// The repeating sequence, for one heap
    Period,
}

impl GameArgs {
    /// The game, and the text of its file if it has one.
    pub fn read(&self, context: &Context) -> Result<(SubtractionGame, Option<String>)> {
        let Some(path) = &self.file else {
            let game = SubtractionGame::from_moves(self.moves.as_deref().unwrap_or_default());
            return Ok((game.map_err(|error| error.in_file("--moves"))?, None));
        };
        let text = files::read_text(context, path)?;
        let game =
            SubtractionGame::read(&text).map_err(|error| error.in_file(files::name(path)))?;
        Ok((game, Some(text)))
    }

    pub fn solver<'a>(&self, game: &'a SubtractionGame, context: &'a Context) -> Solver<'a> {
        let method = self.solver.map(|name| match name {
            SolverName::Dense => Method::Dense,
            SolverName::Search => Method::Search,
            SolverName::Intervals => Method::Intervals,
            SolverName::Period => Method::Period,
        });
        Solver::new(game, &context.budget).with_misere(self.misere).with_method(method)
    }

    /// Whether neither the convention nor the solver was changed.
    pub fn is_plain(&self) -> bool {
        !self.misere && self.solver.is_none()
    }

    pub fn convention(&self) -> &'static str {
        match self.misere {
            true => "Misère play: a player with no move wins.",
            false => "Normal play: a player with no move loses.",
        }
    }
}

/// Writes `contents` to `output` and answers with a summary. With no file to write, the contents are
/// the answer, or under `--json` its field `file`.
pub fn write_text(
    context: &Context,
    output: Option<&Path>,
    contents: &dyn Display,
    (mut json, summary): (Value, String),
) -> Result<()> {
    match output.filter(|&path| path != Path::new("-")) {
        Some(path) => {
            files::write(output, |out| Ok(write!(out, "{contents}")?))?;
            let name = terminal::plain(&path.display().to_string());
            context.answer(&json, || format!("Wrote {name}: {summary}."))
        }
        None if context.json => {
            json["file"] = contents.to_string().into();
            context.answer(&json, String::new)
        }
        None => files::write(None, |out| Ok(write!(out, "{contents}")?)),
    }
}

/// Reads the `--at` of a command that takes only heaps of 64 bits.
pub fn small_position(text: &str, dimension: usize) -> Result<Vec<u64>> {
    let heaps = parse_position(text, dimension).map_err(|error| error.in_file("--at"))?;
    Ok(heaps.iter().map(|heap| u64::try_from(heap).unwrap_or(u64::MAX)).collect())
}

/// Reads `512x512`. One number stands for all `dimension` sides.
pub fn sides(text: &str, dimension: usize) -> Result<Vec<u64>> {
    let fault = |message: String| Error::input(message).in_file("--box");
    let parts = text.trim().trim_matches(['(', ')']).split(['x', 'X', '×', ',']);
    let sides: Result<Vec<u64>, _> = parts.map(|side| side.trim().parse()).collect();
    match sides.map_err(|_| fault("expected whole numbers below 2^64, such as 512x512".into()))? {
        sides if sides.len() == dimension => Ok(sides),
        sides if sides.len() == 1 => Ok(vec![sides[0]; dimension]),
        sides => {
            Err(fault(format!("expected {}, found {}", counted(dimension, "side"), sides.len())))
        }
    }
}
