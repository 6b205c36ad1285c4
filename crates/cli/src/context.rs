//! The options common to all commands, and what a command gets from them.

use crate::{limits, terminal};
use posetgames_game_core::{Budget, Error, Outcome, Result};
use serde_json::Value;
use std::fmt::Display;
use std::num::NonZeroU16;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct CommonOptions {
    /// Print one JSON object (one per line for a stream)
    #[arg(long, global = true)]
    json: bool,
    /// Use N threads [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Use at most this much memory, such as 500M or 4G [default: what the machine has]
    #[arg(long, global = true, value_name = "SIZE", value_parser = limits::parse_size)]
    memory: Option<u64>,
    /// Give up after this long, such as 30s, 5m or 2h
    #[arg(long, global = true, value_name = "TIME", value_parser = limits::parse_time)]
    timeout: Option<Duration>,
    /// Print no notes and no progress bar
    #[arg(long, short, global = true)]
    quiet: bool,
}

/// A running command's budget, and its way to answer.
pub struct Context {
    pub budget: Budget,
    pub json: bool,
    quiet: bool,
}

impl Context {
    pub fn start(options: &CommonOptions) -> Result<Self> {
        let mut budget = limits::enforce(options.memory, options.timeout)?;
        if let Some(bar) = terminal::progress_bar().filter(|_| !options.quiet) {
            budget = budget.with_progress(bar);
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(options.threads.map_or(0, |n| n.get().into()))
            .build_global()
            .map_err(|error| Error::exhausted(format!("cannot start the threads: {error}")))?;
        Ok(Self { budget, json: options.json, quiet: options.quiet })
    }

    /// Prints the answer: `json` on one line under `--json`, and otherwise `text`.
    ///
    /// Names from the user's files must have gone through [`terminal::plain`] to be in `text`.
    pub fn answer(&self, json: &Value, text: impl FnOnce() -> String) -> Result<()> {
        terminal::print(&if self.json { json.to_string() } else { text() })
    }

    /// Prints a remark on standard error, unless `--quiet` was given.
    pub fn note(&self, remark: &str) {
        if !self.quiet {
            terminal::note(remark);
        }
    }
}

/// The outcome in plain words, as every `solve` says it.
pub fn outcome_in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Next => "The player to move wins (N).",
        Outcome::Previous => "The player to move loses (P).",
    }
}

/// The line that lists winning moves, as every `solve` says it.
pub fn winning_moves_in_words<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| terminal::plain(name.as_ref())).collect();
    match names.len() {
        0 => "No move wins.".to_owned(),
        1 => format!("Winning move: {}", names[0]),
        n => format!("{n} winning moves: {}", names.join(", ")),
    }
}

/// `1 heap`, `2 heaps`.
pub fn counted(number: impl Display, noun: &str) -> String {
    counted_as(number, noun, &format!("{noun}s"))
}

/// `1 vertex`, `2 vertices`.
pub fn counted_as(number: impl Display, one: &str, many: &str) -> String {
    let number = number.to_string();
    format!("{number} {}", if number == "1" { one } else { many })
}
