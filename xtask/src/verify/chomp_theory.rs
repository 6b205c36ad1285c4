//! Checks: Chomp's known strategies and the logic of chapter 6, against the engine.

use super::{Verifier, ensure};
use posetgames_chomp::theory::logic::{Formula, StrategyFunction};
use posetgames_chomp::theory::{self, Opening, OpeningCensus};
use posetgames_chomp::{Position, Table};
use posetgames_game_core::{Budget, Game, Result};
use std::path::Path;
use std::process::Command;

pub fn run(verifier: &mut Verifier) {
    let full = verifier.options.full;
    verifier.check("chomp theory: rules against the engine", |random| rules(full, random));
    verifier.check("chomp theory: strategy functions", |_| strategy_functions(full));
    verifier.check("chomp theory: three-row estimates", |_| {
        estimates(if full { 20_000 } else { 2000 })
    });
    if full {
        verifier
            .check_with("chomp theory: thin formulas at every size", &["z3"], |z3, _| prove(&z3));
    }
}

fn rules(full: bool, random: &mut fastrand::Rng) -> Result<String> {
    let (side, samples) = if full { (300, 200_000) } else { (80, 10_000) };
    let board: Position = format!("{side},{side},2,1^{}", side * 3 / 2).parse()?;
    let table = Table::build(&board, &Budget::unlimited())?;
    let agree = |position: &Position| {
        let solution = table.solve(position)?;
        let holds = theory::known(position).is_some_and(|ruling| {
            ruling.is_complete() && ruling.winning_bites() == solution.winning_bites()
        });
        ensure(holds, || format!("the rule and the engine differ on {position}"))
    };
    let mut lost = 0;
    table.for_each_p_position(&board, |rows| {
        lost += 1;
        agree(&Position::from_rows(rows.iter().copied())?)
    })?;
    for _ in 0..samples {
        let a = random.u64(2..=side);
        let (b, c, tail) = (random.u64(2..=a), random.u64(1..=2), random.u64(..=side * 3 / 2));
        let position: Position = format!("{a},{b},{c},1^{tail}").parse()?;
        agree(&if random.bool() { position.transposed() } else { position })?;
    }
    Ok(format!("all {lost} P-positions inside {board}, and {samples} random positions"))
}

fn strategy_functions(full: bool) -> Result<String> {
    let (with_table, without) = if full { ("10x10", "5x5") } else { ("7x8", "4x5") };
    let (budget, mut bites) = (Budget::unlimited(), 0);
    for (board, remembers) in [(with_table, true), (without, false)] {
        let board = board.parse()?;
        for (bar, solution) in Table::build(&board, &budget)?.rectangles(&board)? {
            let formula = Formula::new(&bar)?;
            let mut s = match remembers {
                true => StrategyFunction::by_induction(&formula, &budget)?,
                false => StrategyFunction::in_polynomial_space(&formula, &budget)?,
            };
            bites += s.verify()?;
            let openings = [s.bite(&formula.start())?, s.steal()?.openings(&bar).pop()];
            let expected = solution.winning_bites().first().copied();
            ensure(openings == [expected; 2], || format!("S opens {bar} with {openings:?}"))?;
            let is_small = remembers || s.paths_held() <= formula.segments();
            ensure(is_small, || format!("S held {} paths on {bar}", s.paths_held()))?;
        }
    }
    Ok(format!("{bites} bites met, on bars to {with_table}, and to {without} without a table"))
}

fn estimates(columns: u64) -> Result<String> {
    let census = OpeningCensus::measure(columns, &Budget::unlimited())?;
    let [middle, top] = Opening::BOTH.map(|kind| census.count(kind));
    ensure(middle + top == columns, || format!("{columns} bars have {} openings", middle + top))?;
    for kind in Opening::BOTH {
        let share = census.count(kind) as f64 / columns as f64;
        let is_close = (share - kind.predicted_share()).abs() < 0.001;
        ensure(is_close, || format!("row {} has a share of {share}", kind.row()))?;
    }
    let errors = Opening::BOTH.map(|kind| census.worst_error(kind));
    Ok(format!("{middle} openings in row 2 and {top} in row 3, within {errors:?} of the estimates"))
}

fn prove(z3: &Path) -> Result<String> {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/chomp-theory/thin-positions.smt2");
    let claims = std::fs::read_to_string(&file)?.matches("(check-sat)").count();
    let output = Command::new(z3).arg("-T:180").arg(file).output()?;
    let answers = String::from_utf8_lossy(&output.stdout);
    ensure(!answers.contains("timeout"), || {
        "z3 ran out of time, as 4.8 does; `pip install z3-solver` gives a newer one".to_owned()
    })?;
    ensure(answers.lines().eq(vec!["unsat"; claims]), || format!("z3 answered {answers:?}"))?;
    Ok(format!("{claims} claims have no counterexample"))
}
