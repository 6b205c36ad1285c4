//! `cargo xtask bench`: whole-process times beside the baselines, as Markdown tables.

mod chomp;
mod game_order;
mod kayles;
mod poset;
mod store;
mod subtraction;

use crate::process::{self, cannot_start, command, root, run_aloud};
use posetgames_game_core::{Bytes, Error, Result};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the areas whose name holds this text
    filter: Option<String>,
    /// Take the fastest of this many runs; most commands stop repeating after five seconds
    #[arg(long, default_value_t = 3)]
    runs: u32,
    /// A driver for the `cgt` crate, built outside this repository (see docs/comparing-games.md)
    #[arg(long, value_name = "PATH")]
    pub peer: Option<PathBuf>,
}

pub struct Bench<'a> {
    pub options: &'a Options,
    binary: PathBuf,
    /// Where commands run, and where their inputs go.
    pub folder: &'a Path,
}

/// The fastest run of a command.
pub struct Measured {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub output: String,
}

impl Measured {
    /// The answer of a run with `--json`.
    pub fn json(&self) -> Result<serde_json::Value> {
        serde_json::from_str(&self.output).map_err(|error| Error::check_failed(error.to_string()))
    }

    /// The word after `label` in a baseline's answer.
    pub fn word_after(&self, label: &str) -> &str {
        self.output.split_whitespace().skip_while(|&word| word != label).nth(1).unwrap_or("")
    }

    fn keep_faster(&mut self, run: Self) {
        if run.seconds < self.seconds {
            *self = run;
        }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s, {}", self.seconds, Bytes(self.peak_bytes))
    }
}

/// What a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Bench<'_> {
    /// Times the release binary.
    pub fn ours(&self, arguments: &str) -> Result<Measured> {
        self.measure(&mut command(&self.binary, arguments), None)
    }

    /// Builds `baselines/NAME.c` and times it, with a file of `folder` on standard input.
    pub fn baseline(&self, name: &str, arguments: &str, input: Option<&str>) -> Result<Measured> {
        self.measure(&mut self.baseline_command(name, arguments)?, input)
    }

    pub fn baseline_command(&self, name: &str, arguments: &str) -> Result<Command> {
        let program = self.folder.join(name);
        if !program.exists() {
            let source = root().join(format!("xtask/baselines/{name}.c"));
            run_aloud(command("cc", "-O3 -march=native -o").arg(&program).arg(source))?;
        }
        Ok(command(program, arguments))
    }

    /// The fastest run of each command. They take turns, so that a slow spell of the machine falls
    /// on all alike, and `tidy` runs after each.
    pub fn in_turns(
        &self,
        commands: &mut [Command],
        mut tidy: impl FnMut() -> Result<()>,
    ) -> Result<Vec<Measured>> {
        let mut take_turn = |command: &mut Command| {
            let run = self.measure_once(command, None)?;
            tidy()?;
            Ok(run)
        };
        let mut best = commands.iter_mut().map(&mut take_turn).collect::<Result<Vec<_>>>()?;
        for _ in 1..self.options.runs {
            for (best, command) in best.iter_mut().zip(commands.iter_mut()) {
                best.keep_faster(take_turn(command)?);
            }
        }
        Ok(best)
    }

    pub fn measure(&self, command: &mut Command, input: Option<&str>) -> Result<Measured> {
        let start = Instant::now();
        let mut best = self.measure_once(command, input)?;
        for _ in (1..self.options.runs).take_while(|_| start.elapsed().as_secs() < 5) {
            best.keep_faster(self.measure_once(command, input)?);
        }
        Ok(best)
    }

    pub fn measure_once(&self, command: &mut Command, input: Option<&str>) -> Result<Measured> {
        let stdin = match input {
            Some(name) => File::open(self.folder.join(name))?.into(),
            None => Stdio::null(),
        };
        let printed = self.folder.join("printed");
        command.current_dir(self.folder).stdin(stdin).stdout(File::create(&printed)?);
        // Linux starts a child's peak memory at its parent's, so bring ours down to what it is now.
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let start = Instant::now();
        let used = command.spawn().map_err(|error| cannot_start(command, error))?.wait4()?;
        let seconds = start.elapsed().as_secs_f64();
        if !used.status.success() {
            return Err(Error::check_failed(format!("{command:?}: {}", used.status)));
        }
        let output = std::fs::read_to_string(printed)?;
        Ok(Measured { seconds, peak_bytes: used.rusage.maxrss, output })
    }

    /// Prints a row. `what` names the ratio: "times as fast", say.
    pub fn row(
        &self,
        work: &str,
        [ours, baseline]: [&dyn fmt::Display; 2],
        (ratio, what): (f64, &str),
        target: Target,
    ) {
        let (bound, met) = match target {
            Target::AtLeast(least) => (format!("≥ {least}"), ratio >= least),
            Target::AtMost(most) => (format!("≤ {most}"), ratio <= most),
        };
        let verdict = if met { "met" } else { "**missed**" };
        println!("| {work} | {ours} | {baseline} | {ratio:.2} {what} | {bound}, {verdict} |");
    }

    /// Prints a row that has no target.
    pub fn plain_row(&self, work: &str, ours: &Measured) {
        println!("| {work} | {ours} | | | |");
    }

    /// Prints the row for "at least `times` as fast as the baseline".
    pub fn speed_row(&self, work: &str, ours: &Measured, baseline: &Measured, times: f64) {
        let ratio = (baseline.seconds / ours.seconds, "times as fast");
        self.row(work, [ours, baseline], ratio, Target::AtLeast(times));
    }

    /// Prints the row for "in at most this `share` of the baseline's memory".
    pub fn memory_row(&self, work: &str, ours: &Measured, baseline: &Measured, share: f64) {
        let ratio = (ours.peak_bytes as f64 / baseline.peak_bytes as f64, "of the memory");
        self.row(work, [ours, baseline], ratio, Target::AtMost(share));
    }
}

type Area = (&'static str, fn(&Bench) -> Result<()>);

const AREAS: &[Area] = &[
    ("chomp", chomp::run),
    ("store", store::run),
    ("poset", poset::run),
    ("kayles", kayles::run),
    ("subtraction", subtraction::run),
    ("game-order", game_order::run),
];

pub fn run(options: &Options) -> Result<()> {
    let binary = process::release_binary()?;
    let folder = tempfile::tempdir_in(process::target())?;
    let bench = Bench { options, binary, folder: folder.path() };
    for (name, area) in AREAS {
        if options.filter.as_ref().is_none_or(|filter| name.contains(filter)) {
            println!("\n### {name}\n\n| Work | posetgames | Baseline | Ratio | Target |");
            println!("|---|---|---|---|---|");
            area(&bench)?;
        }
    }
    Ok(())
}
