//! The options that say what to read, and the loop that every batch command runs over it.

use std::io::{self, IsTerminal};
use std::mem;
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};

use super::console::{self, BAD, DOUBTFUL, GOOD, Progress, Verbosity};
use super::options::one_of;
use super::output::Output;
use super::{Context, Status};
use crate::batch::Share;
use crate::corpus::{self, Entry, Job, Pass};
use crate::grid::Alphabet;
use crate::read::{self, Batch, InputFormat, Mould, Run, Sequencer};
use crate::solve::Solver;
use crate::study::Tally;
use crate::variant::RuleKind;
use crate::words::{counted, grouped};
use crate::write::{Column, Destination};

/// Paths to read, and how.
#[derive(Debug, clap::Args)]
pub(super) struct Input {
    /// Files, folders or archives; `-` or nothing for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    how: How,
}

/// How to read whatever is read.
#[derive(Debug, clap::Args)]
pub(super) struct How {
    /// In a folder, read only the files that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    include: Vec<String>,

    /// In a folder, skip the files and folders that match
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    exclude: Vec<String>,

    /// In a folder, also read hidden entries
    #[arg(long, help_heading = "Input")]
    hidden: bool,

    /// In a folder, also enter links to folders
    #[arg(long, help_heading = "Input")]
    follow_links: bool,

    /// Overrule the detection of the layout
    #[arg(long, value_name = "FORMAT", help_heading = "Input", value_parser = one_of(&InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,

    /// How digits are spelled: 1-9A-P, 0-F, A-Y, or integers
    #[arg(long, help_heading = "Input", value_parser = alphabet)]
    alphabet: Option<Alphabet>,

    /// Put these rules on every puzzle; several are separated by commas
    #[arg(long, value_name = "LIST", help_heading = "Input", value_delimiter = ',', value_parser = one_of(&RuleKind::WITHOUT_CLUES, RuleKind::name))]
    rules: Vec<RuleKind>,

    /// The column or JSON key that holds the puzzles, by name or by number from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    puzzle_column: Option<String>,

    /// The column or JSON key that holds their answers
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    solution_column: Option<String>,
}

fn alphabet(text: &str) -> Result<Alphabet, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "1-9a-p" | "1-9a-g" | "standard" => Ok(Alphabet::Standard),
        "0-f" | "0-9a-f" | "from-zero" | "hex" => Ok(Alphabet::FromZero),
        "a-y" | "a-p" | "letters" => Ok(Alphabet::Letters),
        "integers" => Ok(Alphabet::Integers),
        _ => Err("expected 1-9A-P, 0-F, A-Y or integers"),
    }
}

impl Input {
    pub(super) fn source(&self, context: Context) -> Result<Source> {
        ensure!(
            !self.paths.is_empty() || !io::stdin().is_terminal(),
            "nothing to read: name a file or a folder of puzzles, or pipe them in; --help has examples"
        );
        self.how.source(if self.paths.is_empty() { vec!["-".into()] } else { self.paths.clone() }, context)
    }

    /// The paths of `--against`, to be read in the same way.
    pub(super) fn catalogue(&self, paths: Vec<PathBuf>, context: Context) -> Result<Source> {
        self.how.source(paths, context).map(Source::into_catalogue)
    }
}

impl How {
    pub(super) fn rules(&self) -> &[RuleKind] {
        &self.rules
    }

    pub(super) fn source(&self, paths: Vec<PathBuf>, context: Context) -> Result<Source> {
        let options = read::Options {
            alphabet: self.alphabet,
            format: self.input_format,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
            include: read::glob_set(&self.include).context("--include")?,
            exclude: read::glob_set(&self.exclude).context("--exclude")?,
            rules: self.rules.clone(),
            hidden: self.hidden,
            follow_links: self.follow_links,
            ..Source::plain(Vec::new(), context).options
        };
        Ok(Source { options, ..Source::plain(paths, context) })
    }
}

/// Input that is ready to be read.
pub(super) struct Source {
    pub(super) paths: Vec<PathBuf>,
    pub(super) options: read::Options,
    pub(super) share: Option<Share>,
    /// For the outputs that are opened here; see [`Output::outlasts_reader`].
    pub(super) outlasts_readers: bool,
    solver: Solver,
}

