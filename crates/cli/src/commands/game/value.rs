//! `posetgames game value`.

use super::evidence::{outcomes_in_json, outcomes_in_words};
use super::input::{Source, UniverseOption};
use crate::context::Context;
use posetgames_game_core::Result;
use posetgames_game_order::{Comparer, Form, Values};
use serde_json::json;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames game value '{3|1} + 1/2'\n  \
                        posetgames game value '{0|*} + {*|0}' --universe dicot-misere")]
pub struct Args {
    /// A game in CGSuite's notation, or @FILE, or - for standard input
    #[arg(allow_hyphen_values = true, value_name = "EXPR")]
    expression: String,
    #[command(flatten)]
    rules: UniverseOption,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let source = Source::load(context, &args.expression, "the game")?;
    let universe = args.rules.universe;
    context.budget.begin("simplifying positions", 0);
    let (canonical, birthday, outcomes) = if universe.name() == "normal" {
        let mut values = Values::new(&context.budget)?;
        let value = source.read(|text| values.read(text))?;
        (values.write(value)?, values.birthday(value), values.outcomes(value)?)
    } else {
        let mut comparer = Comparer::new(universe, &context.budget)?;
        let form = source.read(|text| comparer.read(text))?;
        let form = comparer.canonical(form)?;
        let rank = comparer.forms().rank(form).into();
        (comparer.write(form)?, rank, comparer.outcomes(form, Form::ZERO)?)
    };
    let json = json!({
        "canonical": canonical,
        "universe": universe.name(),
        "birthday": birthday,
        "outcome": outcomes_in_json(outcomes, universe.convention()),
    });
    context.answer(&json, || {
        format!(
            "{canonical}\nThis is the canonical form in {}. It is born on day {birthday}, and {}.",
            universe.title(),
            outcomes_in_words(outcomes, universe.convention())
        )
    })
}
