//! Claiming a folder, and filling it with tiles.

use super::disk::{Log, OnDisk};
use super::format::{LOCK, MANIFEST, Manifest, PARTIAL, TILES, TileFile};
use crate::Position;
use crate::engine::design::{Design, Recipe};
use crate::engine::shape::Shape;
use posetgames_game_core::{Budget, Error, ErrorKind, Result};
use std::fs::{self, File, TryLockError};
use std::path::Path;

/// What a build did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    /// The positions inside the board, the empty board among them.
    pub positions: u64,
    /// The P-positions among them.
    pub p_positions: u64,
    /// The size of all the tile files.
    pub bytes: u64,
    /// The number of tiles.
    pub tiles: usize,
    /// How many of them an earlier run had finished.
    pub reused: usize,
    /// Each tile that was found damaged or missing, and was solved again.
    pub repaired: Vec<Error>,
}

/// Writes the table of `board` in `folder`, or finishes or repairs the one that is there.
///
/// The table need not fit in memory. The tiles are the same whatever the threads, and however often
/// the build is interrupted.
pub fn build(board: &Position, folder: &Path, budget: &Budget) -> Result<Built> {
    let (_lock, manifest) = claim(board, folder, budget)?;
    build_claimed(manifest, folder, budget)
}

pub(super) fn build_claimed(manifest: Manifest, folder: &Path, budget: &Budget) -> Result<Built> {
    let design = Design::new(manifest.recipe.clone(), budget)?;
    let cache = budget.memory_left().saturating_sub(design.working_bytes()) / 2;
    let shelf = OnDisk::new(folder, manifest, &design.plan, cache, budget)?;
    design.fill(&shelf, budget).map_err(resumable)?;
    let log = std::mem::take(&mut *shelf.log());
    finish(&design, folder, log)
}

pub(super) fn resumable(error: Error) -> Error {
    error.remark("the same command goes on from there")
}

/// Lists every tile in the manifest.
pub(super) fn finish(design: &Design, folder: &Path, mut log: Log) -> Result<Built> {
    log.finished.sort_unstable_by_key(|finished| finished.0);
    log.faults.sort_by_cached_key(Error::to_string);
    let entries: Vec<_> = log.finished.into_iter().map(|finished| finished.1).collect();
    let built = Built {
        positions: design.plan.ranking.total(),
        p_positions: entries.iter().map(|entry| entry.p_positions).sum(),
        bytes: entries.iter().map(|entry| entry.bytes).sum(),
        tiles: entries.len(),
        reused: log.adopted,
        repaired: log.faults,
    };
    Manifest { recipe: design.recipe.clone(), entries }.write(folder).map_err(resumable)?;
    Ok(built)
}

/// Locks the store for as long as the file is open, and gives its manifest, new or old.
pub(super) fn claim(board: &Position, folder: &Path, budget: &Budget) -> Result<(File, Manifest)> {
    let named = |error: std::io::Error| Error::from(error).in_file(folder.display());
    // Nothing is written before the folder is known to be ours, and then it is looked at again
    // under the lock.
    manifest_for(board, folder, budget)?;
    fs::create_dir_all(folder).map_err(named)?;
    let lock = File::options().create(true).append(true).open(folder.join(LOCK)).map_err(named)?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            Error::input("another build is using this store").in_file(folder.display())
        }
        TryLockError::Error(error) => named(error),
    })?;
    let manifest = manifest_for(board, folder, budget)?;
    if Manifest::read(folder).is_err() {
        manifest.write(folder)?;
    }
    fs::create_dir_all(folder.join(TILES)).map_err(named)?;
    for place in [folder.to_owned(), folder.join(TILES)] {
        for name in names_in(&place)?.into_iter().filter(|name| is_partial(name)) {
            fs::remove_file(place.join(name)).map_err(named)?;
        }
    }
    Ok((lock, manifest))
}

fn manifest_for(board: &Position, folder: &Path, budget: &Budget) -> Result<Manifest> {
    let refuse = |reason: String| Error::input(reason).in_file(folder.display());
    let fault = match Manifest::read(folder) {
        Ok(found) if [board, &board.transposed()].contains(&&found.recipe.laid) => {
            return Ok(found);
        }
        Ok(found) => {
            return Err(refuse(format!("this store holds {}, not {board}", found.recipe.laid)));
        }
        Err(fault) => fault,
    };
    let names = names_in(folder)?;
    let has = |name: &str| names.iter().any(|found| found == name);
    let shape = Shape::new(board)?;
    let fresh = || Ok(Manifest { recipe: Recipe::choose(&shape, budget)?, entries: Vec::new() });
    let unused = |name: &&String| *name == LOCK || *name == "lost+found" || is_partial(name);
    match names.iter().find(|name| !unused(name)) {
        None => check_room(&shape, folder).and_then(|()| fresh()),
        // A manifest that is lost or damaged is written anew if the tiles are this board's.
        Some(_) if fault.kind() == ErrorKind::CheckFailed && has(TILES) => {
            let manifest = fresh()?;
            let table = manifest.fingerprint()?;
            let ours = (0..16).any(|tile| TileFile::read(folder, tile, table, None).is_ok());
            let remark = || fault.remark(format!("the tiles beside it are not those of {board}"));
            if ours { Ok(manifest) } else { Err(remark()) }
        }
        Some(_) if has(MANIFEST) && fault.kind() != ErrorKind::CheckFailed => Err(fault),
        Some(name) => Err(refuse(format!(
            "this folder holds {name}, and is not a Chomp store; name an empty or new one"
        ))),
    }
}

/// Refuses a table that the disk cannot hold.
fn check_room(shape: &Shape, folder: &Path) -> Result<()> {
    let absolute = std::path::absolute(folder)?;
    match absolute.ancestors().find_map(|place| fs4::available_space(place).ok()) {
        Some(free) if shape.log_table_bytes() > (free as f64).log10() => {
            Err(shape.refusal(shape.log_table_bytes(), "disk space", free))
        }
        _ => Ok(()),
    }
}

fn is_partial(name: &str) -> bool {
    name.starts_with('.') && name.ends_with(PARTIAL)
}

/// The names in a folder, sorted; none if it does not exist.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: std::io::Result<fs::DirEntry>| {
        Ok(entry?.file_name().to_string_lossy().into_owned())
    };
    let mut names: Vec<String> =
        match fs::read_dir(folder).and_then(|entries| entries.map(name).collect()) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
            listed => listed.map_err(|error| Error::from(error).in_file(folder.display()))?,
        };
    names.sort();
    Ok(names)
}
