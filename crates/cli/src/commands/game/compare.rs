//! `posetgames game compare`.

use super::evidence::{DIRECTIONS, Finding, Names, outcomes_in_json, outcomes_in_words};
use super::input::{Pair, Source, read_forms};
use crate::context::Context;
use crate::files;
use posetgames_game_core::{Budget, Error, Result};
use posetgames_game_order::{
    Arrow, Births, Certificate, Comparer, Convention, Exchange, Form, Forms, Outcomes, Player,
    Position, ProvisionalGame, Relation, Value, Values,
};
use serde_json::json;
use std::path::{Path, PathBuf};

/// How many of Right's first moves are answered without `--strategy`.
const OPENING_MOVES: usize = 8;
/// Unless an option needs them, normal play spells out only trees with at most this many moves.
const SMALL_TREES: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames game compare '^^' '*'\n  \
                        posetgames game compare '{0,*|0}' '*' --universe dicot-misere --strategy")]
pub struct Args {
    #[command(flatten)]
    pair: Pair,
    /// List the whole of Left's strategy, not just its first answers
    #[arg(long)]
    strategy: bool,
    /// Show the Left Provisional Game of G and H in CGSuite's notation, and its normal-play value
    #[arg(long, visible_alias = "lpg")]
    provisional: bool,
    /// Write the evidence to FILE, for `posetgames check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

struct Comparison {
    relation: Relation,
    outcomes: [Outcomes; 2],
    /// On G >= H, and on H >= G.
    findings: [Finding; 2],
    provisional: Option<Finding>,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.certificate.as_deref() == Some(Path::new("-")) {
        return Err(Error::input(
            "the answer goes to standard output, so name a file for the certificate",
        ));
    }
    let sources = args.pair.load(context)?;
    let universe = args.pair.rules.universe;
    let needs_trees = args.strategy || args.provisional || args.certificate.is_some();
    context.budget.begin("comparing positions", 0);
    let found = if universe.name() == "normal" && !needs_trees && !are_small(&sources) {
        on_values(args, &sources, context)?
    } else {
        on_trees(args, &sources, context)?
    };

