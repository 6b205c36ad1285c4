//! Threads that run the same search side by side.
//!
//! Answers travel only through the [`Table`]. Each thread marks the positions that it has open, so
//! that the others can put those off, and it gives up on one that another has settled meanwhile.

use super::knowledge::{Knowledge, Question};
use super::standing::Standing;
use super::table::{Effort, Table};
use crate::internal::Digest;
use crate::{Error, Reservation, Result};
use rayon::prelude::*;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Steps between looks at the clock and at what other threads have settled. A step is about the
/// work of making one option.
const POLL_STEPS: u64 = 1 << 11;
/// Polls that one thread works alone, so that easy questions do not pay for waking the others.
const POLLS_ALONE: u64 = 16;
/// How many of a thread's outermost goals are marked as busy and watched.
const SHARED_DEPTH: usize = 64;
/// What one level of a recursion takes on the stack, with room to spare.
const FRAME_BYTES: usize = 768;

/// Why a recursion is being unwound.
#[derive(Debug)]
pub enum Halt {
    /// The budget is spent.
    Failed(Error),
    /// Another thread has answered the goal at this depth.
    Overtaken(usize, Knowledge),
    /// This thread's turn is over: the others are to join in, or one of them has failed.
    Dismissed,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of one level of a search.
pub type Flow<T> = Result<T, Halt>;

/// Runs one level of a recursion that may be as deep as the game, on a stack that grows.
/// WebAssembly's call stack belongs to the browser, which throws an exception when it is full.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    #[cfg(target_family = "wasm")]
    return level();
    #[cfg(not(target_family = "wasm"))]
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}

/// A question that a thread is working on.
struct Goal {
    /// Where its key begins in `Worker::keys`.
    key_at: usize,
    digest: Digest,
    question: Question,
    steps_before: u64,
    /// What this goal and those around it hold, in bytes.
    held: usize,
}

enum Company {
    /// The only thread there is.
    None,
    /// Others will join if the search lasts.
    Waiting,
    /// One of several. The flag says that another has failed.
    Team(Arc<AtomicBool>),
}

/// One thread's link to the table, the budget and the other threads.
pub struct Worker<'a, W> {
    table: &'a Table<W>,
    company: Company,
    goals: Vec<Goal>,
    keys: Vec<W>,
    steps: u64,
    next_poll: u64,
    /// The positions opened since progress was last reported.
    opened: u64,
    /// What the next report is to say besides.
    standing: Option<Standing>,
    stack: Reservation,
    stack_bytes: usize,
}

impl<'a, W: Clone + Eq + Hash> Worker<'a, W> {
    fn new(table: &'a Table<W>, company: Company) -> Self {
        Self {
            table,
            company,
            goals: Vec::new(),
            keys: Vec::new(),
            steps: 0,
            next_poll: POLL_STEPS,
            opened: 0,
            standing: None,
            stack: table.budget.reserve_nothing("the search's stack"),
            stack_bytes: 0,
        }
    }

