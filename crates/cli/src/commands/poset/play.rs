//! `poset play`.

use super::ConventionOption;
use super::input::PosetInput;
use crate::context::{Context, counted};
use crate::play::{self, PlayOptions, Table};
use crate::terminal::plain;
use posetgames_game_core::{Error, Game, Result};
use posetgames_poset_core::{Convention, DownSet, Element, Poset, Solver};

/// The most elements that are shown with what they cover.
const SHOWN: usize = 200;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames poset make divisors 60 -o divisors.dot\n  \
                        posetgames poset play divisors.dot")]
pub struct Args {
    #[command(flatten)]
    input: PosetInput,
    #[command(flatten)]
    convention: ConventionOption,
    #[command(flatten)]
    options: PlayOptions,
}

/// Misère play is normal play in which a move that takes all that is left is not allowed.
struct Rules<'a> {
    poset: &'a Poset,
    convention: Convention,
}

impl Game for Rules<'_> {
    type Position = DownSet;
    type Move = Element;

    fn start(&self) -> DownSet {
        self.poset.start()
    }

    fn moves(&self, position: &DownSet) -> Vec<Element> {
        let mut moves = self.poset.moves(position);
        let minimal: Vec<_> =
            self.poset.minimal_elements().filter(|&x| position.contains(x)).collect();
        if let (Convention::Misere, [least]) = (self.convention, &minimal[..]) {
            moves.retain(|x| x != least);
        }
        moves
    }

    fn play(&self, position: &DownSet, chosen: &Element) -> DownSet {
        self.poset.play(position, chosen)
    }
}

struct PosetTable<'a> {
    rules: Rules<'a>,
    solver: Solver<'a>,
}

impl<'a> Table for PosetTable<'a> {
    type Game = Rules<'a>;

    fn game(&self) -> &Rules<'a> {
        &self.rules
    }

    /// The elements from the top down, each with those just below it.
    fn show(&self, position: &DownSet) -> String {
        let name = |&x: &Element| plain(&self.rules.poset.name(x));
        let left =
            self.rules.poset.linear_extension().iter().rev().filter(|&&x| position.contains(x));
        let shown: Vec<_> = left.take(SHOWN).collect();
        let width = shown.iter().map(|x| name(x).chars().count()).max().unwrap_or(0);
        let mut lines = vec![format!("{} left", counted(position.len(), "element"))];
        lines.extend(shown.into_iter().map(|x| match self.rules.poset.lower_covers(*x) {
            [] => format!("  {}", name(x)),
            below => format!(
                "  {:width$}  above {}",
                name(x),
                below.iter().map(name).collect::<Vec<_>>().join(", ")
            ),
        }));
        if position.len() > SHOWN {
            lines.push(format!("  and {} more; type moves to list them", position.len() - SHOWN));
        }
        lines.join("\n")
    }

    fn name(&self, _: &DownSet, chosen: &Element) -> String {
        self.rules.poset.name(*chosen).into()
    }

    fn winning_moves(&mut self, position: &DownSet) -> Result<Vec<Element>> {
        self.solver.winning_moves(position)
    }

    /// In a lost position it takes a single element, which leaves the most room for a mistake.
    fn choose(&mut self, position: &DownSet) -> Result<Option<Element>> {
        let top = self.rules.poset.linear_extension().iter().rfind(|&&x| position.contains(x));
        let top = top.copied().filter(|top| self.rules.moves(position).contains(top));
        Ok(self.solver.winning_move(position)?.or(top))
    }

    fn ending(&self) -> &'static str {
        match self.rules.convention {
            Convention::Normal => "No move is left",
            Convention::Misere => "Any move now takes the last element",
        }
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.input.source.file.as_os_str() == "-" {
        return Err(Error::input(
            "the moves come from standard input, so the poset must be in a file",
        ));
    }
    let (poset, convention) = (args.input.read(context)?, args.convention.get());
    if poset.is_empty() {
        return Err(args.input.named(Error::input("this poset has no elements to play on")));
    }
    context.note(&args.input.rules_in_words(convention));
    let solver = Solver::new(&poset, &context.budget).with_convention(convention);
    play::run(
        context,
        &mut PosetTable { rules: Rules { poset: &poset, convention }, solver },
        &args.options,
    )
}
