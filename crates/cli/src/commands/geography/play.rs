//! `posetgames geography play`.

use super::answer::abridged;
use super::describe::{describe, describe_words, step_name, word_names};
use super::input::GameInput;
use crate::context::Context;
use crate::play::{self, PlayOptions, Table};
use crate::terminal::plain;
use posetgames_game_core::{Game, Result};
use posetgames_geography::{Geography, GeographySolver, Step, Trail, Word, WordChain, WordSolver};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames geography play countries.txt --words")]
pub struct Args {
    #[command(flatten)]
    input: GameInput,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn run(Args { input, options }: &Args, context: &Context) -> Result<()> {
    if input.words {
        let game = input.word_game(context)?;
        context.note(&describe_words(&game, " "));
        let solver = WordSolver::new(&game, &context.budget);
        return play::run(context, &mut WithWords { game: &game, solver }, options);
    }
    let game = input.game(context, &input.source.read(context)?)?;
    context.note(&describe(&game, " "));
    let solver = GeographySolver::new(&game, &context.budget);
    play::run(context, &mut OnGraph { game: &game, solver }, options)
}

struct OnGraph<'a> {
    game: &'a Geography,
    solver: GeographySolver<'a>,
}

impl Table for OnGraph<'_> {
    type Game = Geography;

    fn game(&self) -> &Geography {
        self.game
    }

    fn show(&self, position: &Trail) -> String {
        let moves = self.game.moves(position);
        let names = abridged(moves.iter().map(|step| self.name(position, step)));
        match position.token().map(|token| plain(self.game.name(token))) {
            None => format!("The token can be put on: {names}"),
            Some(token) if moves.is_empty() => format!("The token is on {token}."),
            Some(token) => format!("The token is on {token}, and can go to: {names}"),
        }
    }

    fn name(&self, position: &Trail, chosen: &Step) -> String {
        step_name(self.game, position, *chosen)
    }

    fn winning_moves(&mut self, position: &Trail) -> Result<Vec<Step>> {
        self.solver.winning_moves(position)
    }

    fn choose(&mut self, position: &Trail) -> Result<Option<Step>> {
        Ok(self.solver.winning_move(position)?.or_else(|| self.game.moves(position).pop()))
    }
}

struct WithWords<'a> {
    game: &'a WordChain,
    solver: WordSolver<'a>,
}

impl Table for WithWords<'_> {
    type Game = WordChain;

    fn game(&self) -> &WordChain {
        self.game
    }

    fn show(&self, position: &Trail) -> String {
        let words = self.game.moves(position);
        let names = abridged(word_names(self.game, &words));
        match position.token().map(|letter| plain(self.game.letters().name(letter))) {
            None => format!("Any word can open: {names}"),
            Some(letter) if words.is_empty() => format!("The next letter is {letter}."),
            Some(letter) => format!("The next letter is {letter}: {names}"),
        }
    }

    fn name(&self, _position: &Trail, chosen: &Word) -> String {
        self.game.words()[chosen.0].clone()
    }

    fn winning_moves(&mut self, position: &Trail) -> Result<Vec<Word>> {
        self.solver.winning_moves(position)
    }

    fn choose(&mut self, position: &Trail) -> Result<Option<Word>> {
        Ok(self.solver.winning_move(position)?.or_else(|| self.game.moves(position).pop()))
    }

    fn ending(&self) -> &'static str {
        "No word is left"
    }
}
