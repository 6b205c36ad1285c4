//! From a file and the options to a game, and from a game to its description.

use super::describe::{ANYWHERE, first_move_in_words, token_in_words, variant_in_words};
use crate::context::{Context, counted_as};
use crate::files;
use crate::graph_input::GraphInput;
use posetgames_game_core::{Error, Result};
use posetgames_geography::{
    Accents, Direction, Geography, Start, Variant, Vertex, WordChain, parse_word_list,
};
use posetgames_graph_formats::{Format, Graph, Orientation};
use std::collections::HashSet;
use std::path::Path;

#[derive(clap::Args)]
pub struct GameInput {
    #[command(flatten)]
    pub source: GraphInput,
    /// The token is on V, and the player to move leaves it; with --words, the word just said or
    /// the letter to begin with [default: as the file says, or else the first player picks]
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    start: Option<String>,
    /// The first player's move is to put the token on V, so the winner is the opposite of --start's
    #[arg(long, value_name = "V", conflicts_with_all = ["start", "words"], allow_hyphen_values = true)]
    first_move: Option<String>,
    /// Let the first player pick any vertex, even if the file names a start
    #[arg(long, conflicts_with_all = ["start", "first_move"])]
    any_start: bool,
    /// A move uses up its edge, and vertices may repeat
    #[arg(long, conflicts_with = "words")]
    edges: bool,
    /// Take each edge as an arc from its first end to its second
    #[arg(long, conflicts_with_all = ["undirected", "words"])]
    directed: bool,
    /// Let every edge be followed both ways [default for an edge list that gives no pair both ways]
    #[arg(long, conflicts_with = "words")]
    undirected: bool,
    /// FILE is a list of words, as text or JSON
    #[arg(long, conflicts_with = "format")]
    pub words: bool,
    /// With --words, take an accented letter as the plain one
    #[arg(long, requires = "words")]
    ignore_accents: bool,
}

impl GameInput {
    /// The game that the options make of `graph`.
    pub fn game(&self, context: &Context, graph: &Graph) -> Result<Geography> {
        self.apply(context, graph).map_err(|error| error.in_file(self.source.name()))
    }

    fn apply(&self, context: &Context, graph: &Graph) -> Result<Geography> {
        let mut game = match (self.directed, self.undirected) {
            (true, _) => Geography::from_graph_as(graph, Direction::Directed)?,
            (_, true) => Geography::from_graph_as(graph, Direction::Undirected)?,
            _ => from_graph(context, graph, &self.source.name())?,
        };
        if self.edges {
            let links = game.links().iter().copied();
            game = Geography::new(game.names(), links, Variant::Edge, game.convention())?;
        }
        match (&self.start, &self.first_move) {
            (Some(name), _) => game.with_start(Start::Token(find(graph, name)?)),
            (_, Some(name)) => game.with_start(Start::FirstMove(find(graph, name)?)),
            _ if self.any_start => game.with_start(Start::Anywhere),
            _ => Ok(game),
        }
    }

    /// The rules that hold for every graph of a stream.
    pub fn stream_rules(&self) -> String {
        let variant = if self.edges { Variant::Edge } else { Variant::Vertex };
        let start = match (&self.start, &self.first_move) {
            (Some(name), _) => token_in_words(name),
            (_, Some(name)) => first_move_in_words(name),
            _ => ANYWHERE.to_owned(),
        };
        format!("{} Geography on each line. {start}", variant_in_words(variant))
    }

    pub fn word_game(&self, context: &Context) -> Result<WordChain> {
        let name = self.source.name();
        let mut words = read_words(context, &self.source.file)?;
        if self.source.options.header {
            words.remove(0);
        } else if is_heading(&words[0]) {
            let first = &words[0];
            context.note(&format!("{name}: `{first}` is played as a word; --header skips it"));
        }
        let accents = if self.ignore_accents { Accents::Ignored } else { Accents::Distinct };
        let game = WordChain::new(&words, accents).map_err(|error| error.in_file(&name))?;
        if let repeats @ 1.. = words.len() - game.words().len() {
            let repeats = counted_as(repeats, "repeated word is", "repeated words are");
            context.note(&format!("{name}: {repeats} left out"));
        }
        match &self.start {
            Some(said) => game.with_start(said).map_err(|error| error.in_file(&name)),
            None => Ok(game),
        }
    }
}

fn is_heading(word: &str) -> bool {
    let headings = ["word", "words", "name", "names", "country", "countries", "city", "cities"];
    headings.iter().any(|heading| word.eq_ignore_ascii_case(heading))
}

pub fn read_words(context: &Context, path: &Path) -> Result<Vec<String>> {
    parse_word_list(&files::read_text(context, path)?)
        .map_err(|error| error.in_file(files::name(path)))
}

fn find(graph: &Graph, name: &str) -> Result<Vertex> {
    graph.find(name).map(Vertex).ok_or_else(|| {
        let error = Error::input(format!("no vertex is named `{name}`"));
        match graph.names().find(|known| known.to_lowercase() == name.trim().to_lowercase()) {
            Some(near) => error.remark(format!("did you mean `{near}`?")),
            None => error,
        }
    })
}

/// The game on the graph read from the file called `name`, with a note if its direction is a guess.
pub fn from_graph(context: &Context, graph: &Graph, name: &str) -> Result<Geography> {
    let (direction, note) = direction_of(graph);
    if let Some(note) = note {
        context.note(&format!("{name}: {note}"));
    }
    Geography::from_graph_as(graph, direction)
}

/// How to take a graph's edges when no option says, and what to tell the user.
pub fn direction_of(graph: &Graph) -> (Direction, Option<&'static str>) {
    if graph.orientation() != Orientation::Unstated {
        return (Direction::AsWritten, None);
    }
    let arcs = graph.edges().iter().map(|edge| (edge.from(), edge.to()));
    let arcs: HashSet<_> = arcs.filter(|(from, to)| from != to).collect();
    let both_ways = arcs.iter().filter(|&&(from, to)| arcs.contains(&(to, from))).count();
    if arcs.is_empty() {
        (Direction::Undirected, None)
    } else if both_ways == arcs.len() {
        let note =
            "every edge is given both ways, so it is read as undirected; --directed keeps two arcs";
        (Direction::Undirected, Some(note))
    } else if matches!(graph.format(), Some(Format::AdjacencyMatrix | Format::AdjacencyList)) {
        (
            Direction::AsWritten,
            Some("each row is read as the arcs out of its vertex; --undirected ignores directions"),
        )
    } else if both_ways > 0 {
        let note = "only some edges are given both ways, so it is read as directed; --undirected ignores directions";
        (Direction::AsWritten, Some(note))
    } else {
        let note = "the file gives no direction, so it is read as undirected; --directed makes `u v` an arc";
        (Direction::Undirected, Some(note))
    }
}
