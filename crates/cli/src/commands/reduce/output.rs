//! Where the translated game and its picture go.

use crate::commands::labeled_chomp;
use crate::context::Context;
use crate::files;
use posetgames_game_core::{Error, Result};
use posetgames_graph_formats::{self as formats, Drawing, Format};
use posetgames_reductions::{Instance, Kind, Move, Reduction};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Outputs {
    /// Write the game to this file [default: standard output, unless --check or --json fills it]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For a poset or a graph: dot, json, graphml, edge-list or another graph format
    /// [default: as the extension says, or else dot]
    #[arg(long, value_name = "FORMAT")]
    output_format: Option<String>,
    /// Also draw the game, with a frame round each gadget, as .svg or .dot
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
}

/// The outputs, once they are known to suit the target.
pub struct Plan<'a> {
    game: Option<(&'a Path, Form)>,
    picture: Option<(&'a Path, Form)>,
}

#[derive(Clone, Copy)]
enum Form {
    /// The one file format of a game that is no graph.
    Own,
    Graph(Format),
    Svg,
}

impl Form {
    /// The form that `name` asks for, if a game of this kind can take it.
    fn named(name: &str, kind: Kind) -> Option<Self> {
        let is_graph = matches!(kind, Kind::Poset | Kind::Geography | Kind::Kayles);
        match name.to_lowercase().as_str() {
            "svg" => (is_graph || kind == Kind::LabeledChomp).then_some(Self::Svg),
            name if is_graph => name.parse().ok().map(Self::Graph),
            "qdimacs" if kind == Kind::Qbf => Some(Self::Own),
            name => (name == "text" || name == kind.name()).then_some(Self::Own),
        }
    }

    fn of_file(path: &Path, kind: Kind) -> Option<Self> {
        Self::named(path.extension()?.to_str()?, kind)
    }
}

impl Outputs {
    pub fn plan(&self, kind: Kind, report_wanted: bool) -> Result<Plan<'_>> {
        let path = self.output.as_deref().or((!report_wanted).then_some(Path::new("-")));
        let form = match &self.output_format {
            Some(name) => Form::named(name, kind).ok_or_else(|| {
                Error::input(format!("a {kind} game cannot be written as {name}"))
            })?,
            None => path
                .and_then(|path| Form::of_file(path, kind))
                .or(Form::named("dot", kind))
                .unwrap_or(Form::Own),
        };
        let picture = self.draw.as_deref().map(|path| match Form::of_file(path, kind) {
            Some(form @ (Form::Svg | Form::Graph(Format::Dot))) => Ok((path, form)),
            _ => Err(Error::input(format!("a {kind} game cannot be drawn as {}", path.display()))
                .remark("a poset or a graph is drawn as .svg or .dot, and Labeled Chomp as .svg")),
        });
        if self.draw.is_some() && self.draw == self.output {
            return Err(Error::input("--draw and --output name the same file"));
        }
        Ok(Plan { game: path.map(|path| (path, form)), picture: picture.transpose()? })
    }
}

impl Plan<'_> {
    pub fn uses_standard_output(&self) -> bool {
        self.game.is_some_and(|(path, _)| path == Path::new("-"))
    }

    /// The file that the target's own `solve` can read, if one is written.
    pub fn file(&self) -> Option<&Path> {
        let (path, form) = self.game.filter(|_| !self.uses_standard_output())?;
        (!matches!(form, Form::Svg)).then_some(path)
    }

    pub fn write_game(&self, reduction: &Reduction, context: &Context) -> Result<()> {
        self.game.map_or(Ok(()), |(path, form)| write(path, form, reduction, &[], context))
    }

    pub fn write_picture(
        &self,
        reduction: &Reduction,
        winning: &[Move],
        context: &Context,
    ) -> Result<()> {
        self.picture.map_or(Ok(()), |(path, form)| write(path, form, reduction, winning, context))
    }
}

fn write(
    path: &Path,
    form: Form,
    reduction: &Reduction,
    winning: &[Move],
    context: &Context,
) -> Result<()> {
    let target = reduction.target();
    let save = |text: String| files::write(Some(path), |out| Ok(out.write_all(text.as_bytes())?));
    if let (Form::Svg, Instance::LabeledChomp(board)) = (form, target) {
        let squares = board.labels().map(|(_, square)| square);
        let squares: Vec<_> =
            squares.filter(|&square| winning.contains(&Move::Bite(square))).collect();
        return save(labeled_chomp::picture(board, &squares)?);
    }
    let Some(graph) = reduction.to_graph() else {
        return files::write(Some(path), |out| target.write(out));
    };
    let winning = winning.iter().filter_map(|chosen| graph.find(&target.move_name(chosen)));
    let mut drawing = Drawing::new(&graph)
        .mark("winning move", winning)
        .mark("the token starts here", graph.start()?);
    if target.kind() == Kind::Poset {
        drawing = drawing.upward();
    }
    match form {
        Form::Svg if target.kind() == Kind::Poset => {
            save(drawing.without_arrowheads().svg(&context.budget)?)
        }
        Form::Svg => save(drawing.svg(&context.budget)?),
        Form::Graph(Format::Dot) | Form::Own => save(drawing.dot()),
        Form::Graph(format) => {
            files::write(Some(path), |out| formats::write(&graph, format, out))?;
            if !format.keeps_names() {
                context.note(&format!(
                    "{format} holds no names, so it does not show where each piece came from"
                ));
            }
            Ok(())
        }
    }
}
