//! Standard output, standard error and the progress bar.

use crate::memory;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use posetgames_api::crates::game_core::{Bytes, Progress, internal::lock, text::plain};
use posetgames_api::{Error, Result, Setting};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

/// Hidden until a task has run long enough to be worth watching.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
const BAR_DELAY: Duration = Duration::from_millis(400);
/// The seconds before the first line of a log. The gaps then double, up to the longest.
const FIRST_LINE: u64 = 10;
const LONGEST_GAP: u64 = 600;

/// Prints `text` on standard output, ending with one line break.
pub fn print(text: &str) -> Result<()> {
    clear_bar();
    Ok(writeln!(io::stdout().lock(), "{}", text.strip_suffix('\n').unwrap_or(text))?)
}

/// How the command line spells a setting.
pub fn as_flag(setting: &Setting) -> String {
    let value = setting.value().map(|value| format!(" {value}")).unwrap_or_default();
    format!("--{}{value}", setting.name())
}

pub fn note(remark: &str) {
    print_on_stderr("note", remark);
}

pub fn print_error(error: &Error) {
    print_on_stderr("error", &error.spelled(as_flag));
}

/// A message may quote the user's text, so only a line break before an indent stays a line break.
fn print_on_stderr(label: &str, message: &str) {
    clear_bar();
    let lines: Vec<_> = message.split("\n  ").map(plain).collect();
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{label}: {}", lines.join("\n  "));
}

pub fn clear_bar() {
    if !BAR.is_hidden() {
        BAR.finish_and_clear();
        BAR.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// A bar on a terminal, and anywhere else a line now and then.
pub fn progress() -> Arc<dyn Progress> {
    if io::stderr().is_terminal() {
        return Arc::new(Bar);
    }
    Arc::new(Log {
        start: Instant::now(),
        steps: 0.into(),
        task: Mutex::default(),
        next_line: FIRST_LINE.into(),
    })
}

struct Log {
    start: Instant,
    /// The steps of all tasks together.
    steps: AtomicU64,
    task: Mutex<Task>,
    /// The second at which a line is due.
    next_line: AtomicU64,
}

#[derive(Default)]
struct Task {
    name: String,
    total: u64,
    steps_before: u64,
    /// Empty, or the latest remark after a semicolon.
    standing: String,
}

impl Task {
    /// How far it has come, once all tasks together have taken this many `steps`.
    fn state(&self, steps: u64) -> String {
        let done = steps.saturating_sub(self.steps_before);
        match (100 * u128::from(done)).checked_div(self.total.into()) {
            _ if self.name.is_empty() => format!("{steps} steps"),
            Some(percent) => format!("{}: {}%", self.name, percent.min(100)),
            None => format!("{}: {done}", self.name),
        }
    }
}

impl Progress for Log {
    fn begin(&self, name: &str, total: u64) {
        let mut task = lock(&self.task);
        name.clone_into(&mut task.name);
        task.standing.clear();
        (task.total, task.steps_before) = (total, self.steps.load(Relaxed));
    }

    fn advance(&self, more: u64) {
        let steps = self.steps.fetch_add(more, Relaxed).wrapping_add(more);
        let now = self.start.elapsed().as_secs();
        let later = |due| (now >= due).then(|| now + now.min(LONGEST_GAP));
        if self.next_line.fetch_update(Relaxed, Relaxed, later).is_ok() {
            let held = memory::resident(&mut sysinfo::System::new());
            let held = held.map(|bytes| format!(", in {}", Bytes(bytes))).unwrap_or_default();
            let task = lock(&self.task);
            let line = format!("{} after {now} s{held}{}", task.state(steps), task.standing);
            print_on_stderr("progress", &line);
        }
    }

    fn remark(&self, standing: &str) {
        lock(&self.task).standing = format!("; {standing}");
    }
}

struct Bar;

impl Progress for Bar {
    fn begin(&self, task: &str, total: u64) {
        let template = match total {
            0 => "{msg}: {human_pos} so far, {elapsed}{prefix}",
            _ => "{msg} [{bar:30}] {percent}%, {eta} left",
        };
        clear_bar();
        if let Ok(style) = ProgressStyle::with_template(template) {
            BAR.set_style(style.progress_chars("=> "));
        }
        BAR.reset();
        BAR.set_length(total);
        BAR.set_message(task.to_owned());
        BAR.set_prefix("");
    }

    fn remark(&self, standing: &str) {
        BAR.set_prefix(format!("; {standing}"));
    }

    fn advance(&self, steps: u64) {
        if BAR.is_hidden() && !BAR.is_finished() && BAR.elapsed() > BAR_DELAY {
            BAR.set_draw_target(ProgressDrawTarget::stderr());
        }
        BAR.inc(steps);
        if BAR.length().is_some_and(|total| total > 0 && BAR.position() >= total) {
            clear_bar();
        }
    }
}

#[cfg(test)]
#[test]
fn a_log_says_how_far_the_latest_task_has_come() {
    let task =
        |total| Task { name: "Solving".to_owned(), total, steps_before: 70, ..Task::default() };
    assert_eq!(task(200).state(120), "Solving: 25%");
    assert_eq!(task(0).state(120), "Solving: 50");
    assert_eq!(Task::default().state(120), "120 steps");
}
