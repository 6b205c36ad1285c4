//! `reduce --check`: both games solved, each by its own solver.

use crate::commands::qbf;
use crate::context::{Context, outcome_in_words, winning_moves_in_words};
use crate::terminal::plain;
use posetgames_game_core::{Error, Game, Outcome, Result};
use posetgames_reductions::{Instance, Kind, Move, Reduction, Solver};
use serde_json::{Value, json};

pub struct Check<'a> {
    reduction: &'a Reduction,
    play: &'a [Move],
    source_moves: Vec<Move>,
    target_moves: Vec<Move>,
    carried_back: Vec<Move>,
    /// For a formula, the rest of one game, in which the winner's moves are read from the target.
    line: Vec<Move>,
}

impl<'a> Check<'a> {
    pub fn run(reduction: &'a Reduction, play: &'a [Move], context: &Context) -> Result<Self> {
        let (source, target) = (reduction.source(), reduction.target());
        let source_moves =
            Solver::new(source, &context.budget)?.winning_moves(&source.after(play)?)?;
        let mut solver = Solver::new(target, &context.budget)?;
        let target_moves = solver.winning_moves(&target.after(&reduction.forward(play)?)?)?;
        let carried_back = reduction.carry_back(play, &mut solver)?;

        let mut line = play.to_vec();
        while source.kind() == Kind::Qbf
            && let Some(any) = source.moves(&source.after(&line)?).into_iter().next()
        {
            let winner_moves =
                (line.len() - play.len()).is_multiple_of(2) != carried_back.is_empty();
            let winning =
                if winner_moves { reduction.carry_back(&line, &mut solver)? } else { Vec::new() };
            line.push(winning.into_iter().next().unwrap_or(any));
        }
        let line = line.split_off(play.len());
        Ok(Self { reduction, play, source_moves, target_moves, carried_back, line })
    }

    pub fn target_moves(&self) -> &[Move] {
        &self.target_moves
    }

    pub fn verdict(&self) -> Result<()> {
        if self.source_moves.is_empty() != self.target_moves.is_empty() {
            Err(Error::check_failed("the two games have different winners"))
        } else if self.source_moves != self.carried_back {
            Err(Error::check_failed("the moves carried back are not the source's winning moves"))
        } else {
            Ok(())
        }
    }

    fn sides(&self) -> [(&Instance, &[Move]); 2] {
        [
            (self.reduction.source(), &self.source_moves),
            (self.reduction.target(), &self.target_moves),
        ]
    }

    pub fn json(&self) -> Value {
        let [source, target] = self.sides().map(|(game, winning)| {
            json!({ "outcome": Outcome::from_win(!winning.is_empty()), "winning_moves": in_json(game, winning) })
        });
        let mut json = json!({
            "agree": self.verdict().is_ok(),
            "source": source,
            "target": target,
            "carried_back": in_json(self.reduction.source(), &self.carried_back),
        });
        if !self.line.is_empty() {
            json["line"] = in_json(self.reduction.source(), &self.line);
        }
        json
    }

    pub fn lines(&self) -> Vec<String> {
        let source = self.reduction.source();
        let listed = |moves: &[Move]| match moves {
            [] => "nothing".to_owned(),
            _ => moves
                .iter()
                .map(|chosen| plain(&source.move_name(chosen)))
                .collect::<Vec<_>>()
                .join(", "),
        };
        let mut lines = Vec::from_iter(
            (!self.play.is_empty()).then(|| format!("After {}:", listed(self.play))),
        );
        for (game, winning) in self.sides() {
            lines.push(format!(
                "{}: {} {}",
                game.kind(),
                outcome_in_words(Outcome::from_win(!winning.is_empty())),
                winning_moves_in_words(winning.iter().map(|chosen| game.move_name(chosen)))
            ));
        }
        lines.push(format!("Carried back: {}", listed(&self.carried_back)));
        if !self.line.is_empty() {
            let players = ['∃', '∀'].into_iter().cycle().skip(self.play.len());
            let turns: Vec<_> = players
                .zip(&self.line)
                .map(|(who, step)| format!("{who} {}", source.move_name(step)))
                .collect();
            let target = self.reduction.target().kind();
            lines.push(format!(
                "One game, with the winner's moves read from the {target} side: {}",
                turns.join(", ")
            ));
        }
        if self.verdict().is_ok() {
            lines.push("The winners agree, and so do the winning moves.".to_owned());
        }
        lines
    }
}

/// Moves as the game's own `solve` gives them.
fn in_json(game: &Instance, moves: &[Move]) -> Value {
    let one = |chosen: &Move| match chosen {
        Move::Bite(bite) if game.kind() == Kind::Chomp => json!(bite),
        Move::Vector(vector) => json!(vector),
        Move::Formula(step) => json!(qbf::name_in_file(step)),
        _ => json!(game.move_name(chosen)),
    };
    moves.iter().map(one).collect()
}

/// The play that `--after` names. A move may be spelled as the text or the JSON output spells it.
pub fn parse_play(game: &Instance, names: &[String]) -> Result<Vec<Move>> {
    const SUGGESTED: usize = 20;

    let (mut position, mut play) = (game.start(), Vec::new());
    for name in names {
        let legal = game.moves(&position);
        let is_named = |chosen: &&Move| match chosen {
            Move::Formula(step) if qbf::name_in_file(step) == *name => true,
            Move::Bite(bite) if game.kind() == Kind::Chomp => name.parse() == Ok(*bite),
            _ => game.move_name(chosen) == *name,
        };
        let Some(chosen) = legal.iter().find(is_named) else {
            let some: Vec<_> =
                legal.iter().take(SUGGESTED).map(|chosen| game.move_name(chosen)).collect();
            let fault = Error::input(format!("--after {name}: that is not a legal move there"));
            return Err(fault.remark(match legal.len() {
                0 => "the game is over".to_owned(),
                1..=SUGGESTED => format!("the legal moves are {}", some.join(", ")),
                _ => format!("the legal moves begin {}", some.join(", ")),
            }));
        };
        position = game.play(&position, chosen);
        play.push(chosen.clone());
    }
    Ok(play)
}
