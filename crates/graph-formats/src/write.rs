//! Handing a graph to the writer for a format.

use crate::{Drawing, Format, Graph};
use posetgames_game_core::{Error, Result};
use std::io::Write;

/// Writes a graph.
pub fn write(graph: &Graph, format: Format, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Dot => Ok(out.write_all(Drawing::new(graph).dot().as_bytes())?),
        _ => Err(Error::input(format!("{format} cannot be written"))),
    }
}
