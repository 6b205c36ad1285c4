//! Writing a file so that it is either whole or as it was.

use crate::{Error, Result};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

/// Replaces `path` with what `fill` writes, or leaves it untouched if anything fails.
///
/// The bytes go to a hidden file ending in `.partial` beside it, which is synced and then renamed.
/// A link is followed. A device or a pipe cannot be replaced, so it is written in place.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let named = |error: std::io::Error| Error::from(error).in_file(path.display());
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out)?;
        out.flush().map_err(named)
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return write_to(&File::create(path).map_err(named)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // Opened by hand, the file gets the usual permissions and not a temporary file's private ones.
    let partial = builder.prefix(".").suffix(".partial").make_in(folder, |at| File::create_new(at));
    let partial = partial.map_err(named)?;
    if let Some(found) = existing {
        partial.as_file().set_permissions(found.permissions()).map_err(named)?;
    }
    write_to(partial.as_file())?;
    partial.as_file().sync_all().map_err(named)?;
    partial.persist(&target).map_err(|failure| named(failure.error))?;
    Ok(())
}
