//! Checks of the poset solver: against the definition, engine against engine, and known counts.

use super::{Verifier, compared, csv_rows, ensure, mismatch};
use crate::process::{command, output_of, root};
use posetgames_game_core::{Budget, Error, Exhaustive, Game, Misere, Nimber, Result};
use posetgames_graph_formats::{BareGraph, Drawing, Input, ReadOptions, open};
use posetgames_poset_core::{Certificate, Convention, Element, Engine, Poset, Solver, families};
use rayon::prelude::*;
use std::path::Path;

const GENERATORS: &[&str] = &["nauty-genposetg", "genposetg"];
const RECORDED: &str = "docs/results/box-bites.csv";
const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

pub fn run(verifier: &mut Verifier) {
    let (full, budget) = (verifier.options.full, &Budget::unlimited());
    let scale = if full { 10 } else { 1 };
    verifier.check_with("poset: engines on all small posets", GENERATORS, |generator, _| {
        let points = if full { 8 } else { 7 };
        let mut count = 0;
        for points in 3..=points {
            count += for_all_posets(&generator, points, against_definition)?.len();
        }
        Ok(format!("{count} posets of 3 to {points} points, normal and misère"))
    });
    verifier.check_with("poset: census", GENERATORS, |generator, _| {
        census(&generator, if full { 10 } else { 8 })
    });
    verifier.check("poset: engines on random posets", |random| {
        for _ in 0..150 * scale {
            let density = 0.15 + random.f64() / 3.0;
            against_definition(&families::random(
                random.usize(13..24),
                density,
                random.u64(..),
                budget,
            )?)?;
        }
        Ok(format!("{} posets of 13 to 23 elements, normal and misère", 150 * scale))
    });
    verifier.check("poset: sieve against search", |random| {
        for _ in 0..10 * scale {
            let poset = families::random(random.usize(40..90), 0.2, random.u64(..), budget)?;
            let convention = CONVENTIONS[random.usize(..2)];
            same(
                &poset,
                answer(&poset, convention, Engine::Sieve)?,
                answer(&poset, convention, Engine::Search)?,
            )?;
        }
        Ok(format!("{} posets of 40 to 89 elements", 10 * scale))
    });
    verifier.check("poset: certificates", |random| {
        for convention in CONVENTIONS.repeat(20 * scale) {
            let poset = families::random(random.usize(..26), 0.25, random.u64(..), budget)?;
            let mut solver = Solver::new(&poset, budget).with_convention(convention);
            let proof = Certificate::record(&mut solver)?.check(budget)?;
            same(&poset, proof.winning_moves(), &solver.winning_moves(&poset.start())?)?;
        }
        Ok(format!("{} strategies played against every reply", 40 * scale))
    });
    verifier.check("poset: subset takeaway", |_| {
        let largest = if full { 6 } else { 5 };
        for points in 2..=largest {
            let poset = families::boolean_lattice(points, points - 1, budget)?.without_least();
            for engine in [Engine::Sieve, Engine::Search] {
                let mut solver = Solver::new(&poset, budget).with_engine(engine);
                same(&poset, solver.winning_moves(&poset.start())?, Vec::new())?;
            }
        }
        Ok(format!("a second-player win on 2 to {largest} points, by both engines"))
    });
    verifier.check("poset: subset takeaway on seven points", |_| seven_points(full));
    verifier.check("poset: the recorded boxes", |_| recorded_boxes(if full { 150 } else { 64 }));
}

/// The results of Brouwer and Christensen, which take too long unless `full` is set. The complete
/// graph, whose value is its order modulo 3, is always checked.
fn seven_points(full: bool) -> Result<String> {
    let budget = &Budget::unlimited();
    // The size of the largest sets, and of those that win. The graph is won by taking a point.
    let cases = [(2, Some(1)), (3, None), (6, Some(4))];
    let cases = &cases[..if full { 3 } else { 1 }];
    for &(largest, winning_size) in cases {
        let poset = families::boolean_lattice(7, largest, budget)?.without_least();
        let wins = |x: &_| Some(poset.name(*x).split(',').count()) == winning_size;
        let expected: Vec<_> = poset.moves(&poset.start()).into_iter().filter(wins).collect();
        same(&poset, Solver::new(&poset, budget).winning_moves(&poset.start())?, expected)?;
    }
    Ok(format!("every first move, with sets of up to {} points", cases[cases.len() - 1].0))
}

