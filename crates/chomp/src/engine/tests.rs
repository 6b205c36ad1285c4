//! The engines against the definition, with tiles and leaves shrunk so that small boards cross
//! every boundary.

use super::design::{Design, Engine, Recipe};
use super::lanes::VectorPath;
use super::tile::Tile;
use crate::values::grundy::values_in;
use crate::{Lengths, Position, Table};
use fastrand::Rng;
use posetgames_game_core::{Budget, Exhaustive, Game};
use std::collections::{HashMap, HashSet};

pub(crate) fn random_board(random: &mut Rng, rows: u64, columns: u64) -> Position {
    let mut lengths: Vec<_> =
        (0..random.u64(1..=rows)).map(|_| random.u64(1..=columns * 3 / 2)).collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    Position::from_rows(lengths.into_iter().map(|length| length.min(columns))).unwrap()
}

/// Every position inside a board but the empty one, the smaller first.
pub(crate) fn positions_inside(board: &Position) -> Vec<Position> {
    let (mut all, mut seen) = (vec![board.clone()], HashSet::new());
    let mut next = 0;
    while let Some(position) = all.get(next).cloned() {
        let options = position.corners().iter().filter_map(|&corner| position.after(corner).ok());
        all.extend(options.filter(|option| seen.insert(option.clone())));
        next += 1;
    }
    all.reverse();
    all
}

fn design(
    board: &Position,
    engine: Engine,
    tile_limit: u64,
    leaf_limit: u64,
    path: VectorPath,
) -> Design {
    let recipe = Recipe { laid: board.clone(), engine, tile_limit };
    let mut design = Design::new(recipe, &Budget::unlimited()).unwrap();
    (design.leaf_limit, design.path) = (leaf_limit, path);
    design
}

/// Designs with random limits, one for each vector path.
fn shrunk(board: &Position, engine: Engine, random: &mut Rng) -> Vec<Design> {
    let mut limit = |bits: u32| random.u64(1..=1u64 << bits) >> random.u32(..bits);
    let paths = VectorPath::available().into_iter();
    paths.map(|path| design(board, engine, limit(12), limit(10), path)).collect()
}

pub(crate) fn p_positions(table: &Table, board: &Position) -> Vec<Position> {
    let mut all = Vec::new();
    let listed = table.for_each_p_position(board, |rows| {
        all.push(Position::from_rows(rows.iter().copied())?);
        Ok(())
    });
    listed.map(|()| all).unwrap()
}

#[test]
fn both_engines_agree_with_the_definition() {
    let (random, budget) = (&mut Rng::with_seed(1), Budget::unlimited());
    for round in 0..90 {
        let (rows, columns) = [(7, 7), (3, 20), (30, 2), (2, 70), (5, 9), (12, 3)][round % 6];
        let board = random_board(random, rows, columns);
        let mut twin = Exhaustive::new(&board, &budget);
        let inside = positions_inside(&board);
        let lost: HashSet<_> =
            inside.iter().filter(|p| !twin.outcome(p).unwrap().is_win()).collect();
        let mut runs = vec![(Engine::Blocks, true)];
        if (2..=6).contains(&board.rows()) {
            runs.extend([(Engine::Lines, true), (Engine::Lines, false)]);
        }
        for (engine, keep) in runs {
            for design in shrunk(&board, engine, random) {
                let table = Table::from_design(design, &budget, keep).unwrap();
                let listed = p_positions(&table, &board);
                assert_eq!(listed.iter().collect::<HashSet<_>>(), lost, "{board} {engine:?}");
                assert_eq!(table.count(&board).unwrap().positions(), inside.len() as u64 + 1);

                let part = &inside[random.usize(..inside.len())];
                assert_eq!(
                    table.solve(part).unwrap().winning_bites(),
                    twin.winning_moves(part).unwrap()
                );
                assert_eq!(table.outcome(&part.transposed()), twin.outcome(part));
                let in_part = lost.iter().filter(|p| part.contains(p)).count() as u64;
                assert_eq!(
                    table.count(&part.transposed()).unwrap().p_positions(),
                    in_part,
                    "{part}"
                );

                let rectangles = table.rectangles(part).unwrap();
                assert_eq!(rectangles.len() as u128, part.squares());
                for (bar, solution) in rectangles {
                    assert_eq!(
                        solution.winning_bites(),
                        twin.winning_moves(&bar).unwrap(),
                        "{bar}"
                    );
                }
            }
        }
    }
}

