//! `chomp plot`.

mod bites;
mod grid;
mod heat;
mod sheets;

pub use bites::bites_svg;

use super::board::BoardArgs;
use crate::context::Context;
use crate::files;
use posetgames_chomp::{Bite, Position};
use posetgames_game_core::{Error, Result};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp plot bites 10x14 -o bites.svg")]
pub struct Args {
    #[command(subcommand)]
    picture: Picture,
    /// Write to this file [default: standard output]
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The picture's own format, svg or png, to write it under any file name
    #[arg(long, global = true, ignore_case = true, value_parser = ["svg", "png"], value_name = "FORMAT")]
    output_format: Option<String>,
}

#[derive(clap::Subcommand)]
enum Picture {
    /// The winning bites of every rectangle inside a board, as SVG
    #[command(after_help = "Example:\n  posetgames chomp plot bites 10x14 -o bites.svg")]
    Bites(BoardArgs),
    /// The Grundy values of every rectangle inside a board, as an SVG heat map
    #[command(after_help = "Example:\n  posetgames chomp plot grundy 12x12 -o grundy.svg")]
    Grundy {
        /// 8x10 (rows by columns), 5,5,3 (row lengths from the poisoned row) or path:01001101
        board: String,
    },
    /// The three-row P-positions whose top row has a given length, as PNG
    #[command(after_help = "Example:\n  posetgames chomp plot sheets 100 300 -o sheets.png")]
    Sheets {
        /// The lengths of the top row: one panel for each
        #[arg(value_name = "X", value_delimiter = ',', default_values = ["100", "300"])]
        levels: Vec<u64>,
    },
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let format = if matches!(args.picture, Picture::Sheets { .. }) { "png" } else { "svg" };
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let extension =
        path.and_then(Path::extension).map(|extension| extension.to_string_lossy().into());
    if args
        .output_format
        .or(extension)
        .is_some_and(|asked: String| !asked.eq_ignore_ascii_case(format))
    {
        return Err(Error::input(format!("this picture can be written only as .{format}")));
    }
    if context.json && path.is_none() {
        return Err(Error::input("with --json, name a file for the picture with -o"));
    }
    let write = |svg: String| files::write(path, |out| Ok(out.write_all(svg.as_bytes())?));
    match &args.picture {
        Picture::Bites(board) => {
            grid::check_size(board.position()?.squares())?;
            let (board, table) = board.with_table(context)?;
            write(bites_svg(&table.rectangles(&board)?)?)?;
        }
        Picture::Grundy { board } => {
            let board: Position = board.parse()?;
            grid::check_size(board.squares())?;
            let corners = std::iter::once(Bite::POISON).chain(board.bites());
            let bars = corners.map(|corner| Position::try_from(vec![corner]));
            let bars = bars.collect::<Result<Vec<_>>>()?;
            let values = posetgames_chomp::grundy_values(&board, &bars, &context.budget)?;
            write(heat::svg(&bars, &values)?)?;
        }
        Picture::Sheets { levels } => sheets::draw(levels, &context.budget)?.write_png(path, 1)?,
    }
    match path.filter(|_| context.json) {
        Some(path) => {
            context.answer(&json!({ "output": files::name(path), "format": format }), String::new)
        }
        None => Ok(()),
    }
}
