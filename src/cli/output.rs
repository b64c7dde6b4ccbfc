//! Standard output or `-o FILE`, and what becomes of it when a run is cut short.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use anyhow::{Context as _, Result, ensure};
use same_file::Handle;

use super::console;
use crate::write::{Destination, Sink, Table};

/// An output of the run. Unless it is committed, an older file of its name stays as it was.
pub(super) struct Output {
    shared: Arc<Shared>,
    is_terminal: bool,
    /// Whether the run goes on when the reader of this output leaves, because it owes a file or a status.
    pub(super) outlasts_reader: bool,
}

/// Shared with the Ctrl-C handler. The lock makes that wait for a write of whole rows.
struct Shared {
    name: String,
    /// `None` once committed, abandoned, or left by its reader.
    sink: Mutex<Option<Sink>>,
}

/// The outputs that replace a file.
static REPLACEMENTS: Mutex<Vec<Arc<Shared>>> = Mutex::new(Vec::new());

impl Output {
    /// Opens `path`, or else standard output. It must not be one of `inputs`.
    pub(super) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let written = match path {
            Some(path) => vec![regular_file(path), regular_file(&Destination::partial_path(path))],
            None => vec![Handle::stdout().ok().filter(is_regular)],
        };
        let written: Vec<Handle> = written.into_iter().flatten().collect();
        let is_written = |input: &PathBuf| regular_file(input).is_some_and(|input| written.contains(&input));
        ensure!(
            written.is_empty() || !inputs.iter().any(is_written),
            "{name} is also an input; write somewhere else"
        );

        // Holding the list keeps Ctrl-C from falling between making a file and listing it.
        handle_interrupts();
        let mut replacements = lock(&REPLACEMENTS);
        let destination = Destination::open(path).with_context(|| format!("cannot write {name}"))?;
        let is_terminal = match &destination {
            Destination::Stdout => io::stdout().is_terminal(),
            Destination::Direct(file) => file.is_terminal(),
            Destination::Replacement(_) => false,
        };
        let is_replacement = matches!(destination, Destination::Replacement(_));
        let shared = Arc::new(Shared { name, sink: Mutex::new(Some(Sink::new(destination))) });
        replacements.extend(is_replacement.then(|| Arc::clone(&shared)));
        Ok(Self { shared, is_terminal, outlasts_reader: false })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether the reader has left, so that what is written goes nowhere.
    pub(super) fn is_unread(&self) -> bool {
        lock(&self.shared.sink).is_none()
    }

    /// Starts a table. Whatever is written next must be its rows.
    pub(super) fn begin(&mut self, table: &Table) -> Result<()> {
        ensure!(
            !self.is_terminal || table.format().is_text(),
            "Parquet is not for a terminal; name a file with -o"
        );
        self.attempt(|sink| sink.begin(table))
    }

    /// Writes whole rows.
    pub(super) fn write(&mut self, rows: &[u8]) -> Result<()> {
        self.attempt(|sink| sink.write(rows))
    }

    /// Declares the output whole, which puts a file in place.
    pub(super) fn commit(self) -> Result<()> {
        let mut sink = lock(&self.shared.sink);
        self.apply(&mut sink, Sink::commit)?;
        *sink = None;
        Ok(())
    }

    fn attempt(&self, action: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        let act = || self.apply(&mut lock(&self.shared.sink), action);
        if self.is_terminal { console::above_bar(act) } else { act() }
    }

    fn apply(&self, sink: &mut Option<Sink>, action: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
        match sink.as_mut().map_or(Ok(()), action) {
            Err(error) if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                *sink = None;
                Ok(())
            }
            outcome => outcome.with_context(|| format!("cannot write {}", self.shared.name)),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.shared.abandon(&mut lock(&self.shared.sink));
    }
}

impl Shared {
    fn abandon(&self, sink: &mut Option<Sink>) {
        if let Some(partial) = sink.take().and_then(Sink::abandon) {
            console::warning(format_args!(
                "{} was not replaced; what was written so far is in {}",
                self.name,
                partial.display()
            ));
        }
    }
}

/// Makes Ctrl-C clear the bar, set unfinished files aside, and then kill the process by the same
/// signal, so that a shell loop stops too. A process that was started with the signal ignored, as a
/// script's background job is, goes on ignoring it.
fn handle_interrupts() {
    static ONCE: Once = Once::new();
    let handler = || {
        console::remove_bar();
        // The locks are held to the end, so nothing is written or committed after this.
        let replacements = lock(&REPLACEMENTS);
        let mut sinks: Vec<_> = replacements.iter().map(|shared| lock(&shared.sink)).collect();
        replacements.iter().zip(&mut sinks).for_each(|(shared, sink)| shared.abandon(sink));
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
        std::process::exit(130);
    };
    // Without a handler Ctrl-C still leaves the old file intact.
    ONCE.call_once(|| drop(ctrlc::try_set_handler(handler)));
}

/// Makes a write past `ulimit -f` fail as on a full disk, where it would kill the process mid-row.
pub(super) fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
}

/// Whether `path` names the same file as `output`, which is standard output if there is none. They need not exist yet.
pub(super) fn is_same_place(path: &Path, output: Option<&Path>) -> bool {
    let place_of = |path: &Path| {
        let in_folder =
            || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
        let resolved = path.canonicalize().ok().filter(|path| path.is_file());
        resolved.or_else(in_folder).unwrap_or_else(|| path.into())
    };
    place_of(path) == place_of(output.unwrap_or(Path::new("-")))
}

/// The identity of the regular file at `path`; `-` is standard input.
fn regular_file(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        return Handle::stdin().ok().filter(is_regular);
    }
    // Opening a pipe to identify it could block.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
