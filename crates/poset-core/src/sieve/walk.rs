//! Visiting every block in an order that solves its options first, on all cores.
//!
//! On the way down the diagram, each element found present starts a [`Source`]: a cursor on the
//! absent branch, which then takes the same turns as the walk. At a block, each source points at
//! the positions that one move outside the block leads to.

use super::diagram::Diagram;
use posetgames_game_core::{Budget, Result};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The down-sets of a node, from the rank `start` on.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub node: u32,
    pub start: u64,
}

/// One thread's share of filling a table.
pub(super) trait Worker {
    /// Solves the positions of `block`, whose moves outside it lead to `sources`.
    fn solve(&mut self, block: Source, sources: &[Source]);

    /// Drops the sources that can have no effect. False if the positions need no more work.
    fn prune(&self, _sources: &mut Vec<Source>) -> bool {
        true
    }
}

/// A node that one thread solves.
struct Task {
    start: u64,
    count: u64,
    /// The elements present on the way to it. Its options lie in itself, or in tasks with fewer.
    present: u32,
}

pub(super) fn run<W: Worker + Send>(
    diagram: &Diagram,
    workers: impl Fn() -> Result<W>,
    budget: &Budget,
) -> Result<()> {
    let task_size = (diagram.count >> 12).clamp(1 << 13, 1 << 22);
    let mut tasks = Vec::new();
    let mut memory = budget.reserve(0, "the sieve's list of tasks")?;
    let mut pending = vec![(diagram.root(), Task { start: 0, count: diagram.count, present: 0 })];
    while let Some((id, task @ Task { start, count, present })) = pending.pop() {
        if count <= task_size {
            memory.grow(2 * size_of::<Task>() as u64)?;
            tasks.push(task);
            continue;
        }
        let (next, split) = (diagram.node(id).next, diagram.node(id).split);
        let upper = Task { start: start + split, count: count - split, present: present + 1 };
        pending.extend([(next[0], Task { start, count: split, present }), (next[1], upper)]);
    }
    tasks.sort_unstable_by_key(|task| (task.present, task.start));

    let threads = if tasks.len() == 1 { 1 } else { rayon::current_num_threads() };
    let mut workers = (0..threads).map(|_| workers()).collect::<Result<Vec<_>>>()?;
    budget.begin("Sieving down-sets", diagram.count);
    if let ([task], [worker]) = (&tasks[..], &mut workers[..]) {
        solve(diagram, task, worker);
        return budget.advance(task.count);
    }
    // One scope for all the waves, so that the threads stay awake between them.
    rayon::scope(|_| {
        tasks.chunk_by(|a, b| a.present == b.present).try_for_each(|wave| {
            let taken = AtomicUsize::new(0);
            workers.par_iter_mut().try_for_each(|worker| {
                while let Some(task) = wave.get(taken.fetch_add(1, Relaxed)) {
                    solve(diagram, task, worker);
                    budget.advance(task.count)?;
                }
                Ok(())
            })
        })
    })
}

fn solve(diagram: &Diagram, task: &Task, worker: &mut impl Worker) {
    let (mut here, mut count) = (Source { node: diagram.root(), start: 0 }, diagram.count);
    let mut sources = Vec::new();
    while count > task.count {
        let split = diagram.node(here.node).split;
        let present = task.start >= here.start + split;
        count = if present { count - split } else { split };
        here = turn(diagram, here, present, &mut sources);
    }
    descend(diagram, here, &mut sources, &mut Vec::new(), worker);
}

/// Takes one branch, with all the sources.
#[inline]
fn turn(diagram: &Diagram, here: Source, present: bool, sources: &mut Vec<Source>) -> Source {
    let node = diagram.node(here.node);
    for source in sources.iter_mut() {
        // A source that does not ask about this element has lost it to its move.
        let other = diagram.node(source.node);
        let asks = other.place == node.place;
        source.node =
            std::hint::select_unpredictable(asks, other.next[usize::from(present)], source.node);
        source.start += other.split * u64::from(asks && present);
    }
    if present {
        sources.push(Source { node: node.next[0], start: here.start });
    }
    Source {
        node: node.next[usize::from(present)],
        start: here.start + node.split * u64::from(present),
    }
}

/// It recurses only on absent elements, which form an antichain: at most log2 of the count deep.
fn descend(
    diagram: &Diagram,
    mut here: Source,
    sources: &mut Vec<Source>,
    spare: &mut Vec<Vec<Source>>,
    worker: &mut impl Worker,
) {
    while !diagram.node(here.node).is_block() {
        if !worker.prune(sources) {
            return;
        }
        let mut copy = spare.pop().unwrap_or_default();
        copy.clone_from(sources);
        let absent = turn(diagram, here, false, &mut copy);
        descend(diagram, absent, &mut copy, spare, worker);
        spare.push(copy);
        here = turn(diagram, here, true, sources);
    }
    worker.solve(here, sources);
}
