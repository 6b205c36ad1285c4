//! Games and universes as the command line gives them.

use crate::context::Context;
use crate::{files, terminal};
use posetgames_game_core::{Error, Result};
use posetgames_game_order::{Comparer, Form, UNIVERSES, Universe, universe_named};
use std::path::Path;

#[derive(clap::Args)]
pub struct UniverseOption {
    #[arg(long, short, value_name = "U", default_value = "normal", value_parser = universe_named)]
    #[arg(help = format!("The rules of play and the games that count: {}", names()))]
    pub universe: &'static dyn Universe,
}

fn names() -> String {
    UNIVERSES.iter().map(|universe| universe.name()).collect::<Vec<_>>().join(", ")
}

#[derive(clap::Args)]
pub struct Pair {
    /// A game in CGSuite's notation, or @FILE, or - for standard input
    #[arg(allow_hyphen_values = true)]
    g: String,
    /// The game to compare it with
    #[arg(allow_hyphen_values = true)]
    h: String,
    #[command(flatten)]
    pub rules: UniverseOption,
}

impl Pair {
    pub fn load(&self, context: &Context) -> Result<[Source; 2]> {
        if self.g == "-" && self.h == "-" {
            return Err(Error::input("only one of G and H can come from standard input"));
        }
        Ok([Source::load(context, &self.g, "G")?, Source::load(context, &self.h, "H")?])
    }
}

/// The text of a game, and where it came from.
pub struct Source {
    pub text: String,
    origin: String,
    /// For a game that is one line of a file.
    line: Option<usize>,
}

impl Source {
    /// The game in an argument, which messages call `name`.
    pub fn load(context: &Context, argument: &str, name: &str) -> Result<Self> {
        // A game may begin with a minus sign, so clap hands over mistyped options too.
        let is_word = |rest: &str| rest.trim_start_matches('v').starts_with(char::is_alphabetic);
        if argument.strip_prefix("--").is_some_and(is_word) {
            return Err(Error::input(format!("there is no option {argument}; see --help")));
        }
        let file = if argument == "-" { Some(argument) } else { argument.strip_prefix('@') };
        let (text, origin) = match file.map(Path::new) {
            Some(path) => (files::read_text(context, path)?, files::name(path)),
            None => (argument.to_owned(), name.to_owned()),
        };
        Ok(Self { text, origin, line: None })
    }

    /// One game for each line of a file, but for blank lines and comments after `#`.
    pub fn lines(context: &Context, path: &Path) -> Result<Vec<Self>> {
        let text = files::read_text(context, path)?;
        let lines = text.lines().zip(1..).filter_map(|(line, number)| {
            let line = line.split('#').next().unwrap_or("").trim_end();
            // A spreadsheet quotes each cell that holds a comma, and may add empty cells.
            let line = line.trim_end_matches([',', ';']).replace('"', " ");
            let source = Self { text: line, origin: files::name(path), line: Some(number) };
            (!source.text.trim().is_empty()).then_some(source)
        });
        Ok(lines.collect())
    }

    /// Runs a reader on the text, and says where an error came from.
    pub fn read<T>(&self, reader: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        reader(&self.text).map_err(|error| match self.line {
            Some(line) => error.at_line(line).in_file(&self.origin),
            None => error.in_file(&self.origin),
        })
    }

    /// The text on one line.
    pub fn tidy(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The text, or its start, safe to print.
    pub fn echo(&self) -> String {
        let text = self.tidy();
        match text.char_indices().nth(200) {
            Some((end, _)) => terminal::plain(&text[..end]) + " (and more)",
            None => terminal::plain(&text),
        }
    }
}

pub fn read_forms(comparer: &mut Comparer, [g, h]: &[Source; 2]) -> Result<[Form; 2]> {
    Ok([g.read(|text| comparer.read(text))?, h.read(|text| comparer.read(text))?])
}