    /// The table that all the threads share.
    pub fn table(&self) -> &'a Table<W> {
        self.table
    }

    /// The steps that this thread has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What is known of a position, and whether another thread is searching it.
    #[inline]
    pub fn look_up(&self, key: &[W]) -> (Knowledge, bool) {
        self.table.look_up(key, Digest::of(key))
    }

    /// Counts work, and now and then sees whether to go on.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Flow<()> {
        self.steps += steps as u64;
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    /// Starts on a question about the position with this key, while holding `bytes` for it.
    /// Unless this fails, [`Worker::close`] must follow.
    pub fn open(&mut self, key: &[W], question: Question, bytes: usize) -> Result<()> {
        let digest = Digest::of(key);
        // A descent that goes round a cycle comes back to the goal at the last power of two.
        if let Some(depth) = self.goals.len().checked_ilog2().map(|log| (1 << log) - 1)
            && (self.goals[depth].digest, self.goals[depth].question) == (digest, question)
            && self.key(depth) == key
        {
            return Err(Error::input("play can repeat a position, so it has no Grundy value"));
        }
        let around = self.goals.last().map_or(0, |goal| goal.held);
        let held = around + bytes + FRAME_BYTES + 2 * size_of_val(key);
        if held > self.stack_bytes {
            self.stack.resize((held + held / 8) as u64)?;
            self.stack_bytes = held + held / 8;
        }
        if self.has_company() {
            self.table.set_busy(digest, true);
        }
        let key_at = self.keys.len();
        self.goals.push(Goal { key_at, digest, question, steps_before: self.steps, held });
        self.keys.extend_from_slice(key);
        self.opened += 1;
        Ok(())
    }

    /// Ends the latest goal, and records what was `found`. Its key holds `heap` bytes outside itself.
    pub fn close(&mut self, found: Flow<Knowledge>, heap: usize) -> Flow<Knowledge> {
        let goal = self.goals.pop().expect("a goal is open");
        if let Ok(known) = found {
            let effort = (self.steps - goal.steps_before + 1).ilog2() as Effort;
            self.table.record(&self.keys[goal.key_at..], goal.digest, (known, effort), heap);
        }
        self.keys.truncate(goal.key_at);
        if self.has_company() {
            self.table.set_busy(goal.digest, false);
        }
        match found {
            Err(Halt::Overtaken(depth, known)) if depth == self.goals.len() => Ok(known),
            other => other,
        }
    }

    /// Records what is known so far of the latest goal, which stays open.
    pub fn note(&mut self, known: Knowledge, heap: usize) {
        let goal = self.goals.last().expect("a goal is open");
        let effort = (self.steps - goal.steps_before + 1).ilog2() as Effort;
        self.table.record(&self.keys[goal.key_at..], goal.digest, (known, effort), heap);
    }

    /// Whether other threads may be busy with the options of the latest goal.
    pub fn has_company(&self) -> bool {
        matches!(self.company, Company::Team(_)) && self.goals.len() < SHARED_DEPTH
    }

    /// How many goals are open.
    pub(super) fn depth(&self) -> usize {
        self.goals.len()
    }

    /// Passes `standing` on with the next report of progress, if the search lasts that long.
    pub(super) fn report(&mut self, standing: Standing) {
        self.standing = Some(standing);
    }

    fn key(&self, depth: usize) -> &[W] {
        let end = self.goals.get(depth + 1).map_or(self.keys.len(), |inner| inner.key_at);
        &self.keys[self.goals[depth].key_at..end]
    }

    #[cold]
    fn poll(&mut self) -> Flow<()> {
        let budget = &self.table.budget;
        let was_short = self.next_poll <= POLLS_ALONE * POLL_STEPS;
        self.next_poll = self.steps + POLL_STEPS;
        let is_long = self.next_poll > POLLS_ALONE * POLL_STEPS;
        if was_short && is_long && !matches!(self.company, Company::Team(_)) {
            budget.begin("Positions searched", 0);
        }
        if let Some(standing) = self.standing.take_if(|_| is_long) {
            budget.remark(standing);
        }
        budget.advance(if is_long { std::mem::take(&mut self.opened) } else { 0 })?;
        if let Some(checkpoint) = budget.checkpoint() {
            checkpoint.save_if_due()?;
        }
        match &self.company {
            Company::Waiting if is_long => Err(Halt::Dismissed),
            Company::None | Company::Waiting => Ok(()),
            Company::Team(failed) if failed.load(Relaxed) => Err(Halt::Dismissed),
            Company::Team(_) => {
                for (depth, goal) in self.goals.iter().enumerate().take(SHARED_DEPTH) {
                    let (known, _) = self.table.look_up(self.key(depth), goal.digest);
                    if known.answers(goal.question) {
                        return Err(Halt::Overtaken(depth, known));
                    }
                }
                Ok(())
            }
        }
    }
}

impl<W: Clone + Eq + Hash + Send> Table<W> {
    /// Answers the queries numbered below `count`, on every thread of the current rayon pool.
    ///
    /// `hire` makes one thread's search from its worker, and `answer` puts a query to that search.
    pub fn ask<'a, S, A: Send + Sync>(
        &'a self,
        count: usize,
        hire: impl Fn(Worker<'a, W>) -> S + Sync,
        answer: impl Fn(&mut S, usize) -> Flow<A> + Sync,
    ) -> Result<Vec<A>> {
        let answers: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        let work = |company, order: &mut dyn Iterator<Item = usize>| {
            let mut search = hire(Worker::new(self, company));
            for query in order.filter(|&query| answers[query].get().is_none()) {
                match answer(&mut search, query) {
                    Ok(found) => drop(answers[query].set(found)),
                    Err(Halt::Failed(error)) => return Err(error),
                    Err(Halt::Dismissed | Halt::Overtaken(..)) => break,
                }
            }
            Ok(())
        };

        self.budget.check_time()?;
        let threads = rayon::current_num_threads();
        let company = if threads > 1 { Company::Waiting } else { Company::None };
        let mut worked = work(company, &mut (0..count));
        if worked.is_ok() && answers.iter().any(|answer| answer.get().is_none()) {
            let next = AtomicUsize::new(0);
            let failed = Arc::new(AtomicBool::new(false));
            worked = (0..threads).into_par_iter().with_max_len(1).try_for_each(|_| {
                // A thread takes queries of its own while there are any, and then helps the others.
                let own = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut order = own.take_while(|&query| query < count).chain(0..count);
                work(Company::Team(Arc::clone(&failed)), &mut order)
                    .inspect_err(|_| failed.store(true, Relaxed))
            });
        }
        worked.map(|()| answers.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}
