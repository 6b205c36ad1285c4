//! The sieve against the definition, and against the search where that is too slow.

use super::faces::{FACES, HOLDING, POINTS};
use super::links::{Numbering, count_inside, each_between};
use super::rules::Takeaway;
use super::sieve::Sieve;
use crate::{Solver, families};
use fastrand::Rng;
use posetgames_game_core::internal::search::{self, Question, Sums, Table};
use posetgames_game_core::{Budget, ErrorKind, Game};
use rustc_hash::FxHashMap;

fn options(position: u128) -> impl Iterator<Item = u128> {
    let faces = (0..FACES).filter(move |face| position >> face & 1 == 1);
    faces.map(move |face| position & !HOLDING[face])
}

fn is_lost(position: u128, known: &mut FxHashMap<u128, bool>) -> bool {
    if let Some(&lost) = known.get(&position) {
        return lost;
    }
    let lost = options(position).filter(|&option| is_lost(option, known)).count() == 0;
    known.insert(position, lost);
    lost
}

/// A complex of `size` faces on all seven points. It is filled in from a face of `deep` points.
fn complex(random: &mut Rng, deep: usize, size: u32) -> u128 {
    let subsets = |face: usize| (1..FACES).filter(move |subset| subset & !face == 0);
    let closure = |face| subsets(face).fold(0u128, |faces, subset| faces | 1 << subset);
    let mut points: Vec<usize> = (0..POINTS).map(|point| 1 << point).collect();
    random.shuffle(&mut points);
    let first = closure(points[..deep].iter().sum());
    let mut complex = points.iter().fold(first, |faces, &point| faces | closure(point));
    while complex.count_ones() < size {
        let grown = complex | closure(random.usize(1..FACES));
        if grown.count_ones() == complex.count_ones() + 1 {
            complex = grown;
        }
    }
    complex
}

#[test]
fn complexes_are_listed_and_numbered_in_order() {
    let (numbering, mut count, mut last) = (Numbering::new(), 0, None);
    each_between(0, u64::MAX, |complex| {
        let number = numbering.number(complex);
        assert!(last < Some(number) && numbering.complex(number) == complex);
        (count, last) = (count + 1, Some(number));
    });
    assert_eq!(count, 7_828_354, "the sixth Dedekind number");
    assert_eq!(count_inside(u64::MAX, &mut FxHashMap::default()), count);
}

#[test]
fn every_entry_agrees_with_the_definition() {
    let mut random = Rng::with_seed(1);
    for (deep, size) in [(1, 7), (1, 14), (2, 19), (3, 20), (3, 21), (4, 22), (4, 24)] {
        let (whole, mut known) = (complex(&mut random, deep, size), FxHashMap::default());
        is_lost(whole, &mut known);
        let sieve = Sieve::new(whole, &Budget::unlimited()).unwrap();
        for (&position, &lost) in &known {
            assert_eq!(sieve.is_lost(position), Some(lost), "{position:x} in {whole:x}");
        }
        assert_eq!(sieve.is_lost(!1), None);
    }
}

#[test]
fn larger_sieves_agree_with_the_search() {
    let (mut random, budget) = (Rng::with_seed(2), Budget::unlimited());
    let table = Table::new(&budget, FACES);
    let mut lost = 0;
    for (deep, size, threads) in [(1, 36, 1), (4, 38, 3), (5, 42, 2), (6, 66, 1)] {
        let whole = complex(&mut random, deep, size);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let sieve = pool.install(|| Sieve::new(whole, &budget)).unwrap();
        let positions: Vec<_> = options(whole).flat_map(options).collect();
        let questions = vec![Question::Equals(0); positions.len()];
        let list = |index, out: &mut Sums<u128>| out.add_part(positions[index], 0);
        let answers = search::answer(&Takeaway, &table, &questions, list).unwrap();
        for (&position, answer) in positions.iter().zip(answers) {
            assert_eq!(sieve.is_lost(position), Some(answer == Some(0)), "{position:x}");
            lost += usize::from(answer == Some(0));
        }
    }
    assert!(lost > 100, "only {lost} positions were lost");
}

#[test]
fn the_search_stands_in_for_a_sieve_that_does_not_fit() {
    let free = Budget::unlimited();
    let tight = Budget::unlimited().with_memory(6 << 20);
    assert_eq!(Sieve::new(!1, &tight).err().map(|error| error.kind()), Some(ErrorKind::Exhausted));

    // All the edges on seven points, and the first seven triangles.
    let poset = families::boolean_lattice(POINTS, 3, &free).unwrap().without_least();
    let is_triangle = |&x: &_| poset.upper_covers(x).is_empty();
    let triangles = poset.linear_extension().iter().copied().filter(is_triangle);
    let position = triangles.skip(7).fold(poset.start(), |at, x| poset.play(&at, &x));
    let winning = |budget| Solver::new(&poset, budget).winning_moves(&position).unwrap();
    assert_eq!(winning(&tight), winning(&free));
    assert!(!winning(&free).is_empty());
}
