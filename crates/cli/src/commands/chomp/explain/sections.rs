//! The parts of an explanation that go beyond a rule.

use super::{Section, headed, listed};
use posetgames_chomp::theory::{Opening, OpeningCensus, Theft};
use posetgames_chomp::{Bite, Position, Table};
use posetgames_game_core::{Budget, Result};
use serde_json::json;

/// The widths over which the two kinds of three-row opening are counted.
const CENSUS_WIDTH: u64 = 2000;
/// The largest lost position whose bites are answered one by one.
const MOST_ANSWERS: u128 = 40;

/// Strategy stealing on a whole bar: acted out, or only argued if there is no `theft`.
pub fn stealing(bar: &Position, theft: Option<&Theft>) -> Result<Option<Section>> {
    let &[corner] = bar.corners() else { return Ok(None) };
    let first = || -> Result<String> {
        Ok(format!("1. Eat the corner {corner} alone, which leaves {}.", bar.after(corner)?))
    };
    let (result, replies, steps) = match theft {
        Some(Theft::Impossible) => {
            let why =
                "1x1 is the one exception: its corner is the poison, so nothing can be stolen.";
            ("impossible", Vec::new(), vec![why.to_owned()])
        }
        Some(Theft::CornerWins) => {
            let second = "2. The opponent has no winning reply, so the corner itself wins.";
            ("corner-wins", Vec::new(), vec![first()?, second.to_owned()])
        }
        Some(Theft::Stolen(replies)) => {
            let (reply, left) = (replies[0], bar.after(replies[0])?);
            let others = match &replies[1..] {
                [] => String::new(),
                others => format!(" The same goes for {}.", listed(others)),
            };
            let second = format!("2. The opponent wins by replying {reply}, which leaves {left}.");
            let third = format!(
                "3. Steal it: {reply} eats the corner too, so as an opening it leaves the same \
                 position, with the opponent to move.{others}"
            );
            ("stolen", replies.clone(), vec![first()?, second, third])
        }
        None => {
            let second = "2. If that loses, the opponent has a winning reply.";
            let third = "3. That reply eats the corner too, so it would win as an opening. Either way \
                         the first player wins, but the argument does not say how.";
            ("not-searched", Vec::new(), vec![first()?, second.to_owned(), third.to_owned()])
        }
    };
    let json = json!({ "corner": corner, "result": result, "replies": replies });
    Ok(Some(Section { json, text: headed("Strategy stealing", &steps) }))
}

/// The Friedman-Landsberg estimate for a bar of three rows or three columns.
pub fn three_rows(
    bar: &Position,
    exact: Option<&[Bite]>,
    budget: &Budget,
) -> Result<Option<Section>> {
    let (width, line, turned) = match (bar.corners().len(), bar.rows(), bar.columns()) {
        (1, 3, width @ 3..) => (width, "row", false),
        (1, width @ 3.., 3) => (width, "column", true),
        _ => return Ok(None),
    };
    let census = OpeningCensus::measure(CENSUS_WIDTH, budget)?;
    let (mut kinds, mut lines) = (Vec::new(), Vec::new());
    for kind in Opening::BOTH {
        let upright = kind.estimate(width);
        let estimate = if turned { upright.transposed() } else { upright };
        let (count, share, error) =
            (census.count(kind), kind.predicted_share(), census.worst_error(kind));
        lines.push(format!(
            "In {line} {} it is near {estimate}. That kind is predicted for {:.1}% of lengths, and \
             wins {count} of the first {CENSUS_WIDTH}, where the estimate is off by at most {error}.",
            kind.row(),
            100.0 * share,
        ));
        kinds.push(json!({
            "estimate": estimate,
            "predicted_share": share,
            "measured_count": count,
            "worst_error": error,
        }));
    }
    lines.insert(0, "The winning bite is of one of two kinds.".to_owned());
    lines.extend(exact.map(|bites| format!("The exact bite is {}.", listed(bites))));
    let heading =
        format!("Three {line}s: Friedman and Landsberg's estimate, which is not a strategy");
    let json = json!({ "kinds": kinds, "measured_up_to": CENSUS_WIDTH, "exact": exact });
    Ok(Some(Section { json, text: headed(&heading, &lines) }))
}

/// A reply to every bite in the lost position: the one that `winning` leaves, or else this one.
pub fn answers(
    position: &Position,
    winning: Option<&Bite>,
    budget: &Budget,
) -> Result<Option<Section>> {
    let lost = winning.map_or_else(|| Ok(position.clone()), |&bite| position.after(bite))?;
    if !(2..=MOST_ANSWERS).contains(&lost.squares()) {
        return Ok(None);
    }
    let table = Table::build(&lost, budget)?;
    let mut pairs = Vec::new();
    for bite in lost.bites() {
        let solution = table.solve(&lost.after(bite)?)?;
        pairs.extend(solution.winning_bites().first().map(|&reply| (bite, reply)));
    }
    let heading = match winning {
        Some(bite) => format!("After {bite}, every bite has a winning reply"),
        None => "Every bite has a winning reply".to_owned(),
    };
    let shown: Vec<_> = pairs.iter().map(|(bite, reply)| format!("{bite}→{reply}")).collect();
    let listed: Vec<_> =
        pairs.iter().map(|pair| json!({ "bite": pair.0, "reply": pair.1 })).collect();
    Ok(Some(Section { json: json!(listed), text: headed(&heading, &[shown.join(" ")]) }))
}
