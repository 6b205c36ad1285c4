//! Reading the source as its own `solve` command reads it.

use crate::commands::{labeled_chomp, qbf};
use crate::context::Context;
use crate::files;
use crate::graph_input::FormatOptions;
use posetgames_chomp::Position;
use posetgames_game_core::{Error, Result};
use posetgames_geography::{Geography, NodeKayles};
use posetgames_poset_core::Poset;
use posetgames_reductions::{Instance, Kind};
use std::path::Path;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the source")]
pub struct Source {
    /// For a poset: an arc from u to v means u > v
    #[arg(long)]
    flip: bool,
    /// For Geography, the vertex that the token is on; for a tree, the root
    #[arg(long, value_name = "V")]
    start: Option<String>,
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
            ("--start", self.start.is_some(), &[Kind::Geography, Kind::Tree]),
            ("--edges", self.edges, &[Kind::Geography]),
        ];
        if let Some((option, ..)) =
            options.iter().find(|(_, given, kinds)| *given && !kinds.contains(&kind))
        {
            return Err(Error::input(format!("{option} does not apply to a {kind} game")));
        }
        match kind {
            Kind::Chomp => Ok(file.to_string_lossy().parse::<Position>()?.into()),
            Kind::LabeledChomp => Ok(labeled_chomp::read(context, file)?.into()),
            Kind::Qbf => Ok(qbf::read(context, file)?.into()),
            _ => self
                .read_graph(kind, file, context)
                .map_err(|error| error.in_file(files::name(file))),
        }
    }

    fn read_graph(&self, kind: Kind, file: &Path, context: &Context) -> Result<Instance> {
        let mut graph = self.options.read(context, file)?;
        if let Some(name) = &self.start {
            let unknown = || Error::input(format!("--start {name}: there is no such vertex"));
            graph.set_start(graph.find(name).ok_or_else(unknown)?);
            graph.set_attribute("convention", "token");
        }
        if self.edges {
            graph.set_attribute("variant", "edge");
        }
        match kind {
            Kind::Poset if self.flip => Ok(Poset::named(
                graph.names(),
                Poset::from_graph(&graph)?.covers().map(|(x, y)| (y.index(), x.index())),
            )?
            .into()),
            Kind::Poset => Ok(Poset::from_graph(&graph)?.into()),
            Kind::Kayles => Ok(NodeKayles::from_graph(&graph)?.into()),
            Kind::Geography => Ok(Geography::from_graph(&graph)?.into()),
            Kind::Tree => Instance::tree(&graph),
            _ => Err(Error::input(format!("no reduction starts from a {kind} game"))),
        }
    }
}
