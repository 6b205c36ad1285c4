//! `poset info`: the measures of an order.

use super::input::PosetInput;
use crate::commands::nim::number;
use crate::context::Context;
use crate::limits;
use crate::terminal::plain;
use posetgames_game_core::{ErrorKind, Result};
use posetgames_poset_core::{Element, Poset};
use serde_json::{Value, json};
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset make subsets 5 | posetgames poset info -")]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
    /// Also list a linear extension, with each element's down-set as a bit string along it
    #[arg(long)]
    embedding: bool,
    /// Leave the width or the number of down-sets unknown if it takes longer than this
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = limits::parse_time)]
    patience: Duration,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let poset = args.input.read(context)?;
    let patient = || context.budget.clone().with_timeout(args.patience);
    let or_unknown = |what: &str, measure: Result<Value>| match measure {
        Err(error) if error.kind() == ErrorKind::Exhausted => {
            context.budget.check_time()?;
            context.note(&format!("{what} is unknown: {error} (see --patience and --memory)"));
            Ok(Value::Null)
        }
        measure => measure,
    };
    let width = or_unknown("the width", poset.width(&patient()).map(Value::from))?;
    let count = poset.count_down_sets(&patient()).map(|count| number(&count));
    let rows = [
        ("elements", "Elements", json!(poset.len())),
        ("covers", "Covers", json!(poset.covers().count())),
        ("minimal_elements", "Minimal elements", json!(poset.minimal_elements().count())),
        ("maximal_elements", "Maximal elements", json!(poset.maximal_elements().count())),
        ("height", "Height (longest chain)", json!(poset.height())),
        ("width", "Width (largest antichain)", width),
        ("down_sets", "Down-sets (positions)", or_unknown("the number of down-sets", count)?),
    ];
    let mut json: Value = rows.iter().map(|(field, _, value)| (*field, value.clone())).collect();
    let shown =
        |value: &Value| if value.is_null() { "unknown".to_owned() } else { value.to_string() };
    let mut lines: Vec<_> =
        rows.iter().map(|(_, label, value)| format!("{label:26} {}", shown(value))).collect();
    if args.embedding {
        let _memory = context.budget.reserve(6 * (poset.len() as u64).pow(2), "the embedding")?;
        let bits = |poset: &Poset, x: Element| poset.bit_string(&poset.down_set([x]));
        let rows: Vec<_> =
            poset.linear_extension().iter().map(|&x| (poset.name(x), bits(&poset, x))).collect();
        json["embedding"] =
            rows.iter().map(|(name, bits)| json!({ "element": name, "down_set": bits })).collect();
        lines.push("Down-sets along a linear extension:".to_owned());
        lines.extend(rows.iter().map(|(name, bits)| format!("  {bits}  {}", plain(name))));
    }
    context.answer(&json, || lines.join("\n"))
}
