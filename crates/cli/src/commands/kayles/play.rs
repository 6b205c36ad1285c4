//! `posetgames kayles play`.

use super::solve::{RULES, describe};
use crate::commands::geography::answer::abridged;
use crate::context::{Context, counted_as};
use crate::graph_input::GraphInput;
use crate::play::{self, PlayOptions, Table};
use crate::terminal::plain;
use posetgames_game_core::{Game, Result};
use posetgames_geography::{KaylesSolver, NodeKayles, Remaining, Vertex};

/// With more vertices left than this, their neighbours are not listed.
const MOST_ROWS: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames kayles make queens 6 -o board.dot\n  \
                        posetgames kayles play board.dot")]
pub struct Args {
    #[command(flatten)]
    input: GraphInput,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn run(Args { input, options }: &Args, context: &Context) -> Result<()> {
    let game = NodeKayles::from_graph(&input.read(context)?)?;
    context.note(&format!("{} {RULES}", describe(&game)));
    let solver = KaylesSolver::new(&game, &context.budget);
    play::run(context, &mut Board { columns: columns(&game), game: &game, solver }, options)
}

/// The width of the board, if the vertices are its squares in order, named as `make` names them.
fn columns(game: &NodeKayles) -> Option<usize> {
    let columns = game.names().last()?.split_once('c')?.1.parse().ok()?;
    let square = |v: usize| format!("r{}c{}", v / columns + 1, v % columns + 1);
    let fits = (1..=30).contains(&columns) && game.vertex_count().is_multiple_of(columns);
    (fits && game.names().iter().enumerate().all(|(v, name)| *name == square(v))).then_some(columns)
}

struct Board<'a> {
    game: &'a NodeKayles,
    solver: KaylesSolver<'a>,
    columns: Option<usize>,
}

impl Board<'_> {
    fn squares(&self, position: &Remaining, columns: usize) -> String {
        let heading: String = (1..=columns).map(|c| format!("{:>4}", format!("c{c}"))).collect();
        let mut picture = format!("    {heading}");
        for v in 0..self.game.vertex_count() {
            if v % columns == 0 {
                picture += &format!("\nr{:<3}", v / columns + 1);
            }
            picture += if position.contains(Vertex(v)) { "   o" } else { "   ." };
        }
        picture
    }
}

impl Table for Board<'_> {
    type Game = NodeKayles;

    fn game(&self) -> &NodeKayles {
        self.game
    }

    fn show(&self, position: &Remaining) -> String {
        if let Some(columns) = self.columns {
            return self.squares(position, columns);
        }
        let left = self.game.moves(position);
        let heading = counted_as(left.len(), "vertex is left", "vertices are left");
        if left.len() > MOST_ROWS {
            return format!("{heading}: {}", abridged(left.iter().map(|&v| self.game.name(v))));
        }
        let row = |&v: &Vertex| {
            let neighbours = self.game.neighbours(v).filter(|&w| position.contains(w));
            match abridged(neighbours.map(|w| self.game.name(w))) {
                none if none.is_empty() => format!("\n  {}", plain(self.game.name(v))),
                taken => format!("\n  {} takes {taken}", plain(self.game.name(v))),
            }
        };
        format!("{heading}.{}", left.iter().map(row).collect::<String>())
    }

    fn name(&self, _position: &Remaining, chosen: &Vertex) -> String {
        self.game.name(*chosen).to_owned()
    }

    fn winning_moves(&mut self, position: &Remaining) -> Result<Vec<Vertex>> {
        self.solver.winning_moves(position)
    }

    fn choose(&mut self, position: &Remaining) -> Result<Option<Vertex>> {
        Ok(self.solver.winning_move(position)?.or_else(|| self.game.moves(position).pop()))
    }
}