    let convention = universe.convention();
    let [g_outcome, h_outcome] = found.outcomes.map(|game| outcomes_in_json(game, convention));
    let [forwards, backwards] = found.findings;
    let mut json = json!({
        "relation": found.relation.to_string(),
        "universe": universe.name(),
        "outcomes": { "G": g_outcome, "H": h_outcome },
        "g_at_least_h": forwards.json,
        "h_at_least_g": backwards.json,
    });
    let mut paragraphs = vec![forwards.text, backwards.text];
    if let Some(provisional) = found.provisional {
        json["provisional_game"] = provisional.json;
        paragraphs.push(provisional.text);
    }
    context.answer(&json, || {
        let meaning = match found.relation {
            Relation::Greater => "G is better for Left",
            Relation::Less => "H is better for Left",
            Relation::Equal => "either can replace the other in any sum",
            Relation::Confused => "they are confused, and each is better in some sums",
        };
        let [g, h] = [0, 1].map(|game| {
            let outcomes = outcomes_in_words(found.outcomes[game], convention);
            format!("{}: {outcomes}", sources[game].echo())
        });
        let (relation, title) = (found.relation, universe.title());
        let rest = paragraphs.join("\n\n");
        format!("G {relation} H in {title}: {meaning}.\n  G is {g}\n  H is {h}\n\n{rest}")
    })
}

/// Tries to spell out both trees in a little memory. An error shows up again in the real reading.
fn are_small(sources: &[Source; 2]) -> bool {
    let size = || -> Result<usize> {
        let mut forms = Forms::new(&Budget::unlimited().with_memory(2 << 20))?;
        let [g, h] = sources.each_ref().map(|source| forms.read(&source.text, Convention::Normal));
        Ok(forms.size(&[g?, h?]))
    };
    size().is_ok_and(|moves| moves <= SMALL_TREES)
}

fn on_trees(args: &Args, sources: &[Source; 2], context: &Context) -> Result<Comparison> {
    let budget = &context.budget;
    let mut comparer = Comparer::new(args.pair.rules.universe, budget)?;
    let [g, h] = read_forms(&mut comparer, sources)?;
    let mut settle = |names: Names, [g, h]: [Form; 2]| {
        if let Some(found) = comparer.distinguish(g, h)? {
            let (x, convention) = (comparer.write(found.game)?, comparer.universe().convention());
            return Ok(Finding::fails(names, &x, found.outcomes, convention));
        }
        let exchanges = if args.strategy {
            Arrow::find(&mut comparer, g, h)?.iter().flat_map(Arrow::exchanges).collect()
        } else {
            comparer.answers([g, h], OPENING_MOVES)?
        };
        let forms = comparer.forms();
        let first_moves =
            forms.options(g, Player::Right).len() + forms.options(h, Player::Left).len();
        let ends_play = |exchange: &Exchange| {
            let [g, h] = exchange.position.after(exchange.attack).after(exchange.answer).games();
            forms.options(g, Player::Right).is_empty() && forms.options(h, Player::Left).is_empty()
        };
        let whole =
            args.strategy || (exchanges.len() == first_moves && exchanges.iter().all(ends_play));
        Finding::holds(names, &comparer, &exchanges, whole, context.json)
    };
    let findings = [settle(DIRECTIONS[0], [g, h])?, settle(DIRECTIONS[1], [h, g])?];
    let provisional =
        args.provisional.then(|| provisional(&mut comparer, g, h, budget)).transpose()?;
    if let Some(path) = &args.certificate {
        files::store(path, &Certificate::new(&mut comparer, g, h)?)?;
    }
    let outcomes = [comparer.outcomes(g, Form::ZERO)?, comparer.outcomes(h, Form::ZERO)?];
    Ok(Comparison { relation: comparer.compare(g, h)?, outcomes, findings, provisional })
}

/// Normal play on canonical forms. G + X is G - Y for Y = -X, so no sum is needed, and where no
/// small game distinguishes, Y = H does.
fn on_values(args: &Args, sources: &[Source; 2], context: &Context) -> Result<Comparison> {
    let mut values = Values::new(&context.budget)?;
    let mut comparer = Comparer::new(args.pair.rules.universe, &context.budget)?;
    let small = Births::by_day(2).list(&mut comparer)?;
    let small = values.of_forms(comparer.forms(), &small)?;
    let (g, h) = (sources[0].read(|t| values.read(t))?, sources[1].read(|t| values.read(t))?);
    let mut settle = |names: Names, [g, h]: [Value; 2]| -> Result<Finding> {
        for &y in small.iter().chain([&h]) {
            let differences = [values.compare(g, y)?, values.compare(h, y)?];
            let outcomes = differences.map(Relation::outcomes_of_difference);
            if !outcomes[0].at_least(outcomes[1]) {
                let x = values.negative(y)?;
                return Ok(Finding::fails(names, &values.write(x)?, outcomes, Convention::Normal));
            }
        }
        Ok(Finding::holds_unlisted(names))
    };
    let findings = [settle(DIRECTIONS[0], [g, h])?, settle(DIRECTIONS[1], [h, g])?];
    let outcomes = [values.outcomes(g)?, values.outcomes(h)?];
    Ok(Comparison { relation: values.compare(g, h)?, outcomes, findings, provisional: None })
}

fn provisional(comparer: &mut Comparer, g: Form, h: Form, budget: &Budget) -> Result<Finding> {
    let game = ProvisionalGame::new(comparer, Position::new(g, h, Player::Right))?;
    let tree = game.to_form(comparer.forms_mut())?;
    let mut values = Values::new(budget)?;
    let value = values.of_forms(comparer.forms(), &[tree])?[0];
    let value = values.write(value)?;
    // This notation has no names such as 2*3, which CGSuite could take for a product.
    let tree = comparer.forms().write(tree, Convention::Misere)?;
    let (test, passes) = (comparer.universe().proviso(), comparer.meets_proviso(g, h)?);
    Ok(Finding {
        text: format!(
            "The Left Provisional Game [G,H]: {tree}\n  Normal-play value: {value}\n  \
             Test used for the Proviso: {test}.\n  [G,H] itself {} the test.",
            if passes { "passes" } else { "fails" }
        ),
        json: json!({ "game": tree, "value": value, "test": test, "passes_test": passes }),
    })
}