impl Source {
    /// `paths`, with everything detected.
    pub(super) fn plain(paths: Vec<PathBuf>, context: Context) -> Self {
        Self {
            paths,
            share: None,
            outlasts_readers: false,
            solver: context.solver,
            options: read::Options { shape: context.shape, ..read::Options::default() },
        }
    }

    /// A catalogue must miss no puzzle, so its reports are read too.
    pub(super) fn into_catalogue(mut self) -> Self {
        self.options.read_reports = true;
        self
    }

    /// Another path, to be read in the same way.
    pub(super) fn at(&self, path: &Path) -> Self {
        Self { paths: vec![path.into()], options: self.options.clone(), share: None, ..*self }
    }

    /// Reads answers to be marked, from `column` if there is one. With `moulds`, the input is a submission.
    pub(super) fn expect_answers(&mut self, column: Option<String>, moulds: Vec<Mould>) {
        let options = &mut self.options;
        if !moulds.is_empty() {
            // What was said of the puzzles' files does not hold for it.
            let read::Options { ignore, hidden, follow_links, exclude, .. } = mem::take(options);
            *options = read::Options {
                ignore,
                hidden,
                follow_links,
                exclude,
                want_labels: true,
                ..Default::default()
            };
        }
        (options.is_grading, options.want_answers, options.answers_to) = (true, true, moulds);
        options.solution_column = column.or(options.solution_column.take());
    }

    /// Fails if standard input is both among these paths and among the `others`, which belong to `option`.
    pub(super) fn check_stdin(&self, others: &[PathBuf], option: &str) -> Result<()> {
        let has_stdin = |paths: &[PathBuf]| paths.iter().any(|path| path == Path::new("-"));
        ensure!(
            !(has_stdin(&self.paths) && has_stdin(others)),
            "standard input cannot be both the input and {option}"
        );
        Ok(())
    }

    /// Makes the records carry what `columns` need.
    pub(super) fn provide(&mut self, columns: &[Column]) {
        Column::provide(columns, &mut self.options);
    }

    /// Opens an output that is no input, and keeps a walk from reading it.
    pub(super) fn open_output(&mut self, path: Option<&Path>) -> Result<Output> {
        match path {
            Some(path) => self.options.ignore.extend([path.into(), Destination::partial_path(path)]),
            // The shell may have redirected it into the folder.
            None => self.options.ignore.extend(Path::new("/dev/stdout").canonicalize()),
        }
        let mut output = Output::open(path, &self.paths)?;
        output.outlasts_reader = self.outlasts_readers;
        // It may be the last run's output, or a collection that the user expects to be read.
        if let Some(path) = path.filter(|path| self.walks_puzzles_in(path)) {
            let name = path.display();
            let copy =
                Destination::keep_copy(path).with_context(|| format!("cannot keep a copy of {name}"))?;
            console::warning(format_args!(
                "{name} is the output, so its puzzles are not read; they are kept in {}",
                copy.display()
            ));
        }
        Ok(output)
    }

    /// Whether walking one of the folders would find a puzzle in `file`. It finds none in a report.
    fn walks_puzzles_in(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        let holds_file = |folder: &&PathBuf| {
            folder.is_dir() && folder.canonicalize().is_ok_and(|folder| file.starts_with(folder))
        };
        let name = globset::escape(&file.file_name().unwrap_or_default().to_string_lossy());
        let Ok(namesakes) = read::glob_set(&[name]) else { return false };
        let include = if self.options.include.is_empty() { namesakes } else { self.options.include.clone() };
        let options = read::Options { include, ignore: Vec::new(), ..self.options.clone() };
        let is_file = |run: &Run| Path::new(&run.file).canonicalize().is_ok_and(|walked| walked == file);
        in_order(self.paths.iter().filter(holds_file).cloned().collect(), options).any(|batch| {
            batch
                .by_file()
                .any(|(run, records)| is_file(run) && records.iter().any(|record| record.sudoku().is_ok()))
        })
    }