/// Lines of several words are beyond the definition's reach, so the engines check each other.
#[test]
fn the_engines_agree_on_long_rows() {
    let (random, budget) = (&mut Rng::with_seed(2), Budget::unlimited());
    for board in
        ["3x520", "700,400,130", "300,90,60,20", "4x70", "400,30,20,10,5", "330,9^5", "2x900"]
    {
        let board: Position = board.parse().unwrap();
        let blocks = design(&board, Engine::Blocks, 1 << 22, 1024, VectorPath::available()[0]);
        let expected = p_positions(&Table::from_design(blocks, &budget, true).unwrap(), &board);
        for design in shrunk(&board, Engine::Lines, random) {
            let table = Table::from_design(design, &budget, false).unwrap();
            assert!(p_positions(&table, &board) == expected, "{board}");
        }
    }
}

#[test]
fn neither_threads_nor_vector_path_nor_tile_size_change_a_table() {
    let (board, budget): (Position, _) = ("12x14".parse().unwrap(), Budget::unlimited());
    let mut lists = Vec::new();
    for path in VectorPath::available() {
        for (threads, tile_limit) in [(1, 1 << 24), (2, 1 << 16), (7, 1 << 12)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let design = design(&board, Engine::Blocks, tile_limit, 1024, path);
            let table = pool.install(|| Table::from_design(design, &budget, true)).unwrap();
            lists.push(p_positions(&table, &board));
        }
    }
    assert!(lists.iter().all(|list| *list == lists[0]));
}

#[test]
fn grundy_values_and_lengths_agree_with_the_definition() {
    let (random, budget) = (&mut Rng::with_seed(3), Budget::unlimited());
    // The first boards have values past one window and past two.
    let mut boards: Vec<Position> = ["1x600", "300,3,2"].map(|board| board.parse().unwrap()).into();
    boards.extend((0..40).map(|round| match round % 3 {
        0 => random_board(random, 7, 6),
        1 => random_board(random, 24, 2),
        _ => random_board(random, 3, 16),
    }));
    for board in boards {
        let inside = positions_inside(&board);
        let mut twin = Exhaustive::new(&board, &budget);
        let nimbers: Vec<_> =
            inside.iter().map(|position| twin.grundy(position).unwrap()).collect();
        let mut lengths: HashMap<&Position, u64> = HashMap::new();
        for position in &inside {
            let options = || position.bites().map(|bite| lengths[&board.play(position, &bite)]);
            let best = options().filter(|length| length % 2 == 1).min().or(options().max());
            lengths.insert(position, 1 + best.unwrap_or(0));
        }
        for design in shrunk(&board, Engine::Blocks, random) {
            assert_eq!(values_in(&design, &inside, &budget).unwrap(), nimbers, "{board}");
            let found = Lengths::in_design(design, &budget).unwrap();
            assert!(inside.iter().all(|p| found.of(p) == Ok(lengths[p])), "{board}");
        }
    }
}

#[test]
fn gaps_of_every_size_are_coded_and_found_again() {
    let random = &mut Rng::with_seed(4);
    for bits in [1, 8, 9, 13, 24, 38] {
        let gaps = (0..700).map(|_| 1 + (random.u64(..1 << bits) >> random.u32(..bits)));
        let ends = gaps.scan(0, |sum, gap| Some(std::mem::replace(sum, *sum + gap) + gap - 1));
        let rising: Vec<u64> = ends.collect();
        let tile = Tile::from_falling(&rising.iter().rev().copied().collect::<Vec<_>>());
        assert_eq!((tile.count(), tile.reach()), (700, rising[699] + 1));
        for _ in 0..50 {
            let start =
                rising[random.usize(..700)].saturating_sub(random.u64(..2)) + random.u64(..2);
            let range = start..start + 640;
            let expected: Vec<_> = rising.iter().copied().filter(|o| range.contains(o)).collect();
            assert_eq!(tile.offsets(range).collect::<Vec<_>>(), expected);
            let mut words = [0; 10];
            tile.scatter(start, &mut words);
            let set = (0..640).filter(|&bit| words[bit as usize / 64] >> (bit % 64) & 1 == 1);
            assert_eq!(set.map(|bit| start + bit).collect::<Vec<_>>(), expected);
        }
    }
}
