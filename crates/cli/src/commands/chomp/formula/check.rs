//! `chomp formula --check`.

use super::record::{self, Record};
use crate::context::Context;
use crate::files;
use posetgames_chomp::Position;
use posetgames_chomp::theory::logic::{Clause, Failure, Formula, Verdict};
use posetgames_game_core::{Error, Game, Result};
use serde_json::json;
use std::path::Path;

pub fn run(position: &Position, formula: &Formula, file: &Path, context: &Context) -> Result<()> {
    let (budget, name) = (&context.budget, files::name(file));
    let in_file = |error: Error| error.in_file(&name);
    let text = files::read_text(context, file)?;
    // A segment of two bits, with its line number, takes the most for its length.
    let _memory = budget.reserve(32 * text.len() as u64, "the record")?;
    let bits = (position.rows() + position.columns()) as usize;
    let (record, lines) = record::read(&text, bits, context).map_err(in_file)?;
    // The first bite makes the second segment.
    let (verdict, first_segment) = match &record {
        Record::Segments(segments) => (formula.check(segments, budget)?, 1),
        Record::Bites(bites) => (formula.check_bites(bites, budget)?, 2),
    };
    match verdict {
        Verdict::Holds { first_empty } => {
            let (winner, parity) =
                if first_empty % 2 == 1 { ("first", "odd") } else { ("second", "even") };
            context.answer(&json!({ "holds": true, "first_empty": first_empty, "winner": winner }), || {
                format!(
                    "Φ holds: this is a whole game of Chomp on {position}.\n\
                     The first empty segment is {first_empty}, which is {parity}: the {winner} player won."
                )
            })
        }
        Verdict::Fails(failure @ Failure { segment, clause, bite, bit, .. }) => {
            let line = segment.checked_sub(first_segment).and_then(|index| lines.get(index));
            if context.json {
                let json = json!({
                    "holds": false, "segment": segment, "clause": clause,
                    "bite": bite, "bit": bit, "line": line,
                });
                context.answer(&json, String::new)?;
            }
            let error = in_file(Error::check_failed(format!(
                "segment {segment} fails {clause}: {}\n  {}",
                clause.text(),
                why(failure, &record, formula, bits),
            )));
            Err(line.into_iter().fold(error, |error, &line| error.at_line(line)))
        }
    }
}

fn why(failure: Failure, record: &Record, formula: &Formula, bits: usize) -> String {
    match (failure.clause, failure.bite, failure.bit) {
        (_, Some(bite), Some(bit)) => {
            format!("no bite leads there: only {bite} could, and then bit {bit} would differ")
        }
        (_, Some(bite), None) => match record {
            Record::Bites(_) => format!("there is no square at {bite}"),
            Record::Segments(_) => {
                format!("no bite leads there: only {bite} could, and it is gone")
            }
        },
        (Clause::Init, ..) => format!("the game must start at {}", formula.start()),
        (Clause::Move, ..) => "it repeats the segment before, and a player may not pass".to_owned(),
        (Clause::Final, ..) => "the record stops before the game is over".to_owned(),
        _ => format!("here that is {} segments of {bits} bits", formula.segments()),
    }
}
