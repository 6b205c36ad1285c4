//! The arguments with which commands read and write graph files.

use crate::context::Context;
use crate::files;
use posetgames_game_core::{Error, Result};
use posetgames_graph_formats::{
    self as formats, Drawing, Format, Graph, Input, Parsed, ReadOptions, Stream,
};
use std::path::{Path, PathBuf};

/// A graph file, and how to read it.
#[derive(clap::Args)]
pub struct GraphInput {
    /// A graph file in any format, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub options: FormatOptions,
}

impl GraphInput {
    /// What messages call the file.
    pub fn name(&self) -> String {
        files::name(&self.file)
    }

    pub fn read(&self, context: &Context) -> Result<Graph> {
        self.options.read(context, &self.file)
    }

    pub fn open(&self, context: &Context) -> Result<Graphs> {
        self.options.open(context, &self.file)
    }
}

/// What a file holds. The errors of a stream name the line, and the caller adds the file.
pub enum Graphs {
    One(Graph),
    Stream(Stream),
}

/// How to read a graph file, for a command that names the file in its own way.
#[derive(clap::Args, Default)]
pub struct FormatOptions {
    /// Read the file as dot, graph6, sparse6, digraph6, dimacs, graphml, json, csv, edge-list,
    /// adjacency-list, adjacency-matrix or incidence-matrix [default: told by its content]
    #[arg(long)]
    format: Option<Format>,
    /// The first row of a list or a matrix is a header [default: told by its content]
    #[arg(long, conflicts_with = "no_header")]
    pub header: bool,
    /// The first row of a list or a matrix is data
    #[arg(long)]
    no_header: bool,
}

impl FormatOptions {
    /// Reads a file that must hold one graph.
    pub fn read(&self, context: &Context, path: &Path) -> Result<Graph> {
        self.parse(context, &files::read(context, path)?, files::name(path))
    }

    /// Reads one graph from the bytes of the file called `name`.
    pub fn parse(&self, context: &Context, bytes: &[u8], name: impl AsRef<str>) -> Result<Graph> {
        let parsed = formats::read(bytes, &self.for_reader(), &context.budget);
        let parsed = parsed.map_err(|error| error.in_file(name.as_ref()))?;
        Ok(tell_notes(context, parsed, name.as_ref()))
    }

    /// Opens a file that holds one graph or a stream of them.
    pub fn open(&self, context: &Context, path: &Path) -> Result<Graphs> {
        let input = formats::open(files::open(path)?, &self.for_reader(), &context.budget);
        Ok(match input.map_err(|error| error.in_file(files::name(path)))? {
            Input::One(parsed) => Graphs::One(tell_notes(context, parsed, &files::name(path))),
            Input::Stream(stream) => Graphs::Stream(stream),
        })
    }

    fn for_reader(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        if let Some(format) = self.format {
            options = options.with_format(format);
        }
        if self.header || self.no_header {
            options = options.with_header(self.header);
        }
        options
    }
}

fn tell_notes(context: &Context, parsed: Parsed, name: &str) -> Graph {
    parsed.notes.iter().for_each(|note| context.note(&format!("{name}: {note}")));
    parsed.graph
}

/// Where a graph or a picture of one goes, and in what format.
#[derive(clap::Args)]
pub struct GraphOutput {
    /// Write to this file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write svg, dot, graph6, sparse6, digraph6, dimacs, graphml, json, csv, edge-list, adjacency-list,
    /// adjacency-matrix or incidence-matrix [default: as the extension says, or else dot]
    #[arg(long, value_name = "FORMAT", value_parser = OutputFormat::parse)]
    output_format: Option<OutputFormat>,
}

#[derive(Clone, Copy)]
enum OutputFormat {
    Svg,
    Graph(Format),
}

impl OutputFormat {
    fn parse(name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case("svg") {
            return Ok(Self::Svg);
        }
        name.parse().map(Self::Graph).map_err(|error: Error| error.remark("or svg, for a picture"))
    }
}

impl GraphOutput {
    /// The file that was named, which may be `-`.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    pub fn write_graph(&self, context: &Context, graph: &Graph) -> Result<()> {
        self.write_drawing(context, &Drawing::new(graph).mark("start", graph.start()?))
    }

    /// Writes the picture as SVG or DOT, and in any other format the graph alone.
    pub fn write_drawing(&self, context: &Context, drawing: &Drawing) -> Result<()> {
        let picture = match self.format()? {
            OutputFormat::Svg => drawing.svg(&context.budget)?,
            OutputFormat::Graph(Format::Dot) => drawing.dot(),
            OutputFormat::Graph(format) => {
                files::write(self.path(), |out| formats::write(drawing.graph(), format, out))?;
                if !format.keeps_names() {
                    context.note(&format!("{format} holds no names: the vertices are numbered"));
                }
                return Ok(());
            }
        };
        files::write(self.path(), |out| Ok(out.write_all(picture.as_bytes())?))
    }

    fn format(&self) -> Result<OutputFormat> {
        let extension = self.path().and_then(Path::extension).map(|text| text.to_string_lossy());
        match (self.output_format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (None, None | Some("txt" | "out")) => Ok(OutputFormat::Graph(Format::Dot)),
            (None, Some(extension)) => OutputFormat::parse(extension).map_err(|_| {
                Error::input(format!("no graph format has the extension .{extension}"))
                    .remark("use .svg, .dot, .json or the like, or give --output-format")
            }),
        }
    }
}
