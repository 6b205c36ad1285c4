//! Outcomes, strategies and distinguishing games, in words and in JSON.

use posetgames_game_core::Result;
use posetgames_game_order::{
    Comparer, Component, Convention, Exchange, Form, Move, Number, Outcomes, Player,
};
use serde_json::{Value, json};

/// What the user calls the greater and the lesser game of a claim: G and H, or H and G.
pub type Names = [&'static str; 2];

pub const DIRECTIONS: [Names; 2] = [["G", "H"], ["H", "G"]];

/// A form that is written longer than this is only described, in a line meant for reading.
const LONGEST_IN_A_LINE: usize = 60;

pub fn outcomes_in_json(outcomes: Outcomes, convention: Convention) -> Value {
    let [left, right] = Player::BOTH.map(|first| outcomes.starting(first).to_string());
    match convention {
        Convention::Scoring => json!({ "left_starts": left, "right_starts": right }),
        _ => json!(outcomes.class()),
    }
}

pub fn outcomes_in_words(outcomes: Outcomes, convention: Convention) -> String {
    let [left, right] = Player::BOTH.map(|first| outcomes.starting(first));
    match (convention, outcomes.class()) {
        (Convention::Scoring, _) => format!("scores {left} if Left starts, {right} if Right does"),
        (_, 'L') => "Left wins (L)".to_owned(),
        (_, 'R') => "Right wins (R)".to_owned(),
        (_, 'N') => "the first player wins (N)".to_owned(),
        _ => "the second player wins (P)".to_owned(),
    }
}

/// A form's text if it is short, and otherwise its rank.
pub fn brief(comparer: &Comparer, form: Form) -> String {
    let text = comparer.write(form).ok().filter(|text| text.len() <= LONGEST_IN_A_LINE);
    text.unwrap_or_else(|| format!("a form of rank {}", comparer.forms().rank(form)))
}

pub fn component_name(component: Component, names: Names) -> &'static str {
    names[usize::from(component == Component::H)]
}

/// One of the two inequalities, settled.
pub struct Finding {
    pub json: Value,
    pub text: String,
}

impl Finding {
    /// The inequality is false, and `x` shows it. `outcomes` are those of the two sums with `x`.
    pub fn fails(names: Names, x: &str, outcomes: [Outcomes; 2], convention: Convention) -> Self {
        let [g, h] = names;
        let worse = |first| outcomes[0].starting(first) < outcomes[1].starting(first);
        let first = if worse(Player::Left) { Player::Left } else { Player::Right };
        let [with_g, with_h]: [Number; 2] = outcomes.map(|sum| sum.starting(first));
        let gap = match convention {
            Convention::Scoring => format!("scores {with_g} in {g} + X but {with_h} in {h} + X"),
            _ => format!("loses {g} + X but wins {h} + X"),
        };
        let [g_words, h_words] = outcomes.map(|sum| outcomes_in_words(sum, convention));
        let [g_json, h_json] = outcomes.map(|sum| outcomes_in_json(sum, convention));
        Self {
            json: json!({
                "holds": false,
                "distinguishing_game": x,
                "first": first.to_string(),
                "outcomes": { g: g_json, h: h_json },
            }),
            text: format!(
                "{g} >= {h} fails: when {first} starts, Left {gap}.\n  X: {x}\n  \
                 {g} + X: {g_words}\n  {h} + X: {h_words}"
            ),
        }
    }

    /// The inequality is true, but the trees are too large to go through unasked.
    pub fn holds_unlisted([g, h]: Names) -> Self {
        Self {
            json: json!({ "holds": true }),
            text: format!(
                "{g} >= {h} holds: Left wins {g} - {h} playing second.\n  \
                 The trees are large, so the strategy is left out unless --strategy asks for it."
            ),
        }
    }

    /// The inequality is true, and `exchanges` begin Left's strategy or are the `whole` of it.
    pub fn holds(
        names: Names,
        comparer: &Comparer,
        exchanges: &[Exchange],
        whole: bool,
        as_json: bool,
    ) -> Result<Self> {
        let [g, h] = names;
        let mut text = format!("{g} >= {h} holds: Left wins [{g},{h}] playing second.");
        let mut listed = Vec::new();
        let write =
            |form| if whole || as_json { comparer.write(form) } else { Ok(brief(comparer, form)) };
        let describe =
            |chosen: Move| write(chosen.to).map(|to| (component_name(chosen.component, names), to));
        let mut previous = exchanges.first().map(|exchange| exchange.position);
        // A strategy can be far longer in words than in memory, so it is spelled out only one way.
        for exchange in exchanges {
            let (attack, answer) = (describe(exchange.attack)?, describe(exchange.answer)?);
            let position = || exchange.position.games().map(write);
            if as_json {
                let [at_g, at_h] = position();
                listed.push(json!({
                    "position": { g: at_g?, h: at_h? },
                    "right": { "in": attack.0, "to": attack.1 },
                    "left": { "in": answer.0, "to": answer.1 },
                }));
                continue;
            } else if previous.replace(exchange.position) != Some(exchange.position) {
                let [at_g, at_h] = position();
                text += &format!("\nOnce {g} is {} and {h} is {}:", at_g?, at_h?);
            }
            text += &format!(
                "\n  If Right moves {} to {}, Left moves {} to {}.",
                attack.0, attack.1, answer.0, answer.1
            );
        }
        if exchanges.is_empty() {
            text += "\n  Right has no move.";
        } else if !whole {
            text += "\n  --strategy lists the rest, and `game play` plays it.";
        }
        Ok(Self { json: json!({ "holds": true, "strategy": listed, "complete": whole }), text })
    }
}
