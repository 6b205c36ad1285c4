//! Files named on the command line, where `-` is standard input or output.

use crate::context::Context;
use crate::terminal;
use posetgames_game_core::container::{self, Stored};
use posetgames_game_core::{Bytes, Error, Result, write_atomically};
use posetgames_graph_formats::text;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens an input as a stream.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    if is_standard(path) {
        return Ok(Box::new(BufReader::with_capacity(1 << 16, io::stdin())));
    }
    let file = File::open(path).map_err(|error| Error::from(error).in_file(name(path)))?;
    Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
}

/// Reads an input whole, if it fits in half the memory that is left.
pub fn read(context: &Context, path: &Path) -> Result<Vec<u8>> {
    let limit = context.budget.memory_left() / 2;
    let mut bytes = Vec::new();
    let error = match open(path)?.take(limit + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= limit => return Ok(bytes),
        Ok(_) => Error::exhausted(format!("over {}, half the memory limit", Bytes(limit))),
        Err(error) => error.into(),
    };
    Err(error.in_file(name(path)))
}

/// Reads an input as text, in whatever encoding it was saved.
pub fn read_text(context: &Context, path: &Path) -> Result<String> {
    let decoded = text::decode(&read(context, path)?, &context.budget);
    let decoded = decoded.map_err(|error| error.in_file(name(path)))?;
    if let Some(note) = &decoded.note {
        context.note(&format!("{}: {note}", name(path)));
    }
    Ok(decoded.text)
}

/// Writes an output atomically, or to standard output if it is `-` or not given.
pub fn write(path: Option<&Path>, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if let Some(path) = path.filter(|path| !is_standard(path)) {
        return write_atomically(path, fill);
    }
    terminal::clear_bar();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// Writes a value in the binary container.
pub fn store<T: Stored>(path: &Path, value: &T) -> Result<()> {
    let bytes = container::seal(value)?;
    write(Some(path), |out| Ok(out.write_all(&bytes)?))
}
