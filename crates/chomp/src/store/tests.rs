//! Stores of small boards, cut into many small tiles.

use super::format::{self, MANIFEST, Manifest, TileFile, tile_path};
use super::{Depth, build, forecast, verify};
use crate::engine::design::{Engine, Recipe};
use crate::engine::tests::{p_positions, random_board};
use crate::engine::tile::Tile;
use crate::{Position, Table};
use fastrand::Rng;
use posetgames_game_core::{Budget, ErrorKind, container};
use std::fs;
use tempfile::TempDir;

const SAMPLED: Depth = Depth::Sampled { positions: 300, seed: 1 };

fn small_store(board: &Position, engine: Engine, tile_limit: u64) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let recipe = Recipe { laid: board.clone(), engine, tile_limit };
    Manifest { recipe, entries: Vec::new() }.write(folder.path()).unwrap();
    build(board, folder.path(), &Budget::unlimited()).unwrap();
    folder
}

fn random_store(random: &mut Rng, round: usize) -> (Position, TempDir) {
    let board = random_board(random, [8, 3, 6][round % 3], [8, 90, 12][round % 3]);
    let few_rows = !round.is_multiple_of(3) && board.rows() > 1;
    let folder = small_store(
        &board,
        if few_rows { Engine::Lines } else { Engine::Blocks },
        random.u64(20..900),
    );
    (board, folder)
}

#[test]
fn a_store_answers_as_memory_does_and_passes_both_checks() {
    let (random, budget) = (&mut Rng::with_seed(5), Budget::unlimited());
    for round in 0..24 {
        let (board, folder) = random_store(random, round);
        let mut lists = [Table::open(folder.path(), &budget), Table::build(&board, &budget)]
            .map(|table| p_positions(&table.unwrap(), &board));
        lists.iter_mut().for_each(|list| list.sort_by_key(Position::to_string));
        assert_eq!(lists[0], lists[1]);
        for depth in [Depth::Full, SAMPLED] {
            assert_eq!(
                verify(folder.path(), depth, &budget).unwrap().p_positions,
                lists[0].len() as u64
            );
        }
    }
}

#[test]
fn lost_damaged_and_misplaced_tiles_are_named_and_solved_again() {
    let (random, budget) = (&mut Rng::with_seed(6), Budget::unlimited());
    for round in 0..45 {
        let (board, folder) = random_store(random, round);
        let manifest = Manifest::read(folder.path()).unwrap();
        let tiles = manifest.entries.len();
        let tile = random.usize(..tiles);
        let path = tile_path(folder.path(), tile);
        let mut bytes = fs::read(&path).unwrap();
        let at = random.usize(..bytes.len());
        bytes[at] ^= 1 << random.u32(..8);
        match random.u32(..4) {
            0 => fs::remove_file(&path),
            1 => fs::write(&path, &bytes[..at]),
            2 if tiles > 1 => {
                fs::copy(tile_path(folder.path(), (tile + 1) % tiles), &path).map(drop)
            }
            _ => fs::write(&path, bytes),
        }
        .unwrap();
        let names_it = |error: &posetgames_game_core::Error| {
            error.kind() == ErrorKind::CheckFailed
                && error.to_string().contains(&format!("{tile:06}.tile"))
        };
        assert!(names_it(&verify(folder.path(), SAMPLED, &budget).unwrap_err()));
        assert!(names_it(&Table::open(folder.path(), &budget).unwrap().count(&board).unwrap_err()));
        let built = build(&board, folder.path(), &budget).unwrap();
        assert!(built.reused == tiles - 1 && names_it(&built.repaired[0]));
        assert_eq!(Manifest::read(folder.path()).unwrap(), manifest);
    }
}

