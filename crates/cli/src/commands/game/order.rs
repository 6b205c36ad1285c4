//! `posetgames game order`.

use super::input::{Source, UniverseOption};
use crate::context::Context;
use crate::graph_input::GraphOutput;
use crate::{files, terminal};
use posetgames_game_core::{Error, Result};
use posetgames_game_order::{Births, Comparer, Convention, Form, Number, Order, Player, Values};
use posetgames_graph_formats::{Drawing, Graph, Orientation};
use serde_json::json;
use std::path::{Path, PathBuf};

/// The text answer lists an order of at most this many values.
const MOST_LISTED: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames game order --day 3\n  \
                        posetgames game order --day 2 --universe dicot-misere -o dicots.svg")]
#[command(mut_arg("output", |arg| arg.help("Write the Hasse diagram to this file, or - for standard output")))]
pub struct Args {
    /// Order the values born by day N
    #[arg(long, value_name = "N", required_unless_present = "among")]
    day: Option<u32>,
    /// Order the games in FILE, one on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["day", "scores", "left_dead_ends"])]
    among: Option<PathBuf>,
    #[command(flatten)]
    rules: UniverseOption,
    /// In scoring play, the final scores that may occur, such as -1,0,1 [default: 0]
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    scores: Vec<String>,
    /// Keep to the games in which Left never has a move
    #[arg(long)]
    left_dead_ends: bool,
    #[command(flatten)]
    diagram: Option<GraphOutput>,
}

/// Some games, what each is called, and a phrase for them all.
struct Listing {
    games: Vec<Form>,
    names: Vec<String>,
    which: String,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let draws_aloud = |diagram: &GraphOutput| diagram.path().is_none_or(|p| p == Path::new("-"));
    let only_draws = args.diagram.as_ref().is_some_and(draws_aloud);
    if only_draws && context.json {
        return Err(Error::input(
            "--json and the diagram cannot share standard output; use -o FILE",
        ));
    }
    let mut comparer = Comparer::new(args.rules.universe, &context.budget)?;
    let Listing { games, names, which } = match &args.among {
        Some(path) => from_file(path, &mut comparer, context)?,
        None => born(args, &mut comparer, context)?,
    };
    let order = Order::new(&mut comparer, &games)?;
    // Each value goes by the name of its first game.
    let mut values: Vec<&str> = Vec::new();
    for (name, &class) in names.iter().zip(order.classes()) {
        values.extend((class == values.len()).then_some(&name[..]));
    }
    let noun = if values.len() == 1 { "value" } else { "values" };
    let heading = format!("{} {noun} {which}, in {}", values.len(), comparer.universe().title());
    if let Some(diagram) = &args.diagram {
        let mut graph = Graph::new(Orientation::Directed);
        values.iter().for_each(|name| _ = graph.add_vertex(name));
        order.covers().iter().for_each(|&(lower, upper)| graph.add_edge(lower, upper));
        let drawing = Drawing::new(&graph).title(&heading).upward().without_arrowheads();
        diagram.write_drawing(context, &drawing)?;
    }
    if only_draws {
        return Ok(());
    }
    let mut json = json!({
        "count": values.len(),
        "universe": comparer.universe().name(),
        "ordered_pairs": order.ordered_pairs(),
    });
    if context.json {
        json["values"] = json!(values);
        json["covers"] = json!(order.covers());
        if args.among.is_some() {
            json["classes"] = json!(order.classes());
        }
    }
    context.answer(&json, || in_words(&heading, &order, &values, &names))
}

fn in_words(heading: &str, order: &Order, values: &[&str], names: &[String]) -> String {
    let mut lines = vec![
        format!("{}.", terminal::plain(heading)),
        format!("Pairs with G >= H: {} of {}", order.ordered_pairs(), names.len().pow(2)),
        format!("Covering pairs: {}", order.covers().len()),
    ];
    if values.len() > MOST_LISTED {
        lines.push("--json lists them, and -o FILE draws them.".to_owned());
        return lines.join("\n");
    }
    lines.push("Each value, and those it covers:".to_owned());
    for class in 0..values.len() {
        let equal = names.iter().zip(order.classes()).filter(|&(_, &other)| other == class);
        let mut line = equal.map(|(name, _)| &name[..]).collect::<Vec<_>>().join(" = ");
        let covered = order.covers().iter().filter(|&&(_, upper)| upper == class);
        let covered: Vec<_> = covered.map(|&(lower, _)| values[lower]).collect();
        if !covered.is_empty() {
            line += &format!(" > {}", covered.join(", "));
        }
        lines.push(format!("  {}", terminal::plain(&line)));
    }
    lines.join("\n")
}

fn from_file(path: &Path, comparer: &mut Comparer, context: &Context) -> Result<Listing> {
    let sources = Source::lines(context, path)?;
    if sources.is_empty() {
        return Err(Error::input("there are no games in it").in_file(files::name(path)));
    }
    let games = sources.iter().map(|source| source.read(|text| comparer.read(text)));
    Ok(Listing {
        games: games.collect::<Result<_>>()?,
        names: sources.iter().map(Source::tidy).collect(),
        which: format!("among the games of {}", files::name(path)),
    })
}

fn born(args: &Args, comparer: &mut Comparer, context: &Context) -> Result<Listing> {
    let day = args.day.unwrap_or(0);
    let (mut births, mut which) = (Births::by_day(day), format!("born by day {day}"));
    if args.left_dead_ends {
        (births, which) = (births.left_dead_ends(), format!("of Left dead ends {which}"));
    }
    let scores =
        args.scores.iter().map(|text| score(comparer, text).map_err(|e| e.in_file("--scores")));
    let mut scores: Vec<_> = scores.collect::<Result<_>>()?;
    if scores.is_empty() {
        scores.push(Number::ZERO);
    }
    if comparer.universe().convention() == Convention::Scoring {
        let list: Vec<_> = scores.iter().map(Number::to_string).collect();
        which += &format!(" with scores from {{{}}}", list.join(", "));
    }
    let games = births.with_scores(scores).list(comparer)?;
    let names: Result<_> = if comparer.universe().convention() == Convention::Normal {
        let mut values = Values::new(&context.budget)?;
        let found = values.of_forms(comparer.forms(), &games)?;
        found.into_iter().map(|value| values.write(value)).collect()
    } else {
        games.iter().map(|&game| comparer.write(game)).collect()
    };
    Ok(Listing { games, names: names?, which })
}

fn score(comparer: &mut Comparer, text: &str) -> Result<Number> {
    let form = comparer.forms_mut().read(text, Convention::Scoring)?;
    match Player::BOTH.map(|player| comparer.forms().atom(form, player)) {
        [Some(left), Some(right)] if left == right => Ok(left),
        _ => Err(Error::input(format!("{text} is not a number"))),
    }
}
