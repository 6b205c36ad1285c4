//! Reading a poset, or a stream of them, the right way up.

use super::convention_in_words;
use crate::context::Context;
use crate::graph_input::{GraphInput, Graphs};
use posetgames_game_core::{Budget, Error, Result};
use posetgames_graph_formats::{BareGraph, Graph, Line};
use posetgames_poset_core::{Convention, Poset};

const SAY_WHICH: &str = "give --undirected lower-first, or --undirected upper-first as Sage writes";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Ends {
    LowerFirst,
    UpperFirst,
}

#[derive(clap::Args)]
pub struct PosetInput {
    #[command(flatten)]
    pub source: GraphInput,
    /// Read an arc from u to v as u > v; without this it is u < v
    #[arg(long)]
    flip: bool,
    /// Read an edge with no direction by the order in which its ends are written
    #[arg(long, value_enum, value_name = "ORDER", conflicts_with = "flip")]
    undirected: Option<Ends>,
}

impl PosetInput {
    pub fn is_flipped(&self) -> bool {
        self.flip || self.undirected == Some(Ends::UpperFirst)
    }

    /// How the file was read and how the game is played.
    pub fn rules_in_words(&self, convention: Convention) -> String {
        let link = if self.undirected.is_some() { "u -- v" } else { "u -> v" };
        let sign = if self.is_flipped() { '>' } else { '<' };
        let ending = convention_in_words(convention);
        format!("{link} means u {sign} v. A move takes an element and all above it. {ending}")
    }

    pub fn open(&self, context: &Context) -> Result<Graphs> {
        self.source.open(context)
    }

    pub fn read(&self, context: &Context) -> Result<Poset> {
        self.of_graph(self.source.read(context)?)
    }

    pub fn of_graph(&self, graph: Graph) -> Result<Poset> {
        let has_no_direction = graph.edges().iter().any(|e| !e.is_directed() && e.from() != e.to());
        let poset = match self.undirected {
            None if has_no_direction => {
                Poset::from_graph(&graph).map_err(|error| error.remark(SAY_WHICH))
            }
            _ => Poset::from_edges_as_written(&graph).map_err(|error| match self.is_flipped() {
                true => error.remark("that is the file as written, before it is turned over"),
                false => error,
            }),
        };
        drop(graph);
        let poset = poset.map_err(|error| self.named(error))?;
        Ok(if self.is_flipped() { poset.dual() } else { poset })
    }

    /// One poset of a stream. `graph` is scratch space.
    pub fn of_line(&self, line: &Line, graph: &mut BareGraph, budget: &Budget) -> Result<Poset> {
        line.decode_into(graph, budget)?;
        if !graph.is_directed() && self.undirected.is_none() && !graph.edges().is_empty() {
            let remark = "use digraph6, or give --undirected lower-first to order by number";
            return Err(
                Error::input("this graph's edges do not say which end is lower").remark(remark)
            );
        }
        // Threads would contend for the budget over millions of small posets.
        let size = graph.vertex_count() as u64;
        let _memory = (size > 1024).then(|| budget.reserve(64 * size, "this poset")).transpose()?;
        let pairs = graph.edges().iter().map(|&(u, v)| (u as usize, v as usize));
        let flipped = self.is_flipped();
        Poset::new(graph.vertex_count(), pairs.map(|(u, v)| if flipped { (v, u) } else { (u, v) }))
    }

    pub fn named(&self, error: Error) -> Error {
        error.in_file(self.source.name())
    }
}
