//! `poset explain`: the rule that settles a game, in words.

use super::input::PosetInput;
use super::names;
use crate::context::{Context, counted, outcome_in_words, winning_moves_in_words};
use crate::terminal::plain;
use posetgames_game_core::{Game, Nimber, Outcome, Result};
use posetgames_poset_core::{Convention, Element, Explanation, MirrorStrategy, Poset, Solver};
use serde_json::{Value, json};

/// The most items of a list that the text gives. JSON gives them all.
const LISTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset make tree 3 3 | posetgames poset explain -")]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let poset = args.input.read(context)?;
    let (mut json, reason) = match Explanation::find(&poset, &context.budget)? {
        Some(explanation) => describe(&poset, &explanation),
        None => no_rule(),
    };
    let moves = Solver::new(&poset, &context.budget).winning_moves(&poset.start());
    let moves = names(&poset, &moves.map_err(|error| error.remark(reason.replace('\n', "\n  ")))?);
    let outcome = Outcome::from_win(!moves.is_empty());
    json["outcome"] = json!(outcome);
    json["winning_moves"] = json!(moves);
    context.answer(&json, || {
        let rules = args.input.rules_in_words(Convention::Normal);
        [&rules, &reason, outcome_in_words(outcome), &winning_moves_in_words(&moves)].join("\n")
    })
}

fn no_rule() -> (Value, String) {
    (
        json!({ "rule": null }),
        "No short rule fits this poset, so the answer comes from search.".to_owned(),
    )
}

fn shortened(mut items: Vec<String>, separator: &str) -> String {
    if items.len() > LISTED {
        let more = items.len() - LISTED;
        items.splice(LISTED.., [format!("({more} more)")]);
    }
    items.join(separator)
}

fn nim_sum(values: &[Nimber]) -> String {
    let sum = values.iter().fold(Nimber(0), |sum, &value| sum ^ value);
    match values {
        [only] => only.to_string(),
        _ => format!(
            "{} = {sum}",
            shortened(values.iter().map(Nimber::to_string).collect(), " xor ")
        ),
    }
}

fn describe(poset: &Poset, explanation: &Explanation) -> (Value, String) {
    let name = |&x: &Element| plain(&poset.name(x));
    match explanation {
        Explanation::Mirror(mirror) => describe_mirror(poset, mirror),
        Explanation::SmallBinaryTrees(counts @ [n1, n2, n3]) => (
            json!({ "rule": "small-binary-trees", "trees_by_height": counts }),
            format!(
                "Rule: complete binary trees of height at most 3, roots on top (Wilson, section 4.6).\n\
                 With n1, n2 and n3 trees of heights 1, 2 and 3, the player to move loses exactly when\n\
                 n2 and n1 + n3 are both even. Here n2 = {n2} and n1 + n3 = {n1} + {n3} = {}.",
                n1 + n3
            ),
        ),
        Explanation::WhiteRoots(counts) => {
            let grundy: usize =
                counts.iter().enumerate().map(|(bit, count)| (count % 2) << bit).sum();
            let counts_in_words: Vec<_> = counts.iter().map(usize::to_string).collect();
            let text = format!(
                "Rule: a forest with its roots on top (after Úlehla).\n\
                 Call a node white if it has no white child. Count the white roots, delete the white\n\
                 nodes, and repeat. The counts are {}. Their parities, lowest bit first, spell the\n\
                 Grundy value {grundy}.",
                counts_in_words.join(", ")
            );
            (json!({ "rule": "white-roots", "white_roots": counts, "grundy": grundy }), text)
        }
        Explanation::Hackenbush(values) => (
            json!({ "rule": "hackenbush", "values": values }),
            format!(
                "Rule: a forest with its roots at the bottom (Green Hackenbush).\n\
                 A tree is worth 1 more than the xor of its subtrees, and a forest the xor of its trees.\n\
                 Here the Grundy value is {}.",
                nim_sum(values)
            ),
        ),
        Explanation::Sum(values) => (
            json!({ "rule": "sum", "values": values }),
            format!(
                "Rule: a sum of {} (Sprague and Grundy).\n\
                 Each is solved alone, and the Grundy value is the xor of theirs: {}.",
                counted(values.len(), "component"),
                nim_sum(values)
            ),
        ),
        Explanation::Least(x) => (
            json!({ "rule": "least-element", "element": poset.name(*x) }),
            format!("Rule: a least element.\nTaking {} takes everything.", name(x)),
        ),
        Explanation::Greatest(x) => (
            json!({ "rule": "strategy-stealing", "element": poset.name(*x) }),
            format!(
                "Rule: strategy stealing.\n\
                 Either taking the greatest element {} wins, or some reply beats it. That reply would\n\
                 have taken the greatest element too, so it wins as an opening. Search tells which.",
                name(x)
            ),
        ),
        _ => no_rule(),
    }
}

fn describe_mirror(poset: &Poset, mirror: &MirrorStrategy) -> (Value, String) {
    let (degree, height, opening) =
        (mirror.degree(), mirror.height(), poset.name(mirror.opening()));
    let pair = |x| mirror.reply(x).filter(|&y| x < y).map(|y| [poset.name(x), poset.name(y)]);
    let pairs: Vec<_> = poset.elements().filter_map(pair).collect();
    let (source, first) = match degree % 2 {
        0 => ("Lemma 11", format!("The degree is even, so take the root {}.", plain(&opening))),
        _ => (
            "Lemma 13",
            format!(
                "The degree is odd, so take the central leaf {} and its ancestors.",
                plain(&opening)
            ),
        ),
    };
    let in_words = pairs.iter().map(|[x, y]| format!("{} and {}", plain(x), plain(y)));
    let then = match pairs.is_empty() {
        true => "Nothing is left.".to_owned(),
        false => format!(
            "Two halves are left that mirror each other. Answer each move with its partner:\n  {}",
            shortened(in_words.collect(), ", ")
        ),
    };
    let text = format!(
        "Rule: mirroring (Wilson, Theorem 12 and {source}).\n\
         This is a complete tree of degree {degree} and height {height} with its root on top.\n{first}\n{then}"
    );
    (
        json!({ "rule": "mirror", "degree": degree, "height": height, "opening": opening, "pairs": pairs }),
        text,
    )
}
