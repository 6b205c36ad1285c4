//! Chomp beside `chomp_tiles` and `chomp_sieve`, and the cost of a store and of MPI.

use super::{Bench, Measured, Target};
use crate::process::{self, command, find_program};
use crate::verify::ensure;
use posetgames_game_core::Result;
use std::fs;
use std::process::Command;

pub fn run(bench: &Bench) -> Result<()> {
    for (board, sides) in [("16x17", "16 17"), ("10x34", "10 34")] {
        let baseline = bench.baseline("chomp_tiles", sides, None)?;
        for (threads, times) in [(1, 2.0), (2, 3.5)] {
            let work = format!("`count {board} --threads {threads}`; `chomp_tiles`");
            let ours = count(bench, board, threads)?;
            same_count(&ours, &baseline)?;
            bench.speed_row(&work, &ours, &baseline, times);
            if threads == 1 {
                bench.memory_row(&work, &ours, &baseline, 0.5);
            }
        }
    }
    let (ours, baseline) =
        (count(bench, "4x500", 1)?, bench.baseline("chomp_sieve", "4 500", None)?);
    same_count(&ours, &baseline)?;
    bench.speed_row("`count 4x500`, 1 thread; `chomp_sieve`", &ours, &baseline, 100.0);

    let (ours, baseline) =
        (count(bench, "3x20000", 1)?, bench.baseline("chomp_sieve", "3 1200", None)?);
    bench.speed_row("`count 3x20000`, 1 thread; `chomp_sieve 3 1200`", &ours, &baseline, 1.0);

    let ours = bench.ours("chomp solve 14x15 --grundy --threads 2")?;
    let baseline = bench.baseline("chomp_sieve", "14 15", None)?;
    let ratio = (ours.seconds / baseline.seconds, "times the time");
    bench.row(
        "`solve 14x15 --grundy`, 2 threads; `chomp_sieve`",
        [&ours, &baseline],
        ratio,
        Target::AtMost(2.0),
    );

    let staircase: Vec<_> = (1..=17).rev().map(|length| length.to_string()).collect();
    let usual = nanoseconds_a_position(bench, "16x17")?;
    for (name, board, most) in
        [("19x20", "19x20", 1.5), ("the 17-row staircase", &staircase.join(","), 3.0)]
    {
        let time = nanoseconds_a_position(bench, board)?;
        let work = format!("Time per position on {name}, 1 thread; on 16x17");
        let [ours, baseline] = [time, usual].map(|time| format!("{time:.2} ns"));
        bench.row(
            &work,
            [&ours, &baseline],
            (time / usual, "times the time"),
            Target::AtMost(most),
        );
    }
    bench.plain_row("`solve 10x42`, 2 threads", &bench.ours("chomp solve 10x42 --threads 2")?);
    Ok(())
}

fn count(bench: &Bench, board: &str, threads: u32) -> Result<Measured> {
    bench.ours(&format!("chomp count {board} --json --threads {threads}"))
}

fn same_count(ours: &Measured, baseline: &Measured) -> Result<()> {
    let same =
        ours.json()?["p_positions"].as_u64() == baseline.word_after("p_positions").parse().ok();
    ensure(same, || format!("{} differs from {}", ours.output, baseline.output))
}

fn nanoseconds_a_position(bench: &Bench, board: &str) -> Result<f64> {
    let run = count(bench, board, 1)?;
    Ok(run.seconds * 1e9 / run.json()?["positions"].as_f64().unwrap_or(f64::NAN))
}

pub fn run_store(bench: &Bench) -> Result<()> {
    // Each build starts from an empty folder, and ends with the manifest that sums up its tiles.
    let build = |mut program: Command, options: &str| -> Result<(Measured, Vec<u8>)> {
        program.args(
            format!("chomp build 18x19 --store store --json --threads 1 {options}")
                .split_whitespace(),
        );
        let (run, store) = (bench.measure_once(&mut program, None)?, bench.folder.join("store"));
        let manifest = fs::read(store.join("manifest"))?;
        fs::remove_dir_all(store)?;
        Ok((run, manifest))
    };
    let (plain, manifest) = build(Command::new(&bench.binary), "")?;
    let number = |field: &str| {
        Ok::<_, posetgames_game_core::Error>(plain.json()?[field].as_u64().unwrap_or(0))
    };
    let (bytes, p_positions) = (number("bytes")?, number("p_positions")?);
    let ratio = (bytes as f64 / p_positions as f64, "bytes each");
    let sizes = [format!("{bytes} bytes"), format!("{p_positions} P-positions")];
    bench.row(
        "`build 18x19`: size of the tiles",
        [&sizes[0], &sizes[1]],
        ratio,
        Target::AtMost(1.5),
    );

    let (tight, same) = build(Command::new(&bench.binary), &format!("--memory {}", bytes / 4))?;
    ensure(same == manifest, || "the memory limit changed the table".to_owned())?;
    let ratio = (tight.peak_bytes as f64 / bytes as f64, "of the table in memory");
    let work = "`build 18x19 --memory` a quarter of the table, 1 thread; no limit";
    bench.row(work, [&tight, &plain], ratio, Target::AtMost(0.25));

    if find_program(&["mpirun"]).is_none() {
        println!("| `build 18x19` on 2 MPI ranks | skipped: mpirun is not installed | | | |");
        return Ok(());
    }
    let mut mpirun = command("mpirun", "--allow-run-as-root -np 2");
    mpirun.arg(process::release_binary_with_mpi()?);
    let (ranks, same) = build(mpirun, "")?;
    ensure(same == manifest, || "MPI changed the table".to_owned())?;
    bench.speed_row("`build 18x19`, 2 MPI ranks of 1 thread; 1 process", &ranks, &plain, 1.6);
    Ok(())
}