    /// Applies `work` to each batch in parallel, and `take` to the results in input order.
    pub(super) fn for_each<U: Send + 'static>(
        self,
        work: impl Fn(&Job, Batch) -> U + Send + Sync + 'static,
        mut take: impl FnMut(U) -> Result<ControlFlow<()>>,
    ) -> Result<Reading> {
        self.follow(|job, source| source.pass(job, work), |_, result| take(result))
    }

    /// Applies `take` to each result of the pass that `start` begins, behind a progress bar.
    pub(super) fn follow<U: 'static>(
        self,
        start: impl FnOnce(&Job, corpus::Source) -> Pass<U>,
        mut take: impl FnMut(&Job, U) -> Result<ControlFlow<()>>,
    ) -> Result<Reading> {
        let progress = Progress::start();
        let job = progress.runner(self.solver).start();
        let mut pass = start(&job, corpus::Source::new(self.paths, self.options, self.share));
        while let Some(result) = pass.next() {
            for entry in pass.skipped().iter().filter(|_| console::verbosity() == Verbosity::Verbose) {
                console::summary(format_args!("skipped {}: {}", entry.path, entry.reason));
            }
            if take(&job, result)?.is_break() {
                break;
            }
        }
        Ok(Reading { found: pass.reading(), elapsed: progress.elapsed() })
    }

    /// Record number `wanted` of the input, which is a puzzle of either kind, and those after it.
    pub(super) fn pick(self, wanted: NonZeroU64) -> Result<(Entry, impl Iterator<Item = Entry>)> {
        let name = self.paths.first().map(|path| path.display().to_string()).unwrap_or_default();
        let (mut seen, mut puzzles, mut first_fault) = (0, 0, None);
        let mut entries = in_order(self.paths, self.options).flat_map(Entry::each_of);
        for entry in &mut entries {
            seen += 1;
            if seen == wanted.get() {
                return entry.origin().complaint().map_or(Ok((entry, entries)), |fault| bail!(fault));
            }
            puzzles += u64::from(entry.fault().is_none());
            first_fault = first_fault.or_else(|| entry.origin().complaint());
        }
        let held = counted(puzzles, "puzzle");
        match first_fault {
            None => bail!("{name} holds {held}, so there is no number {wanted}"),
            Some(fault) if puzzles == 0 => bail!(fault),
            Some(fault) => {
                let unread = counted(seen - puzzles, "unreadable record");
                bail!("{name} holds {held} and {unread}, so there is no number {wanted}; {fault}")
            }
        }
    }
}

/// Reads on the calling thread, for callers that stop early.
fn in_order(paths: Vec<PathBuf>, options: read::Options) -> impl Iterator<Item = Batch> {
    let mut sequencer = Sequencer::default();
    read::chunks(paths, Arc::new(options)).map(move |chunk| sequencer.admit(chunk.parse()))
}

/// What a pass over the input met, and how long it took.
pub(super) struct Reading {
    pub(super) found: corpus::Reading,
    elapsed: Duration,
}

impl Reading {
    /// Opens the summary, as in `Checked 12 puzzles from 3 files in 0.01 s`. Input without any
    /// record is trouble.
    pub(super) fn summarise(&self, verb: &str, puzzles: u64) -> Status {
        let (files, pace) = (counted(self.found.files, "file"), console::pace(puzzles, self.elapsed));
        let skipped = match self.found.skipped {
            0 => String::new(),
            skipped if console::verbosity() == Verbosity::Verbose => {
                format!("; {} skipped", grouped(skipped))
            }
            skipped => format!("; {} skipped (-v lists them)", grouped(skipped)),
        };
        console::summary(format_args!("{verb} {} from {files} {pace}{skipped}", counted(puzzles, "puzzle")));
        if self.found.pairs > 0 {
            console::summary(format_args!(
                "{} taken as the answer to the grid before",
                counted(self.found.pairs, "full grid")
            ));
        }
        // A shard may rightly get none of a few records.
        let is_empty = self.found.records == 0 && self.found.checksums.puzzles == 0;
        if is_empty {
            console::error("no puzzle found");
        }
        Status::Trouble.when(is_empty)
    }

    /// The summary of a command that gives every puzzle a verdict.
    pub(super) fn summarise_verdicts(&self, verb: &str, tally: &Tally) -> Status {
        let status = self.summarise(verb, tally.puzzles());
        console::summary_counts(&[
            (tally.unique, "unique", GOOD),
            (tally.multiple, "multiple", DOUBTFUL),
            (tally.none, "none", DOUBTFUL),
            (tally.undecided, "undecided", BAD),
            (tally.errors, "error", BAD),
        ]);
        if tally.unfinished > 0 {
            let puzzles = counted(tally.unfinished, "puzzle");
            console::error(format_args!(
                "{puzzles} got a verdict, but ran out of time for the rest; try a longer --timeout"
            ));
        }
        status.max(Status::Trouble.when(tally.has_trouble()))
    }
}