/// Flips one position, and makes every checksum and count agree with the change.
fn flip(folder: &TempDir, random: &mut Rng, p_position: bool) {
    let mut manifest = Manifest::read(folder.path()).unwrap();
    let live = (0..manifest.entries.len()).filter(|&tile| manifest.entries[tile].p_positions > 0);
    let tile = random.choice(live.collect::<Vec<_>>()).unwrap();
    let path = tile_path(folder.path(), tile);
    let mut file: TileFile = container::open(&fs::read(&path).unwrap()).unwrap();
    let mut lost: Vec<_> = Tile::from_gaps(file.gaps).offsets(0..u64::MAX).collect();
    let offset =
        if p_position { lost[random.usize(..lost.len())] } else { random.u64(..file.positions) };
    match lost.binary_search(&offset) {
        Ok(index) => drop(lost.remove(index)),
        Err(index) => lost.insert(index, offset),
    }
    lost.reverse();
    file.gaps = Tile::from_falling(&lost).gaps().into();
    let bytes = container::seal(&file).unwrap();
    let (p_positions, checksum) = (lost.len() as u64, format::checksum_of(&bytes));
    manifest.entries[tile] = format::Entry { p_positions, bytes: bytes.len() as u64, checksum };
    fs::write(path, bytes).unwrap();
    manifest.write(folder.path()).unwrap();
}

#[test]
fn the_full_check_catches_one_flipped_position_under_good_checksums() {
    let random = &mut Rng::with_seed(7);
    for round in 0..40 {
        let (_, folder) = random_store(random, round);
        flip(&folder, random, round % 2 == 0);
        let error = verify(folder.path(), Depth::Full, &Budget::unlimited()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::CheckFailed && error.message().contains("is wrong"),
            "{error}"
        );
    }
}

#[test]
fn the_sampled_check_catches_a_few_flipped_positions() {
    let random = &mut Rng::with_seed(8);
    for round in 0..6 {
        let folder = small_store(&"7x8".parse().unwrap(), Engine::Blocks, 300);
        (0..5).for_each(|_| flip(&folder, random, round % 2 == 0));
        let depth = Depth::Sampled { positions: 4000, seed: round };
        let error = verify(folder.path(), depth, &Budget::unlimited()).unwrap_err();
        assert!(error.message().contains("is wrong"), "{error}");
    }
}

#[test]
fn a_question_reads_only_the_tiles_that_it_needs() {
    let folder = small_store(&"8x8".parse().unwrap(), Engine::Blocks, 200);
    let tiles = Manifest::read(folder.path()).unwrap().entries.len();
    (tiles / 2..tiles).for_each(|tile| fs::remove_file(tile_path(folder.path(), tile)).unwrap());
    let table = Table::open(folder.path(), &Budget::unlimited()).unwrap();
    let small = "3x8".parse().unwrap();
    assert_eq!(table.count(&small).unwrap().p_positions(), 20);
    assert_eq!(table.rectangles(&small).unwrap()[23].1, table.solve(&small).unwrap());
    assert!(table.solve(table.board()).is_err());
}

#[test]
fn a_lost_manifest_is_restored_only_for_the_same_board() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::unlimited());
    let (board, path) = ("6x7".parse().unwrap(), folder.path().join(MANIFEST));
    build(&board, folder.path(), &budget).unwrap();
    let sound = fs::read(&path).unwrap();
    for damaged in [None, Some(&sound[..20])] {
        damaged.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        assert_eq!(
            verify(folder.path(), SAMPLED, &budget).unwrap_err().kind(),
            ErrorKind::CheckFailed
        );
        assert!(build(&"6x8".parse().unwrap(), folder.path(), &budget).is_err());
        assert_eq!(build(&board, folder.path(), &budget).unwrap().reused, 1);
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn a_forecast_bounds_the_speedup_by_the_critical_path() {
    let model = forecast(&"16x17".parse().unwrap(), &Budget::unlimited()).unwrap();
    assert_eq!(model.positions, 1_166_803_110);
    assert_eq!(model.speedup(1), (1.0, 1.0));
    let (least, most) = model.speedup(1 << 20);
    assert!(2.0 < least && least < most && most < model.tiles as f64);
}

#[test]
fn boards_of_few_rows_are_not_cut_into_millions_of_files() {
    for board in ["3x50000", "4x3000", "5x500", "6x250"] {
        let tiles = forecast(&board.parse().unwrap(), &Budget::unlimited()).unwrap().tiles;
        assert!(tiles < 150_000, "{board}: {tiles}");
    }
}
