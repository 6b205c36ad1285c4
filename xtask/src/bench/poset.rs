//! The poset solver beside `poset_memo`, and its growth on forests.

use super::{Bench, Measured, Target};
use crate::process::{command, output_of, root};
use crate::verify::ensure;
use posetgames_game_core::Result;
use std::fmt::Write;

pub fn run(bench: &Bench) -> Result<()> {
    for (family, outcome) in [("box 5 5 5", "N"), ("subsets 6 5", "P")] {
        bench.ours(&format!("poset make {family} --quiet -o made.dot"))?;
        let ours = bench.ours("poset solve made.dot --json --threads 2")?;
        ensure(ours.json()?["outcome"] == outcome, || format!("{family}: {}", ours.output))?;
        bench.plain_row(&format!("`poset make {family}`, all winning moves"), &ours);
    }
    for recipe in ["box 4 5 5", "layers 6 10 2 1", "layers 4 12 2 1"] {
        let mut script = command("python3", "");
        script.arg(root().join("xtask/baselines/make_poset.py")).args(recipe.split(' '));
        std::fs::write(bench.folder.join("poset.txt"), output_of(&mut script, &[])?)?;

        let (ours, baseline) = race(bench, "outcome", "")?;
        let work = format!("`{recipe}`, all winning moves");
        bench.speed_row(&work, &ours, &baseline, 10.0);
        bench.memory_row(&work, &ours, &baseline, 0.1);
        let (ours, baseline) = race(bench, "grundy", "--grundy")?;
        bench.speed_row(&format!("`{recipe}`, Grundy value"), &ours, &baseline, 4.0);
    }
    forests(bench)
}

/// Runs both programs on `poset.txt`, and requires the same answer.
fn race(bench: &Bench, field: &str, options: &str) -> Result<(Measured, Measured)> {
    let ours = bench.ours(&format!("poset solve poset.txt --json --threads 2 {options}"))?;
    let baseline = bench.baseline("poset_memo", field, Some("poset.txt"))?;
    let answer = ours.json()?;
    let moves = answer["winning_moves"].as_array().into_iter().flatten();
    let mut moves: Vec<u32> = moves.filter_map(|name| name.as_str()?.parse().ok()).collect();
    moves.sort_unstable();
    let listed = baseline.output.split_whitespace().skip_while(|&word| word != "moves").skip(1);
    let agree = answer[field].to_string().trim_matches('"') == baseline.word_after(field)
        && listed.map_while(|word| word.parse::<u32>().ok()).eq(moves);
    ensure(agree, || format!("we say {answer}, and poset_memo says {}", baseline.output))?;
    Ok((ours, baseline))
}

/// The baseline here is the same command on a tenth of the elements.
fn forests(bench: &Bench) -> Result<()> {
    // Linear growth gives 10, and a little more once the tables outgrow the caches.
    const LINEAR: Target = Target::AtMost(20.0);
    for (shape, reach, options) in [
        ("chain", 1, ""),
        ("random forest, roots below", usize::MAX, ""),
        ("random forest, roots on top", usize::MAX, "--flip --value-only"),
        ("deep forest, roots on top", 4, "--flip --value-only"),
    ] {
        let measure = |size: usize| {
            let (mut random, mut edges) = (fastrand::Rng::with_seed(1), String::new());
            for x in (1..size).filter(|x| reach == 1 || x % (size / 4) != 0) {
                let _ = writeln!(edges, "{} {x}", x - random.usize(1..=x.min(reach)));
            }
            std::fs::write(bench.folder.join("forest.txt"), edges)?;
            bench.ours(&format!("poset solve forest.txt --json --grundy --threads 2 {options}"))
        };
        let (small, large) = (measure(100_000)?, measure(1_000_000)?);
        let work = format!("{shape}: 1,000,000 elements against 100,000");
        let memory = large.peak_bytes as f64 / small.peak_bytes as f64;
        bench.row(
            &work,
            [&large, &small],
            (large.seconds / small.seconds, "times the time"),
            LINEAR,
        );
        bench.row(&work, [&large, &small], (memory, "times the memory"), Target::AtMost(11.0));
    }
    Ok(())
}
