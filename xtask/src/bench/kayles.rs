//! Node Kayles against `kayles_memo`. Both read a plain edge list, and find the Grundy value and
//! every winning move.

use super::Bench;
use crate::verify::ensure;
use posetgames_game_core::Result;
use posetgames_geography::NodeKayles;
use std::collections::BTreeSet;

pub fn run(bench: &Bench) -> Result<()> {
    for (name, game) in [
        ("3x18 grid", NodeKayles::grid(3, 18)?),
        ("P(21,2)", NodeKayles::petersen(21, 2)?),
        ("10x10 queens", NodeKayles::queens(10)?),
    ] {
        let edges: String = game.edges().map(|(u, v)| format!("{} {}\n", u.0, v.0)).collect();
        std::fs::write(bench.folder.join("kayles.edges"), edges)?;
        let ours = bench.ours("kayles solve kayles.edges --grundy --json --threads 2")?;
        let baseline = bench.baseline("kayles_memo", "", Some("kayles.edges"))?;

        let answer = ours.json()?;
        let moves = answer["winning_moves"].as_array().into_iter().flatten();
        let moves: BTreeSet<_> = moves.filter_map(|name| name.as_str()).collect();
        let words = baseline.output.split_whitespace().skip_while(|&word| word != "moves");
        let expected = words.skip(1).take_while(|&word| word != "stored").collect();
        let same = answer["grundy"].as_u64() == baseline.word_after("grundy").parse().ok();
        ensure(same && moves == expected, || {
            format!("{name}: {answer} against {}", baseline.output)
        })?;
        bench.speed_row(&format!("Node Kayles, {name}, two threads"), &ours, &baseline, 5.0);
    }
    Ok(())
}