/// Solves again, each on its own, the recorded boxes of up to `most_cells` cells.
fn recorded_boxes(most_cells: usize) -> Result<String> {
    let (budget, mut recomputed) = (&Budget::unlimited(), 0);
    for row in csv_rows(RECORDED)? {
        let (x, y, z, recorded): (usize, usize, usize, String) = row;
        if x * y * z <= most_cells {
            let poset = families::grid(&[x, y, z], budget)?.without_least();
            let bites = Solver::new(&poset, budget).winning_moves(&poset.start())?;
            let names: Vec<_> = bites.iter().map(|&bite| poset.name(bite)).collect();
            same(&poset, names.join(" "), recorded)?;
            recomputed += 1;
        }
    }
    Ok(format!("{recomputed} boxes of up to {most_cells} cells recomputed"))
}

fn same<T: PartialEq + std::fmt::Debug>(poset: &Poset, found: T, expected: T) -> Result<()> {
    if compared(found == expected) {
        return Ok(());
    }
    let file = Drawing::new(&poset.to_graph()).dot();
    Err(mismatch(
        &format!("found {found:?} and expected {expected:?}"),
        "poset.dot",
        file.as_bytes(),
    ))
}

/// The moves come first, so that they are found from outcomes alone.
fn answer(poset: &Poset, convention: Convention, engine: Engine) -> Result<(Vec<Element>, Nimber)> {
    let budget = Budget::unlimited();
    let mut solver = Solver::new(poset, &budget).with_convention(convention).with_engine(engine);
    Ok((solver.winning_moves(&poset.start())?, solver.grundy(&poset.start())?))
}

fn against_definition(poset: &Poset) -> Result<()> {
    let (budget, rules) = (Budget::unlimited(), Misere(poset));
    let (mut normal, mut misere) =
        (Exhaustive::new(poset, &budget), Exhaustive::new(&rules, &budget));
    let misere_moves = misere.winning_moves(&rules.start())?.into_iter().flatten().collect();
    let truths = [
        (normal.winning_moves(&poset.start())?, normal.grundy(&poset.start())?),
        (misere_moves, misere.grundy(&rules.start())?),
    ];
    for (convention, truth) in CONVENTIONS.into_iter().zip(&truths) {
        for engine in [Engine::Automatic, Engine::Sieve, Engine::Search] {
            same(poset, &answer(poset, convention, engine)?, truth)?;
        }
    }
    Ok(())
}

/// What `work` gives for each unlabelled poset of this size.
fn for_all_posets<T: Send>(
    generator: &Path,
    points: usize,
    work: impl Fn(&Poset) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let budget = Budget::unlimited();
    let listed = output_of(&mut command(generator, &format!("{points} o q")), &[])?;
    let Input::Stream(stream) =
        open(std::io::Cursor::new(listed), &ReadOptions::default(), &budget)?
    else {
        return Err(Error::check_failed("genposetg wrote no stream"));
    };
    let batches = stream.par_bridge().map(|batch| {
        let mut graph = BareGraph::default();
        let results = batch.as_ref().map_err(Error::clone)?.lines().map(|line| {
            line.decode_into(&mut graph, &budget)?;
            work(&Poset::new(
                points,
                graph.edges().iter().map(|&(high, low)| (low as usize, high as usize)),
            )?)
        });
        results.collect::<Result<Vec<T>>>()
    });
    Ok(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn census(generator: &Path, largest: usize) -> Result<String> {
    let table = std::fs::read_to_string(root().join("fixtures/posets/census.tsv"))?;
    let (budget, mut count) = (Budget::unlimited(), 0);
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let numbers: Vec<usize> = row.split(['\t', ',']).flat_map(str::parse).collect();
        if let [points, _, ref known @ ..] = numbers[..]
            && (3..=largest).contains(&points)
        {
            let values = for_all_posets(generator, points, |it| {
                Solver::new(it, &budget).grundy(&it.start())
            })?;
            let mut histogram = vec![0; points + 1];
            values.iter().for_each(|value| histogram[value.0 as usize] += 1);
            ensure(histogram == known, || format!("{points} points give {histogram:?}"))?;
            count += values.len();
        }
    }
    Ok(format!("the known histograms of {count} posets of up to {largest} points"))
}
