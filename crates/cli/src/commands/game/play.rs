//! `posetgames game play`.

use super::evidence::{DIRECTIONS, brief, component_name};
use super::input::{Pair, read_forms};
use crate::context::Context;
use crate::play::{self, PlayOptions, Table};
use posetgames_game_core::{Error, Game, Result};
use posetgames_game_order::{Comparer, Component, Move, Player, Position, ProvisionalGame};

#[derive(clap::Args)]
#[command(
    after_help = "You are Right in the Left Provisional Game [G,H]: you make Right's moves in G \
                        and Left's moves in H.\nThe computer makes the others, but only to pairs \
                        that meet the Proviso. Whoever cannot move loses.\n\n\
                        Example:\n  posetgames game play '{0,*|0}' '*2' --universe dicot-misere"
)]
pub struct Args {
    #[command(flatten)]
    pair: Pair,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let mut comparer = Comparer::new(args.pair.rules.universe, &context.budget)?;
    let [g, h] = read_forms(&mut comparer, &args.pair.load(context)?)?;
    let title = comparer.universe().title();
    if !comparer.meets_proviso(g, h)? {
        return Err(Error::input(format!(
            "G >= H fails in {title} before any move is made, since [G,H] breaks the Proviso; \
             `game compare` shows why"
        )));
    }
    let first =
        if args.options.first == play::Player::Human { Player::Right } else { Player::Left };
    if first == Player::Right {
        context.note(&match comparer.at_least(g, h)? {
            true => format!("G >= H holds in {title}, so Left has an answer to every move"),
            false => format!("G >= H fails in {title}, so you can win"),
        });
    }
    let game = ProvisionalGame::new(&mut comparer, Position::new(g, h, first))?;
    play::run(context, &mut Board { comparer, game }, &args.options)
}

struct Board {
    comparer: Comparer,
    game: ProvisionalGame,
}

impl Table for Board {
    type Game = ProvisionalGame;

    fn game(&self) -> &ProvisionalGame {
        &self.game
    }

    fn show(&self, position: &Position) -> String {
        let [g, h] = position.games().map(|form| brief(&self.comparer, form));
        let mut text = format!("G is {g} and H is {h}. {} to move.", position.mover());
        for chosen in self.game.moves(position) {
            let (name, to) = (self.name(position, &chosen), brief(&self.comparer, chosen.to));
            let component = component_name(chosen.component, DIRECTIONS[0]);
            text += &format!("\n  {name}: {component} to {to}");
        }
        text
    }

    /// Forms are long to type, so a move is its component and its place among the options there.
    fn name(&self, position: &Position, chosen: &Move) -> String {
        let ([g, h], mover) = (position.games(), position.mover());
        let options = match chosen.component {
            Component::G => self.comparer.forms().options(g, mover),
            Component::H => self.comparer.forms().options(h, mover.opponent()),
        };
        let place = 1 + options.partition_point(|&option| option < chosen.to);
        format!("{}{place}", component_name(chosen.component, DIRECTIONS[0]))
    }

    fn winning_moves(&mut self, position: &Position) -> Result<Vec<Move>> {
        let mut winning = Vec::new();
        for chosen in self.game.moves(position) {
            winning.extend(self.comparer.wins(*position, chosen)?.then_some(chosen));
        }
        Ok(winning)
    }

    /// The same answer that `game compare` lists.
    fn choose(&mut self, position: &Position) -> Result<Option<Move>> {
        Ok(self.comparer.winning_move(*position)?.or_else(|| self.game.moves(position).pop()))
    }
}
