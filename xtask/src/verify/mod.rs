//! `cargo xtask verify`: the cross-crate proof run.

mod chomp;
mod chomp_theory;
mod formats;
mod game_order;
mod geography;
mod poset;
mod reductions;
mod subtraction;

use crate::process::{find_program, target};
use posetgames_game_core::{Error, Result, write_atomically};
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Run only the checks whose name holds this text
    pub filter: Option<String>,
    /// Run the long checks too, at the full sizes
    #[arg(long)]
    pub full: bool,
    /// Seed for the random inputs
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Fail, not skip, where an outside program is missing
    #[arg(long)]
    pub require_tools: bool,
}

/// The table of checks, printed a row at a time.
pub struct Verifier<'a> {
    pub options: &'a Options,
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Verifier<'_> {
    /// Runs one check, which says what it covered. It gets a generator of its own, so a filter does
    /// not change its inputs.
    pub fn check(&mut self, name: &str, check: impl FnOnce(&mut fastrand::Rng) -> Result<String>) {
        if !self.wants(name) {
            return;
        }
        let start = Instant::now();
        let (status, count, text) = match check(&mut fastrand::Rng::with_seed(self.options.seed)) {
            Ok(covered) => ("ok", &mut self.passed, covered),
            Err(error) => ("FAILED", &mut self.failed, error.to_string()),
        };
        *count += 1;
        println!("{status:7} {name:48} {:6.1} s  {text}", start.elapsed().as_secs_f64());
    }

    /// Runs a check that needs an outside program, known by any of `programs`.
    pub fn check_with(
        &mut self,
        name: &str,
        programs: &[&str],
        check: impl FnOnce(PathBuf, &mut fastrand::Rng) -> Result<String>,
    ) {
        let missing = format!("{} is not installed", programs.join(" or "));
        match find_program(programs) {
            Some(program) => self.check(name, |random| check(program, random)),
            None if self.options.require_tools => self.check(name, |_| Err(Error::input(missing))),
            None if self.wants(name) => {
                self.skipped += 1;
                println!("{:7} {name:59} {missing}", "skipped");
            }
            None => {}
        }
    }

    fn wants(&self, name: &str) -> bool {
        self.options.filter.as_ref().is_none_or(|filter| name.contains(filter))
    }
}

/// Saves a counterexample under `target/counterexamples/`, and gives the error that names it.
pub fn mismatch(what: &str, file_name: &str, contents: &[u8]) -> Error {
    let folder = target().join("counterexamples");
    let path = folder.join(file_name);
    let saved = std::fs::create_dir_all(&folder)
        .map_err(Error::from)
        .and_then(|()| write_atomically(&path, |out| Ok(out.write_all(contents)?)));
    Error::check_failed(what).remark(match saved {
        Ok(()) => format!("the counterexample is in {}", path.display()),
        Err(error) => format!("the counterexample could not be saved: {error}"),
    })
}

/// Fails with `what` unless `holds`.
pub fn ensure(holds: bool, what: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::check_failed(what())) }
}

pub fn run(options: &Options) -> Result<()> {
    let mut verifier = Verifier { options, passed: 0, failed: 0, skipped: 0 };
    let areas = [
        chomp::run,
        chomp_theory::run,
        formats::run,
        poset::run,
        geography::run,
        reductions::run,
        subtraction::run,
        game_order::run,
    ];
    areas.iter().for_each(|area| area(&mut verifier));
    let Verifier { passed, failed, skipped, .. } = verifier;
    println!("verify: {passed} passed, {failed} failed, {skipped} skipped");
    ensure(passed + failed + skipped > 0, || "no check has such a name".to_owned())?;
    ensure(failed == 0, || format!("{failed} checks failed with seed {}", options.seed))
}
