//! `chomp formula`.

mod check;
mod record;

use super::board;
use crate::context::{Context, outcome_in_words};
use posetgames_chomp::theory::Theft;
use posetgames_chomp::theory::logic::{Clause, Formula, Path, Step, StrategyFunction};
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Error, Game, Outcome, Result};
use serde_json::{Map, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp formula 4,3,3,1 --bite 3,3\n  \
                        posetgames chomp formula 2x3 --check game.txt\n  \
                        posetgames chomp formula 4x5 --strategy")]
pub struct Args {
    /// 8x10 (rows by columns), 5,5,3 (row lengths from the poisoned row) or path:01001101
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Evaluate the nine move formulas for this bite
    #[arg(long, value_name = "ROW,COLUMN", group = "task")]
    bite: Option<String>,
    /// Check a game: a list of paths, a list of bites, or the output of `chomp play --json`
    #[arg(long, value_name = "FILE", group = "task")]
    check: Option<PathBuf>,
    /// Compute the strategy function, and follow it against every reply
    #[arg(long, group = "task")]
    strategy: bool,
    /// The same as --strategy, but compute the function without a table
    #[arg(long, conflicts_with_all = ["bite", "check"])]
    polynomial_space: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let position: Position = args.board.parse()?;
    let formula = Formula::new(&position)?;
    if let Some(bite) = &args.bite {
        evaluate(&position, &formula.start(), bite.parse()?, context)
    } else if let Some(file) = &args.check {
        check::run(&position, &formula, file, context)
    } else if args.strategy || args.polynomial_space {
        strategy(&position, &formula, args.polynomial_space, context)
    } else {
        print(&position, &formula, context)
    }
}

fn print(position: &Position, formula: &Formula, context: &Context) -> Result<()> {
    let (n, m, segments) = (position.rows(), position.columns(), formula.segments());
    let (start, empty) = (formula.start(), formula.empty());
    let clauses = Clause::OF_A_BITE.into_iter().chain(Clause::OF_A_GAME);
    let name = |clause| json!(clause).as_str().unwrap_or_default().to_owned();
    let clauses: Map<_, _> = clauses.map(|clause| (name(clause), json!(clause.text()))).collect();
    let json = json!({
        "board": position.to_string(),
        "rows": n,
        "columns": m,
        "start": start.to_string(),
        "empty": empty.to_string(),
        "segments": segments,
        "clauses": clauses,
    });
    let table = |clauses: &[Clause]| {
        let lines = clauses.iter().map(|clause| format!("  {clause:8} {}", clause.text()));
        lines.collect::<Vec<_>>().join("\n")
    };
    context.answer(&json, || {
        format!(
            "Chomp on {position} as formulas: n = {n} rows, m = {m} columns. Whoever eats the poison loses.\n\
             \n\
             A position is a path: each 1 is a row, from the top, as long as the zeros before it.\n\
             \x20 start = {start}\n\
             \x20 empty = {empty}\n\
             F0(a,b,X) is the least c such that X[a..c] holds b zeros, and F1 is the same for ones.\n\
             Both are 0 if b = 0, and n+m if there are too few.\n\
             \n\
             yields(X,Y) is ∃j ≤ {n} ∃k ≤ {m} ∃p ∃q (ψ1 ∧ ψ2 ∧ ψ3 ∧ ψ9), where row j is counted from the top:\n\
             {}\n\
             \n\
             Φ(G) says that G, in {segments} segments of {} bits, is a whole game. It is the conjunction of\n\
             {}\n\
             The first player wins just if the first empty segment has an odd index.",
            table(&Clause::OF_A_BITE),
            n + m,
            table(&Clause::OF_A_GAME),
        )
    })
}

fn evaluate(position: &Position, x: &Path, bite: Bite, context: &Context) -> Result<()> {
    let ((row, column), n, m) = (bite.into(), position.rows(), position.columns());
    if !(1..=n).contains(&row) || !(1..=m).contains(&column) {
        return Err(Error::input(format!("{bite} lies outside the {n}x{m} bar")));
    }
    let (j, k) = ((n + 1 - row) as usize, column as usize);
    let (step, zero, one) = (Step::new(x, bite), x.f0(1, k), x.f1(1, j));
    let mut json =
        json!({ "x": x.to_string(), "bite": bite, "j": j, "k": k, "playable": step.is_some() });
    let mut lines = vec![
        format!(
            "The bite {bite} on {position} is (j,k) = ({j},{k}), with row j counted from the top."
        ),
        format!("  X  = {x}"),
        format!("  ψ1   F0(1,{k},X) = {zero} < F1(1,{j},X) = {one} is {}", step.is_some()),
    ];
    let Some(step @ Step { p, q, t, .. }) = step else {
        lines.push("That square is gone, so it cannot be played.".to_owned());
        return context.answer(&json, || lines.join("\n"));
    };
    let (y, before) = (step.result(), x.to_string());
    for (name, value) in [("p", p), ("q", q), ("t", t)] {
        json[name] = json!(value);
    }
    json["y"] = json!(y.to_string());
    lines.extend([
        format!("  ψ2   p = F0(1,{},X) + 1 = {p}", k - 1),
        format!("  ψ3   q = F1(1,{j},X) = {q}, and t = {t}"),
        format!("  ψ4   before p, Y keeps \"{}\"", &before[..p - 1]),
        format!("  ψ5   after q, Y keeps \"{}\"", &before[q..]),
        format!("  ψ6   from p, Y has \"{}\"", "1".repeat(t)),
        format!("  ψ7   then up to q, Y has \"{}\"", "0".repeat(q + 1 - p - t)),
        format!("  ψ8   so X[p..q] = {} becomes {}", &before[p - 1..q], &y.to_string()[p - 1..q]),
        format!("  ψ9   Y = {y}"),
    ]);
    lines.push(y.position().map_or("Y is the empty board.".to_owned(), |left| {
        format!("Y is {left}.\n{}", board::draw(&left, &[]).unwrap_or_default())
    }));
    context.answer(&json, || lines.join("\n"))
}

fn strategy(
    position: &Position,
    formula: &Formula,
    tableless: bool,
    context: &Context,
) -> Result<()> {
    let (mut s, method) = if tableless {
        let s = StrategyFunction::in_polynomial_space(formula, &context.budget)?;
        (s, "depth-first search without a table (Theorem 22)")
    } else {
        let s = StrategyFunction::by_induction(formula, &context.budget)?;
        (s, "backward induction (Theorem 20)")
    };
    let (bites, x) = (s.verify()?, formula.start());
    let opening = s.bite(&x)?;
    let stolen = (position.corners().len() == 1).then(|| s.steal()).transpose()?;
    let image = opening.map(|bite| formula.play(&x, &bite).to_string());
    let (outcome, held) = (Outcome::from_win(opening.is_some()), s.paths_held());
    let mut lines = vec![
        format!("Chomp on {position}: the strategy function S, by {method}."),
        outcome_in_words(outcome).to_owned(),
    ];
    if let (Some(bite), Some(y)) = (opening, &image) {
        lines.push(format!("S({x}) = {y}, which is the bite {bite}."));
    }
    lines.extend(stolen.as_ref().map(|theft| match theft {
        Theft::Impossible => "Theorem 21 does not hold for 1x1.".to_owned(),
        Theft::CornerWins => {
            "Theorem 21: S has no reply to the corner, so the corner wins.".to_owned()
        }
        Theft::Stolen(replies) => {
            format!(
                "Theorem 21: S replies to the corner with {}, which wins as an opening.",
                replies[0]
            )
        }
    }));
    lines
        .push(format!("S was followed against every reply, and never lost. Bites tried: {bites}."));
    lines.push(format!("The most paths that S held at once: {held}."));
    let json = json!({
        "board": position.to_string(),
        "outcome": outcome,
        "move": opening,
        "s_of_start": image,
        "stolen_move": stolen.and_then(|theft| theft.openings(position).pop()),
        "bites_tried": bites,
        "paths_held": held,
    });
    context.answer(&json, || lines.join("\n"))
}
