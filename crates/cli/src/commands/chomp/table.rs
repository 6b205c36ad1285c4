//! `chomp table`.

use super::board::BoardArgs;
use super::plot;
use crate::context::Context;
use crate::files;
use clap::ValueEnum;
use posetgames_chomp::{Position, Solution};
use posetgames_game_core::{Error, Result};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp table 14x14 -o bites.csv")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Keep only the boards with several winning bites
    #[arg(long)]
    several: bool,
    /// Write to this file, in the format of its extension
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write, whatever the extension
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT")]
    output_format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    Csv,
    Json,
    Svg,
}

impl Args {
    fn format(&self, context: &Context) -> Result<Format> {
        match (self.output_format, self.output.as_ref().and_then(|path| path.extension())) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(if context.json { Format::Json } else { Format::Text }),
            (None, Some(extension)) => Format::from_str(&extension.to_string_lossy(), true)
                .map_err(|_| {
                    Error::input(
                        "a table is written as .csv, .svg, .json or .txt; or give --output-format",
                    )
                }),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let format = args.format(context)?;
    let (board, table) = args.board.with_table(context)?;
    let mut boards = table.rectangles(&board)?;
    boards.retain(|(_, solution)| !args.several || solution.winning_bites().len() > 1);
    files::write(args.output.as_deref(), |out| write(&boards, format, out))?;
    match &args.output {
        Some(path) if context.json && path.as_os_str() != "-" => {
            files::write(None, |out| write(&boards, Format::Json, out))
        }
        _ => Ok(()),
    }
}

fn write(boards: &[(Position, Solution)], format: Format, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Svg => out.write_all(plot::bites_svg(boards)?.as_bytes())?,
        Format::Json => {
            out.write_all(b"{\"boards\":[")?;
            for (index, (bar, solution)) in boards.iter().enumerate() {
                let (rows, columns, bites) = (bar.rows(), bar.columns(), solution.winning_bites());
                let entry = json!({ "rows": rows, "columns": columns, "winning_moves": bites });
                write!(out, "{}{entry}", if index == 0 { "" } else { "," })?;
            }
            out.write_all(b"]}\n")?;
        }
        Format::Csv => {
            writeln!(out, "rows,columns,count,winning_moves")?;
            for (bar, solution) in boards {
                let count = solution.winning_bites().len();
                writeln!(out, "{},{},{count},\"{}\"", bar.rows(), bar.columns(), bites(solution))?;
            }
        }
        Format::Text => {
            writeln!(
                out,
                "Winning bites as (row,column); whoever eats the poison at (1,1) loses."
            )?;
            for (bar, solution) in boards {
                let bites =
                    if solution.outcome().is_win() { bites(solution) } else { "none".to_owned() };
                writeln!(out, "{:>9}  {bites}", bar.to_string())?;
            }
        }
    }
    Ok(())
}

fn bites(solution: &Solution) -> String {
    solution.winning_bites().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
