//! `chomp explain`.

mod rules;
mod sections;

use super::board::{self, BoardArgs};
use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use posetgames_chomp::theory::{self, Ruling, Theft};
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Outcome, Result};
use serde_json::{Value, json};

/// The length of a line of prose.
const WIDTH: usize = 88;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp explain 3x5\n  \
                        posetgames chomp explain 1000000x1000000")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Search for the bites that no rule names, however long it takes
    #[arg(long)]
    search: bool,
}

/// One part of the explanation, in both forms.
struct Section {
    json: Value,
    text: String,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (position, budget) = (args.board.position()?, &context.budget);
    let stored = args.board.stored(context)?;
    let ruling = theory::known(&position);
    let is_complete = ruling.as_ref().is_some_and(Ruling::is_complete);
    let searches = !is_complete
        && (args.search
            || stored.is_some()
            || ruling.is_none()
            || theory::search_is_quick(&position));
    let solver = |position: &Position| -> Result<Vec<Bite>> {
        let solution = match &stored {
            _ if !searches => {
                let ruling = theory::known(position);
                return Ok(ruling.map_or_else(Vec::new, |ruling| ruling.winning_bites().to_vec()));
            }
            Some(table) => table.solve(position)?,
            None => posetgames_chomp::solve(position, budget)?,
        };
        Ok(solution.winning_bites().to_vec())
    };

    // On a whole bar, the one search after the corner gives the openings too.
    let (is_bar, knows_all) = (position.corners().len() == 1, is_complete || searches);
    let theft = (is_bar && knows_all).then(|| Theft::new(&position, solver)).transpose()?;
    let bites = match &theft {
        Some(theft) => theft.openings(&position),
        None => solver(&position)?,
    };
    let outcome = Outcome::from_win(!knows_all || !bites.is_empty());

    let mut json = json!({
        "board": position.to_string(),
        "outcome": outcome,
        "move": bites.first(),
        "winning_moves": knows_all.then_some(&bites),
    });
    let mut paragraphs = vec![format!(
        "Chomp on {position}. A bite is (row,column); whoever eats the poison at (1,1) loses.\n{}\n{}",
        outcome_in_words(outcome),
        bites_in_words(&bites, knows_all),
    )];
    let key = if bites.is_empty() { "" } else { ", * winning bite" };
    let picture = board::draw(&position, &bites);
    paragraphs.extend(picture.map(|picture| format!("{picture}     X poison{key}")));
    let exact = knows_all.then_some(&bites[..]);
    for (name, section) in [
        ("rule", rules::section(&position, ruling.as_ref())),
        ("stealing", sections::stealing(&position, theft.as_ref())?),
        ("three_rows", sections::three_rows(&position, exact, budget)?),
        ("answers", sections::answers(&position, bites.first(), budget)?),
    ] {
        json[name] = Value::Null;
        if let Some(section) = section {
            json[name] = section.json;
            paragraphs.extend(Some(section.text).filter(|text| !text.is_empty()));
        }
    }
    context.answer(&json, || paragraphs.join("\n\n"))
}

fn bites_in_words(bites: &[Bite], knows_all: bool) -> String {
    match bites {
        _ if knows_all => winning_moves_in_words(bites.iter().map(Bite::to_string)),
        [] => {
            "No rule names the winning bite, and a search would be long; --search tries it.".into()
        }
        _ => {
            format!("Winning: {}. Other bites may win too; --search looks for them.", listed(bites))
        }
    }
}

pub fn listed(bites: &[Bite]) -> String {
    bites.iter().map(Bite::to_string).collect::<Vec<_>>().join(", ")
}

/// A heading, and under it each paragraph indented and broken into lines.
fn headed(heading: &str, paragraphs: &[impl AsRef<str>]) -> String {
    let mut text = heading.to_owned();
    for paragraph in paragraphs {
        let mut used = WIDTH;
        for word in paragraph.as_ref().split(' ') {
            let length = word.chars().count() + 1;
            if used + length > WIDTH {
                text += "\n ";
                used = 1;
            }
            text.push(' ');
            text += word;
            used += length;
        }
    }
    text
}
