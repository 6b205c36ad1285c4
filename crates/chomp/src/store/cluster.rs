//! One build shared among the ranks of an MPI job.
//!
//! Each tile belongs to one rank, which solves it on its rayon pool and writes it to the shared
//! store. Only news travels by MPI: in rounds, every rank tells all the others which tiles it has
//! finished. All ranks hear the same rounds, so they agree on when to stop. Nothing in the store
//! says who wrote a tile, so a job can resume with any number of ranks.

use super::builder::{Built, build_claimed, claim, finish, resumable};
use super::disk::{Log, OnDisk};
use super::format::{Entry, Manifest};
use crate::Position;
use crate::engine::design::{Design, Engine};
use crate::engine::schedule::Schedule;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives};
use posetgames_game_core::{Budget, Error, Result};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

//  One rank's words in a round:
//  [ failed | tiles adopted so far | n | n times: tile, P-positions, bytes, checksum | zeros ]
const HEADER: usize = 3;
const RECORD: usize = 4;
const RECORDS: usize = 64;
const WORDS: usize = HEADER + RECORDS * RECORD;
/// MPI waits by spinning, which would take a core from the solver, so a round is polled.
const POLL: Duration = Duration::from_micros(700);

/// As [`build`](super::build), on every rank of the MPI job that this process belongs to.
///
/// It starts and ends MPI, so a process can call it once. Rank 0 gets the report, and a rank that
/// fails gets its error; the others get `None`. [`Built::repaired`] names only rank 0's repairs.
/// The few-row engine is one sweep, so rank 0 runs it alone.
pub fn build_with_mpi(board: &Position, folder: &Path, budget: &Budget) -> Result<Option<Built>> {
    let (universe, _) = mpi::initialize_with_threading(mpi::Threading::Funneled)
        .ok_or_else(|| Error::input("MPI has been started once already in this process"))?;
    let world = universe.world();
    let neighbours = world.split_shared(0).size() as u64;
    let claimed = (world.rank() == 0).then(|| claim(board, folder, budget)).transpose();
    let Some(claimed) = unless_any_failed(&world, claimed)? else { return Ok(None) };
    let Some(manifest) = unless_any_failed(&world, Manifest::read(folder))? else {
        return Ok(None);
    };
    if manifest.recipe.engine == Engine::Lines {
        let built = claimed.is_some().then(|| build_claimed(manifest, folder, budget)).transpose();
        return Ok(unless_any_failed(&world, built)?.flatten());
    }
    let prepared = Design::new(manifest.recipe.clone(), budget).and_then(|design| {
        let cache = budget.memory_left().saturating_sub(design.working_bytes()) / 2 / neighbours;
        Ok((OnDisk::new(folder, manifest, &design.plan, cache, budget)?, design))
    });
    let Some((shelf, design)) = unless_any_failed(&world, prepared)? else { return Ok(None) };

    let (rank, ranks) = (world.rank() as u64, world.size() as u64);
    // Siblings stay together. Their runs differ much in size, in patterns; a hash evens that out.
    let owner = |tile: usize| {
        let last = (tile..).find(|&last| !design.plan.has_sibling(last)).unwrap_or(tile);
        (((last as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * ranks) >> 32
    };
    let schedule = Schedule::new(&design.plan, budget, |tile| owner(tile) == rank);
    let failed = AtomicBool::new(false);
    let (solved, heard) = std::thread::scope(|scope| {
        let solver = scope.spawn(|| {
            let solved = design.fill_blocks(&schedule, &shelf, budget);
            // Unless another rank's failure is what stopped this one.
            solved.or_else(|error| if failed.swap(true, Relaxed) { Ok(()) } else { Err(error) })
        });
        let heard = exchange(&world, &schedule, &shelf, design.plan.tiles().len(), &failed);
        if heard.is_none() {
            failed.store(true, Relaxed);
            schedule.fail(Error::exhausted("another rank failed"));
        }
        (solver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), heard)
    });
    solved.map_err(resumable)?;
    let Some(mut log) = heard.filter(|_| rank == 0) else { return Ok(None) };
    log.faults = std::mem::take(&mut shelf.log().faults);
    finish(&design, folder, log).map(Some)
}

/// This rank's result if every rank succeeded, its own error, or `None` if another rank failed.
fn unless_any_failed<T>(world: &SimpleCommunicator, result: Result<T>) -> Result<Option<T>> {
    let failures = gather(world, &[u64::from(result.is_err())]);
    Ok(Some(result?).filter(|_| !failures.contains(&1)))
}

/// Runs rounds until every tile is finished, and gives the log of them all; `None` if a rank failed.
fn exchange(
    world: &SimpleCommunicator,
    schedule: &Schedule,
    shelf: &OnDisk,
    tiles: usize,
    failed: &AtomicBool,
) -> Option<Log> {
    let (mut all, mut told) = (Log::default(), 0);
    while all.finished.len() < tiles {
        let log = shelf.log();
        let news = &log.finished[told..log.finished.len().min(told + RECORDS)];
        let mut words =
            vec![u64::from(failed.load(Relaxed)), log.adopted as u64, news.len() as u64];
        for &(tile, entry) in news {
            words.extend([tile as u64, entry.p_positions, entry.bytes, entry.checksum.into()]);
        }
        told += news.len();
        drop(log);
        words.resize(WORDS, 0);

        let round = gather(world, &words);
        let said = round.as_chunks::<WORDS>().0;
        if said.iter().any(|words| words[0] == 1) {
            return None;
        }
        all.adopted = said.iter().map(|words| words[1] as usize).sum();
        for (rank, words) in (0..).zip(said) {
            let records = &words[HEADER..].as_chunks::<RECORD>().0[..words[2] as usize];
            for &[tile, p_positions, bytes, checksum] in records {
                all.finished
                    .push((tile as usize, Entry { p_positions, bytes, checksum: checksum as u32 }));
                if rank != world.rank() {
                    // This fails only when the time is up, which the solver's own next tile reports.
                    let _ = schedule.finish(tile as usize);
                }
            }
        }
    }
    Some(all)
}

/// Every rank's `words`, in the order of the ranks.
fn gather(world: &SimpleCommunicator, words: &[u64]) -> Vec<u64> {
    let mut all = vec![0; words.len() * world.size() as usize];
    mpi::request::scope(|scope| {
        let mut request = world.immediate_all_gather_into(scope, words, &mut all[..]);
        loop {
            std::thread::sleep(POLL);
            match request.test().or_else(|request| request.test()) {
                Ok(_) => break,
                Err(pending) => request = pending,
            }
        }
    });
    all
}
