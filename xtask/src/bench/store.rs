//! The cost of a stored Chomp table: on the disk, under a memory limit, and on two MPI ranks.

use super::{Bench, Target};
use crate::process::{self, command, find_program};
use crate::verify::ensure;
use posetgames_game_core::Result;
use std::fs;

const BUILD: &str = "chomp build 18x19 --store store --json --threads 1";

pub fn run(bench: &Bench) -> Result<()> {
    // Each build starts from an empty folder, and ends with the manifest that sums up its tiles.
    let (store, mut first) = (bench.folder.join("store"), None);
    let mut tidy = || {
        let manifest = fs::read(store.join("manifest"))?;
        fs::remove_dir_all(&store)?;
        let same = *first.get_or_insert_with(|| manifest.clone()) == manifest;
        ensure(same, || "two builds of one board gave different tables".to_owned())
    };
    let table = bench.measure_once(&mut command(&bench.binary, BUILD), None)?.json()?;
    tidy()?;
    let [bytes, p_positions] = ["bytes", "p_positions"].map(|n| table[n].as_u64().unwrap_or(0));
    let ratio = (bytes as f64 / p_positions as f64, "bytes each");
    let (size, count) = (format!("{bytes} bytes"), format!("{p_positions} P-positions"));
    bench.row("`build 18x19`: size of the tiles", [&size, &count], ratio, Target::AtMost(1.5));

    let limited = format!("{BUILD} --memory {}", bytes / 4);
    let mut builds = vec![command(&bench.binary, BUILD), command(&bench.binary, &limited)];
    if find_program(&["mpirun"]).is_some() {
        let mut mpirun = command("mpirun", "--allow-run-as-root -np 2");
        mpirun.arg(process::release_binary_with_mpi()?).args(BUILD.split(' '));
        builds.push(mpirun);
    }
    let runs = bench.in_turns(&mut builds, tidy)?;
    let (plain, tight) = (&runs[0], &runs[1]);
    let ratio = (tight.peak_bytes as f64 / bytes as f64, "of the table in memory");
    let work = "`build 18x19 --memory` a quarter of the table, 1 thread; no limit";
    bench.row(work, [tight, plain], ratio, Target::AtMost(0.25));

    let work = "`build 18x19`, 2 MPI ranks of 1 thread; 1 process";
    match runs.get(2) {
        Some(ranks) => bench.speed_row(work, ranks, plain, 1.6),
        None => println!("| {work} | skipped: mpirun is not installed | | | |"),
    }
    Ok(())
}
