//! `chomp count` and `chomp list`.

use super::board::BoardArgs;
use crate::context::Context;
use crate::files;
use posetgames_game_core::Result;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp count 16x17")]
pub struct CountArgs {
    #[command(flatten)]
    board: BoardArgs,
}

pub fn count(args: CountArgs, context: &Context) -> Result<()> {
    let (board, table) = args.board.with_table(context)?;
    let count = table.count(&board)?;
    let (positions, p_positions) = (count.positions(), count.p_positions());
    let json = json!({
        "board": board.to_string(),
        "positions": positions,
        "p_positions": p_positions,
        "vector_path": posetgames_chomp::vector_path(),
    });
    context.answer(&json, || {
        format!(
            "Chomp inside {board}. Whoever eats the poison loses.\n\
             Positions: {positions}, with the empty board\n\
             P-positions: {p_positions}, with the lone poison"
        )
    })
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  posetgames chomp list 3x8 -o losing.csv")]
pub struct ListArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// One line for each P-position: the length of each of the board's rows, zeros included.
pub fn list(args: ListArgs, context: &Context) -> Result<()> {
    let (board, table) = args.board.with_table(context)?;
    let mut digits = itoa::Buffer::new();
    files::write(args.output.as_deref(), |out| {
        if !context.json {
            let names: Vec<_> = (1..=board.rows()).map(|row| format!("row_{row}")).collect();
            writeln!(out, "{}", names.join(","))?;
        }
        let (open, close) = if context.json { ("{\"rows\":[", "]}\n") } else { ("", "\n") };
        let mut line = String::new();
        table.for_each_p_position(&board, |lengths| {
            line.replace_range(.., open);
            for row in 0..board.rows() as usize {
                line += if row == 0 { "" } else { "," };
                line += digits.format(lengths.get(row).copied().unwrap_or(0));
            }
            line += close;
            Ok(out.write_all(line.as_bytes())?)
        })
    })
}
