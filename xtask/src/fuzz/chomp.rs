//! Chomp's notation and files.

use super::mutate::with_checksum;
use super::targets::{assert_reads_back, assert_same, decoded, fixtures};
use posetgames_chomp::labeled::{self, LabeledChomp};
use posetgames_chomp::store::{self, Depth};
use posetgames_chomp::{Bite, Certificate, Position, Table};
use posetgames_game_core::{Budget, Game, Result, container};
use std::fs;

pub const BOARDS: &[&str] = &["8x10", "5,5,3", "path:01001101", "4 3 1"];

pub fn board(bytes: &[u8], budget: &Budget) -> Result<()> {
    let text = decoded(bytes, budget)?;
    if let Ok(bite) = text.parse::<Bite>() {
        assert_reads_back(&bite, str::parse);
    }
    let position: Position = text.parse()?;
    assert_reads_back(&position, str::parse);
    posetgames_chomp::solve(&position, budget).map(drop)
}

pub fn certificates() -> Result<Vec<Vec<u8>>> {
    let certificate = |board: &str| {
        let position = board.parse()?;
        let table = Table::build(&position, &Budget::unlimited())?;
        container::seal(&Certificate::new(&position, &table)?)
    };
    ["3x4", "3,1,1", "4,2,2"].into_iter().map(certificate).collect()
}

/// A certificate that passes proves what is true.
pub fn certificate(bytes: &[u8], budget: &Budget) -> Result<()> {
    let certificate: Certificate = container::open(bytes)?;
    let proved = certificate.check(budget)?;
    assert_eq!(
        proved.outcome(),
        posetgames_chomp::solve(certificate.position(), budget)?.outcome()
    );
    Ok(())
}

pub fn labeled_boards() -> Result<Vec<Vec<u8>>> {
    fixtures(&["formats/labeled-chomp-1.txt"])
}

pub fn labeled_board(bytes: &[u8], budget: &Budget) -> Result<()> {
    let board = LabeledChomp::read(bytes, budget)?;
    let mut file = Vec::new();
    board.write(&mut file)?;
    let back = LabeledChomp::read(&file, budget);
    assert_same(back.map(|back| back.labels().len()), &board.labels().len());
    labeled::Solver::new(&board, budget)?.winning_moves(&board.start()).map(drop)
}

const STORE: &str = "formats/chomp-store-v1/lines";
const MANIFEST: &str = "manifest";
const TILE: &str = "tiles/000/000000.tile";

pub fn store_files() -> Result<Vec<Vec<u8>>> {
    fixtures(&[MANIFEST, TILE].map(|name| format!("{STORE}/{name}")))
}

/// Opens and verifies a store of two files, with `bytes` in place of one.
pub fn store_file(bytes: &[u8], budget: &Budget) -> Result<()> {
    let [mut manifest, mut tile] = store_files()?.try_into().expect("there are two files");
    if container::kind(bytes) == container::kind(&tile) {
        // The manifest ends with the tile's checksum, and would turn any other tile away unread.
        if let Some(listed) = relisted(&manifest, &tile, bytes) {
            manifest = listed;
        }
        tile = bytes.to_vec();
    } else {
        manifest = bytes.to_vec();
    }
    let folder = tempfile::tempdir()?;
    fs::create_dir_all(folder.path().join(TILE).parent().expect("tiles lie in folders"))?;
    fs::write(folder.path().join(MANIFEST), manifest)?;
    fs::write(folder.path().join(TILE), tile)?;
    let verified = store::verify(folder.path(), Depth::Full, budget);
    let table = Table::open(folder.path(), budget)?;
    let solution = table.solve(table.board())?;
    verified?;
    assert_eq!(solution.outcome(), posetgames_chomp::solve(table.board(), budget)?.outcome());
    Ok(())
}

/// The manifest with the checksum of the `new` tile in place of that of the `old`.
fn relisted(manifest: &[u8], old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let (old, new) = (old.last_chunk::<4>()?, new.last_chunk::<4>()?);
    let mut body = manifest[..manifest.len() - 4].strip_suffix(old)?.to_vec();
    body.extend(new);
    Some(with_checksum(body))
}
