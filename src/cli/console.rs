//! Standard error: messages, the summary and the progress bar.
//!
//! Every message is escaped here, so callers may put text from the input in one.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::corpus::Runner;
use crate::solve::Solver;
use crate::words::{counted, grouped};
use crate::write::text::for_terminal;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

static VERBOSITY: OnceLock<Verbosity> = OnceLock::new();

/// The bar on screen, which must make way for any other writing to the terminal.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(super) fn configure(verbosity: Verbosity, color: clap::ColorChoice) {
    VERBOSITY.get_or_init(|| verbosity);
    match color {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    }
    .write_global();
}

pub(super) fn verbosity() -> Verbosity {
    VERBOSITY.get().copied().unwrap_or(Verbosity::Normal)
}

/// Whether what is written to standard output may carry styles.
pub(super) fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Something that makes the exit status 2. It is printed even under `--quiet`.
pub(super) fn error(message: impl Display) {
    print(format_args!("{BAD}error:{BAD:#} {}", for_terminal(&message.to_string())));
}

/// Something that the user must know. It is printed even under `--quiet`.
pub(super) fn warning(message: impl Display) {
    print(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {}", for_terminal(&message.to_string())));
}

/// The errors of a run, and how many of them to show.
pub(super) struct Errors {
    count: u64,
    most_shown: u64,
}

impl Errors {
    pub(super) fn all() -> Self {
        Self { count: 0, most_shown: u64::MAX }
    }

    /// Beside a report that has them all, the first few will do, and none if it is on the terminal.
    pub(super) fn beside(report_is_on_terminal: bool) -> Self {
        let most_shown = match verbosity() {
            Verbosity::Verbose => u64::MAX,
            Verbosity::Normal if !report_is_on_terminal => 5,
            _ => 0,
        };
        Self { count: 0, most_shown }
    }

    pub(super) fn add(&mut self, message: impl Display) {
        self.count += 1;
        if self.count <= self.most_shown {
            error(message);
        }
    }

    pub(super) fn has_any(&self) -> bool {
        self.count > 0
    }
}

/// A line of the summary.
pub(super) fn summary(message: impl Display) {
    if verbosity() >= Verbosity::Normal {
        print(for_terminal(&message.to_string()));
    }
}

/// A line of the summary that lists counts. Those above 0 stand out in their style.
pub(super) fn summary_counts(counts: &[(u64, &str, Style)]) {
    let show = |&(count, name, style): &(u64, &str, Style)| {
        let style = if count > 0 { style } else { Style::new() };
        format!("{style}{} {name}{style:#}", grouped(count))
    };
    if verbosity() >= Verbosity::Normal {
        print(counts.iter().map(show).collect::<Vec<_>>().join(", "));
    }
}

/// How long a run took, as in `in 0.52 s (1,900 puzzles/s)`.
pub(super) fn pace(puzzles: u64, elapsed: Duration) -> String {
    format!("in {:.2} s ({})", elapsed.as_secs_f64(), rate(puzzles, elapsed))
}

fn rate(puzzles: u64, elapsed: Duration) -> String {
    match puzzles as f64 / elapsed.as_secs_f64().max(1e-6) {
        slow if slow < 10.0 => format!("{slow:.1} puzzles/s"),
        rate => format!("{} puzzles/s", grouped(rate as u64)),
    }
}

fn print(line: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = above_bar(|| anstream::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Runs `write` with the progress bar off the screen.
pub(super) fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    match with_bar(|bar| bar.clone()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(super) fn remove_bar() {
    if let Some(bar) = with_bar(Option::take) {
        bar.finish_and_clear();
    }
}

fn with_bar<T>(change: impl FnOnce(&mut Option<ProgressBar>) -> T) -> T {
    change(&mut BAR.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The length of the bar, which shows a fraction.
const WHOLE: u64 = 1 << 40;

/// A bar with the rate and the time left, if standard error is a terminal. It goes when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    puzzles: Arc<AtomicU64>,
    started: Instant,
}

impl Progress {
    /// Starts at once, as a spinner until the total is known.
    pub(super) fn start() -> Self {
        let mut this = Self { bar: ProgressBar::hidden(), puzzles: Arc::default(), started: Instant::now() };
        if verbosity() > Verbosity::Quiet && io::stderr().is_terminal() {
            this.bar = ProgressBar::no_length().with_style(this.style("{spinner} {count}  {elapsed}"));
            this.bar.enable_steady_tick(Duration::from_millis(100));
            with_bar(|bar| *bar = Some(this.bar.clone()));
        }
        this
    }

    /// A runner whose job moves the bar.
    pub(super) fn runner(&self, solver: Solver) -> Runner {
        let runner = Runner::new().with_solver(solver);
        if with_bar(|bar| bar.is_none()) {
            return runner;
        }
        let (bar, puzzles) = (self.bar.clone(), Arc::clone(&self.puzzles));
        let style = self.style("{wide_bar} {percent:>3}%  {count}  {left}");
        runner.with_progress(move |progress| {
            puzzles.store(progress.puzzles(), Ordering::Relaxed);
            let Some(fraction) = progress.fraction() else { return };
            if bar.length().is_none() {
                bar.set_length(WHOLE);
                bar.set_style(style.clone());
            }
            bar.set_position((fraction * WHOLE as f64) as u64);
        })
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn style(&self, template: &str) -> ProgressStyle {
        let puzzles = Arc::clone(&self.puzzles);
        let count = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let puzzles = puzzles.load(Ordering::Relaxed);
            let _ = write!(out, "{}  {}", counted(puzzles, "puzzle"), rate(puzzles, state.elapsed()));
        };
        let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = match state.pos() {
                0 => write!(out, "{:#} so far", indicatif::HumanDuration(state.elapsed())),
                _ => write!(out, "{:#} left", indicatif::HumanDuration(state.eta())),
            };
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        style.with_key("count", count).with_key("left", left)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        remove_bar();
    }
}
