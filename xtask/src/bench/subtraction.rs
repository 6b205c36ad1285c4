//! Benchmarks: dense tables of subtraction games, against one byte a position.

use super::{Bench, Target};
use crate::verify::ensure;
use posetgames_game_core::{Bytes, Result};
use posetgames_subtraction_ca::SubtractionGame;

pub fn run(bench: &Bench) -> Result<()> {
    let five_moves = "(2,6),(3,3),(6,1),(1,2),(5,0)";
    let along_both_axes = "(1,0),(0,2),(3,1),(0,5),(4,0)";
    let cases = [
        (five_moves, SubtractionGame::from_moves(five_moves)?, 32768, 100.0, Some(32.0)),
        ("exact slow (3,2)-nim", SubtractionGame::exact_slow_nim(3, 2)?, 1024, 40.0, None),
        ("exact slow (4,2)-nim", SubtractionGame::exact_slow_nim(4, 2)?, 128, 15.0, None),
        (along_both_axes, SubtractionGame::from_moves(along_both_axes)?, 16384, 15.0, None),
    ];
    for (name, game, side, times, megabytes) in cases {
        std::fs::write(bench.folder.join("bench.game"), game.to_string())?;
        let ours =
            bench.ours(&format!("subtraction count bench.game --box {side} --threads 1 --json"))?;
        let amounts: Vec<_> = game.difference_set(0).flatten().map(|n| n.to_string()).collect();
        let arguments = format!("{} {side} {}", game.dimension(), amounts.join(" "));
        let baseline = bench.baseline("subtraction_bytes", &arguments, None)?;
        let counts = (ours.json()?["p_positions"].to_string(), baseline.word_after("p_positions"));
        ensure(counts.0 == counts.1, || format!("{name}: the counts differ: {counts:?}"))?;

        let work = format!("{name}, side {side}, one thread");
        bench.speed_row(&work, &ours, &baseline, times);
        if let Some(most) = megabytes {
            let peaks = [Bytes(ours.peak_bytes), Bytes(baseline.peak_bytes)];
            let used = (ours.peak_bytes as f64 / 1e6, "MB");
            bench.row("the same, peak memory", [&peaks[0], &peaks[1]], used, Target::AtMost(most));
        }
    }
    Ok(())
}
