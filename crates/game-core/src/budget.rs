//! Limits on memory and time, and the sink that hears how far the work has come.

use crate::{Checkpoint, Error, Result};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Hears how a long task is going. Calls may come from any thread.
pub trait Progress: Send + Sync {
    /// A task of `total` steps begins, and replaces the one before it. Zero means not known.
    fn begin(&self, task: &str, total: u64);
    /// `steps` more steps are done.
    fn advance(&self, steps: u64);
    /// Where a task of unknown length stands, as a phrase for people. It holds until the next such
    /// phrase, or the next task.
    fn remark(&self, _standing: &str) {}
}

/// What a solver may spend. Clones draw on the same memory, and are cancelled together.
///
/// Threads are not part of it: solvers run on the current rayon pool.
///
/// ```
/// # use posetgames_game_core::Budget;
/// let budget = Budget::unlimited().with_memory(1000);
/// let table = budget.reserve(800, "the table")?;
/// assert!(budget.reserve(800, "a second table").is_err());
/// drop(table);
/// assert_eq!(budget.memory_left(), 1000);
/// # Ok::<(), posetgames_game_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    memory: u64,
    reserved: Arc<AtomicU64>,
    timeout: Option<(Instant, Duration)>,
    /// The microseconds that do not count towards the timeout.
    excused: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
    progress: Option<Arc<dyn Progress>>,
    checkpoint: Option<Arc<Checkpoint>>,
}

impl Budget {
    /// No deadline, and as much memory as a 64-bit process can address.
    pub fn unlimited() -> Self {
        Self {
            memory: 1 << 47,
            reserved: Arc::default(),
            timeout: None,
            excused: Arc::default(),
            cancelled: Arc::default(),
            progress: None,
            checkpoint: None,
        }
    }

    /// Limits memory to a fresh allowance of `bytes`.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, reserved: Arc::default(), ..self }
    }

    /// Limits time to `timeout` from now. It panics in a browser, where Rust has no clock.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some((Instant::now(), timeout)), excused: Arc::default(), ..self }
    }

    /// Leaves `waited` out of the time limit, here and in every clone. It is for time that went on
    /// something other than work, such as a player's thinking.
    pub fn excuse(&self, waited: Duration) {
        self.excused.fetch_add(waited.as_micros() as u64, Relaxed);
    }

    /// Limits time to `timeout` from now, unless the present limit comes sooner.
    #[must_use]
    pub fn within(self, timeout: Duration) -> Self {
        match self.timeout {
            Some((start, limit)) if limit.saturating_sub(start.elapsed()) <= timeout => self,
            _ => self.with_timeout(timeout),
        }
    }

    /// Reports progress to `sink`.
    #[must_use]
    pub fn with_progress(self, sink: Arc<dyn Progress>) -> Self {
        Self { progress: Some(sink), ..self }
    }

    /// Lets the searches under this budget start from `checkpoint`, and save their work there.
    #[must_use]
    pub fn with_checkpoint(self, checkpoint: Checkpoint) -> Self {
        Self { checkpoint: Some(Arc::new(checkpoint)), ..self }
    }

    /// The checkpoint, if there is one.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_deref()
    }

    /// Stops all work under this budget and its clones, as if the time had run out. Any thread
    /// may call it.
    ///
    /// ```
    /// # use posetgames_game_core::Budget;
    /// let budget = Budget::unlimited();
    /// let remote = budget.clone();
    /// std::thread::spawn(move || remote.cancel());
    /// while budget.check_time().is_ok() {}
    /// assert!(budget.is_cancelled());
    /// ```
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Undoes [`Budget::cancel`], so that a solver that has stopped can be asked again.
    pub fn resume(&self) {
        self.cancelled.store(false, Relaxed);
    }

    /// Whether the work is cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Fails once the time is up or the work is cancelled. It reads the clock, so call it every few
    /// thousand steps.
    pub fn check_time(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::exhausted("the work was cancelled"));
        }
        let excused = || Duration::from_micros(self.excused.load(Relaxed));
        match self.timeout {
            Some((start, limit)) if start.elapsed().saturating_sub(excused()) >= limit => {
                Err(Error::exhausted(format!("the time limit of {limit:?} ran out")))
            }
            _ => Ok(()),
        }
    }

    /// The bytes not yet reserved.
    pub fn memory_left(&self) -> u64 {
        self.memory.saturating_sub(self.reserved.load(Relaxed))
    }

    /// Sets `bytes` aside for `what` until the result is dropped. Call it before allocating.
    pub fn reserve(&self, bytes: u64, what: &'static str) -> Result<Reservation> {
        let mut reservation = self.reserve_nothing(what);
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    pub(crate) fn reserve_nothing(&self, what: &'static str) -> Reservation {
        Reservation { bytes: 0, what, limit: self.memory, reserved: Arc::clone(&self.reserved) }
    }

    /// See [`Progress::begin`].
    pub fn begin(&self, task: &str, total: u64) {
        if let Some(sink) = &self.progress {
            sink.begin(task, total);
        }
    }

    /// See [`Progress::remark`].
    pub(crate) fn remark(&self, standing: impl fmt::Display) {
        if let Some(sink) = &self.progress {
            sink.remark(&standing.to_string());
        }
    }

    /// Reports `steps` more steps, and fails once the time is up.
    pub fn advance(&self, steps: u64) -> Result<()> {
        if let Some(sink) = &self.progress {
            sink.advance(steps);
        }
        self.check_time()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// Memory set aside by [`Budget::reserve`], and given back on drop.
#[derive(Debug)]
#[must_use = "the memory is given back when this is dropped"]
pub struct Reservation {
    bytes: u64,
    what: &'static str,
    limit: u64,
    reserved: Arc<AtomicU64>,
}

impl Reservation {
    /// Holds `bytes` in all, or fails and holds what it held.
    pub fn resize(&mut self, bytes: u64) -> Result<()> {
        let fits = |all: u64| (all - self.bytes).checked_add(bytes).filter(|&n| n <= self.limit);
        if let Err(all) = self.reserved.fetch_update(Relaxed, Relaxed, fits) {
            return Err(Error::exhausted(format!(
                "{} needs {}, and the memory limit leaves {}",
                self.what,
                Bytes(bytes),
                Bytes(self.limit - (all - self.bytes)),
            )));
        }
        self.bytes = bytes;
        Ok(())
    }

    pub(crate) fn halve(&mut self) {
        self.reserved.fetch_sub(self.bytes / 2, Relaxed);
        self.bytes -= self.bytes / 2;
    }

    /// Holds `bytes` more.
    pub fn grow(&mut self, bytes: u64) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

/// An amount of memory, displayed as people read it.
///
/// ```
/// assert_eq!(posetgames_game_core::Bytes(3 << 29).to_string(), "1.5 GiB");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        match self.0 {
            u64::MAX => f.write_str("more than 16 EiB"),
            bytes @ ..1024 => write!(f, "{bytes} bytes"),
            bytes => {
                let power = bytes.ilog2() / 10;
                let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
                write!(f, "{amount:.1} {}", UNITS[power as usize - 1])
            }
        }
    }
}
