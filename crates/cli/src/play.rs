//! The one play loop: a person against the solver, on a terminal or a pipe.

use crate::context::Context;
use crate::terminal::{self, plain};
use posetgames_game_core::{Error, Game, Result};
use serde_json::json;
use std::io::{self, BufRead, IsTerminal, Write};

pub type Position<T> = <<T as Table>::Game as Game>::Position;
pub type Move<T> = <<T as Table>::Game as Game>::Move;

/// What the loop needs to know of a game beyond its rules.
pub trait Table {
    type Game: Game;

    fn game(&self) -> &Self::Game;

    /// A picture of the position, safe to print.
    fn show(&self, position: &Position<Self>) -> String;

    /// What the player types for a move.
    fn name(&self, position: &Position<Self>, chosen: &Move<Self>) -> String;

    /// Every winning move.
    fn winning_moves(&mut self, position: &Position<Self>) -> Result<Vec<Move<Self>>>;

    /// The solver's move, if it has any.
    fn choose(&mut self, position: &Position<Self>) -> Result<Option<Move<Self>>> {
        let winning = self.winning_moves(position)?.into_iter().next();
        Ok(winning.or_else(|| self.game().moves(position).pop()))
    }

    /// The answer to `hint`, safe to print.
    fn hint(&mut self, position: &Position<Self>) -> Result<String> {
        Ok(match self.winning_moves(position)? {
            winning if winning.is_empty() => "Every move loses against best play.".to_owned(),
            winning => format!("Winning: {}", list(self, position, &winning)),
        })
    }

    /// The legal move that `typed` names. Letter case counts only where it tells moves apart.
    fn parse(&self, position: &Position<Self>, typed: &str) -> Result<Move<Self>> {
        let mut moves = self.game().moves(position);
        let shown = |chosen: &Move<Self>| plain(&self.name(position, chosen));
        moves.retain(|chosen| shown(chosen).trim().to_lowercase() == typed.to_lowercase());
        let exact = moves.iter().find(|chosen| shown(chosen).trim() == typed);
        let found = exact.or(moves.first().filter(|_| moves.len() == 1));
        found.cloned().ok_or_else(|| Error::input(format!("\"{typed}\" is not a legal move")))
    }

    /// Why the game is over, said of the player who is to move.
    fn ending(&self) -> &'static str {
        "No move is left"
    }
}

fn list<T: Table + ?Sized>(table: &T, position: &Position<T>, moves: &[Move<T>]) -> String {
    moves.iter().map(|chosen| plain(&table.name(position, chosen))).collect::<Vec<_>>().join(", ")
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Player {
    #[value(alias = "me", alias = "you")]
    Human,
    Computer,
}

#[derive(clap::Args)]
pub struct PlayOptions {
    /// Who moves first
    #[arg(long, value_enum, default_value = "human")]
    pub first: Player,
}

const HELP: &str = "Type a move, or: hint, moves, undo, help, quit. \
                    A leading / makes a word a command even if a move has that name.";

enum Request<M> {
    Play(M),
    Undo,
    Quit,
}

/// Plays one game. Under `--json` the talk goes to standard error and the record to standard output.
pub fn run<T: Table>(context: &Context, table: &mut T, options: &PlayOptions) -> Result<()> {
    let mut talk = Talk { aside: context.json };
    let mut position = table.game().start();
    let mut turn = options.first;
    let mut record: Vec<String> = Vec::new();
    // Each position where the person moved, and the length of the record there.
    let mut undo = Vec::new();
    talk.say(HELP)?;
    let winner = loop {
        talk.say(&format!("\n{}", table.show(&position).trim_end()))?;
        let chosen = match turn {
            Player::Computer => table.choose(&position)?,
            Player::Human if table.game().moves(&position).is_empty() => None,
            Player::Human => match ask(table, &position, !undo.is_empty(), &mut talk)? {
                Request::Play(chosen) => {
                    undo.push((position.clone(), record.len()));
                    Some(chosen)
                }
                Request::Undo => {
                    if let Some((earlier, length)) = undo.pop() {
                        position = earlier;
                        record.truncate(length);
                    }
                    continue;
                }
                Request::Quit => {
                    talk.say("The game was left unfinished.")?;
                    break None;
                }
            },
        };
        let (who, next, result, winner) = match turn {
            Player::Human => ("You play", Player::Computer, "The computer wins", "computer"),
            Player::Computer => ("The computer plays", Player::Human, "You win", "human"),
        };
        let Some(chosen) = chosen else {
            talk.say(&format!("{}. {result}.", table.ending()))?;
            break Some(winner);
        };
        let name = table.name(&position, &chosen);
        talk.say(&format!("{who} {}.", plain(&name)))?;
        record.push(name);
        position = table.game().play(&position, &chosen);
        turn = next;
    };
    if context.json {
        terminal::print(&json!({ "moves": record, "winner": winner }).to_string())?;
    }
    Ok(())
}

/// Asks until the person gives a legal move or a command that ends their turn.
fn ask<T: Table>(
    table: &mut T,
    position: &Position<T>,
    can_undo: bool,
    talk: &mut Talk,
) -> Result<Request<Move<T>>> {
    loop {
        let Some(line) = talk.prompt()? else { return Ok(Request::Quit) };
        let typed = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let fault = match table.parse(position, typed) {
            Ok(chosen) => return Ok(Request::Play(chosen)),
            Err(fault) => fault,
        };
        let reply = match typed.trim_start_matches('/').to_lowercase().as_str() {
            "" => continue,
            "quit" | "q" | "exit" => return Ok(Request::Quit),
            "undo" | "u" if can_undo => return Ok(Request::Undo),
            "undo" | "u" => "You have no move to take back.".to_owned(),
            "help" | "?" => HELP.to_owned(),
            "moves" => {
                format!("Legal moves: {}", list(table, position, &table.game().moves(position)))
            }
            "hint" | "h" => table.hint(position)?,
            _ => format!("{}. Try again, or type help.", plain(fault.message())),
        };
        talk.say(&reply)?;
    }
}

struct Talk {
    aside: bool,
}

impl Talk {
    fn write(&mut self, text: &str) -> Result<()> {
        terminal::clear_bar();
        let out: &mut dyn Write = if self.aside { &mut io::stderr() } else { &mut io::stdout() };
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }

    fn say(&mut self, text: &str) -> Result<()> {
        self.write(&format!("{text}\n"))
    }

    /// The next line typed, or `None` at the end of the input.
    fn prompt(&mut self) -> Result<Option<String>> {
        // A terminal echoes the line break that ends the answer; a pipe does not.
        self.write(if io::stdin().is_terminal() { "Your move: " } else { "Your move:\n" })?;
        let mut line = Vec::new();
        let length = io::stdin().lock().read_until(b'\n', &mut line)?;
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}
