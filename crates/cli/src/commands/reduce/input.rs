//! Reading the source as its own `solve` command reads it.

use crate::commands::{geography, labeled_chomp, qbf};
use crate::context::Context;
use crate::files;
use crate::graph_input::FormatOptions;
use posetgames_chomp::Position;
use posetgames_game_core::{Error, Result};
use posetgames_geography::{Direction, Geography, NodeKayles};
use posetgames_graph_formats::Graph;
use posetgames_poset_core::Poset;
use posetgames_reductions::{Instance, Kind};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Ends {
    LowerFirst,
    UpperFirst,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the source")]
pub struct Source {
    /// For a poset: an arc from u to v means u > v
    #[arg(long, conflicts_with = "undirected")]
    flip: bool,
    /// For a poset, which end of an undirected edge is written first; for Geography, with no
    /// ORDER, let every edge be followed both ways
    #[arg(long, value_enum, value_name = "ORDER")]
    undirected: Option<Option<Ends>>,
    /// For Geography: take each edge as an arc from its first end to its second
    #[arg(long, conflicts_with = "undirected")]
    directed: bool,
    /// For Geography, the vertex that the token is on; for a tree, the root
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    start: Option<String>,
    /// For Geography: the first player's move is to put the token on V
    #[arg(long, value_name = "V", conflicts_with = "start", allow_hyphen_values = true)]
    first_move: Option<String>,
    /// For Geography: use up edges, not vertices
    #[arg(long)]
    edges: bool,
    #[command(flatten)]
    options: FormatOptions,
}

impl Source {
    pub fn read(&self, kind: Kind, file: &Path, context: &Context) -> Result<Instance> {
        let options = [
            ("--flip", self.flip, &[Kind::Poset][..]),
            ("--undirected ORDER", self.undirected.flatten().is_some(), &[Kind::Poset]),
            ("--undirected with no ORDER", self.undirected == Some(None), &[Kind::Geography]),
            ("--directed", self.directed, &[Kind::Geography]),
            ("--start", self.start.is_some(), &[Kind::Geography, Kind::Tree]),
            ("--first-move", self.first_move.is_some(), &[Kind::Geography]),
            ("--edges", self.edges, &[Kind::Geography]),
        ];
        if let Some((option, ..)) =
            options.iter().find(|(_, given, kinds)| *given && !kinds.contains(&kind))
        {
            return Err(Error::input(format!("{option} does not apply to a {kind} game")));
        }
        let name = files::name(file);
        let graph = || self.graph(file, context);
        let game = match kind {
            Kind::Chomp => return Ok(file.to_string_lossy().parse::<Position>()?.into()),
            Kind::LabeledChomp => labeled_chomp::read(context, file).map(Instance::from),
            Kind::Qbf => qbf::read(context, file).map(Instance::from),
            Kind::Poset => self.poset(&graph()?).map(Instance::from),
            Kind::Kayles => NodeKayles::from_graph(&graph()?).map(Instance::from),
            Kind::Geography => self.geography(&graph()?, &name, context).map(Instance::from),
            Kind::Tree => Instance::tree(&graph()?),
            _ => Err(Error::input(format!("no reduction starts from a {kind} game"))),
        };
        game.map_err(|error| error.in_file(name))
    }

    /// The file's graph, with the options in place of its own attributes.
    fn graph(&self, file: &Path, context: &Context) -> Result<Graph> {
        let mut graph = self.options.read(context, file)?;
        for (vertex, convention) in [(&self.start, "token"), (&self.first_move, "first-move")] {
            let Some(name) = vertex else { continue };
            let unknown =
                || Error::input(format!("no vertex is named `{name}`")).in_file(files::name(file));
            graph.set_start(graph.find(name).ok_or_else(unknown)?);
            graph.set_attribute("convention", convention);
        }
        if self.edges {
            graph.set_attribute("variant", "edge");
        }
        Ok(graph)
    }

    fn poset(&self, graph: &Graph) -> Result<Poset> {
        let ends = self.undirected.flatten();
        let poset = if ends.is_some() || graph.edges().iter().all(|edge| edge.is_directed()) {
            Poset::from_edges_as_written(graph)?
        } else {
            Poset::from_graph(graph)
                .map_err(|error| error.remark("give --undirected lower-first or upper-first"))?
        };
        Ok(if self.flip || ends == Some(Ends::UpperFirst) { poset.dual() } else { poset })
    }

    fn geography(&self, graph: &Graph, name: &str, context: &Context) -> Result<Geography> {
        match (self.directed, self.undirected) {
            (true, _) => Geography::from_graph_as(graph, Direction::Directed),
            (_, Some(_)) => Geography::from_graph_as(graph, Direction::Undirected),
            _ => geography::from_graph(context, graph, name),
        }
    }
}
